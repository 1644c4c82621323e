//! The solver against plain minimax. A pruning rule that is unsound once fails these tests.

use rand::RngExt;

use super::*;
use crate::engine::Limit;
use crate::testing::{self, Naive, board, position, winner_moves};

fn unlimited() -> Budget {
    Budget::new(Limit::None)
}

fn check_value(solver: &mut Solver, naive: &mut Naive, position: &Position) {
    let solution = solver.solve(position, &unlimited()).unwrap();
    assert_eq!(solution.value, naive.value(position), "{position:?}");
    assert_eq!(solution.best.is_none(), position.outcome().is_some());
    if let Some(best) = solution.best {
        assert_eq!(
            naive.move_value(position, best),
            solution.value,
            "{best} in {position:?}"
        );
    }
}

/// Each style on its own, since in `solve` a quick one hides the faults of the others.
fn check_styles(solver: &mut Solver, naive: &mut Naive, position: &Position) {
    let score = naive.score(position);
    for (attacker, sign) in [(position.to_move(), 1), (position.to_move().other(), -1)] {
        let wins_within = |score: i32, within: Option<usize>| {
            score * sign > 0 && within.is_none_or(|n| winner_moves(score) <= n)
        };
        let limited =
            (1..=5).flat_map(|moves| [(Style::Full, Some(moves)), (Style::Threats, Some(moves))]);
        for (style, within) in [Style::Full, Style::Threats, Style::Blocking]
            .map(|style| (style, None))
            .into_iter()
            .chain(limited)
        {
            let question = Question {
                attacker,
                style,
                within,
            };
            let answer = solver.ask(position, question, &unlimited()).unwrap();
            if style != Style::Full && answer.wins != (style == Style::Threats) {
                continue;
            }
            assert_eq!(
                answer.wins,
                wins_within(score, within),
                "{question:?} {position:?}"
            );
            if answer.wins == (sign == 1) {
                for cell in position
                    .legal_moves()
                    .filter(|&cell| answer.cell.is_none_or(|named| named == cell))
                {
                    let kept = wins_within(naive.move_score(position, cell), within);
                    assert_eq!(kept, answer.wins, "{cell} {question:?} {position:?}");
                }
            }
        }
    }
}

#[test]
fn agrees_with_minimax_on_every_position_of_3x3_and_3x4() {
    for (rules, count) in [(board(3, 3, 3), 5478), (board(3, 4, 3), 111_973)] {
        let mut solver = Solver::default();
        let mut naive = Naive::default();
        let all = testing::all_positions(rules);
        assert_eq!(all.len(), count);
        for position in &all {
            check_value(&mut solver, &mut naive, position);
        }
    }
}

#[test]
fn every_style_is_sound_on_every_position_of_3x3_and_a_sample_of_exact_4x3() {
    for (rules, step) in [(board(3, 3, 3), 1), (board(4, 3, 3).with_exact(true), 17)] {
        let mut solver = Solver::default();
        let mut naive = Naive::default();
        for position in testing::all_positions(rules)
            .iter()
            .step_by(step)
            .filter(|position| position.outcome().is_none())
        {
            check_styles(&mut solver, &mut naive, position);
        }
    }
}

fn check_random_positions(exact: bool) {
    let mut rng = testing::rng(u64::from(exact));
    let boards = [
        (4, 4, 3),
        (3, 6, 3),
        (4, 4, 4),
        (4, 6, 4),
        (6, 4, 4),
        (5, 5, 4),
        (3, 9, 4),
        (6, 6, 4),
        (6, 7, 5),
        (3, 8, 6),
    ];
    for (rows, cols, win, count) in boards
        .map(|(rows, cols, win)| (rows, cols, win, 150))
        .into_iter()
        .chain([(4, 17, 5, 20)])
    {
        let rules = board(rows, cols, win).with_exact(exact);
        let mut solver = Solver::default();
        for _ in 0..count {
            let position =
                testing::random_quiet_position(rules, rng.random_range(6..=10), &mut rng);
            let mut naive = Naive::default();
            check_value(&mut solver, &mut naive, &position);
            check_styles(&mut solver, &mut naive, &position);
        }
    }
}

#[test]
fn agrees_with_minimax_on_random_positions_of_larger_boards() {
    check_random_positions(false);
}

#[test]
fn agrees_with_minimax_on_random_positions_where_long_lines_do_not_win() {
    check_random_positions(true);
}

#[test]
fn proves_the_published_values_on_two_threads() {
    use Value::{Draw, Win};
    let published = [
        (4, 4, 3, Win),
        (4, 4, 4, Draw),
        (5, 5, 4, Draw),
        (6, 4, 4, Draw),
        (5, 6, 4, Win),
        (6, 6, 5, Draw),
        (20, 20, 12, Draw),
    ];
    for (rows, cols, win, value) in published {
        let solution = Solver::default().solve(
            &Position::new(board(rows, cols, win)),
            &unlimited().with_threads(2),
        );
        assert_eq!(
            solution.map(|solution| solution.value),
            Some(value),
            "{rows}x{cols} win {win}"
        );
    }
}

#[test]
fn finds_a_double_three_on_the_widest_board() {
    let position = position(board(20, 20, 5), "p18 a1 q18 t1 r16 a20 r17 j1");
    let win = Solver::default().quickest_win(&position, Mark::X, Style::Threats, &unlimited());
    assert_eq!(
        win,
        Some(value::Win {
            moves: Some(3),
            cell: Some(testing::cell("r18"))
        })
    );
}

#[test]
fn says_nothing_when_the_budget_runs_out() {
    let empty = Position::new(Ruleset::GOMOKU);
    assert_eq!(
        Solver::default().solve(&empty, &Budget::new(Limit::Nodes(300))),
        None
    );
    let stopped = unlimited();
    stopped.stop.raise();
    assert_eq!(Solver::default().solve(&empty, &stopped), None);
}

#[test]
fn move_values_keep_to_their_budget_and_the_cheap_proofs_come_first() {
    let position = position(Ruleset::GOMOKU, "h8 h9 i8 i9 j8");
    let mut solver = Solver::default();
    let (_, values) = solver.solve_with_moves(&position, &Budget::new(Limit::Nodes(3000)));
    let open = values
        .iter()
        .filter(|(_, value)| *value != Some(Value::Loss));
    assert_eq!(
        open.map(|&(cell, _)| cell).collect::<Vec<_>>(),
        testing::cells("g8 k8")
    );
    assert!(solver.nodes() < 3300, "{}", solver.nodes());
}
