//! Terminals that differ from the usual one, and what follows the terminal's own cursor.

use crate::pty::Pty;

#[test]
fn a_window_of_no_size_is_80_by_24_until_it_has_one() {
    let mut pty = Pty::shell("stty rows 0 cols 0; exec \"$NOUGHTS\" play --two-players");
    pty.sees("P1 (X) 0").sees("? help");
    assert!(pty.screen().rows(0, 80).last().unwrap().contains("? help"));
    pty.resize(12, 30).sees("0-0-0");
}

#[test]
fn enter_as_cr_lf_is_one_enter_and_a_line_feed_alone_is_one_too() {
    let mut pty = Pty::run("");
    pty.sees("Play").send("jjjj\r\n\r\n").sees("X to move");
    pty.send("h\r\nk\nl\n").sees("O to move");
    assert_eq!(pty.saves("a2 a1 b1").quit_for_moves(), "a2 a1 b1");
}

#[test]
fn a_click_acts_on_its_release_and_not_if_it_is_dragged_away() {
    let mut pty = Pty::run("");
    let row = 1 + pty
        .sees("Quit")
        .screen()
        .rows(0, 80)
        .position(|row| row.contains("Quit"))
        .unwrap();
    pty.send(format!("\x1b[<0;30;{row}M\x1b[<0;1;1m"))
        .send(format!("\x1b[<0;30;{row}Mj"))
        .sees("▸ Level");
    assert!(pty.send(format!("\x1b[<0;30;{row}m")).exit().success());
}

#[test]
fn the_terminals_cursor_is_on_the_chosen_item_the_boards_cursor_or_the_caret() {
    let is_on = |pty: &mut Pty, words: &str| {
        let (row, col) = pty.screen().cursor_position();
        pty.screen()
            .contents_between(row, col, row, 80)
            .starts_with(words)
    };
    let mut pty = Pty::run("--size 6 --theme ascii --two-players");
    pty.resize(12, 40)
        .sees("X to move")
        .send("/a1\r")
        .has_cursor_after("[");
    pty.until("the mark", |pty| is_on(pty, "X]"));
    pty.send("/b2\x1b[D").has_cursor_after("b");
    pty.until("a caret", |pty| {
        is_on(pty, "|2") && !pty.screen().hide_cursor()
    });
    pty.send("\r")
        .sees("X to move")
        .send("\x1b")
        .until("the item", |pty| {
            is_on(pty, "> Continue") && pty.screen().hide_cursor()
        });
}

#[test]
fn a_comment_in_half_width_katakana_is_whole_and_leaves_nothing_behind() {
    const COMMENT: &str = "ﾀﾞﾌﾞﾙ ﾊﾞﾂ 1 2 3 4";
    // The emulator draws a sound mark over its letter, and so leaves the mark's own column blank.
    const SHOWN: &str = "ﾀﾞ ﾌﾞ ﾙ ﾊﾞ ﾂ 1 2 3 4";
    let mut pty = Pty::run("analyse h8");
    pty.sees("1. h8")
        .send(format!("ta{COMMENT}"))
        .sees(&format!("{SHOWN}▏"));
    pty.send("\r").sees("1. h8").sees(SHOWN).send("u");
    pty.until("the comment to go", |pty| {
        !pty.screen()
            .contents()
            .contains(|c| ('ｦ'..='ﾟ').contains(&c))
    });
}

#[test]
fn backspace_takes_a_whole_flag_or_family_and_neither_leaves_a_trace() {
    let mut pty = Pty::run("analyse h8");
    pty.sees("1. h8")
        .send("taok🇳🇿👨‍👩‍👧")
        .sees("👨")
        .send("\x7f\x7f!");
    pty.sees("ok!▏").until("no trace", |pty| {
        !pty.screen()
            .contents()
            .contains(['🇳', '🇿', '👨', '👩', '👧'])
    });
}

/// The numbers of every colour that the program has set or reset.
fn colour_codes(term: &str, theme: &str) -> Vec<String> {
    let mut pty = Pty::shell(&format!(
        "TERM={term} exec \"$NOUGHTS\" --theme {theme} --two-players"
    ));
    pty.sees("X to move")
        .send("14253")
        .sees("X wins")
        .send("q")
        .exit();
    assert!(!pty.home.path().join("settings.toml").exists());
    let output = String::from_utf8_lossy(&pty.output);
    let styles = output.split("\x1b[").filter_map(|code| {
        let rest = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.starts_with('m')
            .then(|| &code[..code.len() - rest.len()])
    });
    styles
        .flat_map(|style| {
            style
                .replace("8;5;", "8:")
                .split(';')
                .map(String::from)
                .collect::<Vec<_>>()
        })
        .filter(|code| code.len() > 1 && code.starts_with(['3', '4', '5', '9']))
        .collect()
}

#[test]
fn no_theme_sends_more_colours_than_the_terminal_has() {
    let highest = |codes: &[String]| {
        let index = |code: &String| code.split_once(':')?.1.parse::<u8>().ok();
        codes.iter().filter_map(index).max()
    };
    for theme in ["slate", "high-contrast", "colour-blind"] {
        for term in ["vt100", "vt220", "vt420", "xterm-mono", "linux-m"] {
            assert_eq!(colour_codes(term, theme), [""; 0], "{term} {theme}");
        }
        for term in ["linux", "ansi", "xterm-16color"] {
            assert!(
                matches!(highest(&colour_codes(term, theme)), Some(..16)),
                "{term} {theme}"
            );
        }
        for term in ["xterm", "vte"] {
            assert!(
                highest(&colour_codes(term, theme)) > Some(15),
                "{term} {theme}"
            );
        }
    }
}

#[test]
fn the_language_is_the_first_of_the_list_that_we_speak() {
    for (locale, play) in [
        ("LANGUAGE=fr:zh_CN LANG=fr_FR.UTF-8", "开始游戏"),
        ("LANGUAGE=fr:en:zh_CN LANG=zh_CN.UTF-8", "Play"),
        ("LC_ALL=C.UTF-8 LANG=zh_CN.UTF-8", "Play"),
    ] {
        Pty::shell(&format!(
            "unset LC_ALL LC_MESSAGES; {locale} exec \"$NOUGHTS\""
        ))
        .sees(play);
    }
}
