//! Opening the file that a command names, and `noughts convert`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use super::arguments::{ConvertArgs, GameChoice, RecordArgs};
use crate::formats::{self, BoardChoice, Cause, Collection, Format, MAX_BYTES, ReadError, Reading};
use crate::rules::{Choice, Variant};
use crate::text::{Text, excerpt, printable};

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

/// A file's games, and the indices of those that the flags leave.
pub fn list(
    file: &Path,
    choice: &GameChoice,
    board: BoardChoice,
    text: Text,
) -> Result<(Collection, Vec<usize>), Failure> {
    if board.size.is_some()
        || board
            .variant
            .is_some_and(|variant| variant != Variant::Standard)
    {
        super::suited(board.game_or_classic(), text)?;
    }
    let content = if file == Path::new("-") {
        formats::read_text(io::stdin(), MAX_BYTES)
    } else {
        File::open(file)
            .map_err(Cause::from)
            .and_then(|file| formats::read_file(file, MAX_BYTES))
    };
    let games = content
        .map_err(ReadError::from)
        .and_then(|content| Collection::new(content.text, board, text.rows_from))
        .map_err(|error| failure(file, error, board, text))?;
    let player = choice.player.as_deref().unwrap_or_default();
    let chosen = match choice.game {
        None => games.search(player),
        Some(number) if (1..=games.count()).contains(&number) => vec![number - 1],
        Some(number) => return Err(about(file, &text.no_such_game(number, games.count()), text)),
    };
    if chosen.is_empty() {
        return Err(about(file, &text.no_such_player(&excerpt(player)), text));
    }
    Ok((games, chosen))
}

fn about(file: &Path, words: &str, text: Text) -> Failure {
    Failure::Usage(text.in_file(&printable(&file.to_string_lossy()), words))
}

/// Several games are listed, for one to be chosen.
pub fn only(
    games: &Collection,
    chosen: &[usize],
    file: &Path,
    board: BoardChoice,
    text: Text,
) -> Result<Reading, Failure> {
    let &[index] = chosen else {
        let mut listing = text.several_games(chosen.len());
        listing.extend(
            chosen
                .iter()
                .map(|&index| format!("\n{}", text.listed_game(index + 1, &games.title(index)))),
        );
        return Err(about(file, &listing, text));
    };
    let reading = games
        .open(index)
        .map_err(|error| failure(file, error, board, text))?;
    for line in text
        .warnings(&file.to_string_lossy(), &reading)
        .iter()
        .flat_map(|lines| lines.lines())
    {
        warn(line);
    }
    Ok(reading)
}

pub fn open(record: &RecordArgs, board: BoardChoice, text: Text) -> Result<Reading, Failure> {
    let (games, chosen) = list(&record.file, &record.choice, board, text)?;
    only(&games, &chosen, &record.file, board, text)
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
