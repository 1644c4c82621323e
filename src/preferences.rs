//! The plain choices that many layers name.

use std::cmp::Ordering;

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

/// How the first marks are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    #[default]
    Free,
    Swap2,
}

impl Choice for Opening {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Free, "free"), (Self::Swap2, "swap2")];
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
    /// Renju has none: its forbidden cells make a defence too slow to prove.
    pub fn has_puzzles(self) -> bool {
        self != Self::Renju
    }

    /// The game with puzzles so many steps on.
    #[must_use]
    pub fn cycle_with_puzzles(self, steps: isize) -> Self {
        let next = self.cycle(steps);
        if next.has_puzzles() {
            next
        } else {
            next.cycle(steps.signum())
        }
    }

    /// Its rules.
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
        NamedGame::ALL
            .iter()
            .filter(|(game, _)| game.has_puzzles())
            .flat_map(|&(game, _)| {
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
