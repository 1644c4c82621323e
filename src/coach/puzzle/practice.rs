//! Puzzles to order, found by playing careless games.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};

use super::{Puzzle, Task};
use crate::ai;
use crate::coach::puzzle::{PuzzleChoice, PuzzleTheme};
use crate::engine::solver::{ProofMode, Query};
use crate::engine::vct::{ThreatWin, VctSolver};
use crate::engine::{Budget, Engine, Limit, Rng, Stop, Strength};
use crate::rules::{Cell, GameKind, Mark, Position, Setup, State};

/// On 15×15, a position that takes more work than this to settle is passed over.
const NODES_PER_QUESTION: u64 = 3000;
/// The same for the first, rough look at a position of renju.
const SCREENING_NODES: u64 = 300;
/// A defence is worth finding only if few moves make it.
const MAX_DEFENCES: usize = 4;
/// One renju attack in so many is won by a forbidden block, which careless play seldom sets up.
const SEEDS_PER_TRAP: u64 = 3;

/// The moves that the attack takes, whether it is the player's or the opponent's.
fn length(choice: PuzzleChoice) -> usize {
    let shortest = match (choice.game, choice.theme) {
        (GameKind::GOMOKU | GameKind::RENJU, _)
        | (GameKind::FOUR | GameKind::ThreeMarks, PuzzleTheme::Attack | PuzzleTheme::Mixed) => 2,
        _ => 1,
    };
    shortest + choice.difficulty as usize
}

/// The same seed gives the same puzzle. Off 15×15 every question is answered in full, so that the
/// puzzle does not depend on how the solver happens to search.
pub fn generate(choice: PuzzleChoice, seed: u64, stop: &Stop) -> Option<Puzzle> {
    let kind = choice.game;
    let limit = if kind.is_played_with_stones() {
        Limit::Nodes(NODES_PER_QUESTION)
    } else {
        Limit::None
    };
    let budget = Budget {
        stop: stop.clone(),
        ..Budget::new(limit)
    };
    let task = match choice.theme {
        PuzzleTheme::Attack | PuzzleTheme::Mixed => Task::WinIn(length(choice)),
        PuzzleTheme::Defence if kind.grid().is_classic() => Task::Save,
        PuzzleTheme::Defence => Task::Defend,
    };
    let wants_trap = choice.game == GameKind::RENJU
        && choice.theme == PuzzleTheme::Attack
        && seed.is_multiple_of(SEEDS_PER_TRAP);
    // A fresh engine, because what a solver remembers changes what it settles within a budget.
    let mut engine = Engine::default();
    let mut rng = Rng::seed_from_u64(seed);
    let mut puzzle = Puzzle {
        position: State::new(kind),
        task,
    };
    while !stop.is_raised() {
        let strength = if rng.random_ratio(1, 3) {
            Strength::EASY
        } else {
            Strength::MEDIUM
        };
        puzzle.position =
            match ai::choose_move(&mut engine, &puzzle.position, strength, &mut rng, &budget) {
                Some(cell) => puzzle.position.after(cell),
                None => State::new(kind),
            };
        // With one move to make, there is nothing to find.
        if puzzle.position.legal_moves().count() > 1
            && is_promising(&puzzle, length(choice), &mut engine)
            && (!wants_trap
                || needs_a_foul(&puzzle.position, length(choice), &mut engine, &budget)
                    == Some(true))
            && is_posed(&puzzle, length(choice), &mut engine, &budget) == Some(true)
        {
            return Some(puzzle);
        }
    }
    None
}

/// At renju the exact solver is slow, so the search for threats first rules most positions out.
fn is_promising(puzzle: &Puzzle, length: usize, engine: &mut Engine) -> bool {
    let position = match &puzzle.position {
        State::Line(position) if position.rules().is_renju() => position,
        _ => return true,
    };
    match puzzle.task {
        Task::WinIn(_) => attack_of(length, position, &mut engine.vct).is_some(),
        _ => has_few_defences(position, length, &mut engine.vct),
    }
}

fn screen(position: &Position, within: Option<usize>, solver: &mut VctSolver) -> Option<ThreatWin> {
    let budget = Budget::new(Limit::Nodes(SCREENING_NODES));
    solver
        .attack(position, position.to_move(), within, &budget)
        .win()
}

/// The mover's win, if it takes just so many moves.
fn attack_of(length: usize, position: &Position, solver: &mut VctSolver) -> Option<ThreatWin> {
    screen(position, Some(length), solver)
        .filter(|_| screen(position, Some(length - 1), solver).is_none())
}

fn has_few_defences(position: &Position, length: usize, solver: &mut VctSolver) -> bool {
    let mut cells: Vec<Cell> = position.legal_moves().collect();
    // The first legal cell is at the edge, far from the play, so playing it stands in for a pass.
    let passed = position.after(cells[0]);
    let Some(attack) = attack_of(length, &passed, solver) else {
        return false;
    };
    // Most attacks have too many defences, and those lie on the attack's own cells or beside them.
    let line = solver.line(&passed, attack, Budget::new(Limit::None).memory);
    cells.sort_by_cached_key(|&cell| line.iter().map(|step| step.distance(cell)).min());
    if screen(position, None, solver).is_some() {
        return false;
    }
    let defences = cells
        .into_iter()
        .filter(|&cell| screen(&position.after(cell), None, solver).is_none());
    (1..=MAX_DEFENCES).contains(&defences.take(MAX_DEFENCES + 1).count())
}

/// Whether White wins so soon at renju, and would not if no move were forbidden.
pub(super) fn needs_a_foul(
    position: &State,
    length: usize,
    engine: &mut Engine,
    budget: &Budget,
) -> Option<bool> {
    let query = |mode| Query {
        attacker: Mark::O,
        mode,
        within: Some(length),
    };
    if position.to_move() != Mark::O
        || !ai::ask(engine, position, query(ProofMode::Threats), budget)?.wins
    {
        return Some(false);
    }
    let freestyle = Setup {
        kind: GameKind::GOMOKU,
        ..Setup::of(position)
    };
    // The solver forgets one game's positions when it is asked about another's.
    let answer = ai::ask(
        &mut Engine::default(),
        &freestyle.state().ok()?,
        query(ProofMode::Full),
        budget,
    )?;
    Some(!answer.wins)
}

/// Whether the task can be done and is as hard as asked; none if the budget ran out.
pub(super) fn is_posed(
    puzzle: &Puzzle,
    length: usize,
    engine: &mut Engine,
    budget: &Budget,
) -> Option<bool> {
    let position = &puzzle.position;
    let takes_exactly = |engine: &mut Engine, position: &State, attacker| {
        let mut wins = |mode, moves| {
            let query = Query {
                attacker,
                mode,
                within: Some(moves),
            };
            ai::ask(engine, position, query, budget).map(|answer| answer.wins)
        };
        // In renju, ruling out a shorter win is too slow for the exact solver, and `is_promising` has screened for one.
        let is_screened = position.kind() == GameKind::RENJU;
        Some(
            wins(ProofMode::Threats, length)?
                && (is_screened || !wins(ProofMode::Full, length - 1)?),
        )
    };
    let own = position.to_move();
    let is_attack = matches!(puzzle.task, Task::WinIn(_));
    let own_win = Query {
        attacker: own,
        mode: ProofMode::Threats,
        within: Some(2),
    };
    if is_attack && !takes_exactly(engine, position, own)?
        || !is_attack && ai::ask(engine, position, own_win, budget)?.wins
    {
        return Some(false);
    }
    let mut right = 0;
    let mut wrong = 0;
    let mut untried: Vec<Cell> = position.legal_moves().collect();
    untried.reverse();
    // Reject early if the attack has the wrong length after the first legal cell, which is in
    // effect a pass. That query is depth-limited, and so far cheaper than judging each move.
    if !is_attack
        && position.kind().is_played_with_stones()
        && !takes_exactly(engine, &position.after(*untried.last()?), own.other())?
    {
        return Some(false);
    }
    while let Some(cell) = untried.pop() {
        let (is_right, answer) = puzzle.judge(cell, engine, budget)?;
        if is_right {
            right += 1;
        } else if is_attack {
            return Some(true);
        } else if wrong == 0 && !takes_exactly(engine, &position.after(cell), own.other())? {
            return Some(false);
        } else {
            wrong += 1;
            // Defences lie near the attack, and it is they that rule most positions out.
            if let Some(attack) = answer.cell {
                untried.sort_by_key(|other| Reverse(other.distance(attack)));
            }
        }
        if !is_attack && right > MAX_DEFENCES {
            return Some(false);
        }
    }
    Some(right > 0 && wrong >= right)
}
