//! The network in floating point, with its gradient.

use noughts::internals::Rng;
use noughts::internals::network::{
    CLASSES, HEAD_INPUTS, LANES, LINE_FEATURES, POOL_WEIGHT, Parameters, Pools, THREATS, WeightRow,
    add, cell_features, line_features, relu, scale,
};
use noughts::rules::Ruleset;
use rand::RngExt;

use crate::common::adam::Adam;
use crate::samples::{self, Sample};

const ZERO: WeightRow = [0.0; LANES];
/// A 15×15 board has this many regions along each side.
const REGIONS_A_SIDE: usize = 5;
const MAX_AREAS: usize = 88;
/// A feature counts in many cells at once, so it takes smaller steps than the head.
const REGION_RATE: f32 = 0.1;
const LINE_RATE: f32 = 0.3;
const WEIGHT_DECAY: f32 = 0.02;

/// Longer shapes start with larger numbers.
pub fn random_parameters(rng: &mut Rng) -> Parameters {
    let mut rows = vec![ZERO; Parameters::ROWS];
    let mut around =
        |mean: f32, spread: f32| ZERO.map(|_| mean + spread * rng.random_range(-1.0..1.0));
    for turn in 0..2 {
        for shape in 4..16 {
            for reach in 0..2 {
                rows[Parameters::region(turn, shape) + reach] = around(0.0, 0.002 * shape as f32);
            }
        }
    }
    for feature in (16..LINE_FEATURES).filter(|feature| feature % 16 > 5) {
        rows[Parameters::line(0, feature)] = around(0.03, 0.1);
        rows[Parameters::line(1, feature)] = rows[Parameters::line(0, feature)];
    }
    rows[Parameters::hidden(0)..].fill_with(|| around(0.0, 0.2));
    Parameters(rows)
}

/// A row for each class of cell, or its gradient; by turn.
struct ByClass {
    regions: [Vec<[WeightRow; 2]>; 2],
    lines: [Vec<WeightRow>; 2],
}

impl ByClass {
    fn new() -> Self {
        Self {
            regions: [0, 1].map(|_| vec![[ZERO; 2]; CLASSES.of_cells.len()]),
            lines: [0, 1].map(|_| vec![ZERO; CLASSES.of_lines.len()]),
        }
    }
}

/// For the regions, the windows, the mover's lines and the other's: each area's sum, or its gradient.
type ByArea = [[WeightRow; MAX_AREAS]; 4];

pub struct Learner {
    pub parameters: Parameters,
    /// Whether both sides' lines have the same rows.
    shares_line_weights: bool,
    pools: Pools,
    empty_board: Vec<u16>,
    rows: ByClass,
    gradients: ByClass,
    adam: Adam,
}

impl Learner {
    pub fn new(parameters: Parameters, rules: Ruleset, shares_line_weights: bool) -> Self {
        Self {
            parameters,
            shares_line_weights,
            pools: Pools::new(rules),
            empty_board: samples::empty_board(rules),
            rows: ByClass::new(),
            gradients: ByClass::new(),
            adam: Adam::new(Parameters::ROWS * LANES, 300, 0.05),
        }
    }

    /// The mean Kullback–Leibler divergence of the network from the targets.
    pub fn loss(&mut self, samples: &[&Sample]) -> f32 {
        self.gradient(samples).0
    }

    /// Takes one of `steps` steps, and returns the loss before it.
    pub fn learn(&mut self, batch: &[&Sample], first_rate: f32, steps: usize) -> f32 {
        let (loss, gradient) = self.gradient(batch);
        let number = (self.adam.steps + 1) as f32;
        let warm_up = (number / 50.0).min(1.0);
        let rate = first_rate * warm_up * (1.0 - number / steps as f32);
        let weights = self.parameters.0.as_flattened_mut();
        self.adam.step(
            weights,
            gradient.as_flattened(),
            |index, weight, direction| {
                let factor = match index / LANES {
                    row if row < Parameters::line(0, 0) => REGION_RATE,
                    row if row < Parameters::hidden(0) => LINE_RATE,
                    _ => 1.0,
                };
                weight - rate * (factor * direction + WEIGHT_DECAY * weight)
            },
        );
        loss
    }

    /// The mean loss, and the gradient of the total.
    fn gradient(&mut self, batch: &[&Sample]) -> (f32, Vec<WeightRow>) {
        let (cell_classes, line_classes) = self.classes_in(batch);
        let mut gradient = vec![ZERO; Parameters::ROWS];
        let region_rows = |turn, class: usize, reach| {
            cell_features(CLASSES.of_cells[class])
                .map(|feature| Parameters::region(turn, feature) + reach)
        };
        let line_rows = |turn, class: usize| {
            line_features(CLASSES.of_lines[class])
                .map(move |feature| Parameters::line(turn, feature))
        };
        let value = |row: usize| self.parameters.0[row];
        for turn in 0..2 {
            for &class in &cell_classes {
                let sum = |reach| {
                    region_rows(turn, class, reach)
                        .into_iter()
                        .map(value)
                        .fold(ZERO, add)
                };
                self.rows.regions[turn][class] = [sum(0), sum(1)];
                self.gradients.regions[turn][class] = [ZERO; 2];
            }
            for &class in &line_classes {
                self.rows.lines[turn][class] = line_rows(turn, class).map(value).fold(ZERO, add);
                self.gradients.lines[turn][class] = ZERO;
            }
        }
        let loss: f32 = batch
            .iter()
            .map(|sample| self.forward_and_backward(sample, &mut gradient))
            .sum();
        for turn in 0..2 {
            for &class in &cell_classes {
                for (reach, &part) in self.gradients.regions[turn][class].iter().enumerate() {
                    for row in region_rows(turn, class, reach) {
                        gradient[row] = add(gradient[row], part);
                    }
                }
            }
            for &class in &line_classes {
                for row in line_rows(turn, class) {
                    gradient[row] = add(gradient[row], self.gradients.lines[turn][class]);
                }
            }
        }
        let shared = if self.shares_line_weights {
            LINE_FEATURES
        } else {
            0
        };
        for feature in 0..shared {
            let [own, other] = [0, 1].map(|turn| Parameters::line(turn, feature));
            gradient[own] = add(gradient[own], gradient[other]);
            gradient[other] = gradient[own];
        }
        (loss / batch.len() as f32, gradient)
    }

    /// Most classes of cell and of line occur in no batch, and need no work.
    fn classes_in(&self, batch: &[&Sample]) -> (Vec<usize>, Vec<usize>) {
        let mut cells = vec![false; CLASSES.of_cells.len()];
        let changed = batch
            .iter()
            .flat_map(|sample| &sample.changes)
            .map(|change| change.code);
        for code in changed.chain(self.empty_board.iter().copied()) {
            cells[usize::from(CLASSES.by_code[usize::from(code)].cell)] = true;
        }
        let has = |code: u16| cells[usize::from(CLASSES.by_code[usize::from(code)].cell)];
        let lines = (0..CLASSES.of_lines.len())
            .filter(|&class| CLASSES.of_lines[class] != 0 && has(CLASSES.of_lines[class]));
        (
            (0..cells.len()).filter(|&class| cells[class]).collect(),
            lines.collect(),
        )
    }

    /// Adds a sample's gradients, and returns its loss.
    fn forward_and_backward(&mut self, sample: &Sample, gradient: &mut [WeightRow]) -> f32 {
        let mut sums = self.sums(sample);
        let mut inputs = [1.0; HEAD_INPUTS];
        for (totals, sums) in inputs.as_chunks_mut().0.iter_mut().zip(&sums) {
            let square = |sum: &WeightRow| sum.map(|sum| sum.clamp(0.0, 1.0).powi(2));
            *totals = scale(sums.iter().map(square).fold(ZERO, add), POOL_WEIGHT);
        }
        for threat in 0..THREATS {
            inputs[4 * LANES + threat] = f32::from(sample.threats >> threat & 1);
        }
        let weights = &self.parameters.0[Parameters::hidden(0)..][..HEAD_INPUTS];
        let output = self.parameters.0[Parameters::OUTPUT];
        let weighed = weights
            .iter()
            .zip(inputs)
            .map(|(&row, input)| scale(row, input));
        let hidden = relu(weighed.fold(ZERO, add));
        let predicted = 1.0 / (1.0 + (-dot(hidden, output).clamp(-14.0, 14.0)).exp());

        let error = predicted - sample.target;
        gradient[Parameters::OUTPUT] = add(gradient[Parameters::OUTPUT], scale(hidden, error));
        let hidden_gradient: WeightRow =
            std::array::from_fn(|lane| f32::from(hidden[lane] != 0.0) * error * output[lane]);
        for (row, input) in gradient[Parameters::hidden(0)..].iter_mut().zip(inputs) {
            *row = add(*row, scale(hidden_gradient, input));
        }
        for (sums, weights) in sums.iter_mut().zip(weights.chunks(LANES)) {
            let factors: WeightRow =
                std::array::from_fn(|lane| 2.0 * POOL_WEIGHT * dot(weights[lane], hidden_gradient));
            for sum in sums {
                let inside = sum.map(|sum| if sum < 1.0 { sum.max(0.0) } else { 0.0 });
                *sum = std::array::from_fn(|lane| inside[lane] * factors[lane]);
            }
        }
        self.backward_through_sums(sample, sums);

        let part = |truth: f32, guess: f32| truth * (truth.max(1e-9) / guess).ln();
        part(sample.target, predicted) + part(1.0 - sample.target, 1.0 - predicted)
    }

    fn sums(&self, sample: &Sample) -> ByArea {
        let mut sums = [[ZERO; MAX_AREAS]; 4];
        for change in &sample.changes {
            let (cell, turn) = (usize::from(change.cell), usize::from(change.turn));
            let class = CLASSES.by_code[usize::from(change.code)];
            let empty = CLASSES.by_code[usize::from(self.empty_board[cell])];
            let given = self.rows.regions[turn][usize::from(class.cell)];
            let taken = self.rows.regions[turn][usize::from(empty.cell)];
            for reach in 0..2 {
                let sum = &mut sums[reach][usize::from(self.pools.regions[cell])];
                *sum = add(*sum, add(given[reach], scale(taken[reach], -1.0)));
            }
            if class.is_for_lines {
                for (direction, line) in self.pools.lines[cell].into_iter().enumerate() {
                    let sum = &mut sums[2 + turn][usize::from(line)];
                    *sum = add(*sum, self.rows.lines[turn][class.line(direction)]);
                }
            }
        }
        sums[1] = windows(&sums[1]);
        sums
    }

    /// The steps of [`Self::sums`], backwards.
    fn backward_through_sums(&mut self, sample: &Sample, mut gradients: ByArea) {
        gradients[1] = windows(&gradients[1]);
        for change in &sample.changes {
            let (cell, turn) = (usize::from(change.cell), usize::from(change.turn));
            let class = CLASSES.by_code[usize::from(change.code)];
            let empty = CLASSES.by_code[usize::from(self.empty_board[cell])];
            for (class, sign) in [(class, 1.0), (empty, -1.0)] {
                for (reach, sum) in self.gradients.regions[turn][usize::from(class.cell)]
                    .iter_mut()
                    .enumerate()
                {
                    *sum = add(
                        *sum,
                        scale(
                            gradients[reach][usize::from(self.pools.regions[cell])],
                            sign,
                        ),
                    );
                }
            }
            if class.is_for_lines {
                for (direction, line) in self.pools.lines[cell].into_iter().enumerate() {
                    let sum = &mut self.gradients.lines[turn][class.line(direction)];
                    *sum = add(*sum, gradients[2 + turn][usize::from(line)]);
                }
            }
        }
    }
}

/// Each region with its neighbours. Being symmetrical, it also serves the backward pass.
fn windows(regions: &[WeightRow; MAX_AREAS]) -> [WeightRow; MAX_AREAS] {
    let around = |at: usize| at.saturating_sub(1)..(at + 2).min(REGIONS_A_SIDE);
    let mut windows = [ZERO; MAX_AREAS];
    for row in 0..REGIONS_A_SIDE {
        for col in 0..REGIONS_A_SIDE {
            let parts = around(row)
                .flat_map(|row| around(col).map(move |col| regions[row * Pools::STRIDE + col]));
            windows[row * Pools::STRIDE + col] = parts.fold(ZERO, add);
        }
    }
    windows
}

fn dot(a: WeightRow, b: WeightRow) -> f32 {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::common;

    const GAME: &str = "h8 i9 h9:90 h10:-60 j8:200 g8:-150 i7:10 g9:40 k6:-300 l5:250";

    fn start() -> (Learner, Vec<Sample>) {
        let parameters = random_parameters(&mut Rng::seed_from_u64(1));
        let learner = Learner::new(parameters, common::gomoku(), false);
        (learner, samples::read(common::gomoku(), GAME, 0.8))
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (mut learner, samples) = start();
        let batch: Vec<&Sample> = samples.iter().collect();
        let (_, gradient) = learner.gradient(&batch);
        // The three parts differ so much in size that each needs its own step and tolerance.
        let parts = [
            0,
            Parameters::line(0, 0),
            Parameters::hidden(0),
            Parameters::ROWS,
        ];
        for (part, step) in parts.windows(2).zip([1e-4, 1e-3, 1e-3]) {
            let gradient = gradient[part[0]..part[1]].as_flattened();
            common::assert_gradient(gradient, step, |index, change| {
                let (row, lane) = (part[0] + index / LANES, index % LANES);
                let before = learner.parameters.0[row][lane];
                learner.parameters.0[row][lane] += change;
                let loss = learner.loss(&batch) * batch.len() as f32;
                learner.parameters.0[row][lane] = before;
                loss
            });
        }
    }

    #[test]
    fn training_fits_a_few_positions() {
        let (mut learner, samples) = start();
        let batch: Vec<&Sample> = samples.iter().collect();
        let before = learner.loss(&batch);
        for _ in 0..150 {
            learner.learn(&batch, 0.03, 150);
        }
        assert!(learner.loss(&batch) < before / 4.0);
    }
}
