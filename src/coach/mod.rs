//! Hints, move values and reviews, as data. What is proved and what is guessed are kept apart.

mod hint;
mod review;

#[cfg(test)]
mod tests;
mod trap;
mod values;

pub use hint::{Hint, hint};
pub use review::{Judgement, Lesson, Review, Verdict};

pub use values::{MoveValues, move_values};

pub use crate::engine::standing::Standing;

pub use crate::analyst::{Fault, Reason};
