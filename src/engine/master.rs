//! The full engine: proof where it can be had in time, and search where it cannot.

use std::time::Duration;

use super::search::Goal;
use super::solver::{Question, Style};
use super::{Budget, Engine, Value, endgame, levels};
use crate::rules::{Cell, Position};

/// Master's time for a move, unless it is given another.
pub const MASTER_TIME: Duration = Duration::from_secs(1);
/// With more empty cells than this, only a threat sequence is likely to be proved in time.
pub const PROVABLE_CELLS: usize = 64;

/// The part of a move's time for finding such a sequence.
const THREAT_SHARE: f64 = 0.08;

impl Engine {
    /// The moves that master would be equally content with.
    pub(super) fn master(&mut self, position: &Position, budget: &Budget) -> Vec<Cell> {
        if position.empty_count() <= endgame::MOST_EMPTY {
            return endgame::best_moves(position, endgame::Aim::MakeLine);
        }
        let urgent = levels::urgent(position);
        if !urgent.is_empty() {
            return urgent;
        }
        if position.empty_count() <= PROVABLE_CELLS {
            if let Some(cell) = self.proven_move(position, budget) {
                return vec![cell];
            }
        } else if position.move_count() == 0 {
            return vec![position.rules().centre()];
        } else if let Some(cell) =
            self.winning_move(position, Style::Threats, &budget.share(THREAT_SHARE))
        {
            return vec![cell];
        }
        self.last_search = self
            .searcher
            .search(position, Goal::for_play(position), budget);
        levels::near_best(&self.last_search.lines, levels::OPENING_MARGIN)
    }

    fn winning_move(&mut self, position: &Position, style: Style, budget: &Budget) -> Option<Cell> {
        self.solver
            .quickest_win(position, position.to_move(), style, budget)?
            .cell
    }

    /// A move proved to keep a win or a draw.
    fn proven_move(&mut self, position: &Position, budget: &Budget) -> Option<Cell> {
        let solution = self.solver.solve(position, &budget.share(0.7))?;
        match solution.value {
            Value::Win => self
                .winning_move(position, Style::Full, &budget.share(0.3))
                .or(solution.best),
            Value::Loss => None,
            Value::Draw => {
                // Of the moves that draw, prefer the search's: it sets the most problems.
                let goal = Goal {
                    depth: 8,
                    ..Goal::BEST
                };
                let liked = self
                    .searcher
                    .search(position, goal, &budget.share(0.3))
                    .lines
                    .first()?
                    .0;
                let question = Question {
                    attacker: position.to_move().other(),
                    style: Style::Full,
                    within: None,
                };
                let holds = self
                    .solver
                    .ask(&position.after(liked), question, budget)
                    .is_some_and(|answer| !answer.wins);
                if holds { Some(liked) } else { solution.best }
            }
        }
    }
}
