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
fn a_library_that_is_cut_short_anywhere_is_refused() {
    for length in 0..TREE.len() {
        assert_eq!(
            library(&TREE[..length], "gbk"),
            Err(Cause::CutShort.into()),
            "{length}"
        );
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
fn the_limit_itself_opens_and_one_move_more_is_refused() {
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
    assert_eq!(of(MAX_MOVES), Ok(5_000_000));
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
            prop_assert_eq!(open(&ours).unwrap().study, reading.study);
        }
    }
}
