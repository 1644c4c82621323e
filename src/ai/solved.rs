//! What the games that are solved outright share: all follows from each move's evaluation.

use super::Reason;
use crate::engine::Value;
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::rules::Cell;

/// Every legal move, with the evaluation of the player who makes it.
pub struct Moves(pub Vec<(Cell, Evaluation)>);

impl Moves {
    pub fn assessment(&self) -> Option<Assessment> {
        let &(cell, evaluation) = self
            .0
            .iter()
            .min_by_key(|(_, evaluation)| -evaluation.rank())?;
        Some(Assessment {
            evaluation,
            best: Some(cell),
        })
    }

    /// The best moves to a player who sees only the wins that take at most `wins` of its own
    /// moves, and the losses that take at most `losses` of the opponent's.
    pub fn best_within(&self, wins: usize, losses: usize) -> Vec<Cell> {
        let seen = |evaluation: Evaluation| match evaluation {
            Evaluation::Proven {
                value: Value::Win,
                moves: Some(moves),
            } if moves <= wins => evaluation.rank(),
            Evaluation::Proven {
                value: Value::Loss,
                moves: Some(moves),
            } if moves <= losses => evaluation.rank(),
            _ => 0,
        };
        let best = self.0.iter().map(|&(_, evaluation)| seen(evaluation)).max();
        self.0
            .iter()
            .filter(|&&(_, evaluation)| Some(seen(evaluation)) == best)
            .map(|&(cell, _)| cell)
            .collect()
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.0.iter().map(|&(cell, _)| cell).collect()
    }

    /// What can be said of a best move from the values alone.
    pub fn reason(&self, evaluation: Evaluation) -> Reason {
        let losing = self
            .0
            .iter()
            .filter(|(_, evaluation)| evaluation.value() == Some(Value::Loss))
            .count();
        match evaluation {
            Evaluation::Proven {
                value: Value::Win,
                moves,
            } => Reason::ForcedWin(moves),
            Evaluation::Proven {
                value: Value::Loss, ..
            } => Reason::Resists,
            _ if losing > 0 && losing + 1 == self.0.len() => Reason::OnlyMove,
            _ => Reason::HoldsDraw,
        }
    }
}
