//! Losses in a row against the computer, and the easier strength that they suggest.

use crate::engine::Strength;
use crate::rules::GameKind;

/// After this many losses running a step down is offered, once.
const LONG_STREAK: u32 = 3;

#[derive(Default)]
pub(super) struct LosingStreak {
    at: Option<(GameKind, Strength)>,
    losses: u32,
}

impl LosingStreak {
    pub fn add(&mut self, kind: GameKind, strength: Strength, is_lost: bool) {
        let goes_on = self.at.replace((kind, strength)) == Some((kind, strength));
        self.losses = if is_lost {
            1 + self.losses * u32::from(goes_on)
        } else {
            0
        };
    }

    /// Only a game with ten strengths has a step small enough to offer.
    pub fn suggestion(&self, kind: GameKind, strength: Strength) -> Option<Strength> {
        let is_long = self.at == Some((kind, strength)) && self.losses == LONG_STREAK;
        (is_long && strength > Strength::EASY && kind.has_strengths())
            .then(|| strength.step(kind, -1))
    }
}
