//! The heuristic search: it judges any position quickly, and proves nothing.

mod moves;
mod root;
pub mod score;
mod selectivity;
pub(super) mod table;
pub mod tactics;
mod thread;

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use self::root::{Ranking, UNRANKED};
use self::table::{Claims, Table};
use self::thread::Thread;
use super::board::weights::Tables;
use super::board::{Board, Layout, Model};
use super::{Budget, Limit};
use crate::rules::{Cell, Position};

/// What a search is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// How many of the best moves get a score.
    pub lines: usize,
    /// The depth at which to end, if the budget lasts.
    pub depth: u32,
}

impl Goal {
    /// The best move, as deeply as the budget allows.
    pub const BEST: Self = Self {
        lines: 1,
        depth: 60,
    };
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The best moves with their scores, best first; empty only when the game is over.
    pub lines: Vec<(Cell, i32)>,
    /// The last depth completed.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
}

/// What the threads of one search share.
struct Shared<'a> {
    table: &'a Table,
    claims: Option<Claims>,
    budget: &'a Budget,
    goal: Goal,
    nodes: AtomicU64,
    ranking: Mutex<Ranking>,
    /// The ranking's depth, readable without the lock.
    completed: AtomicU32,
}

impl Shared<'_> {
    fn is_spent(&self) -> bool {
        self.budget.is_spent(self.nodes.load(Relaxed))
    }
}

/// Searches positions, and remembers its work from one to the next. It takes no memory until used.
#[derive(Default)]
pub struct Searcher {
    tables: Option<Arc<Tables>>,
    model: Option<Box<Model>>,
    table: Table,
}

impl Searcher {
    /// A searcher with other weights than the shipped ones.
    #[cfg(feature = "internals")]
    pub fn with_tables(tables: Arc<Tables>) -> Self {
        Self {
            tables: Some(tables),
            ..Self::default()
        }
    }

    /// Searches until the goal is reached or the budget spent.
    pub fn search(&mut self, position: &Position, goal: Goal, budget: &Budget) -> Analysis {
        let rules = position.rules();
        if position.outcome().is_some() {
            return Analysis::default();
        }
        if self
            .model
            .take_if(|model| model.layout.rules != rules)
            .is_some()
        {
            self.table = Table::default();
        }
        let model = &**self.model.get_or_insert_with(|| {
            Box::new(Model {
                layout: Layout::new(rules),
                tables: self.tables.clone().unwrap_or_else(Tables::tuned),
            })
        });
        let useful = match budget.limit {
            Limit::Nodes(nodes) => nodes.saturating_mul(32).min(1 << 30) as usize,
            _ => rules.area().pow(2) << 12,
        };
        self.table.prepare(
            budget.memory_in_time().min(useful),
            budget.memory.min(useful),
        );
        let shared = Shared {
            table: &self.table,
            claims: (budget.threads > 1).then(Claims::new),
            budget,
            goal: Goal {
                depth: goal.depth.min(2 * position.empty_count() as u32),
                ..goal
            },
            nodes: AtomicU64::new(0),
            ranking: Mutex::new(Ranking::first_glance(&Board::new(model, position))),
            completed: AtomicU32::new(0),
        };
        super::on_threads(budget.threads, || {
            root::deepen(
                &mut Thread::new(Board::new(model, position), &shared, rules.area()),
                &shared,
            );
        });
        let ranking = shared
            .ranking
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let ranked = ranking
            .moves
            .iter()
            .take(goal.lines)
            .take_while(|&&(_, score)| score != UNRANKED);
        Analysis {
            lines: ranked
                .map(|&(cell, score)| (rules.cell(cell), score))
                .collect(),
            depth: ranking.depth,
            nodes: shared.nodes.into_inner(),
        }
    }
}
