//! Fits the scale on which a search's score becomes an expected share of the points, to the results
//! of the engine's games against itself. The scales are kept in `engine/evaluation.rs`.

mod common;

use noughts::internals::{
    Budget, Choice, Engine, GameKind, Limit, Rng, State, Variant, all_cores, best_moves, pick,
};
use noughts::rules::{Cell, Outcome};
use rand::SeedableRng;

/// A longer game is called a draw.
const MAX_GAME_LENGTH: usize = 150;
/// Beyond this a score says that the end is in sight, which needs no scale.
const DECIDED: i32 = 5000;

#[derive(clap::Parser)]
struct Arguments {
    /// Standard is five in a row on 15×15
    #[arg(long, default_value = "standard")]
    variant: String,
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// Nodes a move
    #[arg(long, default_value_t = 50_000)]
    nodes: u64,
}

/// Each score, with the points that the side to move then took.
fn play(kind: GameKind, seed: u64, nodes: u64) -> Vec<(f64, f64)> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut position = State::new(kind);
    let length = 3 + seed as usize % 4;
    if kind == GameKind::Ultimate {
        for _ in 0..2 * length {
            position = position
                .after(pick(&position.legal_moves().collect::<Vec<Cell>>(), &mut rng).unwrap());
        }
    } else {
        position = position.after_all(&common::random_opening(kind.grid(), length, &mut rng));
    }
    let mut engine = Engine::default();
    let mut scores = Vec::new();
    while position.outcome().is_none() && scores.len() < MAX_GAME_LENGTH {
        let (cell, score) = best_moves(&mut engine, &position, &Budget::new(Limit::Nodes(nodes)));
        scores.push((score, position.to_move()));
        position = position.after(cell);
    }
    let points = |mover| match position.outcome() {
        Some(Outcome::Win(winner)) => f64::from(winner == mover),
        _ => 0.5,
    };
    scores
        .into_iter()
        .filter(|(score, _)| score.abs() < DECIDED)
        .map(|(score, mover)| (score.into(), points(mover)))
        .collect()
}

fn expected(score: f64, scale: f64) -> f64 {
    (1.0 / (1.0 + (-score / scale).exp())).clamp(0.01, 0.99)
}

/// The scale, to the nearest five, with the least cross-entropy.
fn fit(samples: &[(f64, f64)]) -> f64 {
    let loss = |scale: f64| -> f64 {
        let surprise = |&(score, points): &(f64, f64)| {
            let share = expected(score, scale);
            -points * share.ln() - (1.0 - points) * (1.0 - share).ln()
        };
        samples.iter().map(surprise).sum()
    };
    (4..200)
        .map(|step| f64::from(5 * step))
        .min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
        .unwrap()
}

fn main() {
    let arguments: Arguments = common::arguments();
    let kind = Variant::from_id(&arguments.variant)
        .expect("a variant's name")
        .on(common::gomoku());
    let samples = common::in_parallel(arguments.games, all_cores(), |game| {
        play(kind, game as u64, arguments.nodes)
    })
    .concat();

    let scale = fit(&samples);
    println!(
        "scale {scale}, from {} positions\n| expected | positions | taken |\n|---|---|---|",
        samples.len()
    );
    for fifth in 0..5 {
        let within = samples
            .iter()
            .filter(|&&(score, _)| (5.0 * expected(score, scale)) as usize == fifth);
        let (shares, points): (Vec<f64>, Vec<f64>) = within
            .map(|&(score, points)| (expected(score, scale), points))
            .unzip();
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        println!(
            "| {:.2} | {} | {:.2} |",
            mean(&shares),
            shares.len(),
            mean(&points)
        );
    }
}

#[test]
fn the_scale_that_made_the_results_is_found() {
    let scores = (-9..=9).map(|step| f64::from(100 * step));
    let samples: Vec<_> = scores
        .map(|score| (score, 1.0 / (1.0 + (-score / 315.0).exp())))
        .collect();
    assert_eq!(fit(&samples), 315.0);
}
