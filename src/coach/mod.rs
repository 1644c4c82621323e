//! Hints, move values and reviews, as data. What is proved and what is guessed are kept apart.

mod hint;
mod review;

#[cfg(test)]
mod tests;
mod values;

#[cfg(test)]
pub use hint::forks;
pub use hint::{Hint, Reason, hint};
pub use review::{Fault, Judgement, Lesson, Review, Verdict};

pub use values::{MoveValues, move_values};

pub use crate::engine::standing::Standing;

/// With this few empty cells every move is solved at once, well within a frame.
pub const INSTANT_CELLS: usize = 9;
