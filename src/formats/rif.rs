//! RenjuNet's XML: games that refer to tables of rules and players, any of which may be missing.

use std::borrow::Cow;
use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use super::board_choice::Stated;
use super::reading::OPENING_RULE_MOVES;
use super::spans::{Spans, line_at};
use super::transcript::Transcript;
use super::{Cause, ReadError, result};
use crate::rules::GameKind;

/// The database itself needs four.
pub const MAX_NESTING: usize = 32;
/// The category of the rules that are not renju.
const GOMOKU: &str = "2";

/// By their ids.
#[derive(Default)]
pub struct Tables {
    categories: HashMap<String, String>,
    names: HashMap<String, String>,
    /// Each tournament's name and first day.
    tournaments: HashMap<String, [String; 2]>,
}

pub fn list(text: &str, tables: &mut Tables) -> Result<Spans, ReadError> {
    let mut reader = Reader::from_str(text);
    let mut spans = Spans::default();
    let mut depth = 0;
    let mut game = None;
    // Many other kinds of XML have an element named `game`.
    let (mut is_renjunets, mut is_in_moves) = (false, false);
    loop {
        let from = reader.buffer_position() as usize;
        let here = |cause: Cause| cause.at(line_at(text, from));
        let event = reader
            .read_event()
            .map_err(|error| here(Cause::Syntax(error.to_string())))?;
        let to = reader.buffer_position() as usize;
        is_renjunets = is_renjunets
            || match &event {
                Event::Start(element) | Event::Empty(element) => {
                    is_named(element.name(), "game") && !attribute(element, "bresult").is_empty()
                }
                Event::Text(_) | Event::CData(_) => {
                    is_in_moves && !text[from..to].trim().is_empty()
                }
                _ => false,
            };
        is_in_moves = game.is_some()
            && matches!(&event, Event::Start(element) if is_named(element.name(), "move"));
        match &event {
            Event::Start(_) if depth == MAX_NESTING => {
                return Err(here(Cause::TooNested(MAX_NESTING)));
            }
            Event::Start(element) => {
                depth += 1;
                tables.take(element);
                game = is_named(element.name(), "game").then_some(from).or(game);
            }
            Event::Empty(element) if is_named(element.name(), "game") => {
                spans.push(from..to).map_err(here)?
            }
            Event::Empty(element) => tables.take(element),
            Event::End(element) => {
                depth = depth.saturating_sub(1);
                if let Some(start) = game.take_if(|_| is_named(element.name(), "game")) {
                    spans.push(start..to).map_err(here)?;
                }
            }
            Event::Eof if depth > 0 => return Err(here(Cause::Missing("</game>"))),
            Event::Eof if !is_renjunets => return Err(Cause::OtherFormat("XML").into()),
            Event::Eof => return Ok(spans),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let mut all = element.attributes();
    // The check for repeated names takes time by the square of their number.
    let found = all
        .with_checks(false)
        .map_while(Result::ok)
        .find(|found| is_named(found.key, name));
    let Some(found) = found else {
        return String::new();
    };
    let raw = String::from_utf8_lossy(AsRef::<[u8]>::as_ref(&*found.value));
    words(&raw).into()
}

/// The text that XML spells so.
fn words(raw: &str) -> Cow<'_, str> {
    let literal = raw
        .trim()
        .strip_prefix("<![CDATA[")
        .and_then(|rest| rest.strip_suffix("]]>"));
    literal.map_or_else(|| unescape(raw).unwrap_or(raw.into()), Cow::from)
}

fn is_named(found: QName, name: &str) -> bool {
    AsRef::<[u8]>::as_ref(found.as_ref()).eq_ignore_ascii_case(name.as_bytes())
}

impl Tables {
    fn take(&mut self, element: &BytesStart) {
        let get = |name| attribute(element, name);
        // Names are repeated for every game, so a long one would multiply the file's size.
        let short = |name: String| name.chars().take(80).collect();
        if is_named(element.name(), "rule") {
            self.categories.insert(get("id"), get("category"));
        } else if is_named(element.name(), "player") {
            let name = format!("{} {}", get("name"), get("surname"));
            self.names.insert(get("id"), short(name));
        } else if is_named(element.name(), "tournament") {
            self.tournaments
                .insert(get("id"), ["name", "start"].map(get).map(short));
        }
    }

    /// `text` is one `game` element, which [`list`] has found well formed.
    pub fn transcript(&self, text: &str) -> Transcript {
        let mut game = Transcript::new(GameKind::RENJU, OPENING_RULE_MOVES);
        let mut reader = Reader::from_str(text);
        // Where the text of the open element began.
        let mut from = 0;
        loop {
            let to = reader.buffer_position() as usize;
            match reader.read_event() {
                Ok(Event::Start(element) | Event::Empty(element))
                    if is_named(element.name(), "game") =>
                {
                    self.describe(&mut game, &element)
                }
                Ok(Event::Start(_)) => from = reader.buffer_position() as usize,
                Ok(Event::End(element)) if is_named(element.name(), "move") => {
                    game.moves.extend([&*words(&text[from..to]), " "])
                }
                Ok(Event::End(element)) if is_named(element.name(), "info") => {
                    game.comment += &words(&text[from..to])
                }
                Ok(Event::Eof) | Err(_) => return game,
                Ok(_) => {}
            }
        }
    }

    fn describe(&self, game: &mut Transcript, element: &BytesStart) {
        let get = |name| attribute(element, name);
        let rule = self.categories.get(&get("rule")).map(|category| {
            if category == GOMOKU {
                GameKind::EXACTLY_FIVE
            } else {
                GameKind::RENJU
            }
        });
        game.stated = Ok(Stated {
            rule,
            ..Stated::default()
        });
        game.players = ["black", "white"]
            .map(get)
            .map(|id| self.names.get(&id).cloned().unwrap_or(id));
        [game.event, game.date] = self
            .tournaments
            .get(&get("tournament"))
            .cloned()
            .unwrap_or_default();
        game.result = result::read(match get("bresult").trim() {
            "1" | "1.0" => "1-0",
            "0" | "0.0" => "0-1",
            other => other,
        });
    }
}
