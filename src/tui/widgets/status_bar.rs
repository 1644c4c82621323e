//! The status bar, which is the top row: whose move it is or who has won, between the level and the score.
//!
//! [`StatusBar`] only lays out the words in a [`Status`], and is drawn afresh in every frame.
//! `Text::status` chooses the words for a win, a draw or a game that goes on, and `status` in
//! `tui/screens/game_view.rs` fills in the rest.

use super::columns;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::rules::Mark;
use crate::tui::areas::Areas;
use crate::tui::keys::Gesture;
use crate::tui::theme::{self, Surface, Theme};

/// Dots, since a turning stroke beside a result was taken for a stray key.
const SPINNER: [&str; 3] = ["···", "·", "··"];

#[derive(Default)]
pub struct Status {
    /// The game's name, which goes before the left end if there is room for both.
    pub game: String,
    pub left: String,
    /// What a click on the left end is.
    pub left_click: Option<Gesture>,
    pub middle: String,
    pub middle_style: Style,
    /// The side to move, whose stone is shown if it has one.
    pub mover: Option<Mark>,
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

impl StatusBar<'_> {
    fn middle(&self, room: u16) -> Line<'static> {
        let Self { status, theme, .. } = self;
        let spare = usize::from(room).saturating_sub(columns(&status.middle));
        let pad = if spare >= 2 { " " } else { "" };
        let words = format!("{pad}{}{pad}", status.middle);
        match status.mover {
            Some(mark) if theme.has_stones && spare >= 4 => {
                let wood = Style::new().bg(Surface::Wood.colour());
                Line::from(vec![
                    Span::styled(" ●", wood.fg(theme::stone(mark))),
                    Span::styled(words, wood.fg(theme::stone(Mark::X)).bold()),
                ])
            }
            None if theme.has_surfaces => {
                Span::styled(words, status.middle_style.reversed()).into()
            }
            _ => Span::styled(words, status.middle_style).into(),
        }
    }
}

impl StatefulWidget for StatusBar<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let Self { status, theme, .. } = self;
        let shares_row = self.ends == area;
        let ends = self.ends.inner(Margin::new(shares_row.into(), 0));
        let right = columns(&status.right) as u16;
        let mut middle = self.middle(area.width);
        let width = (middle.width() as u16).min(area.width);
        let room = if shares_row {
            ends.width.saturating_sub(width + 4)
        } else {
            ends.width.saturating_sub(1)
        };
        // What a game counts as matters more than the score.
        let kept = if status.has_clocks || status.left_click.is_none() {
            0
        } else {
            columns(&status.left) as u16
        };
        let right = if right + kept <= room + u16::from(!shares_row) {
            right
        } else {
            0
        };
        let named = (!status.game.is_empty()).then(|| format!("{} · {}", status.game, status.left));
        let fits = |words: &&String| columns(words) as u16 + right <= room;
        let words = named
            .iter()
            .chain([&status.left])
            .find(fits)
            .map_or("", String::as_str);
        let left = columns(words) as u16;
        let left_end = Rect {
            width: left,
            ..ends
        };
        Span::styled(words, theme.strong).render(left_end, buffer);
        if let Some(click) = status.left_click {
            areas.add(left_end, click);
        }
        let right_end = Rect {
            x: ends.right() - right,
            width: right,
            ..ends
        };
        Span::raw(&status.right).render(right_end, buffer);

        // The middle gives way to a long end.
        let mut x = area.x + (area.width - width) / 2;
        if shares_row && left + right > 0 {
            x = x.min(right_end.x - width - 2).max(left_end.right() + 2);
        }
        let spinner = match self.beats {
            0 => "",
            beats => SPINNER[beats as usize % SPINNER.len()],
        };
        middle.push_span(Span::styled(spinner, theme.faint));
        middle.render(
            Rect {
                x,
                width: area.right() - x,
                ..area
            },
            buffer,
        );
        theme.paint(Surface::Bar, area, buffer);
        theme.paint(Surface::Bar, self.ends, buffer);
    }
}
