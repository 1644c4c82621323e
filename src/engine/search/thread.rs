//! Principal-variation search, as one thread runs it.

use std::sync::atomic::Ordering::Relaxed;

use super::Shared;
use super::moves::{Move, MoveStack};
use super::score::{DECISIVE, INFINITE, MOST_STATIC, shifted, win_at};
use super::table::{Bound, Entry};
use super::{selectivity, tactics};
use crate::engine::board::{Board, NO_CELL, Threat};
use crate::engine::slot::scramble;

/// Depth is counted in fractions of a move.
pub const MOVE: i32 = 16;
const MAX_PLY: usize = 120;
const NODES_BETWEEN_CHECKS: u64 = 256;
/// Below this depth a subtree is too small to be worth sharing out.
const SHARED_DEPTH: i32 = 3 * MOVE;

/// What the moves of one node have in common.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
}

impl Node {
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn child(self, depth: i32, alpha: i32, beta: i32) -> Self {
        Self {
            depth,
            ply: self.ply + 1,
            alpha: -beta,
            beta: -alpha,
        }
    }
}

pub struct Thread<'a> {
    pub board: Board<'a>,
    shared: &'a Shared<'a>,
    moves: MoveStack,
    /// Moves put off because another thread had claimed them.
    deferred: Vec<Move>,
    /// The iteration being searched, which is abandoned once any thread completes it.
    pub iteration: u32,
    pub halted: bool,
    /// Nodes not yet added to the shared count.
    nodes: u64,
}

impl<'a> Thread<'a> {
    pub fn new(board: Board<'a>, shared: &'a Shared<'a>, cells: usize) -> Self {
        let moves = MoveStack::new(cells * MAX_PLY);
        Self {
            board,
            shared,
            moves,
            deferred: Vec::with_capacity(4 * MAX_PLY),
            iteration: 0,
            halted: false,
            nodes: 0,
        }
    }

    /// Reports the nodes visited, and sees whether to go on.
    pub fn check_in(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        let total = self.shared.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.halted = self.shared.budget.is_spent(total)
            || self.shared.completed.load(Relaxed) >= self.iteration;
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
        let static_eval = self.board.evaluate().clamp(-MOST_STATIC, MOST_STATIC);
        if node.depth <= 0 {
            return if static_eval >= node.beta {
                static_eval
            } else {
                self.win_by_fours(node.ply).unwrap_or(static_eval)
            };
        }
        let threatened = self.board.count(self.board.side() ^ 1, Threat::Fork) > 0;
        let key = self.board.key();
        let known = self.shared.table.get(key).map(|entry| Entry {
            score: shifted(entry.score, node.ply as i32),
            ..entry
        });
        if !node.is_principal() {
            let deep_enough =
                |entry: &Entry| entry.depth >= node.depth || entry.score.abs() > DECISIVE;
            if let Some(entry) =
                known.filter(|entry| deep_enough(entry) && entry.settles(node.alpha, node.beta))
            {
                return entry.score;
            }
            if !threatened && let Some(score) = self.prune(node, static_eval) {
                return score;
            }
        }
        if known.is_none() {
            if let Some(score) = self.win_by_fours(node.ply) {
                return score;
            }
            if node.depth >= 4 * MOVE {
                // With no move to try first, a shallower search finds one more cheaply.
                node.depth -= MOVE;
            }
        }
        let (score, cell) = self.search_moves(node, known.map(|entry| entry.cell), threatened);
        if !self.halted {
            let bound = if score >= node.beta {
                Bound::Lower
            } else if score > node.alpha {
                Bound::Exact
            } else {
                Bound::Upper
            };
            let cell = if bound == Bound::Upper {
                known.map_or(NO_CELL, |entry| entry.cell)
            } else {
                cell
            };
            self.shared.table.set(
                key,
                Entry {
                    cell,
                    score: shifted(score, -(node.ply as i32)),
                    depth: node.depth,
                    bound,
                },
            );
        }
        score
    }

    fn win_by_fours(&mut self, ply: usize) -> Option<i32> {
        tactics::win_by_fours(&mut self.board, ply, &mut self.nodes)
    }

    /// A score for a node so far outside its window that its moves are not worth searching.
    fn prune(&mut self, node: Node, static_eval: i32) -> Option<i32> {
        if node.beta.abs() > DECISIVE {
            None
        } else if selectivity::is_safely_ahead(static_eval, node) {
            Some(static_eval)
        } else {
            selectivity::is_far_behind(static_eval, node)
                .then(|| self.win_by_fours(node.ply).unwrap_or(static_eval))
        }
    }

    /// The best score among the node's moves, and its cell.
    fn search_moves(
        &mut self,
        mut node: Node,
        favourite: Option<usize>,
        threatened: bool,
    ) -> (i32, usize) {
        let mut picker = self
            .moves
            .open(tactics::sensible_moves(&self.board), favourite);
        let first_deferred = self.deferred.len();
        let mut next_deferred = self.deferred.len();
        // With no move at all, the opponent's fork cannot be stopped.
        let mut best = (-win_at(node.ply + 4), NO_CELL);
        let mut fresh = true;
        if threatened {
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
            let Some(score) = self.try_move(next, node, fresh) else {
                self.deferred.push(next);
                continue;
            };
            if score > best.0 {
                best = (score, next.cell);
                node.alpha = node.alpha.max(score);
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
    pub fn try_move(&mut self, next: Move, node: Node, may_defer: bool) -> Option<i32> {
        let claims = self
            .shared
            .claims
            .as_ref()
            .filter(|_| may_defer && next.rank > 0 && node.depth >= SHARED_DEPTH);
        let Some(claims) = claims else {
            return Some(self.score_move(next, node));
        };
        let key = scramble(self.board.key() ^ (next.cell as u64) << 8);
        claims.claim(key).then(|| {
            let score = self.score_move(next, node);
            claims.release(key);
            score
        })
    }

    /// Searches a move shallowly and narrowly first, and in full only if it may be the best.
    fn score_move(&mut self, next: Move, node: Node) -> i32 {
        let Node { alpha, beta, .. } = node;
        let depth = node.depth - MOVE;
        self.board.play(next.cell);
        let mut score = INFINITE;
        if next.rank > 0 {
            let reduction = selectivity::reduction(next, node);
            score = -self.search(node.child(depth - reduction, alpha, alpha + 1));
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
