//! The Adam optimiser.

/// One less β₁.
const MEAN_RATE: f32 = 0.1;
/// Keeps an unused weight's moments from becoming subnormal numbers, which are slow.
const NUDGE: f32 = 1e-12;

pub struct Adam {
    /// The running mean of each weight's gradient, and of its square.
    moments: Vec<(f32, f32)>,
    /// The square is a plain mean over the first steps, which needs no bias correction, and then
    /// decays with β₂ = 1 - 1 / `memory`.
    memory: usize,
    /// A large one holds back the weights that few samples speak for.
    epsilon: f32,
    pub steps: usize,
}

impl Adam {
    pub fn new(weights: usize, memory: usize, epsilon: f32) -> Self {
        Self {
            moments: vec![(0.0, 0.0); weights],
            memory,
            epsilon,
            steps: 0,
        }
    }

    /// Takes one step. `update` gets a weight's index, its value and Adam's normalised gradient,
    /// and returns the new value, so that the learning rate and any decay are the caller's.
    pub fn step(
        &mut self,
        weights: &mut [f32],
        gradient: &[f32],
        update: impl Fn(usize, f32, f32) -> f32,
    ) {
        self.steps += 1;
        let square_rate = 1.0 / self.steps.min(self.memory) as f32;
        let all = weights.iter_mut().zip(gradient).zip(&mut self.moments);
        for (index, ((weight, gradient), (mean, square))) in all.enumerate() {
            *mean += MEAN_RATE * (gradient + NUDGE - *mean);
            *square += square_rate * (gradient * gradient + NUDGE - *square);
            *weight = update(index, *weight, *mean / (square.sqrt() + self.epsilon));
        }
    }
}
