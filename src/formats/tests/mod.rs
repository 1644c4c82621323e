mod authority;
mod encodings;
mod exchange;
mod found;
mod libraries;
mod others;

use super::*;
use crate::engine::Strength;
use crate::game::study::{ROOT, Study};
use crate::game::{Ending, Game, How, Scoring, Seats};
use crate::rules::{Cell, Choice, GameKind, Mark, MoveError, Outcome, RowsFrom, State};
use crate::testing::{self, board, cell, cells};

const GAME_V1: &str = include_str!("../../../tests/fixtures/game-v1.txt");

fn read_one(text: &str, board: BoardChoice) -> Result<Reading, ReadError> {
    collection(text, board)?.open(0)
}

fn collection(text: &str, board: BoardChoice) -> Result<Collection, ReadError> {
    Collection::new(
        text.into(),
        Choices {
            board,
            ..Choices::default()
        },
    )
}

fn from_the_bottom(text: &str, board: BoardChoice) -> Reading {
    let choices = Choices {
        board,
        rows: RowsFrom::Bottom,
        ..Choices::default()
    };
    Collection::new(text.into(), choices)
        .unwrap()
        .open(0)
        .unwrap()
}

fn decoded(bytes: &[u8], label: &str) -> Result<Reading, ReadError> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
    Collection::new(
        bytes.into(),
        Choices {
            encoding,
            ..Choices::default()
        },
    )?
    .open(0)
}

fn read(bytes: &[u8]) -> Result<Game, ReadError> {
    let reading = decoded(bytes, "")?;
    assert!(!matches!(reading.warnings[..], [Warning::LostByMove(_)]));
    Ok(reading.main_game())
}

/// In a format that is text.
fn write(reading: &Reading, format: Format, rows: RowsFrom) -> Result<String, Cause> {
    Ok(String::from_utf8(super::write(reading, format, rows)?).unwrap())
}

fn as_sgf(reading: &Reading) -> String {
    write(reading, Format::Sgf, RowsFrom::Top).unwrap()
}

/// An older record is written again with only its version changed.
fn in_this_version(record: &str) -> String {
    format!("noughts game 6\n{}", record.split_once('\n').unwrap().1)
        .replace("practice: no", "purpose: contest")
}

impl Reading {
    fn main_game(&self) -> Game {
        let of_the_study = || self.study.game_to(self.study.end_from(ROOT));
        self.game.clone().unwrap_or_else(of_the_study)
    }
}

#[test]
fn move_lists_are_read_as_people_type_them() {
    let typed = [
        "B2 A1\tc3",
        "b2,a1;c3;",
        "b2\r\n\r\na1\rc3",
        "1. b2 a1 2.c3",
        "\u{feff}# a game\nb2 # centre\n1... a1 2) c3",
        "ｂ２，ａ１　ｃ３",
    ];
    for text in typed {
        let little: Vec<u8> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let big: Vec<u8> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(read(bytes).unwrap().played(), cells("b2 a1 c3"), "{text:?}");
        }
    }
}

#[test]
fn a_bad_move_gives_its_line_and_cause() {
    assert_eq!(
        read(b"b2\n\nb2"),
        Err(
            Cause::IllegalAsWritten(MoveError::Taken(cell("b2")).into(), "b2".parse().unwrap())
                .at(3)
        )
    );
    assert_eq!(
        read(b"a1 b1 a2 b2 a3\nc3"),
        Err(Cause::IllegalAsWritten(MoveError::GameOver.into(), "c3".parse().unwrap()).at(2))
    );
    assert_eq!(
        read(b"p1"),
        Err(Cause::NeedsSize("p1".parse().unwrap()).at(1))
    );
    assert_eq!(read(b"b2 22"), Err(Cause::NotAMove("22".into()).at(1)));
    assert_eq!(read(b"# nothing"), Err(Cause::Empty.into()));
    assert_eq!(read(b"b2\0\0\0"), Err(Cause::NotText.into()));
}

#[test]
fn an_endless_input_is_refused() {
    assert_eq!(
        read_stream(std::io::repeat(b' '), 1000),
        Err(Cause::TooLarge(1000))
    );
}

#[test]
fn psq_is_width_by_height_from_one_and_its_trailer_is_no_move() {
    let game = read(
        b"Piskvorky 12x6, 11:11, 0\r\n12,1,40\r\n1,6\r\nA.zip\r\nB.zip\r\n-1\r\n1,Fastgame\r\n",
    )
    .unwrap();
    assert_eq!(
        (game.kind().ruleset().unwrap(), game.played()),
        (board(6, 12, 5), &cells("l1 a6")[..])
    );
}

#[test]
fn a_damaged_psq_move_is_an_error_and_not_the_end_of_the_game() {
    for (body, bad) in [
        ("1,1\n2,x,0\n3,3", "2,x,0"),
        ("1,1\n2,", "2,"),
        ("1,1\n2;2;0", "2;2;0"),
        ("1,1\n0,4\n2,2", "0,4"),
    ] {
        assert_eq!(
            read(format!("Piskvorky 9x9, 0:0, 0\n{body}").as_bytes()),
            Err(Cause::NotAMove(bad.into()).at(3))
        );
    }
}

#[test]
fn a_version_1_record_opens_whole() {
    let game = read(GAME_V1.as_bytes()).unwrap();
    assert_eq!(
        game.kind().ruleset().unwrap(),
        board(4, 5, 4).with_exact(true)
    );
    assert_eq!(
        game.seats,
        Seats::Computer {
            human: Mark::O,
            strength: Strength::HARD
        }
    );
    assert_eq!(
        game.scoring,
        Scoring {
            lowest_strength: Some(Strength::MEDIUM),
            used_hints: true,
            used_undo: true,
            ..Scoring::default()
        }
    );
    assert_eq!(
        (game.played(), game.taken_back()),
        (&cells("c2 b2 c3")[..], &cells("c1 d3")[..])
    );
    assert_eq!(record::write(&game), in_this_version(GAME_V1));
}

#[test]
fn a_record_cut_short_anywhere_is_refused() {
    for length in 0..GAME_V1.trim_end().len() {
        assert!(record::read(&GAME_V1[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_mistyped_record_names_its_line() {
    let with = |old, new| record::read(&GAME_V1.replace(old, new));
    assert_eq!(with("game 1", "game 9"), Err(Cause::NewerVersion(9).at(1)));
    assert_eq!(
        with("x: hard", "x: hardd"),
        Err(Cause::bad_value("x", "hardd").at(5))
    );
    assert_eq!(
        with("hints", "hits"),
        Err(Cause::UnknownField("hits".into()).at(8))
    );
    assert_eq!(
        with("undo", "hints"),
        Err(Cause::RepeatedField("hints".into()).at(9))
    );
    assert_eq!(with("unfinished", "draw"), Err(Cause::WrongResult.at(13)));
}

#[test]
fn a_record_with_random_damage_never_panics_and_what_is_accepted_survives_rewriting() {
    use rand::RngExt;
    let mut rng = testing::rng(2);
    for _ in 0..5000 {
        let mut bytes = GAME_V1.as_bytes().to_vec();
        bytes[rng.random_range(0..GAME_V1.len())] = rng.random();
        if let Ok(game) = read(&bytes) {
            assert_eq!(record::read(&record::write(&game)), Ok(game));
        }
    }
}

#[test]
fn every_version_up_to_the_current_one_is_read() {
    let accepted = (0..5).filter(|&version| Cause::check_version(Some(version), 3).is_ok());
    assert_eq!(accepted.collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn utf16_without_its_mark_is_refused_and_not_guessed_at() {
    assert_eq!(read(b"b\x002\x00"), Err(Cause::NotText.into()));
}

#[test]
fn a_psq_name_may_be_anything() {
    for name in [
        &b"\xd5\xc5\xc8\xfd"[..],
        b"??",
        b"007",
        b"1.2",
        b"3\xd5\xc5 4",
        "张三".as_bytes(),
    ] {
        let record = [b"Piskvorky 15x15, 11:11, 0\n8,8,0\n", name, b"\n-1\n"].concat();
        assert_eq!(read(&record).unwrap().played(), cells("h8"));
    }
}

#[test]
fn a_psq_is_read_under_the_rule_on_its_last_line() {
    // X makes six in a row, and the game goes on.
    let moves = "1,1\n1,3\n2,1\n3,3\n3,1\n5,3\n5,1\n7,3\n6,1\n9,3\n4,1\n11,3\n9,9";
    let under = |group| {
        decoded(
            format!("Piskvorky 15x15, 11:11, 0\n{moves}\nA\nB\n-1\n{group}\n").as_bytes(),
            "",
        )
    };
    let line = |group| under(group).unwrap().study.main_line();
    for group in ["1,Standard1", "1,Freestyle15", "2,Renju"] {
        assert_eq!(line(group).moves.len(), 13);
    }
    assert_eq!(line("-1,Standard1").outcome(), None);
    assert_eq!(line("1,Freestyle15").outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(
        line("2,Renju").overlooked_fouls()[10],
        Some(crate::rules::Foul::Overline)
    );
    assert_eq!(under("2,CARO"), Err(Cause::UnknownRule("caro").at(18)));
}

#[test]
fn a_psq_lost_by_an_illegal_move_keeps_the_moves_before_it() {
    for last in ["8,8,0", "16,1,0", "0,0,0"] {
        let text = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n{last}\nA\nB\n-1\n");
        let reading = read_one(&text, BoardChoice::default()).unwrap();
        assert_eq!(reading.main_game().played(), cells("h8 i9"));
        assert!(
            matches!(&reading.warnings[..], [Warning::LostByMove(error)] if error.line == Some(4))
        );
    }
}

#[test]
fn a_version_2_record_opens_whole() {
    let text = include_str!("../../../tests/fixtures/game-v2.txt");
    let game = read(text.as_bytes()).unwrap();
    assert_eq!(
        (game.kind(), game.played(), game.taken_back()),
        (
            GameKind::Ultimate,
            &cells("e5 d4 b2 e4")[..],
            &cells("e2 d5")[..]
        )
    );
    assert_eq!(record::write(&game), in_this_version(text));
    assert_eq!(
        record::read(&text.replace("x:", "size: 9\nx:")),
        Err(Cause::Unsuited("size", GameKind::Ultimate).at(3))
    );
}

#[test]
fn a_version_3_record_opens_whole() {
    let text = include_str!("../../../tests/fixtures/game-v3.txt");
    let game = read(text.as_bytes()).unwrap();
    assert_eq!(
        (game.seats, game.ending()),
        (
            Seats::Friend { own: Mark::O },
            Some(Ending {
                outcome: Outcome::Win(Mark::O),
                how: How::Resignation
            })
        )
    );
    assert_eq!(record::write(&game), in_this_version(text));
    assert_eq!(
        record::read(&text.replace("result: o", "result: unfinished")),
        Err(Cause::WrongResult.at(12))
    );
}
