//! Every screen as text, in both languages, at 80×24 and at the smallest size.

use super::*;
use crate::formats::Cause;
use crate::game::Seats;
use crate::store::{Folders, Language, PastGame, Problem, Report, Store};
use crate::testing::{board, game};

/// A name, a board, and the keys that lead to the screen from the menu.
pub(super) fn scenes() -> Vec<(&'static str, Ruleset, &'static str)> {
    let (classic, four, gomoku) = (Ruleset::CLASSIC, Ruleset::FOUR, Ruleset::GOMOKU);
    vec![
        ("menu", classic, ""),
        ("menu with a game to continue", classic, "\r1\x1b"),
        ("chooser", classic, "jjj\rjj"),
        ("custom board", classic, "jjj\rkk\r"),
        ("ultimate", classic, "jjjlj\r5152538h"),
        ("three marks", classic, "jjjllj\r152679"),
        ("more", classic, "kk\r"),
        ("past games", classic, "kk\r\r"),
        ("statistics", classic, "kk\rj\r"),
        ("reset question", classic, "kk\rj\rr"),
        ("help", classic, "?"),
        ("help in a game", classic, "\r?"),
        ("new game", classic, "\r"),
        ("taken cell", classic, "\r15"),
        ("hint", classic, "\r19t"),
        ("move values", classic, "\r19v"),
        ("won", classic, "\r1978"),
        ("review", classic, "\r1978j\r"),
        ("analysis", classic, "kk\rjj\r\r51u2v#"),
        ("setting up", classic, "kk\rjj\r\re155t"),
        ("two players", classic, "jjjj\r\r15243"),
        ("with a friend", classic, "jjjj\r"),
        ("host menu", classic, "jjjj\rj\r"),
        ("join form", classic, "jjjj\rjj\r10.0.0.2\r"),
        ("chat command", classic, "jjjj\r\r15c"),
        ("add a player", classic, "kk\rkk\rAnn"),
        ("learn", classic, "jjjjj\r"),
        ("lessons", classic, "jjjjj\r\r"),
        ("lesson", classic, "jjjjj\r\rjjj\r"),
        ("puzzle choice", classic, "jjjjj\rj\r"),
        ("puzzle", classic, "jjjjj\rj\r\r"),
        ("puzzle failed", classic, "jjjjj\r\rjjjjj\rn3"),
        ("four in a row", four, "jjjj\r\r\rl\rj\r"),
        ("gomoku with the prompt", gomoku, "jjjj\r\r\rl\rj\r/k1"),
        (
            "restart question",
            gomoku,
            "jjjj\r\r\rl\rj\rh\rh\rj\rl\rl\rl\rj\rr",
        ),
        ("largest board", board(20, 20, 5), "jjjj\r\r/t20\r"),
    ]
}

pub(super) fn scene(
    language: Language,
    rules: Ruleset,
    keys: &str,
    capabilities: Capabilities,
    (width, height): (u16, u16),
) -> Driver {
    let mut driver = Driver::new(
        Launch {
            language,
            ..launch(rules)
        },
        capabilities,
        width,
        height,
    );
    driver.press(keys);
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("stats.json"),
        include_str!("../../../tests/fixtures/stats-v1.json"),
    )
    .unwrap();
    let stats = Store::new(Some(Folders::under(home.path())))
        .stats()
        .unwrap();
    let past = |minutes: u64, moves| PastGame {
        age: Duration::from_secs(60 * minutes),
        day: Default::default(),
        game: game(Seats::TwoPlayers, moves),
    };
    for report in [
        Report::Stats(stats),
        Report::Games(vec![past(5, "a1 b1 a2 b2 a3"), past(9000, "b2")], false),
    ] {
        driver.app.handle(AppEvent::Stored(report), driver.now);
    }
    driver.draw();
    driver
}

#[test]
fn every_screen() {
    for (name, rules, keys) in scenes() {
        let mut screens = String::new();
        for size in [(80, 24), (20, 8)] {
            for language in [Language::English, Language::Chinese] {
                screens += &format!(
                    "{}\n{}",
                    "=".repeat(size.0.into()),
                    scene(language, rules, keys, FULL, size).screen()
                );
            }
        }
        // On Windows that screen's key row names the paste box, in place of another key.
        if !(cfg!(windows) && name == "analysis") {
            insta::assert_snapshot!(name.replace(' ', "_"), screens);
        }
    }
}

#[test]
fn notes_about_the_window_and_about_files() {
    let mut screens = String::new();
    for language in [Language::English, Language::Chinese] {
        let problems = vec![Problem::Unreadable(
            "settings.toml".into(),
            Cause::bad_value("level", "\x1b[2Jhard").at(3),
        )];
        for (width, height) in [(80, 24), (20, 8), (19, 7)] {
            let driver = Driver::new(
                Launch {
                    language,
                    problems: problems.clone(),
                    ..Launch::default()
                },
                FULL,
                width,
                height,
            );
            screens += &format!("{}\n{}", "=".repeat(width.into()), driver.screen());
        }
    }
    insta::assert_snapshot!(screens);
}

#[test]
fn without_utf8_every_screen_is_ascii_and_without_colour_none_has_any() {
    for (name, rules, keys) in scenes() {
        for size in [(80, 24), (40, 12), (20, 8)] {
            let driver = scene(
                Language::English,
                rules,
                keys,
                Capabilities {
                    unicode: false,
                    colours: Colours::None,
                    lets_glyphs_spread: false,
                },
                size,
            );
            assert!(driver.screen().is_ascii(), "{name}:\n{}", driver.screen());
            let uncoloured = ratatui::style::Color::Reset;
            assert!(
                driver
                    .frame
                    .content
                    .iter()
                    .all(|cell| (cell.fg, cell.bg) == (uncoloured, uncoloured)),
                "{name}"
            );
        }
    }
}

#[test]
fn the_terminal_theme_keeps_the_background_and_avoids_colours_that_vanish_on_one() {
    use ratatui::style::Color::*;
    for (name, rules, keys) in scenes() {
        let few = Capabilities {
            colours: Colours::Sixteen,
            ..FULL
        };
        let frame = scene(Language::English, rules, keys, few, (80, 24)).frame;
        assert!(
            frame
                .content
                .iter()
                .all(|cell| cell.bg == Reset
                    && matches!(cell.fg, Reset | Red | Green | Cyan | Magenta)),
            "{name}"
        );
    }
}

#[test]
fn the_ascii_theme_has_no_character_that_some_terminals_draw_wide() {
    for (name, rules, keys) in scenes() {
        let ascii = Capabilities {
            unicode: false,
            ..FULL
        };
        let screen = scene(Language::Chinese, rules, keys, ascii, (80, 24)).screen();
        assert_eq!(screen.width(), screen.width_cjk(), "{name}:\n{screen}");
    }
}
