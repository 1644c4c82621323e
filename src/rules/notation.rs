//! Cells and boards as people type them.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Choice, Grid, ParseCellError};

/// Why typed text does not name a cell of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedMoveError {
    NotAMove,
    OffBoard,
    /// Digits run together on a board where a number can have two.
    Ambiguous,
}

/// Which row is row 1 in what a person types and reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowsFrom {
    #[default]
    Top,
    Bottom,
}

impl Choice for RowsFrom {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Top, "top"), (Self::Bottom, "bottom")];
}

/// What a person calls a cell. Which cell that is depends on [`RowsFrom`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellName(Cell);

impl CellName {
    pub fn row_number(self) -> usize {
        self.0.row() + 1
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for CellName {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

impl RowsFrom {
    pub fn name(self, cell: Cell, grid: Grid) -> CellName {
        CellName(self.turned(cell, grid))
    }

    pub fn cell(self, name: CellName, grid: Grid) -> Cell {
        self.turned(name.0, grid)
    }

    /// A cell that is off the board stays so.
    fn turned(self, cell: Cell, grid: Grid) -> Cell {
        match (self, grid.last_cell().row().checked_sub(cell.row())) {
            (Self::Bottom, Some(row)) => Cell::at(row, cell.col()),
            _ => cell,
        }
    }
}

/// Maps the full-width forms of an input method to ASCII.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{3000}' | '\u{a0}' => ' ',
        '、' => ',',
        '。' => '.',
        _ => c,
    }
}

/// Whether a character could move a terminal's cursor or reorder its text.
pub fn steers_a_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Narrow, lower-case and trimmed: the form in which typed text is matched.
pub fn normalise(text: &str) -> String {
    let folded: String = text
        .chars()
        .map(|c| narrow(c).to_ascii_lowercase())
        .collect();
    folded
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
        .to_owned()
}

/// Digits alone, with no sign. A number too large to hold is simply very large.
pub fn number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

/// Reads `b2`, `2 2`, `2,2` or, up to 9×9, `22`.
pub fn typed_move(text: &str, grid: Grid) -> Result<CellName, TypedMoveError> {
    let text = normalise(text);
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty())
        .collect();
    let (first, second) = match words[..] {
        [digits] if digits.len() > 1 && number(digits).is_some() => {
            if grid.rows().max(grid.cols()) > 9 {
                return Err(TypedMoveError::Ambiguous);
            }
            if digits.len() != 2 {
                return Err(TypedMoveError::NotAMove);
            }
            digits.split_at_checked(1).ok_or(TypedMoveError::NotAMove)?
        }
        [name] => name.split_at_checked(1).ok_or(TypedMoveError::NotAMove)?,
        [first, second] => (first, second),
        _ => return Err(TypedMoveError::NotAMove),
    };
    let (row, col) = match (first.as_bytes(), number(first), number(second)) {
        (_, Some(row), Some(col)) => (row, col),
        (&[letter @ b'a'..=b'z'], None, Some(row)) => (row, usize::from(letter - b'a') + 1),
        _ => return Err(TypedMoveError::NotAMove),
    };
    Cell::new(row.wrapping_sub(1), col.wrapping_sub(1))
        .filter(|&cell| grid.contains(cell))
        .map(CellName)
        .ok_or(TypedMoveError::OffBoard)
}

/// Reads `ROWSxCOLS`, or one number for a square.
pub fn size(text: &str) -> Option<(usize, usize)> {
    let text = normalise(text);
    let (rows, cols) = text.split_once(['x', '×']).unwrap_or((&text, &text));
    Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?))
}
