//! How master's search differs from that of the strengths below it.

use crate::engine::nnue::Generation;

/// How a search judges, orders its moves and cuts its tree. A weight is in 256ths, and 0 turns
/// its heuristic off.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub networks: Generation,
    /// The weight of the history of a cell.
    pub history: i32,
    /// The weight of the history of a cell with the shapes that it has now.
    pub shape_history: i32,
    /// The weight of the static gains that a move in the cell has lately made.
    pub gain_history: i32,
    /// The weight of the correction history.
    pub correction: i32,
    /// Reverse futility pruning: the margin for each ply that remains.
    pub futility_margin: i32,
    /// Late move reduction: the weight of how late the move is, by how deep the node is.
    pub lateness: i32,
    /// Late move reduction: the weight of how far the move's policy score falls short.
    pub shortfall: i32,
    /// Hindsight extension: the weight of how much better a reduced move looks than it had to.
    pub hindsight: i32,
    /// Like a check extension: answering a fork threat leaves few moves, so it costs less depth.
    pub defence_extension: i32,
    /// Whether a score beyond beta is drawn towards beta, the more so the shallower its search.
    pub damps_cutoffs: bool,
}

impl Tuning {
    /// Master's, and the coach's. Change a number only if the sequential test accepts it.
    pub const STRONGEST: Self = Self {
        networks: Generation::Latest,
        history: 60,
        shape_history: 70,
        gain_history: 120,
        correction: 60,
        futility_margin: 29,
        lateness: 38,
        shortfall: 14,
        hindsight: 32,
        defence_extension: 14,
        damps_cutoffs: true,
    };

    /// That of the strengths below master. It never changes, so that each stays the opponent
    /// that its players know.
    pub const LEVELS: Self = Self {
        networks: Generation::Levels,
        history: 40,
        shape_history: 0,
        gain_history: 0,
        correction: 0,
        futility_margin: 39,
        lateness: 41,
        shortfall: 32,
        hindsight: 0,
        defence_extension: 11,
        damps_cutoffs: false,
    };
}

impl Default for Tuning {
    fn default() -> Self {
        Self::STRONGEST
    }
}
