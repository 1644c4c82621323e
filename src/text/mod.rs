//! Every phrase that a player sees, in English and in Simplified Chinese.

/// Declares phrases, each with both languages, so that a missing one does not compile.
macro_rules! phrases {
    ($($name:ident $(($($argument:ident: $type:ty),+))? => $english:literal, $chinese:literal;)+) => {
        impl Text {
            $(phrases!(@one $name $(($($argument: $type),+))? => $english, $chinese);)+
        }
    };
    (@one $name:ident => $english:literal, $chinese:literal) => {
        pub fn $name(self) -> &'static str {
            match self.0 {
                crate::preferences::Language::English => $english,
                crate::preferences::Language::Chinese => $chinese,
            }
        }
    };
    (@one $name:ident ($($argument:ident: $type:ty),+) => $english:literal, $chinese:literal) => {
        pub fn $name(self, $($argument: $type),+) -> String {
            match self.0 {
                crate::preferences::Language::English => format!($english),
                crate::preferences::Language::Chinese => format!($chinese),
            }
        }
    };
}

mod arguments;
mod files;
mod friend;
mod game;
mod games;
mod hints;
mod keys;
mod lessons;
mod menus;
mod plain;
mod puzzles;
mod remarks;
mod review;
mod solver;
mod stats;

use crate::preferences::Language;

/// The phrases of one language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Language);

phrases! {
sentence_gap => " ", "";
list_gap => ", ", "、";
}

/// How the player gives an order, for the sentences that offer one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    Letters,
    /// In the plain mode.
    Words,
}

impl Text {
    pub fn sentences(self, parts: impl IntoIterator<Item = String>) -> String {
        parts
            .into_iter()
            .collect::<Vec<_>>()
            .join(self.sentence_gap())
    }
}

/// Outside text made safe for a terminal: whatever could steer one is spelled out instead.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|c| {
            if steers(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// As [`printable`], and short enough to quote.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 30;
    let start: String = text.chars().take(LONGEST).collect();
    printable(&start) + if start.len() < text.len() { "..." } else { "" }
}

/// Phrases for a reader that may know only ASCII, which is all that English then needs.
pub fn plainly(text: &str) -> String {
    text.replace('×', "x").replace('è', "e")
}
