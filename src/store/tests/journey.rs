//! Each game keeps its own level, its own game in progress and its own run of puzzles.

use super::*;
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::{Difficulty, PuzzleChoice};
use crate::engine::pick;
use crate::testing::rng;

#[test]
fn version_6_settings_and_version_4_progress_open_whole() {
    let settings = Settings::parse(include_str!("../../../tests/fixtures/settings-v6.toml"));
    let levels = [
        (GameKind::CLASSIC, Strength::MASTER),
        (GameKind::Ultimate, Strength::new(4).unwrap()),
        (
            GameKind::Line(board(6, 7, 4).with_exact(true)),
            Strength::HARD,
        ),
    ];
    assert_eq!(settings.unwrap().levels, levels.into());

    let stored = include_str!("../../../tests/fixtures/progress-v4.json");
    let mut progress = Progress::parse(stored).unwrap();
    assert_eq!(progress.last_game.unwrap().lesson, Some(Topic::Block));
    assert_eq!(progress.reached(GameKind::CLASSIC), Difficulty::Hard);
    assert_eq!(progress.puzzles().difficulty, Difficulty::Medium);
    progress.add(Achievement::Solved(progress.puzzles()));
    assert_eq!(progress.puzzles().difficulty, Difficulty::Hard);
    progress.add(Achievement::Chose(PuzzleChoice::default()));
    assert_eq!(progress.puzzles(), PuzzleChoice::default());
    assert_eq!(progress.reached(GameKind::GOMOKU), Difficulty::Hard);
}

#[test]
fn a_level_stays_with_the_game_that_it_was_set_for() {
    let games = [
        GameKind::CLASSIC,
        GameKind::Ultimate,
        GameKind::Line(board(9, 9, 5)),
    ];
    for (seed, file) in (0..).zip([
        "level = 'hard' # mine\nvariant = 'ultimate'",
        "strength = 4 # mine\nsize = 9\nwin = 5",
        "# mine\nlevels = { Ultimate = 'Easy', '9X9 5' = 7 }",
    ]) {
        let (home, rng) = (TempDir::new().unwrap(), &mut rng(seed));
        let path = home.path().join("settings.toml");
        fs::write(&path, file).unwrap();
        let mut expected = Settings::parse(file).unwrap();
        for _ in 0..40 {
            let kind = pick(&games, rng).unwrap();
            let level = pick(&[0, 1, 4, 10], rng).and_then(Strength::new);
            let level = Setting::Level(kind, level.map(|level| level.on(kind)));
            let setting = pick(&[level, Setting::Game(kind)], rng).unwrap();
            expected.set(setting);
            assert_eq!(store(&home).handle(Request::Set(setting)), []);
            assert_eq!(store(&home).settings().as_ref(), Ok(&expected));
        }
        assert!(fs::read_to_string(&path).unwrap().contains("# mine"));
    }
}

#[test]
fn a_game_of_another_kind_leaves_an_unfinished_one_open() {
    let home = TempDir::new().unwrap();
    let mut ultimate = Game::new(GameKind::Ultimate, game("").seats);
    ultimate.play("e5".parse().unwrap()).unwrap();
    let mut first = store(&home);
    save(&mut first, ultimate.clone());
    save(&mut first, game(WON));
    save(&mut first, game("b2 a1"));
    drop(first);
    let mut games = store(&home).open().games;
    games.sort_by_key(Game::kind);
    assert_eq!(games, [game("b2 a1"), ultimate]);
}

#[test]
fn leaving_a_game_ends_a_run_of_wins_only_if_it_was_lost() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    save(&mut store, game(WON));
    for (moves, reports, streak) in [
        ("b2 a1", vec![], 1),
        ("b3 c1 b1 b2 a1", vec![Report::RunEnded], 0),
    ] {
        save(&mut store, game(moves));
        assert_eq!(
            store.handle(Request::CloseGame(game(moves).slot())),
            reports
        );
        let row = &store.stats().unwrap().rows[0];
        assert_eq!((row.streak, row.unaided.losses), (streak, 0));
    }
}
