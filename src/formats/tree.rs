//! The fields of our own record that hold the rest of a study, beside its main line.
//!
//! Nodes are numbered as they appear: the start is 0, and the main line's moves follow.

use super::fields::Fields;
use super::{Cause, ReadError, move_list, sgf};
use crate::game::study::{MAX_BRANCH_DEPTH, NodeId, ROOT, Step, Study};
use crate::rules::{GameKind, RowsFrom, Setup, State, notation};

pub const SINGLE: [&str; 3] = ["x name", "o name", "showing"];
pub const REPEATED: [&str; 4] = ["variation", "setup", "comment", "sgf"];

/// Users' text is a JSON string, which keeps its case and cannot end its line.
fn quoted(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

pub fn write(study: &Study) -> Vec<(&'static str, String)> {
    let study = study.tidied();
    let end = study.end_from(ROOT);
    let mut fields = vec![
        ("x name", quoted(&study.players[0])),
        ("o name", quoted(&study.players[1])),
    ];
    let mut id = end + 1;
    while id < study.node_count() {
        let node = study.node(id);
        if let Step::SetUp(position) = &node.step {
            fields.push(("setup", format!("{}: {}", node.parent, Setup::of(position))));
        } else {
            let last = study.end_from(id);
            let moves: Vec<_> = (id..=last).filter_map(|id| study.node(id).cell()).collect();
            fields.push((
                "variation",
                format!("{}: {}", node.parent, move_list::write(&moves)),
            ));
            id = last;
        }
        id += 1;
    }
    for id in 0..study.node_count() {
        let node = study.node(id);
        for (field, text) in [("comment", &node.comment), ("sgf", &node.properties)] {
            if !text.is_empty() {
                fields.push((field, format!("{id}: {}", quoted(text))));
            }
        }
    }
    if study.current != end {
        fields.push(("showing", study.current.to_string()));
    }
    fields
}

pub fn position(kind: GameKind, field: &str, value: &str) -> Result<State, Cause> {
    let setup = Setup::parse(kind, value).ok_or_else(|| Cause::bad_value(field, value))?;
    setup.state().map_err(Cause::BadSetup)
}

/// Adds these fields to a study that has its main line. `text` is the whole record.
pub fn read(fields: &Fields, text: &str, study: &mut Study) -> Result<(), ReadError> {
    let mut lines = (1..).zip(text.lines());
    for (field, number, value) in fields.all() {
        let (_, line) = lines.find(|&(at, _)| at == number).unwrap_or_default();
        // The value as it was written, and not in normal form.
        let words = || {
            let mut strings =
                serde_json::Deserializer::from_str(&line[line.find('"')?..]).into_iter::<String>();
            strings.next()?.ok()
        };
        let words = || words().ok_or_else(|| Cause::bad_value(field, value));
        let (node, rest) = value.split_once(':').unwrap_or((value, ""));
        let node: Option<NodeId> =
            notation::number(node.trim()).filter(|&node| node < study.node_count());
        let node = || node.ok_or_else(|| Cause::bad_value(field, value));
        let mut take = || -> Result<(), Cause> {
            match field {
                "x name" => study.name_player(0, &words()?),
                "o name" => study.name_player(1, &words()?),
                "showing" => study.current = node()?,
                "comment" => study.comment(node()?, &words()?),
                "sgf" => {
                    let spelt = words()?;
                    if !sgf::are_kept_properties(&spelt) {
                        return Err(Cause::bad_value(field, &spelt));
                    }
                    study.keep_property(node()?, &spelt);
                }
                "variation" => {
                    let from = study.node(node()?);
                    if from.cell().is_some() && from.depth > MAX_BRANCH_DEPTH {
                        return Err(Cause::BranchTooLate);
                    }
                    move_list::replay(study, &mut study.place(node()?), rest, RowsFrom::Top)?;
                }
                "setup" => drop(study.branch_off(node()?, position(study.kind(), field, rest)?)?),
                _ => {}
            }
            Ok(())
        };
        take().map_err(|cause| cause.at(number))?;
    }
    Ok(())
}
