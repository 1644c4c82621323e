//! Saving keeps what the user had, and a game is filed and counted once.

use super::*;

const EASY: Request = Request::Set(Setting::Level(GameKind::CLASSIC, Some(Strength::EASY)));

fn wins(home: &TempDir) -> u32 {
    store(home).stats().unwrap().rows[0].unaided.wins
}

#[test]
fn a_file_in_another_encoding_is_read_but_never_rewritten() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    let bytes = b"# r\xe9glages\nlevel = \"hard\"\n";
    fs::write(&path, bytes).unwrap();
    let mut store = store(&home);
    assert_eq!(
        store.open().settings.level(GameKind::CLASSIC),
        Some(Strength::HARD)
    );
    assert_eq!(
        store.handle(EASY),
        [Report::Problem(Problem::OtherEncoding(path.clone()))]
    );
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn settings_that_an_editor_saved_in_its_own_form_are_kept_whole_as_utf8() {
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for form in forms {
        let home = TempDir::new().unwrap();
        let path = home.path().join("settings.toml");
        fs::write(&path, form(SETTINGS_V1)).unwrap();
        let easy = Setting::Level(
            Settings::parse(SETTINGS_V1).unwrap().game,
            Some(Strength::EASY),
        );
        assert_eq!(store(&home).handle(Request::Set(easy)), []);
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            SETTINGS_V1
                .replace("\"master\"", "\"easy\"")
                .replace("version = 1", "version = 6")
        );
    }
}

#[test]
fn a_file_of_comments_only_keeps_them_on_top() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    fs::write(&path, "# level = \"hard\"").unwrap();
    assert_eq!(store(&home).handle(EASY), []);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# level = \"hard\"\nversion = 6\nlevel = \"easy\"\n"
    );
}

#[test]
#[cfg(unix)]
fn saving_keeps_permissions_and_leaves_a_read_only_file_alone() {
    use std::os::unix::fs::PermissionsExt;
    for mode in [0o644, 0o660, 0o444] {
        let home = TempDir::new().unwrap();
        let path = home.path().join("settings.toml");
        fs::write(&path, SETTINGS_V1).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        let refusal = (mode == 0o444).then(|| Report::Problem(Problem::ReadOnly(path.clone())));
        assert_eq!(store(&home).handle(EASY), refusal.as_slice());
        assert_eq!(
            fs::read_to_string(&path).unwrap() == SETTINGS_V1,
            refusal.is_some()
        );
        assert_eq!(
            fs::metadata(&path).unwrap().permissions().mode() & 0o777,
            mode
        );
    }
}

#[test]
#[cfg(unix)]
fn saving_goes_through_a_link_even_if_it_dangles() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    std::os::unix::fs::symlink("dotfiles/noughts.toml", &path).unwrap();
    for request in [EASY, Request::Set(Setting::Mouse(false))] {
        assert_eq!(store(&home).handle(request), []);
        assert!(path.is_symlink() && home.path().join("dotfiles/noughts.toml").is_file());
    }
    assert_eq!(
        store(&home).settings().unwrap().level(GameKind::CLASSIC),
        Some(Strength::EASY)
    );
}

#[test]
fn a_game_finished_again_after_undo_and_a_restart_is_filed_once() {
    let home = TempDir::new().unwrap();
    let mut practice = game(WON);
    save(&mut store(&home), practice.clone());
    practice.scoring.has_had_result = true;
    practice.undo().unwrap();
    save(&mut store(&home), practice);

    let mut restarted = store(&home);
    let mut resumed = restarted.open().games.pop().unwrap();
    resumed.redo().unwrap();
    save(&mut restarted, resumed.clone());
    assert_eq!((past(&mut restarted).len(), wins(&home)), (1, 1));

    resumed.undo().unwrap();
    for cell in testing::cells("c3 b3") {
        resumed.play(cell).unwrap();
    }
    save(&mut restarted, resumed);
    assert_eq!(
        past(&mut restarted).len(),
        2,
        "another ending is another game"
    );
}

#[test]
fn a_game_whose_copy_was_killed_after_counting_it_counts_once_however_many_follow() {
    let home = TempDir::new().unwrap();
    let left_behind = home.path().join("playing/1.txt");
    fs::create_dir(home.path().join("playing")).unwrap();
    fs::write(&left_behind, record::write(&game(WON))).unwrap();
    let mut other = store(&home);
    other.open();
    fs::write(&left_behind, record::write(&game(WON))).unwrap();
    for _ in 0..70 {
        save(&mut other, game(WON));
    }
    store(&home).open();
    assert_eq!((wins(&home), left_behind.exists()), (71, false));
}

#[test]
fn games_that_could_not_be_written_are_saved_at_quit_if_they_can_be_by_then() {
    let home = TempDir::new().unwrap();
    let obstacles = ["playing", "games"].map(|folder| home.path().join(folder));
    for obstacle in &obstacles {
        fs::write(obstacle, "").unwrap();
    }
    let mut full = store(&home);
    for moves in [LOST, WON, "b2 a1"] {
        save(&mut full, game(moves));
    }
    for obstacle in &obstacles {
        fs::remove_file(obstacle).unwrap();
    }
    drop(full);
    let mut next = store(&home);
    assert_eq!(past(&mut next), [game(WON), game(LOST)]);
    assert_eq!(next.stats().unwrap().rows[0].streak, 1);
    assert_eq!(next.open().games.pop(), Some(game("b2 a1")));
}

#[test]
fn orphaned_locks_are_cleared_but_not_one_in_use() {
    let home = TempDir::new().unwrap();
    let [orphan, held] = ["playing/1.lock", "playing/2.lock"].map(|name| home.path().join(name));
    let _held = crate::store::lock::Lock::take(&held).unwrap();
    fs::write(&orphan, "").unwrap();
    store(&home).open();
    assert_eq!((orphan.exists(), held.exists()), (false, true));
}

#[test]
fn version_2_settings_and_statistics_open_whole() {
    let settings =
        Settings::parse(include_str!("../../../tests/fixtures/settings-v2.toml")).unwrap();
    assert_eq!(
        (settings.mark, settings.game, settings.board),
        (MarkChoice::Turns, GameKind::ThreeMarks, board(6, 7, 4))
    );
    let stats = Stats::parse(include_str!("../../../tests/fixtures/stats-v2.json")).unwrap();
    assert_eq!(
        (stats.rows[0].game, stats.rows[0].unaided.counts()),
        (GameKind::Misere, [1, 2, 3])
    );
}

#[test]
fn each_file_is_written_in_the_current_version() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    let has = |name, words| {
        fs::read_to_string(home.path().join(name))
            .unwrap()
            .contains(words)
    };
    store.handle(Request::Set(Setting::Game(GameKind::CLASSIC)));
    assert!(has("settings.toml", "version = 6"));
    store.handle(Request::Achieve(Achievement::Spent(1)));
    assert!(has("progress.json", "\"version\": 4"));
    save(&mut store, game(WON));
    assert!(has("stats.json", "\"version\": 4") && !has("stats.json", "variant"));
    let mut misere = Game::new(GameKind::Misere, game("").seats);
    for cell in testing::cells(WON) {
        misere.play(cell).unwrap();
    }
    save(&mut store, misere);
    assert_eq!(
        store
            .stats()
            .unwrap()
            .rows
            .iter()
            .map(|row| row.unaided.counts())
            .collect::<Vec<_>>(),
        [[1, 0, 0], [0, 0, 1]]
    );
}

#[test]
fn version_1_progress_opens_whole_and_the_streak_counts_days_in_a_row() {
    use crate::coach::puzzle::Difficulty;
    use crate::coach::puzzle::course::Topic;
    use crate::rules::GameKind;
    let home = TempDir::new().unwrap();
    fs::write(
        home.path().join("progress.json"),
        include_str!("../../../tests/fixtures/progress-v1.json"),
    )
    .unwrap();
    let day = |day| chrono::NaiveDate::from_ymd_opt(2026, 12, day).unwrap();
    let load = || match store(&home).handle(Request::LoadProgress).pop() {
        Some(Report::Progress(progress)) => progress,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        [24, 25, 26].map(|today| load().dailies.streak(day(today))),
        [4, 4, 0]
    );
    for (solved, streak) in [(25, 5), (25, 5), (24, 5), (27, 1)] {
        store(&home).handle(Request::Achieve(household::finished(day(solved), true)));
        assert_eq!(load().dailies.streak(day(solved)), streak);
    }
    let progress = load();
    assert!(progress.has_done(Topic::Block) && !progress.has_done(Topic::Centre));
    assert_eq!(
        (progress.puzzles().game, progress.puzzles().difficulty),
        (GameKind::ThreeMarks, Difficulty::Hard)
    );
}

#[test]
fn version_3_settings_open_whole() {
    let settings =
        Settings::parse(include_str!("../../../tests/fixtures/settings-v3.toml")).unwrap();
    assert_eq!(
        (settings.level(settings.game), settings.rows_from),
        (Some(Strength::HARD), crate::rules::RowsFrom::Bottom)
    );
}

#[test]
fn two_copies_that_take_up_one_study_both_keep_their_work() {
    let home = tempfile::tempdir().unwrap();
    let mut store = Store::new(Some(Folders::under(home.path())));
    let mut save = |replaces, moves| {
        let study = Study::of(&crate::testing::game(Seats::TwoPlayers, moves));
        store.handle(Request::SaveStudy(
            StudyFile::new(replaces),
            Box::new(study),
        ));
        let [Report::Studies(studies, _)] = &store.handle(Request::ListStudies(9))[..] else {
            panic!()
        };
        studies
            .iter()
            .map(|saved| (saved.file_name.clone(), saved.heading.move_count))
            .unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (names, _) = save(None, "a1");
    assert_eq!(save(Some(names[0].clone()), "a1 b2").1, [2]);
    assert_eq!(save(Some(names[0].clone()), "a1 c3 b1").1, [3, 2]);
}

#[test]
fn version_2_progress_and_version_1_mistakes_open_whole() {
    let home = tempfile::tempdir().unwrap();
    let mistakes = include_str!("../../../tests/fixtures/mistakes-v1.json");
    std::fs::write(home.path().join("mistakes.json"), mistakes).unwrap();
    std::fs::write(
        home.path().join("progress.json"),
        include_str!("../../../tests/fixtures/progress-v2.json"),
    )
    .unwrap();
    let mut store = store(&home);
    let [Report::Progress(progress)] = &store.handle(Request::LoadProgress)[..] else {
        panic!("no progress")
    };
    assert!(progress.is_spent(u64::MAX) && !progress.is_spent(8));
    let nothing = crate::coach::puzzle::mistakes::Entry::Searched(Vec::new(), Vec::new());
    assert!(matches!(
        store.handle(Request::NoteMistakes(nothing))[..],
        [Report::MistakesDue(Some(_))]
    ));
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(
        json(&std::fs::read_to_string(home.path().join("mistakes.json")).unwrap()),
        json(mistakes)
    );
}

#[test]
#[cfg(windows)]
fn a_file_that_another_program_holds_for_a_while_loses_no_change() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    fs::write(&path, SETTINGS_V1).unwrap();
    let held = fs::File::options()
        .read(true)
        .share_mode(SHARE_READ)
        .open(&path)
        .unwrap();
    let mut first = store(&home);
    assert!(matches!(
        first.handle(EASY)[..],
        [Report::Problem(Problem::CannotSave(..))]
    ));
    assert_eq!(fs::read_to_string(&path).unwrap(), SETTINGS_V1);
    drop(held);
    drop(first);
    assert_eq!(
        store(&home).settings().unwrap().level(GameKind::CLASSIC),
        Some(Strength::EASY)
    );
}

#[test]
fn version_5_settings_and_version_3_progress_open_whole() {
    use crate::coach::puzzle::{PuzzleChoice, PuzzleTheme};
    let settings = Settings::parse(include_str!("../../../tests/fixtures/settings-v5.toml"));
    assert!(settings.unwrap().review_details);
    let stored = include_str!("../../../tests/fixtures/progress-v3.json");
    let progress = Progress::parse(stored).unwrap();
    assert_eq!(
        (progress.exam_step_left(), progress.puzzles().theme),
        (Some(2), PuzzleTheme::Attack)
    );
    // Version 2 wrote that choice for a player who had made none.
    let older = Progress::parse(&stored.replace("\"version\": 3", "\"version\": 2")).unwrap();
    assert_eq!(
        (older.puzzles(), older.spent()),
        (PuzzleChoice::default(), &[7][..])
    );
}
