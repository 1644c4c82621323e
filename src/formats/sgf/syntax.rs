//! SGF's tokens. They borrow from the text, and keep its order and its escapes, so that what we do
//! not understand can be written back as it came.

use std::borrow::Cow;

use crate::formats::{Cause, MAX_PART_BYTES};
use crate::rules::{Cell, Grid, Mark};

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
    /// As far as the end of the line that takes each first variation.
    pub fn main_line(self) -> impl Iterator<Item = Token<'a>> {
        self.map_while(Result::ok)
            .take_while(|token| !matches!(token, Token::Close))
    }

    /// Takes the next token only if it is a property.
    pub fn next_property(&mut self) -> Option<Property<'a>> {
        let (property, rest) = property(self.0.trim_start())?;
        self.0 = rest;
        Some(property)
    }

    /// The properties that come next, up to the end of their node.
    pub fn properties(mut self) -> impl Iterator<Item = Property<'a>> {
        std::iter::from_fn(move || self.next_property())
    }
}

fn property(text: &str) -> Option<(Property<'_>, &str)> {
    let (name, values) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    let values = values.trim_start();
    if name.is_empty() {
        return None;
    }
    let (_, mut rest) = first_value(values)?;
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
    let end = value_length(inside)?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// How far it is to the bracket that ends a value. Some writers do not escape a pair of brackets, as
/// in `PB[[Club]Ann]`, so one that closes such a pair ends it only if SGF can go on from there.
pub fn value_length(inside: &str) -> Option<usize> {
    let mut open = 0;
    let mut bytes = inside.bytes().enumerate();
    loop {
        match bytes.next()? {
            (_, b'\\') => drop(bytes.next()),
            (_, b'[') => open += 1,
            (end, b']') if open == 0 || can_follow_a_value(&inside[end + 1..]) => return Some(end),
            (_, b']') => open -= 1,
            _ => {}
        }
    }
}

fn can_follow_a_value(text: &str) -> bool {
    let text = text.trim_start();
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    text.is_empty() || text.starts_with([';', '(', ')']) || after_name.trim_start().starts_with('[')
}

impl<'a> Property<'a> {
    /// With their escapes.
    pub fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        std::iter::successors(first_value(self.spelt), |&(_, rest)| first_value(rest))
            .map(|(value, _)| value)
    }

    /// The values as a reader sees them, a line for each.
    pub fn text(&self) -> String {
        let mut lines = self.values().map(unescaped);
        let mut text = lines.next().unwrap_or_default();
        for line in lines {
            text.extend(["\n", &line]);
        }
        text.truncate(text.trim_end().len());
        text.drain(..text.len() - text.trim_start().len());
        text
    }

    /// With any bracket that its writer did not escape escaped.
    pub fn respelt(&self) -> String {
        let mut spelt = self.name.to_string();
        for value in self.values() {
            match value.contains('[') && value.contains(']') {
                true => spelt += &spell("", &unescaped(value)),
                false => spelt.extend(["[", value, "]"]),
            }
        }
        spelt
    }
}

pub fn unescaped(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut rest = value;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let mut chars = escaped.chars();
        text += plain;
        // A backslash before a line's end is a soft break, and no part of the text.
        text.extend(chars.next().filter(|&c| c != '\n'));
        rest = chars.as_str();
    }
    text + rest
}

/// A property with one value; nothing if that is empty.
pub fn spell(name: &str, value: &str) -> String {
    let mut spelt = String::new();
    push_property(&mut spelt, name, value);
    spelt
}

pub fn push_property(sgf: &mut String, name: &str, value: &str) {
    if value.is_empty() {
        return;
    }
    sgf.reserve(name.len() + value.len() + 2);
    sgf.extend([name, "["]);
    for part in value.split_inclusive(['\\', ']']) {
        match part.strip_suffix(['\\', ']']) {
            Some(plain) => sgf.extend([plain, "\\", &part[plain.len()..]]),
            None => *sgf += part,
        }
    }
    sgf.push(']');
}

pub fn point(cell: Cell) -> String {
    [cell.col(), cell.row()]
        .map(Cell::col_letter)
        .iter()
        .collect()
}

pub fn colour(mark: Mark) -> &'static str {
    match mark {
        Mark::X => "B",
        Mark::O => "W",
    }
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

/// The point of a property among those that a node keeps.
pub fn kept_point(properties: &str, name: &str) -> Option<Cell> {
    let property = Tokens(properties)
        .properties()
        .find(|property| property.name == name)?;
    cell(&property.text()).ok()
}

/// One point, or all from `aa:cc`.
pub fn rectangle(points: &str, grid: Grid) -> Result<Vec<Cell>, Cause> {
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

/// Brackets within brackets: more than any study needs.
pub const MAX_NESTING: usize = 2000;

pub fn game_length(text: &str) -> Result<usize, Cause> {
    let (mut depth, mut at, mut node) = (0, 0, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        at += 1;
        match byte {
            _ if at - node > MAX_PART_BYTES => return Err(Cause::PartTooLarge(MAX_PART_BYTES)),
            b';' => node = at,
            b'[' => at += 1 + value_length(&text[at..]).ok_or(Cause::Missing(")"))?,
            b'(' if depth == MAX_NESTING => return Err(Cause::TooNested(MAX_NESTING)),
            b'(' => depth += 1,
            b')' if depth == 1 => return Ok(at),
            b')' => depth -= 1,
            _ => {}
        }
    }
    Err(Cause::Missing(")"))
}
