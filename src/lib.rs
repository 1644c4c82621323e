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
//! `docs/architecture.md` lists the layers and traces a key to the computer's reply, and
//! `CONTRIBUTING.md` says where a change goes.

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
