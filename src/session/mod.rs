//! Small state machines: playing, meeting a friend, reviewing, analysing and solving a puzzle.
//!
//! None of them computes anything slow. Each says which [`Job`] it wants done now, and is handed
//! the [`Reply`]; a front end decides on which thread that happens.

mod advice;
mod job;
mod launch;
mod meeting;
mod playing;
mod remark;
mod reviewing;
mod run;
mod solving;
mod start;
mod studying;
#[cfg(test)]
mod tests;
pub mod worker;

pub use job::{Deed, Job, Reply};
pub use launch::{First, Launch};
pub use meeting::{Happening, Meeting, Presence};
pub use playing::{Playing, Refusal};
pub use remark::Remark;
pub use reviewing::Reviewing;
pub use solving::{Help, Solving, Source, Stage};
pub use start::{Question, Start};
pub use studying::{Hunt, Studying};

/// The date where the player is.
pub fn today() -> chrono::NaiveDate {
    chrono::Local::now().date_naive()
}
