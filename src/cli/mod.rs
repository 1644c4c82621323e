//! Arguments, wiring and exit codes.

mod analyse;
mod arguments;
mod chinese;
mod environment;
mod manual;
mod play;
mod players;
mod position;
mod progress;
mod records;
mod review;
mod stats;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;

pub use self::arguments::Arguments;
use self::arguments::{Command, StrengthArgs};
use crate::engine::Strength;
use crate::formats::{BoardChoice, Cause, move_list};
use crate::game::Game;
use crate::rules::{Cell, GameKind, Ruleset, Variant};
use crate::store::{Folders, Language, Store};
use crate::text::{Text, printable};

enum Failure {
    /// Bad arguments: exit code 2.
    Usage(String),
    Other(String),
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Runs the `noughts` program on this process's arguments.
pub fn run() -> ExitCode {
    if !environment::has_own_window() {
        return run_command();
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        keep_window_open();
    }));
    let code = run_command();
    if code != ExitCode::SUCCESS {
        keep_window_open();
    }
    code
}

fn keep_window_open() {
    let _ = writeln!(
        io::stderr(),
        "{}",
        Text::new(language(None)).press_enter_to_close()
    );
    let _ = io::stdin().read_line(&mut String::new());
}

fn run_command() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // Gomocup managers start an engine under such a name, with no arguments.
    let program = words.first().and_then(|path| Path::new(path).file_name());
    if words.len() == 1
        && program.is_some_and(|name| {
            name.to_string_lossy()
                .to_ascii_lowercase()
                .starts_with("pbrain-")
        })
    {
        words.push("gomocup".into());
    }
    let arguments = match Arguments::read(&words) {
        Ok(arguments) => arguments,
        Err(error) => {
            // clap quotes arguments in its errors, so it is given copies with control characters escaped.
            let harmless = |word: &OsString| printable(&word.to_string_lossy()).into();
            let harmless: Vec<OsString> = words.iter().map(harmless).collect();
            let error = Arguments::read(&harmless).err().unwrap_or(error);
            if language(Arguments::language_among(&words)) == Language::Chinese {
                let words = chinese::explain(&error, &harmless);
                let _ = if error.use_stderr() {
                    write!(io::stderr(), "{words}")
                } else {
                    write!(io::stdout(), "{words}")
                };
            } else {
                let _ = error.print();
            }
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let flag = arguments.common().language;
    let (code, message) = match dispatch(&arguments) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Io(error)) => (1, Text::new(language(flag)).system_error(error.kind())),
        Err(Failure::Other(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    let _ = writeln!(io::stderr(), "noughts: {message}");
    ExitCode::from(code)
}

/// The flag's, else the stored one, else the locale's.
fn language(flag: Option<Language>) -> Language {
    flag.or_else(|| Store::new(Folders::locate()).settings().ok()?.language)
        .unwrap_or_else(environment::language)
}

fn dispatch(arguments: &Arguments) -> Result<(), Failure> {
    let common = arguments.common();
    let board = common.board;
    let text = || common.text(language(common.language));
    let output = &mut io::stdout();
    match &arguments.command {
        None => play::play(None, common)?,
        Some(Command::Play(options)) => play::play(Some(options), common)?,
        Some(Command::Daily { plain, day }) => play::daily(day.as_deref(), *plain, common)?,
        Some(Command::Host(options)) => play::host(options, common)?,
        Some(Command::Join(options)) => play::join(options, common)?,
        Some(Command::Move(options)) => position::print_move(options, board, text(), output)?,
        Some(Command::Solve(options)) => position::solve(options, board, text(), output)?,
        Some(Command::Review(options)) => review::run(options, board, text(), output)?,
        Some(Command::Analyse(options)) => analyse::run(options, common, output)?,
        Some(Command::Convert(options)) => records::convert(options, board, text(), output)?,
        Some(Command::Stats { json }) => stats::run(*json, common, text(), output)?,
        Some(Command::Gomocup(threads)) => {
            let rules = match suited(board.game(Variant::Standard, Ruleset::GOMOKU), text())? {
                GameKind::Line(rules) => rules,
                kind => return suited(Err(Cause::Unsuited("gomocup", kind)), text()),
            };
            crate::gomocup::run(
                io::BufReader::new(io::stdin()),
                output,
                threads.count(),
                rules,
            )?;
        }
        Some(Command::Completions { shell }) => {
            // Gathered first, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "noughts", &mut script);
            output.write_all(&script)?;
        }
        Some(Command::Man) => manual::run(output)?,
    }
    Ok(output.flush()?)
}

/// Board flags that name no game are a bad argument.
fn suited<T>(choice: Result<T, Cause>, text: Text) -> Result<T, Failure> {
    choice.map_err(|cause| Failure::Usage(text.cause(&cause)))
}

/// The game that `MOVE` arguments spell.
fn game_of(moves: &[String], kind: GameKind, text: Text) -> Result<Game, Failure> {
    move_list::game(
        &moves.join(" "),
        text.record_choices(BoardChoice::of(kind), kind),
    )
    .map_err(|(number, cause)| Failure::Usage(text.in_move(number, &text.cause(&cause))))
}

/// The level that `--strength` asks for, if it suits the game.
fn strength(flag: &StrengthArgs, kind: GameKind, text: Text) -> Result<Option<Strength>, Failure> {
    match flag.strength {
        Some(_) if !kind.has_strengths() => Err(Failure::Usage(format!(
            "--strength: {}",
            text.needs_large_board()
        ))),
        strength => Ok(strength.and_then(Strength::new)),
    }
}

/// Cells for JSON.
fn names(cells: &[Cell], text: Text) -> Vec<String> {
    cells
        .iter()
        .map(|&cell| text.name(cell).to_string())
        .collect()
}

/// A share for JSON, without the noise of its last digits.
fn rounded(share: f32) -> f64 {
    (f64::from(share) * 1000.0).round() / 1000.0
}
