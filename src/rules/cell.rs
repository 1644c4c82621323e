use std::{fmt, str::FromStr};

/// A place on a board, written as a column letter and a row number: `a1` is top left.
///
/// Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    col: u8,
}

/// The text is not a letter followed by a row number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column letter and a row number, such as b2")]
#[non_exhaustive]
pub struct ParseCellError;

impl Cell {
    /// The cell at a row and a column, both counted from zero, if it has a name (up to `z99`).
    pub const fn new(row: usize, col: usize) -> Option<Self> {
        if row < 99 && col < 26 {
            Some(Self::at(row, col))
        } else {
            None
        }
    }

    /// A cell from coordinates that are already known to lie on a board.
    pub(crate) const fn at(row: usize, col: usize) -> Self {
        Self {
            row: row as u8,
            col: col as u8,
        }
    }

    /// The row, counted from zero at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from zero at the left.
    pub const fn col(self) -> usize {
        self.col as usize
    }

    pub(crate) const fn col_letter(col: usize) -> char {
        (b'a' + col as u8) as char
    }

    /// The number of king's moves between two cells.
    pub(crate) fn distance(self, other: Self) -> usize {
        usize::from(
            self.row
                .abs_diff(other.row)
                .max(self.col.abs_diff(other.col)),
        )
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", Self::col_letter(self.col()), self.row + 1))
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letter = text
            .bytes()
            .next()
            .filter(u8::is_ascii_alphabetic)
            .ok_or(ParseCellError)?;
        let row = super::notation::number(&text[1..]).and_then(|row| row.checked_sub(1));
        let col = usize::from(letter.to_ascii_lowercase() - b'a');
        row.and_then(|row| Self::new(row, col))
            .ok_or(ParseCellError)
    }
}
