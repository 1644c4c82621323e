//! A best move, with a reason that is checked against the position.

use super::Evaluation;
use super::trap::Traps;
use crate::ai::{self, Reach, Reason};
use crate::engine::{Budget, Engine, Strength, Value};
use crate::rules::{Cell, Line, Mirrors, State};

/// How many other moves are tried for a quicker win than the one found.
const ALTERNATIVES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    pub strength: Strength,
    /// Whether the level always falls into it.
    pub is_sure: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub cell: Cell,
    pub evaluation: Evaluation,
    pub reason: Reason,
    /// The lines that the reason speaks of.
    pub lines: Vec<Line>,
    pub trap: Option<Trap>,
}

impl Hint {
    pub fn new(position: &State, cell: Cell, evaluation: Evaluation) -> Self {
        let (reason, lines) = ai::analyst(position).explain(cell, evaluation);
        Self {
            cell,
            evaluation,
            reason,
            lines,
            trap: None,
        }
    }

    /// A block is the only move that does not lose at once, whatever else is known.
    pub fn is_proven(&self) -> bool {
        self.evaluation.value().is_some() || self.reason == Reason::Blocks
    }

    pub fn is_lost(&self) -> bool {
        self.evaluation.value() == Some(Value::Loss)
    }
}

/// For a player facing `strength`, or a person. None when the game is over.
pub fn hint(
    engine: &mut Engine,
    position: &State,
    strength: Option<Strength>,
    budget: &Budget,
) -> Option<Hint> {
    let found = ai::assess(engine, position, budget);
    let first = (found.best?, found.evaluation);
    if ai::prover(position).reach() != Reach::Instant {
        let (cell, evaluation) = quickest(engine, position, first, budget);
        return Some(Hint::new(position, cell, evaluation));
    }
    let strength = if found.evaluation == Evaluation::DRAWN {
        strength
    } else {
        None
    };
    let mirrors = Mirrors::of(position);
    // Mirror moves are proved alike, but a level's habits may make a trap of only one of them.
    let mut cells = match strength {
        Some(_) => position.legal_moves().collect(),
        None => mirrors.distinct_moves(),
    };
    cells.retain(|&cell| {
        mirrors.are_alike(cell, first.0)
            || ai::prove_move(engine, position, cell, budget) == Some(found.evaluation)
    });
    let mut traps = strength.map(|strength| Traps::new(engine, strength, budget));
    let chances: Vec<f32> = cells
        .iter()
        .map(|&cell| {
            traps
                .as_mut()
                .map_or(0.0, |traps| traps.chance(position, cell))
        })
        .collect();
    let best = chances.iter().copied().fold(0.0, f32::max);
    let likeliest = cells
        .iter()
        .zip(&chances)
        .filter(|&(_, &chance)| chance >= best);
    let mut hint = likeliest
        .map(|(&cell, _)| Hint::new(position, cell, found.evaluation))
        .min_by_key(|hint| hint.reason)?;
    // A move is not called a trap when it is the only good one.
    if best > 0.0 && cells.len() > 1 {
        hint.trap = strength.map(|strength| Trap {
            strength,
            is_sure: best >= 1.0,
        });
    }
    Some(hint)
}

/// On a large board the first win proved need not be the quickest that move values would find.
fn quickest(
    engine: &mut Engine,
    position: &State,
    first: (Cell, Evaluation),
    budget: &Budget,
) -> (Cell, Evaluation) {
    let mut best = first;
    if first.1.value() != Some(Value::Win) || first.1 == Evaluation::decided(Value::Win, 1) {
        return best;
    }
    for (cell, _) in ai::analyst(position).best_moves(engine, ALTERNATIVES, &budget.share(0.1)) {
        if let Some(evaluation) = ai::prove_move(engine, position, cell, &budget.share(0.1))
            && evaluation.rank() > best.1.rank()
        {
            best = (cell, evaluation);
        }
    }
    best
}
