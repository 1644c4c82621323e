//! The rules of k-in-a-row on any board: no I/O, no clock, no randomness.

mod cell;
pub(crate) mod choice;
pub(crate) mod grid;
pub(crate) mod kind;
mod line;
mod mark;
mod mirrors;
mod misere;
pub(crate) mod notation;
mod pattern;
mod position;
mod recorded;
pub(crate) mod renju;
mod ruleset;
mod setup;
pub(crate) mod state;
#[cfg(test)]
mod tests;
pub(crate) mod three_by_three;
pub(crate) mod three_marks;
pub(crate) mod ultimate;

pub use cell::{Cell, ParseCellError};
pub(crate) use choice::Choice;
pub(crate) use grid::Grid;
pub(crate) use kind::{GameKind, Variant};
pub(crate) use line::{DIRECTIONS, Line};
pub use mark::Mark;
pub(crate) use mirrors::Mirrors;
pub(crate) use misere::Misere;
pub(crate) use notation::{CellName, RowsFrom};
pub(crate) use pattern::{Pattern, REACH, Ray};
pub use position::{MoveError, Outcome, Position, SetupError};
pub(crate) use recorded::{Move, Unjudged};
pub(crate) use renju::Foul;
pub use ruleset::{Ruleset, RulesetError};
pub(crate) use setup::{BadSetup, Setup};
pub(crate) use state::{IllegalMove, Play, State};
pub(crate) use three_marks::ThreeMarks;
pub(crate) use ultimate::{Sending, Spot, Ultimate};
