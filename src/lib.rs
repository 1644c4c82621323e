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

// The `internals` feature shows items that are documented only for the crate's own readers.
#![cfg_attr(feature = "internals", allow(missing_docs))]

mod analyst;
mod cli;
mod clock;
mod coach;
mod engine;
mod formats;
mod game;
mod gomocup;
#[cfg(feature = "internals")]
pub mod internals;
mod link;
mod plain;
mod preferences;
mod puzzle;
pub mod rules;
mod series;
mod session;
mod store;
mod study;
mod swap2;
#[cfg(test)]
mod testing;
mod text;
mod tui;
mod worker;

pub use cli::run;
