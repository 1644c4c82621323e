//! Scores are for the side to move. `SCALE` more multiplies the odds of winning by e.

/// The score at which the side to move is expected to take 73% of the points.
pub const SCALE: i32 = 200;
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

/// The share of the points that a score promises, from 0 to 1.
#[cfg(feature = "internals")]
pub fn expectation(score: i32) -> f32 {
    1.0 / (1.0 + libm::expf(-score as f32 / SCALE as f32))
}
