use serde_json::json;

use crate::pipes::{assert_in_order, command, run, run_in};

#[test]
fn move_prints_one_cell_and_a_seed_repeats_it() {
    assert_eq!(run("move --level hard a1 B2 c3", "").out, "c1\n");
    assert_eq!(
        run(
            "move --level master --size 15 --time 50 a1 o1 b1 o2 c1 o3 d1 o4",
            ""
        )
        .out,
        "e1\n"
    );
    let moves = || {
        (0..8)
            .map(|seed| run(&format!("move --level easy --seed {seed}"), "").out)
            .collect::<String>()
    };
    assert_eq!(moves(), moves());
    assert!(moves().lines().any(|cell| !moves().starts_with(cell)));
}

#[test]
fn bad_arguments_exit_with_2_and_name_the_cause() {
    for (arguments, cause) in [
        ("move b2 b2", "move 2: b2 is already taken"),
        ("solve d1", "d1 is off the board"),
        ("move a1 b1 a2 b2 a3", "already over"),
        ("move --size 99", "3 to 20"),
        ("play --win 9", "win length"),
        ("review --win 9 -", "win length"),
        ("solve --size big", "ROWSxCOLS"),
        ("move --threads 0", "--threads"),
        ("--level silly", "possible values"),
        ("--dance", "--dance"),
        (
            "play --variant ultimate --size 5",
            "--size does not go with",
        ),
        (
            "review --variant misere --exact -",
            "--exact does not go with",
        ),
        ("gomocup --variant three-marks", "does not go with"),
        ("move --variant ultimate e5 a1", "not in the centre board"),
        ("move \x1b[2J", "is not a move"),
        ("move --level \x1b]0;title\x07", "possible values"),
    ] {
        let run = run(arguments, "b2");
        assert_eq!((run.code, run.out.as_str()), (Some(2), ""), "{arguments}");
        assert!(
            run.err.contains(cause) && !run.err.contains(['\x1b', '\x07']),
            "{}",
            run.err
        );
    }
}

#[test]
fn solve_reports_values_and_admits_what_it_does_not_know() {
    let report = run("solve --json --moves a1 b2 c3", "").json();
    assert_eq!(report["value"], "draw");
    assert_eq!(
        report["moves"],
        json!({"b1": "draw", "c1": "loss", "a2": "draw", "c2": "draw", "a3": "loss", "b3": "draw"})
    );
    assert_eq!(report["moves"][report["best"].as_str().unwrap()], "draw");
    assert_eq!(
        run("solve --json a1 b1 a2 b2 a3", "").json(),
        json!({"value": "loss", "best": null, "line": [], "nodes": 0})
    );
    let report = run("solve --json --size 15 --time 50", "").json();
    assert_eq!(
        (&report["value"], &report["best"]),
        (&json!("unknown"), &json!(null))
    );
}

#[test]
fn scripts_ignore_the_stored_board_and_level() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("settings.toml"),
        include_str!("../fixtures/settings-v1.toml"),
    )
    .unwrap();
    assert_eq!(
        run_in(home.path(), "solve --json --moves", "").json()["moves"]
            .as_object()
            .unwrap()
            .len(),
        9
    );
}

#[test]
fn review_judges_each_move() {
    let report = run("review --json -", "1. a1 b2 2. c3 c1\r\n3. a3 a2 4. b3").json();
    let verdicts: Vec<_> = report["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["verdict"].as_str().unwrap())
        .collect();
    assert_eq!(
        (verdicts.join(" ").as_str(), &report["result"]),
        ("good good good mistake good good good", &json!("x"))
    );
    assert_in_order(
        &run("review -", "a1 b2 c3 c1 a3 a2 b3").out,
        &[
            "4. O c1",
            "mistake",
            "fork",
            "Better: b1, a2, c2, b3.",
            "X wins",
        ],
    );
    assert_in_order(
        &run("review -", "b2 a1").out,
        &["Unfinished", "No mistakes"],
    );
    assert_in_order(
        &run("review --lang zh -", "a1 b2 c3 c1").out,
        &["失误", "双杀"],
    );
}

#[test]
fn a_file_that_cannot_be_reviewed_exits_with_1() {
    let huge = "b2 ".repeat(47_000_000);
    for (arguments, input, cause) in [
        ("review -", "b2\na1\nb2", "line 3: b2 is already taken"),
        ("review -", &huge, "too large"),
        ("review no\x1bfile", "", "no\\u{1b}file"),
    ] {
        let run = run(arguments, input);
        assert!(
            run.code == Some(1) && run.err.contains(cause),
            "{}",
            run.err
        );
    }
}

#[test]
fn help_completions_and_the_manual_know_the_subcommands() {
    for arguments in [
        "--help",
        "completions bash",
        "completions zsh",
        "completions fish",
        "man",
    ] {
        let run = run(arguments, "");
        assert!(
            run.code == Some(0)
                && ["solve", "review", "gomocup"]
                    .iter()
                    .all(|name| run.out.contains(name)),
            "{arguments}"
        );
    }
    assert_eq!(
        run("--version", "").out,
        format!("noughts {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn output_closed_early_is_a_quiet_exit() {
    for arguments in [
        "play --plain",
        "solve --moves",
        "move",
        "completions bash",
        "man",
        "stats",
    ] {
        let home = tempfile::tempdir().unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(home.path(), arguments)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{arguments}"
        );
    }
}

#[test]
fn options_work_before_their_command_and_without_one() {
    assert_in_order(&run("--plain", "0\n").out, &["Easy", "Your move"]);
    assert_in_order(&run("--level hard --size 4", "0\n").out, &["4x4", "Hard"]);
    assert_eq!(run("--level hard move a1 b2 c3", "").out, "c1\n");
}

#[test]
fn an_illegal_last_move_of_a_psq_loses_the_game() {
    let run = run(
        "review --json -",
        "Piskvorky 5x5, 11:11, 0\n3,3,0\n4,4,0\n3,3,0\n",
    );
    assert_eq!(run.json()["moves"].as_array().unwrap().len(), 2);
    assert_eq!(run.json()["result"], "o");
    assert_in_order(
        &run.err,
        &["line 4", "c3 is already taken", "lost the game"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn short_of_memory_the_engine_goes_on_with_what_it_can_get() {
    let run_within = |kilobytes: usize, arguments: &str| {
        let script = format!(
            "ulimit -c 0; ulimit -v {kilobytes}; exec '{}' {arguments} --lang en",
            crate::pipes::PROGRAM
        );
        std::process::Command::new("sh")
            .args(["-c", &script])
            .output()
            .unwrap()
    };
    // What the program needs to start differs between builds and systems, so it is measured.
    let mut limits = std::iter::successors(Some(4000), |limit| Some(limit + limit / 16)).take(160);
    let least = limits
        .find(|&limit| run_within(limit, "solve").status.success())
        .unwrap();
    for (spare, arguments, expected) in [
        (10_000, "solve --size 4x7 --win 4 --threads 8", "draw"),
        (
            24_000,
            "move --size 20 --level master --time 1500 --threads 8 a2 t20 a3 t18 a4 t16",
            "a",
        ),
    ] {
        let output = run_within(least + spare, arguments);
        assert!(
            output.status.success() && output.stdout.starts_with(expected.as_bytes()),
            "{output:?}"
        );
    }
    // Each byte of Thai becomes three, and so does a byte that does not decode.
    const KILOBYTES: usize = 30_000;
    let file = tempfile::NamedTempFile::new().unwrap();
    for head in ["(;CA[TIS-620];B[hh]C[", "(;;B[hh]C["] {
        let comment = vec![0xa1; 1000 * KILOBYTES];
        std::fs::write(&file, [head.as_bytes(), &comment, b"])"].concat()).unwrap();
        let convert = format!("convert '{}' --to sgf", file.path().display());
        let refused = run_within(least + 3 * KILOBYTES, &convert);
        assert_eq!(refused.status.code(), Some(1), "{refused:?}");
    }
}

#[test]
fn the_other_games_work_for_scripts() {
    let misere = run("solve --json --moves --variant misere", "").json();
    assert_eq!(
        (&misere["value"], &misere["best"], &misere["moves"]["a1"]),
        (&json!("draw"), &json!("b2"), &json!("loss"))
    );
    assert_eq!(
        run("solve --json --variant misere a1 b1 a2 b2 a3", "").json()["value"],
        "win"
    );
    assert_eq!(
        run("solve --json --variant three-marks", "").json()["value"],
        "win"
    );
    assert_eq!(
        run("solve --json --variant ultimate --time 50", "").json()["value"],
        "unknown"
    );
    let reply = run("move --variant ultimate --level master --time 50 d4", "").out;
    assert!(
        matches!(reply.as_bytes(), [b'a'..=b'c', b'1'..=b'3', b'\n']),
        "{reply}"
    );
    assert_in_order(
        &run("review --variant misere -", "a1 b1 a2 b2 a3").out,
        &["Misere", "1. X a1  mistake", "b2", "O wins"],
    );
    assert_in_order(
        &run("review --size 4 --win 3 -", "b2 a1 c2 a2 d2").out,
        &["X wins", "lost from the start"],
    );
}

#[test]
fn help_and_errors_speak_chinese() {
    for command in noughts::internals::subcommands()
        .into_iter()
        .chain([String::new()])
    {
        let run = run(&format!("{command} --lang zh --help"), "");
        assert!(
            run.code == Some(0) && run.out.contains("用法"),
            "{}",
            run.out
        );
        for line in run
            .out
            .lines()
            .filter(|line| line.is_ascii() && !line.trim().is_empty())
        {
            // A name may stand alone, above its description.
            assert!(
                line.trim_start().starts_with(['-', '<']) && line.split_whitespace().count() <= 2,
                "{line}"
            );
        }
    }
    for (arguments, code, words) in [
        ("--lang zh move --level silly", 2, "“silly”不能用作 --level"),
        ("move --lang=zh --levle hard", 2, "想输入 --level"),
        ("review --lang zh", 2, "缺少 <FILE"),
        ("solve --lang zh --size", 2, "需要一个值"),
        ("review --lang zh nothing.txt", 1, "没有这个文件"),
    ] {
        let run = run(arguments, "");
        assert!(
            run.code == Some(code) && run.err.contains(words),
            "{}",
            run.err
        );
    }
}

#[test]
fn records_are_converted_and_several_games_are_listed() {
    let games = "(;PB[Ann]PW[Bo];B[hg];W[aa](;B[bb])(;B[cc]))(;PB[Cy]RE[W+R];B[ho])";
    let listed = run("convert - --to moves", games);
    assert_eq!((listed.code, &*listed.out), (Some(2), ""));
    crate::pipes::assert_in_order(
        &listed.err,
        &[
            "--game",
            "1. Ann - Bo, moves: 3",
            "2. Cy - ?, moves: 1, O wins",
        ],
    );
    let first = run("convert - --to moves --game 1 --rows-from bottom", games);
    assert!(first.out == "h9 a15 b14\n" && first.err.contains("left out: the variations"));
    assert_eq!(
        run("convert - --to psq --game 2", games).out,
        "Piskvorky 15x15, 0:0, 0\n8,15,0\nhomo-1 Cy\nhomo-2\n-1\n"
    );
    assert_eq!(
        run("convert - --to sgf --size 15", "h8i9").out,
        "(;FF[4]GM[4]CA[UTF-8]SZ[15];B[hh];W[ii])\n"
    );
    assert!(
        run("convert - --to sgf --game 3", games)
            .err
            .contains("no game 3")
    );
    assert!(run("review -", "h8i19").err.contains("--size"));
    assert!(
        run("analyse - --game 2", games)
            .out
            .contains("Best for O (depth ")
    );
}

#[test]
fn scripts_get_scores_and_lines() {
    let solved = run("solve --json b2 b1", "").json();
    let line: Vec<&str> = solved["line"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| cell.as_str().unwrap())
        .collect();
    assert_eq!((line.len(), line[0]), (5, solved["best"].as_str().unwrap()));
    assert_eq!(
        run("review --json -", format!("b2 b1 {}", line.join(" "))).json()["result"],
        "x"
    );
    assert!(run("solve --json", "").json()["line"].is_null());

    let win = run(
        "move --json --level master --size 15 --rows-from bottom h1a9i1a7j1a5k1g1",
        "",
    )
    .json();
    assert_eq!(
        win,
        serde_json::json!({"move": "l1", "score": 1.0, "value": "win", "depth": 1, "line": ["l1"]})
    );
    for options in [
        "--size 15 --level master --time 100",
        "--size 15 --level master --time 0",
        "--size 15 --level easy",
        "--variant ultimate --level master --time 100",
        "--variant ultimate --level master --time 0",
    ] {
        let open = run(&format!("move --json {options} e5 d4"), "").json();
        assert!(
            open["line"][0] == open["move"] && open["score"].as_f64().unwrap() < 1.0,
            "{open}"
        );
        assert!(open["line"][1].is_string(), "{open}");
    }

    let record = "(;AB[hh][ih][jh][kh]AW[gh][aa][ac]PL[W];W[ae];B[ao];W[lh])";
    let review = run("review --json -", record).json();
    let moves = &review["moves"];
    assert_eq!(moves[0]["opening"], false);
    assert_eq!(
        [0, 1, 2].map(|index| moves[index]["grade"].as_str().unwrap()),
        ["blunder", "blunder", "forced"]
    );
    assert!(moves[0]["score"] == 0.0 && review["accuracy"]["o"].as_f64().unwrap() < 0.7);
}

#[test]
fn moves_from_a_forum_open_on_their_own_board_and_games_are_found_by_player() {
    let board = run("analyse --plain a1h8b1i8c1j8d1k8e1", "").out;
    assert_in_order(&board, &["Gomoku 15x15, freestyle", "5 in a row"]);
    let games = "(;PB[Ann]PW[Bo];B[aa])(;PB[Cy]PW[Bo]RU[Omok];B[bb])";
    let found = run("convert - --to moves --player cy", games);
    assert_eq!(found.out, "b2\n");
    assert_in_order(&found.err, &["Omok", "freestyle"]);
    assert_in_order(
        &run("convert - --to moves --player bo", games).err,
        &["1. Ann", "2. Cy"],
    );
}

#[test]
fn the_protocol_obeys_a_depth() {
    let input = "START 15\nINFO timeout_turn 60000\nINFO max_depth 3\nTURN 7,7\n";
    assert_in_order(&run("gomocup", input).out, &["MESSAGE depth 3 "]);
}
