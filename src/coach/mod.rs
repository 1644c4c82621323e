//! Hints, move values and reviews, as data. What is proved and what is guessed are kept apart.

mod agenda;
mod annotation;
mod audit;
mod finding;
mod grade;
mod hint;
mod lesson;
pub mod puzzle;
mod review;
mod reviewer;
mod stakes;
mod tactic;

mod analysis;
#[cfg(test)]
mod tests;
mod trap;
mod values;
mod variation;
mod victory;

pub use analysis::{Analysis, think};
pub use annotation::Annotation;
pub use grade::Grade;
pub use hint::{Hint, hint};
pub use lesson::{Oversight, could_have_tricked_hard, lessons_after};
pub use review::{Review, Verdict};
pub use reviewer::Effort;
#[cfg(feature = "internals")]
pub use reviewer::REVIEW_NODES;
pub use tactic::Tactic;
pub use variation::{Variation, WinMethod, forbidden_block, forced_win, variation_after_choice};

pub use values::{MoveValues, is_lost, move_values, worth_marking};
pub use victory::Victory;

pub use crate::engine::evaluation::Evaluation;

pub use crate::ai::{Fault, Reason};
