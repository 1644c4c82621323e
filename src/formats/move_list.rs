//! Moves as people write them down: `1. b2 a1 2.c3`, or run together, `h8i9g7`.

use std::fmt::Display;

use super::board_choice::Stated;
use super::{Cause, Choices, ReadError, Reading, content_lines, result};
use crate::game::study::{CannotAdd, Place, ROOT, Study};
use crate::game::{Ending, Game, Seats};
use crate::rules::{CellName, Choice, GameKind, Grid, Move, RowsFrom, Ruleset, State, notation};

/// Moves do not state their game. It is the flags', or else the usual one; and moves from a forum,
/// which are too wide for that, are nearly always five in a row.
pub(super) fn read(text: &str, choices: Choices) -> Result<Reading, ReadError> {
    let Choices { board, usual, .. } = choices;
    if let Some(moves) = moves_in_link(text) {
        let (kind, _) = board.settle(Stated::default(), GameKind::GOMOKU, &mut Vec::new())?;
        let rows = RowsFrom::Bottom;
        return read_as(kind, moves, Choices { rows, ..choices });
    }
    if board.variant.is_some() || board.size.is_some() || board.win.is_some() {
        return read_as(board.game_or_classic()?, text, choices);
    }
    let with_flag = |kind: GameKind| match kind.rules_of_five().next().unwrap_or(kind).ruleset() {
        _ if !board.exact => kind,
        rules => GameKind::Line(rules.unwrap_or_default().with_exact(true)),
    };
    let (grid, gomoku) = (usual.grid(), GameKind::GOMOKU);
    let is_off =
        |played: Result<Move, Cause>| matches!(played, Ok(Move::At(cell)) if !grid.contains(cell));
    let is_too_wide = grid.area() < gomoku.grid().area()
        && content_lines(text).any(|(_, line)| moves(&line).any(is_off));
    read_as(
        with_flag(if is_too_wide { gomoku } else { usual }),
        text,
        choices,
    )
}

/// Whether a text begins with a move.
pub fn begins(text: &str) -> bool {
    moves(&notation::normalise(text))
        .next()
        .is_some_and(|played| played.is_ok())
}

pub fn is_all_moves(text: &str) -> bool {
    names(&notation::normalise(text)).all(|name| name.is_ok())
}

pub fn ends_with_a_result(text: &str) -> bool {
    split_at_result(&notation::normalise(text)).is_some_and(|(moves, _)| !moves.is_empty())
}

/// The moves in a link such as `https://www.gomocalc.com/#/h8i9`, which is only read.
pub fn moves_in_link(text: &str) -> Option<&str> {
    let is_link = |word: &&str| word.to_ascii_lowercase().contains("gomocalc.com/");
    let line = text
        .lines()
        .find(|line| !line.trim_start().starts_with('#') && is_link(line))?;
    let moves = line
        .split_whitespace()
        .find(is_link)?
        .split_once("#/")
        .unwrap_or_default()
        .1;
    moves.split(|c: char| !c.is_ascii_alphanumeric()).next()
}

fn read_as(kind: GameKind, text: &str, choices: Choices) -> Result<Reading, ReadError> {
    let mut study = Study::new(State::new(kind));
    study.about.rule_source = choices.board.source(kind, false);
    let mut place = study.place(ROOT);
    study.about.counts_from_the_bottom = choices.rows == RowsFrom::Bottom;
    let mut ending = None;
    let mut lines = content_lines(text).peekable();
    while let Some((number, line)) = lines.next() {
        let mut moves = &*line;
        if lines.peek().is_none()
            && let Some((before, stated)) = split_at_result(&line)
            && (place.id != ROOT || !before.is_empty())
        {
            (moves, ending) = (before, stated);
        }
        replay(&mut study, &mut place, moves, choices.rows).map_err(|cause| match cause {
            Cause::NotAMove(word) if study.move_count() == 0 => {
                Cause::UnknownFormat(word).at(number)
            }
            cause => cause.for_a_chosen_board().at(number),
        })?;
    }
    if place.id == ROOT {
        return Err(Cause::Empty.into());
    }
    Ok(Reading::new(study, ending, Vec::new()))
}

/// The moves of a last line, and the result that follows them, such as `1-0`.
fn split_at_result(line: &str) -> Option<(&str, Option<Ending>)> {
    let is_moves = |word: &&str| names(word).all(|name| name.is_ok());
    let words = line.split_inclusive(is_separator);
    let (moves, rest) = line.split_at(words.take_while(is_moves).map(str::len).sum());
    let stated = rest.trim_matches(|c: char| is_separator(c) || "()[]{}.".contains(c));
    // One letter is more likely a move that is cut short than SGF's word for a winner.
    let could_be_a_move =
        (stated.len() < 2 && stated != "*") || names(rest).any(|name| name.is_ok());
    Some((
        moves,
        result::read(stated).ok().filter(|_| !could_be_a_move)?,
    ))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

/// Adds the moves on one normalised line. An error names its cell as it was written.
pub fn replay(
    study: &mut Study,
    place: &mut Place,
    line: &str,
    rows: RowsFrom,
) -> Result<(), Cause> {
    let kind = study.kind();
    for written in names(line) {
        let written = written?;
        let played = study.play(place, written.map(|name| rows.cell(name, kind.grid())));
        played.map_err(|error| match (error, written) {
            (CannotAdd::Illegal(illegal), Move::At(name)) => Cause::IllegalAsWritten(illegal, name),
            (limit, _) => limit.into(),
        })?;
    }
    Ok(())
}

/// The game that these moves begin, if it is one that can be played here. An error comes with the
/// number of its move.
pub fn game(moves_typed: &str, choices: Choices) -> Result<Game, (usize, Cause)> {
    let Choices {
        usual: kind, rows, ..
    } = choices;
    let mut game = Game::new(kind, Seats::TwoPlayers);
    for (number, written) in (1..).zip(names(&notation::normalise(moves_typed))) {
        let played = written.and_then(|written| {
            let name = written
                .cell()
                .ok_or_else(|| Cause::NotAMove(written.to_string()))?;
            game.play(rows.cell(name, kind.grid()))
                .map_err(|illegal| Cause::IllegalAsWritten(illegal, name))
        });
        played.map_err(|cause| (number, cause.for_a_chosen_board()))?;
    }
    Ok(game)
}

/// The moves on one normalised line of our own files, in which rows are counted from the top.
pub(super) fn moves(line: &str) -> impl Iterator<Item = Result<Move, Cause>> {
    names(line).map(|written| Ok(written?.map(|name| RowsFrom::Top.cell(name, Grid::LARGEST))))
}

/// The moves on one normalised line, as they are written.
fn names(line: &str) -> impl Iterator<Item = Result<Move<CellName>, Cause>> {
    let words = line.split(is_separator);
    words.flat_map(|word| {
        let mut rest = without_move_number(word);
        std::iter::from_fn(move || {
            let played = (!rest.is_empty()).then(|| take_move(&mut rest))?;
            Some(played.ok_or_else(|| Cause::NotAMove(word.into())))
        })
    })
}

/// Takes the first of the moves that are run together, or after an error all of them.
fn take_move(rest: &mut &str) -> Option<Move<CellName>> {
    let word = std::mem::take(rest);
    if let Some(after) = ["pass", "--"]
        .iter()
        .find_map(|pass| word.strip_prefix(pass))
    {
        *rest = after;
        return Some(Move::Pass);
    }
    let digits = word.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (name, after) = word.split_at_checked(1 + digits)?;
    let cell = name.parse().ok()?;
    *rest = after;
    Some(Move::At(cell))
}

/// A number counts as a move number only with its dot or bracket: a bare one could be a cell.
pub(super) fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = rest.trim_start_matches(['.', ')']);
    if name.len() < rest.len() { name } else { word }
}

pub fn write(moves: &[impl Display]) -> String {
    moves
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The command that opens this game's position on any machine, whatever is stored there. None
/// during swap2, when the moves do not say whose turn it is.
pub fn command(game: &Game) -> Option<String> {
    let moves = write(game.played()).replace(' ', "");
    (game.start().is_start() && game.stage().is_none()).then_some(())?;
    let mut command = String::from("noughts play");
    if !matches!(game.seats, Seats::Computer { .. }) {
        command += " --two-players";
    }
    match game.kind().board() {
        Some(rules) => {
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
        None => command += &format!(" --variant {}", game.kind().variant().id()),
    }
    Some(format!("{command} {moves}").trim_end().into())
}
