//! SGF, with variations, comments and set-ups. A point is a column and a row, and `aa` is top left.
//! Whatever else a node holds is kept as it was spelt, and written back.

mod header;
mod kept;
mod markup;
mod read;
mod rule_names;
mod syntax;
mod write;

pub use self::header::game_info;
pub(super) use self::header::players;
pub(super) use self::markup::{Drawing, label, triangle};
pub use self::markup::{MoveSign, delete_with_its_label, markup, sign_move};
pub(super) use self::read::{are_kept_properties, read};
#[cfg(test)]
pub use self::syntax::MAX_NESTING;
pub use self::syntax::spell;
pub(super) use self::syntax::{game_length, kept_point, point};
pub use self::write::write;
use super::spans::{Spans, line_at};
use super::{Cause, ReadError};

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
        end = match game_length(&text[start..]) {
            // The last game is cut short, which must not hide those before it.
            Err(Cause::Missing(_)) => text.len(),
            length => start + length.map_err(here)?,
        };
        spans.push(start..end).map_err(here)?;
    }
    Ok(spans)
}

/// In an encoding that is not known, a backslash may be the second byte of a character. Read as an
/// escape, it would swallow the end of its value, and the next move with it.
pub(super) fn may_hide_an_escape(text: &str) -> bool {
    let mut pairs = text.as_bytes().windows(2);
    pairs.any(|pair| !pair[0].is_ascii() && pair[1] == b'\\')
}
