//! The record is the authority: its moves and its result are kept, and they settle its rule.

use super::exchange::{cause, open};
use super::found::EXACT;
use super::*;
use crate::rules::Foul;

const FREESTYLE: GameKind = GameKind::GOMOKU;
const X_WINS: Option<Outcome> = Some(Outcome::Win(Mark::X));
const O_WINS: Option<Outcome> = Some(Outcome::Win(Mark::O));
/// X's j8 makes two open threes. O plays on, and X makes five.
const FOUL_AND_FIVE: &str = "h8 a1 i8 a3 j9 a5 j10 a7 j8 o1 k8 g8 l8";
/// X's d1 makes six in a row. O then makes five.
const SIX_AND_FIVE: &str = "a1 a3 b1 b3 c1 c3 e1 d3 f1 o15 d1 e3";

fn sgf_of(root: &str, moves: &str) -> String {
    let node = |(cell, colour): (Cell, char)| {
        format!(
            ";{colour}[{}{}]",
            Cell::col_letter(cell.col()),
            Cell::col_letter(cell.row())
        )
    };
    let nodes = cells(moves).into_iter().zip("BW".chars().cycle()).map(node);
    format!("(;{root}{})", nodes.collect::<String>())
}

fn psq_of(moves: &str, times: &[u32]) -> String {
    let line = |(index, cell): (usize, Cell)| {
        format!(
            "{},{},{}\n",
            cell.col() + 1,
            cell.row() + 1,
            times.get(index).unwrap_or(&0)
        )
    };
    let lines: String = cells(moves).into_iter().enumerate().map(line).collect();
    format!("Piskvorky 15x15, 11:11, 0\n{lines}A\nB\n-1\n")
}

/// The record, and then its copy in each of these formats.
fn with_copies(text: &str, formats: &[Format]) -> Vec<Reading> {
    let reading = open(text).unwrap();
    let copy = |&format| open(&write(&reading, format, RowsFrom::Top).unwrap()).unwrap();
    formats.iter().map(copy).chain([reading.clone()]).collect()
}

#[test]
fn play_after_a_foul_keeps_its_moves_and_its_winner() {
    let rif = format!(
        "<database><rule id='1' category='1'/><game rule='1' bresult='1'><move>{FOUL_AND_FIVE}</move></game></database>"
    );
    for text in [
        rif,
        sgf_of("RU[Renju]RE[B+]", FOUL_AND_FIVE),
        sgf_of("RU[Renju]", FOUL_AND_FIVE),
    ] {
        for reading in with_copies(&text, &[Format::Sgf, Format::Noughts]) {
            let line = reading.study.main_line();
            assert_eq!(
                (line.kind(), line.moves.len(), line.outcome()),
                (GameKind::RENJU, 13, X_WINS)
            );
            assert_eq!(line.overlooked_fouls()[8], Some(Foul::DoubleThree));
            assert_eq!(reading.warnings, []);
        }
    }
}

#[test]
fn a_stated_result_is_kept_against_the_board() {
    let text = sgf_of("RU[freestyle]RE[W+]", "a1 a3 b1 b3 c1 c3 d1 d3 e1");
    assert_eq!(open(&text).unwrap().warnings, [Warning::OtherResult]);
    for reading in with_copies(&text, &[Format::Sgf, Format::Noughts]) {
        assert_eq!(reading.study.main_line().outcome(), O_WINS);
    }
}

#[test]
fn play_after_six_in_a_row_means_exactly_five() {
    let exact = GameKind::EXACTLY_FIVE;
    for text in [
        psq_of(SIX_AND_FIVE, &[]),
        sgf_of("", SIX_AND_FIVE),
        SIX_AND_FIVE.into(),
    ] {
        for reading in with_copies(&text, &[Format::Sgf, Format::Psq, Format::Noughts]) {
            let line = reading.study.main_line();
            assert_eq!(
                (line.kind(), line.moves.len(), line.outcome()),
                (exact, 12, O_WINS),
                "{text}"
            );
            assert!(!reading.study.is_rule_assumed());
        }
    }
    let flagged = read_one(&sgf_of("", SIX_AND_FIVE), BoardChoice::of(FREESTYLE)).unwrap();
    assert_eq!(
        (flagged.study.kind(), flagged.warnings),
        (exact, vec![Warning::FlagOverruled("--variant")])
    );
}

#[test]
fn renju_is_known_by_its_opening_properties_and_by_a_rule_below_the_root() {
    for text in [
        "(;5A[hh];B[hh])",
        "(;B[hh]SW[1])",
        "(;;RU[Renju];B[hh])",
        "(;B[hh];W[ig]RU[RIF])",
    ] {
        let study = open(text).unwrap().study;
        assert_eq!(
            (study.kind(), study.is_rule_assumed()),
            (GameKind::RENJU, false),
            "{text}"
        );
    }
}

#[test]
fn no_copy_states_a_rule_that_is_only_assumed() {
    let texts = [
        "(;B[hh])",
        "h8i9",
        "{[C5][a][b][];B(H,8)}",
        &psq_of("h8", &[]),
    ];
    for text in texts {
        for reading in with_copies(text, &[Format::Sgf, Format::Psq, Format::Noughts]) {
            assert!(reading.study.is_rule_assumed(), "{text}");
        }
        let [copy, original] = &with_copies(text, &[Format::Sgf])[..] else {
            panic!()
        };
        assert_eq!(copy.study.kind(), original.study.kind());
        assert!(!read_one(text, EXACT).unwrap().study.is_rule_assumed());
    }
    assert!(!open("b2 a1").unwrap().study.is_rule_assumed());
}

#[test]
fn a_rule_that_the_player_chooses_is_stated_in_a_copy() {
    let mut reading = open("(;B[hh])").unwrap();
    let mut rules = Vec::new();
    for _ in 0..3 {
        assert!(reading.study.cycle_rule());
        let copy = open(&as_sgf(&reading)).unwrap().study;
        assert!(!copy.is_rule_open());
        rules.push(copy.kind());
    }
    assert_eq!(rules, [GameKind::EXACTLY_FIVE, GameKind::RENJU, FREESTYLE]);
    assert!(!open("(;RU[RIF];B[hh])").unwrap().study.cycle_rule());
}

#[test]
fn results_are_read_as_people_write_them() {
    let draw = Some(Outcome::Draw);
    for (outcome, spellings) in [
        (
            X_WINS,
            &[
                "B+",
                "b+resign",
                "1-0",
                "1:0",
                "黑胜",
                "黑中盘胜",
                "白超时负",
                "黒勝ち",
                "Black wins",
                "White resigns",
            ][..],
        ),
        (
            O_WINS,
            &[
                "W+T",
                "0-1",
                "０－１",
                "白胜",
                "白勝",
                "黑禁手负",
                "后手胜",
                "백승",
                "White won",
            ],
        ),
        (
            draw,
            &[
                "0", "Draw", "1/2-1/2", "½-½", "0.5-0.5", "和棋", "平局", "満局",
            ],
        ),
        (None, &["", "?", "*", "Void"]),
    ] {
        for spelling in spellings {
            let reading = open(&format!("(;RE[{spelling}];B[hh])")).unwrap();
            assert_eq!(
                (reading.study.main_line().outcome(), reading.warnings),
                (outcome, vec![]),
                "{spelling}"
            );
        }
    }
    let unknown = open("(;RE[Ann by a nose];B[hh])").unwrap();
    assert_eq!(
        unknown.warnings,
        [Warning::UnknownResult("Ann by a nose".into())]
    );
    assert!(as_sgf(&unknown).contains("KW[Ann by a nose]"));
}

#[test]
fn a_list_has_each_games_date_and_event_and_tells_which_cannot_be_read() {
    let text = "(;PB[[Club]Ann]PW[Bo]DT[2024-04-25]EV[Cup]RE[1-0];B[hh])(;PB[Cy];B[hh];W[hh])";
    let games = collection(text, BoardChoice::default()).unwrap();
    let first = Title {
        players: ["[Club]Ann".into(), "Bo".into()],
        kind: GameKind::GOMOKU,
        outcome: X_WINS,
        moves: Some(1),
        date: "2024-04-25".into(),
        event: "Cup".into(),
    };
    assert_eq!(games.title(0), first);
    assert_eq!(
        (&*games.title(1).players[0], games.title(1).moves),
        ("Cy", None)
    );
}

#[test]
fn a_pass_comes_out_as_it_went_in() {
    let text = "(;GM[4]RU[Renju];B[hh];W[]C[I pass];B[ig])";
    for reading in with_copies(text, &[Format::Sgf, Format::Noughts]) {
        assert!(as_sgf(&reading).ends_with("RU[Renju];B[hh];W[]C[I pass];B[ig])\n"));
        assert_eq!(
            write(&reading, Format::Moves, RowsFrom::Top).unwrap(),
            "h8 pass i7\n"
        );
    }
    let passed = open(text).unwrap();
    assert_eq!(
        write(&passed, Format::Psq, RowsFrom::Top),
        Err(Cause::CannotHold(Format::Psq))
    );
    assert_eq!(
        move_list::game(
            "h8 pass",
            Choices {
                usual: FREESTYLE,
                ..Choices::default()
            }
        ),
        Err((2, Cause::NotAMove("pass".into())))
    );
}

#[test]
fn xml_of_another_kind_is_no_game() {
    for text in [
        "<game><name>Tetris</name></game>",
        "<games><game id=\"1\"><moves>h8</moves></game></games>",
    ] {
        assert_eq!(cause(text), Cause::OtherFormat("XML"), "{text}");
    }
}

#[test]
fn quick_moves_are_no_set_opening() {
    let moves = "h8 i9 g7 f6 j10 a1 c1 e1 g1";
    let length = |times| {
        open(&psq_of(moves, times))
            .unwrap()
            .study
            .main_line()
            .opening_length
    };
    assert_eq!(length(&[0, 0, 0, 0, 0, 0, 0, 0, 15]), 0);
    assert_eq!(length(&[0, 0, 0, 900, 15, 0, 40, 0, 15]), 3);
}

#[test]
fn psq_claims_no_draw_and_what_it_drops_is_known() {
    let won = open("(;RU[RIF]RE[B+R];B[hh]C[a word](;W[aa])(;W[bb]))").unwrap();
    let copy = open(&write(&won, Format::Psq, RowsFrom::Top).unwrap()).unwrap();
    assert_eq!(
        (copy.study.kind(), copy.study.main_line().outcome()),
        (GameKind::RENJU, None)
    );
    assert_eq!(
        omissions(&won.study, Format::Psq),
        [Omission::Variations, Omission::Comments, Omission::Result]
    );
    assert_eq!(omissions(&won.study, Format::Sgf), []);
    for reading in with_copies("(;RU[RIF]RE[0];B[hh])", &[Format::Psq]) {
        assert_eq!(reading.study.main_line().outcome(), Some(Outcome::Draw));
    }
}

#[test]
fn a_gomocalc_link_has_its_rows_from_the_bottom() {
    for link in [
        "https://www.gomocalc.com/#/h8i9j10",
        "See gomocalc.com/#/h8i9j10, a nice start",
    ] {
        let game = open(link).unwrap().main_game();
        assert_eq!(
            (game.kind(), game.played()),
            (FREESTYLE, &cells("h8 i7 j6")[..])
        );
    }
}

#[test]
fn a_stated_result_outlasts_every_change_of_rule() {
    let mut reading = open(&sgf_of("RE[B+]", "a1 a3 b1 b3 c1 c3 e1 d3 f1 o15 d1")).unwrap();
    for _ in 0..3 {
        assert!(reading.study.cycle_rule());
        assert_eq!(
            open(&as_sgf(&reading)).unwrap().study.main_line().outcome(),
            X_WINS
        );
    }
}
