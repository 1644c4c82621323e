//! What the game has to say. Each message starts its own row, and none is dropped for want of room.

use ratatui::buffer::Buffer;
use ratatui::layout::{HorizontalAlignment, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, StatefulWidget, Widget};

use super::wrap;
use crate::text::Text;
use crate::tui::areas::Areas;
use crate::tui::keys::READ_ON;
use crate::tui::theme::Theme;

/// A message's tone, from the most pressing to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// The answer to a key.
    Answer,
    Problem,
    Plain,
    /// It repeats what the board shows.
    Aside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub words: String,
    pub tone: Tone,
}

impl Message {
    pub fn answer(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            tone: Tone::Answer,
        }
    }

    pub fn problem(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            tone: Tone::Problem,
        }
    }

    pub fn plain(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            tone: Tone::Plain,
        }
    }

    pub fn aside(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            tone: Tone::Aside,
        }
    }

    /// A copy for a panel, where an aside is shown as an ordinary message.
    pub fn in_a_panel(&self) -> Self {
        Self {
            tone: self.tone.min(Tone::Plain),
            ..self.clone()
        }
    }

    pub fn style(&self, theme: &Theme) -> Style {
        match self.tone {
            Tone::Answer => theme.strong,
            Tone::Problem => theme.bad,
            Tone::Plain => Style::new(),
            Tone::Aside => theme.faint,
        }
    }
}

pub struct MessageBox<'a> {
    messages: &'a [Message],
    text: Text,
    theme: Theme,
    alignment: HorizontalAlignment,
}

impl<'a> MessageBox<'a> {
    pub fn new(messages: &'a [Message], text: Text, theme: Theme) -> Self {
        Self {
            messages,
            text,
            theme,
            alignment: HorizontalAlignment::Left,
        }
    }

    pub fn centered(self) -> Self {
        Self {
            alignment: HorizontalAlignment::Center,
            ..self
        }
    }

    /// The rows that these messages need.
    pub fn height(messages: &[Message], width: u16) -> u16 {
        let rows: usize = messages
            .iter()
            .map(|message| wrap(&message.words, width).count())
            .sum();
        rows.try_into().unwrap_or(u16::MAX)
    }
}

impl StatefulWidget for MessageBox<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let mut lines = Vec::new();
        for message in self.messages {
            let style = message.style(&self.theme);
            lines.extend(
                wrap(&message.words, area.width).map(|row| Line::from(Span::styled(row, style))),
            );
        }
        let rows = usize::from(area.height);
        if lines.len() > rows
            && let Some(last_row) = area.rows().next_back()
        {
            let more = Line::from(vec![
                Span::raw("… "),
                Span::styled(READ_ON.shown_name(self.text), self.theme.focus),
                Span::styled(format!(" {}", self.text.key_more()), self.theme.faint),
            ]);
            let width = last_row.width.saturating_sub(more.width() as u16);
            let words = Rect { width, ..last_row };
            let sign = Rect {
                x: words.right(),
                width: last_row.width - width,
                ..last_row
            };
            (&lines[rows - 1]).render(words, buffer);
            more.render(sign, buffer);
            lines.truncate(rows - 1);
            areas.add_more(area, self.messages);
        }
        Paragraph::new(lines)
            .alignment(self.alignment)
            .render(area, buffer);
    }
}
