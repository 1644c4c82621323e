//! Principal-variation search, as one thread runs it.

use std::sync::atomic::Ordering::Relaxed;

use super::abdada::{Abdada, Progress};
use super::history::History;
use super::move_picker::{Move, MoveStack};
use super::{Shared, Tuning, pruning, tactics};
use crate::engine::board::{Board, NO_CELL};
use crate::engine::bucket::splitmix64;
use crate::engine::score::{DECISIVE, INFINITE, MAX_STATIC_EVAL, shift_mate_distance, win_at};
use crate::engine::transposition::{Bound, TtEntry};
use crate::rules::Ruleset;

/// Depth is counted in fractions of a move.
pub const ONE_PLY: i32 = 16;
pub const MAX_PLY: usize = 120;
const NODES_BETWEEN_CHECKS: u64 = 32;
/// Below this depth a subtree is over before the next check.
const MIN_SHARED_DEPTH: i32 = ONE_PLY;
/// A table's entry may be this much shallower than a node, and still have its move tested for being singular.
const SINGULAR_ENTRY_SLACK: i32 = 3 * ONE_PLY;

/// What the moves of one node have in common.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is likely to reach `beta`.
    pub is_cut_node: bool,
}

/// What else bears on how deeply a node's moves are searched.
#[derive(Clone, Copy, Default)]
pub struct NodeContext {
    /// The static evaluation; none at the root.
    pub static_eval: Option<i32>,
    /// Whether the opponent threatens a fork, which is this game's being in check.
    pub is_threatened: bool,
    /// The move from the transposition table, which is tried first.
    tt_move: Option<usize>,
    /// The singular extension of the first move.
    extension: i32,
    excluded: Option<usize>,
}

/// How the search came to a node, if by a move that it chose.
#[derive(Clone, Copy, Default)]
struct Arrival {
    reduction: i32,
    /// The static score before the move, unless it answered a threat.
    eval_before: Option<i32>,
    shortfall: i32,
}

impl Node {
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn is_cut_off_by(self, entry: TtEntry) -> bool {
        (!self.is_pv() || self.depth <= 0)
            && (entry.depth >= self.depth || entry.score.abs() > DECISIVE)
            && entry.allows_cutoff(self.alpha, self.beta)
    }

    fn child(self, depth: i32, alpha: i32, beta: i32) -> Self {
        Self {
            depth,
            ply: self.ply + 1,
            alpha: -beta,
            beta: -alpha,
            is_cut_node: !self.is_cut_node,
        }
    }
}

/// Aligned, so that its writes share no cache line with what other threads read.
#[repr(align(128))]
pub struct Thread<'a> {
    pub board: Board<'a>,
    shared: &'a Shared<'a>,
    pub tuning: &'a Tuning,
    moves: MoveStack,
    history: History<'a>,
    /// For the node that is searched next.
    arrival: Arrival,
    /// ABDADA: the moves put off because another thread had claimed them.
    deferred: Vec<Move>,
    /// The nodes on the path that another thread may be searching too, with their keys.
    watched: Vec<(u64, Node)>,
    /// The ply and score of a watched node that another thread has finished first. The search unwinds to that node.
    overtaken: Option<(usize, i32)>,
    /// The iteration being searched, which is abandoned once any thread completes it.
    pub iteration: u32,
    pub stopped: bool,
    /// Nodes not yet added to the shared count.
    nodes: u64,
    /// The ply that follows the latest null move on the path; zero if there is none.
    ply_after_null_move: usize,
}

impl<'a> Thread<'a> {
    pub fn new(board: Board<'a>, shared: &'a Shared<'a>, rules: Ruleset) -> Self {
        let moves = MoveStack::new(rules.area() * MAX_PLY);
        let favoured = shared.goal.favoured.iter().map(|&cell| rules.index(cell));
        Self {
            board,
            shared,
            tuning: &shared.tuning,
            moves,
            history: History::new(favoured, &shared.tuning),
            arrival: Arrival::default(),
            deferred: Vec::with_capacity(4 * MAX_PLY),
            watched: Vec::with_capacity(MAX_PLY),
            overtaken: None,
            iteration: 0,
            stopped: false,
            nodes: 0,
            ply_after_null_move: 0,
        }
    }

    /// Reports the nodes visited, and sees whether to go on.
    pub fn poll_limits(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        let total = self.shared.nodes.0.fetch_add(nodes, Relaxed) + nodes;
        self.overtaken = self
            .watched
            .iter()
            .find_map(|&(key, node)| {
                let entry = self.tt_entry(key, node.ply)?;
                node.is_cut_off_by(entry).then_some((node.ply, entry.score))
            })
            .or(self.overtaken);
        self.stopped = self.overtaken.is_some()
            || self.shared.budget.is_spent(total)
            || self.shared.completed.load(Relaxed) >= self.iteration;
    }

    #[inline(always)]
    fn tt_entry(&self, key: u64, ply: usize) -> Option<TtEntry> {
        self.shared.table.probe(key).map(|entry| TtEntry {
            score: shift_mate_distance(entry.score, ply as i32),
            ..entry
        })
    }

    fn search(&mut self, mut node: Node) -> i32 {
        let arrival = std::mem::take(&mut self.arrival);
        self.nodes += 1;
        if self.nodes >= NODES_BETWEEN_CHECKS {
            self.poll_limits();
        }
        if let Some(score) = tactics::decided(&self.board, node.ply) {
            return score;
        }
        if self.stopped || self.board.is_full() || node.ply >= MAX_PLY {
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
            // Mate distance pruning: every quicker win was found above.
            return win_at(node.ply + 5);
        }
        let key = self.board.hash();
        let tt_entry = self.tt_entry(key, node.ply);
        if let Some(entry) = tt_entry.filter(|&entry| node.is_cut_off_by(entry)) {
            return entry.score;
        }
        let raw_eval = tt_entry.map_or_else(|| self.evaluate(), |entry| entry.static_eval);
        if tt_entry.is_none()
            && let Some(before) = arrival.eval_before
        {
            self.history
                .note_gain(&self.board, -raw_eval - before, arrival.shortfall);
        }
        let static_eval = raw_eval + self.history.correction(&self.board);
        node.depth += self
            .tuning
            .hindsight_extension(static_eval, node, arrival.reduction);
        let mut context = NodeContext {
            static_eval: Some(static_eval),
            is_threatened: self.board.has_fork(self.board.side() ^ 1),
            tt_move: tt_entry
                .map(|entry| entry.cell)
                .filter(|&cell| cell != NO_CELL),
            ..NodeContext::default()
        };
        if let Some(score) = self.prune(
            node,
            tt_entry,
            [raw_eval, static_eval],
            context.is_threatened,
        ) {
            return score;
        }
        node.depth = node.depth.max(1);
        if context.tt_move.is_none() && node.depth >= self.tuning.min_iir_depth {
            // Internal iterative reduction.
            node.depth -= ONE_PLY;
        }
        if let Some((singular_beta, is_reached)) =
            tt_entry.and_then(|entry| self.singular_search(node, context, entry))
        {
            if !is_reached {
                context.extension = self.tuning.singular_extension;
            } else if singular_beta >= node.beta {
                // Multi-cut: a second move reaches beta too.
                return singular_beta;
            }
        }
        let is_watched = self.abdada_at(node).is_some();
        if is_watched {
            self.watched.push((key, node));
        }
        let (score, best) = self.search_moves(node, context);
        if is_watched {
            self.watched.pop();
            if let Some((_, score)) = self.overtaken.take_if(|&mut (ply, _)| ply == node.ply) {
                self.poll_limits();
                return score;
            }
        }
        if !self.stopped {
            let (bound, cell) = match score {
                _ if score >= node.beta => (Bound::Lower, best),
                _ if score > node.alpha => (Bound::Exact, best),
                _ => (Bound::Upper, context.tt_move.unwrap_or(NO_CELL)),
            };
            let entry = TtEntry {
                cell,
                score,
                depth: node.depth,
                bound,
                static_eval: raw_eval,
            };
            if is_better_than_static(entry, static_eval) {
                self.history
                    .note_error(&self.board, score - raw_eval, node.depth);
            }
            let score = shift_mate_distance(score, -(node.ply as i32));
            self.shared.table.store(key, TtEntry { score, ..entry });
        }
        score
    }

    /// The score of a leaf, or of a node so far outside its window that its moves are not worth
    /// searching.
    ///
    /// It keeps its work in the table at depth 0: a lower bound is the static score alone, and an
    /// exact one has had the VCF search, which is our quiescence search, too.
    fn prune(
        &mut self,
        node: Node,
        tt_entry: Option<TtEntry>,
        [raw_eval, static_eval]: [i32; 2],
        is_threatened: bool,
    ) -> Option<i32> {
        let eval = tt_entry
            .filter(|&entry| is_better_than_static(entry, static_eval))
            .map_or(static_eval, |entry| entry.score);
        let is_leaf = self.tuning.is_leaf(node, is_threatened);
        let may_prune = !node.is_pv() && !is_threatened && node.beta.abs() < DECISIVE;
        let is_ahead = if is_leaf {
            static_eval >= node.beta
        } else {
            may_prune && self.tuning.reverse_futility_prunes(eval, node)
        };
        let mut work = TtEntry {
            cell: NO_CELL,
            score: static_eval,
            depth: 0,
            bound: Bound::Lower,
            static_eval: raw_eval,
        };
        if is_ahead {
            if tt_entry.is_none() {
                self.shared.table.store(self.board.hash(), work);
            }
            return Some(eval);
        }
        if tt_entry.is_none_or(|entry| entry.depth == 0 && entry.bound == Bound::Lower) {
            let win = tactics::vcf(&mut self.board, node.ply, &mut self.nodes);
            work.bound = Bound::Exact;
            work.score = win.map_or(static_eval, |score| {
                shift_mate_distance(score, -(node.ply as i32))
            });
            self.shared.table.store(self.board.hash(), work);
            if win.is_some() {
                return win;
            }
        }
        if is_leaf || (may_prune && self.tuning.razoring_prunes(eval, node)) {
            return Some(eval);
        }
        if !may_prune {
            return None;
        }
        let depth = self.tuning.null_move_depth(eval, node)?;
        self.null_move_search(node, depth)
    }

    /// Null move pruning: a score that reaches `beta` after a pass. Two passes are never adjacent.
    fn null_move_search(&mut self, node: Node, depth: i32) -> Option<i32> {
        if self.ply_after_null_move == node.ply {
            return None;
        }
        let before = std::mem::replace(&mut self.ply_after_null_move, node.ply + 1);
        self.board.null_move();
        let score = -self.search(node.child(depth, node.alpha, node.beta));
        self.board.null_move();
        self.ply_after_null_move = before;
        (score >= node.beta).then_some(if score > DECISIVE { node.beta } else { score })
    }

    /// Singular search: a bound just under the table's score, and whether another move reaches it.
    fn singular_search(
        &mut self,
        node: Node,
        context: NodeContext,
        entry: TtEntry,
    ) -> Option<(i32, bool)> {
        let is_worth_it = node.depth >= self.tuning.min_singular_depth
            && !context.is_threatened
            && entry.bound != Bound::Upper
            && entry.depth >= node.depth - SINGULAR_ENTRY_SLACK
            && entry.score.abs() < DECISIVE;
        if !is_worth_it {
            return None;
        }
        let excluded = context.tt_move?;
        let singular_beta = entry.score - self.tuning.singular_margin(node.depth);
        let verification = Node {
            depth: node.depth / 2,
            alpha: singular_beta - 1,
            beta: singular_beta,
            ..node
        };
        let (score, _) = self.search_moves(
            verification,
            NodeContext {
                tt_move: None,
                excluded: Some(excluded),
                ..context
            },
        );
        Some((singular_beta, score >= singular_beta))
    }

    fn evaluate(&mut self) -> i32 {
        self.board
            .evaluate()
            .clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }

    /// The best score among the node's moves, and its cell.
    fn search_moves(&mut self, mut node: Node, context: NodeContext) -> (i32, usize) {
        let moves = tactics::sensible_moves(&self.board);
        let moves = context.excluded.map_or(moves, |cell| moves.without(cell));

        let mut picker = self.moves.open(moves, context.tt_move, node.ply);
        let first_deferred = self.deferred.len();
        let mut next_deferred = self.deferred.len();
        // With no move at all, the opponent's fork cannot be stopped.
        let mut best = (-win_at(node.ply + 4), NO_CELL);
        let mut fresh = true;
        if context.is_threatened {
            node.depth += self.tuning.defence_extension;
        }
        while best.0 < node.beta && !self.stopped {
            let next = if fresh {
                self.moves.next(&mut picker, &mut self.board, &self.history)
            } else {
                None
            };
            let next = next.filter(|&next| {
                best.0 < -DECISIVE || !self.tuning.late_move_prunes(next, node.depth)
            });
            fresh = next.is_some();
            let Some(next) = next.or_else(|| self.deferred.get(next_deferred).copied()) else {
                break;
            };
            next_deferred += usize::from(!fresh);
            let Some(score) = self.try_move(next, node, context, fresh) else {
                self.deferred.push(next);
                continue;
            };
            if self.stopped {
                break;
            }
            if score > best.0 {
                best = (score, next.cell);
                node.alpha = node.alpha.max(score);
            }
            self.history.note_move(
                &self.board,
                next.cell,
                node.ply,
                node.depth,
                score >= node.beta,
            );
        }
        self.deferred.truncate(first_deferred);
        self.moves.close(&picker);
        (pruning::damped(best.0, node), best.1)
    }

    /// The score of a move; none if it may be put off and another thread is on it.
    pub fn try_move(
        &mut self,
        next: Move,
        node: Node,
        context: NodeContext,
        may_defer: bool,
    ) -> Option<i32> {
        if next.rank == 0 {
            return Some(self.search_move(next, node, context, 0));
        }
        let threat = self.board.threat(self.board.side(), next.cell);
        let mut reduction = self.tuning.late_move_reduction(next, threat, node, context);
        let Some(abdada) = self.abdada_at(node) else {
            return Some(self.search_move(next, node, context, reduction));
        };
        let key = splitmix64(self.board.hash() ^ (next.cell as u64) << 8);
        match abdada.progress(key) {
            Some(Progress::Refuted { depth, score })
                if depth >= node.depth && score <= node.alpha =>
            {
                return Some(score);
            }
            Some(Progress::Claimed { .. }) if may_defer => return None,
            // Use the other thread's reduction, so that both search the same subtree and can share results.
            Some(Progress::Claimed { reduction: theirs }) => reduction = theirs,
            _ => abdada.note(key, Progress::Claimed { reduction }),
        }
        let score = self.search_move(next, node, context, reduction);
        if !self.stopped && score <= node.alpha && score.abs() < DECISIVE {
            let depth = node.depth;
            abdada.note(key, Progress::Refuted { depth, score });
        } else {
            abdada.release(key);
        }
        Some(score)
    }

    /// The table by which threads share a node, if there are several and it is worth sharing.
    fn abdada_at(&self, node: Node) -> Option<&'a Abdada> {
        if node.depth < MIN_SHARED_DEPTH {
            return None;
        }
        self.shared.abdada.as_ref()
    }

    /// Principal variation search: a later move gets a reduced search with a null window first,
    /// and a full one only if it may be the best.
    fn search_move(&mut self, next: Move, node: Node, context: NodeContext, reduction: i32) -> i32 {
        let Node { alpha, beta, .. } = node;
        let extension = if next.rank == 0 { context.extension } else { 0 };
        let depth = node.depth - ONE_PLY + extension;
        self.shared.table.prefetch(self.board.hash_after(next.cell));
        self.board.play(next.cell);
        let mut score = INFINITE;
        self.arrival = Arrival {
            reduction,
            eval_before: if context.is_threatened {
                None
            } else {
                context.static_eval
            },
            shortfall: next.shortfall,
        };
        if next.rank > 0 {
            score = -self.search(Node {
                is_cut_node: true,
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

/// Whether a search's score says more of a position than its static score does.
fn is_better_than_static(entry: TtEntry, static_eval: i32) -> bool {
    entry.score.abs() < DECISIVE && entry.allows_cutoff(static_eval, static_eval)
}
