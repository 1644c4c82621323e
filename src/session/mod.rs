//! Three small state machines: playing, reviewing and solving a puzzle.
//!
//! None of them computes anything slow. Each says which [`Job`] it wants done now, and is handed
//! the [`Reply`]; a front end decides on which thread that happens.

mod job;
mod launch;
mod playing;
mod reviewing;
mod solving;
#[cfg(test)]
mod tests;

pub use job::{Job, Reply};
pub use launch::{Launch, new_game};
pub use playing::{Playing, Question, Refusal, Start};
pub use reviewing::Reviewing;
pub use solving::{Solving, Stage};
