//! One frame being drawn: the bars that every screen has, and the room that they leave.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, StatefulWidget, Widget};

use super::areas::Areas;
use super::context::Context;
use super::keys::{Binding, Gesture};
use super::terminal::Focus;
use super::theme::Theme;
use super::widgets::{
    KeyRow, Message, MessageBox, Page, Panel, Passage, Status, StatusBar, Tone, centred,
    draw_caret, stacked, wrap,
};
use crate::text::Text;

const MIN_WINDOW: Size = Size::new(20, 8);
/// Below this many columns, screens use their shortest words.
const CRAMPED: u16 = 40;
/// From this many columns, the clocks fit beside the middle of the status bar.
const CLOCKS_BESIDE: u16 = 62;
/// The rows that a message leaves to a board or a menu.
const MIN_BODY: u16 = 4;

pub struct Frame<'a> {
    buffer: &'a mut Buffer,
    areas: &'a mut Areas,
    pub theme: Theme,
    pub text: Text,
    keys: Vec<Binding>,
    /// What the shell has to say, whatever the screen.
    notices: Vec<Message>,
    beats: u32,
}

/// The rows of a frame, from the top.
struct Rows {
    status: Rect,
    body: Rect,
    /// The ends of the status bar, in a window too narrow to have them beside its middle.
    status_ends: Rect,
    messages: Rect,
    keys: Rect,
}

impl<'a> Frame<'a> {
    pub fn new(
        buffer: &'a mut Buffer,
        areas: &'a mut Areas,
        context: &Context,
        keys: Vec<Binding>,
        notices: Vec<Message>,
        beats: u32,
    ) -> Self {
        Self {
            buffer,
            areas,
            theme: context.theme(),
            text: context.text(),
            keys,
            notices,
            beats,
        }
    }

    /// Draws a screen, or else says how much room it needs.
    pub fn show(mut self, takes_text: bool, screen: impl FnOnce(&mut Self)) -> Focus {
        let window = self.window();
        if window.width >= MIN_WINDOW.width && window.height >= MIN_WINDOW.height {
            screen(&mut self);
        } else {
            let note = self.text.too_small(MIN_WINDOW.width, MIN_WINDOW.height);
            let lines: Vec<Line> = wrap(&note, window.width).map(Line::from).collect();
            let area = centred(window, window.width, lines.len() as u16);
            self.widget(
                Paragraph::new(lines).centered().style(self.theme.strong),
                area,
            );
        }
        let caret = takes_text.then(|| draw_caret(self.buffer)).flatten();
        self.theme.finish(self.buffer);
        Focus {
            at: caret.or(self.areas.focus).unwrap_or_default(),
            is_caret: caret.is_some(),
        }
    }

    pub fn window(&self) -> Rect {
        self.buffer.area
    }

    pub fn is_cramped(&self) -> bool {
        self.window().width < CRAMPED
    }

    pub fn widget(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    /// Draws a widget that can be clicked.
    pub fn control(&mut self, widget: impl StatefulWidget<State = Areas>, area: Rect) {
        widget.render(area, self.buffer, self.areas);
    }

    /// Draws a panel, and returns the room inside it.
    pub fn panel(&mut self, title: &str, area: Rect) -> Rect {
        self.widget(
            Panel {
                title,
                theme: self.theme,
            },
            area,
        );
        Panel::inside(area)
    }

    /// Draws a whole screen of text to be typed, with its end in view.
    pub fn form(&mut self, title: &str, passages: &[Passage]) {
        let (body, theme) = (self.bars(None, &[]), self.theme);
        self.control(
            Page {
                title,
                passages,
                scroll: usize::MAX,
                theme,
            },
            body,
        );
    }

    pub fn button(&mut self, area: Rect, gesture: Gesture) {
        self.areas.add(area, gesture);
    }

    /// Puts the terminal's own cursor there.
    pub fn focus_on(&mut self, at: Position) {
        self.areas.focus = Some(at);
    }

    /// Whether the shell has something to say, to which a screen's asides give way.
    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    /// The room that [`Self::bars`] would leave.
    pub fn body_under(&self, status: Option<&Status>, messages: &[Message]) -> Rect {
        self.rows(status, &self.with_notices(messages)).body
    }

    /// Draws the status bar, the messages and the key row, and returns the room between them.
    pub fn bars(&mut self, status: Option<&Status>, messages: &[Message]) -> Rect {
        let messages = self.with_notices(messages);
        let rows = self.rows(status, &messages);
        let theme = self.theme;
        if let Some(status) = status {
            let ends = if self.puts_ends_apart(status) {
                rows.status_ends
            } else {
                rows.status
            };
            self.control(
                StatusBar {
                    status,
                    beats: self.beats,
                    ends,
                    theme,
                },
                rows.status,
            );
        }
        self.control(
            MessageBox::new(&messages, self.text, theme).centered(),
            rows.messages,
        );
        KeyRow {
            keys: &self.keys,
            text: self.text,
            theme,
        }
        .render(rows.keys, self.buffer, self.areas);
        rows.body
    }

    fn puts_ends_apart(&self, status: &Status) -> bool {
        let least = if status.has_clocks {
            CLOCKS_BESIDE
        } else {
            CRAMPED
        };
        status.has_ends() && self.window().width < least
    }

    /// The most pressing first. Small talk gives way to anything else.
    fn with_notices(&self, messages: &[Message]) -> Vec<Message> {
        let mut all = [&self.notices, messages].concat();
        all.sort_by_key(|message| message.tone);
        if all.first().is_some_and(|first| first.tone != Tone::Aside) {
            all.retain(|message| message.tone != Tone::Aside);
        }
        all
    }

    fn rows(&self, status: Option<&Status>, messages: &[Message]) -> Rows {
        let window = self.window();
        let status_rows = u16::from(status.is_some());
        let room = window.height - status_rows - MIN_BODY;
        let most = (window.height / 3).max(3);
        let wanted = MessageBox::height(messages, window.width);
        let message_rows = wanted.clamp(status_rows, most).min(room);
        // In the smallest windows a long message borrows first the status bar's ends, then the keys.
        let key_rows = u16::from(message_rows < room);
        let has_ends = status.is_some_and(|status| self.puts_ends_apart(status));
        let ends_rows = u16::from(has_ends && message_rows + key_rows < room);
        let body_rows = window.height - status_rows - ends_rows - message_rows - key_rows;
        let heights = [status_rows, body_rows, ends_rows, message_rows, key_rows];
        let [status, body, status_ends, messages, keys] = stacked(window, heights, 0);
        Rows {
            status,
            body,
            status_ends,
            messages,
            keys,
        }
    }
}
