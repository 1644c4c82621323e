//! Principal-variation search, as one thread runs it.

use std::sync::atomic::Ordering::Relaxed;

use super::moves::{Move, MoveStack};
use super::score::{DECISIVE, INFINITE, MOST_STATIC, shifted, win_at};
use super::{Shared, selectivity, tactics};
use crate::engine::board::{Board, NO_CELL};
use crate::engine::bucket::scramble;
use crate::engine::transposition::{Bound, Entry};

/// Depth is counted in fractions of a move.
pub const MOVE: i32 = 16;
pub const MAX_PLY: usize = 120;
const NODES_BETWEEN_CHECKS: u64 = 32;
/// Below this depth a subtree is over before the next check.
const WATCHED_DEPTH: i32 = MOVE;

/// What the moves of one node have in common.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is likely to reach `beta`.
    pub expects_cut: bool,
}

/// What else bears on how deeply a node's moves are searched.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// None at the root.
    pub static_eval: Option<i32>,
    /// By a fork.
    pub is_threatened: bool,
    /// The table's move.
    favourite: Option<usize>,
    /// For the favourite.
    extension: i32,
    excluded: Option<usize>,
}

impl Node {
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn is_settled_by(self, entry: Entry) -> bool {
        (!self.is_principal() || self.depth <= 0)
            && (entry.depth >= self.depth || entry.score.abs() > DECISIVE)
            && entry.settles(self.alpha, self.beta)
    }

    fn child(self, depth: i32, alpha: i32, beta: i32) -> Self {
        Self {
            depth,
            ply: self.ply + 1,
            alpha: -beta,
            beta: -alpha,
            expects_cut: !self.expects_cut,
        }
    }
}

/// Aligned, so that its writes share no cache line with what other threads read.
#[repr(align(128))]
pub struct Thread<'a> {
    pub board: Board<'a>,
    shared: &'a Shared<'a>,
    moves: MoveStack,
    /// Moves put off because another thread had claimed them.
    deferred: Vec<Move>,
    /// The nodes on the path that another thread may be searching too, with their keys.
    watched: Vec<(u64, Node)>,
    /// The ply and score of one that another thread has settled. The search unwinds to it.
    overtaken: Option<(usize, i32)>,
    /// The iteration being searched, which is abandoned once any thread completes it.
    pub iteration: u32,
    pub halted: bool,
    /// Nodes not yet added to the shared count.
    nodes: u64,
    /// Of the latest pass on the path; the root has none.
    ply_after_pass: usize,
}

impl<'a> Thread<'a> {
    pub fn new(board: Board<'a>, shared: &'a Shared<'a>, cells: usize) -> Self {
        let moves = MoveStack::new(cells * MAX_PLY);
        Self {
            board,
            shared,
            moves,
            deferred: Vec::with_capacity(4 * MAX_PLY),
            watched: Vec::with_capacity(MAX_PLY),
            overtaken: None,
            iteration: 0,
            halted: false,
            nodes: 0,
            ply_after_pass: 0,
        }
    }

    /// Reports the nodes visited, and sees whether to go on.
    pub fn check_in(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        let total = self.shared.nodes.0.fetch_add(nodes, Relaxed) + nodes;
        self.overtaken = self
            .watched
            .iter()
            .find_map(|&(key, node)| {
                let entry = self.known(key, node.ply)?;
                node.is_settled_by(entry).then_some((node.ply, entry.score))
            })
            .or(self.overtaken);
        self.halted = self.overtaken.is_some()
            || self.shared.budget.is_spent(total)
            || self.shared.completed.load(Relaxed) >= self.iteration;
    }

    #[inline(always)]
    fn known(&self, key: u64, ply: usize) -> Option<Entry> {
        self.shared.table.get(key).map(|entry| Entry {
            score: shifted(entry.score, ply as i32),
            ..entry
        })
    }

    fn search(&mut self, mut node: Node) -> i32 {
        self.nodes += 1;
        if self.nodes >= NODES_BETWEEN_CHECKS {
            self.check_in();
        }
        if let Some(score) = tactics::decided(&self.board, node.ply) {
            return score;
        }
        if self.halted || self.board.is_full() || node.ply >= MAX_PLY {
            return 0;
        }
        if let Some(block) = tactics::forced_block(&self.board) {
            // A forced move costs no depth.
            self.board.play(block);
            let score = -self.search(node.child(node.depth, node.alpha, node.beta));
            self.board.undo();
            return score;
        }
        if node.alpha >= win_at(node.ply + 5) {
            // Every quicker win was found above.
            return win_at(node.ply + 5);
        }
        let key = self.board.key();
        let known = self.known(key, node.ply);
        if let Some(entry) = known.filter(|&entry| node.is_settled_by(entry)) {
            return entry.score;
        }
        let static_eval = known.map_or_else(|| self.evaluate(), |entry| entry.static_eval);
        let mut setting = Setting {
            static_eval: Some(static_eval),
            is_threatened: self.board.has_fork(self.board.side() ^ 1),
            favourite: known
                .map(|entry| entry.cell)
                .filter(|&cell| cell != NO_CELL),
            ..Setting::default()
        };
        if let Some(score) = self.prune(node, known, static_eval, setting.is_threatened) {
            return score;
        }
        node.depth = node.depth.max(1);
        if setting.favourite.is_none() && node.depth >= selectivity::LEAST_BLIND_DEPTH {
            node.depth -= MOVE;
        }
        if let Some((bar, is_reached)) =
            known.and_then(|entry| self.test_rivals(node, setting, entry))
        {
            if !is_reached {
                setting.extension = selectivity::SINGULAR_EXTENSION;
            } else if bar >= node.beta {
                // Two moves are good enough.
                return bar;
            }
        }
        let is_watched = self.shared.claims.is_some() && node.depth >= WATCHED_DEPTH;
        if is_watched {
            self.watched.push((key, node));
        }
        let (score, best) = self.search_moves(node, setting);
        if is_watched {
            self.watched.pop();
            if let Some((_, score)) = self.overtaken.take_if(|&mut (ply, _)| ply == node.ply) {
                self.check_in();
                return score;
            }
        }
        if !self.halted {
            let (bound, cell) = match score {
                _ if score >= node.beta => (Bound::Lower, best),
                _ if score > node.alpha => (Bound::Exact, best),
                _ => (Bound::Upper, setting.favourite.unwrap_or(NO_CELL)),
            };
            let score = shifted(score, -(node.ply as i32));
            self.shared.table.set(
                key,
                Entry {
                    cell,
                    score,
                    depth: node.depth,
                    bound,
                    static_eval,
                },
            );
        }
        score
    }

    /// The score of a leaf, or of a node so far outside its window that its moves are not worth
    /// searching.
    ///
    /// It keeps its work in the table at depth 0: a lower bound is the static score alone, and an
    /// exact one has had the search for fours too.
    fn prune(
        &mut self,
        node: Node,
        known: Option<Entry>,
        static_eval: i32,
        is_threatened: bool,
    ) -> Option<i32> {
        let is_better =
            |entry: &Entry| entry.score.abs() < DECISIVE && entry.settles(static_eval, static_eval);
        let guess = known
            .filter(is_better)
            .map_or(static_eval, |entry| entry.score);
        let is_leaf = selectivity::is_leaf(node, is_threatened);
        let may_prune = !node.is_principal() && !is_threatened && node.beta.abs() < DECISIVE;
        let is_ahead = if is_leaf {
            static_eval >= node.beta
        } else {
            may_prune && selectivity::is_safely_ahead(guess, node)
        };
        let mut work = Entry {
            cell: NO_CELL,
            score: static_eval,
            depth: 0,
            bound: Bound::Lower,
            static_eval,
        };
        if is_ahead {
            if known.is_none() {
                self.shared.table.set(self.board.key(), work);
            }
            return Some(guess);
        }
        if known.is_none_or(|entry| entry.depth == 0 && entry.bound == Bound::Lower) {
            let win = tactics::win_by_fours(&mut self.board, node.ply, &mut self.nodes);
            work.bound = Bound::Exact;
            work.score = win.map_or(static_eval, |score| shifted(score, -(node.ply as i32)));
            self.shared.table.set(self.board.key(), work);
            if win.is_some() {
                return win;
            }
        }
        if is_leaf || (may_prune && selectivity::is_far_behind(guess, node)) {
            return Some(guess);
        }
        let depth = selectivity::depth_after_pass(guess, node).filter(|_| may_prune)?;
        self.try_passing(node, depth)
    }

    /// A score that reaches `beta` even with no move made. Two passes never follow each other.
    fn try_passing(&mut self, node: Node, depth: i32) -> Option<i32> {
        if self.ply_after_pass == node.ply {
            return None;
        }
        let before = std::mem::replace(&mut self.ply_after_pass, node.ply + 1);
        self.board.pass();
        let score = -self.search(node.child(depth, node.alpha, node.beta));
        self.board.pass();
        self.ply_after_pass = before;
        (score >= node.beta).then_some(if score > DECISIVE { node.beta } else { score })
    }

    /// A bar just under the table's score, and whether any move but the table's reaches it.
    fn test_rivals(&mut self, node: Node, setting: Setting, entry: Entry) -> Option<(i32, bool)> {
        let is_worth_it = node.depth >= selectivity::LEAST_SINGULAR_DEPTH
            && !setting.is_threatened
            && entry.bound != Bound::Upper
            && entry.depth >= node.depth - 3 * MOVE
            && entry.score.abs() < DECISIVE;
        let excluded = setting.favourite.filter(|_| is_worth_it)?;
        let bar = entry.score - selectivity::singular_margin(node.depth);
        let rivals = Node {
            depth: node.depth / 2,
            alpha: bar - 1,
            beta: bar,
            ..node
        };
        let (score, _) = self.search_moves(
            rivals,
            Setting {
                favourite: None,
                excluded: Some(excluded),
                ..setting
            },
        );
        Some((bar, score >= bar))
    }

    fn evaluate(&mut self) -> i32 {
        self.board.evaluate().clamp(-MOST_STATIC, MOST_STATIC)
    }

    /// The best score among the node's moves, and its cell.
    fn search_moves(&mut self, mut node: Node, setting: Setting) -> (i32, usize) {
        let moves = tactics::sensible_moves(&self.board);
        let moves = setting.excluded.map_or(moves, |cell| moves.without(cell));
        let mut picker = self.moves.open(moves, setting.favourite, node.ply);
        let first_deferred = self.deferred.len();
        let mut next_deferred = self.deferred.len();
        // With no move at all, the opponent's fork cannot be stopped.
        let mut best = (-win_at(node.ply + 4), NO_CELL);
        let mut fresh = true;
        if setting.is_threatened {
            node.depth += selectivity::DEFENCE_EXTENSION;
        }
        while best.0 < node.beta && !self.halted {
            let next = if fresh {
                self.moves.next(&mut picker, &self.board)
            } else {
                None
            };
            let next = next
                .filter(|&next| best.0 < -DECISIVE || !selectivity::is_too_late(next, node.depth));
            fresh = next.is_some();
            let Some(next) = next.or_else(|| self.deferred.get(next_deferred).copied()) else {
                break;
            };
            next_deferred += usize::from(!fresh);
            let Some(score) = self.try_move(next, node, setting, fresh) else {
                self.deferred.push(next);
                continue;
            };
            if self.halted {
                break;
            }
            if score > best.0 {
                best = (score, next.cell);
                node.alpha = node.alpha.max(score);
            }
            if score >= node.beta {
                self.moves
                    .remember_refutation(&self.board, node.ply, next.cell);
            }
            let bonus = (node.depth * 2).clamp(0, 256);
            self.moves.remember(
                self.board.side(),
                next.cell,
                if score >= node.beta {
                    bonus
                } else {
                    -bonus / 4
                },
            );
        }
        self.deferred.truncate(first_deferred);
        self.moves.close(&picker);
        best
    }

    /// The score of a move; none if it may be put off and another thread is on it.
    pub fn try_move(
        &mut self,
        next: Move,
        node: Node,
        setting: Setting,
        may_defer: bool,
    ) -> Option<i32> {
        let claims = self
            .shared
            .claims
            .as_ref()
            .filter(|_| may_defer && next.rank > 0);
        let Some(claims) = claims else {
            return Some(self.score_move(next, node, setting));
        };
        let key = scramble(self.board.key() ^ (next.cell as u64) << 8);
        claims.claim(key).then(|| {
            let score = self.score_move(next, node, setting);
            claims.release(key);
            score
        })
    }

    /// Searches a move shallowly and narrowly first, and in full only if it may be the best.
    fn score_move(&mut self, next: Move, node: Node, setting: Setting) -> i32 {
        let Node { alpha, beta, .. } = node;
        let threat = self.board.threat(self.board.side(), next.cell);
        let extension = if next.rank == 0 { setting.extension } else { 0 };
        let depth = node.depth - MOVE + extension;
        self.shared.table.touch(self.board.key_after(next.cell));
        self.board.play(next.cell);
        let mut score = INFINITE;
        if next.rank > 0 {
            let reduction = selectivity::reduction(next, threat, node, setting);
            score = -self.search(Node {
                expects_cut: true,
                ..node.child(depth - reduction, alpha, alpha + 1)
            });
            if score > alpha && reduction > 0 && depth > 0 {
                score = -self.search(node.child(depth, alpha, alpha + 1));
            }
        }
        if next.rank == 0 || (score > alpha && score < beta) {
            score = -self.search(node.child(depth, alpha, beta));
        }
        self.board.undo();
        score
    }
}
