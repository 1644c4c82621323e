//! The top row: how the game stands, between the opponent and the score.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};
use unicode_width::UnicodeWidthStr;

use crate::tui::areas::Areas;
use crate::tui::keys::Action;
use crate::tui::theme::Theme;

const SPINNER: [&str; 4] = ["|", "/", "-", "\\"];

#[derive(Default)]
pub struct Status {
    pub left: String,
    /// What a click on the left end does.
    pub left_action: Option<Action>,
    pub middle: String,
    pub middle_style: Style,
    pub right: String,
    /// Whether the right end is the clocks, which no window may hide.
    pub has_clocks: bool,
}

impl Status {
    pub fn has_ends(&self) -> bool {
        !(self.left.is_empty() && self.right.is_empty())
    }
}

pub struct StatusBar<'a> {
    pub status: &'a Status,
    /// How long a job has been under way; zero shows no sign of one.
    pub beats: u32,
    /// The row for the two ends, which in a narrow window is not the bar's own.
    pub ends: Rect,
    pub theme: Theme,
}

impl StatefulWidget for StatusBar<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let Self { status, theme, .. } = self;
        let shares_row = self.ends == area;
        let ends = self.ends.inner(Margin::new(shares_row.into(), 0));
        let beside_middle = usize::from(ends.width).saturating_sub(status.middle.width() + 2) / 2;
        let (left_room, right_room) = if shares_row {
            (beside_middle, beside_middle)
        } else {
            let whole = usize::from(ends.width);
            (whole.saturating_sub(status.right.width() + 1), whole)
        };
        if status.left.width() <= left_room {
            Span::styled(&status.left, theme.strong).render(ends, buffer);
            if let Some(action) = status.left_action {
                areas.add(
                    Rect {
                        width: status.left.width() as u16,
                        ..ends
                    },
                    action,
                );
            }
        }
        if status.right.width() <= right_room {
            Line::raw(&status.right)
                .right_aligned()
                .render(ends, buffer);
        }
        // The spinner's room is kept on both sides, so that the words do not shift.
        let (before, spinner) = match self.beats {
            0 => ("", ""),
            beats => (" ", SPINNER[beats as usize % SPINNER.len()]),
        };
        let middle = Line::from(vec![
            Span::raw(before),
            Span::styled(&status.middle, status.middle_style),
            Span::styled(spinner, theme.faint),
        ]);
        middle.centered().render(area, buffer);
    }
}
