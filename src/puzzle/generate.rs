//! The ladder of puzzles, and the search for one on each rung.

use rand::{RngExt, SeedableRng};

use super::{Puzzle, Task};
use crate::engine::solver::{Question, Solver, Style};
use crate::engine::{Budget, Dice, Engine, Limit, Stop};
use crate::preferences::Level;
use crate::rules::{Position, Ruleset};

/// The side of the board, the win length and the task.
const LADDER: [(usize, usize, Task); 14] = [
    (3, 3, Task::WinIn(2)),
    (3, 3, Task::WinIn(2)),
    (3, 3, Task::Save),
    (3, 3, Task::WinIn(3)),
    (3, 3, Task::Save),
    (6, 4, Task::WinIn(2)),
    (6, 4, Task::WinIn(3)),
    (5, 4, Task::Save),
    (6, 4, Task::WinIn(4)),
    (9, 5, Task::WinIn(3)),
    (15, 5, Task::WinIn(3)),
    (5, 4, Task::Save),
    (15, 5, Task::WinIn(4)),
    (15, 5, Task::WinIn(5)),
];
pub(super) const RUNGS: usize = LADDER.len();
/// Past the top, this many of the last rungs come round again.
const REPEATED: usize = 4;
/// A position that takes more work than this to settle is passed over.
const NODES_PER_QUESTION: u64 = 3000;

/// Whether the puzzle with this number is on 3×3.
pub fn is_classic(number: usize) -> bool {
    LADDER.get(number).is_some_and(|&(side, ..)| side == 3)
}

/// The puzzle with this number, counted from zero. The same seed gives the same puzzle.
pub fn generate(number: usize, seed: u64, stop: &Stop) -> Option<Puzzle> {
    let rung = if number < RUNGS {
        number
    } else {
        RUNGS - REPEATED + (number - RUNGS) % REPEATED
    };
    let (side, win, task) = LADDER[rung];
    let rules = Ruleset::new(side, side, win).ok()?;
    let budget = Budget {
        stop: stop.clone(),
        ..Budget::new(Limit::Nodes(NODES_PER_QUESTION))
    };
    // A fresh engine, because what a solver remembers changes what it settles within a budget.
    let mut engine = Engine::default();
    let mut dice = Dice::seed_from_u64(seed);
    let mut position = Position::new(rules);
    while !stop.is_raised() {
        let level = if dice.random_ratio(1, 3) {
            Level::Easy
        } else {
            Level::Medium
        };
        position = match engine.choose(&position, level, &mut dice, &budget) {
            Some(cell) => position.after(cell),
            None => Position::new(rules),
        };
        let mover = position.to_move();
        let is_quiet = [mover, mover.other()]
            .iter()
            .all(|&mark| position.winning_cells(mark).next().is_none());
        if is_quiet
            && position.outcome().is_none()
            && poses(task, &position, &mut engine.solver, &budget) == Some(true)
        {
            return Some(Puzzle { position, task });
        }
    }
    None
}

fn poses(task: Task, position: &Position, solver: &mut Solver, budget: &Budget) -> Option<bool> {
    let own = position.to_move();
    let mut wins = |position: &Position, attacker, style, within| {
        solver
            .ask(
                position,
                Question {
                    attacker,
                    style,
                    within,
                },
                budget,
            )
            .map(|answer| answer.wins)
    };
    match task {
        Task::WinIn(moves) => Some(
            wins(position, own, Style::Threats, Some(moves))?
                && !wins(position, own, Style::Full, Some(moves - 1))?,
        ),
        Task::Save => {
            let mut saving = 0;
            for cell in position.legal_moves() {
                saving += usize::from(!wins(
                    &position.after(cell),
                    own.other(),
                    Style::Full,
                    None,
                )?);
                if saving > 1 {
                    return Some(false);
                }
            }
            Some(
                saving == 1
                    && position.empty_count() > 3
                    && !wins(position, own, Style::Full, None)?,
            )
        }
    }
}
