//! The heuristic search: it judges any position quickly, and proves nothing.

mod moves;
mod root;
pub mod score;
mod selectivity;

pub mod tactics;
mod thread;

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use self::root::{Ranking, UNRANKED};
use self::thread::Thread;
use super::Budget;
use super::board::weights::Tables;
use super::board::{Board, Model};
use crate::engine::transposition::{Claims, Table};
use crate::rules::{Cell, Play, Position};

/// Beyond this, a line read from the table says little.
pub const LONGEST_LINE: usize = 16;

/// What a search is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// How many of the best moves get a score.
    pub lines: usize,
    /// The depth at which to end, if the budget lasts.
    pub depth: u32,
    /// A move to leave out. There are then no lines if every other move loses at once.
    pub without: Option<Cell>,
}

impl Goal {
    /// The best move, as deeply as the budget allows.
    pub const BEST: Self = Self {
        lines: 1,
        depth: 60,
        without: None,
    };

    /// The same, but with several lines at the start, so that not every game opens alike.
    pub(crate) fn for_play(position: &Position) -> Self {
        Self {
            lines: if position.move_count() < 3 { 3 } else { 1 },
            ..Self::BEST
        }
    }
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
    nodes: OwnLine<AtomicU64>,
    ranking: Mutex<Ranking>,
    /// The ranking's depth, readable without the lock.
    completed: AtomicU32,
}

/// Keeps a value that is often written off the cache line of those that are only read.
#[repr(align(128))]
struct OwnLine<T>(T);

impl Shared<'_> {
    fn is_spent(&self) -> bool {
        self.budget.is_spent(self.nodes.0.load(Relaxed))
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
    /// A searcher that judges by these weights, and by no network.
    #[cfg(feature = "internals")]
    pub fn with_tables(tables: Arc<Tables>) -> Self {
        Self {
            tables: Some(tables),
            ..Self::default()
        }
    }

    /// A move that has just been searched, and the play that the search expects after it.
    pub fn expected_line(&self, position: &Position, first: Cell) -> Vec<Cell> {
        let mut line = vec![first];
        let Some(model) = self
            .model
            .as_ref()
            .filter(|model| model.layout.rules == position.rules())
        else {
            return line;
        };
        let mut position = position.after(first);
        let mut board = Board::new(model, &position);
        while line.len() < LONGEST_LINE {
            let next =
                tactics::obvious_move(&board).or_else(|| Some(self.table.get(board.key())?.cell));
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
            Box::new(match self.tables.clone() {
                Some(tables) => Model::linear(rules, tables),
                None => Model::shipped(rules),
            })
        });
        let mut root = Board::new(model, position);
        let Some(ranking) =
            Ranking::first_glance(&mut root, goal.without.map(|cell| rules.index(cell)))
        else {
            return Analysis::default();
        };
        self.table.prepare(budget, rules.area().pow(2) << 12);
        let shared = Shared {
            table: &self.table,
            claims: (budget.threads > 1).then(Claims::new),
            budget,
            goal: Goal {
                depth: goal.depth.min(2 * position.empty_count() as u32),
                ..goal
            },
            nodes: OwnLine(AtomicU64::new(0)),
            ranking: Mutex::new(ranking),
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
            nodes: shared.nodes.0.into_inner(),
        }
    }
}
