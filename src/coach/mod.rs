//! Hints, move values and reviews, as data. What is proved and what is guessed are kept apart.

mod examination;
mod grade;
mod hint;
mod lesson;
pub mod puzzle;
mod review;

#[cfg(test)]
mod tests;
mod thought;
mod trap;
mod values;

pub use examination::REVIEW_TIME;
pub use grade::Grade;
pub use hint::{Hint, hint};
pub use lesson::Lesson;
pub use review::{Review, Verdict};
pub use thought::{Method, Thought, Variation, forced_win, think, variation_after_choice};

pub use values::{MoveValues, move_values};

pub use crate::engine::standing::Standing;

pub use crate::ai::{Fault, Reason};
