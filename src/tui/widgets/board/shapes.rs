//! Smooth marks and stones. Each character shows four pixels of one.

use std::cell::RefCell;
use std::collections::HashMap;

use libm::hypotf;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::pixel::QUADRANTS;

use super::put;
use crate::rules::Mark;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Mark(Mark),
    Stone,
}

impl Figure {
    /// Whether it covers a point, given from its centre in widths of a character.
    fn covers(self, across: f32, down: f32, size: Size) -> bool {
        let half = f32::from(size.width.min(2 * size.height)) / 2.0;
        // A mark keeps a whole number of pixels clear above and below.
        let radius = (half * 0.84).floor().max(half.min(3.0));
        let stroke = (radius * 0.36).max(1.0);
        match self {
            // A stone keeps clear of its cell's edge, to stand apart from the next.
            Self::Stone => hypotf(across, down) < f32::from(size.height) - 0.75,
            Self::Mark(Mark::O) => (radius - stroke..radius).contains(&hypotf(across, down)),
            Self::Mark(Mark::X) => {
                let (across, down) = (across.abs(), down.abs());
                (across - down).abs() < (0.62 * stroke).max(0.8) && across.max(down) < radius
            }
        }
    }

    fn rasterise(self, size: Size) -> Vec<char> {
        let block = |at: Position| {
            let is_covered = |quadrant: &u16| {
                let x = f32::from(2 * at.x + quadrant % 2) / 2.0 + 0.25;
                let y = f32::from(2 * at.y + quadrant / 2) + 0.5;
                self.covers(
                    x - f32::from(size.width) / 2.0,
                    y - f32::from(size.height),
                    size,
                )
            };
            QUADRANTS[(0..4)
                .filter(is_covered)
                .map(|quadrant| 1 << quadrant)
                .sum::<usize>()]
        };
        Rect::from(size).positions().map(block).collect()
    }

    /// Draws it, and leaves what is round it as it was.
    pub fn draw(self, rect: Rect, style: Style, buffer: &mut Buffer) {
        /// The cache's limit: more figures than one screen shows. Resizing the window would
        /// otherwise grow it without end.
        const MAX_KEPT: usize = 16;
        thread_local! {
            /// A board repeats the same few figures, frame after frame.
            static KEPT: RefCell<HashMap<(Figure, Size), Vec<char>>> = RefCell::default();
        }
        KEPT.with_borrow_mut(|kept| {
            if kept.len() > MAX_KEPT {
                kept.clear();
            }
            let size = rect.as_size();
            let blocks = kept
                .entry((self, size))
                .or_insert_with(|| self.rasterise(size));
            for (at, &glyph) in rect.positions().zip(blocks.iter()) {
                if glyph != ' ' {
                    put(buffer, at, glyph, style);
                }
            }
        });
    }
}
