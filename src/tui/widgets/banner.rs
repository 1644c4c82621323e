//! The game's name in large letters.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::rules::Mark;
use crate::tui::theme::Theme;

const LETTERS: &str = include_str!("../../../assets/banner.txt");
/// The columns of its O.
const NOUGHT: std::ops::Range<usize> = 6..11;

pub struct Banner {
    pub tagline: &'static str,
    pub theme: Theme,
}

impl Banner {
    /// The banner's size, with the tagline and a gap under it.
    pub const SIZE: Size = Size::new(41, 5);
}

impl Widget for Banner {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let row = |letters: &str| {
            let piece = |columns: std::ops::Range<usize>, mark| {
                let glyphs: String = letters
                    .chars()
                    .take(columns.end)
                    .skip(columns.start)
                    .collect();
                Span::styled(glyphs, self.theme.drawn_mark(mark))
            };
            Line::from(vec![
                piece(0..NOUGHT.start, Mark::X),
                piece(NOUGHT, Mark::O),
                piece(NOUGHT.end..Self::SIZE.width.into(), Mark::X),
            ])
        };
        let mut lines: Vec<Line> = LETTERS.lines().map(row).collect();
        lines.push(Line::styled(self.tagline, self.theme.faint));
        Paragraph::new(lines).centered().render(area, buffer);
    }
}
