//! Opening the file that a command names, and `noughts convert`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use super::arguments::{ConvertArgs, RecordArgs};
use crate::formats::{self, BoardChoice, Cause, Format, Listed, ReadError, Reading};
use crate::rules::{Choice, Variant};
use crate::text::{Text, printable};

fn failure(file: &Path, error: ReadError, board: BoardChoice, text: Text) -> Failure {
    let cause = match (&error.cause, formats::other_format_named(file)) {
        (Cause::Board(_), _) if error.line.is_none() && board.win.is_some() => {
            return Failure::Usage(text.cause(&error.cause));
        }
        (Cause::Unsuited(..), _) if error.line.is_none() => {
            return Failure::Usage(text.cause(&error.cause));
        }
        (Cause::NotText | Cause::UnknownFormat(_), Some(name)) => Cause::OtherFormat(name).into(),
        _ => error,
    };
    Failure::Other(text.read_error(&file.to_string_lossy(), &cause))
}

/// The game with this number, or all of the file's.
pub fn list(
    file: &Path,
    number: Option<usize>,
    board: BoardChoice,
    text: Text,
) -> Result<Vec<Listed>, Failure> {
    if board.size.is_some()
        || board
            .variant
            .is_some_and(|variant| variant != Variant::Standard)
    {
        super::suited(board.game_or_classic(), text)?;
    }
    let content = if file == Path::new("-") {
        formats::read_text(io::stdin())
    } else {
        File::open(file)
            .map_err(Cause::from)
            .and_then(formats::read_text)
    };
    let mut games = content
        .map_err(ReadError::from)
        .and_then(|content| formats::read_games(&content.text, board, text.rows_from))
        .map_err(|error| failure(file, error, board, text))?;
    match number {
        None => Ok(games),
        Some(number) if (1..=games.len()).contains(&number) => {
            Ok(vec![games.swap_remove(number - 1)])
        }
        Some(number) => Err(about(file, &text.no_such_game(number, games.len()), text)),
    }
}

fn about(file: &Path, words: &str, text: Text) -> Failure {
    Failure::Usage(text.in_file(&printable(&file.to_string_lossy()), words))
}

/// Several games are listed, for one to be chosen.
pub fn only(
    games: &[Listed],
    file: &Path,
    board: BoardChoice,
    text: Text,
) -> Result<Reading, Failure> {
    let [game] = games else {
        let mut lines = vec![text.several_games(games.len())];
        lines.extend(
            (1..)
                .zip(games)
                .map(|(number, game)| text.listed_game(number, &game.title())),
        );
        return Err(about(file, &lines.join("\n"), text));
    };
    let reading = game
        .open()
        .map_err(|error| failure(file, error, board, text))?;
    if let Some(error) = &reading.dropped_move {
        warn(&text.dropped_move(&file.to_string_lossy(), error));
    }
    Ok(reading)
}

pub fn open(record: &RecordArgs, board: BoardChoice, text: Text) -> Result<Reading, Failure> {
    only(
        &list(&record.file, record.game, board, text)?,
        &record.file,
        board,
        text,
    )
}

/// Warns that part of a record is left out by a command that takes the main line alone.
pub fn warn_if_cut_short(reading: &Reading, text: Text) {
    if formats::first_set_up(&reading.study).is_some() {
        warn(&text.rest_left_out(reading.game.played().len()));
    }
}

fn warn(words: &str) {
    let _ = writeln!(io::stderr(), "noughts: {words}");
}

pub fn convert(
    options: &ConvertArgs,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let reading = open(&options.record, board, text)?;
    let written = formats::write(&reading, options.to, text.rows_from)
        .map_err(|cause| Failure::Other(text.cause(&cause)))?;
    if matches!(options.to, Format::Moves | Format::Psq) {
        warn_if_cut_short(&reading, text);
        if reading.study.has_variations() {
            warn(&text.variations_left_out(options.to.id()));
        }
    }
    Ok(output.write_all(written.as_bytes())?)
}
