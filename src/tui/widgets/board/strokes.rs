//! Lines over the board: the one that won, and those that a hint speaks of. None touches a mark.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::grid::middle;
use super::look::Look;
use super::marks::{half_blocks, radius};
use super::{BoardWidget, put};
use crate::rules::{Cell, Line};

/// A stroke in each direction.
const STROKES: [char; 4] = ['━', '┃', '╲', '╱'];
/// From this height, a line is drawn in half-block pixels, two to a row.
const PIXEL_HEIGHT: u16 = 3;

impl BoardWidget {
    fn has_pixels(&self) -> bool {
        self.grid.has_large_cells() && self.grid.cell.height >= PIXEL_HEIGHT
    }

    pub(super) fn draw_hinted_line(&self, line: Line, buffer: &mut Buffer) {
        let places: Vec<Position> = if self.has_pixels() {
            let mut places = self.dots(line);
            places.retain(|&at| !self.is_on_a_mark(line, at));
            places
        } else {
            // Between characters there is no place for a sign, and the lit wood shows the line.
            let empty = line
                .cells()
                .filter(|&cell| self.mark_at(cell).is_none() && !self.grid.has_crossings_between());
            empty
                .filter_map(|cell| self.grid.rect(cell))
                .map(middle)
                .collect()
        };
        let style = self
            .threatened_by
            .map_or(self.theme.good, |mark| self.theme.mark(mark));
        // On wood a dot would pass for a stone.
        for at in places {
            put(buffer, at, if self.is_on_wood() { '+' } else { '•' }, style);
        }
    }

    /// Places through the middle of each cell of a line. They go a whole step at a time, since
    /// rounding any other slope to characters would make it wobble.
    fn dots(&self, line: Line) -> Vec<Position> {
        let (across, down) = [(2, 0), (0, 1), (2, 1), (-2, 1)][line.direction];
        let height = self.grid.cell.height as i16;
        let mut dots = Vec::new();
        for cell in line.cells() {
            let Some(Position { x, y }) = self.grid.rect(cell).map(middle) else {
                continue;
            };
            // In a cell of an even height, the middle row is above the centre.
            let shift = if line.direction == 3 {
                1 - height % 2
            } else {
                0
            };
            let gap = i16::from(cell != line.end());
            dots.extend((-(height - 1) / 2..=height / 2 + gap).map(|step| {
                Position::new(
                    x.saturating_add_signed(across * step + shift),
                    y.saturating_add_signed(down * step),
                )
            }));
        }
        dots
    }

    pub(super) fn draw_winning_line(&self, line: Line, buffer: &mut Buffer) {
        // A stroke in the marks' own colour would merge with them.
        let style = self.theme.strong;
        if self.grid.look == Look::Tiles
            || self.has_discs()
            || self.is_on_wood() && self.grid.has_solid_stones()
        {
            // The line is shown by the surface under it.
        } else if self.has_pixels() {
            self.join_with_pixels(line, style, buffer);
        } else if self.grid.look == Look::Boxes {
            self.join_with_strokes(line, style, buffer);
        } else {
            // There is no room between the rows, so each mark is singled out.
            let sign = if line.direction == 0 && !self.theme.has_surfaces {
                STROKES[0]
            } else {
                '*'
            };
            for cell in line.cells() {
                let style = self
                    .mark_at(cell)
                    .map_or(style, |mark| self.mark_style(cell, mark));
                self.flank(cell, [sign; 2], style, buffer);
            }
        }
    }

    fn join_with_pixels(&self, line: Line, style: Style, buffer: &mut Buffer) {
        // Two pixels thick, as the marks are.
        let beside = |(x, y): (u16, u16)| match line.direction {
            0 => (x, y + 1),
            1 => (x + 1, y),
            _ => (x, y),
        };
        let pixels: Vec<_> = self
            .course(line)
            .into_iter()
            .flat_map(|pixel| [pixel, beside(pixel)])
            .collect();
        for &(x, y) in &pixels {
            let at = Position::new(x, y / 2);
            let glyph = half_blocks(pixels.contains(&(x, y & !1)), pixels.contains(&(x, y | 1)));
            if let Some(glyph) = glyph
                && !self.is_on_a_mark(line, at)
            {
                put(
                    buffer,
                    at,
                    if self.theme.ascii {
                        STROKES[line.direction]
                    } else {
                        glyph
                    },
                    style,
                );
            }
        }
    }

    /// One stroke on the ruling between each mark and the next.
    fn join_with_strokes(&self, line: Line, style: Style, buffer: &mut Buffer) {
        let glyph = STROKES[line.direction];
        let is_even = self.grid.cell.height.is_multiple_of(2);
        for from in line
            .cells()
            .take(line.len - 1)
            .filter_map(|cell| self.grid.rect(cell))
        {
            let Position { x, y } = middle(from);
            let places = match line.direction {
                0 if is_even => (from.right() - 1..=from.right() + 1)
                    .map(|x| (x, y, '▁'))
                    .collect(),
                0 => (from.right() - 1..=from.right() + 1)
                    .map(|x| (x, y, glyph))
                    .collect(),
                1 if is_even => vec![(x, from.bottom(), '▕'), (x + 1, from.bottom(), '▏')],
                1 => vec![(x, from.bottom(), glyph)],
                2 => vec![(from.right(), from.bottom(), glyph)],
                _ => vec![(from.x - 1, from.bottom(), glyph)],
            };
            for (x, y, glyph) in places {
                put(buffer, Position::new(x, y), glyph, style);
            }
        }
    }

    /// Whether a place lies in the square that one of the line's marks is drawn in.
    fn is_on_a_mark(&self, line: Line, at: Position) -> bool {
        let radius = radius(self.grid.cell.height);
        let marks = line.cells().filter(|&cell| self.mark_at(cell).is_some());
        marks.filter_map(|cell| self.grid.rect(cell)).any(|rect| {
            let [x, y] = centre(rect);
            (f32::from(at.x) + 0.5 - x).abs() < radius
                && 2.0 * (f32::from(at.y) + 0.5 - y).abs() - 0.5 < radius
        })
    }

    /// The pixels on a line, from a little before its first cell's centre to after its last's.
    fn course(&self, line: Line) -> Vec<(u16, u16)> {
        let centre_of = |cell: Cell| self.grid.rect(cell).map(centre);
        let (Some(start), Some(end)) = (centre_of(line.start), centre_of(line.end())) else {
            return Vec::new();
        };
        let overshoot = 0.4 / (line.len - 1) as f32;
        let steps = 4 * self.grid.area.width.max(self.grid.area.height);
        let pixel = |step: u16| {
            let along = f32::from(step) / f32::from(steps) * (1.0 + 2.0 * overshoot) - overshoot;
            let [x, y] = [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * along);
            // A centre on the edge between two pixels belongs to the first.
            ((x - 0.01) as u16, (2.0 * y - 0.01) as u16)
        };
        let mut pixels: Vec<_> = (0..=steps).map(pixel).collect();
        pixels.dedup();
        pixels
    }
}

fn centre(rect: Rect) -> [f32; 2] {
    [
        f32::from(rect.x) + f32::from(rect.width) / 2.0,
        f32::from(rect.y) + f32::from(rect.height) / 2.0,
    ]
}
