//! Writes a study as SGF.

use super::read::AFTER_THE_START;
use super::syntax::{colour, point, push_property};
use super::{header, kept};
use crate::formats::{Cause, Format};
use crate::game::study::{ROOT, Step, Study};
use crate::rules::{GameKind, Mark, State};

pub fn write(study: &Study) -> Result<String, Cause> {
    let mut sgf = format!("(;{}", header::write(study));
    // The depth of each variation whose bracket is open.
    let mut open = Vec::new();
    let mut is_on_the_main_line = true;
    for id in study.preorder(ROOT) {
        while open.pop_if(|&mut depth| depth >= study.depth(id)).is_some() {
            sgf += ")";
            is_on_the_main_line = false;
        }
        if study.has_siblings(id) {
            open.push(study.depth(id));
            sgf += "\n(";
        }
        if id != ROOT {
            sgf += ";";
        }
        match study.step(id) {
            Step::Move(mark, played) => sgf.extend([
                colour(mark),
                "[",
                &played.cell().map(point).unwrap_or_default(),
                "]",
            ]),
            Step::SetUp(start) if id == ROOT && start.is_start() => {}
            Step::SetUp(start) if id == ROOT => sgf += &set_up(&State::new(study.kind()), start)?,
            Step::SetUp(position) => {
                sgf += &set_up(&study.position_at(study.parent(id)), position)?;
                if study.parent(id) == ROOT && !study.has_siblings(id) {
                    push_property(&mut sgf, AFTER_THE_START, "1");
                }
            }
        }
        kept::push(&mut sgf, study, id, is_on_the_main_line);
        push_property(&mut sgf, "C", study.comment(id));
    }
    sgf += &")".repeat(open.len() + 1);
    Ok(sgf + "\n")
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
