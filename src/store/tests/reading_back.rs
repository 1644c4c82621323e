//! Whatever a store writes, it reads again; and what it could not write is not forgotten.

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::coach::puzzle::mistakes::Mistake;
use crate::coach::puzzle::{Puzzle, Task};
use crate::engine::{Rng, pick};
use crate::formats::record::Heading;
use crate::game::clock::TimeControl;
use crate::game::{Conditions, OpeningRule};
use crate::rules::{Cell, Choice, GameKind, Mark, Ruleset, Setup, State};
use crate::testing::{board, random_state_move, rng, seeded};

/// A game of three marks in which nobody wins or repeats a position for so many moves.
fn long_game(moves: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(GameKind::ThreeMarks, Seats::TwoPlayers);
    while game.played().len() < moves {
        let position = game.position();
        let quiet: Vec<Cell> = position
            .legal_moves()
            .filter(|&cell| position.after(cell).outcome().is_none())
            .collect();
        match pick(&quiet, rng) {
            Some(cell) => game.play(cell).unwrap(),
            None => game.cut_to(game.played().len().saturating_sub(10)),
        }
    }
    game
}

fn random_game(kind: GameKind, rng: &mut Rng) -> Game {
    let strength = Strength::new(rng.random_range(1..=10)).unwrap().on(kind);
    let conditions = Conditions {
        opening: pick(OpeningRule::ALL, rng).unwrap().0,
        clock: pick(
            &[
                None,
                TimeControl::parse("600+600"),
                TimeControl::parse("0.01+0.5"),
            ],
            rng,
        )
        .unwrap(),
    };
    let mut game = Game::new(
        kind,
        Seats::Computer {
            human: Mark::X,
            strength,
        },
    )
    .under(conditions);
    for _ in 0..rng.random_range(1..80) {
        match pick(game.decisions(), rng) {
            Some(decision) => assert_eq!(game.decide(decision), Ok(())),
            None if game.is_over() => break,
            None => game.play(random_state_move(game.position(), rng)).unwrap(),
        }
    }
    if rng.random() {
        let _ = game.undo();
    }
    game
}

fn studies(store: &mut Store) -> Vec<Study> {
    match &store.handle(Request::ListStudies(usize::MAX))[..] {
        [Report::Studies(studies, false)] => {
            let open = |saved: &SavedStudy| match store
                .handle(Request::OpenStudy(saved.file_name.clone()))
                .pop()
            {
                Some(Report::Study(read, _)) if Heading::of(&read.study) == saved.heading => {
                    read.study
                }
                other => panic!("{other:?}"),
            };
            studies.iter().map(open).collect()
        }
        other => panic!("{other:?}"),
    }
}

fn save_study(study: &Study) -> Request {
    Request::SaveStudy(StudyFile::new(None), Box::new(study.clone()))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_store_reads_back_what_it_wrote(seed: u64, words in ".{0,20}") {
        let rng = &mut rng(seed);
        let home = TempDir::new().unwrap();
        let side = rng.random_range(3..=20);
        let custom = GameKind::Line(board(side, rng.random_range(3..=20), rng.random_range(3..=side)).with_exact(rng.random()));
        let kind = pick(&[custom, pick(&GameKind::NAMED, rng).unwrap().0], rng).unwrap();
        let game = random_game(kind, rng);
        let mut study = Study::of(&game);
        study.add_comment(0, &words);
        study.rename(&words);
        study.name_player(1, &words);
        let mistake = Mistake {
            puzzle: Puzzle { position: State::new(kind), task: Task::WinIn(rng.random_range(1..=4)) },
            day: chrono::NaiveDate::from_ymd_opt(2026, 1, 1).unwrap(),
            rights: 0,
            due: None,
        };
        let mut writer = store(&home);
        for request in [
            Request::Save(Box::new(game.clone())),
            Request::CloseGame(game.slot()),
            save_study(&study),
            Request::Set(Setting::Game(kind)),
            Request::Set(Setting::Clock(game.conditions().clock)),
            Request::Set(Setting::Level(kind, game.counted_level())),
            Request::Achieve(Achievement::Finished(LastGame { kind, is_success: false, lesson: None })),
            Request::Achieve(Achievement::Spent(seed)),
            Request::NoteMistakes(Entry::Searched(vec![words.clone()], vec![mistake.clone()])),
        ] {
            prop_assert!(matches!(writer.handle(request)[..], [] | [Report::MistakesDue(None)]), "a problem");
        }

        let mut reader = store(&home);
        let Startup { settings, problems, .. } = reader.open();
        prop_assert_eq!((settings.game, settings.conditions.clock, problems), (kind, game.conditions().clock, vec![]));
        prop_assert_eq!(settings.level(kind), game.counted_level());
        prop_assert!(reader.stats().is_ok());
        prop_assert_eq!(past(&mut reader), Vec::from_iter((!game.played().is_empty()).then_some(game)));
        prop_assert_eq!(studies(&mut reader), Vec::from_iter((!study.is_blank()).then_some(study)));
        prop_assert!(matches!(&reader.handle(Request::LoadProgress)[..], [Report::Progress(progress)] if progress.is_spent(seed)), "progress");
        prop_assert!(matches!(&reader.handle(Request::LoadMistakes)[..], [Report::Mistakes(notebook, _)] if notebook.mistakes == [mistake]), "mistakes");
    }
}

#[test]
fn a_very_long_game_and_a_very_large_study_read_back() {
    let home = TempDir::new().unwrap();
    let game = long_game(2500, &mut rng(1));
    assert_eq!(save(&mut store(&home), game.clone()), []);
    assert_eq!(store(&home).open().games.pop(), Some(game.clone()));

    let mut crowded = Study::new(State::new(GameKind::Line(board(20, 20, 20))));
    let mut setup = Setup::of(&crowded.position());
    for (index, cell) in setup
        .kind
        .grid()
        .cells()
        .enumerate()
        .filter(|(index, _)| index % 3 != 0)
    {
        setup.put(cell, Some(Mark::after(index)));
    }
    for _ in 0..1500 {
        crowded.branch_off(0, setup.state().unwrap()).unwrap();
    }
    let mut store = store(&home);
    for study in [Study::of(&game), crowded] {
        assert_eq!(store.handle(save_study(&study)), []);
        assert!(studies(&mut store)[0] == study);
    }
}

#[test]
fn a_study_and_a_setting_are_saved_once_there_is_room_again() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("in the way");
    fs::write(&folder, "").unwrap();
    let open = || Store::new(Some(Folders::under(&folder)));
    let study = Study::of(&crate::testing::game(Seats::TwoPlayers, "b2"));
    let mut store = open();
    assert_eq!(store.handle(save_study(&study)).len(), 1);
    for rules in [Ruleset::FOUR, Ruleset::GOMOKU] {
        store.handle(Request::Set(Setting::Game(GameKind::Line(rules))));
    }
    fs::remove_file(&folder).unwrap();
    drop(store);
    assert_eq!(open().settings().unwrap().board, Ruleset::GOMOKU);
    assert_eq!(studies(&mut open()), [study]);
}
