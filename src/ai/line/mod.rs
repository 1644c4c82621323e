//! The computer's play in the games of k in a row, on any board. It has two analysts: [`Threats`]
//! for five in a row while the board is open, and [`Exact`] for all else.

mod explanation;
pub(crate) mod levels;
mod master;
pub(super) mod strengths;
pub mod swap2;
#[cfg(test)]
mod tests;
mod threats;

pub use self::explanation::{double_threat, fork, forks};
pub use self::threats::Threats;
use super::{Analyst, Fault, Reach, Reason};
use crate::engine::evaluation::{self, Assessment, Evaluation};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::solver::{Answer, Query, Solution};
use crate::engine::{Budget, Engine, Level, PROVABLE_CELLS};
use crate::rules::{Cell, Line, Mark, Position};

/// With this few empty cells every move is solved at once, well within a frame.
const INSTANT_CELLS: usize = 9;

/// Proves with the exact solver.
pub struct Exact<'a>(pub &'a Position);

impl Analyst for Exact<'_> {
    fn reach(&self) -> Reach {
        match self.0.empty_count() {
            ..=INSTANT_CELLS => Reach::Instant,
            empty if empty <= PROVABLE_CELLS => Reach::Provable,
            _ => Reach::Open,
        }
    }

    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell> {
        match level {
            Level::Easy => levels::easy(self.0),
            Level::Medium => levels::medium(self.0),
            Level::Hard => levels::hard(self.0, budget),
            Level::Master => master::master(engine, self.0, budget),
        }
    }

    fn prove(&self, engine: &mut Engine, budget: &Budget) -> Option<Assessment> {
        evaluation::prove(&mut engine.solver, self.0, budget)
    }

    fn solve(&self, engine: &mut Engine, budget: &Budget) -> Option<Solution> {
        engine.solver.solve(self.0, budget)
    }

    fn ask(&self, engine: &mut Engine, _: Mark, query: Query, budget: &Budget) -> Option<Answer> {
        engine.solver.ask(self.0, query, budget)
    }

    fn search(&self, engine: &mut Engine, goal: Goal, budget: &Budget) -> SearchResult {
        engine.searcher.search(self.0, goal, budget)
    }

    fn principal_variation(&self, engine: &Engine, first: Cell) -> Vec<Cell> {
        engine.searcher.principal_variation(self.0, first)
    }

    /// A solver node takes many times as long as a search node, so it gets fewer, and fewest where a proof is unlikely.
    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes / if self.reach() == Reach::Open { 60 } else { 8 }
    }

    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        explanation::explain(self.0, cell, evaluation)
    }

    fn fault(&self, played: Cell) -> Option<Fault> {
        self.0.foul_at(played, self.0.to_move()).map(Fault::Foul)
    }
}
