//! The network in floating point, with its slopes and Adam.

use noughts::internals::Rng;
use noughts::internals::network::{
    CLASSES, HEAD_INPUTS, LANES, LINE_FEATURES, POOL_WEIGHT, Parameters, Pools, THREATS, WeightRow,
    add, cell_features, line_features, relu, scale,
};
use noughts::rules::Ruleset;
use rand::RngExt;

use crate::samples::{self, Sample};

const ZERO: WeightRow = [0.0; LANES];
/// Those of 15×15.
const REGIONS_A_SIDE: usize = 5;
const MAX_AREAS: usize = 88;
/// A feature counts in many cells at once, so it takes smaller steps than the head.
const REGION_PACE: f32 = 0.1;
const LINE_PACE: f32 = 0.3;
const DECAY: f32 = 0.02;

/// Longer shapes start with larger numbers.
pub fn by_chance(rng: &mut Rng) -> Parameters {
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

/// A row for each kind of cell, or its slope; by turn.
struct ByKind {
    regions: [Vec<[WeightRow; 2]>; 2],
    lines: [Vec<WeightRow>; 2],
}

impl ByKind {
    fn new() -> Self {
        Self {
            regions: [0, 1].map(|_| vec![[ZERO; 2]; CLASSES.of_cells.len()]),
            lines: [0, 1].map(|_| vec![ZERO; CLASSES.of_lines.len()]),
        }
    }
}

/// For the regions, the windows, the mover's lines and the other's: each area's sum, or its slope.
type ByArea = [[WeightRow; MAX_AREAS]; 4];

pub struct Learner {
    pub parameters: Parameters,
    /// Whether both sides' lines have the same rows.
    is_even_handed: bool,
    pools: Pools,
    empty_board: Vec<u16>,
    rows: ByKind,
    slopes: ByKind,
    means: Vec<WeightRow>,
    squares: Vec<WeightRow>,
    steps: usize,
}

impl Learner {
    pub fn new(parameters: Parameters, rules: Ruleset, is_even_handed: bool) -> Self {
        Self {
            parameters,
            is_even_handed,
            pools: Pools::new(rules),
            empty_board: samples::empty_board(rules),
            rows: ByKind::new(),
            slopes: ByKind::new(),
            means: vec![ZERO; Parameters::ROWS],
            squares: vec![ZERO; Parameters::ROWS],
            steps: 0,
        }
    }

    /// The mean divergence of the network from the targets.
    pub fn loss(&mut self, samples: &[&Sample]) -> f32 {
        self.slope(samples).0
    }

    /// Takes one of `steps` steps, and returns the loss before it.
    pub fn learn(&mut self, batch: &[&Sample], first_step: f32, steps: usize) -> f32 {
        let (loss, slope) = self.slope(batch);
        self.steps += 1;
        let warmth = (self.steps as f32 / 50.0).min(1.0);
        let step = first_step * warmth * (1.0 - self.steps as f32 / steps as f32);
        let memory = self.steps.min(300) as f32;
        for (row, slope) in slope.into_iter().enumerate() {
            let pace = match row {
                _ if row < Parameters::line(0, 0) => REGION_PACE,
                _ if row < Parameters::hidden(0) => LINE_PACE,
                _ => 1.0,
            };
            for (lane, slope) in slope.into_iter().enumerate() {
                // The nudge keeps the averages clear of numbers so small that they are slow.
                let slope = slope + 1e-12;
                let mean = &mut self.means[row][lane];
                let square = &mut self.squares[row][lane];
                *mean += 0.1 * (slope - *mean);
                *square += (slope * slope - *square) / memory;
                let value = &mut self.parameters.0[row][lane];
                *value -= step * (pace * *mean / (square.sqrt() + 0.05) + DECAY * *value);
            }
        }
        loss
    }

    fn slope(&mut self, batch: &[&Sample]) -> (f32, Vec<WeightRow>) {
        let (cell_kinds, line_kinds) = self.kinds_in(batch);
        let mut slope = vec![ZERO; Parameters::ROWS];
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
            for &class in &cell_kinds {
                let sum = |reach| {
                    region_rows(turn, class, reach)
                        .into_iter()
                        .map(value)
                        .fold(ZERO, add)
                };
                self.rows.regions[turn][class] = [sum(0), sum(1)];
                self.slopes.regions[turn][class] = [ZERO; 2];
            }
            for &class in &line_kinds {
                self.rows.lines[turn][class] = line_rows(turn, class).map(value).fold(ZERO, add);
                self.slopes.lines[turn][class] = ZERO;
            }
        }
        let loss: f32 = batch
            .iter()
            .map(|sample| self.visit(sample, &mut slope))
            .sum();
        for turn in 0..2 {
            for &class in &cell_kinds {
                for (reach, &part) in self.slopes.regions[turn][class].iter().enumerate() {
                    for row in region_rows(turn, class, reach) {
                        slope[row] = add(slope[row], part);
                    }
                }
            }
            for &class in &line_kinds {
                for row in line_rows(turn, class) {
                    slope[row] = add(slope[row], self.slopes.lines[turn][class]);
                }
            }
        }
        for feature in (0..LINE_FEATURES).filter(|_| self.is_even_handed) {
            let [own, other] = [0, 1].map(|turn| Parameters::line(turn, feature));
            slope[own] = add(slope[own], slope[other]);
            slope[other] = slope[own];
        }
        (loss / batch.len() as f32, slope)
    }

    /// Most kinds of cell and of line occur in no batch, and need no work.
    fn kinds_in(&self, batch: &[&Sample]) -> (Vec<usize>, Vec<usize>) {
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

    /// Adds a sample's slopes, and returns its loss.
    fn visit(&mut self, sample: &Sample, slope: &mut [WeightRow]) -> f32 {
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
        let hope = 1.0 / (1.0 + (-dot(hidden, output).clamp(-14.0, 14.0)).exp());

        let error = hope - sample.target;
        slope[Parameters::OUTPUT] = add(slope[Parameters::OUTPUT], scale(hidden, error));
        let blame: WeightRow =
            std::array::from_fn(|lane| f32::from(hidden[lane] != 0.0) * error * output[lane]);
        for (row, input) in slope[Parameters::hidden(0)..].iter_mut().zip(inputs) {
            *row = add(*row, scale(blame, input));
        }
        for (sums, weights) in sums.iter_mut().zip(weights.chunks(LANES)) {
            let factors: WeightRow =
                std::array::from_fn(|lane| 2.0 * POOL_WEIGHT * dot(weights[lane], blame));
            for sum in sums {
                let inside = sum.map(|sum| if sum < 1.0 { sum.max(0.0) } else { 0.0 });
                *sum = std::array::from_fn(|lane| inside[lane] * factors[lane]);
            }
        }
        self.hand_back(sample, sums);

        let part = |truth: f32, best_moves: f32| truth * (truth.max(1e-9) / best_moves).ln();
        part(sample.target, hope) + part(1.0 - sample.target, 1.0 - hope)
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
    fn hand_back(&mut self, sample: &Sample, mut slopes: ByArea) {
        slopes[1] = windows(&slopes[1]);
        for change in &sample.changes {
            let (cell, turn) = (usize::from(change.cell), usize::from(change.turn));
            let class = CLASSES.by_code[usize::from(change.code)];
            let empty = CLASSES.by_code[usize::from(self.empty_board[cell])];
            for (class, sign) in [(class, 1.0), (empty, -1.0)] {
                for (reach, sum) in self.slopes.regions[turn][usize::from(class.cell)]
                    .iter_mut()
                    .enumerate()
                {
                    *sum = add(
                        *sum,
                        scale(slopes[reach][usize::from(self.pools.regions[cell])], sign),
                    );
                }
            }
            if class.is_for_lines {
                for (direction, line) in self.pools.lines[cell].into_iter().enumerate() {
                    let sum = &mut self.slopes.lines[turn][class.line(direction)];
                    *sum = add(*sum, slopes[2 + turn][usize::from(line)]);
                }
            }
        }
    }
}

/// Each region with its neighbours. Being symmetrical, it also hands slopes back.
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
