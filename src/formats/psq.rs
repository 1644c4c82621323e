//! Piskvork's `.psq` records.

use super::{BoardChoice, Cause, ReadError, content_lines};
use crate::game::{Game, Seats};
use crate::rules::{Cell, Ruleset, notation};

const HEADER: &str = "piskvorky";

pub fn is_header(line: &str) -> bool {
    line.starts_with(HEADER)
}

/// The file gives the size but not the rule, which is five or more unless the flags say otherwise.
pub fn read(text: &str, flags: BoardChoice) -> Result<Game, ReadError> {
    let mut lines = content_lines(text);
    let (number, header) = lines.next().ok_or(Cause::Empty)?;
    let size = header
        .trim_start_matches(HEADER)
        .split([',', ';'])
        .next()
        .unwrap_or_default();
    let (width, height) =
        notation::size(size).ok_or_else(|| Cause::bad_value("size", size.trim()).at(number))?;
    let board = BoardChoice {
        size: Some((height, width)),
        ..flags
    };
    let rules = board
        .over(Ruleset::CLASSIC)
        .map_err(|error| Cause::Board(error).at(number))?;
    let mut game = Game::new(rules, Seats::TwoPlayers);
    // The first line that is no move; only names and notes may follow it.
    let mut trailer = None;
    for (number, line) in lines {
        match (point(&line), &trailer) {
            (Some((x, y)), None) => {
                let cell = Cell::new(y.wrapping_sub(1), x.wrapping_sub(1))
                    .ok_or_else(|| Cause::NotAMove(line).at(number))?;
                game.play(cell)
                    .map_err(|error| Cause::Illegal(error).at(number))?;
            }
            (Some(_), Some(error)) => return Err(ReadError::clone(error)),
            (None, Some(_)) => {}
            (None, None) if looks_like_a_move(&line) => {
                return Err(Cause::NotAMove(line).at(number));
            }
            (None, None) => trailer = Some(Cause::NotAMove(line).at(number)),
        }
    }
    Ok(game)
}

/// `x,y` or `x,y,milliseconds`.
fn point(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split(',').map(|field| notation::number(field.trim()));
    Some((fields.next()??, fields.next()??))
}

/// A line of several numbers, or of one cut off after its comma, is a damaged move and no note.
fn looks_like_a_move(line: &str) -> bool {
    !line.contains(char::is_alphabetic) && line.parse::<i64>().is_err()
}
