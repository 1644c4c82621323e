//! Trains the network for ultimate by self-play, from random weights.
//!
//! Each generation plays games at a fixed number of nodes with the weights so far, and then fits
//! them to the scores and results of the latest generations.

#[path = "../common/mod.rs"]
mod common;
mod model;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use noughts::internals::ultimate::{Network, Searcher, Spot, Ultimate};
use noughts::internals::{Budget, Goal, Limit, Play, Rng, all_cores, expectation, pick};
use noughts::rules::{Cell, Outcome};
use rand::{RngExt, SeedableRng};

use self::model::Model;

/// TD λ: how much of a position's target comes from the position after it.
const TD_LAMBDA: f32 = 0.7;
/// One move in this many is random, so that the network also learns what bad moves lead to.
const EXPLORATION: u32 = 14;
/// The generations whose games are learnt from.
const REPLAY_GENERATIONS: usize = 12;

#[derive(clap::Parser)]
struct Arguments {
    /// Where to write the weights after each generation
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 60)]
    generations: usize,
    /// Ends early, after the generation with this number, counted from zero
    #[arg(long)]
    stop_after: Option<usize>,
    /// Games in each generation
    #[arg(long, default_value_t = 4000)]
    games: usize,
    /// Nodes a move in the last generation; the first have fewer
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    #[arg(long, default_value_t = all_cores())]
    threads: usize,
}

/// Each move of a game, with the share of the points that its player could expect before it.
type Record = Vec<(Spot, f32)>;

fn play(seed: u64, nodes: u64, network: &Arc<Network>) -> Record {
    let mut rng = Rng::seed_from_u64(seed);
    let mut searcher = Searcher::with_network(Arc::clone(network));
    let mut position = Ultimate::START;
    let mut moves = Vec::new();
    let random_start = rng.random_range(1..6);
    while position.outcome().is_none() {
        let (best, score) = searcher
            .search(&position, Goal::BEST, &Budget::new(Limit::Nodes(nodes)))
            .lines[0];
        let is_random = moves.len() < random_start || rng.random_ratio(1, EXPLORATION);
        let random = pick(&position.spots().collect::<Vec<_>>(), &mut rng);
        let spot = match random {
            Some(spot) if is_random => spot,
            _ => Spot::of(best),
        };
        moves.push((spot, expectation(score), is_random));
        position = position.after(spot);
    }
    let mut target = if position.outcome() == Some(Outcome::Draw) {
        0.5
    } else {
        0.0
    };
    let mut record = Record::new();
    for &(spot, predicted, is_random) in moves.iter().rev() {
        // What follows a random move says nothing of the position before it.
        target = if is_random {
            predicted
        } else {
            TD_LAMBDA * (1.0 - target) + (1.0 - TD_LAMBDA) * predicted
        };
        record.push((spot, target));
    }
    record.reverse();
    record
}

/// The positions of a game under one of the eight symmetries, but for those won at once.
fn samples(record: &Record, symmetry: u32, samples: &mut Vec<(Ultimate, f32)>) {
    let mut position = Ultimate::START;
    for &(spot, target) in record {
        if position.winning_spot().is_none() {
            samples.push((position, target));
        }
        let flip = |at: usize, bit: u32| if symmetry & bit == 0 { at } else { 8 - at };
        let row = flip(spot.cell().row(), 1);
        let col = flip(spot.cell().col(), 2);
        let cell = if symmetry & 4 == 0 {
            Cell::new(row, col)
        } else {
            Cell::new(col, row)
        };
        position = position.after(Spot::of(cell.unwrap()));
    }
}

fn main() -> std::io::Result<()> {
    let arguments: Arguments = common::arguments();
    let mut rng = Rng::seed_from_u64(0);
    let mut model = Model::random(&mut rng);
    let mut history: VecDeque<Vec<Record>> = VecDeque::new();
    for generation in 0..arguments.generations {
        let progress = (generation + 1) as f32 / arguments.generations as f32;
        let network = Arc::new(Network::from_bytes(&model.to_bytes()).unwrap());
        let nodes = (arguments.nodes as f32 * (0.1 + 0.9 * progress)) as u64;
        let game = |game| play((generation << 32 | game) as u64, nodes, &network);
        history.push_front(common::in_parallel(
            arguments.games,
            arguments.threads,
            game,
        ));
        history.truncate(REPLAY_GENERATIONS.min(2 + generation / 3));
        let mut all = Vec::new();
        for record in history.iter().flatten() {
            samples(record, rng.random_range(0..8), &mut all);
        }
        let loss = model.fit(&mut all, 0.002 * (1.02 - progress), &mut rng);
        println!(
            "generation {generation}: {} positions, mean square error {loss:.5}",
            all.len()
        );
        std::fs::write(&arguments.out, model.to_bytes())?;
        if arguments.stop_after == Some(generation) {
            break;
        }
    }
    Ok(())
}
