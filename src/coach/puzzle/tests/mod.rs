mod daily;
mod mistakes;
mod promise;

use super::course::Topic;
use super::*;
use crate::coach::puzzle::PuzzleChoice;
use crate::engine::evaluation::Evaluation;
use crate::engine::{Stop, Value};
use crate::rules::{Choice, GameKind};
use crate::store::Language;
use crate::testing::{self, Naive, winner_moves};
use crate::text::Text;

fn unlimited() -> Budget {
    Budget::new(Limit::None)
}

fn respond(puzzle: &Puzzle, cell: Cell, engine: &mut Engine) -> Response {
    puzzle
        .respond(cell, engine, &mut testing::rng(0), &unlimited())
        .unwrap()
}

/// Follows the solution to the end, and returns the ideas of its moves.
#[track_caller]
fn play_through(mut puzzle: Puzzle, engine: &mut Engine) -> Vec<Idea> {
    let mut ideas = Vec::new();
    loop {
        let cell = puzzle.solution(engine, &unlimited()).unwrap();
        ideas.push(puzzle.idea(cell));
        match respond(&puzzle, cell, engine) {
            Response::Continues(_, rest) => puzzle = *rest,
            Response::Refuted(_) => panic!("the solution was refused in {puzzle:?}"),
            Response::Solved(reply) => {
                let end = puzzle.position.after(cell).after_all(reply.as_slice());
                let has_won = end.outcome() == Some(Outcome::Win(puzzle.position.to_move()));
                assert!(
                    has_won || !matches!(puzzle.task, Task::WinIn(_)),
                    "{puzzle:?}"
                );
                return ideas;
            }
        }
    }
}

/// Every move of a puzzle on 3×3 is judged as its value says, and a losing one is shown to lose.
fn check_every_move(puzzle: &Puzzle, engine: &mut Engine) {
    let position = &puzzle.position;
    for cell in position.legal_moves() {
        let evaluation = match position {
            State::Line(position) => {
                let score = Naive::default().move_score(position, cell);
                Evaluation::decided(testing::value_of(score), winner_moves(score))
            }
            _ => ai::prove_move(engine, position, cell, &unlimited()).unwrap(),
        };
        let is_lost = evaluation.value() == Some(Value::Loss);
        let is_right = match puzzle.task {
            Task::WinIn(moves) => {
                evaluation.rank() >= Evaluation::decided(Value::Win, moves).rank()
            }
            Task::MostLines => cell == testing::cell("b2"),
            Task::Keep(value) => evaluation.value() == Some(value),
            _ => !is_lost,
        };
        let response = respond(puzzle, cell, engine);
        assert_eq!(
            !matches!(response, Response::Refuted(_)),
            is_right,
            "{cell} {puzzle:?}"
        );
        if let Response::Refuted(line) = response {
            let end = position.after(cell).after_all(&line);
            assert_eq!(
                end.outcome() == Some(Outcome::Win(position.to_move().other())),
                is_lost,
                "{cell} {puzzle:?}"
            );
            check_flaw(puzzle, cell, &line, evaluation);
        }
    }
}

/// What is said of a wrong move is short, and true by the rules and by the move's value.
fn check_flaw(puzzle: &Puzzle, cell: Cell, line: &[Cell], evaluation: Evaluation) {
    let own = puzzle.position.to_move();
    let after = puzzle.position.after(cell);
    let wins_at = |position: &State, mark| {
        let turned = Setup {
            to_move: mark,
            ..Setup::of(position)
        };
        turned.state().unwrap().winning_moves().collect::<Vec<_>>()
    };
    let is_true = match puzzle.flaw(cell, line) {
        Flaw::FewerLines(count) => count == [3, 2][(cell.row() + cell.col()) % 2],
        Flaw::LosesAtOnce => after.outcome() == Some(Outcome::Win(own.other())),
        Flaw::AllowsWin(reply) => after.winning_moves().any(|win| win == reply),
        Flaw::AllowsFork(reply) => wins_at(&after.after(reply), own.other()).len() > 1,
        Flaw::AllowsForcedWin(reply) => {
            let found = ai::prove_move(&mut Engine::default(), &after, reply, &unlimited());
            found.unwrap().value() == Some(Value::Win)
        }
        Flaw::NeedsOldest(oldest) => after.mark_at(oldest).is_none() && after.outcome().is_none(),
        Flaw::IsBlocked(reply) => wins_at(&after, own) == [reply],
        Flaw::DoesNotWin => after.outcome() != Some(Outcome::Win(own)),
        Flaw::TooSlow(moves, _) => {
            evaluation.rank() < Evaluation::decided(Value::Win, moves).rank()
        }
        Flaw::LosesTheWin(_) => evaluation.value() != Some(Value::Win),
    };
    assert!(is_true, "{:?} {cell} {puzzle:?}", puzzle.flaw(cell, line));
    assert_is_short(puzzle, cell, line);
}

fn assert_is_short(puzzle: &Puzzle, cell: Cell, line: &[Cell]) {
    let words = Text::default().refutation(puzzle, cell, line);
    let cells = words
        .split([' ', ',', '.'])
        .filter(|word| word.parse::<Cell>().is_ok());
    assert!(
        cells.count() <= 4 && words.matches('.').count() == 1,
        "{words}"
    );
}

#[test]
fn a_long_refutation_is_told_in_one_sentence() {
    let choice = PuzzleChoice {
        game: GameKind::FOUR,
        theme: PuzzleTheme::Defence,
        difficulty: Difficulty::Hard,
    };
    let puzzle = generate(choice, 1, &Stop::default()).unwrap();
    let mut longest = 0;
    for cell in puzzle.position.legal_moves() {
        if let Response::Refuted(line) = respond(&puzzle, cell, &mut Engine::default()) {
            assert_is_short(&puzzle, cell, &line);
            longest = longest.max(line.len());
        }
    }
    assert!(longest > 4);
}

#[test]
fn some_renju_puzzles_are_won_by_a_forbidden_block() {
    let choice = PuzzleChoice {
        game: GameKind::RENJU,
        theme: PuzzleTheme::Attack,
        difficulty: Difficulty::Easy,
    };
    let puzzle = generate(choice, 3, &Stop::default()).unwrap();
    let mut engine = Engine::default();
    let four = puzzle
        .position
        .after(puzzle.solution(&mut engine, &unlimited()).unwrap());
    let is_five = |&cell: &Cell| {
        four.pattern(cell, crate::rules::Mark::O) == Some(crate::rules::Pattern::Five)
    };
    assert_eq!(four.forbidden_cells().filter(is_five).count(), 1);
    assert_eq!(
        play_through(puzzle, &mut engine),
        [Idea::ForbiddenBlock, Idea::Finish]
    );
}

#[test]
fn puzzles_on_3x3_accept_exactly_the_moves_that_do_the_task() {
    let mut engine = Engine::default();
    for choice in PuzzleChoice::all().filter(|choice| choice.game.grid().is_classic()) {
        for seed in 0..8 {
            check_every_move(
                &generate(choice, seed, &Stop::default()).unwrap(),
                &mut engine,
            );
        }
    }
}

#[test]
fn every_kind_of_puzzle_repeats_from_its_seed_and_can_be_played_to_the_end() {
    for choice in PuzzleChoice::all() {
        let puzzle = generate(choice, 7, &Stop::default()).unwrap();
        assert_eq!(
            Some(&puzzle),
            generate(choice, 7, &Stop::default()).as_ref()
        );
        play_through(puzzle, &mut Engine::default());
    }
}

#[test]
fn every_lesson_can_be_got_right_and_wrong_and_teaches_what_it_says() {
    use Idea::*;
    let mut engine = Engine::default();
    for &(topic, _) in Topic::ALL {
        let mut first_ideas = Vec::new();
        for step in 0..topic.steps() {
            let puzzle = topic.puzzle(step);
            let is_wrong = |cell| {
                matches!(
                    respond(&puzzle, cell, &mut Engine::default()),
                    Response::Refuted(_)
                )
            };
            assert!(
                puzzle.task == Task::Survive || puzzle.position.legal_moves().any(is_wrong),
                "{topic:?} {step}"
            );
            if let Task::WinIn(moves) = puzzle.task {
                assert_eq!(
                    practice::is_posed(&puzzle, moves, &mut engine, &unlimited()),
                    Some(true),
                    "{topic:?} {step}"
                );
            }
            if topic.game().grid().is_classic() {
                check_every_move(&puzzle, &mut engine);
            }
            let ideas = play_through(puzzle, &mut engine);
            if topic == Topic::ChainOfFours {
                assert_eq!(ideas, [ThreatFirst, ThreatThenFork, OpenFour, Finish]);
            }
            first_ideas.push(ideas[0]);
            for language in [Language::English, Language::Chinese] {
                assert!(!Text::new(language).teaching(topic, step).is_empty());
            }
        }
        let expected: &[Idea] = match topic {
            Topic::ThreeInARow => &[Finish; 3],
            Topic::Block => &[Block; 3],
            Topic::Centre => &[MostLines, DefendEarly, DefendEarly],
            Topic::MakeFork => &[Fork; 2],
            Topic::StopFork => &[StopFork; 2],
            Topic::OppositeCorners | Topic::FourInARow => &[Fork, StopFork],
            Topic::OpenThree => &[OpenFour, StopFork],
            Topic::NeverLose => &[
                Rule(super::Rule::Centre),
                Rule(super::Rule::Corner),
                Rule(super::Rule::Centre),
                Rule(super::Rule::Centre),
            ],
            Topic::Sending => &[Sending; 2],
            Topic::BoardsInARow => &[Finish],
            Topic::OldestGoes => &[Finish, OldestGoes],
            Topic::Misere => &[RunOut, NeverLose],
            Topic::FourThree => &[ThreatThenFork],
            Topic::ChainOfFours => &[ThreatFirst],
        };
        assert_eq!(first_ideas, expected, "{topic:?}");
    }
}

/// The lesson advises it, so it must hold against every reply.
#[test]
fn in_misere_the_centre_and_then_the_opposite_cell_never_loses() {
    fn holds(state: &State) -> bool {
        state.legal_moves().all(|cell| {
            let next = state.after(cell);
            let opposite = Cell::at(2 - cell.row(), 2 - cell.col());
            next.outcome().is_some()
                || next.after(opposite).outcome() != Some(Outcome::Win(state.to_move()))
                    && holds(&next.after(opposite))
        })
    }
    assert!(holds(
        &State::new(GameKind::Misere).after(testing::cell("b2"))
    ));
}
