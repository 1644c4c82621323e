//! The cells of a board, whatever is played on them.

use super::{Cell, DIRECTIONS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    rows: u8,
    cols: u8,
}

impl Grid {
    /// The cells of ultimate.
    pub(crate) const NINE_BOARDS: Self = Self::new(9, 9);
    pub(crate) const LARGEST: Self = Self::new(20, 20);

    pub(super) const fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows: rows as u8,
            cols: cols as u8,
        }
    }

    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    pub(crate) fn shorter_side(self) -> usize {
        self.rows().min(self.cols())
    }

    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.col() < self.cols()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell::at(row, col)))
    }

    pub(crate) const fn area(self) -> usize {
        self.rows() * self.cols()
    }

    pub(crate) const fn is_classic(self) -> bool {
        self.area() == 9
    }

    pub(crate) const fn centre(self) -> Cell {
        Cell::at(self.rows() / 2, self.cols() / 2)
    }

    pub(crate) const fn last_cell(self) -> Cell {
        Cell::at(self.rows() - 1, self.cols() - 1)
    }

    /// The cell's place in reading order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row() * self.cols() + cell.col()
    }

    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::at(index / self.cols(), index % self.cols())
    }

    /// The cell some steps along a direction, unless that is off the board.
    pub(crate) fn step(self, from: Cell, direction: usize, steps: isize) -> Option<Cell> {
        let (down, right) = DIRECTIONS[direction];
        let row = from.row().checked_add_signed(down * steps)?;
        let col = from.col().checked_add_signed(right * steps)?;
        (row < self.rows() && col < self.cols()).then(|| Cell::at(row, col))
    }

    /// How many turns and reflections map the board onto itself, the identity included.
    pub(crate) const fn symmetries(self) -> usize {
        if self.rows == self.cols { 8 } else { 4 }
    }

    /// The cell's image under one of the [`Self::symmetries`]; 0 is the identity.
    pub(crate) const fn reflect(self, cell: Cell, symmetry: usize) -> Cell {
        let row = if symmetry & 1 == 0 {
            cell.row()
        } else {
            self.rows() - 1 - cell.row()
        };
        let col = if symmetry & 2 == 0 {
            cell.col()
        } else {
            self.cols() - 1 - cell.col()
        };
        if symmetry & 4 == 0 {
            Cell::at(row, col)
        } else {
            Cell::at(col, row)
        }
    }
}
