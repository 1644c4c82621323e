//! Piskvork's `.psq` records.

use super::{BoardChoice, Cause, Format, ReadError, Reading, content_lines};
use crate::game::study::Study;
use crate::game::{Game, Seats};
use crate::rules::{Cell, GameKind, Ruleset, Variant, notation};

const HEADER: &str = "piskvorky";

pub fn is_header(line: &str) -> bool {
    line.starts_with(HEADER)
}

pub fn read(text: &str, flags: BoardChoice) -> Result<Reading, ReadError> {
    if let Some(variant) = flags
        .variant
        .filter(|&variant| !matches!(variant, Variant::Standard | Variant::Renju))
    {
        return Err(Cause::Unsuited(".psq", variant).into());
    }
    let lines: Vec<(usize, String)> = content_lines(text).collect();
    let ((number, header), body) = lines.split_first().ok_or(Cause::Empty)?;
    let size = header
        .trim_start_matches(HEADER)
        .split([',', ';'])
        .next()
        .unwrap_or_default();
    let (width, height) =
        notation::size(size).ok_or_else(|| Cause::bad_value("size", size.trim()).at(*number))?;
    let (moves, notes) = body.split_at(
        body.iter()
            .take_while(|(_, line)| point(line).is_some())
            .count(),
    );
    check_notes(notes)?;
    let stated = stated_rule(notes)?;
    let board = BoardChoice {
        variant: stated.variant.or(flags.variant),
        size: Some((height, width)),
        exact: stated.variant.is_none() && (stated.exact || flags.exact),
        ..flags
    };
    let kind = board.game_or_classic().map_err(|cause| cause.at(*number))?;

    let mut game = Game::new(kind, Seats::TwoPlayers);
    for (index, (number, line)) in moves.iter().enumerate() {
        let cell = point(line).and_then(|(x, y)| Cell::new(y.wrapping_sub(1), x.wrapping_sub(1)));
        let played = match cell {
            Some(cell) => game.play_as_recorded(cell).map_err(Cause::Illegal),
            None => Err(Cause::NotAMove(line.clone())),
        };
        match played {
            Ok(()) if game.position().foul().is_some() => break,
            Ok(()) => {}
            // The game was lost by this move.
            Err(cause) if index + 1 == moves.len() => {
                return Ok(Reading {
                    dropped_move: Some(cause.at(*number)),
                    ..Study::of(&game).into()
                });
            }
            Err(cause) => return Err(cause.at(*number)),
        }
    }
    Ok(Study::of(&game).into())
}

/// Writes a game, which must start from the empty board.
pub fn write(game: &Game) -> Result<String, Cause> {
    let rules = match game.kind() {
        GameKind::Line(rules)
            if rules.win() == Ruleset::default_win(rules.rows(), rules.cols()) =>
        {
            rules
        }
        GameKind::Renju => Ruleset::RENJU,
        _ => return Err(Cause::CannotHold(Format::Psq)),
    };
    let mut text = format!("Piskvorky {}x{}, 11:11, 0\n", rules.cols(), rules.rows());
    text.extend(
        game.played()
            .iter()
            .map(|cell| format!("{},{},0\n", cell.col() + 1, cell.row() + 1)),
    );
    // As a tournament's file ends: two names, a number, and the rule.
    Ok(text
        + if rules.is_exact() {
            "X\nO\n-1\n0,Standard\n"
        } else if rules.is_renju() {
            "X\nO\n-1\n0,Renju\n"
        } else {
            "-1\n"
        })
}

/// `x,y` or `x,y,milliseconds`, counted from one.
fn point(line: &str) -> Option<(usize, usize)> {
    let mut fields = line.split(',').map(|field| notation::number(field.trim()));
    Some((fields.next()??, fields.next()??))
}

/// Only names and notes follow the moves. A damaged move must not pass for the end of the game.
fn check_notes(notes: &[(usize, String)]) -> Result<(), ReadError> {
    let Some((number, first)) = notes.first() else {
        return Ok(());
    };
    let is_separator = |c: char| matches!(c, ',' | ';' | ' ' | '\t');
    let is_numbers = first.starts_with(|c: char| c.is_ascii_digit())
        && first.contains(is_separator)
        && first
            .chars()
            .all(|c| c.is_ascii() && !c.is_ascii_alphabetic());
    if is_numbers || notes.iter().any(|(_, line)| point(line).is_some()) {
        return Err(Cause::NotAMove(first.clone()).at(*number));
    }
    Ok(())
}

/// A tournament's file ends with a digit and its group, such as `1,Standard1`, which names the rule.
fn stated_rule(notes: &[(usize, String)]) -> Result<BoardChoice, ReadError> {
    let Some((number, line)) = notes.last() else {
        return Ok(BoardChoice::default());
    };
    let group = match line.split_once(',') {
        Some((digit, group)) if notation::number(digit.trim()).is_some() => group.trim(),
        _ => "",
    };
    if group.starts_with("caro") {
        return Err(Cause::UnknownRule("caro").at(*number));
    }
    Ok(BoardChoice {
        variant: group.starts_with("renju").then_some(Variant::Renju),
        exact: group.starts_with("standard"),
        ..BoardChoice::default()
    })
}
