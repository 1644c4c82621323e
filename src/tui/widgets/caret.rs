//! The caret of a text that is being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

/// Stands for the caret in a text, until the text has been laid out. Unicode keeps it for such uses.
pub const CARET: &str = "\u{fdd0}";

/// Draws the caret wherever its text has put it, and says where that is.
pub fn draw_caret(buffer: &mut Buffer) -> Option<Position> {
    let mut cells = buffer.content.iter();
    let index = cells.position(|cell| cell.symbol().starts_with(CARET))?;
    buffer.content[index].set_char('▏');
    Some(buffer.pos_of(index).into())
}
