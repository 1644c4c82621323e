//! The heuristic search: it judges any position quickly, and proves nothing.

mod abdada;
mod history;
mod move_picker;
mod pruning;
mod root;
pub mod tactics;
mod thread;
mod tuning;

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use self::abdada::Abdada;
use self::root::{RootMoves, UNRANKED};
use self::thread::Thread;
pub use self::tuning::Tuning;
use super::Budget;
use super::board::weights::WeightTables;
use super::board::{Board, Evaluator};
use crate::engine::transposition::TranspositionTable;
use crate::rules::{Cell, Play, Position};

/// Beyond this, a line read from the table says little.
pub const MAX_PV_LENGTH: usize = 16;

/// What a search is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a> {
    /// How many of the best moves get a score.
    pub multi_pv: usize,
    /// The depth at which to end, if the budget lasts.
    pub depth: u32,
    /// Moves to leave out. There are then no lines if every other move loses at once.
    pub without: &'a [Cell],
    /// Cells that won a position like this one, which both sides try sooner.
    pub favoured: &'a [Cell],
}

impl Goal<'_> {
    /// The best move, as deeply as the budget allows.
    pub const BEST: Self = Self {
        multi_pv: 1,
        depth: 60,
        without: &[],
        favoured: &[],
    };

    /// The same, but with several lines at the start, so that not every game opens alike.
    pub(crate) fn for_play(position: &Position) -> Self {
        Self {
            multi_pv: if position.move_count() < 3 { 3 } else { 1 },
            ..Self::BEST
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchResult {
    /// The best moves with their scores, best first; empty only when the game is over.
    pub lines: Vec<(Cell, i32)>,
    /// The last depth completed.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
}

/// What the threads of one search share.
struct Shared<'a> {
    table: &'a TranspositionTable,
    abdada: Option<Abdada>,
    budget: &'a Budget,
    goal: Goal<'a>,
    tuning: Tuning,
    nodes: CachePadded<AtomicU64>,
    ranking: Mutex<RootMoves>,
    /// The ranking's depth, readable without the lock.
    completed: AtomicU32,
}

/// Keeps a value that is often written off the cache line of those that are only read.
#[repr(align(128))]
struct CachePadded<T>(T);

impl Shared<'_> {
    fn is_spent(&self) -> bool {
        self.budget.is_spent(self.nodes.0.load(Relaxed))
    }
}

/// Searches positions, and remembers its work from one to the next. It takes no memory until used.
#[derive(Default)]
pub struct Searcher {
    tables: Option<Arc<WeightTables>>,
    evaluator: Option<Box<Evaluator>>,
    table: TranspositionTable,
    tuning: Tuning,
}

impl Searcher {
    /// A searcher that judges by these weights, and by no network.
    #[cfg(feature = "internals")]
    pub fn with_tables(tables: Arc<WeightTables>) -> Self {
        Self {
            tables: Some(tables),
            ..Self::default()
        }
    }

    /// A searcher with other constants.
    #[cfg(feature = "internals")]
    pub fn with_tuning(tuning: Tuning) -> Self {
        Self {
            tuning,
            ..Self::default()
        }
    }

    /// Takes over the deep results of another that has searched the same game.
    pub fn learn_from(&mut self, other: &Self) {
        self.table.learn_from(&other.table);
    }

    /// A move that has just been searched, and the play that the search expects after it.
    pub fn principal_variation(&self, position: &Position, first: Cell) -> Vec<Cell> {
        let mut line = vec![first];
        let Some(evaluator) = self
            .evaluator
            .as_ref()
            .filter(|evaluator| evaluator.layout.rules == position.rules())
        else {
            return line;
        };
        let mut position = position.after(first);
        let mut board = Board::new(evaluator, &position);
        while line.len() < MAX_PV_LENGTH {
            let next = tactics::obvious_move(&board)
                .or_else(|| Some(self.table.probe(board.hash())?.cell));
            let Some(index) =
                next.filter(|&index| Play::check(&position, board.cell(index)).is_ok())
            else {
                break;
            };
            position.place(board.cell(index));
            line.push(board.cell(index));
            board.play(index);
        }
        line
    }

    /// Searches until the goal is reached or the budget spent.
    pub fn search(&mut self, position: &Position, goal: Goal, budget: &Budget) -> SearchResult {
        let rules = position.rules();
        if position.outcome().is_some() {
            return SearchResult::default();
        }
        if self
            .evaluator
            .take_if(|evaluator| evaluator.layout.rules != rules)
            .is_some()
        {
            self.table = TranspositionTable::default();
        }
        let evaluator = &**self.evaluator.get_or_insert_with(|| {
            Box::new(match self.tables.clone() {
                Some(tables) => Evaluator::linear(rules, tables),
                None => Evaluator::shipped(rules),
            })
        });
        let mut root = Board::new(evaluator, position);
        let without = goal.without.iter().map(|&cell| rules.index(cell));
        let Some(ranking) = RootMoves::by_policy(&mut root, without.collect()) else {
            return SearchResult::default();
        };
        self.table.prepare(budget, rules.area().pow(2) << 12);
        let shared = Shared {
            table: &self.table,
            abdada: (budget.threads > 1).then(Abdada::new),
            budget,
            goal: Goal {
                depth: goal
                    .depth
                    .min(2 * position.empty_count() as u32)
                    .min(budget.max_depth.unwrap_or(u32::MAX)),
                ..goal
            },
            tuning: self.tuning,
            nodes: CachePadded(AtomicU64::new(0)),
            ranking: Mutex::new(ranking),
            completed: AtomicU32::new(0),
        };
        super::on_threads(budget.threads, || {
            root::deepen(
                &mut Thread::new(Board::new(evaluator, position), &shared, rules),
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
            .take(goal.multi_pv)
            .take_while(|&&(_, score)| score != UNRANKED);
        SearchResult {
            lines: ranked
                .map(|&(cell, score)| (rules.cell(cell), score))
                .collect(),
            depth: ranking.depth,
            nodes: shared.nodes.0.into_inner(),
        }
    }
}
