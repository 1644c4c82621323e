use super::verifier::verify;
use super::*;
use crate::engine::search::{Goal, Searcher};
use crate::engine::solver::{ProofMode, Solver};
use crate::rules::{Outcome, Ruleset};
use crate::testing::{self, board, cell, position};

/// A published problem that is won by a move that makes no three and no four.
const QUIET: &str = "g11 e11 h11 f11 e10 h10 h9 f9 h8 i9 i8 h6 f7 i6 g7";

fn nodes(nodes: u64) -> Budget {
    Budget::new(Limit::Nodes(nodes))
}

/// The positions of games between hasty players, which are full of threats.
fn sharp_positions(rules: Ruleset, games: u64) -> Vec<Position> {
    let mut searcher = Searcher::default();
    let mut all = Vec::new();
    for seed in 0..games {
        let mut rng = testing::rng(seed);
        let mut position = Position::new(rules).after(rules.grid().centre());
        while VctSolver::suits(&position) && position.move_count() < 40 {
            all.push(position.clone());
            let goal = Goal {
                multi_pv: 3,
                depth: 1,
                ..Goal::BEST
            };
            let lines = searcher.search(&position, goal, &nodes(1000)).lines;
            position = position.after(crate::engine::pick(&lines, &mut rng).unwrap().0);
        }
    }
    all
}

#[test]
fn a_quiet_move_wins_where_threes_and_fours_do_not() {
    let position = position(Ruleset::RENJU, QUIET);
    let mut solver = VctSolver::default();
    let win = solver.decide(&position, &nodes(100_000)).win().unwrap();
    assert_eq!((win.winner, win.cell), (Mark::O, cell("f6")));
    assert!(verify(&mut solver, &position, Mark::O).is_some());
}

#[test]
fn every_win_beats_every_reply_and_is_played_to_its_five_under_each_rule() {
    let small = board(10, 10, 5);
    for rules in [small, small.with_exact(true), Ruleset::RENJU] {
        let mut solver = VctSolver::default();
        let mut long_wins = 0;
        for position in sharp_positions(rules, 10) {
            let Some(win) = solver.decide(&position, &nodes(1500)).win() else {
                continue;
            };
            let win = solver.shorten(&position, win, &nodes(300));
            let line = solver.line(&position, win, usize::MAX);
            let end = line.iter().fold(position.clone(), |mut position, &cell| {
                position.play(cell).unwrap();
                position
            });
            assert_eq!(end.outcome(), Some(Outcome::Win(win.winner)));
            assert!(line.len().div_ceil(2) <= win.moves);
            assert!(
                verify(&mut solver, &position, win.winner).is_some(),
                "{position:?}"
            );
            long_wins += usize::from(win.moves > 4);
        }
        assert!(long_wins >= 5, "{long_wins}");
    }
}

#[test]
fn the_verifier_refuses_a_win_that_is_not_there() {
    let mut solver = VctSolver::default();
    let mut passes = |rules, moves| verify(&mut solver, &position(rules, moves), Mark::X).is_some();
    assert!(passes(Ruleset::GOMOKU, "h8 a1 i8 a4 j8 a15"));
    assert!(!passes(Ruleset::GOMOKU, "h8 a1 i8 a4 j8"));
    assert!(!passes(Ruleset::GOMOKU, "h8 a1 i8 a2 j8 a3 o15 a4 k8"));
}

#[test]
fn a_short_win_is_as_short_as_the_exact_solver_makes_it() {
    let (mut solver, mut exact) = (VctSolver::default(), Solver::default());
    let mut compared = 0;
    for position in sharp_positions(board(10, 10, 5), 16) {
        let known = exact.quickest_win(
            &position,
            position.to_move(),
            ProofMode::Threats,
            &nodes(300),
        );
        let Some(moves @ ..=5) = known.and_then(|win| win.moves) else {
            continue;
        };
        let win = solver.decide(&position, &nodes(20_000)).win().unwrap();
        assert!(
            solver.shorten(&position, win, &nodes(20_000)).moves <= moves,
            "{position:?}"
        );
        compared += 1;
    }
    assert!(compared >= 20, "{compared}");
}

#[test]
fn little_memory_is_kept_to_and_a_quiet_board_has_no_win() {
    let mut solver = VctSolver::default();
    let budget = Budget {
        memory: 1 << 14,
        ..nodes(5000)
    };
    assert_eq!(
        solver.decide(&position(Ruleset::RENJU, "h8 i9"), &budget),
        Attack::Fails
    );
    solver.decide(&position(Ruleset::RENJU, QUIET), &budget);
    assert!(solver.tree.bytes() < 2 * budget.memory);
}
