//! Small state machines: playing here or with a friend, reviewing, analysing and solving a puzzle.
//!
//! None of them computes anything slow. Each says which [`Job`] it wants done now, and is handed
//! the [`Reply`]; a front end decides on which thread that happens.

mod advice;
mod commentary;
mod job;
mod known;
mod ladder;
mod launch;
mod player_action;
mod playing;
mod practising;
mod puzzle_source;
mod remark;
pub mod remote;
mod reviewing;
mod run;
mod scoreboard;
mod solving;
mod standing;
mod start;
mod studying;
#[cfg(test)]
mod tests;
mod timer;
pub mod worker;

pub use job::{ComputerAction, Job, Reply};
pub use known::Known;
pub use ladder::{Award, Ladder};
pub use launch::{FirstScreen, Launch, Origin};
pub use player_action::PlayerAction;
pub use playing::{Aid, Playing, Refusal};
pub use practising::{Practising, Rest};
pub use puzzle_source::PuzzleSource;
pub use remark::{Remark, Weight};
pub use remote::Paused;
pub use reviewing::Reviewing;
pub use solving::{Credit, Help, PuzzlePhase, Solving};
pub use standing::{NextStep, Standing};
pub use start::{Confirmation, Start};
pub use studying::{Studying, Thinking, WinSearch};

/// The date where the player is.
pub fn today() -> chrono::NaiveDate {
    crate::store::now().date_naive()
}
