//! Depth-first proof-number search (df-pn), on one thread of several that share a table.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};

use super::expand::{Expander, Expansion, Visit};
use super::geometry::Geometry;
use super::state::{Key, ProofState};
use super::table::{ProofNumbers, ProofTable};
use crate::engine::Budget;

/// The 1 + ε trick: a child is left only when it looks this many times harder than the runner-up.
const THRESHOLD_FACTOR: u32 = 2;
/// Virtual loss: how many times harder a child looks while another thread is in it.
const VIRTUAL_LOSS_FACTOR: u32 = 3;

/// What the threads of one round share.
pub struct Round<'a> {
    pub table: &'a ProofTable,
    pub budget: &'a Budget,
    pub nodes: &'a AtomicU64,
    /// From the count of nodes at which the budget began to that at which this round ends.
    pub span: std::ops::Range<u64>,
    pub over: AtomicBool,
    /// By key, how many threads are below a state; empty when there is only one thread.
    pub crowd: Vec<AtomicU8>,
}

impl Round<'_> {
    fn crowd_at(&self, key: Key) -> Option<&AtomicU8> {
        self.crowd
            .get(key.extra as usize & self.crowd.len().wrapping_sub(1))
    }
}

#[derive(Clone, Copy)]
struct Child<const W: usize> {
    state: ProofState<W>,
    key: Key,
    numbers: ProofNumbers,
    cell: usize,
}

pub struct Prover<'a, const W: usize> {
    round: &'a Round<'a>,
    expander: Expander<'a, W>,
    /// The children of every state on the path.
    children: Vec<Child<W>>,
    path: Vec<Key>,
    /// While the path is longer than this, the search returns without further work.
    retreat_to: usize,
    nodes: u64,
}

impl<'a, const W: usize> Prover<'a, W> {
    /// On the largest boards a node can take half a millisecond.
    const NODES_BETWEEN_CHECKS: u64 = if W == 1 { 64 } else { 8 };

    pub fn new(round: &'a Round<'a>, geometry: &'a Geometry<W>) -> Self {
        let cells = geometry.rules.area();
        Self {
            round,
            expander: Expander::new(geometry),
            children: Vec::with_capacity(16 * cells),
            path: Vec::with_capacity(cells),
            retreat_to: usize::MAX,
            nodes: 0,
        }
    }

    /// Whether the side to move gets its way, and with which move; none if the round ended first.
    pub fn run(mut self, root: ProofState<W>) -> Option<(bool, Option<usize>)> {
        let (numbers, cell) = self.explore(root, Visit::Root, ProofNumbers::NO_LIMIT);
        self.round
            .nodes
            .fetch_add(self.nodes % Self::NODES_BETWEEN_CHECKS, Relaxed);
        self.round.over.store(true, Relaxed);
        numbers.is_decided().then_some((numbers.proof == 0, cell))
    }

    fn visit(&mut self, child: &Child<W>, limit: ProofNumbers) -> ProofNumbers {
        let visit = match self.round.table.get(child.key) {
            Some(known) if known.reaches(limit) => return known,
            Some(_) => Visit::Again,
            None => Visit::First,
        };
        let nodes_before = self.nodes;
        let crowd = self.round.crowd_at(child.key);
        if let Some(threads) = crowd {
            threads.fetch_add(1, Relaxed);
        }
        self.path.push(child.key);
        let (numbers, _) = self.explore(child.state, visit, limit);
        self.path.pop();
        if let Some(threads) = crowd {
            threads.fetch_sub(1, Relaxed);
        }
        self.round
            .table
            .set(child.key, numbers, self.nodes - nodes_before);
        numbers
    }

    /// Works below `state` until one of its numbers reaches the limit.
    fn explore(
        &mut self,
        mut state: ProofState<W>,
        visit: Visit,
        limit: ProofNumbers,
    ) -> (ProofNumbers, Option<usize>) {
        self.count_node();
        let first = self.children.len();
        match self.expander.expand(&mut state, visit) {
            Expansion::Decided(succeeds, cell) => return (ProofNumbers::decided(succeeds), cell),
            Expansion::Moves(moves) => self.add_children(&state, moves.iter()),
        }
        let numbers = loop {
            let numbers = combine(&self.children[first..]);
            if numbers.reaches(limit) || self.must_retreat() {
                break numbers;
            }
            let (index, runner_up) = self.choose(first, limit);
            let child = self.children[index];
            let threshold = runner_up.max(child.numbers.disproof) * THRESHOLD_FACTOR + 1;
            let proof = if limit.disproof == ProofNumbers::INFINITE {
                ProofNumbers::INFINITE
            } else {
                limit.disproof - numbers.disproof + child.numbers.proof
            };
            self.children[index].numbers = self.visit(
                &child,
                ProofNumbers {
                    proof,
                    disproof: threshold.min(limit.proof),
                },
            );
        };
        let proving = self.children[first..]
            .iter()
            .find(|child| child.numbers.disproof == 0)
            .map(|child| child.cell);
        self.children.truncate(first);
        (numbers, proving)
    }

    fn add_children(&mut self, state: &ProofState<W>, moves: impl Iterator<Item = usize>) {
        let first = self.children.len();
        let geometry = self.expander.geometry;
        for cell in moves {
            let next = state.after(cell, geometry);
            let key = next.key(geometry);
            if !(state.is_opening() && self.children[first..].iter().any(|child| child.key == key))
            {
                self.children.push(Child {
                    state: next,
                    key,
                    numbers: self.expander.estimate(state, cell),
                    cell,
                });
            }
        }
        // A loop of its own, so that the cache misses overlap.
        for child in &mut self.children[first..] {
            child.numbers = self.round.table.get(child.key).unwrap_or(child.numbers);
        }
    }

    /// The child that looks easiest to refute, and the cost of the next easiest.
    fn choose(&self, first: usize, limit: ProofNumbers) -> (usize, u32) {
        let mut best = first;
        let mut least = u32::MAX;
        let mut runner_up = ProofNumbers::INFINITE;
        for (index, child) in self.children.iter().enumerate().skip(first) {
            if child.numbers.disproof < limit.proof {
                let crowded = self
                    .round
                    .crowd_at(child.key)
                    .is_some_and(|threads| threads.load(Relaxed) > 0);
                let cost = if crowded {
                    child.numbers.disproof * VIRTUAL_LOSS_FACTOR
                } else {
                    child.numbers.disproof
                };
                runner_up = runner_up.min(cost.max(least));
                if cost < least {
                    best = index;
                    least = cost;
                }
            }
        }
        (best, runner_up)
    }

    fn count_node(&mut self) {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS) {
            return;
        }
        let round = self.round;
        let total =
            round.nodes.fetch_add(Self::NODES_BETWEEN_CHECKS, Relaxed) + Self::NODES_BETWEEN_CHECKS;
        if total >= round.span.end || round.budget.is_spent(total - round.span.start) {
            round.over.store(true, Relaxed);
        } else if !round.crowd.is_empty()
            && let Some(depth) = self
                .path
                .iter()
                .position(|&key| round.table.get(key).is_some_and(ProofNumbers::is_decided))
        {
            // Another thread has decided a state on this one's path.
            self.retreat_to = depth;
        }
    }

    fn must_retreat(&mut self) -> bool {
        if self.path.len() <= self.retreat_to {
            self.retreat_to = usize::MAX;
        }
        self.retreat_to != usize::MAX || self.round.over.load(Relaxed)
    }
}

/// The side to move needs one child in which the other fails; it fails if the other succeeds in all.
fn combine<const W: usize>(children: &[Child<W>]) -> ProofNumbers {
    let proof = children
        .iter()
        .map(|child| child.numbers.disproof)
        .min()
        .unwrap_or(ProofNumbers::INFINITE);
    let sum: u64 = children
        .iter()
        .map(|child| u64::from(child.numbers.proof))
        .sum();
    if proof == 0 {
        return ProofNumbers::decided(true);
    }
    ProofNumbers {
        proof,
        disproof: sum.min(u64::from(ProofNumbers::INFINITE - 1)) as u32,
    }
}
