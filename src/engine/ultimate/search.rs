//! Principal-variation search. With Lazy SMP, threads search the same root and share only the table.
//!
//! Nothing is skipped until a move has been found that does not lose, and what is skipped is given
//! a static score. So a decisive score is a proof, and its distance an upper bound.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::nnue::{Accumulator, Network, board_features};
use super::{board_hash, boards_hash, position_hash};
use crate::engine::Budget;
use crate::engine::lock;
use crate::engine::score::{DECISIVE, INFINITE, shift_mate_distance, win_at};
use crate::engine::search::{Goal, MAX_PV_LENGTH, SearchResult};
use crate::engine::transposition::{Bound, TranspositionTable, TtEntry};
use crate::rules::three_by_three as set;
use crate::rules::{Cell, Mark, Outcome, Play, Spot, Ultimate};

const CELLS: usize = 81;
const NODES_BETWEEN_CHECKS: u64 = 512;
/// Futility pruning: how much a static score may change with each move of depth.
const FUTILITY_MARGIN: i32 = 45;

/// Searches positions, and remembers its work from one to the next. It takes no memory until used.
#[derive(Default)]
pub struct Searcher {
    network: Option<Arc<Network>>,
    table: TranspositionTable,
}

/// What the threads of one search share.
struct Shared<'a> {
    network: &'a Network,
    table: &'a TranspositionTable,
    budget: &'a Budget,
    goal: Goal<'a>,
    nodes: AtomicU64,
    /// The last depth that any thread completed.
    completed: AtomicU32,
    /// The root's moves after that depth, best first.
    ranking: Mutex<Vec<(Spot, i32)>>,
}

impl Searcher {
    /// A searcher with other weights than the shipped ones.
    #[cfg(feature = "internals")]
    pub fn with_network(network: Arc<Network>) -> Self {
        Self {
            network: Some(network),
            ..Self::default()
        }
    }

    /// A move that has just been searched, and the play that the search expects after it.
    pub fn principal_variation(&self, position: &Ultimate, first: Cell) -> Vec<Cell> {
        let mut position = *position;
        let next = |&cell: &Cell| {
            position = position.after(Spot::of(cell));
            let tt_entry = self
                .table
                .probe(position_hash(&position, boards_hash(&position)));
            let stored = || {
                position
                    .spots()
                    .find(|spot| tt_entry.is_some_and(|entry| entry.cell == spot.index()))
            };
            position.winning_spot().or_else(stored).map(Spot::cell)
        };
        std::iter::successors(Some(first), next)
            .take(MAX_PV_LENGTH)
            .collect()
    }

    /// Searches until the goal is reached or the budget spent.
    pub fn search(&mut self, position: &Ultimate, goal: Goal, budget: &Budget) -> SearchResult {
        let searched = position
            .spots()
            .filter(|spot| !goal.without.contains(&spot.cell()));
        let ranking: Vec<_> = searched.map(|spot| (spot, -INFINITE)).collect();
        if ranking.is_empty() {
            return SearchResult::default();
        }
        self.table.prepare(budget, usize::MAX);
        let shared = Shared {
            network: self.network.get_or_insert_with(Network::trained),
            table: &self.table,
            budget,
            goal,
            nodes: AtomicU64::new(0),
            completed: AtomicU32::new(0),
            ranking: Mutex::new(ranking),
        };
        crate::engine::on_threads(budget.threads, || {
            Thread::new(&shared, position).deepen(position)
        });
        let ranking = shared
            .ranking
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        SearchResult {
            lines: ranking
                .iter()
                .take(goal.multi_pv)
                .map(|&(spot, score)| (spot.cell(), score))
                .collect(),
            depth: shared.completed.into_inner(),
            nodes: shared.nodes.into_inner(),
        }
    }
}

/// A position on the path, with what is kept up to date for it.
#[derive(Clone)]
struct StackEntry {
    /// The small boards' part of the hidden layer, for X to move and for O.
    hidden: [Accumulator; 2],
    boards_hash: u64,
    /// Each move has its priority in the high bits and its spot in the low, so that the greatest is tried first.
    moves: Vec<i32>,
}

struct Thread<'a> {
    shared: &'a Shared<'a>,
    path: Vec<StackEntry>,
    /// The history heuristic: for each side and spot, how often playing there has lately been best.
    history: [[i32; CELLS]; 2],
    iteration: u32,
    stopped: bool,
    /// Nodes not yet added to the shared count.
    nodes: u64,
}

impl<'a> Thread<'a> {
    fn new(shared: &'a Shared<'a>, root: &Ultimate) -> Self {
        let frame = StackEntry {
            hidden: [Mark::X, Mark::O].map(|viewer| shared.network.boards(root, viewer)),
            boards_hash: boards_hash(root),
            moves: Vec::new(),
        };
        Self {
            shared,
            path: vec![frame; CELLS + 1],
            history: [[0; CELLS]; 2],
            iteration: 0,
            stopped: false,
            nodes: 0,
        }
    }

    /// The first iteration is always completed, so that every move has a score.
    fn poll_limits(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        let total = self.shared.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.stopped = (self.iteration > 1 && self.shared.budget.is_spent(total))
            || self.shared.completed.load(Relaxed) >= self.iteration;
    }

    fn deepen(&mut self, root: &Ultimate) {
        let shared = self.shared;
        let lock = || lock(&shared.ranking);
        loop {
            let mut ranking = lock().clone();
            let depth = shared.completed.load(Relaxed);
            self.iteration = depth + 1;
            self.poll_limits();
            let mut leaders = ranking.iter().take(shared.goal.multi_pv);
            let is_final = depth > 0
                && leaders.all(|&(_, score)| {
                    score.abs() > DECISIVE && win_at(depth as usize) <= score.abs()
                });
            if is_final
                || depth >= shared.goal.depth
                || (depth > 0 && shared.budget.is_spent(shared.nodes.load(Relaxed)))
            {
                return;
            }
            let ranked = self.rank(root, &mut ranking);
            let mut published = lock();
            // An unfinished iteration counts if it has searched the moves that were leading.
            if shared.completed.load(Relaxed) < self.iteration
                && ranked >= shared.goal.multi_pv.min(ranking.len())
            {
                *published = ranking;
                if !self.stopped {
                    shared.completed.store(self.iteration, Relaxed);
                }
            }
        }
    }

    /// Sorts the best moves to the front with their scores, and returns how many it had time for.
    fn rank(&mut self, root: &Ultimate, moves: &mut [(Spot, i32)]) -> usize {
        let lines = self.shared.goal.multi_pv;
        for index in 0..moves.len() {
            let (alpha, rank) = if index < lines {
                (-INFINITE, 0)
            } else {
                (moves[lines - 1].1, index.min(3))
            };
            let score = self.search_move(
                root,
                moves[index].0,
                0,
                self.iteration as i32,
                rank,
                [alpha, INFINITE],
            );
            if self.stopped {
                return index;
            }
            if score > alpha {
                moves[index].1 = score;
                let place =
                    moves[..index.min(lines)].partition_point(|&(_, better)| better >= score);
                moves[place..=index].rotate_right(1);
            }
        }
        moves.len()
    }

    /// Principal variation search, with futility pruning and late move reductions.
    fn search_move(
        &mut self,
        position: &Ultimate,
        spot: Spot,
        ply: usize,
        depth: i32,
        rank: usize,
        [alpha, beta]: [i32; 2],
    ) -> i32 {
        self.nodes += 1;
        let next = position.after(spot);
        match next.outcome() {
            Some(Outcome::Win(_)) => return win_at(ply + 1),
            Some(Outcome::Draw) => return 0,
            None if next.winning_spot().is_some() => return -win_at(ply + 2),
            None => {}
        }
        let network = self.shared.network;
        let board = usize::from(spot.board);
        let change = [
            board_features(position, board),
            board_features(&next, board),
        ];
        let [parent, child] = self
            .path
            .get_disjoint_mut([ply, ply + 1])
            .expect("a game has at most CELLS moves");
        let follow = |child: &mut StackEntry, viewer: Mark| {
            let side = viewer as usize;
            child.hidden[side] = parent.hidden[side];
            network.update(&mut child.hidden[side], board, change, viewer);
        };
        follow(child, next.to_move());
        let static_eval = network.evaluate(&next, &child.hidden[next.to_move() as usize]);
        let depth = depth - 1;
        let is_futile = alpha > -DECISIVE
            && rank > 0
            && -static_eval + FUTILITY_MARGIN * depth <= alpha
            && alpha < DECISIVE;
        if depth <= 0 || is_futile {
            return -static_eval;
        }
        follow(child, position.to_move());
        child.boards_hash =
            parent.boards_hash ^ board_hash(position, board) ^ board_hash(&next, board);
        if rank > 0 {
            let looks_worse = i32::from(-static_eval < alpha - FUTILITY_MARGIN && alpha < DECISIVE);
            let reduction =
                (i32::from(rank >= 2) + i32::from(rank >= 4 && depth >= 5) + looks_worse)
                    .min(depth - 1);
            let mut score = -self.search(&next, ply + 1, depth - reduction, [-alpha - 1, -alpha]);
            if score > alpha && reduction > 0 {
                score = -self.search(&next, ply + 1, depth, [-alpha - 1, -alpha]);
            }
            if score <= alpha || score >= beta {
                return score;
            }
        }
        -self.search(&next, ply + 1, depth, [-beta, -alpha])
    }

    fn search(
        &mut self,
        position: &Ultimate,
        ply: usize,
        depth: i32,
        [mut alpha, beta]: [i32; 2],
    ) -> i32 {
        if self.nodes >= NODES_BETWEEN_CHECKS {
            self.poll_limits();
        }
        if self.stopped {
            return 0;
        }
        let key = position_hash(position, self.path[ply].boards_hash);
        let tt_entry = self.shared.table.probe(key).map(|entry| TtEntry {
            score: shift_mate_distance(entry.score, ply as i32),
            ..entry
        });
        if let Some(entry) = tt_entry
            && beta - alpha == 1
            && (entry.depth >= depth || entry.score.abs() > DECISIVE)
            && entry.allows_cutoff(alpha, beta)
        {
            return entry.score;
        }
        self.list_moves(position, ply, tt_entry.map(|entry| entry.cell));
        let side = position.to_move() as usize;
        let mut best = TtEntry {
            static_eval: 0,
            cell: tt_entry.map_or(CELLS, |entry| entry.cell),
            score: -INFINITE,
            depth,
            bound: Bound::Upper,
        };
        let mut rank = 0;
        while let Some(spot) = self.next_move(ply) {
            let score = self.search_move(position, spot, ply, depth, rank, [alpha, beta]);
            if self.stopped {
                return 0;
            }
            best.score = best.score.max(score);
            let bonus = if score >= beta {
                16 * depth
            } else {
                -4 * depth
            };
            let history = &mut self.history[side][spot.index()];
            *history += bonus - *history * bonus.abs() / 1024;
            if score > alpha {
                alpha = score;
                best.cell = spot.index();
                best.bound = if score >= beta {
                    Bound::Lower
                } else {
                    Bound::Exact
                };
            }
            if score >= beta {
                break;
            }
            rank += 1;
        }
        self.shared.table.store(
            key,
            TtEntry {
                score: shift_mate_distance(best.score, -(ply as i32)),
                ..best
            },
        );
        best.score
    }

    fn list_moves(&mut self, position: &Ultimate, ply: usize, tt_move: Option<usize>) {
        let history = &self.history[position.to_move() as usize];
        let moves = &mut self.path[ply].moves;
        moves.clear();
        for_each_move(position, |spot, priority| {
            let priority = if tt_move == Some(spot.index()) {
                10_000
            } else {
                priority + history[spot.index()]
            };
            moves.push(priority << 8 | i32::from(spot.board) << 4 | i32::from(spot.place));
        });
    }

    fn next_move(&mut self, ply: usize) -> Option<Spot> {
        let moves = &mut self.path[ply].moves;
        let (index, _) = moves
            .iter()
            .enumerate()
            .max_by_key(|&(_, &packed)| packed)?;
        let packed = moves.swap_remove(index) as usize;
        Some(Spot::new(packed >> 4 & 15, packed & 15))
    }
}

/// Each legal move, with how good it looks by what it wins and what it gives away.
#[inline]
pub(super) fn for_each_move(position: &Ultimate, mut visit: impl FnMut(Spot, i32)) {
    let own = position.to_move();
    for board in set::members(position.playable()) {
        let wins = position.winning_places(own, board);
        let blocks = position.winning_places(own.other(), board);
        for place in set::members(position.free(board)) {
            let gains = 900 * i32::from(wins >> place & 1) + 150 * i32::from(blocks >> place & 1);
            let gives = if position.closed() >> place & 1 != 0 {
                900
            } else {
                450 * i32::from(position.winning_places(own.other(), place) != 0)
            };
            visit(Spot::new(board, place), gains - gives);
        }
    }
}
