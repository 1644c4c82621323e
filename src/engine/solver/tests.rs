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

/// Each proof mode on its own, since in `solve` a quick one hides the faults of the others.
fn check_modes(solver: &mut Solver, naive: &mut Naive, position: &Position) {
    let score = naive.score(position);
    for (attacker, sign) in [(position.to_move(), 1), (position.to_move().other(), -1)] {
        let wins_within = |score: i32, within: Option<usize>| {
            score * sign > 0 && within.is_none_or(|n| winner_moves(score) <= n)
        };
        let limited = (1..=5).flat_map(|moves| {
            [
                (ProofMode::Full, Some(moves)),
                (ProofMode::Threats, Some(moves)),
            ]
        });
        for (mode, within) in [ProofMode::Full, ProofMode::Threats, ProofMode::Blocking]
            .map(|mode| (mode, None))
            .into_iter()
            .chain(limited)
        {
            let query = Query {
                attacker,
                mode,
                within,
            };
            let answer = solver.ask(position, query, &unlimited()).unwrap();
            if mode != ProofMode::Full && answer.wins != (mode == ProofMode::Threats) {
                continue;
            }
            assert_eq!(
                answer.wins,
                wins_within(score, within),
                "{query:?} {position:?}"
            );
            if answer.wins == (sign == 1) {
                for cell in position
                    .legal_moves()
                    .filter(|&cell| answer.cell.is_none_or(|named| named == cell))
                {
                    let kept = wins_within(naive.move_score(position, cell), within);
                    assert_eq!(kept, answer.wins, "{cell} {query:?} {position:?}");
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
fn every_proof_mode_is_sound_on_every_position_of_3x3_and_a_sample_of_exact_4x3() {
    for (rules, step) in [(board(3, 3, 3), 1), (board(4, 3, 3).with_exact(true), 17)] {
        let mut solver = Solver::default();
        let mut naive = Naive::default();
        for position in testing::all_positions(rules)
            .iter()
            .step_by(step)
            .filter(|position| position.outcome().is_none())
        {
            check_modes(&mut solver, &mut naive, position);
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
            check_modes(&mut solver, &mut naive, &position);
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
    let win = Solver::default().quickest_win(&position, Mark::X, ProofMode::Threats, &unlimited());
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

/// A crowded position in which X has a forbidden cell, and the few free cells lie on two lines.
fn renju_endgame(rng: &mut crate::engine::Rng) -> Position {
    let rules = board(8, 8, 5).with_renju();
    loop {
        let crossing = Cell::at(rng.random_range(2..6), rng.random_range(2..6));
        let directions = [(); 2].map(|()| rng.random_range(0..4));
        let is_on_a_line = |cell| {
            directions.iter().any(|&direction| {
                (-4..=4).any(|steps| rules.grid().step(crossing, direction, steps) == Some(cell))
            })
        };
        let mark = |cell| match (is_on_a_line(cell), rng.random_range(0..100)) {
            (true, ..52) | (false, ..5) => None,
            (true, _) | (false, ..45) => Some((cell, Mark::X)),
            _ => Some((cell, Mark::O)),
        };
        let marks: Vec<_> = rules
            .cells()
            .filter(|&cell| cell != crossing)
            .filter_map(mark)
            .collect();
        let to_move = [Mark::X, Mark::O][rng.random_range(0..2)];
        if let Ok(position) = Position::set_up(rules, &marks, to_move)
            && position.outcome().is_none()
            && position.empty_count() <= 9
            && position.winning_cells(to_move).next().is_none()
            && position.foul_at(crossing, Mark::X).is_some()
        {
            return position;
        }
    }
}

#[test]
fn agrees_with_minimax_under_renju_and_so_does_the_endgame_walk() {
    use crate::engine::endgame::{LineAim, best_moves};

    let mut rng = testing::rng(5);
    let mut solver = Solver::default();
    let mut values = [0; 3];
    for _ in 0..250 {
        let position = renju_endgame(&mut rng);
        let mut naive = Naive::default();
        check_value(&mut solver, &mut naive, &position);
        check_modes(&mut solver, &mut naive, &position);
        for cell in best_moves(&position, LineAim::MakeLine) {
            assert_eq!(position.foul_at(cell, position.to_move()), None);
            assert_eq!(naive.move_score(&position, cell), naive.score(&position));
        }
        values[naive.value(&position) as usize] += 1;
    }
    assert!(values.iter().all(|&count| count > 10), "{values:?}");
}

/// Plays a claimed win out against every defence, by the rules alone.
fn check_win(solver: &mut Solver, position: &Position, attacker: Mark, within: usize) {
    if let Some(outcome) = position.outcome() {
        return assert_eq!(outcome, Outcome::Win(attacker), "{position:?}");
    }
    if position.to_move() != attacker {
        return position
            .legal_moves()
            .for_each(|cell| check_win(solver, &position.after(cell), attacker, within));
    }
    let ask = |solver: &mut Solver, mode| {
        solver
            .ask(
                position,
                Query {
                    attacker,
                    mode,
                    within: Some(within),
                },
                &unlimited(),
            )
            .filter(|answer| answer.wins)
    };
    let answer = ask(solver, ProofMode::Threats).or_else(|| ask(solver, ProofMode::Full));
    let cell = answer
        .unwrap_or_else(|| panic!("{position:?}"))
        .cell
        .unwrap();
    check_win(solver, &position.after(cell), attacker, within - 1);
}

#[test]
fn a_win_by_threats_in_renju_holds_against_every_defence() {
    let mut rng = testing::rng(8);
    let mut solver = Solver::default();
    let mut wins = [0; 2];
    while wins.iter().any(|&count| count < 25) {
        let position = testing::random_quiet_position(
            board(9, 9, 5).with_renju(),
            rng.random_range(44..56),
            &mut rng,
        );
        let attacker = position.to_move();
        let query = Query {
            attacker,
            mode: ProofMode::Threats,
            within: Some(3),
        };
        let has_fouls = position
            .free_cells()
            .any(|cell| position.foul_at(cell, Mark::X).is_some());
        if has_fouls
            && wins[attacker as usize] < 25
            && solver.ask(&position, query, &unlimited()).unwrap().wins
        {
            check_win(&mut solver, &position, attacker, 3);
            wins[attacker as usize] += 1;
        }
    }
}
