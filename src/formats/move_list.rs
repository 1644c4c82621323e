//! Moves as people write them down: `1. b2 a1 2.c3`.

use super::Cause;
use crate::game::Game;
use crate::rules::Cell;

/// Only a game of three marks can be longer.
pub const MOST_MOVES: usize = 1000;

/// Plays the moves on one normalised line.
pub fn play(game: &mut Game, line: &str) -> Result<(), Cause> {
    for word in line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')) {
        let name = without_move_number(word);
        if !name.is_empty() {
            let cell: Cell = name.parse().map_err(|_| Cause::NotAMove(word.to_owned()))?;
            if game.played().len() >= MOST_MOVES {
                return Err(Cause::TooManyMoves);
            }
            game.play(cell).map_err(Cause::Illegal)?;
        }
    }
    Ok(())
}

/// A number counts as a move number only with its dot or bracket: a bare one could be a cell.
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = rest.trim_start_matches(['.', ')']);
    if name.len() < rest.len() { name } else { word }
}

pub fn write(moves: &[Cell]) -> String {
    moves
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
