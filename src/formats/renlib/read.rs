//! Turns a library into a study.

use std::borrow::Cow;
use std::io::ErrorKind;

use encoding_rs::{Encoding, UTF_8};

use super::{
    Entry, HAS_NO_CHILD, HAS_SIBLING, IS_MARKED, IS_NO_MOVE, IS_START, LINE_BREAK, MOVE_ON_A_STONE,
    OLD_COMMENT, SIDE, after_move_on_a_stone, entries, tree,
};
use crate::engine::has_room_for;
use crate::formats::board_choice::Stated;
use crate::formats::encoding::decode_part;
use crate::formats::{Cause, Choices, Reading, Warning, sgf};
use crate::game::study::{CannotAdd, MAX_MOVES, NODE_BYTES, Place, ROOT, RuleSource, Study};
use crate::rules::{Cell, GameKind, IllegalMove, Move, MoveError, State};

/// What a text takes beside its own bytes: its place in the page, and a label's SGF.
const TEXT_BYTES: usize = 48;

struct Reader {
    study: Study,
    encoding: Option<&'static Encoding>,
    /// How many texts that are not ASCII did decode, and how many did not.
    decoded: usize,
    undecoded: usize,
    moves_on_stones: usize,
}

pub fn read(bytes: &[u8], choices: Choices) -> Result<Reading, Cause> {
    check_size(bytes)?;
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
    reader.study.about.library_encoding = Some(choices.encoding.unwrap_or(UTF_8));
    Ok(Reading {
        study: reader.study,
        game: None,
        warnings,
    })
}

/// Counting takes a hundredth of the time that reading does.
fn check_size(bytes: &[u8]) -> Result<(), Cause> {
    let (mut moves, mut room) = (0, 0);
    for entry in entries(bytes).skip(is_rooted(bytes).into()).flatten() {
        moves += 1;
        if moves > MAX_MOVES {
            return Err(Cause::TooManyNodes);
        }
        let text = entry.comment.len() + entry.label.len();
        let has_a_note = text > 0 || entry.flags & IS_MARKED != 0;
        room += NODE_BYTES + 3 * text + if has_a_note { TEXT_BYTES } else { 0 };
    }
    has_room_for(room)
        .then_some(())
        .ok_or(Cause::System(ErrorKind::OutOfMemory))
}

fn is_rooted(bytes: &[u8]) -> bool {
    tree(bytes).first() == Some(&0)
}

impl Reader {
    fn read_tree(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        let mut entries = entries(bytes).peekable();
        entries.peek().ok_or(Cause::CutShort)?;
        // The node whose next child is to come, with the labels of its children so far.
        let mut parent = Some((self.study.place(ROOT), String::new()));
        if is_rooted(bytes) {
            let root = entries.next().ok_or(Cause::CutShort)??;
            self.annotate(&root, None)?;
            parent.take_if(|_| root.flags & HAS_NO_CHILD != 0);
        }
        let mut branches = Vec::new();
        // How many of the branches are on the first line, once that has ended.
        let mut on_the_first_line = None;
        let (mut has_ended_a_line, mut is_back_on_it) = (false, false);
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
            has_ended_a_line = entry.flags & HAS_NO_CHILD != 0;
            if has_ended_a_line {
                let left = on_the_first_line.unwrap_or(usize::MAX).min(branches.len());
                is_back_on_it = left == branches.len();
                parent = branches.pop();
                on_the_first_line = Some(left.min(branches.len()));
            } else {
                parent = Some((place, String::new()));
            }
        }
        // "Save Position As" writes the moves up to a position as they are, though it leaves out their
        // siblings, and does not say that the last has no child. Any other open end is damage.
        if on_the_first_line.is_some() && !(has_ended_a_line && is_back_on_it) {
            return Err(Cause::CutShort);
        }
        for (place, labels) in branches.into_iter().chain(parent) {
            self.study.keep_properties(place.id, labels);
        }
        Ok(())
    }

    fn play(&mut self, place: &mut Place, cell: Option<Cell>) -> Result<(), Cause> {
        match self.study.play(place, cell.map_or(Move::Pass, Move::At)) {
            // Merged libraries have moves on a point that is taken.
            Err(CannotAdd::Illegal(IllegalMove::Basic(MoveError::Taken(cell)))) => {
                let setup = after_move_on_a_stone(place.setup(), cell);
                let position = setup.state().map_err(Cause::BadSetup)?;
                *place = self.study.branch_off(place.id, position)?;
                self.study
                    .keep_properties(place.id, sgf::spell(MOVE_ON_A_STONE, &sgf::point(cell)));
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
