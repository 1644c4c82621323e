//! Pruning, reductions and extensions. Change a number here only if the sequential test accepts it.

use super::move_picker::Move;
use super::thread::{Node, NodeContext, ONE_PLY};
use crate::engine::board::Threat;
use crate::engine::score::DECISIVE;

/// Singular extension: the table's move is searched deeper when no other comes near it.
pub const SINGULAR_EXTENSION: i32 = ONE_PLY / 2;
pub const MIN_SINGULAR_DEPTH: i32 = 6 * ONE_PLY;
/// Internal iterative reduction: from this depth, a node with no table move loses a ply.
pub const MIN_IIR_DEPTH: i32 = 4 * ONE_PLY;
/// Like a check extension: answering a fork threat leaves few moves, so it costs less depth.
pub const DEFENCE_EXTENSION: i32 = 14;

/// Whether only quiescence is left. Under a threat the search goes on a little further.
pub fn is_leaf(node: Node, is_threatened: bool) -> bool {
    node.depth <= if is_threatened { -5 } else { 0 }
}

/// Reverse futility pruning: the score is so high that the remaining depth will not undo it.
pub fn reverse_futility_prunes(score: i32, node: Node) -> bool {
    score - 5 - 29 * node.depth / ONE_PLY >= node.beta
}

/// Razoring: the score is so low that only a win by fours could matter.
pub fn razoring_prunes(score: i32, node: Node) -> bool {
    score + 165 + 155 * node.depth / ONE_PLY < node.alpha
}

/// Null move pruning: how deeply to search after a pass, if the score is high enough to try one.
pub fn null_move_depth(score: i32, node: Node) -> Option<i32> {
    (node.depth >= 3 * ONE_PLY && score >= node.beta + 45)
        .then_some(node.depth * 3 / 4 - 3 * ONE_PLY)
}

/// How far below the table's score every other move must stay, for its move to be singular.
pub fn singular_margin(depth: i32) -> i32 {
    3 * depth / (2 * ONE_PLY)
}

/// Late move pruning: a move comes so far down the order that it and the rest are skipped.
pub fn late_move_prunes(next: Move, depth: i32) -> bool {
    ONE_PLY * next.rank as i32 >= 44 + 39 * depth / ONE_PLY
        || next.shortfall > 160 + 63 * depth / ONE_PLY
}

/// Late move reduction: how much less deeply an unpromising move is searched.
pub fn late_move_reduction(next: Move, threat: Threat, node: Node, context: NodeContext) -> i32 {
    // Four times the binary logarithm, in integers so that every platform searches alike.
    let log = |n: i32| (n.max(1) as u64).pow(4).ilog2() as i32;
    let late = log(next.rank as i32 + 1) * log(node.depth / ONE_PLY + 1) * 38 / 256;
    let place = match node {
        _ if node.is_pv() => 0,
        Node {
            is_cut_node: true, ..
        } => 12,
        _ => 3,
    };
    // A four seldom does more than put off what is coming.
    let kind = match threat {
        Threat::Four => 20,
        Threat::FourPlus | Threat::FourThree => 9,
        _ if context.is_threatened => 5,
        _ => 0,
    };
    let deficit = context
        .static_eval
        .map_or(0, |eval| (node.alpha - eval).clamp(-256, 256));
    (late + next.shortfall * 14 / 256 + place + kind + deficit * 3 / 64).max(0)
}

/// Hindsight extension: the part of its reduction that a move gets back, if the static score after
/// it turns out to be too low for the opponent.
pub fn hindsight_extension(static_eval: i32, node: Node, reduction: i32) -> i32 {
    ((node.beta - static_eval) / 8).clamp(0, reduction)
}

/// Pulls a fail-high score towards beta, the more so at low depth, where the opponent's best reply may be unseen.
pub fn damped(score: i32, node: Node) -> i32 {
    let is_estimate = score.abs().max(node.beta.abs()) < DECISIVE;
    if is_estimate && score > node.beta {
        let trust = node.depth / ONE_PLY + 1;
        (score * trust + node.beta) / (trust + 1)
    } else {
        score
    }
}
