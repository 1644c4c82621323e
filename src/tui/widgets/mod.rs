//! The parts of a screen. Each takes plain data, and records the areas that can be clicked.

mod banner;
mod board;
mod flourish;
mod graph;
mod headline;
mod key_row;
mod menu;
mod messages;
mod move_list;
mod page;
mod panel;
mod status_bar;

use std::borrow::Cow;

pub use banner::Banner;
pub use board::{BoardWidget, Grid, Note};
pub use flourish::Flourish;
pub use graph::{Graph, Lead};
pub use headline::Headline;
pub use key_row::KeyRow;
pub use menu::{MenuEntry, MenuList};
pub use messages::{Message, MessageBox, Tone};
pub use move_list::{ListedMove, MoveList};
pub use page::{Page, Passage};
pub use panel::Panel;
pub use status_bar::{Status, StatusBar};
use unicode_width::UnicodeWidthStr;

/// Breaks text into rows. Unlike ratatui's wrapping, it knows where Chinese may break.
pub fn wrap(text: &str, width: u16) -> impl Iterator<Item = String> {
    textwrap::wrap(text, usize::from(width))
        .into_iter()
        .map(Cow::into_owned)
}

/// The text and then spaces, to fill this many columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The first of `shown` out of `all` things in a row, chosen to keep `focus` near the middle.
fn first_in_view(focus: usize, shown: usize, all: usize) -> usize {
    focus
        .saturating_sub(shown / 2)
        .min(all.saturating_sub(shown))
}

/// The start of `words` that fits so many columns.
pub fn fitting(words: &str, columns: usize) -> &str {
    let ends = words.char_indices().map(|(index, c)| index + c.len_utf8());
    let end = ends
        .take_while(|&end| words[..end].width() <= columns)
        .last();
    &words[..end.unwrap_or(0)]
}

/// As [`fitting`], with a sign if anything is left out.
fn clipped(words: &str, columns: usize) -> String {
    if words.trim_end().width() <= columns {
        return words.into();
    }
    format!("{}…", fitting(words, columns.saturating_sub(1)))
}
