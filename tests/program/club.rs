//! Renju, swap2, clocks and strengths, from the command line.

use crate::pipes::{assert_in_order, run, run_in};

/// X may not play h8.
const DOUBLE_THREE: &str = "f8 a1 g8 c1 h6 e1 h7 g1";

#[test]
fn a_forbidden_move_is_a_bad_argument_and_loses_a_recorded_game() {
    let refused = run(&format!("move --variant renju {DOUBLE_THREE} h8"), "");
    assert_eq!(refused.code, Some(2));
    assert_in_order(
        &refused.err,
        &["9", "h8 is forbidden to X: it makes two open threes"],
    );
    let mut record = format!("{DOUBLE_THREE} h8");
    for (flags, format) in [("--variant renju", "sgf"), ("", "psq"), ("", "noughts")] {
        record = run(&format!("convert - {flags} --to {format}"), &record).out;
    }
    assert_in_order(&record, &["variant: renju", "g1 h8\n", "result: o"]);
}

#[test]
fn o_wins_renju_with_a_four_whose_block_is_forbidden() {
    // O's three is closed at m13, so its four can be blocked only at h8.
    let moves = "f8 i9 g8 j10 h6 k11 h7 a1 m13";
    let solved = run(&format!("solve --json --variant renju {moves}"), "").json();
    assert_eq!(solved["value"], "win");
    let trapped = run(&format!("solve --json --variant renju {moves} l12"), "").json();
    assert_eq!(
        (&trapped["value"], &trapped["line"][1]),
        (&"loss".into(), &"h8".into())
    );
    let told = run(&format!("solve --variant renju {moves} l12"), "").out;
    assert_in_order(
        &told,
        &["line: ", "cannot be blocked", "h8 is forbidden to X"],
    );
}

#[test]
fn a_flag_that_does_not_suit_the_game_is_refused() {
    for (arguments, cause) in [
        ("move --strength 7", "--strength"),
        ("move --size 15 --strength 11", "11"),
        ("move --size 15 --strength 2 --level hard", "--level"),
        ("play --variant ultimate --opening swap2", "--opening"),
        ("play --size 15 --opening swap2 h8", "empty board"),
        ("play --clock soon", "MINUTES+SECONDS"),
        ("move --variant renju --size 19", "--size"),
    ] {
        let refused = run(arguments, "");
        assert_eq!(
            (refused.code, refused.err.contains(cause)),
            (Some(2), true),
            "{arguments}: {}",
            refused.err
        );
    }
}

#[test]
fn a_seed_repeats_every_strength_below_the_top_whatever_the_time_and_threads() {
    for strength in 1..10 {
        let reply = |limits| {
            run(
                &format!("move --size 15 --strength {strength} --seed 5 {limits} h8 i9 g9 i7 i8"),
                "",
            )
            .out
        };
        let first = reply("--time 1 --threads 1");
        assert_eq!(
            (first.is_empty(), &first),
            (false, &reply("--time 900 --threads 2")),
            "{strength}"
        );
    }
}

#[test]
fn swap2_and_the_clocks_are_kept_with_the_game() {
    let home = tempfile::tempdir().unwrap();
    let first = run_in(
        home.path(),
        "--size 15 --two-players --opening swap2 --clock 5+30",
        "1\nh8\nh9\ni9\ng7\ntake two\ng7\n",
    );
    assert_in_order(
        &first.out,
        &[
            "X 5:00  O 5:00",
            "Place X, O and X",
            "Type take two.",
            "must be chosen first",
            "Place O and X",
        ],
    );
    let second = run_in(home.path(), "", "c\nk10\ntake two\ntake o\n");
    assert_in_order(
        &second.out,
        &[
            "X 6:",
            "next is X",
            "cannot be chosen",
            "Player 1 is O",
            "O to move",
        ],
    );
}

#[test]
fn the_title_and_the_command_for_a_chat_tell_of_the_conditions() {
    let game = run(
        "--size 15 --two-players --opening swap2 --clock 5+3",
        "1\nh8\nshare\nh9\ni9\n选 两子\ng7\nk10\ntake o\nshare\n",
    );
    assert_in_order(
        &game.out,
        &[
            "Swap2, 5+3",
            "A side must be chosen first.",
            "Place O and X",
            "The command carries no clock. Send this",
            "noughts play --two-players --size 15 h8h9i9g7k10",
        ],
    );
    assert_eq!(game.out.matches("noughts play").count(), 1);
    assert_in_order(&run("", "1\nshare\n").out, &["opens this position"]);
}

#[test]
fn the_protocol_plays_swap2_and_renju() {
    let swap2 = "SWAP2BOARD\nDONE\nSWAP2BOARD\n7,7\n0,0\n8,7\nDONE\nSWAP2BOARD\n0,0\n7,7\n14,14\n8,7\n0,14\nDONE\nSWAP2BOARD\n7,7\nDONE";
    // Five marks of X's would be six, so it must block instead.
    let renju = "INFO rule 4\nBOARD\n0,7,1\n1,7,1\n2,7,1\n4,7,1\n5,7,1\n14,0,2\n14,1,2\n14,2,2\n14,3,2\n9,12,2\nDONE";
    let said = run(
        "gomocup",
        format!("INFO max_node 2000\nSTART 15\n{swap2}\n{renju}\n"),
    )
    .out;
    let replies: Vec<&str> = said
        .lines()
        .filter(|line| !line.starts_with("MESSAGE"))
        .collect();
    let points = |reply: &str| reply.matches(',').count();
    assert_eq!(
        (
            points(replies[1]),
            replies[2],
            points(replies[3]),
            replies[5]
        ),
        (3, "SWAP", 1, "14,4"),
        "{said}"
    );
    assert!(replies[4].starts_with("ERROR"));
}

#[test]
fn a_review_points_out_a_foul_and_goes_on_past_it_and_past_a_pass() {
    let rif = "<game bresult=\"1\"><move>h8 a1 i8 a3 j9 a5 j10 a7 j8 o1 k8 g8 l8</move></game>";
    let told = run("review --time 200 --rows-from bottom -", rif).out;
    assert_in_order(
        &told,
        &[
            "9. X j8",
            "forbidden",
            "two open threes",
            "Play went on",
            "13. X l8",
            "X wins",
        ],
    );
    let passed = run(
        "review --time 200 --json -",
        "(;GM[4]RU[Renju];B[hh];W[]C[I pass];B[ig])",
    )
    .json();
    let cells = passed["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["cell"].as_str().unwrap());
    assert_eq!(Vec::from_iter(cells), ["h8", "pass", "i7"]);
    assert!(passed["moves"][2]["grade"].is_string());
    assert_eq!(passed["rule_assumed"], false);
}

#[test]
fn moves_and_a_link_are_taken_as_arguments_and_their_rule_is_said_to_be_assumed() {
    let told = run("review --time 100 h8i9j10", "").out;
    assert_in_order(
        told.lines().next().unwrap(),
        &["assumed", "--variant renju"],
    );
    assert_eq!(
        run("review --time 100 --json h8 i9", "").json()["rule_assumed"],
        true
    );
    assert_eq!(
        run("review --time 100 --json --exact h8 i9", "").json()["rule_assumed"],
        false
    );
    assert_eq!(run("convert --to moves h8i9j10", "").out, "h8 i9 j10\n");
    assert_eq!(
        run("convert --to moves https://www.gomocalc.com/#/h8i9j10", "").out,
        "h8 i9 j10\n"
    );
    assert_eq!(run("convert --to moves h8h8", "").code, Some(2));
}

#[test]
fn an_encoding_is_asked_for_by_its_flag() {
    let record = b"(;B[hh]C[\x95\x5c];W[ig])";
    let refused = run("convert - --to sgf", record);
    assert_eq!((refused.code, &*refused.out), (Some(1), ""));
    assert_in_order(&refused.err, &["not UTF-8", "--encoding"]);
    assert_in_order(
        &run("convert - --to sgf --encoding sjis", record).out,
        &["C[表];W[ig]"],
    );
    assert_eq!(
        run("convert - --to sgf --encoding klingon", record).code,
        Some(2)
    );
}
