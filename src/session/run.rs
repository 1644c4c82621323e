//! Wins or losses in a row against the computer, and the level that they suggest.

use crate::engine::Level;
use crate::rules::{GameKind, Mark, Outcome};

/// After this many like results running another level is offered, once.
const LONG_RUN: i32 = 3;

#[derive(Default)]
pub(super) struct Run {
    at: Option<(GameKind, Level)>,
    /// Below zero for losses.
    wins: i32,
}

impl Run {
    pub fn add(&mut self, kind: GameKind, level: Level, outcome: Outcome, own: Mark) {
        let before = if self.at.replace((kind, level)) == Some((kind, level)) {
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

    /// Only a large board has steps small enough to be worth going down.
    pub fn suggestion(&self, kind: GameKind, level: Level) -> Option<Level> {
        let steps = match self.wins {
            _ if self.at != Some((kind, level)) => return None,
            LONG_RUN if level < Level::Master => 1,
            wins if wins == -LONG_RUN && level > Level::Easy && kind.has_strengths() => -1,
            _ => return None,
        };
        Some(level.step(kind, steps))
    }
}
