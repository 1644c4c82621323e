//! Trains the network for five in a row on games that `selfplay` has written.

#[path = "../common/mod.rs"]
mod common;
mod learner;
mod samples;

use std::path::PathBuf;

use noughts::internals::Rng;
use noughts::internals::network::Parameters;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use self::learner::Learner;

const BATCH: usize = 2048;
/// One position in so many is kept back, from the last games, to test on.
const TESTED: usize = 40;

#[derive(clap::Parser)]
struct Arguments {
    /// Files of games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Standard, or renju, which gets a set of parameters for each side to move
    #[arg(long, default_value = "standard")]
    variant: String,
    /// A network to start from, in place of chance
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// The first step, which falls to zero
    #[arg(long, default_value_t = 0.03)]
    step: f32,
    /// How much of a position's target is handed back from the position after it
    #[arg(long, default_value_t = 0.8)]
    hindsight: f32,
}

fn main() -> std::io::Result<()> {
    let arguments: Arguments = common::arguments();
    let rules = common::five_in_a_row(&arguments.variant);
    let mut rng = Rng::seed_from_u64(0);
    let start = match &arguments.from {
        Some(file) => Parameters::read(&std::fs::read(file)?),
        None => vec![learner::by_chance(&mut rng)],
    };
    let mut all = Vec::new();
    for file in &arguments.games {
        all.extend(samples::read(
            rules,
            &std::fs::read_to_string(file)?,
            arguments.hindsight,
        ));
    }
    let sets = if rules == common::gomoku() { 1 } else { 2 };
    let mut trained = Vec::new();
    for set in 0..sets {
        let mut taught: Vec<_> = all
            .iter()
            .filter(|sample| sample.side % sets == set)
            .collect();
        let tested = taught.split_off(taught.len() - taught.len() / TESTED);
        let mut learner = Learner::new(start[set % start.len()].clone(), rules, sets == 1);
        let steps = arguments.epochs * taught.len().div_ceil(BATCH);
        println!(
            "{} positions: {:.5} at first",
            taught.len(),
            learner.loss(&tested)
        );
        for epoch in 1..=arguments.epochs {
            taught.shuffle(&mut rng);
            let learn =
                |batch: &[_]| batch.len() as f32 * learner.learn(batch, arguments.step, steps);
            let loss = taught.chunks(BATCH).map(learn).sum::<f32>() / taught.len() as f32;
            println!(
                "epoch {epoch}: {loss:.5}, and {:.5} on the test",
                learner.loss(&tested)
            );
        }
        trained.push(learner.parameters);
    }
    std::fs::write(&arguments.out, Parameters::write(&trained))
}
