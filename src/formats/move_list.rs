//! Moves as people write them down: `1. b2 a1 2.c3`.

use super::Cause;
use crate::game::{Game, Seats};
use crate::preferences::{Choice, Variant};
use crate::rules::{Cell, GameKind, Ruleset};

/// Only a game of three marks can be longer.
pub const MOST_MOVES: usize = 1000;

/// Plays the moves on one normalised line. They may be run together: `h8i9`.
pub fn play(game: &mut Game, line: &str) -> Result<(), Cause> {
    for word in line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')) {
        let cells =
            cells(without_move_number(word)).ok_or_else(|| Cause::NotAMove(word.to_owned()))?;
        for cell in cells {
            if game.played().len() >= MOST_MOVES {
                return Err(Cause::TooManyMoves);
            }
            game.play(cell).map_err(Cause::Illegal)?;
        }
    }
    Ok(())
}

/// The cells of one word, each of which starts at a letter.
fn cells(word: &str) -> Option<Vec<Cell>> {
    let names = word
        .as_bytes()
        .chunk_by(|_, next| !next.is_ascii_alphabetic());
    names
        .map(|name| str::from_utf8(name).ok()?.parse().ok())
        .collect()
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

/// The command that opens this game's position on any machine, whatever is stored there.
pub fn command(game: &Game) -> String {
    let mut command = String::from("noughts play");
    if !matches!(game.seats, Seats::Computer { .. }) {
        command += " --two-players";
    }
    match game.kind() {
        GameKind::Line(rules) => {
            command += &format!(" --size {}", rules.rows());
            if rules.cols() != rules.rows() {
                command += &format!("x{}", rules.cols());
            }
            if rules.win() != Ruleset::default_win(rules.rows(), rules.cols()) {
                command += &format!(" --win {}", rules.win());
            }
            if rules.is_exact() {
                command += " --exact";
            }
        }
        kind => command += &format!(" --variant {}", Variant::of(kind).id()),
    }
    if !game.played().is_empty() {
        command += " ";
        command.extend(game.played().iter().map(Cell::to_string));
    }
    command
}
