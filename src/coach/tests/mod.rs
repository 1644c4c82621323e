mod large_boards;
mod naming;

use super::*;
use crate::engine::{Budget, Engine, Level, Limit, Value};
use crate::game::{Game, Record, Seats};
use crate::rules::{Cell, GameKind, Mark, Outcome, Position, Ruleset, State};
use crate::testing::{self, Naive, cell, cells, position, value_of, winner_moves};

const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

/// A review in which each position has this score, and its best other move that one.
pub(super) fn review_with_scores(scores: &[[i32; 2]]) -> Review {
    let mut game = Game::new(GameKind::RENJU, Seats::TwoPlayers);
    for index in 1..scores.len() {
        game.play(Cell::at(index, 0)).unwrap();
    }
    let mut review = Review::of(Record::of(&game));
    for &[own, other] in scores {
        review.evaluations.push(Evaluation::Estimate(own));
        review
            .alternatives
            .push(Some((Cell::at(7, 7), Evaluation::Estimate(other))));
    }
    review
}

/// A 3×3 board that shares no code with the coach.
#[derive(Clone, Copy)]
struct Grid([Option<Mark>; 9]);

impl Grid {
    fn with(mut self, at: usize, mark: Mark) -> Self {
        self.0[at] = Some(mark);
        self
    }

    fn free(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&at| self.0[at].is_none())
    }

    fn wins(self, mark: Mark) -> Vec<usize> {
        let completes = |at, line: &[usize; 3]| {
            line.contains(&at) && line.iter().all(|&i| i == at || self.0[i] == Some(mark))
        };
        self.free()
            .filter(|&at| LINES.iter().any(|line| completes(at, line)))
            .collect()
    }

    fn forks(self, mark: Mark) -> Vec<usize> {
        self.free()
            .filter(|&at| self.with(at, mark).wins(mark).len() > 1)
            .collect()
    }

    fn open_lines(self, at: usize, mark: Mark) -> usize {
        LINES
            .iter()
            .filter(|line| {
                line.contains(&at) && line.iter().all(|&i| self.0[i] != Some(mark.other()))
            })
            .count()
    }
}

fn unlimited() -> Budget {
    Budget::new(Limit::None)
}

fn unfinished() -> impl Iterator<Item = Position> {
    testing::all_positions(Ruleset::CLASSIC)
        .into_iter()
        .filter(|position| position.outcome().is_none())
}

fn slip(played: Cell, evaluations: [Evaluation; 2], better: Cell) -> annotation::Slip<'static> {
    annotation::Slip {
        played: played.into(),
        evaluations,
        better,
        lines: [&[]; 2],
        rest_of_game: None,
    }
}

fn review(rules: Ruleset, moves: &[Cell]) -> Review {
    let mut game = Game::new(GameKind::Line(rules), Seats::TwoPlayers);
    for &cell in moves {
        game.play(cell).unwrap();
    }
    let mut review = Review::of(Record::of(&game));
    review.complete(
        &mut Engine::default(),
        &unlimited(),
        Effort::Nodes(200_000),
        &mut |_| (),
    );
    review
}

#[test]
fn every_classic_hint_is_a_best_move_with_a_true_reason() {
    let mut engine = Engine::default();
    let mut naive = Naive::default();
    let index = |cell| Ruleset::CLASSIC.index(cell);
    for (position, level) in unfinished().flat_map(|position| {
        [Level::Master, Level::Hard, Level::Medium].map(|level| (position.clone(), level))
    }) {
        let hint = hint(
            &mut engine,
            &State::Line(position.clone()),
            Some(level.into()),
            &unlimited(),
        )
        .unwrap();
        let score = naive.score(&position);
        assert_eq!(
            naive.move_score(&position, hint.cell),
            score,
            "{position:?}"
        );
        let own = position.to_move();
        let other = position.to_move().other();
        let at = index(hint.cell);
        let grid = Grid(std::array::from_fn(|i| {
            position.mark_at(Ruleset::CLASSIC.cell(i))
        }));
        let after = grid.with(at, own);
        let (is_true, lines) = match hint.reason {
            Reason::Wins => (grid.wins(own).contains(&at), 1..=4),
            Reason::Blocks => (grid.wins(other) == [at], 1..=4),
            Reason::BlocksOneOfTwo(second) => (
                grid.wins(other).contains(&at) && after.wins(other).contains(&index(second)),
                1..=4,
            ),
            Reason::Forks => (
                after.wins(own).len() > 1 && after.wins(other).is_empty(),
                2..=4,
            ),
            Reason::ForcedWin(moves) => (score > 0 && moves == Some(winner_moves(score)), 0..=4),
            Reason::StopsFork(fork) => (
                grid.forks(other).contains(&index(fork)) && after.forks(other).is_empty(),
                2..=4,
            ),
            Reason::Forces(reply) => (
                after.wins(own) == [index(reply)] && after.wins(other).is_empty(),
                1..=1,
            ),
            Reason::OpenLines(count) => {
                let most = grid.free().map(|at| grid.open_lines(at, own)).max();
                (
                    grid.open_lines(at, own) == count && most == Some(count),
                    count..=count,
                )
            }
            Reason::HoldsDraw => (score == 0, 0..=0),
            Reason::Resists => (score < 0, 0..=0),
            _ => (false, 0..=0),
        };
        assert!(
            is_true
                && hint.is_proven()
                && hint.is_lost() == (score < 0)
                && trap_is_true(&mut engine, &position, &hint)
                && lines.contains(&hint.lines.len()),
            "{hint:?} {position:?}"
        );
    }
}

#[test]
fn the_first_hint_is_the_centre_for_its_four_lines() {
    let hint = hint(
        &mut Engine::default(),
        &State::new(GameKind::CLASSIC),
        None,
        &unlimited(),
    )
    .unwrap();
    assert_eq!((hint.cell, hint.reason), (cell("b2"), Reason::OpenLines(4)));
}

#[test]
fn every_classic_move_value_matches_minimax() {
    let mut engine = Engine::default();
    let mut naive = Naive::default();
    for position in unfinished() {
        let mut values = Vec::new();
        move_values(
            &mut engine,
            &State::Line(position.clone()),
            &unlimited(),
            &mut |latest| values = latest,
        );
        assert_eq!(values.len(), position.empty_count());
        for (cell, evaluation) in values {
            let score = naive.move_score(&position, cell);
            assert_eq!(
                evaluation,
                Evaluation::Proven {
                    value: value_of(score),
                    moves: (score != 0).then(|| winner_moves(score))
                }
            );
        }
    }
}

#[test]
fn an_open_large_board_gets_guesses_and_no_proof() {
    let budget = unlimited();
    let mut values = Vec::new();
    move_values(
        &mut Engine::default(),
        &State::Line(position(Ruleset::GOMOKU, "h8 h9")),
        &budget,
        &mut |latest| {
            values = latest;
            budget.stop.raise();
        },
    );
    assert!(
        !values.is_empty()
            && values
                .iter()
                .all(|(_, evaluation)| evaluation.value().is_none()),
        "{values:?}"
    );
}

#[test]
fn the_fork_game_has_one_mistake() {
    let review = review(Ruleset::CLASSIC, &cells("a1 b2 c3 c1 a3 a2 b3"));
    assert_eq!(
        (0..7)
            .filter(|&index| review.verdict(index) != Verdict::Good)
            .collect::<Vec<_>>(),
        [3]
    );
    assert_eq!(review.turning_point(), Some(3));
    let annotation = review.annotation(3).unwrap();
    assert_eq!(
        (annotation.fault, &annotation.better),
        (Fault::AllowsForcedWin(Some(2)), &cells("b1 a2 c2 b3"))
    );
    let fork = annotation.fork.as_ref().unwrap();
    assert_eq!(
        (fork.cell, fork.lines.len(), annotation.was_played),
        (cell("a3"), 2, true)
    );
    assert_eq!(annotation.punishment, cells("a3 a2 b3"));
}

#[test]
fn verdicts_on_random_games_match_minimax_and_punishments_win() {
    let mut rng = testing::rng(4);
    for rules in [Ruleset::CLASSIC, testing::board(3, 4, 3).with_exact(true)] {
        let mut naive = Naive::default();
        for _ in 0..100 {
            let mut position = Position::new(rules);
            let mut moves = Vec::new();
            while position.outcome().is_none() {
                moves.push(testing::random_move(&position, &mut rng));
                position = position.after(moves[moves.len() - 1]);
            }
            let review = review(rules, &moves);
            for (index, &cell) in moves.iter().enumerate() {
                let before = Position::from_moves(rules, &moves[..index]).unwrap();
                let had = naive.value(&before);
                let has = naive.move_value(&before, cell);
                assert_eq!(
                    review.verdict(index),
                    if has < had {
                        Verdict::Mistake
                    } else {
                        Verdict::Good
                    }
                );
                assert_eq!(review.annotation(index).is_some(), has < had);
                assert_eq!(review.grade(index) == Some(Grade::Blunder), has < had);
                assert_eq!(review.score(index), Some(f32::from(has as u8) / 2.0));
                if had == Value::Draw && has == had && before.empty_count() <= 9 {
                    let holding = before
                        .legal_moves()
                        .filter(|&other| naive.move_value(&before, other) == had)
                        .count();
                    assert_eq!(review.grade(index) == Some(Grade::Forced), holding == 1);
                }
                let Some(annotation) = review.annotation(index) else {
                    continue;
                };
                assert!(
                    !annotation.better.is_empty()
                        && annotation
                            .better
                            .iter()
                            .all(|&cell| naive.move_value(&before, cell) == had)
                );
                let end = Position::from_moves(
                    rules,
                    &[&moves[..=index], &annotation.punishment].concat(),
                )
                .unwrap();
                assert_eq!(
                    end.outcome() == Some(Outcome::Win(before.to_move().other())),
                    has == Value::Loss
                );
            }
        }
    }
}

#[test]
fn on_a_large_board_an_unproved_turning_point_is_not_called_a_mistake() {
    let review = review(Ruleset::GOMOKU, &cells("h8 h9 i8 a1 j8 a2 k8 l8 g8"));
    let index = review.turning_point().unwrap();
    assert!(index % 2 == 1 && index <= 5, "{index}");
    assert_eq!(
        (review.verdict(index), review.verdict(8)),
        (Verdict::Unknown, Verdict::Good)
    );
}

#[test]
fn the_slips_and_the_first_proved_win_are_each_of_one_side() {
    // Only the edges lose after the centre, and X then forks.
    let review = review(Ruleset::CLASSIC, &cells("b2 b1 a1 c3 a3 a2 c1"));
    assert_eq!(review.slips(Mark::O).collect::<Vec<_>>(), [1]);
    assert_eq!(review.slips(Mark::X).count(), 0);
    assert_eq!(review.first_proved_win(Mark::X), Some(2));
    assert_eq!(review.first_proved_win(Mark::O), None);
}

#[test]
fn a_move_is_not_said_to_miss_a_win_unless_that_is_proved() {
    let position = State::Line(position(Ruleset::GOMOKU, "h8 a1 i8 a15 h7 o1"));
    let before = Evaluation::decided(Value::Win, 6);
    let fault = |after| {
        let slip = slip(cell("d12"), [before, after], cell("g6"));
        annotation::annotate(&mut Engine::default(), &position, slip, &unlimited()).fault
    };
    assert_eq!(fault(Evaluation::Estimate(0)), Fault::RisksWin(Some(6)));
    assert_eq!(
        fault(Evaluation::Proven {
            value: Value::Draw,
            moves: None
        }),
        Fault::MissesWin(Some(6))
    );
}

#[test]
fn every_hint_in_misere_and_three_marks_is_a_best_move_with_a_true_reason() {
    let mut engine = Engine::default();
    for state in [GameKind::Misere, GameKind::ThreeMarks]
        .into_iter()
        .flat_map(testing::all_states)
    {
        let Some(hint) = hint(&mut engine, &state, None, &unlimited()) else {
            continue;
        };
        let mut values = Vec::new();
        move_values(&mut engine, &state, &unlimited(), &mut |latest| {
            values = latest
        });
        let best = values[0].1;
        assert!(
            hint.is_proven() && values.contains(&(hint.cell, best)),
            "{state:?}"
        );
        let next = state.after(hint.cell);
        let is_won = |state: &State, mark| state.outcome() == Some(Outcome::Win(mark));
        let own = state.to_move();
        let replies = || next.legal_moves().map(|cell| next.after(cell));
        let is_true = match hint.reason {
            Reason::Wins => is_won(&next, own),
            Reason::Blocks => {
                hint.lines.iter().all(|line| {
                    line.cells().filter(|&cell| cell != hint.cell).all(|cell| {
                        state.mark_at(cell) == Some(own.other()) && !state.is_leaving(cell)
                    })
                }) && !hint.lines.is_empty()
            }
            Reason::Corners => replies().count() > 0 && replies().all(|end| is_won(&end, own)),
            Reason::Cornered => state
                .legal_moves()
                .all(|cell| is_won(&state.after(cell), own.other())),
            Reason::AwaitsCell(freed) => {
                next.is_leaving(freed) && replies().all(|state| is_won(&state.after(freed), own))
            }
            Reason::ForcedWin(moves) => {
                best == Evaluation::Proven {
                    value: Value::Win,
                    moves,
                }
            }
            Reason::OnlyMove => {
                best == Evaluation::DRAWN && values[1].1.value() == Some(Value::Loss)
            }
            Reason::HoldsDraw => best == Evaluation::DRAWN,
            Reason::Resists => best.value() == Some(Value::Loss),
            _ => false,
        };
        assert!(is_true, "{hint:?} {state:?}");
    }
}

#[test]
fn what_a_hint_says_in_ultimate_is_true() {
    use crate::rules::Spot;
    let mut rng = testing::rng(11);
    let mut engine = Engine::default();
    let won = |state: &State, mark| match state {
        State::Ultimate(game) => game.won(mark),
        _ => unreachable!(),
    };
    let mut boards_won = 0;
    for game in 0..300 {
        let state = testing::ultimate_endgame(10 + game % 60, &mut rng);
        let hint = hint(&mut engine, &state, None, &Budget::new(Limit::Nodes(2000))).unwrap();
        let own = state.to_move();
        let next = state.after(hint.cell);
        match hint.reason {
            Reason::Wins => assert_eq!(next.outcome(), Some(Outcome::Win(own))),
            Reason::WinsBoard(board) => {
                assert_eq!(won(&next, own) ^ won(&state, own), 1 << board);
                boards_won += 1;
            }
            Reason::BlocksOnBoard(board) => {
                let others = hint.lines[0]
                    .cells()
                    .filter(|&cell| state.mark_at(cell) == Some(own.other()));
                assert!(others.count() == 2 && hint.lines[0].contains(hint.cell));
                assert_eq!(usize::from(Spot::of(hint.cell).board), board);
            }
            _ => {}
        }
        let words = crate::text::Text::default().hint(&hint, &state);
        let offers = next
            .legal_moves()
            .any(|cell| won(&next.after(cell), own.other()) != won(&next, own.other()));
        assert_eq!(
            words.contains("that it can win") || words.contains("and win one"),
            offers,
            "{words}"
        );
    }
    assert!(boards_won > 10);
}

/// The share of games that a player who follows the hints wins against a level, which is to move.
fn share_won(engine: &mut Engine, position: &Position, level: Level) -> f64 {
    let replies = if position.outcome().is_none() {
        crate::ai::opponent(&State::Line(position.clone())).candidates(engine, level, &unlimited())
    } else {
        return f64::from(position.outcome() != Some(Outcome::Draw));
    };
    let mut total = 0.0;
    for &reply in &replies {
        let next = position.after(reply);
        if let Some(hint) = hint(
            engine,
            &State::Line(next.clone()),
            Some(level.into()),
            &unlimited(),
        ) {
            total += share_won(engine, &next.after(hint.cell), level);
        }
    }
    total / replies.len() as f64
}

fn trap_is_true(engine: &mut Engine, position: &Position, hint: &Hint) -> bool {
    hint.trap.is_none_or(|trap| {
        let share = share_won(engine, &position.after(hint.cell), trap.strength.level());
        share > 0.0 && (!trap.is_sure || share == 1.0)
    })
}

#[test]
fn following_the_hints_as_x_beats_hard_every_time() {
    let mut engine = Engine::default();
    let start = Position::new(Ruleset::CLASSIC);
    let first = hint(
        &mut engine,
        &State::Line(start.clone()),
        Some(Level::Hard.into()),
        &unlimited(),
    )
    .unwrap();
    assert!(first.trap.unwrap().is_sure);
    assert_eq!(
        share_won(&mut engine, &start.after(first.cell), Level::Hard),
        1.0
    );
}

#[test]
fn the_lesson_of_every_move_of_the_3x3_games_is_true() {
    let mut engine = Engine::default();
    for state in [GameKind::CLASSIC, GameKind::Misere, GameKind::ThreeMarks]
        .into_iter()
        .flat_map(testing::all_states)
    {
        let before = crate::ai::assess(&mut engine, &state, &unlimited());
        let mut values = Vec::new();
        move_values(&mut engine, &state, &unlimited(), &mut |latest| {
            values = latest
        });
        for &(played, after) in &values {
            let (Some(best), true) = (before.best, after.value() < before.evaluation.value())
            else {
                continue;
            };
            let slip = slip(played, [before.evaluation, after], best);
            let annotation = annotation::annotate(&mut engine, &state, slip, &unlimited());
            let keeping = values
                .iter()
                .filter(|(_, evaluation)| evaluation.value() == before.evaluation.value());
            let mut keeping: Vec<Cell> = keeping.map(|&(cell, _)| cell).collect();
            keeping.sort();
            assert_eq!(
                (&annotation.better, annotation.better_value),
                (&keeping, before.evaluation.value())
            );
            let next = state.after(played);
            let is_lost = |state: &State| state.outcome() == Some(Outcome::Win(next.to_move()));
            let is_true = match annotation.fault {
                Fault::AllowsWin(cell) => is_lost(&next.after(cell)),
                Fault::MakesLine | Fault::Foul(_) => is_lost(&next),
                Fault::AllowsForcedWin(_) => is_lost(&next.after_all(&annotation.punishment)),
                Fault::MissesWin(moves) => {
                    before.evaluation
                        == Evaluation::Proven {
                            value: Value::Win,
                            moves,
                        }
                }
                Fault::SeemsToAllowWin
                | Fault::SeemsToMissWin
                | Fault::RisksWin(_)
                | Fault::LooksWeak => false,
            };
            assert!(is_true, "{played} {annotation:?} {state:?}");
            if state.kind() == GameKind::CLASSIC
                && matches!(annotation.fault, Fault::AllowsForcedWin(_))
            {
                let fork = annotation.fork.unwrap();
                let step = annotation
                    .punishment
                    .iter()
                    .position(|&cell| cell == fork.cell)
                    .unwrap();
                let forked = next.after_all(&annotation.punishment[..=step]);
                let grid = Grid(std::array::from_fn(|index| {
                    forked.mark_at(Ruleset::CLASSIC.cell(index))
                }));
                assert!(
                    step % 2 == 0
                        && fork.lines.len() > 1
                        && grid.wins(next.to_move()).len() == fork.lines.len()
                );
            }
        }
    }
}

#[test]
fn a_review_is_the_same_on_one_thread_and_on_two() {
    let mut game = Game::new(GameKind::GOMOKU, Seats::TwoPlayers);
    for cell in cells("h8 i9 h9 h10 j8 g8 i7 g9 k6 l5") {
        game.play(cell).unwrap();
    }
    let [one, two] = [1, 2].map(|threads| {
        let mut review = Review::of(Record::of(&game));
        let budget = unlimited().with_threads(threads);
        review.complete(
            &mut Engine::default(),
            &budget,
            Effort::Nodes(150_000),
            &mut |_| (),
        );
        review.evaluations
    });
    assert_eq!(one.len(), 11);
    assert_eq!(one, two);
}

#[test]
fn ignoring_a_four_and_missing_five_are_blunders_and_a_block_is_forced() {
    let game = review(Ruleset::GOMOKU, &cells("h8 g8 i8 a1 j8 a3 k8 a5 a15 l8"));
    let grades = [7, 8, 9].map(|index| game.grade(index).unwrap());
    assert_eq!(grades, [Grade::Blunder, Grade::Blunder, Grade::Forced]);
    let annotations = [7, 8].map(|index| game.annotation(index).unwrap());
    assert_eq!(
        annotations.map(|annotation| annotation.fault),
        [Fault::AllowsWin(cell("l8")), Fault::MissesWin(Some(1))]
    );
    assert_eq!(
        annotations.map(|annotation| &annotation.better[..]),
        [[cell("l8")]; 2]
    );
    for index in 0..10 {
        let better = game
            .annotation(index)
            .map(|annotation| annotation.better[0]);
        assert_eq!(
            better.is_some(),
            game.grade(index) >= Some(Grade::Inaccuracy)
        );
        assert!(
            better.is_none_or(|better| Some(better) != game.moves()[index].cell()
                && game.position(index).check(better).is_ok())
        );
    }
}

#[test]
fn a_forced_win_is_played_to_its_five_and_named_by_its_method() {
    for (moves, method) in [
        ("h8 g8 i8 a1 j8 a4 k9 a15 k10 o1", WinMethod::Vcf),
        ("h8 a1 i8 a4 j9 a15 j10 o1", WinMethod::Vct),
    ] {
        let position = State::Line(position(Ruleset::GOMOKU, moves));
        let win = forced_win(
            &mut Engine::default(),
            &position,
            &Budget::new(Limit::Nodes(100_000)),
        )
        .unwrap();
        assert_eq!(
            position.after_all(&win.moves).outcome(),
            Some(Outcome::Win(Mark::X))
        );
        assert_eq!(win.method, Some(method));
    }
}

#[test]
fn any_set_up_on_3x3_is_valued_as_plain_minimax_values_it() {
    use rand::RngExt;
    /// The value for the side to move, as far as so many moves show it.
    fn minimax(state: &State, depth: usize) -> i32 {
        match state.outcome() {
            Some(Outcome::Win(winner)) => {
                if winner == state.to_move() {
                    1
                } else {
                    -1
                }
            }
            None if depth > 0 => state
                .legal_moves()
                .map(|cell| -minimax(&state.after(cell), depth - 1))
                .max()
                .unwrap(),
            _ => 0,
        }
    }
    let mut rng = testing::rng(5);
    let mut engine = Engine::default();
    let mut decided = 0;
    for round in 0..600 {
        let kind = [GameKind::CLASSIC, GameKind::Misere, GameKind::ThreeMarks][round % 3];
        let mut setup = crate::rules::Setup::of(&State::new(kind));
        setup.to_move = [Mark::X, Mark::O][round % 2];
        for _ in 0..rng.random_range(2..7) {
            setup.put(
                Ruleset::CLASSIC.cell(rng.random_range(0..9)),
                Some([Mark::X, Mark::O][rng.random_range(0..2)]),
            );
        }
        let Ok(state) = setup.state() else { continue };
        let proof = crate::ai::prove(&mut engine, &state, &unlimited())
            .unwrap()
            .evaluation;
        let is_beyond_sight = kind == GameKind::ThreeMarks
            && matches!(
                proof,
                Evaluation::Proven {
                    moves: Some(4..),
                    ..
                }
            );
        let depth = if kind == GameKind::ThreeMarks { 6 } else { 9 };
        let expected = if is_beyond_sight {
            0
        } else {
            proof.value().unwrap() as i32 - 1
        };
        assert_eq!(minimax(&state, depth), expected, "{setup}");
        decided += expected.abs();
    }
    assert!(decided > 200);
}

#[test]
fn a_win_that_the_search_sees_to_its_end_is_graded_as_a_proved_one() {
    use crate::engine::score::win_at;
    let grade = |before, after| {
        let comparison = grade::Comparison {
            before,
            after,
            alternative: Some((cell("h8"), before)),
        };
        comparison.grade(GameKind::GOMOKU)
    };
    let proved = [Value::Win, Value::Loss].map(|value| Evaluation::decided(value, 10));
    let seen = [win_at(19), -win_at(20)].map(Evaluation::Estimate);
    let crushing = [1900, -1900].map(Evaluation::Estimate);
    for [win, loss] in [proved, seen, crushing] {
        assert_eq!(grade(win, Evaluation::Estimate(700)), Grade::Blunder);
        assert_eq!(grade(Evaluation::Estimate(-700), loss), Grade::Blunder);
        assert_eq!(grade(win, Evaluation::Estimate(1250)), Grade::Good);
        assert_eq!(grade(Evaluation::Estimate(-1500), loss), Grade::Good);
    }
    for [_, loss] in [proved, seen] {
        assert_eq!(grade(Evaluation::Estimate(-1250), loss), Grade::Inaccuracy);
    }
}

#[test]
fn a_win_that_only_the_search_sees_is_named_as_the_reason() {
    use crate::engine::score::win_at;
    let position = State::Line(position(Ruleset::GOMOKU, "h8 a1 i8 a15 h7 o1"));
    let fault = |scores: [i32; 2]| {
        let evaluations = scores.map(Evaluation::Estimate);
        let [played, best] = ["d12", "g6"].map(cell);
        let engine = &mut Engine::default();
        let slip = slip(played, evaluations, best);
        annotation::annotate(engine, &position, slip, &unlimited()).fault
    };
    assert_eq!(fault([win_at(19), 700]), Fault::SeemsToMissWin);
    assert_eq!(fault([-700, -win_at(20)]), Fault::SeemsToAllowWin);
    assert_eq!(fault([700, -700]), Fault::LooksWeak);
}

#[test]
fn neither_block_of_an_open_four_is_forced() {
    for block in ["g8", "l8"] {
        let moves = cells(&format!("h8 a1 i8 a3 j8 a5 k8 {block}"));
        assert_eq!(
            review(Ruleset::GOMOKU, &moves).grade(7),
            Some(Grade::Good),
            "{block}"
        );
    }
}
