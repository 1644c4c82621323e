//! Tunes the weights by self-play, from nothing but a rough ranking of the shapes.
//!
//! Each generation plays games at a fixed number of nodes with the weights so far, then fits the
//! evaluation to the scores and results, and the move order to the moves chosen.

#[path = "../common/mod.rs"]
mod common;
mod fit;
mod selfplay;

use std::path::PathBuf;
use std::sync::Arc;

use noughts::internals::{Group, WeightTables, Weights, all_cores};

#[derive(clap::Parser)]
struct Arguments {
    /// Where to write the weights after each generation
    #[arg(long)]
    out: PathBuf,
    /// The number of games in each generation
    #[arg(long, value_delimiter = ',', default_value = "400,1000,2500,6000")]
    games: Vec<usize>,
    /// Nodes a move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    #[arg(long, default_value_t = all_cores())]
    threads: usize,
}

/// Longer and more open shapes are worth more; nothing else is known.
fn first_guess() -> Weights {
    const SHAPES: [i16; 16] = [0, 0, 0, 0, 1, 1, 3, 4, 5, 6, 6, 14, 16, 16, 60, 100];
    let mut weights = Weights(vec![0; Weights::COUNT]);
    for (group, factor) in [
        (Group::EvalMover, 24),
        (Group::EvalOpponent, -16),
        (Group::PolicyAttack, 8),
        (Group::PolicyDefence, 6),
    ] {
        weights.0[group.start()..][..16].copy_from_slice(&SHAPES.map(|worth| worth * factor));
    }
    weights
}

fn main() -> std::io::Result<()> {
    let arguments: Arguments = common::arguments();
    let mut weights = first_guess();
    let mut previous = Vec::new();
    for (generation, &games) in arguments.games.iter().enumerate() {
        let tables = Arc::new(WeightTables::new(&weights));
        let play =
            |game| selfplay::play((generation << 32 | game) as u64, arguments.nodes, &tables);
        let latest = common::in_parallel(games, arguments.threads, play);
        let losses = fit::improve(
            &mut weights,
            &latest.iter().chain(&previous).collect::<Vec<_>>(),
        );
        println!(
            "generation {generation}: {games} games, evaluation loss {:.4}, move-order loss {:.4}",
            losses[0], losses[1]
        );
        std::fs::write(&arguments.out, weights.to_string())?;
        previous = latest;
    }
    Ok(())
}
