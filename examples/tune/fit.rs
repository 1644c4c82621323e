//! Logistic regression for the evaluation, and softmax regression for the move order.

use noughts::internals::{Rng, SCALE, Weights};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::common::adam::Adam;
use crate::selfplay::Samples;

const POLICY_SCALE: f32 = noughts::internals::POLICY_SCALE as f32;
const BATCH: usize = 256;

/// Fits the weights to the samples, and returns the two mean losses.
pub fn improve(weights: &mut Weights, games: &[&Samples]) -> [f32; 2] {
    let mut exact: Vec<f32> = weights.0.iter().map(|&weight| weight.into()).collect();
    let mut values: Vec<_> = games.iter().flat_map(|game| &game.values).collect();
    let mut choices: Vec<_> = games.iter().flat_map(|game| &game.choices).collect();
    let choice_loss = descend(
        &mut exact,
        &mut choices,
        4,
        1.5,
        |(moves, chosen), weights, gradient| choice_gradient(moves, *chosen, weights, gradient),
    );
    let value_loss = descend(
        &mut exact,
        &mut values,
        40,
        4.0,
        |(factors, target), weights, gradient| value_gradient(factors, *target, weights, gradient),
    );
    weights.0 = exact.iter().map(|weight| weight.round() as i16).collect();
    [value_loss, choice_loss]
}

/// The gradient is by logits, not by the weights' own units; Adam does not mind a constant factor.
fn value_gradient(
    factors: &[(u16, i16)],
    target: f32,
    weights: &[f32],
    gradient: &mut [f32],
) -> f32 {
    let sum: f32 = factors
        .iter()
        .map(|&(index, factor)| weights[usize::from(index)] * f32::from(factor))
        .sum();
    let predicted =
        (1.0 / (1.0 + (-sum / (SCALE * Weights::PER_POINT) as f32).exp())).clamp(1e-6, 1.0 - 1e-6);
    for &(index, factor) in factors {
        gradient[usize::from(index)] += (predicted - target) * f32::from(factor)
    }
    -target * predicted.ln() - (1.0 - target) * (1.0 - predicted).ln()
}

/// The gradient is by logits here too.
fn choice_gradient(
    moves: &[[u16; 22]],
    chosen: usize,
    weights: &[f32],
    gradient: &mut [f32],
) -> f32 {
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
            gradient[usize::from(feature)] += error;
        }
    }
    total.ln()
}

/// Adam, with a learning rate that falls to zero. `learn` adds a sample's gradient and returns its loss.
fn descend<T>(
    weights: &mut [f32],
    samples: &mut [T],
    epochs: usize,
    first_rate: f32,
    learn: impl Fn(&T, &[f32], &mut [f32]) -> f32,
) -> f32 {
    let mut rng = Rng::seed_from_u64(0);
    let mut gradient = vec![0.0; weights.len()];
    let mut adam = Adam::new(weights.len(), 1000, 0.3);
    let batches = epochs * samples.len().div_ceil(BATCH);
    let mut loss = 0.0;
    for _ in 0..epochs {
        samples.shuffle(&mut rng);
        loss = 0.0;
        for batch in samples.chunks(BATCH) {
            gradient.fill(0.0);
            loss += batch
                .iter()
                .map(|sample| learn(sample, weights, &mut gradient))
                .sum::<f32>();
            let rate = first_rate * (1.0 - (adam.steps + 1) as f32 / batches as f32);
            adam.step(weights, &gradient, |_, weight, direction| {
                weight - rate * direction
            });
        }
    }
    loss / samples.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::assert_gradient;

    /// `logit` is how much of a weight makes one.
    fn check(logit: f32, learn: impl Fn(&[f32], &mut [f32]) -> f32) {
        let weights: Vec<f32> = (0..30)
            .map(|index| logit * (index % 7 - 3) as f32 / 20.0)
            .collect();
        let mut gradient = vec![0.0; weights.len()];
        learn(&weights, &mut gradient);
        assert_gradient(&gradient, 1e-2, |index, change| {
            let mut weights = weights.clone();
            weights[index] += change * logit;
            learn(&weights, &mut vec![0.0; weights.len()])
        });
    }

    #[test]
    fn both_gradients_agree_with_finite_differences() {
        check((SCALE * Weights::PER_POINT) as f32, |weights, gradient| {
            value_gradient(&[(0, 2), (4, -1), (9, 3), (20, 1)], 0.8, weights, gradient)
        });
        let moves = [1, 2, 3].map(|stride| std::array::from_fn(|at| (at * stride % 30) as u16));
        check(POLICY_SCALE, |weights, gradient| {
            choice_gradient(&moves, 1, weights, gradient)
        });
    }

    #[test]
    fn adam_finds_the_mean_that_minimises_the_square_error() {
        let mut weights = [0.0];
        descend(
            &mut weights,
            &mut [1.0, 2.0, 9.0],
            500,
            0.1,
            |sample: &f32, weights, gradient| {
                gradient[0] += 2.0 * (weights[0] - sample);
                (weights[0] - sample).powi(2)
            },
        );
        assert!((weights[0] - 4.0).abs() < 0.01, "{weights:?}");
    }
}
