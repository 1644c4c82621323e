//! A best move, with a reason that is checked against the position.

use crate::analyst::{self, Reach, Reason};
use crate::engine::{Budget, Engine};
use crate::rules::{Cell, Line, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub cell: Cell,
    pub reason: Reason,
    /// The lines that the reason speaks of.
    pub lines: Vec<Line>,
    /// Whether the move is proved to be a best one.
    pub proven: bool,
}

/// None when the game is over.
pub fn hint(engine: &mut Engine, position: &State, budget: &Budget) -> Option<Hint> {
    let found = analyst::assess(engine, position, budget);
    let analyst = analyst::of(position);
    let mut cells = vec![found.best?];
    if analyst.reach() == Reach::Instant {
        let as_good = |&cell: &Cell| {
            analyst::prove_move(engine, position, cell, budget) == Some(found.standing)
        };
        cells.extend(position.legal_moves().filter(as_good));
    }
    // A block is the only move that does not lose at once, whatever else is known.
    let proven = |reason| found.standing.value().is_some() || reason == Reason::Blocks;
    let hints = cells.into_iter().map(|cell| {
        let (reason, lines) = analyst.explain(cell, found.standing);
        Hint {
            cell,
            reason,
            lines,
            proven: proven(reason),
        }
    });
    hints.min_by_key(|hint| hint.reason)
}
