//! Logistic regression for the evaluation, and softmax regression for the move order.

use noughts::internals::{Rng, SCALE, Weights};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::selfplay::Lessons;

/// This much more policy score makes a move e times as likely to be chosen.
const POLICY_SCALE: f32 = 64.0;
const BATCH: usize = 256;

/// Fits the weights to the lessons, and returns the two mean losses.
pub fn improve(weights: &mut Weights, games: &[&Lessons]) -> [f32; 2] {
    let mut exact: Vec<f32> = weights.0.iter().map(|&weight| weight.into()).collect();
    let mut values: Vec<_> = games.iter().flat_map(|game| &game.values).collect();
    let mut choices: Vec<_> = games.iter().flat_map(|game| &game.choices).collect();
    let choice_loss = descend(
        &mut exact,
        &mut choices,
        4,
        1.5,
        |(moves, chosen), weights, slope| choice_slope(moves, *chosen, weights, slope),
    );
    let value_loss = descend(
        &mut exact,
        &mut values,
        40,
        4.0,
        |(factors, target), weights, slope| value_slope(factors, *target, weights, slope),
    );
    weights.0 = exact.iter().map(|weight| weight.round() as i16).collect();
    [value_loss, choice_loss]
}

fn value_slope(factors: &[(u16, i16)], target: f32, weights: &[f32], slope: &mut [f32]) -> f32 {
    let sum: f32 = factors
        .iter()
        .map(|&(index, factor)| weights[usize::from(index)] * f32::from(factor))
        .sum();
    let predicted =
        (1.0 / (1.0 + (-sum / (SCALE * Weights::PER_POINT) as f32).exp())).clamp(1e-6, 1.0 - 1e-6);
    for &(index, factor) in factors {
        slope[usize::from(index)] += (predicted - target) * f32::from(factor)
    }
    -target * predicted.ln() - (1.0 - target) * (1.0 - predicted).ln()
}

fn choice_slope(moves: &[[u16; 22]], chosen: usize, weights: &[f32], slope: &mut [f32]) -> f32 {
    let policy = |features: &[u16; 22]| {
        features
            .iter()
            .map(|&index| weights[usize::from(index)])
            .sum::<f32>()
            / POLICY_SCALE
    };
    let base = policy(&moves[chosen]);
    let odds: Vec<f32> = moves
        .iter()
        .map(|features| (policy(features) - base).min(30.0).exp())
        .collect();
    let total: f32 = odds.iter().sum();
    for (index, (features, odds)) in moves.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(index == chosen);
        for &feature in features {
            slope[usize::from(feature)] += error;
        }
    }
    total.ln()
}

/// Adam, with a step that falls to zero. `learn` adds a sample's slope and returns its loss.
fn descend<T>(
    weights: &mut [f32],
    samples: &mut [T],
    epochs: usize,
    step: f32,
    learn: impl Fn(&T, &[f32], &mut [f32]) -> f32,
) -> f32 {
    let mut rng = Rng::seed_from_u64(0);
    let [mut slope, mut mean, mut square] = [(); 3].map(|()| vec![0.0; weights.len()]);
    let batches = epochs * samples.len().div_ceil(BATCH);
    let mut done = 0;
    let mut loss = 0.0;
    for _ in 0..epochs {
        samples.shuffle(&mut rng);
        loss = 0.0;
        for batch in samples.chunks(BATCH) {
            slope.fill(0.0);
            loss += batch
                .iter()
                .map(|sample| learn(sample, weights, &mut slope))
                .sum::<f32>();
            done += 1;
            let rate = step * (1.0 - done as f32 / batches as f32);
            for index in 0..weights.len() {
                mean[index] += 0.1 * (slope[index] - mean[index]);
                square[index] +=
                    (slope[index] * slope[index] - square[index]) / done.min(1000) as f32;
                // The constant holds back weights that few samples speak for.
                weights[index] -= rate * mean[index] / (square[index].sqrt() + 0.3);
            }
        }
    }
    loss / samples.len() as f32
}
