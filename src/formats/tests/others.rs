//! Records as clubs and tournaments have them, and our copies as the other programs read them.

use super::exchange::{cause, open};
use super::*;

fn ending(text: &str) -> Option<(Outcome, How)> {
    let ending = open(text).unwrap().study.main_line().ending?;
    Some((ending.outcome, ending.how))
}

fn copy(text: &str, format: Format) -> String {
    write(&open(text).unwrap(), format, RowsFrom::Top).unwrap()
}

#[test]
fn a_tournament_game_whose_loser_never_moved_keeps_its_winner() {
    let game = |moves: &str, notes: &str| {
        format!("Piskvorky 20x20, 11:11, 0\n{moves}A.zip\nB.zip\n{notes}")
    };
    let [one, two] = ["9,9,10\n", "9,9,10\n10,10,10\n"];
    let [x, o] = [Mark::X, Mark::O].map(Outcome::Win);
    for (text, expected) in [
        (game(one, "-1\n1,Fastgame"), Some((x, How::Declared))),
        (game(one, "-1\n2,Fastgame"), Some((x, How::Declared))),
        (game(two, "-1\n1,Freestyle2"), Some((o, How::Declared))),
        (game(two, "15"), Some((o, How::Time))),
        (game(one, "15\n2,Fastgame"), Some((x, How::Time))),
        (
            game(two, "-1\n0,Fastgame"),
            Some((Outcome::Draw, How::Declared)),
        ),
        (game(two, "-1"), None),
        (game("", "-1\n1,Fastgame"), None),
    ] {
        assert_eq!(ending(&text), expected, "{text}");
        assert_eq!(ending(&copy(&text, Format::Psq)), expected, "{text}");
    }
    let resigned_after_a_move = open("(;SZ[15]RE[W+R];B[hh])").unwrap().study;
    assert_eq!(
        omissions(&resigned_after_a_move, Format::Psq),
        [Omission::Result]
    );
}

#[test]
fn piskvork_takes_both_our_players_for_people() {
    for text in [
        "h8 i9",
        "(;SZ[15]PB[C:\\\\evil.exe]PW[1];B[hh];W[ig])",
        "(;SZ[15]PW[Bo]RE[0];B[hh];W[ig])",
    ] {
        let psq = copy(text, Format::Psq);
        let lines: Vec<&str> = psq.lines().collect();
        assert_eq!(lines[0], "Piskvorky 15x15, 0:0, 0");
        assert!(
            lines[3..5].iter().all(|line| line.starts_with("homo-")),
            "{psq}"
        );
        assert_eq!(
            open(&psq).unwrap().study.about.players,
            open(text).unwrap().study.about.players
        );
    }
    let of_piskvork =
        open("Piskvorky 20x20, 0:11, 0\n9,9,0\nhomo-1\npbrain-pela.exe\n0\n").unwrap();
    assert_eq!(of_piskvork.study.about.players, ["", "pbrain-pela.exe"]);
}

#[test]
fn a_list_of_moves_may_end_with_its_result() {
    let [x, o] = [Mark::X, Mark::O].map(Outcome::Win);
    for (result, outcome) in [
        (" 1-0", Some(x)),
        ("\n0:1\n", Some(o)),
        (", 1/2-1/2", Some(Outcome::Draw)),
        (" 0.5-0.5", Some(Outcome::Draw)),
        (" (B+R)", Some(x)),
        (" White wins.", Some(o)),
        (" 黑胜", Some(x)),
        (" *", None),
    ] {
        let line = open(&format!("1.h8 2.i9 3.j10{result}"))
            .unwrap()
            .study
            .main_line();
        assert_eq!((line.moves.len(), line.outcome()), (3, outcome), "{result}");
    }
    for text in ["h8 i9 b", "h8 1-0 i9", "h8 black wins i9", "h8 1-0\ni9"] {
        assert!(matches!(cause(text), Cause::NotAMove(_)), "{text}");
    }
}

#[test]
fn a_rule_is_known_by_the_names_that_its_players_use() {
    let under = |rule: &str| open(&format!("(;GM[4]SZ[15]RU[{rule}];B[hh])")).unwrap();
    for (rules, kind, opening) in [
        (
            &[
                "Soosõrv-8",
                "SOOSÕRV",
                "塔拉山口-10",
                "索索夫-8",
                "Renju (Taraguchi)",
            ][..],
            GameKind::RENJU,
            5,
        ),
        (
            &["連珠", "连珠", "有禁手", "五子棋(有禁手)", "Рэндзю"],
            GameKind::RENJU,
            0,
        ),
        (&["无禁手", "無禁手", "Free-style"], GameKind::GOMOKU, 0),
    ] {
        for rule in rules {
            let Reading {
                study, warnings, ..
            } = under(rule);
            assert_eq!(
                (study.kind(), study.about.set_opening_length, warnings),
                (kind, opening, Vec::new()),
                "{rule}"
            );
            assert!(!study.is_rule_open(), "{rule}");
        }
    }
    assert_eq!(
        under("tariff").warnings,
        [Warning::UnknownRule("tariff".into())]
    );
}

#[test]
fn a_field_of_c5_needs_no_brackets() {
    let text = "{[C5][A][B]平局[2024 X][Cup];B(H,8);W(H,9)}";
    let title = collection(text, BoardChoice::default()).unwrap().title(0);
    assert_eq!(
        (title.outcome, &*title.date, &*title.event, title.moves),
        (Some(Outcome::Draw), "2024 X", "Cup", Some(2))
    );
}

#[test]
fn a_records_own_names_outlast_a_copy() {
    for text in [
        "https://www.gomocalc.com/#/h8i9j10",
        "{[C5];B(H,8);W(I,9);B(J,10)}",
        "<game bresult=\"1\"><move>h8 i9 j10</move></game>",
        "[GameType \"61,15\"]\n1. h8 i9 2. j10",
    ] {
        for text in [
            text.into(),
            copy(text, Format::Sgf),
            copy(text, Format::Noughts),
        ] {
            assert!(
                open(&text).unwrap().study.about.counts_from_the_bottom,
                "{text}"
            );
        }
    }
    assert!(!open("(;B[hh])").unwrap().study.about.counts_from_the_bottom);
}

#[test]
fn our_sgf_keeps_to_the_standard_where_the_original_did_not() {
    for (theirs, ours) in [
        ("RE[1-0];B[hh]", "RE[B+];B[hh]"),
        ("RE[白中盘胜];B[hh]", "RE[W+R];B[hh]"),
        ("RE[b+r];B[hh]", "RE[B+R];B[hh]"),
        ("RE[B+Resign];B[hh]", "RE[B+Resign];B[hh]"),
        ("RE[adjourned];B[hh]", "KW[adjourned];B[hh]"),
        (";B[hh]N[a]N[b]N[a]", ";B[hh]N[a, b]"),
        (";B[hh]BM[1]BM[2]", ";B[hh]BM[1]"),
        (
            ";B[hh]TR[bb]TR[aa:bb]SQ[bb][cc]",
            ";B[hh]SQ[cc]TR[aa][ba][ab][bb]",
        ),
        (
            ";B[hh]LB[aa:1:0]LB[bb:b][aa:x]",
            ";B[hh]LB[aa:1\\:0 x][bb:b]",
        ),
        (";B[hh]5A[aa][bb]", ";B[hh]KXFA[aa][bb]"),
    ] {
        let sgf = copy(&format!("(;{theirs})"), Format::Sgf);
        assert!(sgf.ends_with(&format!("{ours})\n")), "{sgf}");
        assert_eq!(copy(&sgf, Format::Sgf), sgf);
    }
}
