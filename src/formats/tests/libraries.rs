//! RenLib's libraries, spelt out here byte by byte.

use proptest::prelude::*;

use super::exchange::{open, shape};
use super::*;
use crate::game::study::MAX_MOVES;
use crate::rules::Ruleset;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
/// After the root: h8 with a comment; i7 with a label and a mark; its reply a1; and then, beside
/// i7, h7 with a comment in GBK.
const TREE: &[u8] =
    b"\0\0\x78\x08Title\x08and more\0\0\x69\x91\0\x01A1\0\0\x01\x40\x68\x48\xba\xc3\0\0";

fn library(tree: &[u8], label: &str) -> Result<Reading, ReadError> {
    decoded(&[HEADER, tree].concat(), label)
}

#[test]
fn a_library_keeps_its_variations_comments_labels_and_marks() {
    let reading = library(TREE, "gbk").unwrap();
    let copies = [Format::Sgf, Format::Noughts]
        .map(|format| write(&reading, format, RowsFrom::Top).unwrap());
    for study in copies
        .iter()
        .map(|copy| open(copy).unwrap().study)
        .chain([reading.study.clone()])
    {
        assert_eq!(shape(&study), "0:[x, o, next x] 1:h8 2:i7 3:a1 2:h7");
        assert_eq!(
            [1, 4].map(|id| study.comment(id)),
            ["Title\nand more", "好"]
        );
        let markup = [1, 2]
            .map(|id| Vec::from_iter(sgf::markup(study.properties(id), Ruleset::GOMOKU.grid())));
        assert_eq!(
            markup,
            [[(cell("i7"), "A1".into())], [(cell("i7"), "△".into())]]
        );
    }
    assert_eq!(
        (reading.study.kind(), reading.study.is_rule_assumed()),
        (GameKind::RENJU, true)
    );
    assert_eq!(
        library(TREE, "").unwrap().warnings,
        [Warning::LostCharacters]
    );
    assert_eq!(library(TREE, "utf-8"), Err(Cause::NeedsEncoding.into()));
    assert_eq!(
        samples(&[HEADER, TREE].concat())[0],
        (encoding_rs::GB18030, "好".into())
    );
}

#[test]
fn an_old_library_has_no_root() {
    assert_eq!(
        shape(&library(b"\x78\0\x69\x40", "").unwrap().study),
        "0:[x, o, next x] 1:h8 2:i7"
    );
}

#[test]
fn a_position_saved_from_renlib_opens_with_or_without_a_header() {
    for (tree, moves) in [
        (&b"\x78\0\x69\0\x87\0"[..], "1:h8 2:i7 3:g9"),
        (b"\x78\0\x68\x80\x69\xc0\x59\x40", "1:h8 2:h7 3:i7 3:i6"),
    ] {
        for reading in [library(tree, ""), decoded(tree, "")] {
            assert_eq!(
                shape(&reading.unwrap().study),
                format!("0:[x, o, next x] {moves}")
            );
        }
    }
    let labelled = library(b"\x78\x81\0\x01A\0", "").unwrap().study;
    assert_eq!(labelled.properties(ROOT), "LB[hh:A]");
}

#[test]
fn a_library_is_written_as_it_came() {
    // A label alone with a mark, a move on a stone, a text in another encoding, and a starting position.
    let odd = b"\0\0\x78\x04\x78\x80\0\x48\xff\x08b\0\x11\x53\0\x01:]\0\0";
    let two_texts = [&b"\0\x08\xba\xc3\0\0"[..], &odd[2..]].concat();
    for tree in [TREE, &two_texts] {
        let written = write_library(&library(tree, "gbk").unwrap().study);
        assert_eq!(
            written.unwrap().escape_ascii().to_string(),
            [HEADER, tree].concat().escape_ascii().to_string()
        );
    }
}

#[test]
fn what_a_library_cannot_hold_is_named() {
    let written = |text: &str, encoding| {
        let mut study = open(text).unwrap().study;
        study.about.library_encoding = encoding;
        write_library(&study).map(|_| omissions(&study, Format::Lib))
    };
    for text in [
        "b2",
        "(;SZ[20];B[hh])",
        "(;AB[hh];W[aa])",
        "(;B[hh];AB[aa][bb])",
    ] {
        assert_eq!(
            written(text, None),
            Err(Cause::CannotHold(Format::Lib)),
            "{text}"
        );
    }
    let cyrillic = Some(encoding_rs::WINDOWS_1251);
    assert_eq!(
        written("(;B[hh]C[好])", cyrillic),
        Err(Cause::CannotEncode('好', "windows-1251"))
    );
    assert_eq!(
        written("(;PB[Ann];B[hh]SQ[aa])", None),
        Ok(vec![Omission::Signs, Omission::Players])
    );
}

#[test]
fn a_library_that_is_cut_short_is_refused_unless_renlib_could_have_saved_it_so() {
    // These end after the root, after h8, after i7, and after all that follows i7.
    let positions = [2, 20, 28, 30];
    for length in 0..TREE.len() {
        let error = library(&TREE[..length], "gbk").err();
        let expected = (!positions.contains(&length)).then_some(Cause::CutShort.into());
        assert_eq!(error, expected, "{length}");
    }
    // After h8 come a1, and b1 with two replies of which the second is missing.
    let cut = b"\x78\0\x01\xc0\x02\0\x03\xc0";
    for length in [6, 8] {
        assert_eq!(library(&cut[..length], ""), Err(Cause::CutShort.into()));
    }
    assert_eq!(
        library(&[TREE, b"\x01\x40"].concat(), "gbk"),
        Err(Cause::AfterTheEnd.into())
    );
}

#[test]
fn a_move_on_a_stone_is_kept_as_a_set_up() {
    let reading = library(b"\x78\0\x78\0\x01\x40", "").unwrap();
    assert_eq!(
        shape(&reading.study),
        "0:[x, o, next x] 1:h8 2:[x, o h8, next x] 3:a1"
    );
    assert_eq!(reading.warnings, [Warning::MovesOnStones(1)]);
}

/// Every cell is followed by every other until there are this many moves.
fn full_tree(tree: &mut Vec<u8>, free: &mut Vec<u8>, moves: usize) {
    let branches = moves.min(free.len());
    for branch in 0..branches {
        let below = (moves + branch) / branches - 1;
        let point = free.remove(branch);
        tree.extend([
            point,
            0x80 * u8::from(branch + 1 < branches) + 0x40 * u8::from(below == 0),
        ]);
        full_tree(tree, free, below);
        free.insert(branch, point);
    }
}

#[test]
fn one_move_more_than_the_limit_is_refused() {
    let of = |moves| {
        let mut tree = Vec::new();
        full_tree(
            &mut tree,
            &mut (0..40)
                .map(|index| index / 15 * 16 + index % 15 + 1)
                .collect(),
            moves,
        );
        library(&tree, "").map(|reading| reading.study.move_count())
    };
    assert_eq!(of(100_000), Ok(100_000));
    assert_eq!(of(MAX_MOVES + 1), Err(Cause::TooManyNodes.into()));
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn a_damaged_library_is_refused_or_reads_back(damage in prop::collection::vec((0..TREE.len(), any::<u8>()), 1..4)) {
        let mut tree = TREE.to_vec();
        for (at, byte) in damage {
            tree[at] = byte;
        }
        if let Ok(reading) = library(&tree, "gbk") {
            let ours = write(&reading, Format::Noughts, RowsFrom::Top).unwrap();
            prop_assert_eq!(open(&ours).unwrap().study, reading.study.clone());
            if let Ok(again) = write_library(&reading.study) {
                prop_assert_eq!(shape(&decoded(&again, "gbk").unwrap().study), shape(&reading.study));
            }
        }
    }
}
