//! Several players in one home, and their dailies.

use crate::pipes::{assert_in_order, run, run_in};

const WIN: &str = "a1\nc3\na3\nb3\n";

#[test]
fn a_flag_names_the_player_for_one_run_and_statistics_refuse_a_stranger() {
    let home = tempfile::tempdir().unwrap();
    let noughts = |arguments, input: &str| run_in(home.path(), arguments, input);
    assert_in_order(
        &noughts("--as Ann --plain --level hard", WIN).out,
        &["Ann is playing", "You win"],
    );
    assert!(noughts("stats --as ANN", "").out.contains("1 won"));
    assert!(noughts("stats", "").out.contains("No finished games"));
    assert!(
        noughts("stats --as Bo", "")
            .err
            .contains("no player called Bo")
    );
    let out = noughts("", "player\nplayer ann\nstats\nrename Éva\nremove player 1\nno\nremove player 1\nyes\nplayer\n").out;
    assert_in_order(
        &out,
        &[
            "Players: Player 1, Ann.",
            "Ann is playing",
            "1 won",
            "Éva is playing",
            "Remove this",
            "Remove this",
        ],
    );
    assert!(noughts("stats", "").out.contains("1 won"));
}

#[test]
fn two_players_keep_their_names_and_their_score_from_run_to_run() {
    let home = tempfile::tempdir().unwrap();
    let play = |first: &str| {
        run_in(
            home.path(),
            "--two-players --plain",
            format!("{first}a1\na2\nb1\nb2\nc1\n"),
        )
        .out
    };
    assert!(play("names Ann, Bo\n").contains("Ann 1  Draws 0  Bo 0"));
    assert!(play("").contains("Ann 2  Draws 0  Bo 0"));
    assert!(play("names bo, ann\n").contains("bo 1  Draws 0  ann 2"));
}

#[test]
fn a_day_with_no_dailies_is_a_bad_argument() {
    for day in ["2025-12-31", "2999-01-01", "soon"] {
        assert!(
            run(&format!("daily {day}"), "")
                .err
                .contains("from 2026-01-01 to")
        );
    }
    assert_in_order(
        &run("daily 2026-01-01", "calendar 2026-01\n").out,
        &["Daily 1, 2026-01-01", "Easy: ", "Hard: ", "January 2026"],
    );
}

#[test]
#[cfg(unix)]
fn the_arrows_change_the_player_and_a_key_typed_ahead_is_the_new_players() {
    let mut pty = crate::pty::Pty::run("");
    pty.sees("▸ Play").send("kk\rkk\rAnn\r").sees("‹ Ann ›");
    pty.send("l").sees("‹ Player 1 ›").send("l\r5q").exit();
    let games = |folder| std::fs::read_dir(pty.home.path().join(folder)).is_ok();
    assert_eq!(
        (games("playing"), games("players/1/playing")),
        (false, true)
    );
}
