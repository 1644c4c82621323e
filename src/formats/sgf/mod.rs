//! SGF, with variations, comments and set-ups. A point is a column and a row, and `aa` is top left.

mod read;
mod write;

pub use self::write::write;
use super::{BoardChoice, Cause, Listed, ReadError};
use crate::game::study::{MAX_MOVES, MAX_NODES};

/// Along one line: the moves, and room for nodes that hold none.
pub const MAX_NESTING: usize = 2 * MAX_MOVES;
/// Our own property for a win length that is not the board's usual one.
const WIN_LENGTH: &str = "KR";

/// The text of one game of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameText {
    /// The game's text, after its opening bracket and with its closing one.
    text: String,
    line: usize,
    flags: BoardChoice,
}

/// Where the next game begins, after its opening bracket. Anything may stand before it.
fn next_game(text: &str) -> Option<usize> {
    let mut starts = text.match_indices('(').map(|(index, _)| index + 1);
    starts.find(|&start| text[start..].trim_start().starts_with(';'))
}

pub(super) fn is_in(text: &str) -> bool {
    let is_in_a_comment = |start: usize| {
        text[..start]
            .lines()
            .next_back()
            .is_some_and(|line| line.contains('#'))
    };
    next_game(text).is_some_and(|start| !is_in_a_comment(start) || text[start..].contains('['))
}

pub(super) fn list(mut text: &str, flags: BoardChoice) -> Result<Vec<Listed>, ReadError> {
    let mut games = Vec::new();
    let mut line = 1;
    while let Some(start) = next_game(text) {
        line += text[..start].matches('\n').count();
        let length = game_length(&text[start..]).map_err(|cause| cause.at(line))?;
        let (game, rest) = text[start..].split_at(length);
        games.push(Listed::Sgf(GameText {
            text: game.into(),
            line,
            flags,
        }));
        line += game.matches('\n').count();
        text = rest;
    }
    Ok(games)
}

/// Finds a game's end and checks its limits, before the parser builds a tree of any depth.
fn game_length(text: &str) -> Result<usize, Cause> {
    // For each open bracket, how many nodes lay on the line when it opened.
    let mut open = vec![0];
    let mut depth = 0;
    let mut nodes = 0;
    let mut is_in_a_value = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match (is_in_a_value, byte) {
            (true, b'\\') => drop(bytes.next()),
            (true, b']') | (false, b'[') => is_in_a_value = !is_in_a_value,
            (false, b'(') => open.push(depth),
            (false, b')') => depth = open.pop().unwrap_or(0),
            (false, b';') => {
                depth += 1;
                nodes += 1;
            }
            _ => {}
        }
        if open.is_empty() {
            return Ok(index + 1);
        } else if depth.max(open.len()) > MAX_NESTING {
            return Err(Cause::TooNested(MAX_NESTING));
        } else if nodes > MAX_NODES {
            return Err(Cause::TooManyNodes);
        }
    }
    Err(Cause::Missing(")"))
}
