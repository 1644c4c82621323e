//! The colours of the default theme, as indices into the 256 that terminals share.
//!
//! Widgets write in inks and know nothing of what lies under them. A surface is painted afterwards,
//! and changes each ink for the shade of it that can be read there.

use ratatui::buffer::Cell;
use ratatui::style::Color::{self, Indexed};
use ratatui::style::Modifier;

use crate::rules::Mark;

/// One colour in three shades.
#[derive(Clone, Copy)]
pub struct Ink {
    pub usual: u8,
    /// The shade for a surface of middling lightness.
    pale: u8,
    /// The shade for a light surface.
    deep: u8,
}

const fn ink(usual: u8, pale: u8, deep: u8) -> Ink {
    Ink { usual, pale, deep }
}

pub const TEXT: Ink = ink(253, 255, 16);
pub const STRONG: Ink = ink(255, 255, 16);
pub const FAINT: Ink = ink(248, 253, 237);
pub const LINE: Ink = ink(242, 245, 137);
pub const X: Ink = ink(210, 224, 52);
/// A drawn X needs less contrast than a letter, and so can be redder.
pub const DRAWN_X: Ink = ink(203, 210, 88);
pub const O: Ink = ink(81, 123, 17);
pub const FOCUS: Ink = ink(78, 157, 16);
pub const GOOD: Ink = ink(114, 157, 16);
pub const BAD: Ink = ink(215, 223, 52);
const INKS: [Ink; 10] = [TEXT, STRONG, FAINT, LINE, X, DRAWN_X, O, FOCUS, GOOD, BAD];

pub const fn stone(mark: Mark) -> Color {
    match mark {
        Mark::X => Indexed(16),
        Mark::O => Indexed(231),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Window,
    Bar,
    /// A board that is out of play.
    Closed,
    Tile,
    /// A tile that is pointed out: the last move's, or the board that a move would lead to.
    Raised,
    /// A tile of a line that the coach names.
    Lit,
    Playable,
    Cursor,
    /// What a side has taken or won.
    Owned(Mark),
    /// The line with which a person has won.
    Triumph,
    Wood,
    CursorOnWood,
    /// Under the last stone, and those that won.
    DarkWood,
    /// Under a line that the coach speaks of.
    LitWood,
}

impl Surface {
    pub fn colour(self) -> Color {
        Indexed(match self {
            Self::Window => 233,
            Self::Closed => 235,
            Self::Bar => 236,
            Self::Tile => 237,
            Self::Raised => 239,
            Self::Lit => 54,
            Self::Playable => 22,
            Self::Cursor => FOCUS.usual,
            Self::Owned(Mark::X) => X.usual,
            Self::Owned(Mark::O) => O.usual,
            Self::Triumph => 221,
            Self::Wood => 179,
            Self::CursorOnWood => 35,
            Self::DarkWood => 166,
            Self::LitWood => 151,
        })
    }

    fn shade(self, ink: Ink) -> u8 {
        match self {
            Self::Window | Self::Closed | Self::Bar | Self::Tile => ink.usual,
            Self::Raised | Self::Lit | Self::Playable => ink.pale,
            _ => ink.deep,
        }
    }

    /// Lays this surface under a character, unless it has one already.
    pub fn paint(self, cell: &mut Cell) {
        if cell.bg != Color::Reset {
            return;
        }
        cell.bg = self.colour();
        match cell.fg {
            Indexed(index) => {
                if let Some(&ink) = INKS.iter().find(|ink| ink.usual == index) {
                    cell.fg = Indexed(self.shade(ink));
                }
                close_seam(cell);
            }
            _ => cell.fg = Indexed(self.shade(TEXT)),
        }
    }
}

/// A font's blocks often fall short of the top of their row, where a line of the background would
/// then show. So a block that fills its top is drawn as the rest of the character, in reverse.
fn close_seam(cell: &mut Cell) {
    let rest = match cell.symbol() {
        "█" => return cell.bg = cell.fg,
        "▀" => "▄",
        "▛" => "▗",
        "▜" => "▖",
        _ => return,
    };
    cell.set_symbol(rest).modifier.toggle(Modifier::REVERSED);
}
