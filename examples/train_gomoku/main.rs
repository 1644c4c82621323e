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
const VALIDATION_ONE_IN: usize = 40;

#[derive(clap::Parser)]
struct Arguments {
    /// Files of games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Standard, or renju, which gets a set of parameters for each side to move
    #[arg(long, default_value = "standard")]
    variant: String,
    /// A network to start from, in place of random weights
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// The first learning rate, which falls to zero
    #[arg(long, default_value_t = 0.03)]
    step: f32,
    /// TD λ: how much of a position's target comes from the position after it
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
}

fn main() -> std::io::Result<()> {
    let arguments: Arguments = common::arguments();
    let rules = common::five_in_a_row(&arguments.variant);
    let start = match &arguments.from {
        Some(file) => Parameters::read(&std::fs::read(file)?),
        None => vec![learner::random_parameters(&mut Rng::seed_from_u64(0))],
    };
    let mut all = Vec::new();
    for file in &arguments.games {
        all.extend(samples::read(
            rules,
            &std::fs::read_to_string(file)?,
            arguments.lambda,
        ));
    }
    let sets = if rules == common::gomoku() { 1 } else { 2 };
    let trained = common::in_parallel(sets, sets, |set| {
        let mut rng = Rng::seed_from_u64(set as u64);
        let mut training: Vec<_> = all
            .iter()
            .filter(|sample| sample.side % sets == set)
            .collect();
        let validation = training.split_off(training.len() - training.len() / VALIDATION_ONE_IN);
        let mut learner = Learner::new(start[set % start.len()].clone(), rules, sets == 1);
        let steps = arguments.epochs * training.len().div_ceil(BATCH);
        println!(
            "set {set}, {} positions: {:.5} at first",
            training.len(),
            learner.loss(&validation)
        );
        for epoch in 1..=arguments.epochs {
            training.shuffle(&mut rng);
            let learn =
                |batch: &[_]| batch.len() as f32 * learner.learn(batch, arguments.step, steps);
            let loss = training.chunks(BATCH).map(learn).sum::<f32>() / training.len() as f32;
            println!(
                "set {set}, epoch {epoch}: {loss:.5}, and {:.5} on the test",
                learner.loss(&validation)
            );
        }
        learner.parameters
    });
    std::fs::write(&arguments.out, Parameters::write(&trained))
}
