//! The full engine: proof where it can be had in time, and search where it cannot.

use super::{Threats, levels};
use crate::engine::search::Goal;
use crate::engine::solver::{ProofMode, Query};
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, PROVABLE_CELLS, Value, endgame};
use crate::rules::{Cell, Position};

/// The part of a move's time for finding a sequence of threats on a large board.
const THREAT_SHARE: f64 = 0.08;

/// The moves that master would be equally content with.
pub fn master(engine: &mut Engine, position: &Position, budget: &Budget) -> Vec<Cell> {
    if position.empty_count() <= endgame::MAX_EMPTY {
        return endgame::best_moves(position, endgame::LineAim::MakeLine);
    }
    let urgent = levels::urgent(position);
    if !urgent.is_empty() {
        return urgent;
    }
    if budget.max_depth.is_some() && position.move_count() > 0 {
        // A proof could exceed the depth limit, so only the search is used.
    } else if position.empty_count() <= PROVABLE_CELLS {
        // The memory budget covers one solver at a time, so the VCT solver's table is freed first.
        engine.vct.forget();
        if let Some(cell) = proven_move(engine, position, budget) {
            return vec![cell];
        }
    } else if position.move_count() == 0 {
        return vec![position.rules().grid().centre()];
    } else if let Some(cell) = win_by_threats(engine, position, &budget.share(THREAT_SHARE)) {
        return vec![cell];
    }
    engine.last_search = engine
        .searcher
        .search(position, Goal::for_play(position), budget);
    levels::near_best(&engine.last_search.lines, levels::OPENING_MARGIN)
}

fn win_by_threats(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Cell> {
    if VctSolver::suits(position) {
        Threats(position).winning_move(engine, budget)
    } else {
        winning_move(engine, position, ProofMode::Threats, budget)
    }
}

fn winning_move(
    engine: &mut Engine,
    position: &Position,
    mode: ProofMode,
    budget: &Budget,
) -> Option<Cell> {
    engine
        .solver
        .quickest_win(position, position.to_move(), mode, budget)?
        .cell
}

/// A move proved to keep a win or a draw.
fn proven_move(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Cell> {
    let solution = engine.solver.solve(position, &budget.share(0.7))?;
    match solution.value {
        Value::Win => {
            winning_move(engine, position, ProofMode::Full, &budget.share(0.3)).or(solution.best)
        }
        Value::Loss => None,
        Value::Draw => {
            // Of the moves that draw, prefer the search's: it sets the most problems.
            let goal = Goal {
                depth: 8,
                ..Goal::BEST
            };
            let liked = engine
                .searcher
                .search(position, goal, &budget.share(0.3))
                .lines
                .first()?
                .0;
            let query = Query {
                attacker: position.to_move().other(),
                mode: ProofMode::Full,
                within: None,
            };
            let holds = engine
                .solver
                .ask(&position.after(liked), query, budget)
                .is_some_and(|answer| !answer.wins);
            if holds { Some(liked) } else { solution.best }
        }
    }
}
