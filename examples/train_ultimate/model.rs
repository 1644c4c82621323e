//! The network in floating point, and its fitting by Adam.

use noughts::internals::Rng;
use noughts::internals::ultimate::{
    HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_BUCKETS, OUTPUT_ONE, Ultimate, inputs, output_bucket,
};
use rand::RngExt;
use rand::seq::SliceRandom;

const BATCH: usize = 1024;
/// What the fixed-point output weights can hold.
const MAX_WEIGHT: f32 = 1.98;

/// A row for each input, and then for each stage's output.
type Rows = Vec<[f32; HIDDEN]>;

pub struct Model {
    weights: Rows,
    /// The running mean of each weight's slope, and of its square.
    mean: Rows,
    square: Rows,
    steps: u32,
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
            weights,
            mean: zeros(),
            square: zeros(),
            steps: 0,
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
            let mut slopes = zeros();
            for (position, target) in batch {
                loss += f64::from(self.learn(position, *target, &mut slopes));
            }
            self.step(&slopes, rate);
        }
        loss / samples.len() as f64
    }

    /// Adds a sample's slopes, and returns its square error.
    fn learn(&self, position: &Ultimate, target: f32, slopes: &mut Rows) -> f32 {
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
            slopes[output][index] += error * value * value;
            back[index] = if value < 1.0 {
                error * 2.0 * value * self.weights[output][index]
            } else {
                0.0
            };
        }
        for input in inputs(position) {
            for (slope, back) in slopes[input].iter_mut().zip(&back) {
                *slope += back;
            }
        }
        error * error
    }

    fn step(&mut self, slopes: &Rows, rate: f32) {
        self.steps += 1;
        let forgetting = 1.0 / self.steps.min(1000) as f32;
        let moments = self
            .mean
            .as_flattened_mut()
            .iter_mut()
            .zip(self.square.as_flattened_mut());
        let weights = self
            .weights
            .as_flattened_mut()
            .iter_mut()
            .zip(slopes.as_flattened());
        for ((weight, slope), (mean, square)) in weights.zip(moments) {
            // The small constant keeps an unused weight's moments from becoming slow subnormals.
            *mean += 0.1 * (slope + 1e-12 - *mean);
            *square += forgetting * (slope * slope + 1e-12 - *square);
            *weight =
                (*weight - rate * *mean / (square.sqrt() + 1e-3)).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}
