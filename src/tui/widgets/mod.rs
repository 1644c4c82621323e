//! The parts of a screen. Each takes plain data, and records the areas that can be clicked.

mod banner;
mod board;
mod caret;
mod flourish;
mod graph;
mod headline;
mod key_row;
mod layout;
mod menu;
mod messages;
mod move_list;
mod page;
mod panel;
mod status_bar;
mod words;

pub use self::caret::{CARET, draw_caret};
pub use banner::Banner;
pub use board::{BoardWidget, Grid, Note};
pub use flourish::Flourish;
pub use graph::{Graph, Lead};
pub use headline::Headline;
pub use key_row::KeyRow;
pub use layout::{centred, stacked};
pub use menu::{MenuEntry, MenuList};
pub use messages::{Message, MessageBox, Tone};
pub use move_list::{ListedMove, MoveList};
pub use page::{Page, Passage};
pub use panel::Panel;
pub use status_bar::{Status, StatusBar};
use words::clipped;
pub use words::{columns, fitting, padded, wrap};

/// The first of `shown` out of `all` things in a row, chosen to keep `focus` near the middle.
pub fn first_in_view(focus: usize, shown: usize, all: usize) -> usize {
    focus
        .saturating_sub(shown / 2)
        .min(all.saturating_sub(shown))
}
