//! The search's scores, which are for the side to move.

/// The unit in which the evaluation is trained: this much score is one logit of its target.
/// Real games are less sure, so what a player is shown uses the scales in `evaluation.rs`.
pub const SCALE: i32 = 200;
/// This much more policy score makes a move e times as likely to be the best.
pub const POLICY_SCALE: i32 = 64;
pub const WIN: i32 = 30_000;
/// Scores beyond this count the moves to the end of the game.
pub const DECISIVE: i32 = 29_000;
pub const INFINITE: i32 = WIN + 1;
pub const MAX_STATIC_EVAL: i32 = 6_000;

pub const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

/// Moves the origin of a decisive score `plies` further from the end.
pub const fn shift_mate_distance(score: i32, plies: i32) -> i32 {
    if score.abs() > DECISIVE {
        score - score.signum() * plies
    } else {
        score
    }
}

/// A score as a training target, from 0 to 1.
#[cfg(feature = "internals")]
pub fn expectation(score: i32) -> f32 {
    1.0 / (1.0 + libm::expf(-score as f32 / SCALE as f32))
}
