//! How well the computer plays: ten strengths, of which four have names.

use std::fmt;

use crate::rules::{Choice, GameKind};

/// The four named strengths, which every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Overlooks nearly everything.
    Easy,
    /// Wins and blocks at once.
    Medium,
    /// Also looks a little way ahead.
    Hard,
    /// The full engine.
    Master,
}

impl Choice for Level {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Easy, "easy"),
        (Self::Medium, "medium"),
        (Self::Hard, "hard"),
        (Self::Master, "master"),
    ];
}

/// A number from 1 to 10. A small game has only the four that are a named level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u8);

impl Strength {
    pub const EASY: Self = Self(1);
    pub const MEDIUM: Self = Self(3);
    pub const HARD: Self = Self(6);
    pub const MASTER: Self = Self(10);

    /// Returns none for a number outside 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        Some(Self(number)).filter(|strength| (Self::EASY..=Self::MASTER).contains(strength))
    }

    /// Reads what `Display` writes, or the number of a named strength.
    pub fn parse(text: &str) -> Option<Self> {
        Level::from_id(text)
            .map(Self::from)
            .or_else(|| Self::new(text.parse().ok()?))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The level at or below this strength.
    pub fn level(self) -> Level {
        let levels = Level::ALL.iter().map(|&(level, _)| level);
        levels
            .rev()
            .find(|&level| Self::from(level) <= self)
            .unwrap_or(Level::Easy)
    }

    pub fn is_named(self) -> bool {
        self == self.level().into()
    }

    /// The strength that plays in this game, which may have only the levels.
    #[must_use]
    pub fn on(self, kind: GameKind) -> Self {
        if kind.has_strengths() {
            self
        } else {
            self.level().into()
        }
    }

    /// Goes this many of a game's strengths on, wrapping round.
    #[must_use]
    pub fn step(self, kind: GameKind, steps: isize) -> Self {
        if kind.has_strengths() {
            Self((isize::from(self.0) - 1 + steps).rem_euclid(Self::MASTER.0.into()) as u8 + 1)
        } else {
            self.level().cycle(steps).into()
        }
    }

    /// The strengths that a game has, the weakest first.
    pub fn all_on(kind: GameKind) -> impl Iterator<Item = Self> {
        let all = (Self::EASY.0..=Self::MASTER.0).map(Self);
        all.filter(move |&strength| strength.on(kind) == strength)
    }

    /// The next level up, or easy after master.
    #[must_use]
    pub fn next_level(self) -> Self {
        self.level().cycle(1).into()
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self::MEDIUM
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::EASY,
            Level::Medium => Self::MEDIUM,
            Level::Hard => Self::HARD,
            Level::Master => Self::MASTER,
        }
    }
}

/// Writes the name of a level, and the number of any other strength, as files and flags have them.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_named() {
            f.write_str(self.level().id())
        } else {
            self.0.fmt(f)
        }
    }
}
