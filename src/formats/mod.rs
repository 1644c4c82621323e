//! Games to and from text: our own records, move lists, and those of other programs.

mod board_choice;
mod c5;
mod collection;
mod detect;
mod encoding;
mod error;
mod evidence;
mod fields;
pub mod journal;
pub mod lines;
pub mod move_list;
mod playok;
mod psq;
pub mod record;
mod renlib;
mod result;
mod rif;
mod samples;
pub mod sgf;
mod spans;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;

pub use board_choice::BoardChoice;
pub use collection::{Choices, Collection, Title};
pub use detect::other_format_named;
pub use encoding::{Decoded, MAX_BYTES, decode_own, read_file, read_stream};
pub use error::{Cause, ReadError, Warning};
pub use samples::samples;
pub use spans::MAX_GAMES;

use crate::game::study::{ROOT, Study};
use crate::game::{Ending, Game};
use crate::rules::{Choice, Outcome, RowsFrom, notation};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub study: Study,
    /// The main line with its seats and conduct, in our own record of a game that can be played.
    pub game: Option<Game>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// Settles any open rule, and keeps the result that the record states, whatever the board shows.
    fn new(mut study: Study, stated: Option<Ending>, mut warnings: Vec<Warning>) -> Self {
        study.current = study.end_from(ROOT);
        evidence::settle_rule(
            &mut study,
            stated.map(|ending| ending.outcome),
            &mut warnings,
        );
        if let Some(stated) = stated {
            let shown = study.position_at(study.current).outcome();
            let differs = shown != Some(stated.outcome);
            // Under another rule the board may show another result, and this one must hold.
            study.about.ending = Some(stated).filter(|_| differs || study.is_rule_open());
            warnings.extend((differs && shown.is_some()).then_some(Warning::OtherResult));
        }
        Self {
            study,
            game: None,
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

/// Fails if the format cannot hold even the main line, or if the copy would have lost characters.
pub fn write(reading: &Reading, format: Format, rows: RowsFrom) -> Result<String, Cause> {
    let Reading { study, game, .. } = reading;
    let line = study.main_line();
    let written = match format {
        Format::Noughts => record::write_study(study, game.as_ref()),
        Format::Sgf => sgf::write(study)?,
        Format::Moves | Format::Psq if !line.start.is_start() => {
            return Err(Cause::CannotHold(format));
        }
        Format::Moves if line.moves.is_empty() => return Err(Cause::Empty),
        Format::Psq => psq::write(study, game.as_ref().map(|game| game.seats))?,
        Format::Moves => {
            let named = line
                .moves
                .iter()
                .map(|played| played.map(|cell| rows.name(cell, line.kind())));
            move_list::write(&named.collect::<Vec<_>>()) + "\n"
        }
    };
    if written.len() as u64 > MAX_BYTES {
        // It could not be read again.
        return Err(Cause::TooLarge(MAX_BYTES));
    }
    let is_damaged = reading.warnings.contains(&Warning::LostCharacters);
    if is_damaged && written.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Cause::NeedsEncoding);
    }
    Ok(written)
}

/// A part of a record that a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    Variations,
    Comments,
    Players,
    Result,
    DateAndEvent,
}

pub fn omissions(study: &Study, format: Format) -> Vec<Omission> {
    if !matches!(format, Format::Moves | Format::Psq) {
        return Vec::new();
    }
    let has_names = study.about.players.iter().any(|name| !name.is_empty());
    let loses = |ending: Ending| format == Format::Moves || ending.outcome != Outcome::Draw;
    let is_commented = |id| {
        !study.comment(id).is_empty()
            || !sgf::markup(study.properties(id), study.kind().grid()).is_empty()
    };
    let parts = [
        (Omission::Variations, study.has_variations()),
        (Omission::Comments, study.line_from(ROOT).any(is_commented)),
        (Omission::Players, has_names && format == Format::Moves),
        (
            Omission::DateAndEvent,
            ["DT", "EV"]
                .iter()
                .any(|name| !sgf::game_info(study, name).is_empty()),
        ),
        (Omission::Result, study.about.ending.is_some_and(loses)),
    ];
    let omitted = parts.into_iter().filter(|&(_, is_omitted)| is_omitted);
    omitted.map(|(part, _)| part).collect()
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
