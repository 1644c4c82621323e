//! Wins or losses in a row against the computer, and the level that they suggest.

use crate::engine::Strength;
use crate::rules::{GameKind, Mark, Outcome};

/// After this many like results running another level is offered, once.
const LONG_STREAK: i32 = 3;

#[derive(Default)]
pub(super) struct Streak {
    at: Option<(GameKind, Strength)>,
    /// Below zero for losses.
    wins: i32,
}

impl Streak {
    pub fn add(&mut self, kind: GameKind, strength: Strength, outcome: Outcome, own: Mark) {
        let before = if self.at.replace((kind, strength)) == Some((kind, strength)) {
            self.wins
        } else {
            0
        };
        self.wins = match outcome {
            Outcome::Win(winner) if winner == own => before.max(0) + 1,
            Outcome::Win(_) => before.min(0) - 1,
            Outcome::Draw => 0,
        };
    }

    /// A step up after a run of wins. A step down after losses is offered only in games with ten strengths.
    pub fn suggestion(&self, kind: GameKind, strength: Strength) -> Option<Strength> {
        let steps = match self.wins {
            _ if self.at != Some((kind, strength)) => return None,
            LONG_STREAK if strength < Strength::MASTER => 1,
            wins if wins == -LONG_STREAK && strength > Strength::EASY && kind.has_strengths() => -1,
            _ => return None,
        };
        Some(strength.step(kind, steps))
    }
}
