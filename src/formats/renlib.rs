//! RenLib's libraries: a header, and then a tree of moves on 15×15, in preorder.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::board_choice::Stated;
use super::encoding::decode_part;
use super::{Cause, Choices, Reading, Warning, sgf};
use crate::game::study::{CannotAdd, MAX_MOVES, Place, ROOT, RuleSource, Study};
use crate::rules::{Cell, GameKind, IllegalMove, Move, MoveError, State};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const SIDE: usize = 15;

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
    bytes.starts_with(MAGIC)
}

fn entries(bytes: &[u8]) -> impl Iterator<Item = Result<Entry<'_>, Cause>> {
    let mut rest = bytes.get(HEADER_BYTES..).unwrap_or_default();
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

struct Reader {
    study: Study,
    encoding: Option<&'static Encoding>,
    /// How many texts that are not ASCII did decode, and how many did not.
    decoded: usize,
    undecoded: usize,
    moves_on_stones: usize,
}

pub fn read(bytes: &[u8], choices: Choices) -> Result<Reading, Cause> {
    // Counting takes a hundredth of the time that reading does.
    if entries(bytes)
        .skip(is_rooted(bytes).into())
        .nth(MAX_MOVES)
        .is_some()
    {
        return Err(Cause::TooManyNodes);
    }
    let stated = Stated {
        size: Some((SIDE, SIDE)),
        ..Stated::default()
    };
    let mut warnings = Vec::new();
    let (kind, source) = choices
        .board
        .settle(stated, GameKind::RENJU, &mut warnings)?;
    let mut reader = Reader {
        study: Study::new(State::new(kind)),
        encoding: choices.encoding,
        decoded: 0,
        undecoded: 0,
        moves_on_stones: 0,
    };
    reader.read_tree(bytes)?;
    match (reader.undecoded, choices.encoding) {
        (0, _) => {}
        (_, None) => warnings.push(Warning::LostCharacters),
        (count, Some(_)) if count > reader.decoded => return Err(Cause::NeedsEncoding),
        (count, Some(_)) => warnings.push(Warning::EscapedTexts(count)),
    }
    let count = reader.moves_on_stones;
    warnings.extend((count > 0).then_some(Warning::MovesOnStones(count)));
    // Its lines were never played, so they are no evidence of a rule.
    if source == RuleSource::Assumed {
        reader.study.about.rule_source = source;
    }
    Ok(Reading {
        study: reader.study,
        game: None,
        warnings,
    })
}

fn is_rooted(bytes: &[u8]) -> bool {
    bytes.get(HEADER_BYTES) == Some(&0)
}

impl Reader {
    fn read_tree(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        let mut entries = entries(bytes);
        // The node whose next child is to come, with the labels of its children so far.
        let mut parent = Some((self.study.place(ROOT), String::new()));
        if is_rooted(bytes) {
            let root = entries.next().ok_or(Cause::CutShort)??;
            self.annotate(&root, None)?;
            parent.take_if(|_| root.flags & HAS_NO_CHILD != 0);
        }
        let mut branches = Vec::new();
        for entry in entries {
            let entry = entry?;
            let (mut place, mut labels) = parent.take().ok_or(Cause::AfterTheEnd)?;
            let cell = cell(entry.point)?;
            if let Some(cell) = cell
                && !entry.label.is_empty()
            {
                labels += &sgf::label(cell, &self.text(entry.label)?);
            }
            if entry.flags & HAS_SIBLING != 0 {
                branches.push((place.clone(), labels));
            } else {
                self.study.keep_properties(place.id, labels);
            }
            // Such a node is there only to carry its label.
            if entry.flags & (IS_NO_MOVE | HAS_NO_CHILD) != IS_NO_MOVE | HAS_NO_CHILD {
                self.play(&mut place, cell)?;
            }
            self.annotate(&entry, Some((&place, cell)))?;
            parent = match entry.flags & HAS_NO_CHILD {
                0 => Some((place, String::new())),
                _ => branches.pop(),
            };
        }
        parent.map_or(Ok(()), |_| Err(Cause::CutShort))
    }

    fn play(&mut self, place: &mut Place, cell: Option<Cell>) -> Result<(), Cause> {
        match self.study.play(place, cell.map_or(Move::Pass, Move::At)) {
            // RenLib puts the new stone in place of the old, and merged libraries have such moves.
            Err(CannotAdd::Illegal(IllegalMove::Basic(MoveError::Taken(cell)))) => {
                let mut setup = place.setup();
                setup.put(cell, Some(setup.to_move));
                setup.to_move = setup.to_move.other();
                let position = setup.state().map_err(Cause::BadSetup)?;
                *place = self.study.branch_off(place.id, position)?;
                self.moves_on_stones += 1;
                Ok(())
            }
            played => Ok(played?),
        }
    }

    fn annotate(
        &mut self,
        entry: &Entry,
        node: Option<(&Place, Option<Cell>)>,
    ) -> Result<(), Cause> {
        let (id, cell) = node.map_or((ROOT, None), |(place, cell)| (place.id, cell));
        if !entry.comment.is_empty() {
            Cause::check_part(self.study.comment(id).len() + entry.comment.len())?;
            let comment = match entry.flags & OLD_COMMENT {
                0 => self.text(entry.comment)?.replace("\r\n", "\n"),
                _ => entry.comment.iter().map(old_letter).collect(),
            };
            self.study
                .add_comment(id, comment.replace(LINE_BREAK, "\n"));
        }
        if let Some(cell) = cell
            && entry.flags & IS_MARKED != 0
        {
            self.study.keep_properties(id, sgf::triangle(cell));
        }
        if entry.flags & IS_START != 0 && self.study.current == ROOT {
            self.study.current = id;
        }
        Ok(())
    }

    fn text<'a>(&mut self, bytes: &'a [u8]) -> Result<Cow<'a, str>, Cause> {
        Cause::check_part(bytes.len())?;
        let (text, is_whole) = decode_part(bytes, None, self.encoding)?;
        self.decoded += usize::from(is_whole && !bytes.is_ascii());
        self.undecoded += usize::from(!is_whole);
        Ok(match self.encoding {
            // Merged libraries mix encodings. One stray text must not shut out the rest, or be lost.
            Some(_) if !is_whole => bytes.escape_ascii().to_string().into(),
            _ => text,
        })
    }
}

/// None for a pass.
fn cell(point: u8) -> Result<Option<Cell>, Cause> {
    match (usize::from(point >> 4), usize::from(point & 15)) {
        (0, 0) => Ok(None),
        (row @ ..SIDE, col @ 1..) => Ok(Some(Cell::at(row, col - 1))),
        _ => Err(Cause::NotAMove(format!("{point:#04x}"))),
    }
}

/// The old form is Swedish seven-bit text.
fn old_letter(byte: &u8) -> char {
    match byte & 0x7f {
        b'}' => 'å',
        b'{' => 'ä',
        b'|' => 'ö',
        b']' => 'Å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        letter => letter.into(),
    }
}
