//! A position as rows of text.

use crate::rules::{Cell, IllegalMove, Spot, State};
use crate::text::Text;

/// The board under its column letters.
pub fn diagram(position: &State, words: Text) -> String {
    let grid = position.kind().grid();
    let width = if grid.cols() > 9 { 3 } else { 2 };
    let is_new_block =
        |index: usize| matches!(position, State::Ultimate(_)) && matches!(index, 3 | 6);
    let row = |label: String, cell: &dyn Fn(usize) -> String| {
        let mut row = format!("{label:>2}");
        for col in 0..grid.cols() {
            row += if is_new_block(col) { " |" } else { "" };
            row += &format!("{:>width$}", cell(col));
        }
        row + "\n"
    };
    let mut text = String::from("\n");
    text += &row(String::new(), &|col| Cell::col_letter(col).to_string());
    for index in 0..grid.rows() {
        if is_new_block(index) {
            text += "   ------+-------+------\n";
        }
        text += &row(words.row_number(index).to_string(), &|col| {
            glyph(position, Cell::at(index, col))
        });
    }
    text
}

/// A mark that goes next is in lower case, and a small board that is won shows only its winner.
fn glyph(position: &State, cell: Cell) -> String {
    if let State::Ultimate(game) = position
        && let Some(winner) = game.winner(Spot::of(cell).board.into())
    {
        return winner.to_string();
    }
    match position.mark_at(cell) {
        Some(mark) if position.is_leaving(cell) => mark.id().into(),
        Some(mark) => mark.to_string(),
        None if matches!(position.check(cell), Err(IllegalMove::Forbidden(..))) => "#".into(),
        None => ".".into(),
    }
}
