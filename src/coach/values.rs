//! What each move leads to.

use std::time::Duration;

use crate::engine::search::Goal;
use crate::engine::solver::Solver;
use crate::engine::standing::{Standing, prove};
use crate::engine::{Budget, Engine, Limit, PROVABLE_CELLS};
use crate::rules::{Cell, Position};

/// How many moves get a guess where there is no proof.
const CANDIDATES: usize = 5;
/// The milliseconds for proof, and again for search, in each pass.
const PASSES: [u64; 5] = [25, 100, 300, 800, 2000];

/// Moves with the standing of the player who makes them, best first.
pub type MoveValues = Vec<(Cell, Standing)>;

/// The proven standing of the player who plays `cell`.
pub(super) fn prove_move(
    solver: &mut Solver,
    position: &Position,
    cell: Cell,
    budget: &Budget,
) -> Option<Standing> {
    prove(solver, &position.after(cell), budget).map(|found| found.standing.for_last_mover())
}

/// Reports ever better values, until all are proved, the passes are done or the budget is stopped.
pub fn move_values(
    engine: &mut Engine,
    position: &Position,
    budget: &Budget,
    report: &mut dyn FnMut(MoveValues),
) {
    let mut proven = MoveValues::new();
    let is_open = |proven: &MoveValues, cell| proven.iter().all(|&(done, _)| done != cell);
    let mut worth_proving: Vec<Cell> = if position.empty_count() <= PROVABLE_CELLS {
        position.legal_moves().collect()
    } else {
        Vec::new()
    };
    let mut guesses = Vec::new();
    for pass in PASSES.map(Duration::from_millis) {
        let proving = budget.with_limit(Limit::time(pass));
        for (index, &cell) in worth_proving
            .iter()
            .enumerate()
            .filter(|_| !budget.stop.is_raised())
        {
            let share = proving.share(1.0 / (worth_proving.len() - index) as f64);
            proven.extend(
                prove_move(&mut engine.solver, position, cell, &share)
                    .map(|standing| (cell, standing)),
            );
        }
        let complete = proven.len() == position.legal_moves().count();
        if !complete {
            let goal = Goal {
                lines: CANDIDATES,
                ..Goal::BEST
            };
            guesses = engine
                .searcher
                .search(position, goal, &budget.with_limit(Limit::time(pass)))
                .lines;
        }
        if budget.stop.is_raised() {
            return;
        }
        guesses.retain(|&(cell, _)| is_open(&proven, cell));
        let mut values: MoveValues = guesses
            .iter()
            .map(|&(cell, score)| (cell, Standing::Guess(score)))
            .collect();
        values.extend(&proven);
        values.sort_by_key(|(_, standing)| -standing.rank());
        report(values);
        if complete {
            return;
        }
        if position.empty_count() > PROVABLE_CELLS {
            worth_proving = guesses.iter().map(|&(cell, _)| cell).collect();
        }
        worth_proving.retain(|&cell| is_open(&proven, cell));
    }
}
