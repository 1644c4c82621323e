use crate::pipes::{assert_in_order, command, finish, run, run_in};

#[test]
fn a_whole_game_with_moves_typed_every_way() {
    let run = run(
        "play --plain --level hard",
        "7\n1\n 1\t1 \r\n３，３\n31\nB3\n0\nnever read\n",
    );
    let last_board = "   a b c\n 1 X . O\n 2 O O .\n 3 X X X\n";
    assert_in_order(
        &run.out,
        &[
            "not a move",
            "Your move",
            "played b2",
            "played c1",
            "played a2",
            last_board,
            "You win",
            "Type 1 to play,",
        ],
    );
    assert!(
        run.code == Some(0)
            && run.out.is_ascii()
            && !run.out.contains('\x1b')
            && run.err.is_empty()
    );
}

#[test]
fn without_a_terminal_the_game_is_plain_and_ends_with_its_input() {
    let run = run("", "1\n2 2");
    assert_in_order(
        &run.out,
        &["1  Play", "computer played", " 2 ", " X ", "Your move"],
    );
    assert_eq!(run.code, Some(0));
}

#[test]
fn bad_input_names_its_cause_and_costs_no_turn() {
    let input = [
        b"1\nb2\nb2\n4 4\n\x1b[2J\xff\n".as_slice(),
        &[b'9'; 3_000_000],
        b"\nlevel silly\nlevel hard\nhelp\nquit\n",
    ]
    .concat();
    let run = run("play --plain", input);
    assert_in_order(
        &run.out,
        &[
            "already taken",
            "off the board",
            "not a move",
            "too long",
            "The levels are",
            "Level: Hard",
            "undo",
            "redo",
        ],
    );
    assert_eq!(
        (run.out.matches("The computer played").count(), run.code),
        (1, Some(0))
    );
}

#[test]
fn a_large_board_refuses_digits_run_together() {
    assert_in_order(
        &run(
            "play --plain --size 10 --two-players",
            "1\n22\n10 10\nboard\n",
        )
        .out,
        &[
            "X to move",
            "ambiguous",
            "X plays j10",
            "O to move",
            ".  X\n",
        ],
    );
}

#[test]
fn a_game_is_continued_with_its_history_and_level_and_counts_once() {
    let home = tempfile::tempdir().unwrap();
    run_in(home.path(), "play --plain --level hard", "1\na1\nc3\n");
    let run = run_in(
        home.path(),
        "play --plain",
        "c\nundo\nredo\nhint\na3\nb3\nundo\nb3\n",
    );
    assert_in_order(
        &run.out,
        &[
            "c  Continue",
            " 1 X . O",
            " 1 X . .",
            " 1 X . O",
            "a3 blocks",
            "You win",
            "You win",
            "You 1  Draws 0",
        ],
    );
    let results = &run_in(home.path(), "stats --json", "").json()["results"][0];
    assert_eq!(
        (
            &results["level"],
            &results["aided"]["wins"],
            &results["unaided"]["wins"]
        ),
        (&"hard".into(), &1.into(), &0.into())
    );
    let record = std::fs::read_dir(home.path().join("games"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(
        run_in(
            home.path(),
            "review --json -",
            std::fs::read(record).unwrap()
        )
        .json()["result"],
        "x"
    );
    assert!(
        !home.path().join("settings.toml").exists(),
        "a flag was stored"
    );
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "there the language is the system's, whatever the environment says"
)]
fn the_locale_chooses_chinese_and_the_flag_overrides_it() {
    let home = tempfile::tempdir().unwrap();
    for (arguments, expected) in [("", "该你了"), ("--lang en", "Your move")] {
        let mut command = command(home.path(), arguments);
        command.env("LC_ALL", "zh_CN.UTF-8");
        assert!(finish(command, b"1\n").out.contains(expected));
    }
}

#[test]
fn ultimate_is_played_and_continued_line_by_line() {
    let home = tempfile::tempdir().unwrap();
    let first = run_in(
        home.path(),
        "--variant ultimate --two-players",
        "1\nd4\ne5\nb2\n",
    );
    assert_in_order(
        &first.out,
        &[
            "Ultimate",
            "any open board",
            "top left board, a1 to c3",
            "e5 is not in",
        ],
    );
    assert!(first.out.is_ascii());
    assert_in_order(
        &run_in(home.path(), "", "c\nboard\n").out,
        &[" 2 . O . | . . . | . . .", "centre board, d4 to f6"],
    );
}

#[test]
fn a_large_board_is_told_and_not_drawn() {
    let out = run(
        "",
        "game gomoku\nplayers 2\n1\nh8\nh9\ni8\nrow 8\nmarks\nundo\n",
    )
    .out;
    assert_in_order(
        &out,
        &[
            "5 in a row",
            "Two players",
            "X plays h8",
            "X: h8, i8. O: none.",
            "O: h9.",
            "Taken back",
        ],
    );
    assert!(!out.contains(".  ."), "{out}");
}

#[test]
fn everything_on_the_full_screen_has_its_word() {
    let script = "size 4x5 3\ngame classic\nlevel hard\nmark o\n1\nvalues\nb1\nhint\nc2\nc3\nb3\ngames\nreview 1\nretry\nstats\n\
        lessons\nlesson 2\nc3\nhint\nhint\nc1\nnext\nback\npuzzle misere defence easy\npuzzle\ndaily\n";
    let run = run("", script);
    assert_in_order(
        &run.out,
        &[
            "X always wins",
            "You are O",
            "   a b c\n",
            "draw: a1, c1, a3, c3",
            "is lost",
            "Type undo",
            "Computer wins",
            "3 in a row: ",
            "You did not block",
            "1. Computer wins, Hard",
            "would have saved the draw",
            "Your move",
            "1 lost",
            " 2. Block",
            "c3 lets X win",
            "Look in row 1",
            "Play c1",
            "The rule",
            "Block 2/3",
            "Block 1/3",
            "Misere, Defence, Easy",
            "Misere, Defence, Easy",
            "Daily ",
        ],
    );
    assert!(run.out.is_ascii() && run.err.is_empty());
}

#[test]
fn solving_the_daily_puzzle_starts_a_streak() {
    let home = tempfile::tempdir().unwrap();
    let mut moves = String::new();
    // Each solution is read in a run of its own, where being shown it spoils nothing.
    loop {
        let out = run("", format!("daily\n{moves}hint\nhint\n")).out;
        let shown = out.lines().find_map(|line| {
            line.strip_prefix("Play ")?
                .strip_suffix('.')
                .filter(|cell| cell.len() <= 3)
        });
        let Some(cell) = shown else { break };
        moves += &format!("{cell}\n");
    }
    assert_in_order(
        &run_in(
            home.path(),
            "",
            format!("daily\n{moves}restart\n{moves}stats\n"),
        )
        .out,
        &[
            "Well done",
            "first try. Days in a row: 1",
            "first try, not done, not done, streak 1",
            "Puzzles solved: 1",
        ],
    );
}

#[test]
fn the_menu_is_read_once_and_the_board_once_a_round() {
    let out = run("--level hard --plain", "1\nb2\n").out;
    assert_eq!(
        (
            out.matches("1  Play").count(),
            out.matches(" 2 . X .").count()
        ),
        (0, 1),
        "{out}"
    );
    let out = run("", "stats\nlevel hard\n7\n").out;
    assert_eq!(
        (
            out.matches("1  Play").count(),
            out.matches("noughts: ").count()
        ),
        (1, 2),
        "{out}"
    );
}

#[test]
fn a_small_board_that_is_won_is_told() {
    let out = run(
        "--variant ultimate --two-players",
        "1\nb1\nd1\nc1\ng1\na1\n",
    )
    .out;
    assert!(
        out.contains("X plays a1. X wins the top left board."),
        "{out}"
    );
}

#[test]
fn a_wrong_answer_gets_a_sentence_and_the_rest_on_request() {
    let out = run("", "lesson 5\na3\nshow\n").out;
    assert_in_order(
        &out,
        &[
            "a3 lets X make a fork at c1, with two ways to win.\nType show",
            "X c1, O ",
        ],
    );
}

#[test]
fn a_game_stored_by_the_first_release_yields_a_mistake_that_is_asked_once_a_day() {
    let home = tempfile::tempdir().unwrap();
    let record = "noughts game 1\nsize: 3x3\nwin: 3\nx: hard\no: human\nmoves: a1 b2 c3 c1 a3 a2 b3\nresult: x\n";
    std::fs::create_dir(home.path().join("games")).unwrap();
    std::fs::write(home.path().join("games/1700049600000-1-0000.txt"), record).unwrap();
    let out = run_in(home.path(), "", "mistakes\nb3\nnext\n").out;
    assert_in_order(
        &out,
        &[
            "You were here on 2023-11-1",
            "Well done",
            "back tomorrow",
            "all for today",
        ],
    );
    assert!(
        !run_in(home.path(), "", "mistakes\n")
            .out
            .contains("You were here")
    );
}

#[test]
fn a_draw_with_master_leads_to_the_same_next_game_everywhere() {
    let home = tempfile::tempdir().unwrap();
    let mut moves = String::new();
    let arguments = "play --plain --level master --seed 1";
    while let Some(values) = run(arguments, format!("{moves}values\n"))
        .out
        .split("\ndraw: ")
        .nth(1)
    {
        moves += &format!("{}\n", &values[..2]);
    }
    let next = "Next: beat Easy at Ultimate. Type next for that.";
    let drawn = run_in(home.path(), arguments, moves);
    assert_in_order(
        &drawn.out,
        &["every star of Classic 3x3! Stars: 4 of 4.", next],
    );
    let later = run_in(home.path(), "", "ladder\nnext\n");
    assert_in_order(
        &later.out,
        &[
            "Master",
            next,
            "Stars: 4 of 4.",
            next,
            "Ultimate, Easy",
            "Your move",
        ],
    );
}
