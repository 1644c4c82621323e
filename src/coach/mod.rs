//! Hints, move values and reviews, as data. What is proved and what is guessed are kept apart.

mod hint;
mod review;
mod standing;
#[cfg(test)]
mod tests;
mod values;

pub use hint::{Hint, Reason, hint};
pub use review::{Fault, Lesson, Review, Verdict};
#[cfg(test)]
pub use standing::prove;
pub use standing::{Standing, best_line};
pub use values::{MoveValues, move_values};

/// With this few empty cells every move is solved at once, well within a frame.
pub const INSTANT_CELLS: usize = 9;
