//! How long each kind of puzzle takes to make and to answer.

#[path = "../examples/common/mod.rs"]
mod common;

use std::time::Instant;

use noughts::internals::{Budget, Engine, Limit, PuzzleChoice, Rng, Stop, generate_puzzle};
use rand::SeedableRng;

const SEEDS: u64 = 20;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn main() {
    println!(
        "| game | theme | difficulty | made in, median | longest of {SEEDS} | longest answer to any first move |\n|---|---|---|---|---|---|"
    );
    for choice in PuzzleChoice::all() {
        let (puzzles, times): (Vec<_>, Vec<_>) = (0..SEEDS)
            .map(|seed| timed(|| generate_puzzle(choice, seed, &Stop::default()).unwrap()))
            .unzip();
        let answers = puzzles.iter().take(3).flat_map(|puzzle| {
            puzzle.position.legal_moves().map(|cell| {
                timed(|| {
                    puzzle.respond(
                        cell,
                        &mut Engine::default(),
                        &mut Rng::seed_from_u64(0),
                        &Budget::new(Limit::None),
                    )
                })
                .1
            })
        });
        let [longest, answer] = [
            times.iter().copied().fold(0.0, f64::max),
            answers.fold(0.0, f64::max),
        ]
        .map(|seconds| seconds * 1e3);
        println!(
            "| {:?} | {:?} | {:?} | {:.0} ms | {longest:.0} ms | {answer:.0} ms |",
            choice.game,
            choice.theme,
            choice.difficulty,
            common::median(times) * 1e3
        );
    }
}
