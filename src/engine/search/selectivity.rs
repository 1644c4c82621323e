//! What the search skips, shortens and extends. Change a number here only if a match supports it.

use super::moves::Move;
use super::thread::{MOVE, Node};

/// Answering a fork threat leaves few moves, so it costs only half a move of depth.
pub const DEFENCE_EXTENSION: i32 = MOVE / 2;

/// Whether the static score is so high that the remaining depth will not undo it.
pub fn is_safely_ahead(static_eval: i32, node: Node) -> bool {
    static_eval - 70 * node.depth / MOVE >= node.beta
}

/// Whether the static score is so low that only a win by fours could matter.
pub fn is_far_behind(static_eval: i32, node: Node) -> bool {
    static_eval + 150 + 120 * node.depth / MOVE < node.alpha
}

/// Whether a move comes so far down the order that it and the rest are skipped.
pub fn is_too_late(next: Move, depth: i32) -> bool {
    next.rank as i32 >= 3 + 24 * depth / (MOVE * MOVE) || next.shortfall > 150 + 40 * depth / MOVE
}

/// How much less deeply an unpromising move is searched.
pub fn reduction(next: Move, node: Node) -> i32 {
    // Four times the binary logarithm, in integers so that every platform searches alike.
    let log = |n: i32| (n.max(1) as u64).pow(4).ilog2() as i32;
    let late = log(next.rank as i32 + 1) * log(node.depth / MOVE + 1) / 4;
    (late + next.shortfall / 8 - if node.is_principal() { MOVE } else { 0 }).max(0)
}
