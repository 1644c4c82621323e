//! Black and white stones on a wooden board, each as round as its size and the terminal allow.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::grid::middle;
use super::shapes::Figure;
use super::{BoardWidget, put};
use crate::rules::Mark;
use crate::tui::theme;

/// At this size quadrants make a plus sign, so the stone is made of eighths.
const SMALLEST_DRAWN: Size = Size::new(4, 2);

impl BoardWidget {
    /// Whether a stone is one glyph that spreads into the blank after it.
    pub(super) fn has_discs(&self) -> bool {
        self.is_on_wood() && !self.grid.has_solid_stones() && self.theme.has_discs
    }

    pub(super) fn draw_stone(&self, mark: Mark, rect: Rect, buffer: &mut Buffer) {
        let ink = Style::new().fg(theme::stone(mark));
        if rect.as_size() == SMALLEST_DRAWN {
            for (at, glyph) in rect.positions().zip("▗▆▆▖▝▂▂▘".chars()) {
                put(
                    buffer,
                    at,
                    glyph,
                    if glyph == '▂' { ink.reversed() } else { ink },
                );
            }
        } else if self.grid.has_solid_stones() {
            Figure::Stone.draw(rect, ink, buffer);
        } else {
            let glyphs = if self.has_discs() { " ⬤ " } else { " ● " };
            Span::styled(glyphs, ink).render(rect, buffer);
        }
    }

    /// The sign of the last move. The smallest drawn stone has no room for one, and its dark wood must do.
    pub(super) fn point_out_stone(&self, mark: Mark, rect: Rect, buffer: &mut Buffer) {
        let Position { x, y } = middle(rect);
        if self.has_discs() {
            put(buffer, Position::new(x - 1, y), '▸', self.theme.strong);
        } else if rect.as_size() != SMALLEST_DRAWN {
            let glyphs = if self.grid.has_crossings_between() {
                "▗▖"
            } else {
                "•"
            };
            for (x, glyph) in (x..).zip(glyphs.chars()) {
                put(
                    buffer,
                    Position::new(x, y),
                    glyph,
                    self.theme.on_stone(mark),
                );
            }
        }
    }
}
