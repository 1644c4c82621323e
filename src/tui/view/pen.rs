//! Writes on a frame. Whatever falls outside it is clipped, and the ASCII theme is applied here.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::tui::theme::{Theme, to_ascii};

pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
}

impl<'a> Pen<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        if theme.base != Style::new() {
            buffer.set_style(buffer.area, theme.base);
        }
        Self { buffer, theme }
    }

    pub fn glyph(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        let glyph = if self.theme.ascii {
            to_ascii(glyph).unwrap_or(glyph)
        } else {
            glyph
        };
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.reset();
            cell.set_char(glyph).set_style(self.theme.base.patch(style));
        }
    }

    /// Writes from the left of `room`, and returns the room that is left.
    pub fn write(&mut self, mut room: Rect, text: &str, style: Style) -> Rect {
        for (glyph, width) in text
            .chars()
            .filter_map(|c| Some((c, c.width().filter(|&width| width > 0)? as u16)))
        {
            if width > room.width || room.height == 0 {
                return Rect { width: 0, ..room };
            }
            self.glyph(room.x, room.y, glyph, style);
            (room.x, room.width) = (room.x + width, room.width - width);
        }
        room
    }

    /// Writes pieces one after another, centred on the first row of `room`.
    pub fn centred(&mut self, room: Rect, pieces: &[(&str, Style)]) {
        let margin = room
            .width
            .saturating_sub(pieces.iter().map(|(text, _)| text.width() as u16).sum())
            / 2;
        let room = Rect {
            x: room.x + margin,
            width: room.width - margin,
            ..room
        };
        pieces
            .iter()
            .fold(room, |room, &(text, style)| self.write(room, text, style));
    }

    pub fn centred_lines(&mut self, room: Rect, lines: &[String], style: Style) {
        let spare = room.height.saturating_sub(lines.len() as u16);
        room.rows()
            .skip(usize::from(spare / 2))
            .zip(lines)
            .for_each(|(row, line)| self.centred(row, &[(line, style)]));
    }
}
