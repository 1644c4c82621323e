//! What a review of renju says. Each is given only the work that its game needs.

use super::*;
use crate::coach::{Effort, Grade, Review};
use crate::engine::{Budget, Engine, Limit};
use crate::formats::Collection;

fn reviewed(record: &str, nodes: u64) -> (Review, String) {
    let text = Text::default();
    let games = Collection::new(
        record.into(),
        text.record_choices(BoardChoice::default(), GameKind::RENJU),
    );
    let study = games.unwrap().open(0).unwrap().study;
    let mut review = Review::of(study.main_line());
    let (budget, effort) = (Budget::new(Limit::None), Effort::Nodes(nodes));
    review.complete(&mut Engine::default(), &budget, effort, &mut |_| ());
    let told = text.review_report(&review, &study).join("\n");
    (review, told)
}

#[test]
fn a_foul_that_ends_a_game_is_a_blunder() {
    let (review, _) = reviewed("f8 a1 g8 c1 h6 e1 h7 g1 h8", 300_000);
    assert_eq!(review.grade(8), Some(Grade::Blunder));
}

#[test]
fn a_set_opening_is_ungraded_and_no_move_decides_an_open_game() {
    // O's first two marks are far away, and its third lets an open three grow.
    let moves = ";B[hh];W[aa];B[ih];W[ao];B[jh];W[oa];B[kh];W[lh])";
    let under = |rule| reviewed(&format!("(;GM[4]SZ[15]RU[{rule}]{moves}"), 300_000);
    let openings = |review: &Review| {
        let indices = (0..8).filter(|&index| review.is_of_opening(index));
        Vec::from_iter(indices.map(|index| review.grade(index).unwrap()))
    };
    let ((set, told), (free, _)) = (under("RIF"), under("renju"));
    assert_eq!(openings(&set), [Grade::Good; 5]);
    assert_eq!(openings(&free), []);
    assert_eq!(free.grade(7), Some(Grade::Good));
    let (open, _) = reviewed("h8 a1", 300_000);
    assert_eq!((open.worst_move(), open.turning_point()), (Some(1), None));
    assert!(
        told.split_once("opening")
            .unwrap()
            .1
            .contains("already lost"),
        "{told}"
    );
    assert!(
        told.matches("not proved").count() <= 1 && !told.contains("decided"),
        "{told}"
    );
}

#[test]
fn no_hopeless_move_is_called_good_and_a_threat_is_said_to_be_someones() {
    let (_, told) = reviewed("h8 i7 j6 a15 i8 a1 g8 o15 j8 o14 f8", 4_000_000);
    let careless = told.lines().find(|line| line.contains("8. O o15")).unwrap();
    assert!(
        careless.contains("lost") && !careless.contains("good"),
        "{told}"
    );
    let (_, told) = reviewed("h8 h7 i8 i7 g8 a15", 300_000);
    assert!(told.contains("X can make an open four at"), "{told}");
}

#[test]
fn only_a_long_line_is_numbered() {
    let line = |moves| Text::default().line(&crate::testing::cells(moves), Mark::O, 16);
    assert_eq!(line("a1 b2 c3"), "O a1, X b2, O c3");
    assert!(line("a1 a2 a3 a4 a5 a6 a7 a8").starts_with("16. O a1, 17. X a2, 18. O a3"));
}

#[test]
fn a_side_is_spaced_in_chinese_as_a_letter_or_as_a_word() {
    let text = Text::new(Language::Chinese).on(GameKind::RENJU);
    let said = |text: Text| text.can_win(Mark::O) + &text.both_have_lines(Mark::X, Mark::O);
    assert_eq!(said(text), "O 必胜。X 和 O 不能都连成线。");
    assert_eq!(
        said(text.with_stones(true)),
        "白方必胜。黑方和白方不能都连成线。"
    );
}

#[test]
fn a_move_is_counted_in_words_and_then_in_figures() {
    let ordinals =
        [1, 3, 9, 10, 11, 12, 21, 22, 23, 112].map(|number| Text::default().ordinal(number));
    assert_eq!(
        ordinals.join(" "),
        "first third ninth 10th 11th 12th 21st 22nd 23rd 112th"
    );
}

#[test]
fn one_word_is_used_for_each_thing() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/text");
    for file in std::fs::read_dir(folder).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for phrase in source.lines().filter_map(|line| line.split_once("=> \"")) {
            let phrase = phrase.1.to_lowercase();
            let mut words = phrase.split(|c: char| !c.is_alphabetic());
            assert!(
                !words.any(|word| ["square", "squares", "middle", "tied", "tie"].contains(&word)),
                "{phrase}"
            );
        }
    }
}
