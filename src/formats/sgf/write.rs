//! Writes a study as SGF.

use std::collections::BTreeMap;

use super::header;
use super::syntax::{Tokens, spell};
use crate::formats::{Cause, Format};
use crate::game::study::{NodeId, ROOT, Step, Study};
use crate::rules::{Cell, GameKind, Mark, State};

pub fn write(study: &Study) -> Result<String, Cause> {
    let mut sgf = String::new();
    // The nodes yet to be written, and none for each bracket yet to be closed.
    let mut stack = vec![None, Some(ROOT)];
    while let Some(next) = stack.pop() {
        let Some(id) = next else {
            sgf += ")";
            continue;
        };
        let node = study.node(id);
        if id == ROOT {
            sgf += &format!("(;{}", header::write(study));
        } else {
            sgf += if study.node(node.parent).children.len() > 1 {
                "\n(;"
            } else {
                ";"
            };
        }
        match &node.step {
            &Step::Move(mark, cell) => sgf += &format!("{}[{}]", colour(mark), point(cell)),
            Step::SetUp(start) if id == ROOT && start.is_start() => {}
            Step::SetUp(start) if id == ROOT => sgf += &set_up(&State::new(study.kind()), start)?,
            Step::SetUp(position) => sgf += &set_up(&study.place(node.parent).position, position)?,
        }
        sgf += &kept_properties(study, id);
        sgf += &spell("C", &node.comment);
        for &child in node.children.iter().rev() {
            if node.children.len() > 1 {
                stack.push(None);
            }
            stack.push(Some(child));
        }
    }
    Ok(sgf + "\n")
}

/// SGF allows a name once in a node, though many files repeat `LB`.
fn kept_properties(study: &Study, id: NodeId) -> String {
    let mut values: BTreeMap<_, String> = BTreeMap::new();
    for property in Tokens(&study.node(id).properties).properties() {
        if id != ROOT || !header::OWN.contains(&&*property.name) {
            values
                .entry(property.name)
                .or_default()
                .push_str(property.spelt);
        }
    }
    values
        .iter()
        .flat_map(|(name, values)| [&**name, values])
        .collect()
}

fn set_up(before: &State, after: &State) -> Result<String, Cause> {
    // SGF has no place for the age of a mark, or for the board that must be played in.
    if matches!(before.kind(), GameKind::ThreeMarks | GameKind::Ultimate) {
        return Err(Cause::CannotHold(Format::Sgf));
    }
    let mut properties = String::new();
    for (name, mark) in [("AE", None), ("AB", Some(Mark::X)), ("AW", Some(Mark::O))] {
        let changed = before
            .kind()
            .grid()
            .cells()
            .filter(|&cell| before.mark_at(cell) != mark && after.mark_at(cell) == mark);
        let points: String = changed.map(|cell| format!("[{}]", point(cell))).collect();
        if !points.is_empty() {
            properties += &format!("{name}{points}");
        }
    }
    Ok(format!("{properties}PL[{}]", colour(after.to_move())))
}

pub fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}

fn point(cell: Cell) -> String {
    [cell.col(), cell.row()]
        .map(Cell::col_letter)
        .iter()
        .collect()
}
