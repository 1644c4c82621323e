//! A result in large letters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::board::half_blocks;
use crate::rules::Mark;
use crate::session::Ladder;
use crate::tui::theme::{self, Surface, Theme};

const CROSS: &str = "#....# .#..#. ..##.. ..##.. .#..#. #....#";
const NOUGHT: &str = ".####. #....# #....# #....# #....# .####.";
const STONE: &str = ".####. ###### ###### ###### ###### .####.";
const GAP: u16 = 2;

#[derive(Clone, Copy)]
pub struct Headline {
    /// Rows of pixels, with white space between them.
    pub words: &'static str,
    /// The mark that stands before the words.
    pub mark: Option<Mark>,
    /// The ladder whose stars stand under the words.
    pub caption: Option<Ladder>,
    pub is_triumph: bool,
    pub theme: Theme,
}

fn width(pixels: &str) -> u16 {
    pixels.split_whitespace().next().map_or(0, str::len) as u16
}

impl Headline {
    /// Pictures to show in place of words.
    pub const THREE_STARS: &str = "
        ...#........#........#...
        ..###......###......###..
        #######..#######..#######
        .#####....#####....#####.
        .##.##....##.##....##.##.
        .#...#....#...#....#...#.";
    pub const CROWN: &str = "
        .#..........#..........#.
        ###........###........###
        .###......#####......###.
        .#####...#######...#####.
        ..#####################..
        ..###..#####.#####..###..
        ..#####################..
        ..#####################..";

    /// With a pixel to spare above and below.
    pub fn height(&self) -> u16 {
        self.words.split_whitespace().count() as u16 / 2 + 1 + u16::from(self.caption.is_some())
    }
}

/// Draws them from a column of `area`, halfway down it.
fn draw(pixels: &str, left: u16, area: Rect, style: Style, buffer: &mut Buffer) {
    let rows: Vec<&[u8]> = pixels.split_whitespace().map(str::as_bytes).collect();
    let top = usize::from(area.height) - rows.len() / 2;
    let is_inked = |x: u16, y: u16| {
        let row = usize::from(y)
            .checked_sub(top)
            .and_then(|row| rows.get(row));
        row.is_some_and(|row| row[usize::from(x - left)] == b'#')
    };
    for at in (Rect {
        x: left,
        width: width(pixels),
        ..area
    })
    .intersection(area)
    .positions()
    {
        let y = 2 * (at.y - area.y);
        if let Some(glyph) = half_blocks(is_inked(at.x, y), is_inked(at.x, y + 1)) {
            buffer[at].set_char(glyph).set_style(style);
        }
    }
}

impl Widget for Headline {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let whole = area;
        let area = Rect {
            height: area.height - u16::from(self.caption.is_some()),
            ..area
        };
        let indent = self.mark.map_or(0, |_| width(STONE) + GAP);
        let left = area.x + area.width.saturating_sub(indent + width(self.words)) / 2;
        if let Some(mark) = self.mark {
            let (pixels, style) = match mark {
                _ if theme.has_stones => (STONE, Style::new().fg(theme::stone(mark))),
                Mark::X => (CROSS, theme.drawn_mark(mark)),
                Mark::O => (NOUGHT, theme.drawn_mark(mark)),
            };
            draw(pixels, left, area, style, buffer);
        }
        let (style, surface) = if self.is_triumph {
            (theme.good, Surface::Triumph)
        } else {
            (theme.strong, Surface::Tile)
        };
        draw(self.words, left + indent, area, style, buffer);
        if let Some(ladder) = self.caption {
            let star = |rung| {
                if rung < ladder.stars() {
                    "★ "
                } else {
                    "☆ "
                }
            };
            let stars: String = (0..ladder.rungs()).map(star).collect();
            let row = Rect {
                y: area.bottom(),
                height: 1,
                ..area
            };
            Line::styled(stars, style).centered().render(row, buffer);
        }
        theme.paint(surface, whole, buffer);
    }
}
