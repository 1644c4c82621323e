//! Three marks, looked up in its solution.

use std::sync::atomic::Ordering::Relaxed;

use super::prover::final_evaluation;
use super::solved::Moves;
use super::{Analyst, Opponent, Prover, Reach, Reason};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::{Budget, Engine, Level, Value, three_marks};
use crate::rules::{Cell, Line, Play, State, ThreeMarks};

/// Values ignore the history, except that a move which ends the game by repetition is a draw.
fn moves(position: &ThreeMarks) -> Moves {
    let value = |cell| {
        let next = after(position, cell);
        let solved = three_marks::evaluation(next.queues());
        (
            cell,
            final_evaluation(&State::ThreeMarks(next))
                .unwrap_or(solved)
                .for_last_mover(),
        )
    };
    Moves(
        State::ThreeMarks(position.clone())
            .legal_moves()
            .map(value)
            .collect(),
    )
}

fn after(position: &ThreeMarks, cell: Cell) -> ThreeMarks {
    let mut next = position.clone();
    next.place(cell);
    next
}

/// Of the best moves, those that leave the opponent the largest share of ways to go wrong.
fn most_testing(position: &ThreeMarks) -> Vec<Cell> {
    let slips = |&cell: &Cell| {
        let replies = moves(&after(position, cell)).0;
        replies
            .iter()
            .filter(|(_, evaluation)| evaluation.value() == Some(Value::Loss))
            .count()
    };
    let mut best = moves(position).best_within(usize::MAX, usize::MAX);
    let most = best.iter().map(slips).max();
    best.retain(|cell| Some(slips(cell)) == most);
    best
}

impl Opponent for ThreeMarks {
    fn candidates(&self, _: &mut Engine, level: Level, _: &Budget) -> Vec<Cell> {
        match level {
            Level::Easy => moves(self).cells(),
            Level::Medium => moves(self).best_within(1, 1),
            Level::Hard => moves(self).best_within(3, 3),
            Level::Master => most_testing(self),
        }
    }
}

impl Prover for ThreeMarks {
    fn reach(&self) -> Reach {
        Reach::Instant
    }

    fn prove(&self, engine: &mut Engine, _: &Budget) -> Option<Assessment> {
        let moves = moves(self);
        engine
            .solver
            .node_counter()
            .fetch_add(moves.0.len() as u64, Relaxed);
        moves.assessment()
    }
}

impl Analyst for ThreeMarks {
    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        let own = self.to_move();
        let next = after(self, cell);
        let won = self.lines_completed(cell, own);
        if !won.is_empty() {
            return (Reason::Wins, won);
        }
        let blocked = self.lines_completed(cell, own.other());
        if !blocked.is_empty() {
            return (Reason::Blocks, blocked);
        }
        // The opponent cannot play on the cell that its own oldest mark is about to leave.
        if evaluation == Evaluation::decided(Value::Win, 2)
            && let Some(freed) = next.leaving(own.other())
        {
            let lines = next.lines_completed(freed, own);
            if !lines.is_empty() {
                return (Reason::AwaitsCell(freed), lines);
            }
        }
        (moves(self).reason(evaluation), Vec::new())
    }
}
