use super::Cell;

/// Steps of (row, column) along a row, a column and the two diagonals.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A straight run of cells on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub start: Cell,
    /// An index into [`DIRECTIONS`].
    pub direction: usize,
    pub len: usize,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (down, right) = DIRECTIONS[self.direction];
        (0..self.len as isize).map(move |step| {
            Cell::at(
                self.start.row().wrapping_add_signed(down * step),
                self.start.col().wrapping_add_signed(right * step),
            )
        })
    }

    pub fn end(self) -> Cell {
        self.cells().last().unwrap_or(self.start)
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }
}
