//! Three small state machines: playing, reviewing and solving a puzzle.
//!
//! None of them computes anything slow. Each says which [`Job`] it wants done now, and is handed
//! the [`Reply`]; a front end decides on which thread that happens.

mod job;
mod launch;
mod playing;
mod reviewing;
mod solving;
mod start;
#[cfg(test)]
mod tests;

pub use job::{Job, Reply};
pub use launch::Launch;
pub use playing::{Playing, Refusal};
pub use reviewing::Reviewing;
pub use solving::{Solving, Stage};
pub use start::{Question, Start};
