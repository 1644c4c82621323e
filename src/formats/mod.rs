//! Games to and from text: our own records, move lists, and those of other programs.

mod board_choice;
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
mod tree;

pub use board_choice::BoardChoice;
pub use encoding::{Decoded, Form, MAX_BYTES, read_text};
pub use error::{Cause, ReadError};

use crate::game::study::{NodeId, ROOT, Study};
use crate::game::{Ending, Game, How};
use crate::rules::{Cell, Choice, GameKind, Outcome, RowsFrom, State};

/// How far into a text its format may begin.
const TITLE_LINES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The main line, with the seats and the conduct that only our own records have.
    pub game: Game,
    pub study: Study,
    /// What was wrong with an illegal last move, which has been left out.
    pub dropped_move: Option<ReadError>,
}

impl From<Study> for Reading {
    fn from(mut study: Study) -> Self {
        study.current = study.end_from(ROOT);
        Self {
            game: study.main_game(),
            study,
            dropped_move: None,
        }
    }
}

/// One of a file's games. Its moves are checked only when it is opened, so that one bad game does
/// not hide the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listed {
    Read(Box<Reading>),
    Sgf(sgf::GameText),
    Moves(Box<Transcript>),
}

/// What a list of games shows of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    /// Outside text.
    pub players: [String; 2],
    pub outcome: Option<Outcome>,
    pub moves: usize,
}

/// A game as another program lists it: moves by turns, with rows counted from the bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    line: usize,
    kind: Result<GameKind, Cause>,
    players: [String; 2],
    outcome: Option<Outcome>,
    moves: Vec<String>,
}

impl Listed {
    pub fn title(&self) -> Title {
        let of_reading = |reading: &Reading| Title {
            players: reading.study.players.clone(),
            outcome: reading.game.outcome(),
            moves: reading.game.played().len(),
        };
        match self {
            Self::Read(reading) => of_reading(reading),
            Self::Sgf(source) => source.title(),
            Self::Moves(game) => Title {
                players: game.players.clone(),
                outcome: game.outcome,
                moves: game.moves.len(),
            },
        }
    }

    pub fn open(&self) -> Result<Reading, ReadError> {
        match self {
            Self::Read(reading) => Ok(Reading::clone(reading)),
            Self::Sgf(source) => source.read().map(Reading::from),
            Self::Moves(game) => game
                .read()
                .map(Reading::from)
                .map_err(|cause| cause.at(game.line)),
        }
    }
}

impl Transcript {
    fn read(&self) -> Result<Study, Cause> {
        let mut study = Study::new(State::new(self.kind.clone()?));
        let mut node = ROOT;
        for word in &self.moves {
            node = move_list::replay(&mut study, node, word, RowsFrom::Bottom)?;
        }
        for (side, name) in self.players.iter().enumerate() {
            study.name_player(side, name);
        }
        declare(
            &mut study,
            self.outcome.map(|outcome| Ending {
                outcome,
                how: How::Declared,
            }),
        );
        Ok(study)
    }
}

/// Keeps a stated result, unless the board has one of its own.
fn declare(study: &mut Study, ending: Option<Ending>) {
    if study
        .node(study.end_from(ROOT))
        .position
        .outcome()
        .is_none()
    {
        study.ending = ending;
    }
}

/// The games in a text of any format that we read; there is at least one. `rows` is for move lists.
pub fn read_games(
    text: &str,
    board: BoardChoice,
    rows: RowsFrom,
) -> Result<Vec<Listed>, ReadError> {
    let one = |reading| vec![Listed::Read(Box::new(reading))];
    let games = match DetectedFormat::of(text)? {
        DetectedFormat::Noughts => one(record::read_whole(text)?),
        DetectedFormat::Psq => one(psq::read(text, board)?),
        DetectedFormat::Xml => rif::list(text)?,
        DetectedFormat::PlayOk => playok::list(text),
        DetectedFormat::Sgf => sgf::list(text, board)?,
        DetectedFormat::Moves => one(move_list::read(text, board, rows)?.into()),
    };
    if games.is_empty() {
        Err(Cause::NoGames.into())
    } else {
        Ok(games)
    }
}

/// Whether the text does not state its own board.
pub fn is_move_list(text: &str) -> bool {
    matches!(DetectedFormat::of(text), Ok(DetectedFormat::Moves))
}

/// The formats that we read, told apart by their looks.
enum DetectedFormat {
    Noughts,
    Psq,
    Xml,
    PlayOk,
    Sgf,
    Moves,
}

impl DetectedFormat {
    fn of(text: &str) -> Result<Self, Cause> {
        let (_, first) = content_lines(text).next().ok_or(Cause::Empty)?;
        if let Some(name) = other_format(&first) {
            return Err(Cause::OtherFormat(name));
        }
        // The other programs' formats may stand under a title.
        let by_start = |(_, line): (usize, String)| match line.chars().next() {
            Some('<') => Some(Self::Xml),
            Some('(') if sgf::is_in(text) => Some(Self::Sgf),
            _ => playok::tag(&line).map(|_| Self::PlayOk),
        };
        Ok(if record::is_header(&first) {
            Self::Noughts
        } else if psq::is_header(&first) {
            Self::Psq
        } else {
            let otherwise = if sgf::is_in(text) {
                Self::Sgf
            } else {
                Self::Moves
            };
            content_lines(text)
                .take(TITLE_LINES)
                .find_map(by_start)
                .unwrap_or(otherwise)
        })
    }
}

/// Formats that people may well have, known by how they begin.
fn other_format(first_line: &str) -> Option<&'static str> {
    [
        ("<!doctype html", "HTML"),
        ("<html", "HTML"),
        ("{", "JSON"),
        ("[{", "JSON"),
        ("%pdf", "PDF"),
    ]
    .into_iter()
    .find(|(start, _)| first_line.starts_with(start))
    .map(|(_, name)| name)
}

/// The same, for a file that could not be read, by the end of its name.
pub fn other_format_named(file: &std::path::Path) -> Option<&'static str> {
    Some(match file.extension()?.to_ascii_lowercase().to_str()? {
        "lib" => "RenLib",
        "pos" => "Yixin .pos",
        "db" => "Yixin database",
        "bdt" => "RenjuBase .bdt",
        "wzq" => ".wzq",
        "zip" | "gz" | "7z" | "rar" => "archive",
        _ => return None,
    })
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
        Format::Psq => psq::write(game),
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

/// The lines that say something, numbered from one, without comments and in normal form.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    let normal = text.lines().map(crate::rules::notation::normalise);
    let bare = normal.map(|line| line.split('#').next().unwrap_or_default().trim().to_owned());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}
