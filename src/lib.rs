//! Tic-tac-toe in the terminal that teaches you why you lost, and grows to five in a row.
//!
//! The public API is the program, [`run`], and the [`rules`] of the game:
//!
//! ```
//! use noughts::rules::{Mark, Outcome, Position, Ruleset};
//!
//! let mut position = Position::new(Ruleset::new(3, 4, 3)?);
//! for name in ["a1", "a2", "b1", "b2", "c1"] {
//!     position.play(name.parse()?)?;
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # From a key to the computer's reply
//!
//! 1. `tui::event_loop` takes a crossterm key event, and `App::press` finds its action.
//! 2. `GameScreen::act` moves the cursor over the board widget, or calls `Playing::act`.
//! 3. `Playing::wanted` now asks for a `Job::Move`, and `Job::run` calls `ai::choose_move`. The
//!    plain mode and `noughts move` get their moves there too.
//! 4. `Playing::play_reply` applies the answer, and `GameScreen::draw` redraws the board and the
//!    status bar.
//!
//! `docs/architecture.md` lists the layers, and `CONTRIBUTING.md` says where a change goes.

// The `internals` feature shows items that are documented only for the crate's own readers.
#![cfg_attr(feature = "internals", allow(missing_docs))]

mod ai;
mod cli;
mod coach;
mod engine;
mod formats;
mod game;
mod gomocup;
#[cfg(feature = "internals")]
pub mod internals;
mod net;
mod plain;
pub mod rules;
mod session;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod tui;

pub use cli::run;
