//! The parameters as they are trained, a batch at a time.

use noughts::internals::Rng;
use noughts::internals::network::{HALF, LANES, MAPPING_WIDTH, Parameters, Pools};
use noughts::rules::Ruleset;
use rand::RngExt;

use crate::codebook::{Entry, Sights};
use crate::common::adam::Adam;
use crate::muon;
use crate::pass::{Losses, Pass};
use crate::samples::Sample;

/// Each matrix's learning rate, beside that of the small parts.
const EMBEDDING_RATE: f32 = 0.9;
const MAPPING_RATE: f32 = 0.085;
const HIDDEN_RATE: f32 = 0.6;
const WEIGHT_DECAY: f32 = 0.02;
const WARM_UP_STEPS: f32 = 50.0;
/// Muon trains the first so many of the parts, and Adam the rest.
const MATRICES: usize = 3;

pub fn random_parameters(rng: &mut Rng) -> Parameters {
    let mut set = Parameters::zero();
    let mut fill = |weights: &mut [f32], mean: f32, spread: f32| {
        weights.fill_with(|| mean + spread * rng.random_range(-1.0..1.0));
    };
    // The shapes say the most, and so start with the larger numbers.
    for of_side in set.embedding.chunks_mut(48) {
        let (shapes, halves) = of_side.split_at_mut(16);
        fill(shapes.as_flattened_mut(), 0.0, 0.5);
        fill(halves.as_flattened_mut(), 0.0, 0.07);
    }
    fill(set.mapping[..MAPPING_WIDTH].as_flattened_mut(), 0.0, 0.05);
    // The gates start open.
    let bias = &mut set.mapping[MAPPING_WIDTH];
    fill(&mut bias[HALF..2 * HALF], 0.25, 0.25);
    fill(&mut bias[3 * HALF + LANES..], 0.0, 0.5);
    fill(set.hidden.as_flattened_mut(), 0.0, 0.2);
    fill(&mut set.policy[LANES], 0.0, 0.3);
    fill(&mut set.output, 0.0, 0.1);
    fill(&mut set.window, 0.0, 0.5);
    set
}

/// What the optimisers remember of one set.
struct Memory {
    momentum: Parameters,
    adams: Vec<Adam>,
}

pub struct Learner<'a> {
    pub sets: Vec<Parameters>,
    sights: &'a Sights,
    pass: Box<Pass>,
    memories: Vec<Memory>,
    steps: usize,
}

impl<'a> Learner<'a> {
    pub fn new(sets: Vec<Parameters>, sights: &'a Sights, rules: Ruleset) -> Self {
        let memory = |_| {
            let mut momentum = Parameters::zero();
            let small = momentum.parts().into_iter().skip(MATRICES);
            let adams = small.map(|part| Adam::new(part.len(), 200, 1e-3)).collect();
            Memory { momentum, adams }
        };
        Self {
            memories: sets.iter().map(memory).collect(),
            sets,
            sights,
            pass: Pass::new(Pools::new(rules)),
            steps: 0,
        }
    }

    pub fn losses(&mut self, samples: &[Sample]) -> Losses {
        let (entries, _) = self.sights.forward(&self.sets);
        let mut losses = Losses::default();
        for sample in samples {
            let weights = &self.sets[sample.side % self.sets.len()];
            self.pass.forward(sample, (weights, &entries), &mut losses);
        }
        losses
    }

    /// Of the batch's total loss, which is added to `losses`.
    fn gradients(&mut self, batch: &[Sample], losses: &mut Losses) -> Vec<Parameters> {
        let (entries, layers) = self.sights.forward(&self.sets);
        let mut of_entries = vec![Entry::ZERO; entries.len()];
        let mut gradients = vec![Parameters::zero(); self.sets.len()];
        for sample in batch {
            let set = sample.side % self.sets.len();
            let forwards = (&self.sets[set], &entries[..]);
            self.pass.forward(sample, forwards, losses);
            (self.pass).backward(sample, forwards, (&mut gradients[set], &mut of_entries));
        }
        (self.sights).backward(&self.sets, &layers, &of_entries, &mut gradients);
        gradients
    }

    /// Takes one of `steps` steps, and adds the losses before it.
    pub fn learn(&mut self, batch: &[Sample], first_rate: f32, steps: usize, losses: &mut Losses) {
        let gradients = self.gradients(batch, losses);
        self.steps += 1;
        let warm_up = (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let rate = first_rate * warm_up * (1.0 - self.steps as f32 / steps as f32);
        let each = self.sets.iter_mut().zip(&mut self.memories);
        for ((set, memory), gradient) in each.zip(gradients) {
            memory.step(set, gradient, rate);
        }
    }
}

impl Memory {
    fn step(&mut self, set: &mut Parameters, mut gradient: Parameters, rate: f32) {
        let Parameters {
            embedding,
            mapping,
            hidden,
            ..
        } = &mut self.momentum;
        let rates = [EMBEDDING_RATE, MAPPING_RATE, HIDDEN_RATE].map(|factor| factor * rate);
        muon::step(&mut set.embedding, embedding, &gradient.embedding, rates[0]);
        muon::step(&mut set.mapping, mapping, &gradient.mapping, rates[1]);
        muon::step(&mut set.hidden, hidden, &gradient.hidden, rates[2]);
        let small = set.parts().into_iter().zip(gradient.parts()).skip(MATRICES);
        for ((weights, gradient), adam) in small.zip(&mut self.adams) {
            adam.step(weights, gradient, |_, weight, way| weight - rate * way);
        }
        for weight in set.parts().into_iter().flatten() {
            *weight *= 1.0 - rate * WEIGHT_DECAY;
        }
    }
}

#[cfg(test)]
mod tests {
    use noughts::internals::{Budget, Goal, Limit, Searcher};
    use rand::SeedableRng;

    use super::*;
    use crate::common;
    use crate::pass::POLICY_SHARE;
    use crate::samples::Reader;

    const GAME: &str = "h8 i9 h9:90 h10:-60 j8:200 g8:-150 i7:10 g9:40 k6:-300 l5:250";

    fn total(losses: Losses) -> f32 {
        losses.value as f32 + POLICY_SHARE * losses.policy as f32
    }

    fn start(reader: &Reader, sets: usize) -> Learner<'_> {
        let mut rng = Rng::seed_from_u64(1);
        let sets = (0..sets).map(|_| random_parameters(&mut rng)).collect();
        Learner::new(sets, &reader.sights, common::gomoku())
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        for sets in [1, 2] {
            let reader = Reader::new(common::gomoku(), sets, 0.8);
            let (mut learner, batch) = (start(&reader, sets), reader.read(GAME));
            // Some weights begin at zero, where no gradient passes through them.
            (0..5).for_each(|_| learner.learn(&batch, 0.05, 100, &mut Losses::default()));
            let mut gradients = learner.gradients(&batch, &mut Losses::default());
            for (part, gradient) in gradients[sets - 1].parts().into_iter().enumerate() {
                common::assert_gradient(gradient, 3e-4, |index, change| {
                    let before = learner.sets[sets - 1].parts()[part][index];
                    learner.sets[sets - 1].parts()[part][index] += change;
                    let loss = total(learner.losses(&batch));
                    learner.sets[sets - 1].parts()[part][index] = before;
                    loss
                });
            }
        }
    }

    #[test]
    fn the_trainer_judges_a_position_as_the_engine_does() {
        let files: [(_, &[u8]); 2] = [
            ("standard", include_bytes!("../../assets/gomoku.bin")),
            ("renju", include_bytes!("../../assets/renju.bin")),
        ];
        for (variant, file) in files {
            let (rules, sets) = (common::five_in_a_row(variant), Parameters::read(file));
            let (reader, moves) = (
                Reader::new(rules, sets.len(), 0.0),
                common::read_game(GAME).0,
            );
            // With no depth, a search gives the static score and the policy's first move.
            let unsearched = |count: usize| {
                let goal = Goal {
                    depth: 0,
                    ..Goal::BEST
                };
                let position = common::position(rules, &moves[..count]);
                let (cell, score) = Searcher::default()
                    .search(&position, goal, &Budget::new(Limit::None))
                    .lines[0];
                let played: String = moves[..count]
                    .iter()
                    .map(|cell| format!("{cell} "))
                    .collect();
                format!("{played}{cell}:{score}\n")
            };
            let samples = reader.read(&(2..moves.len()).map(unsearched).collect::<String>());
            let losses = Learner::new(sets, &reader.sights, rules).losses(&samples);
            assert!(
                losses.positions > 4.0 && losses.value / losses.positions < 2e-4,
                "{}",
                losses.value
            );
            assert!(losses.hits > losses.choices / 2.0);
        }
    }

    #[test]
    fn training_fits_a_few_positions() {
        let reader = Reader::new(common::gomoku(), 1, 0.8);
        let (mut learner, batch) = (start(&reader, 1), reader.read(GAME));
        let before = total(learner.losses(&batch));
        (0..80).for_each(|_| learner.learn(&batch, 0.005, 80, &mut Losses::default()));
        assert!(total(learner.losses(&batch)) < before / 4.0);
    }
}
