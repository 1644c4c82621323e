//! SGF, with variations, comments and set-ups. A point is a column and a row, and `aa` is top left.
//! Whatever else a node holds is kept as it was spelt, and written back.

mod header;
mod markup;
mod read;
mod syntax;
mod write;

pub use self::markup::markup;
pub(super) use self::read::{are_kept_properties, read, title};
pub use self::write::write;
use super::collection::{Spans, line_at};
use super::{Cause, ReadError};

/// Brackets within brackets: more than any study needs.
pub const MAX_NESTING: usize = 2000;

/// Where the next game's opening bracket is. Anything may stand before it.
fn next_game(text: &str) -> Option<usize> {
    let mut starts = text.match_indices('(').map(|(index, _)| index);
    starts.find(|&start| text[start + 1..].trim_start().starts_with(';'))
}

pub(super) fn is_in(text: &str) -> bool {
    let is_in_a_comment = |start: usize| {
        text[..=start]
            .lines()
            .next_back()
            .is_some_and(|line| line.contains('#'))
    };
    next_game(text).is_some_and(|start| !is_in_a_comment(start) || text[start..].contains('['))
}

pub(super) fn list(text: &str) -> Result<Spans, ReadError> {
    let mut spans = Spans::default();
    let mut end = 0;
    while let Some(start) = next_game(&text[end..]).map(|gap| end + gap) {
        let here = |cause: Cause| cause.at(line_at(text, start));
        end = start + game_length(&text[start..]).map_err(here)?;
        spans.push(start..end).map_err(here)?;
    }
    Ok(spans)
}

fn game_length(text: &str) -> Result<usize, Cause> {
    let mut depth = 0;
    let mut is_in_a_value = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match (is_in_a_value, byte) {
            (true, b'\\') => drop(bytes.next()),
            (true, b']') | (false, b'[') => is_in_a_value = !is_in_a_value,
            (false, b'(') if depth == MAX_NESTING => return Err(Cause::TooNested(MAX_NESTING)),
            (false, b'(') => depth += 1,
            (false, b')') if depth == 1 => return Ok(index + 1),
            (false, b')') => depth -= 1,
            _ => {}
        }
    }
    Err(Cause::Missing(")"))
}
