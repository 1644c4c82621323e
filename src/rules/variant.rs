//! The names of the games, as flags, files and menus give them.

use super::{Choice, GameKind, Ruleset};

/// The name of a game. Only the standard one has a choice of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    #[default]
    /// The usual game of k in a row.
    Standard,
    /// Whoever makes a line loses.
    Misere,
    /// A fourth mark takes away the oldest.
    ThreeMarks,
    /// Nine boards in one.
    Ultimate,
    /// Five in a row, with moves that are forbidden to X.
    Renju,
}

impl Choice for Variant {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Standard, "standard"),
        (Self::Misere, "misere"),
        (Self::ThreeMarks, "three-marks"),
        (Self::Ultimate, "ultimate"),
        (Self::Renju, "renju"),
    ];
}

impl Variant {
    /// The name of a game.
    pub fn of(kind: GameKind) -> Self {
        match kind {
            GameKind::Line(_) => Self::Standard,
            GameKind::Misere => Self::Misere,
            GameKind::ThreeMarks => Self::ThreeMarks,
            GameKind::Ultimate => Self::Ultimate,
            GameKind::Renju => Self::Renju,
        }
    }

    /// The game, on this board if it has a choice.
    pub fn on(self, board: Ruleset) -> GameKind {
        match self {
            Self::Standard => GameKind::Line(board),
            Self::Misere => GameKind::Misere,
            Self::ThreeMarks => GameKind::ThreeMarks,
            Self::Ultimate => GameKind::Ultimate,
            Self::Renju => GameKind::Renju,
        }
    }
}

/// The games that have a name of their own, in the order of the chooser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its own name")]
pub enum NamedGame {
    #[default]
    Classic,
    Ultimate,
    ThreeMarks,
    Misere,
    Four,
    Gomoku,
    Renju,
}

impl Choice for NamedGame {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Classic, "classic"),
        (Self::Ultimate, "ultimate"),
        (Self::ThreeMarks, "three-marks"),
        (Self::Misere, "misere"),
        (Self::Four, "four"),
        (Self::Gomoku, "gomoku"),
        (Self::Renju, "renju"),
    ];
}

impl NamedGame {
    /// The rules of the named game.
    pub const fn kind(self) -> GameKind {
        match self {
            Self::Classic => GameKind::CLASSIC,
            Self::Ultimate => GameKind::Ultimate,
            Self::ThreeMarks => GameKind::ThreeMarks,
            Self::Misere => GameKind::Misere,
            Self::Four => GameKind::Line(Ruleset::FOUR),
            Self::Gomoku => GameKind::Line(Ruleset::GOMOKU),
            Self::Renju => GameKind::Renju,
        }
    }
}
