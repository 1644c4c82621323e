//! SGF's tokens. They borrow from the text, and keep its order and its escapes, so that what we do
//! not understand can be written back as it came.

use std::borrow::Cow;

use crate::formats::Cause;
use crate::rules::{Cell, Ruleset};

#[derive(Clone, Debug)]
pub enum Token<'a> {
    Open,
    Close,
    /// The semicolon that begins a node.
    Node,
    Property(Property<'a>),
}

#[derive(Clone, Debug)]
pub struct Property<'a> {
    /// In capitals.
    pub name: Cow<'a, str>,
    /// Each value in its brackets.
    pub spelt: &'a str,
}

/// What is left of a text. It ends after its first error.
#[derive(Clone)]
pub struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, Cause>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.0.trim_start();
        let (token, rest) = match text.as_bytes().first()? {
            b'(' => (Ok(Token::Open), &text[1..]),
            b')' => (Ok(Token::Close), &text[1..]),
            b';' => (Ok(Token::Node), &text[1..]),
            _ => match property(text) {
                Some((property, rest)) => (Ok(Token::Property(property)), rest),
                None => {
                    let start: String = text.chars().take(20).collect();
                    (
                        Err(Cause::Syntax(format!("\"{start}\" is no property"))),
                        "",
                    )
                }
            },
        };
        self.0 = rest;
        Some(token)
    }
}

impl<'a> Tokens<'a> {
    /// The properties that come next, up to the end of their node.
    pub fn properties(self) -> impl Iterator<Item = Property<'a>> {
        self.map_while(|token| match token {
            Ok(Token::Property(property)) => Some(property),
            _ => None,
        })
    }
}

fn property(text: &str) -> Option<(Property<'_>, &str)> {
    let (name, values) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    let values = values.trim_start();
    let (_, mut rest) = first_value(values).filter(|_| !name.is_empty())?;
    while let Some((_, after)) = first_value(rest) {
        rest = after;
    }
    let name = match (
        name.contains(char::is_uppercase),
        name.contains(char::is_lowercase),
    ) {
        (_, false) => name.into(),
        (false, true) => name.to_ascii_uppercase().into(),
        // Old files spell `CP` as `CoPyright`.
        (true, true) => name.replace(char::is_lowercase, "").into(),
    };
    let spelt = &values[..values.len() - rest.len()];
    Some((Property { name, spelt }, rest))
}

/// What is inside the brackets that `text` begins with, and what follows them.
fn first_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('[')?;
    let mut bytes = inside.bytes().enumerate();
    loop {
        match bytes.next()? {
            (_, b'\\') => drop(bytes.next()),
            (end, b']') => return Some((&inside[..end], &inside[end + 1..])),
            _ => {}
        }
    }
}

impl<'a> Property<'a> {
    /// With their escapes.
    pub fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        std::iter::successors(first_value(self.spelt), |&(_, rest)| first_value(rest))
            .map(|(value, _)| value)
    }

    /// The values as a reader sees them, a line for each.
    pub fn text(&self) -> String {
        let lines: String = self.values().map(|value| unescaped(value) + "\n").collect();
        lines.trim().to_owned()
    }
}

pub fn unescaped(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        // A backslash before a line's end is a soft break, and no part of the text.
        text.extend(if c == '\\' {
            chars.next().filter(|&c| c != '\n')
        } else {
            Some(c)
        });
    }
    text
}

/// A property with one value; nothing if that is empty.
pub fn spell(name: &str, value: &str) -> String {
    if value.is_empty() {
        return String::new();
    }
    format!(
        "{name}[{}]",
        value.replace('\\', "\\\\").replace(']', "\\]")
    )
}

pub fn cell(point: &str) -> Result<Cell, Cause> {
    let cell = match *point.trim().as_bytes() {
        [col, row] if col.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            let [col, row] =
                [col, row].map(|letter| usize::from(letter.to_ascii_lowercase() - b'a'));
            Cell::new(row, col)
        }
        _ => None,
    };
    cell.ok_or_else(|| Cause::NotAMove(point.into()))
}

/// One point, or all from `aa:cc`.
pub fn rectangle(points: &str, grid: Ruleset) -> Result<Vec<Cell>, Cause> {
    if points.is_empty() {
        return Ok(Vec::new());
    }
    let (from, to) = points.split_once(':').unwrap_or((points, points));
    let (from, to) = (cell(from)?, cell(to)?);
    if !grid.contains(to) || from.row() > to.row() || from.col() > to.col() {
        return Err(Cause::BadSetup(crate::rules::BadSetup::Misplaced(to)));
    }
    let row = |row| (from.col()..=to.col()).map(move |col| Cell::at(row, col));
    Ok((from.row()..=to.row()).flat_map(row).collect())
}
