//! The rules of k-in-a-row on any board: no I/O, no clock, no randomness.

mod cell;
mod line;
mod mark;
pub(crate) mod notation;
mod position;
mod ruleset;
#[cfg(test)]
mod tests;

pub use cell::{Cell, ParseCellError};
pub(crate) use line::{DIRECTIONS, Line};
pub use mark::Mark;
pub use position::{MoveError, Outcome, Position, SetupError};
pub use ruleset::{Ruleset, RulesetError};
