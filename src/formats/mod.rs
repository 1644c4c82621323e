//! Games to and from text: our own records, move lists, and those of other programs.

mod board_choice;
mod c5;
mod collection;
mod detect;
mod encoding;
mod error;
mod fields;
pub mod journal;
pub mod lines;
pub mod move_list;
mod playok;
mod psq;
pub mod record;
mod rif;
pub mod sgf;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;

pub use board_choice::BoardChoice;
pub use collection::{Collection, MAX_GAMES, Title};
pub use detect::{is_move_list, other_format_named};
pub use encoding::{Decoded, Form, MAX_BYTES, read_file, read_text};
pub use error::{Cause, ReadError, Warning};

use crate::game::study::{NodeId, ROOT, Study};
use crate::game::{Ending, Game};
use crate::rules::{Cell, Choice, RowsFrom, notation};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The main line, with the seats and the conduct that only our own records have.
    pub game: Game,
    pub study: Study,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// Keeps a result that the record states, unless the board has one of its own.
    fn new(mut study: Study, stated: Option<Ending>, mut warnings: Vec<Warning>) -> Self {
        study.current = study.end_from(ROOT);
        match (study.position().outcome(), stated) {
            (None, _) => study.ending = stated.or(study.ending),
            (Some(shown), Some(stated)) if shown != stated.outcome => {
                warnings.push(Warning::OtherResult)
            }
            _ => {}
        }
        Self {
            game: study.main_game(),
            study,
            warnings,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Moves,
    Sgf,
    Psq,
    Noughts,
}

impl Choice for Format {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Moves, "moves"),
        (Self::Sgf, "sgf"),
        (Self::Psq, "psq"),
        (Self::Noughts, "noughts"),
    ];
}

/// Fails if the format cannot hold even the main line.
pub fn write(reading: &Reading, format: Format, rows: RowsFrom) -> Result<String, Cause> {
    let game = &reading.game;
    match format {
        Format::Noughts => Ok(record::write_whole(game, &reading.study)),
        Format::Sgf => sgf::write(&reading.study),
        Format::Moves | Format::Psq if !game.start().is_start() => Err(Cause::CannotHold(format)),
        Format::Moves if game.played().is_empty() => Err(Cause::Empty),
        Format::Psq => psq::write(game, &reading.study.players),
        Format::Moves => {
            let named: Vec<Cell> = game
                .played()
                .iter()
                .map(|&cell| rows.name(cell, game.kind()))
                .collect();
            Ok(move_list::write(&named) + "\n")
        }
    }
}

/// The first node of the main line that [`Study::main_game`] leaves out.
pub fn first_set_up(study: &Study) -> Option<NodeId> {
    study.node(study.end_from(ROOT)).children.first().copied()
}

/// The lines that say something, numbered from one, as they were written.
fn written_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let says_something = |line: &str| {
        line.chars()
            .find(|&c| !c.is_whitespace() && c != '\u{feff}')
            .is_some_and(|c| notation::narrow(c) != '#')
    };
    (1..)
        .zip(text.lines())
        .filter(move |(_, line)| says_something(line))
}

/// A line without its comment, in normal form.
fn content(line: &str) -> String {
    notation::normalise(
        line.split(|c| notation::narrow(c) == '#')
            .next()
            .unwrap_or_default(),
    )
}

fn content_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    written_lines(text).map(|(number, line)| (number, content(line)))
}
