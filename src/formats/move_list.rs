//! Moves as people write them down: `1. b2 a1 2.c3`, or run together, `h8i9g7`.

use super::{BoardChoice, Cause, ReadError, Reading, Warning, content_lines};
use crate::game::study::{CannotAdd, Place, ROOT, Study};
use crate::game::{Game, Seats};
use crate::rules::{Cell, Choice, GameKind, RowsFrom, Ruleset, State, Variant};

pub(super) fn read(text: &str, board: BoardChoice, rows: RowsFrom) -> Result<Reading, ReadError> {
    let mut study = Study::new(State::new(board.game_or_classic()?));
    let mut place = study.place(ROOT);
    let mut warning = None;
    for (number, line) in content_lines(text) {
        let left_out =
            replay(&mut study, &mut place, &line, rows).map_err(|cause| match cause {
                Cause::NotAMove(word) if study.node_count() == 1 => {
                    Cause::UnknownFormat(word).at(number)
                }
                cause => cause.for_a_chosen_board().at(number),
            })?;
        warning = warning.or(left_out);
    }
    if place.id == ROOT {
        return Err(Cause::Empty.into());
    }
    Ok(Reading::new(study, None, warning.into_iter().collect()))
}

/// Plays the moves on one normalised line, and warns if any is left out. An error names its cell as
/// it was written.
pub fn replay(
    study: &mut Study,
    place: &mut Place,
    line: &str,
    rows: RowsFrom,
) -> Result<Option<Warning>, Cause> {
    let kind = study.kind();
    let mut warning = None;
    for word in line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')) {
        let cells =
            cells(without_move_number(word)).ok_or_else(|| Cause::NotAMove(word.to_owned()))?;
        for written in cells {
            if place.position.foul().is_some() {
                warning = Some(Warning::MovesAfterFoul);
            }
            study
                .play(place, rows.name(written, kind))
                .map_err(|error| match error {
                    CannotAdd::Illegal(illegal) => Cause::Illegal(illegal.about(written)),
                    limit => limit.into(),
                })?;
        }
    }
    Ok(warning)
}

/// Reads moves that do not state their game. Those from a forum are nearly always five in a row.
pub fn in_this_game_or_gomoku<T, E>(
    kind: GameKind,
    read: impl Fn(GameKind) -> Result<T, E>,
) -> Result<T, E> {
    read(kind).or_else(|error| match kind.grid().area() < Ruleset::GOMOKU.area() {
        true => read(GameKind::Line(Ruleset::GOMOKU)).map_err(|_| error),
        false => Err(error),
    })
}

/// The cells of one word, each of which starts at a letter.
fn cells(word: &str) -> Option<Vec<Cell>> {
    let names = word
        .as_bytes()
        .chunk_by(|_, next| !next.is_ascii_alphabetic());
    names
        .map(|name| str::from_utf8(name).ok()?.parse().ok())
        .collect()
}

/// A number counts as a move number only with its dot or bracket: a bare one could be a cell.
pub(super) fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = rest.trim_start_matches(['.', ')']);
    if name.len() < rest.len() { name } else { word }
}

pub fn write(moves: &[Cell]) -> String {
    moves
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The moves run together, as other programs take them; none for a game that was set up.
pub fn string(game: &Game, rows: RowsFrom) -> Option<String> {
    let names = game
        .played()
        .iter()
        .map(|&cell| rows.name(cell, game.kind()).to_string());
    game.start().is_start().then(|| names.collect())
}

/// The command that opens this game's position on any machine, whatever is stored there. None
/// during swap2, when the moves do not say whose turn it is.
pub fn command(game: &Game) -> Option<String> {
    let moves = string(game, RowsFrom::Top).filter(|_| game.stage().is_none())?;
    let mut command = String::from("noughts play");
    if !matches!(game.seats, Seats::Computer { .. }) {
        command += " --two-players";
    }
    match game.kind() {
        GameKind::Line(rules) => {
            command += &format!(" --size {}", rules.rows());
            if rules.cols() != rules.rows() {
                command += &format!("x{}", rules.cols());
            }
            if rules.win() != Ruleset::default_win(rules.rows(), rules.cols()) {
                command += &format!(" --win {}", rules.win());
            }
            if rules.is_exact() {
                command += " --exact";
            }
        }
        kind => command += &format!(" --variant {}", Variant::of(kind).id()),
    }
    Some(format!("{command} {moves}").trim_end().into())
}
