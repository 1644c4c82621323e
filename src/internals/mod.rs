//! The engine's insides, for the benchmarks, tools and tests in this repository.
//!
//! Unstable: anything here may change in any release.

pub mod readers;

pub use crate::coach::puzzle::daily::DAYS as DAILY_DAYS;
pub use crate::coach::puzzle::{
    Difficulty, Puzzle, PuzzleChoice, PuzzleTheme, Response, Task, generate as generate_puzzle,
};
pub use crate::engine::board::weights::{Group, WeightTables, Weights};
pub use crate::engine::features::{FeatureExtractor, Features};
pub use crate::engine::score::{DECISIVE, POLICY_SCALE, SCALE, expectation};
pub use crate::engine::search::{Goal, SearchResult, Searcher, Tuning};
pub use crate::engine::solver::Solver;
pub use crate::engine::vct::{VctSolver, verifier::verify};
pub use crate::engine::{Budget, Engine, Limit, Rng, Stop, Strength, Value, all_cores, pick};
pub use crate::rules::choice::Choice;
pub use crate::rules::kind::{GameKind, Variant};

pub use crate::ai::{choose_move, solve};
pub use crate::rules::state::{Play, State};

/// The network for five in a row.
pub mod network {
    pub use crate::engine::board::features::{CellInput, NnueInput};
    pub use crate::engine::nnue::Pools;
    pub use crate::engine::nnue::parameters::*;
    pub use crate::engine::nnue::patterns::{Pattern, View};
}

/// The engine for ultimate.
pub mod ultimate {
    pub use crate::engine::ultimate::Searcher;
    pub use crate::engine::ultimate::nnue::{
        HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_BUCKETS, OUTPUT_ONE, inputs, output_bucket,
    };
    pub use crate::rules::ultimate::{Spot, Ultimate};
}

pub use crate::coach::{Effort, Grade, REVIEW_NODES, Review};
pub use crate::formats::{Collection, LibraryStudy, record::write_study, write_library};
pub use crate::game::study::Study;
pub use crate::game::{Game, Record, Seats};
pub use crate::session::Studying;

/// The search's move and score, in a game that is not over and has a search.
pub fn best_moves(
    engine: &mut Engine,
    position: &State,
    budget: &Budget,
) -> (crate::rules::Cell, i32) {
    crate::ai::analyst(position).best_moves(engine, 1, budget)[0]
}

/// The name of each subcommand, as clap has them.
pub fn subcommands() -> Vec<String> {
    let command = <crate::cli::Arguments as clap::CommandFactory>::command();
    command
        .get_subcommands()
        .map(|subcommand| subcommand.get_name().into())
        .collect()
}
