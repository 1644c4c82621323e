//! How well the computer plays.

use std::cmp::Ordering;

use crate::rules::{Choice, GameKind};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    /// Overlooks nearly everything.
    Easy,
    /// Wins and blocks at once.
    #[default]
    Medium,
    /// Also looks a little way ahead.
    Hard,
    /// The full engine.
    Master,
    /// On a large board, a strength that has no name.
    Between(u8),
}

impl Level {
    /// The named levels among the ten strengths.
    const STRENGTHS: [(Self, u8); 4] = [
        (Self::Easy, 1),
        (Self::Medium, 3),
        (Self::Hard, 6),
        (Self::Master, 10),
    ];

    /// From 1 to 10.
    pub fn of_strength(strength: u8) -> Option<Self> {
        let named = Self::STRENGTHS.iter().find(|&&(_, own)| own == strength);
        (1..=10)
            .contains(&strength)
            .then(|| named.map_or(Self::Between(strength), |&(level, _)| level))
    }

    /// From 1 to 10.
    pub fn strength(self) -> u8 {
        match self {
            Self::Between(strength) => strength,
            named => Self::STRENGTHS
                .iter()
                .find(|&&(level, _)| level == named)
                .map_or(1, |&(_, strength)| strength),
        }
    }

    /// The named level at or below it.
    #[must_use]
    pub fn named(self) -> Self {
        let below = Self::STRENGTHS
            .iter()
            .rfind(|&&(_, strength)| strength <= self.strength());
        below.map_or(Self::Easy, |&(level, _)| level)
    }

    /// What it comes to in a game.
    #[must_use]
    pub fn on(self, kind: GameKind) -> Self {
        if kind.has_strengths() {
            self
        } else {
            self.named()
        }
    }

    /// So many of a game's levels on, wrapping round.
    #[must_use]
    pub fn step(self, kind: GameKind, steps: isize) -> Self {
        let strength = (isize::from(self.strength()) - 1 + steps).rem_euclid(10) + 1;
        match Self::of_strength(strength as u8) {
            Some(level) if kind.has_strengths() => level,
            _ => self.named().cycle(steps),
        }
    }

    /// Its name, or else its strength.
    pub fn label(self) -> String {
        match self {
            Self::Between(strength) => strength.to_string(),
            named => named.id().into(),
        }
    }

    /// From a name or a strength.
    pub fn from_label(label: &str) -> Option<Self> {
        Self::from_id(label).or_else(|| Self::of_strength(label.parse().ok()?))
    }
}

impl Ord for Level {
    fn cmp(&self, other: &Self) -> Ordering {
        self.strength().cmp(&other.strength())
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Choice for Level {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Easy, "easy"),
        (Self::Medium, "medium"),
        (Self::Hard, "hard"),
        (Self::Master, "master"),
    ];
}
