//! How a position stands: proved if possible, guessed if not.

use super::score::{DECISIVE, WIN};
use super::solver::{ProofMode, Solver};
use super::{Budget, PROVABLE_CELLS, Value};
use crate::rules::{Cell, GameKind, Position};

/// So much more score multiplies the odds of winning a real game by e. The `fit_scale` example fits
/// these to the results of self-play; they are wider than the training scale in `score.rs`.
const LINE_SCALE: f32 = 400.0;
const ULTIMATE_SCALE: f32 = 175.0;

/// The score that stands for one unit of log odds.
pub fn scale(kind: GameKind) -> f32 {
    if kind == GameKind::Ultimate {
        ULTIMATE_SCALE
    } else {
        LINE_SCALE
    }
}

/// A long search, of about a second.
const LONG_SEARCH_NODES: f32 = 1e6;
/// In five in a row an advantage grows as it is searched, by this power of the nodes. `fit_scale`
/// measures that too.
const GROWTH: f32 = 0.1;

/// The score to expect of a long search of five in a row, from that of a search of so many nodes.
pub fn extrapolated(score: i32, nodes: u64) -> i32 {
    if score.abs() > DECISIVE {
        return score;
    }
    let factor = libm::powf(LONG_SEARCH_NODES / nodes.max(1) as f32, GROWTH);
    ((score as f32 * factor) as i32).clamp(-DECISIVE, DECISIVE)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Proven {
        value: Value,
        /// The winner needs at most this many more moves.
        moves: Option<usize>,
    },
    /// The search's score.
    Estimate(i32),
}

impl Evaluation {
    pub const DRAWN: Self = Self::Proven {
        value: Value::Draw,
        moves: None,
    };

    /// A win or a loss in which the winner has at most this many moves left to make.
    pub const fn decided(value: Value, moves: usize) -> Self {
        Self::Proven {
            value,
            moves: Some(moves),
        }
    }
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Proven { value, .. } => Some(value),
            Self::Estimate(_) => None,
        }
    }

    /// The share of the points to expect, from 0 to 1. A guess never reaches either end.
    pub fn expectation(self, kind: GameKind) -> f32 {
        match self {
            Self::Proven { value, .. } => f32::from(value as u8) / 2.0,
            Self::Estimate(score) => {
                (1.0 / (1.0 + libm::expf(-score as f32 / scale(kind)))).clamp(0.01, 0.99)
            }
        }
    }

    /// The evaluation of the player who has just moved, counting that move.
    pub fn for_last_mover(self) -> Self {
        match self {
            Self::Proven { value, moves } => Self::Proven {
                value: value.flipped(),
                moves: moves.map(|moves| moves + usize::from(value == Value::Loss)),
            },
            Self::Estimate(score) => Self::Estimate(-score),
        }
    }

    /// The opponent's evaluation after the side to move plays its best move.
    pub fn after_best_move(self) -> Self {
        match self {
            Self::Proven { value, moves } => Self::Proven {
                value: value.flipped(),
                moves: moves.map(|moves| moves - usize::from(value == Value::Win)),
            },
            Self::Estimate(score) => Self::Estimate(-score),
        }
    }

    /// What a position is worth by one move and the best of the others. Only that move's win
    /// carries over as a proof, since the others have not all been proved.
    pub fn best_of(played: Option<Self>, other: Option<Self>) -> Self {
        let as_score = |evaluation| match evaluation {
            Self::Estimate(score) => score,
            Self::Proven { value, .. } => (value as i32 - 1) * WIN,
        };
        let best = played.into_iter().chain(other).map(as_score).max();
        played
            .filter(|played| played.value() == Some(Value::Win))
            .unwrap_or(Self::Estimate(best.unwrap_or(0)))
    }

    /// Greater for a better evaluation: a quicker win, a slower loss.
    pub fn rank(self) -> i64 {
        match self {
            Self::Proven { value, moves } => {
                (value as i64 - 1) * (1_000_000 - moves.unwrap_or(1000) as i64)
            }
            Self::Estimate(score) => score.into(),
        }
    }
}

/// An evaluation for the side to move, with the move that it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub evaluation: Evaluation,
    pub best: Option<Cell>,
}

/// A proven assessment, if the budget allows one.
pub fn prove(solver: &mut Solver, position: &Position, budget: &Budget) -> Option<Assessment> {
    let mover = position.to_move();
    let winner = |value| {
        if value == Value::Win {
            mover
        } else {
            mover.other()
        }
    };
    if position.empty_count() > PROVABLE_CELLS && position.outcome().is_none() {
        return [(Value::Win, 0.5), (Value::Loss, 1.0)]
            .into_iter()
            .find_map(|(value, share)| {
                let win = solver.quickest_win(
                    position,
                    winner(value),
                    ProofMode::Threats,
                    &budget.share(share),
                )?;
                Some(Assessment {
                    evaluation: Evaluation::Proven {
                        value,
                        moves: win.moves,
                    },
                    best: win.cell,
                })
            });
    }
    let solution = solver.solve(position, budget)?;
    let value = solution.value;
    let win = (value != Value::Draw)
        .then(|| solver.quickest_win(position, winner(value), ProofMode::Full, budget))
        .flatten();
    let best = solution
        .best
        .map(|best| win.and_then(|win| win.cell).unwrap_or(best));
    Some(Assessment {
        evaluation: Evaluation::Proven {
            value,
            moves: win.and_then(|win| win.moves),
        },
        best,
    })
}
