use super::{Cell, DIRECTIONS, Line, Mark};

/// The size of a board and what wins on it. The default is classic 3×3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ruleset {
    rows: u8,
    cols: u8,
    win: u8,
    exact: bool,
    /// X must make exactly five and may not foul. The public API makes no such board.
    renju: bool,
}

/// Why a board is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesetError {
    /// A side of this length is too short or too long.
    #[error("a board has 3 to 20 cells a side, not {0}")]
    Side(usize),
    /// The win length does not fit the board.
    #[error("the win length must be from 3 to the longer side ({longest}), not {win}")]
    #[non_exhaustive]
    WinLength {
        /// The length asked for.
        win: usize,
        /// The board's longer side.
        longest: usize,
    },
}

impl Ruleset {
    pub(crate) const MIN_SIDE: usize = 3;
    pub(crate) const MAX_SIDE: usize = 20;
    pub(crate) const MAX_CELLS: usize = Self::MAX_SIDE * Self::MAX_SIDE;
    pub(crate) const CLASSIC: Self = Self::square(3, 3);
    pub(crate) const FOUR: Self = Self::square(6, 4);
    pub(crate) const GOMOKU: Self = Self::square(15, 5);
    pub(crate) const RENJU: Self = Self::GOMOKU.with_renju();
    /// The cells of ultimate.
    pub(crate) const NINE_BOARDS: Self = Self::square(9, 3);

    const fn square(side: u8, win: u8) -> Self {
        Self {
            rows: side,
            cols: side,
            win,
            exact: false,
            renju: false,
        }
    }

    /// A board on which `win` or more marks in a row win.
    ///
    /// # Errors
    /// Unless each side is 3 to 20, and `win` is from 3 to the longer side.
    pub fn new(rows: usize, cols: usize, win: usize) -> Result<Self, RulesetError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if let Some(side) = [rows, cols].into_iter().find(|side| !sides.contains(side)) {
            return Err(RulesetError::Side(side));
        }
        let longest = rows.max(cols);
        if !(Self::MIN_SIDE..=longest).contains(&win) {
            return Err(RulesetError::WinLength { win, longest });
        }
        Ok(Self {
            rows: rows as u8,
            cols: cols as u8,
            win: win as u8,
            exact: false,
            renju: false,
        })
    }

    /// The win length of a board that does not state one.
    pub(crate) fn default_win(rows: usize, cols: usize) -> usize {
        rows.min(cols).min(5)
    }

    /// The same board, on which a line longer than the win length does not win if `exact`.
    #[must_use]
    pub const fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Adds renju's fouls to a board of five in a row.
    pub(crate) const fn with_renju(self) -> Self {
        Self {
            renju: true,
            exact: false,
            ..self
        }
    }

    pub(crate) const fn is_renju(self) -> bool {
        self.renju
    }

    pub(crate) const fn is_exact_for(self, mark: Mark) -> bool {
        self.exact || (self.renju && matches!(mark, Mark::X))
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// How many marks in a row win.
    pub const fn win(self) -> usize {
        self.win as usize
    }

    /// Whether a longer line fails to win.
    pub const fn is_exact(self) -> bool {
        self.exact
    }

    /// Whether the cell lies on this board.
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

    /// Every run of cells that is just long enough to win.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        self.cells().flat_map(move |start| {
            (0..DIRECTIONS.len())
                .filter(move |&direction| {
                    self.step(start, direction, self.win() as isize - 1)
                        .is_some()
                })
                .map(move |direction| Line {
                    start,
                    direction,
                    len: self.win(),
                })
        })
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

impl Default for Ruleset {
    fn default() -> Self {
        Self::CLASSIC
    }
}
