//! The fields of our own record that hold the rest of a study, beside its main line.
//!
//! Nodes are numbered as they appear: the start is 0, and the main line's moves follow.

use std::fmt::Write;

use super::fields::split_field;
use super::{Cause, ReadError, content, move_list, sgf, written_lines};
use crate::game::study::{MAX_BRANCH_DEPTH, NodeId, Place, ROOT, Step, Study};
use crate::rules::{GameKind, Move, Setup, State, notation};

/// These come first, so that a list of studies need read no further.
pub const TITLES: [&str; 4] = ["name", "x name", "o name", "moves in all"];
pub const SHOWING: &str = "showing";
pub const REPEATED: [&str; 4] = ["variation", "setup", "comment", "sgf"];

/// Users' text is a JSON string, which keeps its case and cannot end its line.
fn push_quoted(record: &mut Vec<u8>, text: &str) {
    record.reserve(text.len() + 64);
    serde_json::to_writer(&mut *record, text).expect("a string always serialises");
    record.push(b'\n');
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn unquoted(value: &str) -> Option<String> {
    let strings = serde_json::Deserializer::from_str(&value[value.find('"')?..]);
    strings.into_iter().next()?.ok()
}

pub fn titles(study: &Study) -> [String; 4] {
    let title = |text: &str| match text {
        "" => String::new(),
        text => quoted(text),
    };
    let [x, o] = &study.about.players;
    [
        title(&study.about.name),
        title(x),
        title(o),
        study.move_count().to_string(),
    ]
}

/// The moves by which the main line leaves the start, before any set-up.
pub fn first_moves(study: &Study) -> impl Iterator<Item = Move> {
    study
        .line_from(ROOT)
        .skip(1)
        .map_while(|id| study.step(id).played())
}

pub fn write(study: &Study, mut record: String) -> String {
    let first_moves = first_moves(study).count();
    // The number of each node from the start to the one being written.
    let mut path: Vec<usize> = Vec::new();
    let (mut showing, mut is_in_a_variation) = (0, false);
    for (number, id) in study.preorder(ROOT).enumerate() {
        path.truncate(study.depth(id));
        let parent = path.last().copied().unwrap_or(0);
        path.push(number);
        showing = if id == study.current { number } else { showing };
        let _ = match study.step(id) {
            _ if number <= first_moves => continue,
            Step::Move(_, played) if is_in_a_variation && parent + 1 == number => {
                record.pop();
                writeln!(record, " {played}")
            }
            Step::Move(_, played) => writeln!(record, "variation: {parent}: {played}"),
            Step::SetUp(position) => writeln!(record, "setup: {parent}: {}", Setup::of(position)),
        };
        is_in_a_variation = study.step(id).played().is_some();
    }
    let mut record = record.into_bytes();
    for (number, id) in study.preorder(ROOT).enumerate() {
        for (field, text) in [
            ("comment", study.comment(id)),
            ("sgf", study.properties(id)),
        ] {
            if !text.is_empty() {
                record.extend(format!("{field}: {number}: ").bytes());
                push_quoted(&mut record, text);
            }
        }
    }
    if showing != first_moves {
        record.extend(format!("{SHOWING}: {showing}\n").bytes());
    }
    String::from_utf8(record).expect("only text was written")
}

pub fn position(kind: GameKind, field: &str, value: &str) -> Result<State, Cause> {
    let setup = Setup::parse(kind, value).ok_or_else(|| Cause::bad_value(field, value))?;
    setup.state().map_err(Cause::BadSetup)
}

/// Adds these fields to a study that has its main line. `text` is the whole record.
pub fn read(text: &str, study: &mut Study) -> Result<(), ReadError> {
    let mut path = Vec::new();
    for (number, line) in written_lines(text) {
        let (field, value) = split_field(line);
        take(&field, value, study, &mut path).map_err(|cause| cause.at(number))?;
    }
    Ok(())
}

/// `path` holds the places from the root to the last node added. In a file in preorder, the next
/// line branches off at one of them.
fn take(field: &str, value: &str, study: &mut Study, path: &mut Vec<Place>) -> Result<(), Cause> {
    let bad = || Cause::bad_value(field, &content(value));
    let words = || unquoted(value).ok_or_else(bad);
    let (node, rest) = value.split_once([':', '：']).unwrap_or((value, ""));
    let last = study.move_count();
    let node = || -> Result<NodeId, Cause> {
        let number = notation::number(node.trim()).or_else(|| notation::number(&content(node)));
        number.filter(|&node| node <= last).ok_or_else(bad)
    };
    match field {
        "name" => study.rename(&words()?),
        "x name" => study.name_player(0, &words()?),
        "o name" => study.name_player(1, &words()?),
        SHOWING => study.current = node()?,
        "comment" => study.add_comment(node()?, words()?),
        "sgf" => {
            let spelt = words()?;
            if !sgf::are_kept_properties(&spelt) {
                return Err(Cause::bad_value(field, &spelt));
            }
            study.keep_properties(node()?, spelt);
        }
        "variation" => {
            let from = node()?;
            if study.step(from).played().is_some() && study.depth(from) > MAX_BRANCH_DEPTH {
                return Err(Cause::BranchTooLate);
            }
            while path.pop_if(|place| place.id != from).is_some() {}
            let mut place = path.pop().unwrap_or_else(|| study.place(from));
            for played in move_list::moves(&content(rest)) {
                if path.len() <= MAX_BRANCH_DEPTH {
                    path.push(place.clone());
                }
                study.play(&mut place, played?)?;
            }
        }
        "setup" => {
            let position = position(study.kind(), field, &content(rest))?;
            path.push(study.branch_off(node()?, position)?);
            path.truncate(MAX_BRANCH_DEPTH);
        }
        _ => {}
    }
    Ok(())
}
