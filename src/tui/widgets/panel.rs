//! A border with a title, round words, a list or a menu.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::symbols::line;
use ratatui::widgets::Widget;

use super::board::lattice;
use crate::tui::theme::Theme;

pub struct Panel<'a> {
    pub title: &'a str,
    pub theme: Theme,
}

impl Panel<'_> {
    /// The border, and a space inside it to the left and right.
    pub const MARGIN: Margin = Margin::new(2, 1);

    pub fn inside(area: Rect) -> Rect {
        area.inner(Self::MARGIN)
    }
}

impl Widget for Panel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.width < 6 || area.height < 2 {
            return;
        }
        let pitch = Size::new(area.width - 1, area.height - 1);
        lattice(
            area,
            pitch,
            [true; 4],
            (&line::ROUNDED, self.theme.line),
            area,
            buffer,
        );
        if !self.title.is_empty() {
            let style = ratatui::style::Style::reset().patch(self.theme.strong);
            let room = usize::from(area.width - 3);
            buffer.set_stringn(area.x + 1, area.y, format!(" {} ", self.title), room, style);
        }
    }
}
