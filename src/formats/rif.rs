//! RenjuNet's XML: games that refer to tables of rules and players, any of which may be missing.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Cause, Listed, ReadError, Transcript};
use crate::rules::{GameKind, Mark, Outcome, Ruleset, notation};

/// The database itself needs four.
pub const MAX_NESTING: usize = 32;
/// The category of the rules that are not renju.
const GOMOKU: &str = "2";

#[derive(Default)]
struct RifGame {
    line: usize,
    rule: String,
    players: [String; 2],
    result: String,
    moves: String,
}

#[derive(Default)]
struct Database {
    categories: HashMap<String, String>,
    names: HashMap<String, String>,
    games: Vec<RifGame>,
}

pub fn list(text: &str) -> Result<Vec<Listed>, ReadError> {
    let mut reader = Reader::from_str(text);
    let mut database = Database::default();
    let mut depth = 0;
    let mut is_in_moves = false;
    let mut line = 1;
    loop {
        let from = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| Cause::Syntax(error.to_string()).at(line))?;
        match &event {
            Event::Start(_) if depth == MAX_NESTING => {
                return Err(Cause::TooNested(MAX_NESTING).at(line));
            }
            Event::Start(element) => {
                depth += 1;
                is_in_moves = database.take(element, line);
            }
            Event::Empty(element) => drop(database.take(element, line)),
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                is_in_moves = false;
            }
            Event::Eof if depth > 0 => return Err(Cause::Missing("</game>").at(line)),
            Event::Eof => break,
            _ => {}
        }
        let passed = text
            .get(from..reader.buffer_position() as usize)
            .unwrap_or_default();
        if let (Event::Text(_), true, Some(game)) = (event, is_in_moves, database.games.last_mut())
        {
            game.moves += &format!(" {passed}");
        }
        line += passed.matches('\n').count();
    }
    if database.games.is_empty() {
        return Err(Cause::OtherFormat("XML").into());
    }
    Ok(database
        .games
        .iter()
        .map(|game| Listed::Moves(Box::new(database.transcript(game))))
        .collect())
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let mut all = element.attributes();
    // The check for repeated names takes time by the square of their number.
    let found = all
        .with_checks(false)
        .map_while(Result::ok)
        .find(|found| is_named(found.key.as_ref(), name));
    let Some(found) = found else {
        return String::new();
    };
    let raw = String::from_utf8_lossy(AsRef::<[u8]>::as_ref(&*found.value));
    unescape(&raw).map_or_else(|_| raw.to_string(), String::from)
}

fn is_named(found: impl AsRef<[u8]>, name: &str) -> bool {
    found.as_ref().eq_ignore_ascii_case(name.as_bytes())
}

impl Database {
    /// Returns whether the element holds a game's moves.
    fn take(&mut self, element: &BytesStart, line: usize) -> bool {
        let is = |name| is_named(element.name().as_ref(), name);
        let get = |name| attribute(element, name);
        if is("rule") {
            self.categories.insert(get("id"), get("category"));
        } else if is("player") {
            self.names
                .insert(get("id"), format!("{} {}", get("name"), get("surname")));
        } else if is("game") {
            self.games.push(RifGame {
                line,
                rule: get("rule"),
                players: [get("black"), get("white")],
                result: get("bresult"),
                moves: String::new(),
            });
        }
        is("move")
    }

    fn transcript(&self, game: &RifGame) -> Transcript {
        let kind = match self.categories.get(&game.rule) {
            Some(category) if category == GOMOKU => {
                GameKind::Line(Ruleset::GOMOKU.with_exact(true))
            }
            _ => GameKind::Renju,
        };
        // Names are repeated for every game, so a long one would multiply the file's size.
        let name = |id| self.names.get(id).unwrap_or(id).chars().take(80).collect();
        Transcript {
            line: game.line,
            kind: Ok(kind),
            players: game.players.each_ref().map(name),
            outcome: match game.result.trim() {
                "1" => Some(Outcome::Win(Mark::X)),
                "0" => Some(Outcome::Win(Mark::O)),
                "0.5" => Some(Outcome::Draw),
                _ => None,
            },
            moves: notation::normalise(&game.moves)
                .split_whitespace()
                .map(String::from)
                .collect(),
        }
    }
}
