use std::collections::HashMap;

use rand::SeedableRng;

use super::*;
use crate::ai::choose_move;
use crate::engine::Value;
use crate::engine::solver::Solver;
use crate::engine::{Limit, Rng, Strength};
use crate::rules::{GameKind, Line, Mark, Outcome, Ruleset, State};
use crate::testing::{self, Naive, board, cell, position};

fn options(position: &Position, level: Level) -> Vec<Cell> {
    let options = position.candidates(
        &mut Engine::default(),
        level,
        &Budget::new(Limit::Nodes(40_000)),
    );
    assert!(!options.is_empty(), "{level:?} has no move in {position:?}");
    options
}

fn unfinished_classic_positions() -> impl Iterator<Item = Position> {
    testing::all_positions(Ruleset::CLASSIC)
        .into_iter()
        .filter(|position| position.outcome().is_none())
}

#[test]
fn easy_and_medium_follow_their_rules_on_every_classic_position() {
    for position in unfinished_classic_positions() {
        let free: Vec<Cell> = position.legal_moves().collect();
        assert_eq!(options(&position, Level::Easy), free);
        let completing = |mark| -> Vec<Cell> {
            let completes = |line: Line, cell| {
                line.contains(cell)
                    && line
                        .cells()
                        .all(|c| c == cell || position.mark_at(c) == Some(mark))
            };
            free.iter()
                .copied()
                .filter(|&cell| Ruleset::CLASSIC.lines().any(|line| completes(line, cell)))
                .collect()
        };
        let expected = [
            completing(position.to_move()),
            completing(position.to_move().other()),
            free.clone(),
        ];
        assert_eq!(
            Some(options(&position, Level::Medium)),
            expected.into_iter().find(|cells| !cells.is_empty())
        );
    }
}

#[test]
fn hard_as_o_has_the_published_record_against_every_line() {
    fn walk(position: &Position, results: &mut HashMap<Outcome, u32>) {
        let moves = match (position.outcome(), position.to_move()) {
            (Some(outcome), _) => return *results.entry(outcome).or_default() += 1,
            (None, Mark::X) => position.legal_moves().collect(),
            (None, Mark::O) => options(position, Level::Hard),
        };
        for cell in moves {
            walk(&position.after(cell), results);
        }
    }
    let mut results = HashMap::new();
    walk(&Position::new(Ruleset::CLASSIC), &mut results);
    assert_eq!(
        results,
        HashMap::from([
            (Outcome::Win(Mark::X), 12),
            (Outcome::Draw, 133),
            (Outcome::Win(Mark::O), 350)
        ])
    );
}

#[test]
fn hard_walks_into_the_fork() {
    for (moves, reply) in [("a1", "b2"), ("a1 b2 c3", "c1"), ("a1 b2 c3 c1 a3", "a2")] {
        assert_eq!(
            options(&position(Ruleset::CLASSIC, moves), Level::Hard),
            [cell(reply)]
        );
    }
}

#[test]
fn master_wins_by_the_shortest_way_and_loses_by_the_longest_on_every_classic_position() {
    let mut naive = Naive::default();
    for position in unfinished_classic_positions() {
        for cell in options(&position, Level::Master) {
            assert_eq!(
                naive.move_score(&position, cell),
                naive.score(&position),
                "{cell} {position:?}"
            );
        }
    }
}

#[test]
fn master_never_loses_and_beats_a_random_player_as_often_as_is_possible() {
    fn chance(position: &Position, master: Mark) -> f64 {
        let moves: Vec<Cell> = match position.outcome() {
            Some(Outcome::Draw) => return 0.0,
            Some(Outcome::Win(winner)) => {
                assert_eq!(winner, master);
                return 1.0;
            }
            None if position.to_move() == master => options(position, Level::Master),
            None => position.legal_moves().collect(),
        };
        moves
            .iter()
            .map(|&cell| chance(&position.after(cell), master))
            .sum::<f64>()
            / moves.len() as f64
    }
    let empty = Position::new(Ruleset::CLASSIC);
    assert!((chance(&empty, Mark::X) - 191.0 / 192.0).abs() < 1e-12);
    assert!((chance(&empty, Mark::O) - 866.0 / 945.0).abs() < 1e-12);
}

#[test]
fn master_keeps_the_value_wherever_it_can_be_proved() {
    let mut rng = testing::rng(5);
    for rules in [
        board(4, 4, 3),
        board(3, 5, 3).with_exact(true),
        board(5, 4, 4),
    ] {
        for _ in 0..25 {
            let position = testing::random_quiet_position(rules, 11, &mut rng);
            let mut naive = Naive::default();
            for cell in options(&position, Level::Master) {
                assert_eq!(
                    naive.move_value(&position, cell),
                    naive.value(&position),
                    "{position:?}"
                );
            }
        }
    }
}

#[test]
fn levels_above_easy_win_and_block_at_once_on_a_large_board() {
    for level in [Level::Medium, Level::Hard, Level::Master] {
        assert_eq!(
            options(&position(Ruleset::GOMOKU, "a1 o1 b1 o2 c1 o3 d1 o4"), level),
            [cell("e1")]
        );
        assert_eq!(
            options(&position(Ruleset::GOMOKU, "a1 o1 b1 o2 c1 o3 h8 o4"), level),
            [cell("o5")]
        );
    }
}

#[test]
fn hard_and_master_stop_an_open_three() {
    for level in [Level::Hard, Level::Master] {
        let replies = options(&position(Ruleset::GOMOKU, "g8 a1 h8 o1 i8"), level);
        assert!(
            !replies.is_empty()
                && replies
                    .iter()
                    .all(|reply| [cell("f8"), cell("j8")].contains(reply)),
            "{replies:?}"
        );
    }
}

#[test]
fn every_level_finishes_a_legal_game_on_odd_boards_and_a_seed_repeats_it() {
    let play = |rules, level: Level| {
        let mut engine = Engine::default();
        let mut rng = testing::rng(9);
        let mut position = Position::new(rules);
        while let Some(cell) = choose_move(
            &mut engine,
            &State::Line(position.clone()),
            level.into(),
            &mut rng,
            &Budget::new(Limit::Nodes(500)),
        ) {
            position.play(cell).unwrap();
        }
        assert!(position.outcome().is_some());
        position
    };
    for rules in [
        board(3, 20, 3),
        board(20, 3, 20),
        board(7, 7, 5).with_exact(true),
        board(9, 8, 7),
        board(20, 20, 4),
    ] {
        for level in [Level::Easy, Level::Medium, Level::Hard, Level::Master] {
            assert_eq!(play(rules, level), play(rules, level));
        }
    }
}

#[test]
fn a_stopped_search_still_names_a_legal_move() {
    let budget = Budget::new(Limit::None).with_threads(2);
    budget.stop.raise();
    for position in [
        position(Ruleset::GOMOKU, "h8 h9 i9"),
        Position::new(board(7, 7, 5)),
    ] {
        let cell = choose_move(
            &mut Engine::default(),
            &State::Line(position.clone()),
            Strength::MASTER,
            &mut testing::rng(0),
            &budget,
        )
        .unwrap();
        assert_eq!(position.check(cell), Ok(()));
    }
}

/// A fork is a move after which the player could win at either of two cells.
#[test]
fn the_search_the_solver_and_the_coach_agree_on_what_is_a_fork() {
    use crate::engine::board::{Board, Evaluator, Threat};
    use crate::engine::solver::{ProofMode, Query};

    let mut rng = testing::rng(6);
    let budget = Budget::new(Limit::None);
    for (rows, cols, win) in [(3, 3, 3), (4, 5, 3), (6, 6, 4), (5, 9, 5), (9, 9, 5)] {
        for exact in [false, true] {
            let rules = board(rows, cols, win).with_exact(exact);
            let evaluator = Evaluator::shipped(rules);
            let mut solver = Solver::default();
            let mut seen = 0;
            for game in 0..80 {
                let position = testing::random_quiet_position(
                    rules,
                    rules.area() * (5 + game % 4) / 10,
                    &mut rng,
                );
                let own = position.to_move();
                if position.winning_cells(own.other()).next().is_some() {
                    continue;
                }
                let forks: Vec<Cell> = position
                    .legal_moves()
                    .filter(|&cell| position.after(cell).winning_cells(own).count() > 1)
                    .collect();
                seen += forks.len();

                let board = Board::new(&evaluator, &position);
                let searched = board
                    .cells_with(own as usize, Threat::Fork)
                    .map(|index| board.cell(index));
                assert_eq!(searched.collect::<Vec<_>>(), forks, "search: {position:?}");
                let coached = crate::ai::forks(&position, own)
                    .into_iter()
                    .map(|(cell, _)| cell);
                assert_eq!(coached.collect::<Vec<_>>(), forks, "coach: {position:?}");
                let query = Query {
                    attacker: own,
                    mode: ProofMode::Full,
                    within: Some(2),
                };
                let answer = solver.ask(&position, query, &budget).unwrap();
                assert_eq!(answer.wins, !forks.is_empty(), "solver: {position:?}");
                assert!(
                    !answer.wins || forks.contains(&answer.cell.unwrap()),
                    "solver: {position:?}"
                );
            }
            assert!(seen > 0, "no fork on {rules:?}");
        }
    }
}

#[test]
fn every_strength_plays_legal_renju_and_only_the_weak_ones_overlook_a_three() {
    let budget = Budget::new(Limit::Nodes(3000));
    let mut rng = testing::rng(2);
    let mut choose = |position: &Position, strength| {
        let strength = Strength::new(strength).unwrap();
        crate::ai::choose_move(
            &mut Engine::default(),
            &State::Line(position.clone()),
            strength,
            &mut rng,
            &budget,
        )
        .unwrap()
    };
    let three = testing::position(Ruleset::GOMOKU, "g8 c3 h8 c4 i8");
    for (strength, overlooks) in [(4, true), (5, true), (6, false)] {
        let moves: Vec<Cell> = (0..60).map(|_| choose(&three, strength)).collect();
        let oversights: Vec<&Cell> = moves.iter().filter(|cell| cell.row() != 7).collect();
        assert_eq!(!oversights.is_empty(), overlooks, "{strength}");
        // It goes on with its own line.
        assert!(
            oversights
                .iter()
                .all(|cell| cell.distance(testing::cell("c4")) <= 3),
            "{oversights:?}"
        );
    }
    // X's only block of the four is forbidden.
    let trapped = testing::position(Ruleset::RENJU, "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12");
    for strength in 1..=10 {
        assert_eq!(
            crate::rules::Play::check(&trapped, choose(&trapped, strength)),
            Ok(()),
            "{strength}"
        );
    }
}

#[test]
fn the_line_of_an_easy_win_by_threats_costs_about_as_much_as_its_proof() {
    const MOVES: &str = "l4 m7 i4 m6 i6 j7 l7 j8";
    let state = State::Line(position(Ruleset::GOMOKU, MOVES));
    let (mut engine, budget) = (Engine::default(), Budget::new(Limit::Nodes(1_000_000)));
    let solution = crate::ai::solve(&mut engine, &state, &budget).unwrap();
    assert_eq!(solution.value, Value::Win);
    let proof = engine.vct.nodes();
    let line = crate::ai::winning_line(&mut engine, &state, &budget).unwrap();
    assert_eq!(
        state.after_all(&line).outcome(),
        Some(Outcome::Win(Mark::X))
    );
    let extra = engine.vct.nodes() - proof;
    assert!(extra < 2 * proof + 500, "{extra} nodes after {proof}");
}

#[test]
fn strengths_up_to_hard_answer_a_lone_mark_beside_it_and_not_always_alike() {
    let first = cell("g8");
    let position = State::new(GameKind::GOMOKU).after(first);
    for strength in (1..=6).flat_map(Strength::new) {
        let reply = |seed| {
            let (mut rng, budget) = (Rng::seed_from_u64(seed), Budget::new(Limit::None));
            choose_move(
                &mut Engine::default(),
                &position,
                strength,
                &mut rng,
                &budget,
            )
            .unwrap()
        };
        let replies: Vec<Cell> = (0..8).map(reply).collect();
        assert!(replies.iter().all(|reply| reply.distance(first) == 1));
        assert!(replies.iter().any(|&reply| reply != replies[0]));
    }
}
