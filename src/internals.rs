//! The engine's insides, for the benchmarks and tools in this repository.
//!
//! Unstable: anything here may change in any release.

pub use crate::engine::board::features::{Features, Observer};
pub use crate::engine::board::weights::{Group, Tables, Weights};
pub use crate::engine::search::score::{SCALE, expectation};
pub use crate::engine::search::{Analysis, Goal, Searcher};
pub use crate::engine::solver::Solver;
pub use crate::engine::{Budget, Dice, Engine, Limit, Stop, Value, all_cores, pick};
pub use crate::preferences::Level;
pub use crate::puzzle::{Puzzle, Response, Task, generate as generate_puzzle};
