//! The plain choices that many layers name.

use crate::rules::{Cell, GameKind, Mark, Ruleset};

/// A choice among a few values, each with the name that flags and files use for it.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value with its name, in the order that menus show them.
    const ALL: &'static [(Self, &'static str)];

    /// The name in flags and files.
    fn id(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|(value, _)| *value == self)
            .map_or("", |(_, id)| id)
    }

    /// The value with this name, in either case.
    fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(id))
            .map(|&(value, _)| value)
    }

    /// The value `steps` places on in the list, wrapping round.
    #[must_use]
    fn cycle(self, steps: isize) -> Self {
        let here = Self::ALL
            .iter()
            .position(|(value, _)| *value == self)
            .unwrap_or(0);
        Self::ALL[(here as isize + steps).rem_euclid(Self::ALL.len() as isize) as usize].0
    }
}

impl Choice for Mark {
    const ALL: &'static [(Self, &'static str)] =
        &[(Self::X, Self::X.id()), (Self::O, Self::O.id())];
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Plays at random.
    Easy,
    /// Wins and blocks at once.
    #[default]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Choice for Language {
    const ALL: &'static [(Self, &'static str)] = &[(Self::English, "en"), (Self::Chinese, "zh")];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeName {
    #[default]
    Terminal,
    HighContrast,
    ColourBlind,
    Ascii,
}

impl Choice for ThemeName {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Terminal, "terminal"),
        (Self::HighContrast, "high-contrast"),
        (Self::ColourBlind, "colour-blind"),
        (Self::Ascii, "ascii"),
    ];
}

/// Which row is row 1 in what a person types and reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowsFrom {
    #[default]
    Top,
    Bottom,
}

impl Choice for RowsFrom {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Top, "top"), (Self::Bottom, "bottom")];
}

impl RowsFrom {
    /// A cell's name, or the cell of a name: the one change does both. One off the board stays so.
    pub fn name(self, cell: Cell, kind: GameKind) -> Cell {
        match (self, kind.grid().last_cell().row().checked_sub(cell.row())) {
            (Self::Bottom, Some(row)) => Cell::at(row, cell.col()),
            _ => cell,
        }
    }
}

/// The name of a game. Only the standard one has a choice of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    #[default]
    /// So many in a row.
    Standard,
    /// Whoever makes a line loses.
    Misere,
    /// A fourth mark takes away the oldest.
    ThreeMarks,
    /// Nine boards in one.
    Ultimate,
}

impl Choice for Variant {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Standard, "standard"),
        (Self::Misere, "misere"),
        (Self::ThreeMarks, "three-marks"),
        (Self::Ultimate, "ultimate"),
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
        }
    }

    /// The game, on this board if it has a choice.
    pub fn on(self, board: Ruleset) -> GameKind {
        match self {
            Self::Standard => GameKind::Line(board),
            Self::Misere => GameKind::Misere,
            Self::ThreeMarks => GameKind::ThreeMarks,
            Self::Ultimate => GameKind::Ultimate,
        }
    }
}

/// Which mark a person takes against the computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    X,
    O,
    /// The other one after each finished game.
    Turns,
}

impl Choice for Side {
    const ALL: &'static [(Self, &'static str)] =
        &[(Self::X, "x"), (Self::O, "o"), (Self::Turns, "turns")];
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
}

impl Choice for NamedGame {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Classic, "classic"),
        (Self::Ultimate, "ultimate"),
        (Self::ThreeMarks, "three-marks"),
        (Self::Misere, "misere"),
        (Self::Four, "four"),
        (Self::Gomoku, "gomoku"),
    ];
}

impl NamedGame {
    /// Its rules.
    pub const fn kind(self) -> GameKind {
        match self {
            Self::Classic => GameKind::CLASSIC,
            Self::Ultimate => GameKind::Ultimate,
            Self::ThreeMarks => GameKind::ThreeMarks,
            Self::Misere => GameKind::Misere,
            Self::Four => GameKind::Line(Ruleset::FOUR),
            Self::Gomoku => GameKind::Line(Ruleset::GOMOKU),
        }
    }
}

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
    pub game: NamedGame,
    pub theme: PuzzleTheme,
    pub difficulty: Difficulty,
}

impl PuzzleChoice {
    /// Every choice.
    #[cfg(any(test, feature = "internals"))]
    pub fn all() -> impl Iterator<Item = Self> {
        NamedGame::ALL.iter().flat_map(|&(game, _)| {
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
