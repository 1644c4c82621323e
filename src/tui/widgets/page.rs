//! Text that scrolls: the help, the statistics, and messages too long for their place.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Paragraph, Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Widget,
};

use super::{Panel, centred, columns, padded, wrap};
use crate::tui::areas::Areas;
use crate::tui::keys::Gesture;
use crate::tui::theme::Theme;

const MAX_WIDTH: u16 = 66;
const KEY_COLUMN: u16 = 7;
/// A smaller window has no room for a border.
const FRAMED: Size = Size::new(40, 12);
const SIDE_PADDING: u16 = 3;
const BAR_WIDTH: u16 = 30;

pub enum Passage {
    Words(String, Style),
    /// A key, what it does, and what a click on it is.
    Key(
        std::borrow::Cow<'static, str>,
        &'static str,
        Option<Gesture>,
    ),
    /// A bar shared among wins, draws and losses, of which there is at least one.
    Bar([u64; 3]),
    Gap,
}

pub struct Page<'a> {
    /// A page with no title has no border either, so that its lines can be selected and copied.
    pub title: &'a str,
    pub passages: &'a [Passage],
    /// The first line to show.
    pub scroll: usize,
    pub theme: Theme,
}

impl Page<'_> {
    /// The columns that words have on a titled page in this area. The last is kept for the scroll bar.
    pub fn text_width(area: Rect) -> u16 {
        let padding = if area.width >= FRAMED.width && area.height >= FRAMED.height {
            2 * SIDE_PADDING
        } else {
            0
        };
        MAX_WIDTH.min(area.width - padding - 1)
    }

    fn lines(&self, width: u16) -> Vec<(Line<'static>, Option<Gesture>)> {
        let mut lines = Vec::new();
        for passage in self.passages {
            match *passage {
                Passage::Words(ref words, style) => {
                    lines.extend(
                        wrap(words, width).map(|row| (Span::styled(row, style).into(), None)),
                    );
                }
                Passage::Key(ref name, phrase, click) => {
                    let is_long = columns(name) >= KEY_COLUMN.into();
                    if is_long {
                        lines.push((Line::styled(name.clone(), self.theme.focus), click));
                    }
                    for (index, row) in wrap(phrase, width - KEY_COLUMN).enumerate() {
                        let name = padded(
                            if index == 0 && !is_long { name } else { "" },
                            KEY_COLUMN.into(),
                        );
                        let spans = vec![Span::styled(name, self.theme.focus), Span::raw(row)];
                        lines.push((Line::from(spans), click));
                    }
                }
                Passage::Bar(counts) => lines.push((self.bar(counts, BAR_WIDTH.min(width)), None)),
                Passage::Gap => lines.push((Line::default(), None)),
            }
        }
        lines
    }

    fn bar(&self, counts: [u64; 3], width: u16) -> Line<'static> {
        let total: u64 = counts.iter().sum();
        let edge = |kinds: usize| {
            let part: u64 = counts[..kinds].iter().sum();
            ((part * u64::from(width) + total / 2) / total) as usize
        };
        let looks = [
            ("█", self.theme.good),
            ("▒", Style::new()),
            ("░", self.theme.bad),
        ];
        let piece = |(kind, (glyph, style)): (usize, (&str, Style))| {
            Span::styled(glyph.repeat(edge(kind + 1) - edge(kind)), style)
        };
        looks.into_iter().enumerate().map(piece).collect()
    }
}

impl StatefulWidget for Page<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let is_framed =
            !self.title.is_empty() && area.width >= FRAMED.width && area.height >= FRAMED.height;
        let padding = Margin::new(SIDE_PADDING, 1 + u16::from(area.height > 20));
        let area = if is_framed { area.inner(padding) } else { area };
        // The last column is kept for the scroll bar.
        let mut lines = self.lines(MAX_WIDTH.min(area.width - 1));
        if !is_framed && !self.title.is_empty() {
            lines.insert(
                0,
                (Line::styled(self.title.to_owned(), self.theme.strong), None),
            );
        }
        let end = lines.len().saturating_sub(area.height.into());
        let scroll = self.scroll.min(end);
        areas.add_page(area, end);
        let width = lines
            .iter()
            .map(|(line, _)| columns(&line.to_string()) as u16)
            .max()
            .unwrap_or(0)
            .max(columns(self.title) as u16);
        let height = (lines.len() - end) as u16;
        let beside_scrollbar = Rect {
            width: area.width - 1,
            ..area
        };
        let page = centred(beside_scrollbar, width, height);
        if is_framed {
            let panel = Panel {
                title: self.title,
                theme: self.theme,
            };
            panel.render(page.outer(padding), buffer);
        }
        let (shown, clicks): (Vec<_>, Vec<_>) =
            lines.into_iter().skip(scroll).take(height.into()).unzip();
        Paragraph::new(shown).render(page, buffer);
        for (row, click) in page.rows().zip(clicks) {
            if let Some(click) = click {
                areas.add(row, click);
            }
        }
        if end > 0 {
            let track = Rect {
                x: (page.right() + 1).min(area.right() - 1),
                width: 1,
                ..area
            };
            let mut state = ScrollbarState::new(end + 1)
                .position(scroll)
                .viewport_content_length(height.into());
            Scrollbar::new(ScrollbarOrientation::VerticalRight)
                .begin_symbol(Some("↑"))
                .end_symbol(Some("↓"))
                .track_symbol(Some("│"))
                .thumb_symbol("┃")
                .track_style(self.theme.line)
                .render(track, buffer, &mut state);
            for row in track.rows() {
                let by = if row.y < track.y + track.height / 2 {
                    -1
                } else {
                    1
                };
                areas.add(row, Gesture::Wheel(by));
            }
        }
    }
}
