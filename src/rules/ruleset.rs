use super::{Cell, DIRECTIONS, Grid, Line, Mark};

/// The size of a board and what wins on it. The default is classic 3×3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ruleset {
    grid: Grid,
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
    pub(crate) const MAX_SIDE: usize = Grid::LARGEST.rows();
    pub(crate) const MAX_CELLS: usize = Self::MAX_SIDE * Self::MAX_SIDE;
    pub(crate) const CLASSIC: Self = Self::square(3, 3);
    pub(crate) const FOUR: Self = Self::square(6, 4);
    pub(crate) const GOMOKU: Self = Self::square(15, 5);
    pub(crate) const RENJU: Self = Self::GOMOKU.with_renju();

    const fn square(side: usize, win: u8) -> Self {
        Self {
            grid: Grid::new(side, side),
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
            grid: Grid::new(rows, cols),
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
        self.grid.rows()
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.grid.cols()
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
        self.grid.contains(cell)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.grid.cells()
    }

    pub(crate) const fn grid(self) -> Grid {
        self.grid
    }

    pub(crate) const fn area(self) -> usize {
        self.grid.area()
    }

    pub(crate) const fn index(self, cell: Cell) -> usize {
        self.grid.index(cell)
    }

    pub(crate) const fn cell(self, index: usize) -> Cell {
        self.grid.cell(index)
    }

    /// Every run of cells that is just long enough to win.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> {
        self.cells().flat_map(move |start| {
            (0..DIRECTIONS.len())
                .filter(move |&direction| {
                    self.grid
                        .step(start, direction, self.win() as isize - 1)
                        .is_some()
                })
                .map(move |direction| Line {
                    start,
                    direction,
                    len: self.win(),
                })
        })
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::CLASSIC
    }
}
