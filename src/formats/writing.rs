//! Writing a record in another format, and what that leaves out.

use super::{Cause, Format, MAX_BYTES, Reading, Warning, move_list, psq, record, sgf};
use crate::game::Ending;
use crate::game::study::{ROOT, Study};
use crate::rules::{Outcome, RowsFrom};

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
                .map(|played| played.map(|cell| rows.name(cell, line.kind().grid())));
            move_list::write(&named.collect::<Vec<_>>()) + "\n"
        }
    };
    if written.len() as u64 > MAX_BYTES {
        // A file this large could not be read back.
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
