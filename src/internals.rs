//! The engine's insides, for the benchmarks and tools in this repository.
//!
//! Unstable: anything here may change in any release.

pub use crate::engine::board::features::{Features, Observer};
pub use crate::engine::board::weights::{Group, Tables, Weights};
pub use crate::engine::search::score::{SCALE, expectation};
pub use crate::engine::search::{Analysis, Goal, Searcher};
pub use crate::engine::solver::Solver;
pub use crate::engine::{Budget, Dice, Engine, Limit, Stop, Value, all_cores, pick};
pub use crate::preferences::{Choice, Level, PuzzleChoice, Variant};
pub use crate::puzzle::{Puzzle, Response, Task, generate as generate_puzzle};

pub use crate::analyst::choose;
pub use crate::rules::state::{GameKind, Play, State};

/// The engine for ultimate.
pub mod ultimate {
    pub use crate::engine::ultimate::Searcher;
    pub use crate::engine::ultimate::network::{
        HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, STAGES, inputs, stage,
    };
    pub use crate::rules::ultimate::{Spot, Ultimate};
}
