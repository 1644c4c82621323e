use chrono::Days;

use chrono::NaiveDate;

use super::super::mistakes::{Entry, FiledGame, Mistake, Notebook, search};
use super::*;
use crate::game::{Game, Seats};
use crate::rules::{GameKind, Mark};

fn day(number: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(2026, 3, number).unwrap()
}

fn found(kind: GameKind, human: Mark, moves: &[Cell], day: NaiveDate) -> Vec<Mistake> {
    let mut game = Game::new(
        kind,
        Seats::Computer {
            human,
            strength: Strength::HARD,
        },
    );
    for &cell in moves {
        game.play(cell).unwrap();
    }
    let filed = FiledGame {
        name: "game".into(),
        day,
        game,
    };
    match search(&[filed], &Stop::default()) {
        Some(Entry::Searched(_, mistakes)) => mistakes,
        other => panic!("{other:?}"),
    }
}

fn classic(moves: &str, day: NaiveDate) -> Entry {
    Entry::Searched(
        Vec::new(),
        found(GameKind::CLASSIC, Mark::O, &testing::cells(moves), day),
    )
}

#[test]
fn the_mistakes_of_random_games_are_those_of_the_naive_search_and_accept_every_right_move() {
    let mut rng = testing::rng(5);
    let mut count = 0;
    for _ in 0..40 {
        let mut position = crate::rules::Position::new(crate::rules::Ruleset::CLASSIC);
        let (mut moves, mut expected, mut naive) = (Vec::new(), Vec::new(), Naive::default());
        while position.outcome().is_none() {
            let cell = testing::random_move(&position, &mut rng);
            let had = naive.value(&position);
            if position.to_move() == Mark::X && naive.move_value(&position, cell) < had {
                expected.insert(
                    0,
                    (Setup::of(&State::Line(position.clone())), Task::Keep(had)),
                );
            }
            moves.push(cell);
            position = position.after(cell);
        }
        expected.truncate(3);
        let mistakes = found(GameKind::CLASSIC, Mark::X, &moves, day(1));
        let posed = mistakes
            .iter()
            .map(|mistake| (Setup::of(&mistake.puzzle.position), mistake.puzzle.task));
        assert_eq!(posed.collect::<Vec<_>>(), expected);
        for mistake in &mistakes {
            check_every_move(&mistake.puzzle, &mut Engine::default());
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn every_game_yields_mistakes_that_can_be_solved() {
    for (game, _) in GameKind::NAMED {
        let mut rng = testing::rng(2);
        let mut engine = Engine::default();
        let mistakes = std::iter::repeat_with(|| {
            let (mut position, mut moves) = (State::new(game), Vec::new());
            while position.outcome().is_none() {
                let strength = [Strength::EASY, Strength::MEDIUM][position.to_move() as usize];
                let cell =
                    ai::choose_move(&mut engine, &position, strength, &mut rng, &unlimited())
                        .unwrap();
                position = position.after(cell);
                moves.push(cell);
            }
            found(game, Mark::X, &moves, day(1))
        });
        let mistake = mistakes
            .take(20)
            .flatten()
            .next()
            .unwrap_or_else(|| panic!("none in {game:?}"));
        play_through(mistake.puzzle, &mut Engine::default());
    }
}

#[test]
fn a_turned_copy_is_the_same_mistake_and_a_later_one_starts_it_again() {
    let mut notebook = Notebook::default();
    notebook.add(&classic("a1 b2 c3 c1", day(2)));
    let key = notebook.mistakes[0].puzzle.key();
    notebook.add(&Entry::Answered {
        key,
        is_right: true,
        day: day(2),
    });
    notebook.add(&classic("c1 b2 a3 a1", day(1)));
    assert_eq!(
        (notebook.mistakes.len(), notebook.next_due()),
        (1, Some(day(3)))
    );
    notebook.add(&classic("a3 b2 c1 c3", day(9)));
    assert_eq!(
        (notebook.mistakes.len(), notebook.mistakes[0].rights),
        (1, 0)
    );
    notebook.add(&classic("a1 b1", day(9)));
    assert_eq!(notebook.mistakes.len(), 2);
}

#[test]
fn right_answers_come_back_after_longer_gaps_and_then_retire() {
    let mut notebook = Notebook::default();
    notebook.add(&classic("a1 b1", day(1)));
    let key = notebook.mistakes[0].puzzle.key();
    let mut gaps = Vec::new();
    for is_right in [true, true, false, true, true, true, true, true] {
        let day = notebook.next_due().unwrap();
        assert_eq!(
            [day - Days::new(1), day].map(|day| notebook.due(day).count()),
            [0, 1]
        );
        notebook.add(&Entry::Answered { key, is_right, day });
        gaps.extend(notebook.next_due().map(|next| (next - day).num_days()));
    }
    assert_eq!(gaps, [1, 3, 1, 1, 3, 7, 21]);
}

#[test]
fn a_day_is_named_as_one_would_say_it() {
    let names = [12, 11, 10, 5].map(|number| Text::default().day(day(number), day(12)));
    assert_eq!(names, ["today", "yesterday", "on Tuesday", "on 2026-03-05"]);
}
