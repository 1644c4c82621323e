//! What goes wrong in a terminal.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use crate::pty::Pty;

fn two_players() -> Pty {
    let mut pty = Pty::run("play --two-players");
    pty.sees("X to move");
    pty
}

#[test]
fn signals_give_the_terminal_back_and_end_the_process() {
    for signal in [Signal::TERM, Signal::INT, Signal::QUIT, Signal::HUP] {
        let mut pty = two_players();
        assert!(!pty.is_given_back());
        assert_eq!(pty.signal(signal).exit().signal(), Some(signal.as_raw()));
        assert!(pty.is_given_back());
    }
}

#[test]
fn a_closed_terminal_ends_the_game_even_with_hang_ups_ignored() {
    for arguments in ["", "--size 20 --level master"] {
        // The signal goes to the shell alone, which ignores it and stays to report the exit.
        let mut pty = Pty::shell(&format!(
            "trap '' HUP; \"$NOUGHTS\" play {arguments}; exit $?"
        ));
        let is_saved =
            |pty: &mut Pty| crate::storage::moves_in(&pty.home.path().join("playing")).len() == 1;
        pty.sees("Your move").send("\r").until("the move", is_saved);
        if arguments.is_empty() {
            // Nothing more will be drawn, so no failed write can tell the game.
            pty.sees("●").sees("Your move");
        }
        // An end by the signal would be 129; 1 is from the last write, which fails.
        let status = pty.close().exit();
        assert!(matches!(status.code(), Some(0 | 1)), "{status}");
        assert!(is_saved(&mut pty));
    }
}

#[test]
fn ctrl_z_with_no_shell_to_go_back_to_leaves_the_game_running() {
    let mut pty = two_players();
    pty.send("5\x1a")
        .sees("O to move")
        .until("a second take-over", |pty| {
            String::from_utf8_lossy(&pty.output)
                .matches("\x1b[?1049h")
                .count()
                == 2
        });
    assert_eq!(pty.send("1").sees("X to move").quit_for_moves(), "b2 a1");
}

#[test]
fn a_suspended_game_ends_when_it_is_killed() {
    let script = "set -m; \"$NOUGHTS\" play; job=$(jobs -p); kill %1; while kill -0 $job; do sleep 0.05; done; echo gone; read line";
    let mut pty = Pty::shell(&format!("exec bash -c '{script}'"));
    assert!(
        pty.sees("Your move")
            .send("\x1a")
            .sees("gone")
            .is_given_back()
    );
}

#[test]
fn alt_with_a_key_does_nothing() {
    let mut pty = two_players();
    pty.send("5")
        .sees("O to move")
        .send("\x1b1\x1bq\x1br\x1bu\x1b\r\x1b[1;3A");
    assert_eq!(pty.send("l\r").sees("X to move").quit_for_moves(), "b2 c2");
}

#[test]
fn the_keypad_is_reset_and_its_enter_eats_no_key() {
    let mut pty = Pty::shell("printf '\\033='; exec \"$NOUGHTS\" play --two-players");
    assert!(!pty.sees("X to move").screen().application_keypad());
    assert_eq!(
        pty.send("\x1bOM159").sees("O to move").quit_for_moves(),
        "a1 b2 c3"
    );
}

#[test]
fn language_comes_before_lang() {
    let locale = "unset LC_ALL LC_MESSAGES; LANGUAGE=zh_CN LANG=en_US.UTF-8";
    Pty::shell(&format!("{locale} exec \"$NOUGHTS\"")).sees("开始游戏");
}

#[test]
fn the_wheel_scrolls() {
    Pty::run("")
        .sees("▸ Play")
        .send("\x1b[<65;1;1M")
        .sees("▸ Level")
        .send("\x1b[<64;1;1M")
        .sees("▸ Play");
}

#[test]
fn ctrl_c_quits_from_any_screen() {
    for keys in [
        "",
        "?",
        "\r",
        "\r/",
        "jjjj\r\r14253",
        "jjjj\r14253j\r",
        "jjjjj\r\r\r",
        "kk\rj\rr",
    ] {
        let mut pty = Pty::run("");
        assert!(
            pty.sees("Play").send(keys).send("\x03").exit().success() && pty.is_given_back(),
            "{keys:?}"
        );
    }
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let mut pty =
        Pty::shell("set -m; \"$NOUGHTS\" play --two-players; echo at the shell; read line; fg");
    assert!(
        pty.sees("X to move")
            .send("5")
            .sees("O to move")
            .send("\x1a")
            .sees("at the shell")
            .is_given_back()
    );
    pty.send("\n")
        .sees("O to move")
        .sees("? help")
        .send("1")
        .sees("X to move");
    assert_eq!(pty.quit_for_moves(), "b2 a1");
    assert!(pty.is_given_back());
}

#[test]
fn without_a_usable_terminal_there_are_no_escape_codes() {
    for script in [
        "TERM=dumb \"$NOUGHTS\"",
        "\"$NOUGHTS\" | cat",
        "echo 0 | \"$NOUGHTS\"",
    ] {
        let mut pty = Pty::shell(script);
        pty.sees("1  Play");
        if !script.starts_with("echo") {
            pty.send("0\n");
        }
        assert!(
            pty.exit().success() && !pty.output.contains(&0x1b),
            "{script}"
        );
    }
}

#[test]
fn a_burst_of_input_and_a_resize_with_a_key_lose_nothing() {
    let mut pty = two_players();
    pty.send("\x1b[C\x1b[D".repeat(3000) + "h\r")
        .sees("O to move")
        .resize(12, 30)
        .send("9")
        .sees("X to move")
        .sees("0-0-0");
    assert_eq!(pty.quit_for_moves(), "a2 c3");
}

#[test]
fn no_color_sets_no_colour_and_glyphs_tell_everything() {
    let mut pty = Pty::shell("NO_COLOR=1 exec \"$NOUGHTS\" play --two-players");
    pty.sees("┏━")
        .resize(8, 20)
        .sees("[·]")
        .send("1l")
        .sees("(X)[·]")
        .send("4253")
        .sees("━X━━X━(X)");
    let output = String::from_utf8_lossy(&pty.output).into_owned();
    let styles = output
        .split("\x1b[")
        .filter_map(|code| code.split_once('m'))
        .flat_map(|(numbers, _)| numbers.split(';'));
    assert!(
        !styles
            .filter_map(|number| number.parse().ok())
            .any(|number: u8| matches!(number, 30..=38 | 40..=48 | 90..))
    );
}

#[test]
fn a_paste_does_nothing() {
    let mut pty = two_players();
    pty.send("\x1b[200~12\rqr\x1b[201~5")
        .sees("O to move")
        .send("9")
        .sees("X to move");
    assert_eq!(pty.quit_for_moves(), "b2 c3");
}

#[test]
fn a_split_arrow_or_mouse_report_plays_no_move_loses_no_game_and_changes_no_setting() {
    // The left arrow ends in D, which is the key for the level.
    for (first, rest) in [
        ("\x1b", "[<35;12;7M"),
        ("\x1b[<35;", "12;7M"),
        ("\x1b", "[D"),
        ("\x1b", "[1;5D"),
    ] {
        let mut pty = Pty::run("play --level hard");
        pty.sees("Your move").send("5").sees("●").send(first);
        if first == "\x1b" {
            pty.sees("Continue");
        }
        pty.send(rest);
        assert_eq!(pty.quit_for_moves(), "b2 a1");
        assert!(!pty.home.path().join("settings.toml").exists());
    }
}

#[test]
fn any_size_at_any_time_keeps_the_game() {
    let mut pty = two_players();
    pty.send("5")
        .sees("O to move")
        .resize(7, 40)
        .sees("Needs 20×8");
    for (rows, cols) in [(1, 1), (200, 500), (2, 300), (100, 3), (24, 80)] {
        let drawn = pty.output.len();
        pty.resize(rows, cols)
            .until("a new frame", |pty| pty.output.len() > drawn);
    }
    assert_eq!(pty.sees("O to move").quit_for_moves(), "b2");
}

#[test]
fn a_locale_that_is_not_utf8_gets_ascii() {
    let mut pty = Pty::shell("LC_ALL=C exec \"$NOUGHTS\"");
    assert!(
        pty.sees("Play")
            .send("jjjj\r\r14253")
            .sees("X wins")
            .output
            .is_ascii()
    );
}

#[test]
fn chinese_text_leaves_the_board_lined_up() {
    let right_edges = |language: &str, done: &str| {
        let mut pty = Pty::run(&format!("play --two-players --lang {language}"));
        // The key row is drawn last.
        pty.sees("┏").send("14253").sees(done).sees("↑↓ ");
        (2..22)
            .filter_map(|row| {
                (0..80).rfind(|&col| {
                    matches!(
                        pty.screen().cell(row, col).unwrap().contents(),
                        "│" | "┤" | "┐" | "┘"
                    )
                })
            })
            .collect::<Vec<_>>()
    };
    let (chinese, english) = (
        right_edges("zh", "再来一局"),
        right_edges("en", "Play again"),
    );
    assert!(
        chinese.len() >= 8 && chinese.iter().all(|&edge| edge == english[0]),
        "{chinese:?}"
    );
}

#[test]
fn caps_lock_full_width_digits_and_key_releases() {
    let mut pty = two_players();
    pty.send("K\r９\x1b[117;1:3u").sees("X to move");
    assert_eq!(pty.quit_for_moves(), "b1 c3");
}

/// Linux shows the system call in which each thread waits, with its arguments.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn an_idle_game_draws_nothing_and_never_wakes() {
    let waits_for_ever = |thread: std::io::Result<std::fs::DirEntry>| {
        let call =
            std::fs::read_to_string(thread.unwrap().path().join("syscall")).unwrap_or_default();
        match call.split(' ').collect::<Vec<_>>()[..] {
            // These are `read` and `recvfrom`, then `poll`, then `futex` and `ppoll`.
            ["0" | "45", ..] => true,
            ["7", _, _, timeout, ..] => timeout.ends_with("ffffffff"),
            ["202", _, _, _, timeout, ..] | ["271", _, _, timeout, ..] => timeout == "0x0",
            _ => false,
        }
    };
    let is_idle = |pty: &mut Pty| {
        let mut threads = std::fs::read_dir(format!("/proc/{}/task", pty.id())).unwrap();
        threads.all(waits_for_ever)
    };
    let mut pty = Pty::run("play");
    pty.sees("Your move").send("5").sees("●");
    pty.until("every thread to wait with no timeout", is_idle);
    // A running clock must wake the game, and that must be seen.
    let mut timed = Pty::run("play --two-players --clock 5+0");
    timed.sees("X to move").send("51").sees("4:59");
    assert!(!is_idle(&mut timed));
}

#[test]
fn the_pointer_moves_the_cursor_and_within_a_cell_draws_no_frame() {
    let mut pty = Pty::run("play --variant ultimate");
    let top_left = |pty: &mut Pty| {
        let rows: Vec<String> = pty.screen().rows(0, 80).collect();
        let (row, line) = rows
            .iter()
            .enumerate()
            .find(|(_, line)| line.contains('·') && line.contains(" 1 "))
            .unwrap();
        (line.chars().position(|c| c == '·').unwrap() + 1, row + 1)
    };
    let (x, y) = top_left(pty.sees("e5 would send"));
    pty.send(format!("\x1b[<35;{x};{y}M")).sees("a1 would send");
    let before = pty.output.len();
    for step in 0..60 {
        pty.send(format!("\x1b[<35;{};{y}M", x - 1 + step % 3));
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    pty.send("l").sees("b1 would send");
    // Every frame ends by placing or hiding the terminal's cursor. The store's two answers may come late.
    let frames = String::from_utf8_lossy(&pty.output[before..])
        .matches("\x1b[?25")
        .count();
    assert!((1..=4).contains(&frames), "{frames} frames");
}
