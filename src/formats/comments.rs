//! The lines of a text, without the comments that `#` begins.

use crate::rules::notation;

/// The lines that say something, numbered from one, as they were written.
pub fn written_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let says_something = |line: &str| {
        line.chars()
            .find(|&c| !c.is_whitespace() && c != '\u{feff}')
            .is_some_and(|c| notation::narrow(c) != '#')
    };
    (1..)
        .zip(text.lines())
        .filter(move |(_, line)| says_something(line))
}

/// A line without its comment, in normal form.
pub fn content(line: &str) -> String {
    notation::normalise(
        line.split(|c| notation::narrow(c) == '#')
            .next()
            .unwrap_or_default(),
    )
}

pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    written_lines(text).map(|(number, line)| (number, content(line)))
}
