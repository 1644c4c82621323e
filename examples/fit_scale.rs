//! Fits the scale on which a search's score becomes an expected share of the points, to the results
//! of the engine's games against itself, and how a score grows with the work behind it. Both are
//! kept in `engine/evaluation.rs`.

mod common;

use noughts::internals::{
    Budget, Choice, Engine, GameKind, Limit, Rng, State, Variant, all_cores, best_moves, pick,
};
use noughts::rules::{Cell, Outcome};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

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
    /// Also fit how a score grows, on the way to a search of this many nodes
    #[arg(long)]
    growth_to: Option<u64>,
}

/// A position, its score, and the points that the side to move then took.
struct Sample {
    position: State,
    score: f64,
    points: f64,
}

fn play(kind: GameKind, seed: u64, nodes: u64) -> Vec<Sample> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut position = State::new(kind);
    let length = 3 + seed as usize % 4;
    if kind == GameKind::Ultimate {
        for _ in 0..2 * length {
            position = position
                .after(pick(&position.legal_moves().collect::<Vec<Cell>>(), &mut rng).unwrap());
        }
    } else {
        position = position.after_all(&common::random_opening(
            kind.ruleset().unwrap(),
            length,
            &mut rng,
        ));
    }
    let mut engine = Engine::default();
    let mut scores = Vec::new();
    while position.outcome().is_none() && scores.len() < MAX_GAME_LENGTH {
        let (cell, score) = best_moves(&mut engine, &position, &Budget::new(Limit::Nodes(nodes)));
        scores.push((score, position.clone()));
        position = position.after(cell);
    }
    let points = |mover| match position.outcome() {
        Some(Outcome::Win(winner)) => f64::from(winner == mover),
        _ => 0.5,
    };
    scores
        .into_iter()
        .filter(|(score, _)| score.abs() < DECIDED)
        .map(|(score, position)| Sample {
            points: points(position.to_move()),
            score: score.into(),
            position,
        })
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

/// Prints the factor that best turns each shorter search's score into the longest one's.
fn report_growth(positions: &[&State], most_nodes: u64, scale: f64) {
    let scores = |nodes| {
        common::in_parallel(positions.len(), all_cores(), |index| {
            let budget = Budget::new(Limit::Nodes(nodes));
            f64::from(best_moves(&mut Engine::default(), positions[index], &budget).1)
        })
    };
    let longest = scores(most_nodes);
    println!("\n| nodes | factor |\n|---|---|");
    for nodes in [256, 64, 16, 4].map(|part| most_nodes / part) {
        let later = longest.iter().map(|&score| expected(score, scale));
        let pairs: Vec<_> = scores(nodes).into_iter().zip(later).collect();
        println!("| {nodes} | {:.2} |", scale / fit(&pairs));
    }
}

fn main() {
    let arguments: Arguments = common::arguments();
    let kind = Variant::from_id(&arguments.variant)
        .expect("a variant's name")
        .on(common::gomoku());
    let games = common::in_parallel(arguments.games, all_cores(), |game| {
        play(kind, game as u64, arguments.nodes)
    });
    let samples: Vec<_> = games
        .iter()
        .flatten()
        .map(|sample| (sample.score, sample.points))
        .collect();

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
    if let Some(most_nodes) = arguments.growth_to {
        let mut rng = Rng::seed_from_u64(0);
        let one_of_each = games.iter().filter_map(|game| game.choose(&mut rng));
        let positions: Vec<_> = one_of_each.map(|sample| &sample.position).collect();
        report_growth(&positions, most_nodes, scale);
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
