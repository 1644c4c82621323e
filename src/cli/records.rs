//! Opening the record that a command is given, and `noughts convert`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::arguments::{ConvertArgs, GameChoice, RecordArgs};
use crate::formats::{
    self, BoardChoice, Cause, Choices, Collection, Format, MAX_BYTES, ReadError, Reading, move_list,
};
use crate::game::study::{ROOT, Study};
use crate::rules::{GameKind, Variant};
use crate::text::{Text, excerpt, printable};

/// A record as the command line gives it.
pub struct Given<'a> {
    /// None if the words themselves are the record.
    pub file: Option<&'a Path>,
    words: &'a [PathBuf],
    choice: &'a GameChoice,
    pub choices: Choices,
    text: Text,
}

impl<'a> Given<'a> {
    /// `usual` is the game of moves that state none.
    pub fn new(
        words: &'a [PathBuf],
        choice: &'a GameChoice,
        board: BoardChoice,
        usual: GameKind,
        text: Text,
    ) -> Self {
        let file = match words {
            [word] if word.exists() || !is_moves(word) => Some(word.as_path()),
            _ => None,
        };
        let usual = file.map_or(usual, |_| GameKind::CLASSIC);
        let choices = Choices {
            encoding: choice.encoding,
            ..text.record_choices(board, usual)
        };
        Self {
            file,
            words,
            choice,
            choices,
            text,
        }
    }

    pub fn of(record: &'a RecordArgs, board: BoardChoice, text: Text) -> Self {
        Self::new(
            &record.given,
            &record.choice,
            board,
            GameKind::CLASSIC,
            text,
        )
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Failure> {
        let board = self.choices.board;
        if board.size.is_some()
            || board
                .variant
                .is_some_and(|variant| variant != Variant::Standard)
        {
            super::suited(board.game_or_classic(), self.text)?;
        }
        let bytes = match self.file {
            Some(file) if file == Path::new("-") => formats::read_stream(io::stdin(), MAX_BYTES),
            Some(file) => File::open(file)
                .map_err(Cause::from)
                .and_then(|file| formats::read_file(file, MAX_BYTES)),
            None => Ok(joined(self.words).into()),
        };
        bytes.map_err(|cause| self.failure(cause.into()))
    }

    /// The games, and the indices of those that the flags leave.
    pub fn list(&self, bytes: Vec<u8>) -> Result<(Collection, Vec<usize>), Failure> {
        let text = self.text;
        let games = Collection::new(bytes, self.choices).map_err(|error| self.failure(error))?;
        let player = self.choice.player.as_deref().unwrap_or_default();
        let chosen = match self.choice.game {
            None => games.search(player),
            Some(number) if (1..=games.count()).contains(&number) => vec![number - 1],
            Some(number) => return Err(self.misused(&text.no_such_game(number, games.count()))),
        };
        if chosen.is_empty() {
            return Err(self.misused(&text.no_such_player(&excerpt(player))));
        }
        Ok((games, chosen))
    }

    /// The one game that is left. Several are listed, for one to be chosen.
    pub fn only(&self, bytes: Vec<u8>) -> Result<Reading, Failure> {
        self.only_with(bytes, |_| ())
    }

    /// The same, changed before its warnings are printed.
    pub fn only_with(
        &self,
        bytes: Vec<u8>,
        change: impl FnOnce(&mut Reading),
    ) -> Result<Reading, Failure> {
        let text = self.text;
        let (games, chosen) = self.list(bytes)?;
        let &[index] = &chosen[..] else {
            let listed =
                |&index: &usize| format!("\n{}", text.listed_game(index + 1, &games.title(index)));
            let mut listing = text.several_games(chosen.len());
            listing.extend(chosen.iter().map(listed));
            return Err(self.misused(&listing));
        };
        let mut reading = games.open(index).map_err(|error| self.failure(error))?;
        change(&mut reading);
        self.warn_of(&reading);
        Ok(reading)
    }

    /// Prints the warnings, and returns them.
    pub fn warn_of(&self, reading: &Reading) -> Option<String> {
        let warnings = self.text.warnings(&self.source(), reading)?;
        warnings.lines().for_each(warn);
        Some(warnings)
    }

    /// What a message calls it.
    pub fn source(&self) -> String {
        self.file.map_or(self.text.moves_title().into(), |file| {
            file.to_string_lossy().into()
        })
    }

    pub fn failure(&self, error: ReadError) -> Failure {
        let text = self.text;
        let is_of_flags = error.line.is_none()
            && match error.cause {
                Cause::Board(_) => self.choices.board.win.is_some(),
                ref cause => matches!(cause, Cause::Unsuited(..)),
            };
        let (Some(file), false) = (self.file, is_of_flags) else {
            return Failure::Usage(text.cause(&error.cause));
        };
        let error = match (&error.cause, formats::other_format_named(file)) {
            (Cause::NotText | Cause::UnknownFormat(_), Some(name)) => {
                Cause::OtherFormat(name).into()
            }
            _ => error,
        };
        Failure::Other(text.read_error(&self.source(), &error))
    }

    fn misused(&self, words: &str) -> Failure {
        Failure::Usage(self.text.in_file(&printable(&self.source()), words))
    }
}

/// Any other word is taken for a file even if there is none, so that the error says so.
fn is_moves(word: &Path) -> bool {
    let is_a_name =
        |end: &std::ffi::OsStr| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic);
    let has_extension = word.extension().is_some_and(is_a_name);
    let word = word.to_string_lossy();
    move_list::moves_in_link(&word).is_some()
        || (!has_extension && move_list::ends_with_a_result(&word))
        || (move_list::begins(&word) && !has_extension && !word.contains(['/', '\\']))
}

/// Whether words name a record or end with a result, where a command mostly takes bare moves.
pub fn is_a_record(words: &[PathBuf]) -> bool {
    let joined = joined(words);
    let is_a_file = match words {
        [word] if word.exists() => !move_list::is_all_moves(&joined),
        [word] => joined == "-" || (!is_moves(word) && joined.contains(['.', '/', '\\'])),
        _ => false,
    };
    is_a_file
        || move_list::moves_in_link(&joined).is_some()
        || move_list::ends_with_a_result(&joined)
}

pub fn joined(words: &[PathBuf]) -> String {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

/// Warns that part of a record is left out by a command that takes the main line alone.
pub fn warn_if_cut_short(study: &Study, text: Text) {
    let end = study.end_from(ROOT);
    if study.children(end).next().is_some() {
        warn(&text.rest_left_out(study.depth(end)));
    }
}

pub fn warn(words: &str) {
    let _ = writeln!(io::stderr(), "noughts: {words}");
}

pub fn convert(
    options: &ConvertArgs,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let given = Given::of(&options.record, board, text);
    if options.to == Format::Lib && io::stdout().is_terminal() {
        return Err(Failure::Usage(text.not_to_a_terminal().into()));
    }
    let mut reading = given.only(given.bytes()?)?;
    if options.to == Format::Lib {
        let encoding = &mut reading.study.about.library_encoding;
        *encoding = encoding.or(given.choices.encoding);
    }
    let written = formats::write(
        &reading,
        options.to,
        text.of_study(&reading.study).rows_from(),
    )
    .map_err(|cause| Failure::Other(text.read_error(&given.source(), &cause.into())))?;
    if matches!(options.to, Format::Moves | Format::Psq) {
        warn_if_cut_short(&reading.study, text);
    }
    let omissions = formats::omissions(&reading.study, options.to);
    if let Some(words) = text.omissions(options.to, &omissions) {
        warn(&words);
    }
    Ok(output.write_all(&written)?)
}
