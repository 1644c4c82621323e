//! The moves of a game, a row for each pair, scrolled to keep the one on show in view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::first_in_view;
use crate::tui::areas::Areas;
use crate::tui::keys::Gesture;
use crate::tui::theme::Theme;

const COLUMN_WIDTH: u16 = 11;

pub struct ListedMove {
    pub name: String,
    /// As in chess: `?` for a mistake, `?!` for a doubtful move.
    pub sign: &'static str,
    pub style: Style,
}

pub struct MoveList<'a> {
    pub moves: &'a [ListedMove],
    /// How many of them are on the board.
    pub step: usize,
    pub theme: Theme,
}

impl MoveList<'_> {
    fn entry(&self, index: usize) -> Span<'static> {
        let ListedMove { name, sign, style } = &self.moves[index];
        let number = index + 1;
        if number == self.step {
            Span::styled(format!("▸{number:>2}. {name}{sign} "), self.theme.selected)
        } else {
            Span::styled(format!("{number:>3}. {name}{sign}"), *style)
        }
    }
}

impl StatefulWidget for MoveList<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let pairs = self.moves.len().div_ceil(2);
        let first = first_in_view(self.step.saturating_sub(1) / 2, area.height.into(), pairs);
        for (row, pair) in area.rows().zip(first..pairs) {
            let indices = 2 * pair..self.moves.len().min(2 * pair + 2);
            for (x, index) in [row.x, row.x + COLUMN_WIDTH].into_iter().zip(indices) {
                let place = Rect {
                    x,
                    width: COLUMN_WIDTH,
                    ..row
                }
                .intersection(area);
                self.entry(index).render(place, buffer);
                areas.add(place, Gesture::ClickStep(index + 1));
            }
        }
    }
}
