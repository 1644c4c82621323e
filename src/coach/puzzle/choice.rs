//! Which puzzles a player asks for.

use crate::rules::{Choice, GameKind};

/// Whose attack a puzzle is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PuzzleTheme {
    /// The player's.
    #[default]
    Attack,
    /// The opponent's.
    Defence,
}

impl Choice for PuzzleTheme {
    const ALL: &'static [(Self, &'static str)] =
        &[(Self::Attack, "attack"), (Self::Defence, "defence")];
}

/// Each step makes a puzzle's attack one move longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its own name")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Choice for Difficulty {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Easy, "easy"),
        (Self::Medium, "medium"),
        (Self::Hard, "hard"),
    ];
}

/// Which puzzles to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its own name")]
pub struct PuzzleChoice {
    pub game: GameKind,
    pub theme: PuzzleTheme,
    pub difficulty: Difficulty,
}

impl PuzzleChoice {
    /// Every choice.
    #[cfg(any(test, feature = "internals"))]
    pub fn all() -> impl Iterator<Item = Self> {
        GameKind::NAMED.iter().flat_map(|&(game, _)| {
            PuzzleTheme::ALL.iter().flat_map(move |&(theme, _)| {
                Difficulty::ALL.iter().map(move |&(difficulty, _)| Self {
                    game,
                    theme,
                    difficulty,
                })
            })
        })
    }
}
