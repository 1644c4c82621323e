//! Writes a study as a library, in the form that RenLib 3.4 does.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{
    COMMENT, EXTENSION, HAS_NO_CHILD, HAS_SIBLING, HEADER_BYTES, IS_MARKED, IS_NO_MOVE, IS_START,
    LABEL, LINE_BREAK, MAGIC, MOVE_ON_A_STONE, SIDE, after_move_on_a_stone,
};
use crate::formats::sgf::{self, Drawing};
use crate::formats::{Cause, Format};
use crate::game::study::{NodeId, ROOT, Step, Study};
use crate::rules::{Cell, Move, Setup};

const VERSION: [u8; 2] = [3, 4];

/// A node that is still to be written. A label belongs to the child on whose cell it stands.
struct Pending {
    /// None for a node that is no move, and only carries a label or a mark.
    id: Option<NodeId>,
    cell: Option<Cell>,
    label: String,
    has_sibling: bool,
    is_marked: bool,
}

/// Fails unless the study is of five in a row from the empty 15×15 board, by moves alone.
pub fn write(study: &Study) -> Result<Vec<u8>, Cause> {
    let grid = study.kind().grid();
    if !(study.kind().is_played_with_stones()
        && [grid.rows(), grid.cols()] == [SIDE; 2]
        && study.start().is_start())
    {
        return Err(Cause::CannotHold(Format::Lib));
    }
    let encoding = study.about.library_encoding.unwrap_or(UTF_8);
    let mut file = [MAGIC, &VERSION].concat();
    file.resize(HEADER_BYTES, 0xff);
    let mut pending = vec![Pending::at(Some(ROOT), None)];
    while let Some(mut node) = pending.pop() {
        let before = pending.len();
        if let Some(id) = node.id {
            node.is_marked = push_children(study, id, node.cell, &mut pending)?;
        }
        let comment = node.id.map_or("", |id| study.comment(id));
        let flags = [
            (HAS_SIBLING, node.has_sibling),
            (HAS_NO_CHILD, pending.len() == before),
            (IS_MARKED, node.is_marked),
            (COMMENT, !comment.is_empty()),
            (
                IS_START,
                node.id == Some(study.current) && study.current != ROOT,
            ),
            (IS_NO_MOVE, node.id.is_none()),
            (EXTENSION, !node.label.is_empty()),
        ];
        let point = node
            .cell
            .map_or(0, |cell| (cell.row() << 4 | (cell.col() + 1)) as u8);
        file.extend([
            point,
            flags
                .iter()
                .map(|&(flag, is_set)| flag * u8::from(is_set))
                .sum(),
        ]);
        if !node.label.is_empty() {
            file.extend([0, LABEL]);
        }
        if !comment.is_empty() {
            let lines = comment
                .split_once('\n')
                .map(|(first, rest)| format!("{first}{LINE_BREAK}{}", rest.replace('\n', "\r\n")));
            push_text(&mut file, lines.as_deref().unwrap_or(comment), encoding)?;
        }
        if !node.label.is_empty() {
            push_text(&mut file, &node.label, encoding)?;
        }
    }
    Ok(file)
}

impl Pending {
    fn at(id: Option<NodeId>, cell: Option<Cell>) -> Self {
        Self {
            id,
            cell,
            label: String::new(),
            has_sibling: false,
            is_marked: false,
        }
    }
}

/// Adds a node's children, the first on top, and returns whether its own `cell` is marked.
fn push_children(
    study: &Study,
    id: NodeId,
    cell: Option<Cell>,
    pending: &mut Vec<Pending>,
) -> Result<bool, Cause> {
    let Drawing {
        mut labels,
        mut signs,
    } = Drawing::of(study.properties(id), study.kind().grid());
    signs.retain(|_, sign| *sign == Drawing::TRIANGLE);
    let is_marked = cell.is_some_and(|cell| signs.remove(&cell).is_some());
    let first = pending.len();
    for child in study.children(id) {
        let cell = played(study, child)
            .ok_or(Cause::CannotHold(Format::Lib))?
            .cell();
        let label = cell
            .and_then(|cell| labels.remove(&cell))
            .unwrap_or_default();
        pending.push(Pending {
            label,
            ..Pending::at(Some(child), cell)
        });
    }
    for &cell in signs.keys() {
        labels.entry(cell).or_default();
    }
    pending.extend(labels.into_iter().map(|(cell, label)| Pending {
        label,
        is_marked: signs.contains_key(&cell),
        ..Pending::at(None, Some(cell))
    }));
    let children = &mut pending[first..];
    children.reverse();
    children
        .iter_mut()
        .skip(1)
        .for_each(|child| child.has_sibling = true);
    Ok(is_marked)
}

/// The move that RenLib makes to reach a node, which may put a stone in place of another.
fn played(study: &Study, id: NodeId) -> Option<Move> {
    let Step::SetUp(position) = study.step(id) else {
        return study.played(id);
    };
    let on_a_stone = sgf::kept_point(study.properties(id), MOVE_ON_A_STONE).filter(|&cell| {
        after_move_on_a_stone(study.place(study.parent(id)).setup(), cell)
            .state()
            .is_ok_and(|after| Setup::of(&after) == Setup::of(position))
    });
    on_a_stone.map(Move::At).or_else(|| study.played(id))
}

/// A text ends with a zero, and is padded to an even length.
fn push_text(file: &mut Vec<u8>, text: &str, encoding: &'static Encoding) -> Result<(), Cause> {
    let (bytes, _, has_lost) = encoding.encode(text);
    if has_lost {
        let is_lost = |c: &char| encoding.encode(&c.to_string()).2;
        let lost = text.chars().find(is_lost).unwrap_or_default();
        return Err(Cause::CannotEncode(lost, encoding.name()));
    }
    file.extend(&*unescaped(text).map_or(bytes, Cow::Owned));
    file.resize((file.len() + 1).next_multiple_of(2), 0);
    Ok(())
}

/// The bytes of a text that was in another encoding than its library, and was kept escaped.
fn unescaped(text: &str) -> Option<Vec<u8>> {
    text.contains("\\x").then_some(())?;
    let mut rest = text.as_bytes();
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        bytes.push(match byte {
            b'\\' => match *rest.split_off_first()? {
                b'x' => u8::from_str_radix(str::from_utf8(rest.split_off(..2)?).ok()?, 16).ok()?,
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                other => other,
            },
            plain => plain,
        });
    }
    let was_escaped =
        !bytes.is_ascii() && !bytes.contains(&0) && bytes.escape_ascii().eq(text.bytes());
    was_escaped.then_some(bytes)
}

/// A library has one sort of mark, which stands for a triangle.
pub fn loses_signs(study: &Study) -> bool {
    let has_others = |id| {
        let signs = Drawing::of(study.properties(id), study.kind().grid()).signs;
        signs.into_values().any(|sign| sign != Drawing::TRIANGLE)
    };
    study.preorder(ROOT).any(has_others)
}
