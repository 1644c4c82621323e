//! Proofs of k in a row by the exact solver.

use crate::ai::prover::MoveProofs;
use crate::ai::{Prover, Reach};
use crate::engine::evaluation::{self, Assessment};
use crate::engine::solver::{Answer, Query, Solution};
use crate::engine::{Budget, Engine, PROVABLE_CELLS};
use crate::rules::{Mark, Position};

/// With this few empty cells every move is solved at once, well within a frame.
const INSTANT_CELLS: usize = 9;

pub struct Exact<'a>(pub &'a Position);

impl Prover for Exact<'_> {
    fn reach(&self) -> Reach {
        match self.0.empty_count() {
            ..=INSTANT_CELLS => Reach::Instant,
            empty if empty <= PROVABLE_CELLS => Reach::Provable,
            _ => Reach::Open,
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

    fn solve_every_move(&self, engine: &mut Engine, budget: &Budget) -> Option<MoveProofs> {
        Some(engine.solver.solve_with_moves(self.0, budget))
    }

    /// A solver node takes many times as long as a search node, so it gets fewer, and fewest where a proof is unlikely.
    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes / if self.reach() == Reach::Open { 60 } else { 8 }
    }
}
