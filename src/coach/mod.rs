//! Hints, move values and reviews, as data. What is proved and what is guessed are kept apart.

mod hint;
mod lesson;
mod review;

#[cfg(test)]
mod tests;
mod trap;
mod values;

pub use hint::{Hint, hint};
pub use lesson::Lesson;
pub use review::{Judgement, Review, Verdict};

pub use values::{MoveValues, move_values};

pub use crate::engine::standing::Standing;

pub use crate::analyst::{Fault, Reason};
