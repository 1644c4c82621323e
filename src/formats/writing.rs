//! Writing a record in another format, and what that leaves out.

use super::{Cause, Format, MAX_BYTES, Reading, Warning, move_list, psq, record, renlib, sgf};
use crate::game::study::{ROOT, Study};
use crate::rules::RowsFrom;

/// Fails if the format cannot hold even the main line, or if the copy would have lost characters.
pub fn write(reading: &Reading, format: Format, rows: RowsFrom) -> Result<Vec<u8>, Cause> {
    let Reading { study, game, .. } = reading;
    let line = study.main_line();
    let is_damaged = reading.warnings.contains(&Warning::LostCharacters);
    let written = match format {
        Format::Lib if is_damaged => return Err(Cause::NeedsEncoding),
        Format::Lib => return renlib::write(study),
        Format::Noughts => record::write_study(study, game.as_ref()),
        Format::Sgf => sgf::write(study)?,
        Format::Moves | Format::Psq if !line.start.is_start() => {
            return Err(Cause::CannotHold(format));
        }
        Format::Moves if line.moves.is_empty() => return Err(Cause::Empty),
        Format::Psq => psq::write(study)?,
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
    if is_damaged && written.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Cause::NeedsEncoding);
    }
    Ok(written.into())
}

/// A part of a record that a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    Variations,
    Comments,
    /// Squares, circles and crosses.
    Signs,
    Players,
    Result,
    DateAndEvent,
}

pub fn omissions(study: &Study, format: Format) -> Vec<Omission> {
    if matches!(format, Format::Sgf | Format::Noughts) {
        return Vec::new();
    }
    let is_a_tree = format == Format::Lib;
    let has_names = study.about.players.iter().any(|name| !name.is_empty());
    let is_commented = |id| {
        !study.comment(id).is_empty()
            || !sgf::markup(study.properties(id), study.kind().grid()).is_empty()
    };
    let keeps_the_result = format == Format::Psq && psq::holds_the_result(&study.main_line());
    let parts = [
        (Omission::Variations, !is_a_tree && study.has_variations()),
        (
            Omission::Comments,
            !is_a_tree && study.line_from(ROOT).any(is_commented),
        ),
        (Omission::Signs, is_a_tree && renlib::loses_signs(study)),
        (Omission::Players, has_names && format != Format::Psq),
        (
            Omission::DateAndEvent,
            ["DT", "EV"]
                .iter()
                .any(|name| !sgf::game_info(study, name).is_empty()),
        ),
        (
            Omission::Result,
            study.about.ending.is_some() && !keeps_the_result,
        ),
    ];
    let omitted = parts.into_iter().filter(|&(_, is_omitted)| is_omitted);
    omitted.map(|(part, _)| part).collect()
}
