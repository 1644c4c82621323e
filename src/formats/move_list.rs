//! Moves as people write them down: `1. b2 a1 2.c3`, or run together, `h8i9g7`.

use super::{BoardChoice, Cause, ReadError, content_lines};
use crate::game::study::{CannotAdd, NodeId, ROOT, Study};
use crate::game::{Game, Seats};
use crate::rules::{Cell, Choice, GameKind, RowsFrom, Ruleset, State, Variant};

pub(super) fn read(text: &str, board: BoardChoice, rows: RowsFrom) -> Result<Study, ReadError> {
    let mut study = Study::new(State::new(board.game_or_classic()?));
    let mut node = ROOT;
    for (number, line) in content_lines(text) {
        node = replay(&mut study, node, &line, rows).map_err(|cause| match cause {
            Cause::NotAMove(word) if study.node_count() == 1 => {
                Cause::UnknownFormat(word).at(number)
            }
            cause => cause.for_a_chosen_board().at(number),
        })?;
    }
    if node == ROOT {
        Err(Cause::Empty.into())
    } else {
        Ok(study)
    }
}

/// Plays the moves on one normalised line after a node, and returns the last. An error names its
/// cell as it was written.
pub fn replay(
    study: &mut Study,
    mut node: NodeId,
    line: &str,
    rows: RowsFrom,
) -> Result<NodeId, Cause> {
    let kind = study.kind();
    for word in line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')) {
        let cells =
            cells(without_move_number(word)).ok_or_else(|| Cause::NotAMove(word.to_owned()))?;
        for written in cells {
            node = study
                .play(node, rows.name(written, kind))
                .map_err(|error| match error {
                    CannotAdd::Illegal(illegal) => Cause::Illegal(illegal.about(written)),
                    limit => limit.into(),
                })?;
        }
    }
    Ok(node)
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
