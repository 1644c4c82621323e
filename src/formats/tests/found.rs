//! Records as they are found in players' files. Each text here is our own, in another program's manner.

use super::exchange::{cause, open};
use super::*;
use crate::game::clock::TimeControl;
use crate::game::swap2::Decision;
use crate::game::{Conditions, OpeningRule};
use crate::rules::Ruleset;

const FREESTYLE: GameKind = GameKind::GOMOKU;
pub const EXACT: BoardChoice = BoardChoice {
    variant: None,
    size: None,
    win: None,
    exact: true,
};
const RENJU: BoardChoice = BoardChoice {
    variant: Some(crate::rules::Variant::Renju),
    exact: false,
    ..EXACT
};

#[test]
fn a_go_editor_may_write_five_in_a_row_but_go_is_refused() {
    for sgf in [
        "(;GM[1]SZ[15];B[hh];W[ig])",
        "(;GM[1]SZ[15]KM[0.0];B[hh];W[ig])",
        "(;GM[5];B[hh];W[ig])",
        "(;GM[4]B[hh]W[ig])",
        "(;gm[4];b[HH] ;White[ig];)",
    ] {
        assert_eq!(
            open(sgf).unwrap().main_game().played(),
            cells("h8 i7"),
            "{sgf}"
        );
    }
    assert_eq!(
        open("(;B[hh]W[ig]B[gg])").unwrap().main_game().played(),
        cells("h8 i7 g7")
    );
    for go in [
        "(;GM[1];B[dd])",
        "(;GM[1]SZ[9];B[dd])",
        "(;GM[1]SZ[15]KM[6.5];B[dd])",
        "(;GM[1]SZ[15];B[ab];W[aa];B[ba];W[dd];B[aa])",
    ] {
        assert_eq!(cause(go), Cause::OtherFormat("Go SGF, GM[1]"), "{go}");
    }
}

#[test]
fn results_and_soft_breaks_mean_what_sgf_says() {
    let reading = open("(;RE[B+Draw];B[hh]C[one\\\n line\ntwo])").unwrap();
    assert_eq!(reading.main_game().outcome(), Some(Outcome::Draw));
    assert_eq!(reading.study.comment(1), "one line\ntwo");
    assert!(as_sgf(&reading).contains("RE[0]"));
}

#[test]
fn a_rule_is_known_by_any_of_its_names_or_warned_of() {
    for name in [
        "RIF",
        "Yamaguchi",
        "Soosyrv-8",
        "Taraguchi-10",
        "Sakata",
        "Classic",
        "4",
        "5",
        "Renju",
    ] {
        let reading = open(&format!("(;RU[{name}];B[hh])")).unwrap();
        assert_eq!(
            (reading.main_game().kind(), &reading.warnings[..]),
            (GameKind::RENJU, &[][..])
        );
        assert!(as_sgf(&reading).contains(&format!("RU[{name}]")));
    }
    assert!(!as_sgf(&open("(;B[hh])").unwrap()).contains("RU"));
    let unknown = read_one("(;RU[Omok];B[hh])", RENJU).unwrap();
    assert_eq!(unknown.warnings, [Warning::UnknownRule("Omok".into())]);
    assert_eq!(
        open(&as_sgf(&unknown)).unwrap().main_game().kind(),
        GameKind::RENJU
    );
    assert_eq!(
        read_one("(;SZ[19];B[hh])", RENJU).unwrap_err().cause,
        Cause::OtherBoard(GameKind::RENJU, 19, 19)
    );
}

#[test]
fn flags_settle_what_a_record_leaves_open_and_nothing_else() {
    let open_records = [
        "(;B[hh])",
        "<game><move>h8</move></game>",
        "[Site \"PlayOK\"]\n1. h8",
        "Piskvorky 15x15, 0:0, 0\n8,8",
        "{[C5][a][b][];B(H,8)}",
    ];
    for text in open_records {
        for (flags, kind) in [
            (EXACT, GameKind::EXACTLY_FIVE),
            (RENJU, GameKind::RENJU),
            (BoardChoice::of(FREESTYLE), FREESTYLE),
        ] {
            let reading = read_one(text, flags).unwrap();
            assert_eq!(
                (reading.main_game().kind(), reading.warnings),
                (kind, vec![]),
                "{text}"
            );
        }
    }
    let large = BoardChoice {
        size: Some((20, 20)),
        ..BoardChoice::default()
    };
    assert_eq!(
        read_one("(;B[tt])", large).unwrap().main_game().played(),
        cells("t20")
    );
    let stated = read_one("(;RU[RIF];B[hh])", EXACT).unwrap();
    assert_eq!(
        (stated.main_game().kind(), stated.warnings),
        (GameKind::RENJU, vec![Warning::FlagOverruled("--exact")])
    );
}

#[test]
fn playok_names_and_results_go_by_seat() {
    for (moves, x, winner) in [
        ("1. d11 e13 2. e14 white 3. -- d10", "Ann", Mark::X),
        ("1. d11 e13 2. e14 black 3. d10", "Bo", Mark::O),
        ("1. d11 e13 2. e14 d10 3. a1 -- 4. white a2", "Bo", Mark::O),
        ("1. d11 e13 2. e14 d10", "Ann", Mark::X),
    ] {
        let reading = open(&format!("[Black \"Ann\"]\n[White \"Bo\"]\n\n{moves} 1-0")).unwrap();
        assert_eq!(
            (
                &*reading.study.about.players[0],
                reading.main_game().outcome()
            ),
            (x, Some(Outcome::Win(winner))),
            "{moves}"
        );
    }
}

#[test]
fn a_c5_record_is_renju_with_rows_from_the_bottom() {
    let reading = open(
        "{[C5][甲队][乙队][后手胜][2025.08.01 14:00 北京][CCGC];B(H,8);W(I,9)MARK[1];\nB(J,10)}",
    )
    .unwrap();
    assert_eq!(reading.study.about.players, ["甲队", "乙队"]);
    assert_eq!(
        (
            reading.main_game().kind(),
            reading.main_game().played(),
            reading.main_game().outcome()
        ),
        (
            GameKind::RENJU,
            &cells("h8 i7 j6")[..],
            Some(Outcome::Win(Mark::O))
        )
    );
}

#[test]
fn sgf_in_and_out_keeps_what_we_do_not_know_also_through_our_own_format() {
    let kept = [
        "EV[Cup \\] 1]",
        "DT[2024-04-25]",
        "RE[W+1]",
        "LB[aa:A][bb:a\\:b]",
        "TR[hh]",
        "ZZ[1][2]",
        "BL[12.5]",
    ];
    let reading = open("(;EV[Cup \\] 1]DT[2024-04-25]RE[W+1];B[hh]LB[aa:A]TR[hh]LB[bb:a\\:b]ZZ[1][2];W[ig]BL[12.5])").unwrap();
    let ours = write(&reading, Format::Noughts, RowsFrom::Top).unwrap();
    let version_4 = open(include_str!("../../../tests/fixtures/study-v4.txt")).unwrap();
    assert_eq!(as_sgf(&version_4), as_sgf(&reading));
    for sgf in [as_sgf(&reading), as_sgf(&open(&ours).unwrap())] {
        assert!(
            kept.iter()
                .all(|property| sgf.matches(property).count() == 1),
            "{sgf}"
        );
    }
    let written = sgf::markup(reading.study.properties(1), Ruleset::GOMOKU.grid());
    assert_eq!(Vec::from_iter(written.values()), ["A", "a:b", "△"]);
    assert!(open(&ours.replace("TR[hh]", ";B[aa]")).is_err());
}

#[test]
fn an_exported_game_keeps_its_clock_and_its_swap2() {
    let conditions = Conditions {
        opening: OpeningRule::Swap2,
        clock: TimeControl::parse("5+3"),
    };
    let mut game = Game::new(FREESTYLE, Seats::TwoPlayers).under(conditions);
    for cell in cells("h8 h9 i9") {
        game.play(cell).unwrap();
    }
    assert_eq!(game.decide(Decision::Take(Mark::X)), Ok(()));
    let sgf = sgf::write(&Study::of(&game)).unwrap();
    assert!(sgf.contains("TM[300]OT[3 fischer]"));
    assert_eq!(open(&sgf).unwrap().study, Study::of(&game));
    assert_eq!(as_sgf(&open(&sgf).unwrap()), sgf);
}

#[test]
fn psq_keeps_names_and_calls_people_people() {
    let psq = |text| write(&open(text).unwrap(), Format::Psq, RowsFrom::Top).unwrap();
    assert_eq!(
        psq("(;PB[Ann #1]PW[3,4];B[hh])"),
        "Piskvorky 15x15, 0:0, 0\n8,8,0\nhomo-1 Ann #1\nhomo-2 3,4\n-1\n"
    );
    assert_eq!(
        psq("(;RU[RIF];B[hh])"),
        "Piskvorky 15x15, 0:0, 0\n8,8,0\nhomo-1\nhomo-2\n-1\n-1,Renju1\n"
    );
    let names = |header: &str, notes: &str| {
        open(&format!("Piskvorky 15x15, {header}\n8,8,0\n{notes}"))
            .unwrap()
            .study
            .about
            .players
    };
    assert_eq!(
        names("11:11, 0", "A.zip\nb.ZIP\n-1\n2,Renju"),
        ["A.zip", "b.ZIP"]
    );
    assert_eq!(names("11:11, 1", "A.zip\nb.ZIP\n-1"), ["b.ZIP", "A.zip"]);
    assert_eq!(names("0:0, 0", "?\n\"3,4\"\n-1"), ["", "3,4"]);
    assert_eq!(names("0:11, 0", "A.zip\n-1"), ["", "A.zip"]);
}

#[test]
fn an_sgf_library_of_200_000_moves_opens_and_reads_back() {
    let point = |index: usize| {
        [index % 15, index / 15]
            .map(Cell::col_letter)
            .iter()
            .collect::<String>()
    };
    let mut sgf = String::from("(;");
    for first in 0..5 {
        sgf += &format!("(;B[{}]", point(first));
        for second in 5..225 {
            sgf += &format!("(;W[{}]", point(second));
            sgf.extend(
                (5..225)
                    .filter(|&third| third != second)
                    .map(|third| format!("(;B[{}])", point(third))),
            );
            sgf += ")";
        }
        sgf += ")";
    }
    let reading = open(&(sgf + ")")).unwrap();
    assert_eq!(reading.study.move_count(), 5 * (1 + 220 * 220));
    let ours = write(&reading, Format::Noughts, RowsFrom::Top).unwrap();
    assert!(open(&ours).unwrap().study == reading.study);
}

#[test]
fn games_are_found_by_any_words_of_a_players_name() {
    let games = collection(
        "(;PB[Ann Éa]PW[Bo])(;PB[Cy]PW[Bo])(;PB[Bo]PW[ann éa])",
        BoardChoice::default(),
    )
    .unwrap();
    for (query, found) in [
        ("ÉA ann", &[0, 2][..]),
        ("bo cy", &[1]),
        (" ", &[0, 1, 2]),
        ("zed", &[]),
    ] {
        assert_eq!(games.search(query), found);
    }
}
