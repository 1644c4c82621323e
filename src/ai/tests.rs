//! The other games against their published figures, and against naive searches.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::engine::Limit;
use crate::engine::evaluation::Evaluation;
use crate::engine::solver::Solution;
use crate::engine::{Budget, Engine, Level, Value};
use crate::rules::{Cell, Outcome, State};
use crate::rules::{GameKind, Mark, Ruleset};
use crate::testing::{self, cell, cells};

fn state(kind: GameKind, moves: &str) -> State {
    State::new(kind).after_all(&cells(moves))
}

fn unlimited() -> Budget {
    Budget::new(Limit::None)
}

fn options(state: &State, level: Level) -> Vec<Cell> {
    let options = opponent(state).candidates(
        &mut Engine::default(),
        level,
        &Budget::new(Limit::Nodes(3000)),
    );
    assert!(!options.is_empty());
    options
}

fn evaluation(state: &State) -> Evaluation {
    prove(&mut Engine::default(), state, &unlimited())
        .unwrap()
        .evaluation
}

/// Plain minimax: 0 for a draw, else ±(100 − the plies to the end), for the side to move.
fn minimax(state: &State) -> i32 {
    match state.outcome() {
        Some(Outcome::Draw) => 0,
        Some(Outcome::Win(winner)) => {
            if winner == state.to_move() {
                100
            } else {
                -100
            }
        }
        None => state
            .legal_moves()
            .map(|cell| move_score(state, cell))
            .max()
            .unwrap(),
    }
}

fn move_score(state: &State, cell: Cell) -> i32 {
    let reply = minimax(&state.after(cell));
    reply.signum() - reply
}

#[test]
fn misere_is_a_draw_and_only_the_centre_holds_it() {
    let (solution, moves) = solve_with_moves(
        &mut Engine::default(),
        &State::new(GameKind::Misere),
        &unlimited(),
    );
    assert_eq!(
        solution,
        Some(Solution {
            value: Value::Draw,
            best: Some(cell("b2"))
        })
    );
    let holding = moves
        .iter()
        .filter(|(_, value)| *value != Some(Value::Loss));
    assert_eq!(
        holding.collect::<Vec<_>>(),
        [&(cell("b2"), Some(Value::Draw))]
    );
}

#[test]
fn misere_matches_minimax_everywhere_and_master_is_perfect() {
    for state in testing::all_states(GameKind::Misere)
        .iter()
        .filter(|state| state.outcome().is_none())
    {
        let score = minimax(state);
        let plies = 100 - score.unsigned_abs() as usize;
        // The loser makes the last move.
        let expected = if score == 0 {
            Evaluation::DRAWN
        } else {
            Evaluation::decided(testing::value_of(score), plies / 2)
        };
        assert_eq!(evaluation(state), expected, "{state:?}");
        for cell in options(state, Level::Master) {
            assert_eq!(move_score(state, cell), score, "{cell} {state:?}");
        }
    }
}

#[test]
fn misere_master_beats_a_random_player_as_often_as_perfect_play_can() {
    fn chance(state: &State, master: Mark, moves: &dyn Fn(&State) -> Vec<Cell>) -> f64 {
        if let Some(outcome) = state.outcome() {
            return f64::from(outcome == Outcome::Win(master));
        }
        let after = |cell| chance(&state.after(cell), master, moves);
        if state.to_move() == master {
            moves(state).into_iter().map(after).fold(0.0, f64::max)
        } else {
            state.legal_moves().map(after).sum::<f64>() / state.legal_moves().count() as f64
        }
    }
    let perfect = |state: &State| {
        let best = minimax(state);
        state
            .legal_moves()
            .filter(|&cell| move_score(state, cell) == best)
            .collect()
    };
    let first_choice = |state: &State| options(state, Level::Master)[..1].to_vec();
    for master in [Mark::X, Mark::O] {
        let start = State::new(GameKind::Misere);
        let (found, best) = (
            chance(&start, master, &first_choice),
            chance(&start, master, &perfect),
        );
        assert!(best > 0.5 && (found - best).abs() < 1e-9, "{found} {best}");
    }
}

#[test]
fn three_marks_has_the_published_counts() {
    let all = testing::all_states(GameKind::ThreeMarks);
    assert_eq!(
        (
            all.len(),
            all.iter().filter(|state| state.outcome().is_some()).count()
        ),
        (73_450, 6_768)
    );
    let mut values = HashMap::new();
    let mut longest = 0;
    for state in &all {
        let State::ThreeMarks(game) = state else {
            unreachable!()
        };
        let Evaluation::Proven { value, moves } =
            crate::engine::three_marks::evaluation(game.queues())
        else {
            unreachable!()
        };
        *values.entry(value as u8).or_insert(0) += 1;
        if value == Value::Win {
            longest = longest.max(2 * moves.unwrap() - 1);
        }
    }
    assert_eq!(
        [values[&2], values[&0], values[&1], longest],
        [45_709, 20_156, 7_585, 17]
    );
}

#[test]
fn three_marks_is_won_from_an_edge_in_seven_and_master_takes_the_shortest_win() {
    let start = State::new(GameKind::ThreeMarks);
    for cell in Ruleset::CLASSIC.cells() {
        let is_edge = (cell.row() + cell.col()) % 2 == 1;
        let expected = if is_edge {
            Evaluation::decided(Value::Win, 7)
        } else {
            Evaluation::DRAWN
        };
        assert_eq!(
            prove_move(&mut Engine::default(), &start, cell, &unlimited()),
            Some(expected)
        );
    }
    /// The most moves that master needs, whatever it picks and whatever the replies.
    fn longest(state: &State) -> usize {
        match state.outcome() {
            Some(outcome) => {
                assert_eq!(outcome, Outcome::Win(Mark::X));
                0
            }
            None if state.to_move() == Mark::X => {
                1 + options(state, Level::Master)
                    .iter()
                    .map(|&cell| longest(&state.after(cell)))
                    .max()
                    .unwrap()
            }
            None => state
                .legal_moves()
                .map(|cell| longest(&state.after(cell)))
                .max()
                .unwrap(),
        }
    }
    assert_eq!(longest(&start), 7);
}

#[test]
fn in_three_marks_the_oldest_goes_first_and_a_third_repetition_draws() {
    let full = state(GameKind::ThreeMarks, "a1 b2 b1 c2 a3 c3");
    assert!(full.is_leaving(cell("a1")) && full.check(cell("a1")).is_err());
    let next = full.after(cell("c1"));
    assert_eq!(
        (next.mark_at(cell("a1")), next.outcome()),
        (None, None),
        "a1 went before the line was judged"
    );
    // Round the edge, each mark one step on from the last, comes back every eight moves.
    let ring = cells("a1 b1 c1 c2 c3 b3 a3 a2");
    let mut game = State::new(GameKind::ThreeMarks);
    let moves = ring
        .iter()
        .cycle()
        .take_while(|&&cell| game.play(cell).is_ok())
        .count();
    assert_eq!((moves, game.outcome()), (6 + 2 * 8, Some(Outcome::Draw)));
}

#[test]
fn ultimate_has_the_published_move_counts() {
    fn sequences(state: &State, length: usize) -> usize {
        match length {
            1 => state.legal_moves().count(),
            _ => state
                .legal_moves()
                .map(|cell| sequences(&state.after(cell), length - 1))
                .sum(),
        }
    }
    let counts = [1, 2, 3, 4, 5].map(|length| sequences(&State::new(GameKind::Ultimate), length));
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256]);
}

/// Follows whole games with nine classic boards and a tenth, and no bit sets.
#[test]
fn ultimate_agrees_with_a_naive_referee() {
    let winner = |at: &dyn Fn(Cell) -> Option<Mark>| {
        let owns = |mark| {
            Ruleset::CLASSIC
                .lines()
                .any(|line| line.cells().all(|cell| at(cell) == Some(mark)))
        };
        [Mark::X, Mark::O].into_iter().find(|&mark| owns(mark))
    };
    let mut rng = testing::rng(7);
    let mut outcomes = HashSet::new();
    for _ in 0..200 {
        let mut state = State::new(GameKind::Ultimate);
        let mut marks = HashMap::new();
        while state.outcome().is_none() {
            let played = testing::random_state_move(&state, &mut rng);
            marks.insert(played, state.to_move());
            state.play(played).unwrap();
            let on = |board: Cell, place: Cell| {
                Cell::at(3 * board.row() + place.row(), 3 * board.col() + place.col())
            };
            let owner = |board| winner(&|place| marks.get(&on(board, place)).copied());
            let free = |board| {
                let cells = Ruleset::CLASSIC.cells().map(|place| on(board, place));
                cells
                    .filter(|cell| owner(board).is_none() && !marks.contains_key(cell))
                    .collect::<Vec<_>>()
            };
            let mut legal = free(Cell::at(played.row() % 3, played.col() % 3));
            if legal.is_empty() {
                legal = Ruleset::CLASSIC.cells().flat_map(free).collect();
            }
            legal.sort();
            let outcome = winner(&owner)
                .map(Outcome::Win)
                .or(legal.is_empty().then_some(Outcome::Draw));
            assert_eq!(state.outcome(), outcome);
            assert!(outcome.is_some() || state.legal_moves().eq(legal));
        }
        outcomes.extend(state.outcome());
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn ultimate_endgames_are_proved_as_minimax_finds_and_master_keeps_their_value() {
    let mut rng = testing::rng(8);
    let mut engine = Engine::default();
    let mut values = HashSet::new();
    for game in 0..150 {
        let state = testing::ultimate_endgame(9, &mut rng);
        let score = minimax(&state);
        let value = testing::value_of(score);
        values.insert(value as u8);
        let budget = unlimited().with_threads(1 + game % 2);
        let State::Ultimate(position) = &state else {
            unreachable!()
        };
        let exact = engine
            .ultimate_prover
            .solve(position, &budget, &Default::default())
            .unwrap();
        let found = prove(&mut engine, &state, &budget).unwrap();
        let master = opponent(&state).candidates(&mut engine, Level::Master, &budget)[0];
        assert_eq!(
            (exact.0, found.evaluation.value()),
            (value, Some(value)),
            "{state:?}"
        );
        for cell in [exact.1, found.best.unwrap(), master] {
            assert_eq!(
                testing::value_of(move_score(&state, cell)),
                value,
                "{cell} {state:?}"
            );
        }
        if let Evaluation::Proven {
            moves: Some(moves), ..
        } = found.evaluation
        {
            assert!(
                2 * moves >= 100 - score.unsigned_abs() as usize,
                "{state:?}"
            );
        }
    }
    assert_eq!(values.len(), 3);
}

#[test]
fn in_every_game_each_level_beats_the_one_below_and_a_seed_repeats_it() {
    let play = |kind, levels: [Level; 2], seed| {
        let mut engine = Engine::default();
        let mut rng = testing::rng(seed);
        let mut state = State::new(kind);
        let budget = Budget::new(Limit::Nodes(3000));
        while let Some(cell) = choose_move(
            &mut engine,
            &state,
            levels[state.to_move() as usize].into(),
            &mut rng,
            &budget,
        ) {
            state.play(cell).unwrap();
        }
        state
    };
    for kind in [GameKind::Misere, GameKind::ThreeMarks, GameKind::Ultimate] {
        for [lower, higher] in [
            [Level::Easy, Level::Medium],
            [Level::Medium, Level::Hard],
            [Level::Hard, Level::Master],
        ] {
            let mut lead = 0;
            for seed in 0..20 {
                for (levels, mark) in [([higher, lower], Mark::X), ([lower, higher], Mark::O)] {
                    if let Some(Outcome::Win(winner)) = play(kind, levels, seed).outcome() {
                        lead += if winner == mark { 1 } else { -1 };
                    }
                }
            }
            assert!(lead > 0, "{kind:?} {higher:?} {lead}");
            assert_eq!(
                play(kind, [higher, lower], 0),
                play(kind, [higher, lower], 0)
            );
        }
    }
}
