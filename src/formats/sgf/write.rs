//! Writes a study as SGF.

use super::WIN_LENGTH;
use crate::formats::{Cause, Format};
use crate::game::How;
use crate::game::study::{Node, ROOT, Study};
use crate::rules::{Cell, Choice, GameKind, Mark, Outcome, Ruleset, State, Variant};

pub fn write(study: &Study) -> Result<String, Cause> {
    let mut sgf = String::new();
    let blank = State::new(study.kind());
    // The nodes yet to be written, and none for each bracket yet to be closed.
    let mut stack = vec![None, Some(ROOT)];
    while let Some(next) = stack.pop() {
        let Some(id) = next else {
            sgf += ")";
            continue;
        };
        let node = study.node(id);
        let parent = study.node(node.parent);
        if id == ROOT {
            sgf += &header(study);
        } else {
            sgf += if parent.children.len() > 1 {
                "\n(;"
            } else {
                ";"
            };
        }
        match node.cell {
            Some(cell) => sgf += &format!("{}[{}]", colour(parent.position.to_move()), point(cell)),
            None if id == ROOT && node.position.is_start() => {}
            None => sgf += &set_up(if id == ROOT { &blank } else { &parent.position }, node)?,
        }
        sgf += &text("C", &node.comment);
        for &child in node.children.iter().rev() {
            if node.children.len() > 1 {
                stack.push(None);
            }
            stack.push(Some(child));
        }
    }
    Ok(sgf + "\n")
}

fn header(study: &Study) -> String {
    let grid = study.kind().grid();
    let mut header = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}", grid.cols());
    if grid.rows() != grid.cols() {
        header += &format!(":{}", grid.rows());
    }
    header += &match study.kind() {
        // The Gomocup protocol's number for the rule.
        GameKind::Line(rules) => format!("]RU[{}]", u8::from(rules.is_exact())),
        GameKind::Renju => "]RU[4]".into(),
        kind => format!("]RU[{}]", Variant::of(kind).id()),
    };
    if matches!(study.kind(), GameKind::Line(_))
        && grid.win() != Ruleset::default_win(grid.rows(), grid.cols())
    {
        header += &format!("{WIN_LENGTH}[{}]", grid.win());
    }
    header
        + &text("PB", &study.players[0])
        + &text("PW", &study.players[1])
        + &text("RE", &result(study))
}

fn result(study: &Study) -> String {
    let how = match study.ending.map(|ending| ending.how) {
        Some(How::Resignation) => "R",
        Some(How::Time) => "T",
        Some(How::Foul) => "F",
        Some(How::Declared) | None => "",
    };
    match study.main_game().outcome() {
        Some(Outcome::Win(mark)) => format!("{}+{how}", colour(mark)),
        Some(Outcome::Draw) => "0".into(),
        None => String::new(),
    }
}

fn set_up(before: &State, node: &Node) -> Result<String, Cause> {
    // SGF has no place for the age of a mark, or for the board that must be played in.
    if matches!(before.kind(), GameKind::ThreeMarks | GameKind::Ultimate) {
        return Err(Cause::CannotHold(Format::Sgf));
    }
    let mut properties = String::new();
    for (name, mark) in [("AE", None), ("AB", Some(Mark::X)), ("AW", Some(Mark::O))] {
        let changed =
            before.kind().grid().cells().filter(|&cell| {
                before.mark_at(cell) != mark && node.position.mark_at(cell) == mark
            });
        let points: String = changed.map(|cell| format!("[{}]", point(cell))).collect();
        if !points.is_empty() {
            properties += &format!("{name}{points}");
        }
    }
    Ok(format!(
        "{properties}PL[{}]",
        colour(node.position.to_move())
    ))
}

fn colour(mark: Mark) -> char {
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

/// Nothing for an empty value.
fn text(name: &str, value: &str) -> String {
    if value.is_empty() {
        return String::new();
    }
    format!(
        "{name}[{}]",
        value.replace('\\', "\\\\").replace(']', "\\]")
    )
}
