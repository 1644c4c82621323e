//! Exact answers. Every question has the form "can this side force a win?", and is answered by
//! proof-number search or not at all.

mod expand;
mod geometry;
mod influence;
mod pairing;
mod prover;
mod renju;
mod state;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod value;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};

use self::geometry::Geometry;
use self::prover::{Prover, Round};
use self::state::ProofState;
use self::table::ProofTable;
pub use self::value::{Solution, Value, natural_move};
use super::Budget;
use super::bits::MAX_WORDS;
use crate::rules::{Cell, Mark, Outcome, Position, Ruleset};

/// Below this many nodes a round is over before a second thread would have started.
const NODES_WORTH_THREADS: u64 = 4096;

/// Which moves the two sides are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofMode {
    /// The real game.
    Full,
    /// The defender's own lines do not count. A defence found holds in the real game.
    Blocking,
    /// The attacker must keep threatening to win or to fork. A win found holds in the real game.
    Threats,
}

/// Can `attacker` force a win?
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub attacker: Mark,
    pub mode: ProofMode,
    /// The most moves that the attacker may take, the winning one included.
    pub within: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub wins: bool,
    /// If the answer suits the side to move, a move that keeps it so; none if every move does.
    pub cell: Option<Cell>,
}

/// Proves the values of positions, and remembers its work from one to the next.
#[derive(Default)]
pub struct Solver {
    rules: Ruleset,
    table: ProofTable,
    /// The [`Geometry`] of `rules`, whose type depends on the board's size.
    geometry: Option<Arc<dyn Any + Send + Sync>>,
    /// The nodes visited since the table was made, which is what its size follows.
    table_load: u64,
    nodes: Arc<AtomicU64>,
}

impl Solver {
    /// The nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The same count, for another thread to watch.
    pub fn node_counter(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.nodes)
    }

    /// Answers a question, unless the budget runs out first.
    pub(crate) fn ask(
        &mut self,
        position: &Position,
        query: Query,
        budget: &Budget,
    ) -> Option<Answer> {
        self.ask_within(position, query, budget, self.nodes(), u64::MAX)
    }

    /// As [`Self::ask`], for at most `allowance` nodes. `begun` is the solver's node count when the budget started.
    fn ask_within(
        &mut self,
        position: &Position,
        query: Query,
        budget: &Budget,
        begun: u64,
        allowance: u64,
    ) -> Option<Answer> {
        if let Some(outcome) = position.outcome() {
            return Some(Answer {
                wins: outcome == Outcome::Win(query.attacker),
                cell: None,
            });
        }
        // The classic game takes microseconds, so it is solved whatever the limit.
        let is_spent =
            !position.rules().grid().is_classic() && budget.is_spent(self.nodes() - begun);
        if is_spent || budget.stop.is_raised() {
            return None;
        }
        if self.rules != position.rules() {
            self.rules = position.rules();
            self.table = ProofTable::default();
            self.table_load = 0;
            self.geometry = None;
        }
        let span = begun..self.nodes().saturating_add(allowance);
        let (mover_succeeds, index) = match self.rules.area().div_ceil(64) {
            1 => self.prove::<1>(ProofState::new(position, query), budget, span),
            2..=4 => self.prove::<4>(ProofState::new(position, query), budget, span),
            _ => self.prove::<MAX_WORDS>(ProofState::new(position, query), budget, span),
        }?;
        let wins = mover_succeeds == (position.to_move() == query.attacker);
        Some(Answer {
            wins,
            cell: index.map(|index| self.rules.cell(index)),
        })
    }

    /// Searches in rounds, between which the table grows to keep up with the work.
    fn prove<const W: usize>(
        &mut self,
        root: ProofState<W>,
        budget: &Budget,
        span: std::ops::Range<u64>,
    ) -> Option<(bool, Option<usize>)> {
        let kept = self.geometry.take().and_then(|kept| kept.downcast().ok());
        let geometry: Arc<Geometry<W>> =
            kept.unwrap_or_else(|| Arc::new(Geometry::new(self.rules)));
        self.geometry = Some(geometry.clone());
        loop {
            if self.table_load >= self.table.capacity() {
                self.table.grow(budget.memory_in_time());
            }
            let before = self.nodes();
            let room = self
                .table
                .capacity()
                .checked_sub(self.table_load)
                .filter(|&room| room > 0);
            let last_node = span.end.min(before + room.unwrap_or(self.table.capacity()));
            let threads = if before - span.start < NODES_WORTH_THREADS {
                1
            } else {
                budget.threads
            };
            let round = Round {
                table: &self.table,
                budget,
                nodes: &self.nodes,
                span: span.start..if threads < budget.threads {
                    last_node.min(span.start + NODES_WORTH_THREADS)
                } else {
                    last_node
                },
                over: AtomicBool::new(false),
                crowd: (0..if threads > 1 { 1 << 14 } else { 0 })
                    .map(|_| AtomicU8::new(0))
                    .collect(),
            };
            let run = || Prover::new(&round, &geometry).run(root);
            let found = super::on_threads(threads, run).into_iter().flatten().next();
            self.table_load += self.nodes() - before;
            if found.is_some()
                || self.nodes() >= span.end
                || budget.is_spent(self.nodes() - span.start)
            {
                return found;
            }
        }
    }
}
