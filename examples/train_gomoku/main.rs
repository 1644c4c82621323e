//! Trains the network for five in a row on games that `selfplay` and `side_lines` have written.

mod codebook;
#[path = "../common/mod.rs"]
mod common;
mod learner;
mod muon;
mod pass;
mod samples;
mod vector;

use std::path::PathBuf;

use noughts::internals::Rng;
use noughts::internals::network::Parameters;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use self::learner::Learner;
use self::pass::Losses;
use self::samples::Reader;

#[derive(clap::Parser)]
struct Arguments {
    /// Files of games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// A file of other games, on which the losses are reported
    #[arg(long)]
    test: Vec<PathBuf>,
    /// Standard, or renju, which gets a set of parameters for each side
    #[arg(long, default_value = "standard")]
    variant: String,
    /// A network to start from, in place of random weights
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 10)]
    epochs: usize,
    /// Positions a step
    #[arg(long, default_value_t = 2048)]
    batch: usize,
    /// The first learning rate, which falls to zero
    #[arg(long, default_value_t = 0.012)]
    step: f32,
    /// TD λ: how much of a position's target comes from the position after it
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
}

fn describe(losses: Losses) -> String {
    format!(
        "value {:.5}, policy {:.3}, best move first {:.1}%",
        losses.value / losses.positions,
        losses.policy / losses.choices,
        100.0 * losses.hits / losses.choices
    )
}

fn main() -> std::io::Result<()> {
    let arguments: Arguments = common::arguments();
    let rules = common::five_in_a_row(&arguments.variant);
    let mut rng = Rng::seed_from_u64(0);
    let start = match &arguments.from {
        Some(file) => Parameters::read(&std::fs::read(file)?),
        None => vec![learner::random_parameters(&mut rng)],
    };
    let sets = if rules == common::gomoku() { 1 } else { 2 };
    let reader = Reader::new(rules, sets, arguments.lambda);
    let read = |files: &[PathBuf]| -> std::io::Result<Vec<_>> {
        let read = |file| Ok(reader.read(&std::fs::read_to_string(file)?));
        files.iter().map(read).collect()
    };
    let tests = read(&arguments.test)?;
    let mut training: Vec<_> = read(&arguments.games)?.into_iter().flatten().collect();
    let sets = start.iter().cycle().take(sets).cloned().collect();
    let mut learner = Learner::new(sets, &reader.sights, rules);
    let steps = arguments.epochs * training.len().div_ceil(arguments.batch);
    for epoch in 1..=arguments.epochs {
        training.shuffle(&mut rng);
        let mut losses = Losses::default();
        for batch in training.chunks(arguments.batch) {
            learner.learn(batch, arguments.step, steps, &mut losses);
        }
        println!(
            "epoch {epoch}, {} positions: {}",
            training.len(),
            describe(losses)
        );
        for (file, samples) in arguments.test.iter().zip(&tests) {
            println!(
                "  {}: {}",
                file.display(),
                describe(learner.losses(samples))
            );
        }
    }
    std::fs::write(&arguments.out, Parameters::write(&mut learner.sets))
}
