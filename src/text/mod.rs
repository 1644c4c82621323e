//! Every phrase that a player sees, in English and in Simplified Chinese.

/// Declares phrases, each with both languages, so that a missing one does not compile. A phrase that
/// names keys lists their usual ones in square brackets, and is given the player's.
macro_rules! phrases {
    ($($name:ident $(($($argument:ident: $type:ty),+))? $([$($key:ident = $usual:literal),+])? => $english:literal, $chinese:literal;)+) => {
        impl Text {
            $(phrases!(@one $name $(($($argument: $type),+))? $([$($key = $usual),+])? => $english, $chinese);)+
        }
    };
    (@one $name:ident => $english:literal, $chinese:literal) => {
        pub fn $name(self) -> &'static str {
            match self.language {
                crate::store::Language::English => $english,
                crate::store::Language::Chinese => $chinese,
            }
        }
    };
    (@one $name:ident $(($($argument:ident: $type:ty),+))? $([$($key:ident = $usual:literal),+])? => $english:literal, $chinese:literal) => {
        pub fn $name(self, $($($argument: $type),+)?) -> String {
            $($(let $argument = crate::text::Argument::shown($argument, self);)+)?
            $($(let $key = self.key($usual);)+)?
            match self.language {
                crate::store::Language::English => format!($english),
                crate::store::Language::Chinese => format!($chinese),
            }
        }
    };
}

mod analysis;
mod arguments;
mod conditions;
mod daily;
mod export;
mod faults;
mod files;
mod friend;
mod game;
mod games;
mod hints;
mod keys;
mod ladder;
mod large;
mod lessons;
mod menus;
mod plain;
mod players;
mod puzzles;
mod remarks;
mod review;
mod sides;
mod simple_review;
mod solver;
mod stats;
mod tactics;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use crate::formats::{BoardChoice, Choices};
use crate::game::study::Study;
use crate::rules::{Cell, CellName, GameKind, Mark, Move, RowsFrom, notation};
use crate::store::{KeyNames, Language, Settings};

/// The phrases of one language, and the way in which they name cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text {
    pub language: Language,
    rows_from: RowsFrom,
    /// Whether a flag gave that, so that no record can change it.
    are_rows_flagged: bool,
    /// The game being spoken of, on whose height the names depend.
    kind: GameKind,
    /// Whether the front end shows five in a row with stones, and not with letters.
    shows_stones: bool,
    /// Whether the player types words, as in the plain mode, where on the screen they press keys.
    takes_words: bool,
    /// None while all are the usual ones.
    keys: Option<KeyNames>,
}

impl Default for Text {
    fn default() -> Self {
        Self::new(Language::default())
    }
}

/// What a phrase can be given. Cells and marks are named here, so that none is forgotten.
trait Argument: Display + Sized {
    fn shown(self, _text: Text) -> impl Display {
        self
    }
}

impl Argument for Cell {
    fn shown(self, text: Text) -> impl Display {
        text.name(self)
    }
}

impl Argument for Move {
    fn shown(self, text: Text) -> impl Display {
        text.played(self)
    }
}

impl Argument for Mark {
    fn shown(self, text: Text) -> impl Display {
        sides::SideName(text.mark(self).into())
    }
}

impl Argument for sides::SideName {}
impl Argument for CellName {}
impl Argument for &str {}
impl Argument for std::net::IpAddr {}
impl Argument for u16 {}
impl Argument for u32 {}
impl Argument for u64 {}
impl Argument for usize {}

phrases! {
sentence_gap => " ", "";
list_gap => ", ", "、";
}

impl Text {
    pub const fn new(language: Language) -> Self {
        Self {
            language,
            rows_from: RowsFrom::Top,
            are_rows_flagged: false,
            kind: GameKind::CLASSIC,
            shows_stones: false,
            takes_words: false,
            keys: None,
        }
    }

    #[must_use]
    pub fn with_rows_from(self, rows_from: RowsFrom) -> Self {
        Self { rows_from, ..self }
    }

    /// As `--rows-from` says, if it was given.
    #[must_use]
    pub fn with_rows_flag(self, flag: Option<RowsFrom>) -> Self {
        Self {
            rows_from: flag.unwrap_or(self.rows_from),
            are_rows_flagged: flag.is_some(),
            ..self
        }
    }

    /// With the cells named as a record names them, if it counts from the bottom and no flag says otherwise.
    #[must_use]
    pub fn with_a_records_rows(self, counts_from_the_bottom: bool) -> Self {
        match counts_from_the_bottom && !self.are_rows_flagged {
            true => self.with_rows_from(RowsFrom::Bottom),
            false => self,
        }
    }

    /// The same, on the record's board.
    #[must_use]
    pub fn of_study(self, study: &Study) -> Self {
        self.on(study.kind())
            .with_a_records_rows(study.about.counts_from_the_bottom)
    }

    pub fn rows_from(self) -> RowsFrom {
        self.rows_from
    }

    /// Makes the sentences that offer something name a word to type, and not a key.
    #[must_use]
    pub fn for_typed_words(self) -> Self {
        Self {
            takes_words: true,
            ..self
        }
    }

    /// As the player has chosen to name cells.
    #[must_use]
    pub fn with_settings(self, settings: &Settings) -> Self {
        self.with_rows_from(settings.rows_from)
    }

    #[must_use]
    pub fn with_keys(self, keys: Option<KeyNames>) -> Self {
        Self { keys, ..self }
    }

    /// The player's key for the job that this one usually does.
    pub fn key(self, usual: char) -> char {
        self.keys.map_or(usual, |keys| keys.of(usual))
    }

    /// The same language, with cells and marks named as this game names them.
    #[must_use]
    pub fn on(self, kind: GameKind) -> Self {
        Self { kind, ..self }
    }

    pub fn kind(self) -> GameKind {
        self.kind
    }

    /// What the player calls a cell.
    pub fn name(self, cell: Cell) -> CellName {
        self.rows_from.name(cell, self.kind.grid())
    }

    pub fn cell(self, name: CellName) -> Cell {
        self.rows_from.cell(name, self.kind.grid())
    }

    /// The moves run together, as other programs take them.
    pub fn move_string(self, moves: &[Move]) -> String {
        moves
            .iter()
            .map(|played| played.map(|cell| self.name(cell)).to_string())
            .collect()
    }

    /// How to read a record in which the player names cells as these phrases do.
    pub fn record_choices(self, board: BoardChoice, usual: GameKind) -> Choices {
        Choices {
            board,
            usual,
            rows: self.rows_from,
            encoding: None,
        }
    }

    pub fn played(self, played: Move) -> String {
        played
            .cell()
            .map_or(self.a_pass().into(), |cell| self.name(cell).to_string())
    }

    /// The number of a row that is counted here from zero at the top.
    pub fn row_number(self, row: usize) -> usize {
        self.name(Cell::at(row, 0)).row_number()
    }

    pub fn names(self, cells: &[Cell], gap: &str) -> String {
        let names: Vec<String> = cells
            .iter()
            .map(|&cell| self.name(cell).to_string())
            .collect();
        names.join(gap)
    }

    pub fn sentences(self, parts: impl IntoIterator<Item = String>) -> String {
        parts
            .into_iter()
            .collect::<Vec<_>>()
            .join(self.sentence_gap())
    }
}

/// Outside text made safe for a terminal: whatever could steer one is spelled out instead.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| {
            if notation::steers_a_terminal(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// As [`printable`], and short enough to quote.
pub fn excerpt(text: &str) -> String {
    const MAX_LENGTH: usize = 30;
    let start: String = text.chars().take(MAX_LENGTH).collect();
    printable(&start) + if start.len() < text.len() { "..." } else { "" }
}

/// Phrases for a reader that may know only ASCII, which is all that English then needs.
pub fn plainly(text: &str) -> String {
    text.replace('×', "x").replace('è', "e")
}
