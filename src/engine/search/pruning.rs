//! Pruning, reductions and extensions.

use super::Tuning;
use super::move_picker::Move;
use super::thread::{Node, NodeContext, ONE_PLY};
use crate::engine::board::Threat;
use crate::engine::score::DECISIVE;

/// A static score further than this from alpha changes a reduction no more.
const MAX_DEFICIT: i32 = 256;
/// The weight of the depth in the search after a pass.
const NULL_MOVE_DEPTH_WEIGHT: i32 = 192;

/// Applies a weight in 256ths.
fn weighed(value: i32, weight: i32) -> i32 {
    value * weight / 256
}

fn per_ply(amount: i32, depth: i32) -> i32 {
    amount * depth / ONE_PLY
}

impl Tuning {
    /// Whether only quiescence is left. Under a threat the search goes on a little further.
    pub(super) fn is_leaf(&self, node: Node, is_threatened: bool) -> bool {
        node.depth + i32::from(is_threatened) * self.threatened_overrun <= 0
    }

    /// Reverse futility pruning: the score is so high that the remaining depth will not undo it.
    pub(super) fn reverse_futility_prunes(&self, score: i32, node: Node) -> bool {
        score - self.futility_margin - per_ply(self.futility_per_ply, node.depth) >= node.beta
    }

    /// Razoring: the score is so low that only a win by fours could matter.
    pub(super) fn razoring_prunes(&self, score: i32, node: Node) -> bool {
        score + self.razoring_margin + per_ply(self.razoring_per_ply, node.depth) < node.alpha
    }

    /// Null move pruning: how deeply to search after a pass, if the score is high enough to try one.
    pub(super) fn null_move_depth(&self, score: i32, node: Node) -> Option<i32> {
        (node.depth >= self.min_null_move_depth && score >= node.beta + self.null_move_margin)
            .then_some(weighed(node.depth, NULL_MOVE_DEPTH_WEIGHT) - self.null_move_reduction)
    }

    /// How far below the table's score every other move must stay, for its move to be singular.
    pub(super) fn singular_margin(&self, depth: i32) -> i32 {
        weighed(depth, self.singular_margin_weight)
    }

    /// Late move pruning: a move comes so far down the order that it and the rest are skipped.
    pub(super) fn late_move_prunes(&self, next: Move, depth: i32) -> bool {
        let count = self.late_move_count + per_ply(self.late_move_count_per_ply, depth);
        let shortfall = self.late_move_shortfall + per_ply(self.late_move_shortfall_per_ply, depth);
        ONE_PLY * next.rank as i32 >= count || next.shortfall > shortfall
    }

    /// Late move reduction: how much less deeply an unpromising move is searched.
    pub(super) fn late_move_reduction(
        &self,
        next: Move,
        threat: Threat,
        node: Node,
        context: NodeContext,
    ) -> i32 {
        // Four times the binary logarithm, in integers so that every platform searches alike.
        let log = |n: i32| (n.max(1) as u64).pow(4).ilog2() as i32;
        let lateness = log(next.rank as i32 + 1) * log(node.depth / ONE_PLY + 1);
        let place = match node {
            _ if node.is_pv() => self.pv_node_reduction,
            _ if node.is_cut_node => self.cut_node_reduction,
            _ => self.all_node_reduction,
        };
        let kind = match threat {
            Threat::Four => self.four_reduction,
            Threat::FourPlus | Threat::FourThree => self.building_four_reduction,
            _ if context.is_threatened => self.defence_reduction,
            _ => 0,
        };
        let deficit = context.static_eval.map_or(0, |eval| node.alpha - eval);
        let reduction = weighed(lateness, self.lateness_weight)
            + weighed(next.shortfall, self.shortfall_weight)
            + weighed(
                deficit.clamp(-MAX_DEFICIT, MAX_DEFICIT),
                self.deficit_weight,
            );
        (reduction + place + kind).max(0)
    }

    /// Hindsight extension: the part of its reduction that a move gets back, if the static score after
    /// it turns out to be too low for the opponent.
    pub(super) fn hindsight_extension(&self, static_eval: i32, node: Node, reduction: i32) -> i32 {
        weighed(node.beta - static_eval, self.hindsight_weight).clamp(0, reduction)
    }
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
