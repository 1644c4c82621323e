//! Where each cell lies on its four lines: all that a board knows before any move.

use super::Cells;
use super::shape::{PADDING, ShapeFinder};
use crate::rules::{Cell, DIRECTIONS, Ruleset};

/// A power of two above any cell's index, so that a mask can stand in for a bounds check.
pub const SLOTS: usize = 512;
/// Room for the lines of one direction, of which there are at most 39.
const LINES_PER_DIRECTION: usize = 64;
pub const LINES: usize = 4 * LINES_PER_DIRECTION;

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: u8,
    /// The number of steps from the line's origin.
    pub along: u8,
}

pub struct Layout {
    pub rules: Ruleset,
    pub shapes: ShapeFinder,
    pub steps: [usize; 4],
    pub places: [[Place; 4]; SLOTS],
    pub cells: [Cell; SLOTS],
    /// The cells that a mark here makes worth considering.
    pub neighbours: Vec<Cells>,
    pub empty_lines: [u64; LINES],
}

impl Layout {
    pub fn new(rules: Ruleset) -> Self {
        let mut layout = Self {
            rules,
            shapes: ShapeFinder::new(rules),
            steps: DIRECTIONS.map(|(down, right)| (down * rules.cols() as isize + right) as usize),
            places: [[Place::default(); 4]; SLOTS],
            // An unknown move is far from every cell.
            cells: [Cell::at(25, 25); SLOTS],
            neighbours: rules.cells().map(|cell| neighbours(rules, cell)).collect(),
            empty_lines: [0; LINES],
        };
        for (index, cell) in rules.cells().enumerate() {
            let row = cell.row();
            let col = cell.col();
            let lines = [
                (row, col),
                (col, row),
                (col + Ruleset::MAX_SIDE - row, row),
                (row + col, row),
            ];
            layout.cells[index] = cell;
            for (direction, (line, along)) in lines.into_iter().enumerate() {
                let line = direction * LINES_PER_DIRECTION + line;
                layout.places[index][direction] = Place {
                    line: line as u8,
                    along: along as u8,
                };
                layout.empty_lines[line] |= 3 << (2 * (along + PADDING));
            }
        }
        layout
    }

    /// Both sides' shapes in an empty cell, packed as a board keeps them.
    pub fn shapes_at(&self, lines: &[u64; LINES], cell: usize) -> u32 {
        let along = |(direction, place): (usize, &Place)| {
            self.shapes
                .at(lines[usize::from(place.line)], place.along.into())
                .0
                << (4 * direction)
        };
        self.places[cell].iter().enumerate().map(along).sum()
    }
}

/// The square two steps out, and the lines three steps out.
fn neighbours(rules: Ruleset, cell: Cell) -> Cells {
    let around = |middle: usize, size: usize| middle.saturating_sub(2)..size.min(middle + 3);
    let square = around(cell.row(), rules.rows())
        .flat_map(|row| around(cell.col(), rules.cols()).map(move |col| Cell::at(row, col)));
    let lines = (0..4)
        .flat_map(|direction| [-3, 3].map(|steps| rules.grid().step(cell, direction, steps)))
        .flatten();
    square
        .chain(lines)
        .map(|other| rules.index(other))
        .collect()
}
