//! The network in floating point, and its fitting by Adam.

use noughts::internals::Rng;
use noughts::internals::ultimate::{
    HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_BUCKETS, OUTPUT_ONE, Ultimate, inputs, output_bucket,
};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::common::adam::Adam;

const BATCH: usize = 1024;
/// What the fixed-point output weights can hold.
const MAX_WEIGHT: f32 = 1.98;

/// A row for each input, and then for each stage's output.
type Rows = Vec<[f32; HIDDEN]>;

pub struct Model {
    weights: Rows,
    adam: Adam,
}

fn zeros() -> Rows {
    vec![[0.0; HIDDEN]; INPUTS + OUTPUT_BUCKETS]
}

impl Model {
    pub fn random(rng: &mut Rng) -> Self {
        let mut weights = zeros();
        for weight in weights.as_flattened_mut() {
            *weight = rng.random_range(-0.08..0.085);
        }
        Self {
            adam: Adam::new(weights.len() * HIDDEN, 1000, 1e-3),
            weights,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (index, row) in self.weights.iter().enumerate() {
            let one = if index < INPUTS {
                HIDDEN_ONE
            } else {
                OUTPUT_ONE
            } as f32;
            bytes.extend(
                row.iter()
                    .flat_map(|weight| ((weight * one).round() as i16).to_le_bytes()),
            );
        }
        bytes
    }

    /// One pass over the samples. Returns the mean square error.
    pub fn fit(&mut self, samples: &mut [(Ultimate, f32)], rate: f32, rng: &mut Rng) -> f64 {
        samples.shuffle(rng);
        let mut loss = 0.0;
        for batch in samples.chunks(BATCH) {
            let mut gradients = zeros();
            for (position, target) in batch {
                loss += f64::from(self.learn(position, *target, &mut gradients));
            }
            let weights = self.weights.as_flattened_mut();
            self.adam
                .step(weights, gradients.as_flattened(), |_, weight, direction| {
                    (weight - rate * direction).clamp(-MAX_WEIGHT, MAX_WEIGHT)
                });
        }
        loss / samples.len() as f64
    }

    /// Adds the gradient of a sample's cross-entropy, and returns its square error.
    fn learn(&self, position: &Ultimate, target: f32, gradients: &mut Rows) -> f32 {
        let mut hidden = [0.0; HIDDEN];
        for input in inputs(position) {
            for (value, weight) in hidden.iter_mut().zip(&self.weights[input]) {
                *value += weight;
            }
        }
        let hidden = hidden.map(|value: f32| value.clamp(0.0, 1.0));
        let output = INPUTS + output_bucket(position);
        let sum: f32 = hidden
            .iter()
            .zip(&self.weights[output])
            .map(|(value, weight)| value * value * weight)
            .sum();
        let error = 1.0 / (1.0 + (-sum).exp()) - target;
        let mut back = [0.0; HIDDEN];
        for index in 0..HIDDEN {
            let value = hidden[index];
            gradients[output][index] += error * value * value;
            back[index] = if value < 1.0 {
                error * 2.0 * value * self.weights[output][index]
            } else {
                0.0
            };
        }
        for input in inputs(position) {
            for (gradient, back) in gradients[input].iter_mut().zip(&back) {
                *gradient += back;
            }
        }
        error * error
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let mut model = Model::random(&mut Rng::seed_from_u64(1));
        let position = (0..12).fold(Ultimate::START, |position, turn| {
            position.after(position.spots().nth(turn % 3).unwrap())
        });
        let mut gradient = zeros();
        model.learn(&position, 0.0, &mut gradient);
        crate::common::assert_gradient(gradient.as_flattened(), 2e-3, |index, change| {
            let before = model.weights.as_flattened()[index];
            model.weights.as_flattened_mut()[index] += change;
            // Against a target of 0, the error is the prediction itself.
            let predicted = model.learn(&position, 0.0, &mut zeros()).sqrt();
            model.weights.as_flattened_mut()[index] = before;
            -(1.0 - predicted).ln()
        });
    }
}
