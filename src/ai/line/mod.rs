//! The games of k in a row, on any board. They have two provers: [`Threats`] for five in a row while
//! the board is open, and [`Exact`] for all else.

mod exact;
mod explanation;
pub(crate) mod levels;
mod master;
mod strengths;
pub mod swap2;
#[cfg(test)]
mod tests;
mod threats;

pub(super) use self::exact::Exact;
pub use self::explanation::{double_threat, fork, forks};
pub(super) use self::threats::Threats;
use super::{Analyst, Fault, Opponent, Reason};
use crate::engine::evaluation::{Evaluation, extrapolated};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, Level, Rng, Strength};
use crate::rules::{Cell, GameKind, Line, Position};

impl Opponent for Position {
    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell> {
        match level {
            Level::Easy => levels::easy(self),
            Level::Medium => levels::medium(self),
            Level::Hard => levels::hard(self, budget),
            Level::Master => master::master(engine, self, budget),
        }
    }

    fn candidates_at(
        &self,
        engine: &mut Engine,
        strength: Strength,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Vec<Cell> {
        if GameKind::Line(self.rules()).has_strengths() {
            strengths::candidates(engine, self, strength, rng, budget)
        } else {
            self.candidates(engine, strength.level(), budget)
        }
    }
}

impl Analyst for Position {
    fn search(&self, engine: &mut Engine, goal: Goal, budget: &Budget) -> SearchResult {
        engine.searcher.search(self, goal, budget)
    }

    fn principal_variation(&self, engine: &Engine, first: Cell) -> Vec<Cell> {
        engine.searcher.principal_variation(self, first)
    }

    fn in_the_long_run(&self, score: i32, nodes: u64) -> i32 {
        if VctSolver::suits(self) {
            extrapolated(score, nodes)
        } else {
            score
        }
    }

    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        explanation::explain(self, cell, evaluation)
    }

    fn fault(&self, played: Cell) -> Option<Fault> {
        self.foul_at(played, self.to_move()).map(Fault::Foul)
    }
}
