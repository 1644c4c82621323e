//! Which puzzles a player asks for.

use crate::rules::{Choice, GameKind};

/// Whose attack a puzzle is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PuzzleTheme {
    /// Each side's by turns, in a run of puzzles.
    #[default]
    Mixed,
    /// The player's.
    Attack,
    /// The opponent's.
    Defence,
}

impl Choice for PuzzleTheme {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Mixed, "mixed"),
        (Self::Attack, "attack"),
        (Self::Defence, "defence"),
    ];
}

/// Each step makes a puzzle's attack one move longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its own name")]
pub enum Difficulty {
    #[default]
    Easy,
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
    /// Every choice of one theme.
    #[cfg(any(test, feature = "internals"))]
    pub fn all() -> impl Iterator<Item = Self> {
        GameKind::NAMED.iter().flat_map(|&(game, _)| {
            [PuzzleTheme::Attack, PuzzleTheme::Defence]
                .into_iter()
                .flat_map(move |theme| {
                    Difficulty::ALL.iter().map(move |&(difficulty, _)| Self {
                        game,
                        theme,
                        difficulty,
                    })
                })
        })
    }
}
