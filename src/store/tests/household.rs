//! The dailies, the players of one home, and their keys.

use chrono::NaiveDate;

use super::*;
use crate::coach::puzzle::Difficulty;
use crate::coach::puzzle::daily::{Daily, FIRST_DAY};
use crate::text::Text;

pub fn finished(day: NaiveDate, is_on_time: bool) -> Achievement {
    let difficulty = Difficulty::Easy;
    Achievement::Daily(
        Daily { day, difficulty },
        DailyEvent::Finished { is_on_time },
    )
}

#[test]
fn the_first_result_of_a_daily_is_its_result() {
    use DailyEvent::Stumbled;
    let shown = DailyEvent::SawSolution { is_on_time: true };
    let done = DailyEvent::Finished { is_on_time: true };
    for (events, result) in [
        (&[done, Stumbled, shown][..], Attempt::FirstTry),
        (&[Stumbled, done, done], Attempt::Later),
        (&[Stumbled, shown, done], Attempt::Shown),
        (&[shown], Attempt::Shown),
    ] {
        let (home, daily) = (
            TempDir::new().unwrap(),
            Daily::all_of(FIRST_DAY).last().unwrap(),
        );
        // Each in a run of its own, so that leaving gives no try back.
        for &event in events {
            assert_eq!(
                store(&home).handle(Request::Achieve(Achievement::Daily(daily, event))),
                []
            );
        }
        let dailies = progress::load(&home.path().join("progress.json"))
            .unwrap()
            .dailies;
        assert_eq!(
            (dailies.attempt(daily), dailies.streak(FIRST_DAY)),
            (result, 1)
        );
    }
}

#[test]
fn a_past_day_mends_no_streak() {
    let day = |number| FIRST_DAY.iter_days().nth(number).unwrap();
    let mut progress = Progress::default();
    for (number, is_on_time) in [
        (0, true),
        (1, true),
        (2, true),
        (4, true),
        (3, false),
        (5, true),
    ] {
        progress.add(finished(day(number), is_on_time));
    }
    let dailies = progress.dailies;
    assert_eq!([5, 6, 7].map(|today| dailies.streak(day(today))), [2, 2, 0]);
    assert_eq!(
        (dailies.best_streak(), dailies.on(day(3)).attempts[0]),
        (3, Attempt::FirstTry)
    );
}

#[test]
fn the_new_fixtures_open_whole() {
    let progress =
        Progress::parse(include_str!("../../../tests/fixtures/progress-v4.json")).unwrap();
    let day = "2027-01-01".parse().unwrap();
    assert_eq!(
        progress.dailies.on(day).attempts,
        [Attempt::FirstTry, Attempt::Later, Attempt::Shown]
    );
    assert_eq!(progress.dailies.streak(day), 2);

    let stats = Stats::parse(include_str!("../../../tests/fixtures/stats-v4.json")).unwrap();
    let score = stats.score_of(GameKind::CLASSIC, &["bo".into(), "ANN".into()]);
    assert_eq!(score.counts(), [1, 2, 3]);

    let players = Players::parse(include_str!("../../../tests/fixtures/players-v1.json")).unwrap();
    assert_eq!(
        (Vec::from_iter(players.names()), players.name()),
        (vec!["Player 1", "小明"], Some("小明"))
    );

    let settings =
        Settings::parse(include_str!("../../../tests/fixtures/settings-v6.toml")).unwrap();
    assert_eq!(
        ['е', '7'].map(|key| settings.keys.meaning(key)),
        [Some('t'), Some('1')]
    );
}

fn choosing(store: &Store, name: &str) -> Store {
    store.after(&Text::default().choosing(name), true).unwrap()
}

#[test]
fn each_player_has_their_own_games_and_levels_and_all_share_the_look() {
    let home = TempDir::new().unwrap();
    let mut first = store(&home);
    save(&mut first, game(WON));
    first.handle(Request::Set(Setting::Level(
        GameKind::CLASSIC,
        Some(Strength::HARD),
    )));

    let mut second = choosing(&first, "Ann");
    let opened = second.open();
    assert_eq!((opened.stats, opened.settings), Default::default());
    save(&mut second, game("b2 a1"));
    second.handle(Request::Set(Setting::Game(GameKind::Ultimate)));
    second.handle(Request::Set(Setting::Theme(ThemeName::Ascii)));

    let opened = choosing(&second, "player 1").open();
    assert_eq!((opened.stats.rows.len(), opened.games), (1, vec![]));
    let settings = opened.settings;
    assert_eq!(
        (settings.game, settings.level(settings.game), settings.theme),
        (GameKind::CLASSIC, Some(Strength::HARD), ThemeName::Ascii)
    );

    let left = second
        .after(&PlayerChange::Remove("ANN".into()), true)
        .unwrap();
    drop(second);
    assert_eq!(
        (left.players().name(), left.data_folder()),
        (None, Some(home.path().into()))
    );
    let opened = choosing(&left, "ann").open();
    assert_eq!(
        (opened.games, opened.settings.game),
        (vec![game("b2 a1")], GameKind::Ultimate)
    );
}

#[test]
fn a_name_is_never_a_path() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    for (number, name) in (1..).zip(["../x", "CON", "a/b\\c:", ".", "Éva", "小明"]) {
        store = choosing(&store, name);
        let folder = home.path().join("players").join(number.to_string());
        assert_eq!(
            (store.players().name(), store.data_folder()),
            (Some(name), Some(folder))
        );
    }
    assert_eq!(choosing(&store, " éVA ").players().name(), Some("Éva"));
    let rename = |new: &str| {
        store.players().check(&PlayerChange::Rename {
            old: "CON".into(),
            new: new.into(),
        })
    };
    assert_eq!(rename("con"), Ok(()));
    assert_eq!(rename("ÉVA"), Err(NameError::Taken("ÉVA".into())));
    for unfit in ["", "  ", "a\x1b[2J", "a name that is too long"] {
        assert_eq!(rename(unfit), Err(NameError::Unfit));
    }
}

#[test]
fn every_job_keeps_one_key_of_its_own_whatever_is_moved() {
    for table in [
        "up = ['w']\nleft = ['a']\ndown = ['s']\nright = ['d']",
        "up = ['w', 'k']\nhint = 'U'\nundo = ['т']",
        "cells = 'qweasdzxc'",
    ] {
        let settings = Settings::parse(&format!("[keys]\n{table}")).unwrap();
        let names = settings.keys.names().unwrap();
        for usual in "abcdefghijklmnopqrstuvwxy123456789/+-.#?".chars() {
            assert_eq!(
                settings.keys.meaning(names.of(usual)),
                Some(usual),
                "{table}"
            );
        }
    }
}

#[test]
fn bad_keys_name_their_line_and_cost_no_other_setting() {
    for (line, cause) in [
        ("undo = ['z']", Cause::KeyClash('z', "hint")),
        ("jump = ['j']", Cause::UnknownField("jump".into())),
        ("undo = ['Enter']", Cause::NotKeys("undo", 1)),
        ("undo = [\"\\u001b\"]", Cause::NotKeys("undo", 1)),
        ("cells = '12345678'", Cause::NotKeys("cells", 9)),
        ("cells = '112345678'", Cause::KeyClash('1', "cells")),
    ] {
        let home = TempDir::new().unwrap();
        let path = home.path().join("settings.toml");
        fs::write(
            &path,
            format!("mouse = false\n[keys]\nhint = ['z']\n{line}\n"),
        )
        .unwrap();
        let Startup {
            settings, problems, ..
        } = store(&home).open();
        assert_eq!(problems, [Problem::Keys(path, cause.at(4))]);
        assert_eq!((settings.keys.names(), settings.mouse), (None, false));
        assert_eq!(store(&home).handle(Request::Set(Setting::Bell(false))), []);
    }
}
