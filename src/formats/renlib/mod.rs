//! RenLib's libraries: a header, and then a tree of moves on 15×15, in preorder.

mod read;
mod write;

pub use self::read::read;
pub use self::write::{loses_signs, write};
use super::Cause;
use crate::rules::{Cell, Setup};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const SIDE: usize = 15;
/// The oldest libraries have no header, and begin with this point.
const CENTRE: u8 = 0x78;
/// The private SGF property of a set-up that was a move on a stone, with that move's point.
const MOVE_ON_A_STONE: &str = "KL";

const HAS_SIBLING: u8 = 0x80;
const HAS_NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const EXTENSION: u8 = 0x01;
/// In the second byte of the extension.
const LABEL: u8 = 0x01;
/// It parts a comment's first line from the rest.
const LINE_BREAK: char = '\u{8}';

struct Entry<'a> {
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

pub fn begins(bytes: &[u8]) -> bool {
    // No text has a zero byte, which is a node with no flags.
    let is_headless = matches!(bytes, [CENTRE, flags, ..] if flags & (HAS_SIBLING | HAS_NO_CHILD) == 0)
        && bytes.iter().take(1000).any(|&byte| byte == 0);
    is_headless || bytes.starts_with(MAGIC)
}

/// What follows the header.
fn tree(bytes: &[u8]) -> &[u8] {
    let start = if bytes.starts_with(MAGIC) {
        HEADER_BYTES
    } else {
        0
    };
    bytes.get(start..).unwrap_or_default()
}

fn entries(bytes: &[u8]) -> impl Iterator<Item = Result<Entry<'_>, Cause>> {
    let mut rest = tree(bytes);
    std::iter::from_fn(move || {
        let entry = (!rest.is_empty()).then(|| take_entry(&mut rest))?;
        if entry.is_none() {
            rest = &[];
        }
        Some(entry.ok_or(Cause::CutShort))
    })
}

fn take_entry<'a>(rest: &mut &'a [u8]) -> Option<Entry<'a>> {
    let &[point, flags] = rest.split_off(..2)? else {
        return None;
    };
    let has_label = flags & EXTENSION != 0 && rest.split_off(..2)?[1] & LABEL != 0;
    // A text ends with a zero, or in the old form with a letter that has its high bit set.
    let mut take_text = |is_old: bool| {
        let last = rest
            .iter()
            .position(|&byte| byte == 0 || (is_old && byte >= 0x80))?;
        let text = &rest[..last + usize::from(rest[last] != 0)];
        rest.split_off(..(last + 1).next_multiple_of(2))
            .map(|_| text)
    };
    let comment = match flags & (OLD_COMMENT | COMMENT) {
        0 => &[],
        form => take_text(form != COMMENT)?,
    };
    let label = if has_label { take_text(false)? } else { &[] };
    Some(Entry {
        point,
        flags,
        comment,
        label,
    })
}

/// The comments and labels whose encoding is not known.
pub fn texts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    entries(bytes).flatten().flat_map(|entry| {
        let is_old = entry.flags & OLD_COMMENT != 0;
        [if is_old { &[] } else { entry.comment }, entry.label]
    })
}

/// RenLib puts the new stone in place of the old, and the turn passes.
fn after_move_on_a_stone(mut setup: Setup, cell: Cell) -> Setup {
    setup.put(cell, Some(setup.to_move));
    setup.to_move = setup.to_move.other();
    setup
}
