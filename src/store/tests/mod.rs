use std::fs;

use tempfile::TempDir;

mod household;
mod journey;
mod keeping;
mod libraries;
mod odd_disks;
mod reading_back;

use super::*;
use crate::engine::Strength;
use crate::formats::{Cause, record};
use crate::game::Seats;
use crate::rules::{GameKind, Mark, Ruleset};
use crate::store::{Language, MarkChoice, ThemeName};
use crate::testing::{self, board};

const SETTINGS_V1: &str = include_str!("../../../tests/fixtures/settings-v1.toml");
const STATS_V1: &str = include_str!("../../../tests/fixtures/stats-v1.json");
const WON: &str = "a1 b1 a2 b2 a3";
const LOST: &str = "a1 b1 a2 b2 c3 b3";

fn store(home: &TempDir) -> Store {
    Store::new(Some(Folders::under(home.path())))
}

fn game(moves: &str) -> Game {
    testing::game(
        Seats::Computer {
            human: Mark::X,
            strength: Strength::HARD,
        },
        moves,
    )
}

fn save(store: &mut Store, game: Game) -> Vec<Report> {
    store.handle(Request::Save(Box::new(game)))
}

fn past(store: &mut Store) -> Vec<Game> {
    let [Report::Games(games, false)] = &store.handle(Request::ListGames(1000))[..] else {
        panic!("no list")
    };
    games.iter().map(|past| past.game.clone()).collect()
}

#[test]
fn a_stored_theme_is_kept_and_a_file_with_none_gets_the_default() {
    let theme = |text| Settings::parse(text).unwrap().theme;
    assert_eq!(
        theme(include_str!("../../../tests/fixtures/settings-v4.toml")),
        ThemeName::Slate
    );
    assert_eq!(
        theme("version = 1\ntheme = \"terminal\""),
        ThemeName::Terminal
    );
    assert_eq!(theme("version = 1"), ThemeName::Slate);
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    for before in ["theme = \"ascii\"", "theme = \"ascii\" # mine"] {
        fs::write(&path, before).unwrap();
        store(&home).handle(Request::Set(Setting::Theme(ThemeName::Slate)));
        let after = fs::read_to_string(&path).unwrap();
        assert!(after.contains("version = 6"), "{after}");
        assert_eq!(Settings::parse(&after).unwrap().theme, ThemeName::Slate);
    }
}

#[test]
fn version_1_settings_and_statistics_open_whole() {
    let theme = ThemeName::ColourBlind;
    let language = Some(Language::Chinese);
    let expected = Settings {
        conditions: Default::default(),
        rows_from: Default::default(),
        levels: [(
            GameKind::Line(board(7, 9, 4).with_exact(true)),
            Strength::MASTER,
        )]
        .into(),
        mark: MarkChoice::O,
        game: GameKind::Line(board(7, 9, 4).with_exact(true)),
        board: board(7, 9, 4).with_exact(true),
        theme,
        language,
        mouse: false,
        bell: true,
        review_details: false,
        keys: Default::default(),
        keys_error: None,
    };
    assert_eq!(Settings::parse(SETTINGS_V1), Ok(expected));
    let stats = Stats::parse(STATS_V1).unwrap();
    let unaided = Tally {
        wins: 12,
        draws: 5,
        losses: 3,
    };
    let aided = Tally {
        wins: 2,
        draws: 1,
        losses: 0,
    };
    assert_eq!(
        stats.rows[0],
        StatsRow {
            game: GameKind::CLASSIC,
            strength: Strength::MEDIUM,
            unaided,
            aided,
            streak: 2,
            best_streak: 6
        }
    );
    assert_eq!(
        (stats.puzzles_solved, stats.rows[1].game.ruleset().unwrap()),
        (7, Ruleset::GOMOKU.with_exact(true))
    );
}

#[test]
fn saving_a_setting_changes_that_line_only() {
    let home = TempDir::new().unwrap();
    store(&home).handle(Request::Set(Setting::Mouse(false)));
    assert_eq!(
        store(&home).settings(),
        Ok(Settings {
            mouse: false,
            ..Settings::default()
        })
    );
    let path = home.path().join("settings.toml");
    fs::write(&path, SETTINGS_V1).unwrap();
    assert_eq!(
        store(&home).handle(Request::Set(Setting::Level(
            Settings::parse(SETTINGS_V1).unwrap().game,
            Some(Strength::EASY)
        ))),
        []
    );
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        SETTINGS_V1
            .replace("\"master\"", "\"easy\"")
            .replace("version = 1", "version = 6")
    );
}

#[test]
fn a_mistyped_setting_names_its_line() {
    let with = |old, new| Settings::parse(&SETTINGS_V1.replace(old, new));
    assert_eq!(
        with("\"master\"", "\"mister\""),
        Err(Cause::bad_value("level", "mister").at(4))
    );
    assert_eq!(
        with("mark", "makr"),
        Err(Cause::UnknownField("makr".into()).at(5))
    );
    assert_eq!(with("\"o\"", "\"o").unwrap_err().line, Some(5));
}

#[test]
fn damaged_and_newer_files_are_reported_once_and_never_overwritten() {
    let record = record::write(&game("b2"));
    for (name, whole, newer) in [
        (
            "settings.toml",
            SETTINGS_V1,
            SETTINGS_V1.replace("version = 1", "version = 9"),
        ),
        (
            "stats.json",
            STATS_V1,
            STATS_V1.replace("\"version\": 1", "\"version\": 9"),
        ),
        ("playing/1.txt", &record, record.replace("game 6", "game 9")),
    ] {
        for damaged in ["", &whole[..40], "\0\0\0\0", &newer] {
            let home = TempDir::new().unwrap();
            let path = home.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, damaged).unwrap();
            let mut store = store(&home);
            let mut problems = store.open().problems;
            let work = [
                Request::Set(Setting::Mouse(true)),
                Request::CloseGame((GameKind::CLASSIC, false)),
                Request::Save(Box::new(game(WON))),
                Request::ResetStats,
            ];
            for report in work.into_iter().flat_map(|request| store.handle(request)) {
                problems.extend(if let Report::Problem(problem) = report {
                    Some(problem)
                } else {
                    None
                });
            }
            assert!(
                matches!(&problems[..], [Problem::Unreadable(named, _)] if *named == path),
                "{problems:?}"
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
            assert_eq!(past(&mut store), [game(WON)]);
        }
    }
}

#[test]
fn a_home_that_cannot_be_written_is_reported_once() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("file"), "").unwrap();
    let mut store = Store::new(Some(Folders::under(&home.path().join("file/below"))));
    assert_eq!(store.open().problems, []);
    assert!(matches!(
        save(&mut store, game("b2"))[..],
        [Report::Problem(Problem::CannotSave(..))]
    ));
    assert_eq!(
        (
            save(&mut store, game(WON)),
            store.handle(Request::Set(Setting::Mouse(true)))
        ),
        (vec![], vec![])
    );
}

#[test]
fn a_game_is_offered_again_but_not_while_another_copy_has_it() {
    let home = TempDir::new().unwrap();
    let mut first = store(&home);
    save(&mut first, game("b2 a1"));
    assert_eq!(store(&home).open().games.pop(), None);
    drop(first);
    let mut second = store(&home);
    assert_eq!(second.open().games.pop(), Some(game("b2 a1")));
    second.handle(Request::CloseGame((GameKind::CLASSIC, false)));
    assert_eq!(
        (past(&mut second), store(&home).open().games.pop()),
        (vec![game("b2 a1")], None)
    );
}

#[test]
fn results_count_under_the_lowest_level_with_aided_games_apart() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    for (moves, undo, practice) in [
        (WON, false, false),
        (WON, true, false),
        (WON, false, false),
        (LOST, false, false),
        (WON, false, true),
    ] {
        let mut game = game(moves);
        game.scoring.lowest_strength = Some(Strength::EASY);
        game.scoring.used_undo = undo;
        game.scoring.has_had_result = practice;
        save(&mut store, game);
    }
    let unaided = Tally {
        wins: 2,
        draws: 0,
        losses: 1,
    };
    let aided = Tally {
        wins: 1,
        draws: 0,
        losses: 0,
    };
    assert_eq!(
        store.stats().unwrap().rows,
        [StatsRow {
            game: GameKind::CLASSIC,
            strength: Strength::EASY,
            unaided,
            aided,
            streak: 0,
            best_streak: 2
        }]
    );
}

#[test]
fn a_game_left_behind_by_a_crash_is_filed_and_counted_once() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("playing")).unwrap();
    for _ in 0..2 {
        fs::write(home.path().join("playing/1.txt"), record::write(&game(WON))).unwrap();
        assert_eq!(store(&home).open().games.pop(), None);
        assert_eq!(
            (
                store(&home).stats().unwrap().rows[0].unaided.wins,
                past(&mut store(&home)).len()
            ),
            (1, 1)
        );
    }
}

#[test]
fn copies_running_at_once_lose_no_game() {
    let home = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                for _ in 0..20 {
                    assert_eq!(save(&mut store(&home), game(WON)), []);
                }
            });
        }
    });
    assert_eq!(
        (
            store(&home).stats().unwrap().rows[0].unaided.wins,
            past(&mut store(&home)).len()
        ),
        (60, 60)
    );
}

#[test]
fn games_that_waited_for_the_statistics_to_be_mended_count_in_the_order_played() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("stats.json"), "").unwrap();
    for moves in [LOST, WON, WON] {
        save(&mut store(&home), game(moves));
    }
    fs::remove_file(home.path().join("stats.json")).unwrap();
    assert_eq!(store(&home).open().problems, []);
    assert_eq!(store(&home).stats().unwrap().rows[0].streak, 2);
}

#[test]
fn settings_written_by_hand_need_no_version() {
    assert_eq!(
        Settings::parse("level = 'hard'"),
        Ok(Settings {
            levels: [(GameKind::CLASSIC, Strength::HARD)].into(),
            ..Settings::default()
        })
    );
    assert_eq!(
        Settings::parse("# level = \"hard\""),
        Ok(Settings::default())
    );
}

#[test]
fn version_3_keeps_renju_a_strength_swap2_and_clocks() {
    use crate::game::OpeningRule;
    use crate::game::clock::TimeControl;

    const SETTINGS: &str = include_str!("../../../tests/fixtures/settings-v3-club.toml");
    const GAME: &str = include_str!("../../../tests/fixtures/game-v3-club.txt");
    let home = TempDir::new().unwrap();
    let mut expected = Settings::default();
    for setting in [
        Setting::Game(GameKind::RENJU),
        Setting::Level(GameKind::RENJU, Strength::new(8)),
        Setting::Opening(OpeningRule::Swap2),
        Setting::Clock(TimeControl::parse("5+3")),
    ] {
        expected.set(setting);
        assert_eq!(store(&home).handle(Request::Set(setting)), []);
    }
    assert_eq!(
        (Settings::parse(SETTINGS), store(&home).settings()),
        (Ok(expected.clone()), Ok(expected))
    );
    assert_eq!(
        Settings::parse(&SETTINGS.replace("hard", "easy"))
            .unwrap()
            .level(GameKind::RENJU),
        Some(Strength::EASY)
    );

    let stats = Stats::parse(include_str!("../../../tests/fixtures/stats-v3.json")).unwrap();
    assert_eq!(
        (stats.rows[0].game, stats.rows[0].strength),
        (GameKind::RENJU, Strength::new(8).unwrap())
    );
    assert_eq!(stats.to_json()["results"][0]["level"], "hard");

    let game = record::read(GAME).unwrap();
    assert_eq!(
        (game.first_seats(), record::write(&game)),
        (
            Seats::Computer {
                human: Mark::X,
                strength: Strength::new(7).unwrap()
            },
            GAME.replace("game 3", "game 6")
                .replace("practice: no", "purpose: contest")
        )
    );
    for (sound, damaged) in [
        ("swap2 x", "swap2"),
        ("swap2 x", "swap2 x o"),
        ("swap2 x", "swap2 two x"),
        (" 287003", ""),
    ] {
        assert!(
            record::read(&GAME.replace(sound, damaged)).is_err(),
            "{damaged}"
        );
    }
}
