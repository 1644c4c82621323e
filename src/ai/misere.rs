//! Misère, solved by walking the whole tree.

use super::solved::Moves;
use super::{Analyst, Fault, Opponent, Prover, Reach, Reason};
use crate::engine::endgame::{self, LineAim};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::{Budget, Engine, Level};
use crate::rules::{Cell, Line, Misere, Position};

fn moves(engine: &Engine, position: &Misere) -> Moves {
    Moves(endgame::evaluations(
        position.marks(),
        LineAim::AvoidLine,
        &engine.solver.node_counter(),
    ))
}

/// Whether the side to move must make a line, wherever it plays.
fn is_cornered(marks: &Position) -> bool {
    marks.outcome().is_none() && marks.winning_cells(marks.to_move()).count() == marks.empty_count()
}

impl Opponent for Misere {
    fn candidates(&self, engine: &mut Engine, level: Level, _: &Budget) -> Vec<Cell> {
        match level {
            Level::Easy => self.marks().legal_moves().collect(),
            Level::Medium => moves(engine, self).best_within(0, 0),
            Level::Hard => moves(engine, self).best_within(3, 2),
            Level::Master => endgame::best_moves(self.marks(), LineAim::AvoidLine),
        }
    }
}

impl Prover for Misere {
    fn reach(&self) -> Reach {
        Reach::Instant
    }

    fn prove(&self, engine: &mut Engine, _: &Budget) -> Option<Assessment> {
        moves(engine, self).assessment()
    }
}

impl Analyst for Misere {
    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        let marks = self.marks();
        let lines_left = |marks: &Position| {
            marks
                .legal_moves()
                .flat_map(|cell| marks.lines_completed(cell, marks.to_move()))
                .collect()
        };
        let next = marks.after(cell);
        if is_cornered(marks) {
            (Reason::Cornered, lines_left(marks))
        } else if is_cornered(&next) {
            (Reason::Corners, lines_left(&next))
        } else {
            (
                moves(&Engine::default(), self).reason(evaluation),
                Vec::new(),
            )
        }
    }

    fn fault(&self, played: Cell) -> Option<Fault> {
        let marks = self.marks();
        marks
            .lines_completed(played, marks.to_move())
            .next()
            .map(|_| Fault::MakesLine)
    }
}
