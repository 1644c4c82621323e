use super::*;
use crate::rules::Mark;
use crate::testing::{self, board};

/// Checks the incremental board against the rules, and against a board built afresh.
#[test]
fn threats_and_score_follow_the_position_through_play_and_undo() {
    let mut rng = testing::rng(3);
    for (rows, cols, win) in [
        (3, 5, 3),
        (7, 4, 4),
        (8, 9, 5),
        (20, 4, 5),
        (7, 8, 6),
        (4, 12, 7),
        (3, 20, 20),
    ] {
        for exact in [false, true] {
            let rules = board(rows, cols, win).with_exact(exact);
            let evaluator = Evaluator::shipped(rules);
            for _ in 0..6 {
                let mut position = Position::new(rules);
                let mut board = Board::new(&evaluator, &position);
                let mut trail = Vec::new();
                while position.outcome().is_none() {
                    check_threats(&board, &position);
                    let mut fresh = Board::new(&evaluator, &position);
                    assert_eq!(
                        (board.hash(), board.evaluate()),
                        (fresh.hash(), fresh.evaluate())
                    );
                    trail.push((board.hash(), board.evaluate(), board.shapes));
                    let cell = testing::random_move(&position, &mut rng);
                    board.play(rules.index(cell));
                    position = position.after(cell);
                }
                while let Some(before) = trail.pop() {
                    board.undo();
                    assert_eq!((board.hash(), board.evaluate(), board.shapes), before);
                }
            }
        }
    }
}

fn check_threats(board: &Board, position: &Position) {
    for mark in [Mark::X, Mark::O] {
        let fives: Vec<_> = board
            .cells_with(mark as Side, Threat::Five)
            .map(|cell| board.cell(cell))
            .collect();
        assert_eq!(fives, position.winning_cells(mark).collect::<Vec<_>>());
        assert_eq!(
            usize::from(board.count(mark as Side, Threat::Five)),
            fives.len()
        );
    }
    let mover = position.to_move();
    if position.winning_cells(mover).next().is_none() {
        for cell in position.legal_moves() {
            let threat = board.threat(mover as Side, position.rules().index(cell));
            let ways = usize::from(threat >= Threat::Four) + usize::from(threat == Threat::Fork);
            assert_eq!(
                ways,
                position.after(cell).winning_cells(mover).count().min(2),
                "{cell} {position:?}"
            );
        }
    }
}
