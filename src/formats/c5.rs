//! The records of China's computer games championship:
//! `{[C5][first player][second player][result][date and place][event];B(H,8);W(I,9)}`.

use super::board_choice::Stated;
use super::reading::OPENING_RULE_MOVES;
use super::spans::Spans;
use super::transcript::Transcript;
use super::{Cause, result};
use crate::rules::{GameKind, notation};

const START: &str = "{[c5]";

pub fn begins(text: &str) -> bool {
    text.get(..START.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(START))
}

pub fn list(text: &str) -> Result<Spans, Cause> {
    let starts = text.match_indices('{').map(|(start, _)| start);
    Spans::between(starts.filter(|&start| begins(&text[start..])), text.len())
}

/// A field of the header, whose brackets one writer leaves out. None once the moves begin.
fn take_field<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start();
    let (field, after) = match text.strip_prefix('[') {
        Some(inside) => inside.split_once(']')?,
        None => {
            let (bare, after) = text.split_at(text.find(['[', ';', '(', '}'])?);
            (!bare.is_empty() && !after.starts_with('(')).then_some((bare, after))?
        }
    };
    *rest = after;
    Some(field)
}

pub fn transcript(text: &str) -> Transcript {
    let mut rest = &text[START.len()..];
    let [first, second, outcome, date, event] =
        [(); 5].map(|()| take_field(&mut rest).unwrap_or_default());
    let body = notation::normalise(rest);
    let moves = body
        .split('}')
        .next()
        .unwrap_or_default()
        .split(';')
        .filter_map(|step| {
            // A move may be followed by its writer's opinion, as in `B(J,10)MARK[1]`.
            let point = step
                .trim_start()
                .strip_prefix(['b', 'w'])?
                .split(')')
                .next()?;
            Some(point.replace(['(', ',', ' '], "") + " ")
        });
    Transcript {
        stated: if body.contains('}') {
            Ok(Stated::default())
        } else {
            Err(Cause::Missing("}"))
        },
        players: [first.into(), second.into()],
        result: result::read(outcome),
        date: date.into(),
        event: event.into(),
        moves: moves.collect(),
        ..Transcript::new(GameKind::RENJU, OPENING_RULE_MOVES)
    }
}
