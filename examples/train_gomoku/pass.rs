//! One position through the network in floating point, forwards and backwards.

use noughts::internals::network::{
    CellInput, LANES, POLICY_WEIGHT, Parameters, Pools, THREATS, TOTAL_WEIGHT, TOTALS, add_scaled,
    dot, relu,
};

use crate::codebook::Entry;
use crate::samples::Sample;
use crate::vector::Vector;

/// The regions of a 15×15 board, along a side and in all, and its regions and lines together.
const REGIONS_A_SIDE: usize = 5;
const REGIONS: usize = REGIONS_A_SIDE * REGIONS_A_SIDE;
const POOLS: usize = REGIONS + 88;
const CELLS: usize = 15 * 15;
/// What the policy's loss counts for beside the value's.
pub const POLICY_SHARE: f32 = 0.07;

/// Sums over some positions.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub positions: f64,
    /// The Kullback–Leibler divergence of the value from its target.
    pub value: f64,
    /// The positions that have a best move.
    pub choices: f64,
    /// The cross-entropy of the policy.
    pub policy: f64,
    /// How often the policy puts the best move first.
    pub hits: f64,
}

/// All that the backward pass needs of the forward one.
pub struct Pass {
    pools: Pools,
    /// By the index of the sample's cell.
    features: [Vector; CELLS],
    sums: [Vector; POOLS],
    windows: [Vector; REGIONS],
    totals: [Vector; TOTALS],
    hidden: Vector,
    predicted: f32,
    policy_weights: Vector,
    /// For each move: its cell, its lanes before their ReLU, and its logit, which becomes its chance.
    moves: Vec<CellInput>,
    policy_lanes: [Vector; CELLS],
    chances: Vec<f32>,
    best: usize,
}

impl Pass {
    pub fn new(pools: Pools) -> Box<Self> {
        assert_eq!(pools.count, POOLS, "training is on 15×15");
        Box::new(Self {
            pools,
            features: [Vector::ZERO; CELLS],
            sums: [Vector::ZERO; POOLS],
            windows: [Vector::ZERO; REGIONS],
            totals: [Vector::ZERO; TOTALS],
            hidden: Vector::ZERO,
            predicted: 0.0,
            policy_weights: Vector::ZERO,
            moves: Vec::new(),
            policy_lanes: [Vector::ZERO; CELLS],
            chances: Vec::new(),
            best: 0,
        })
    }

    #[inline(always)]
    fn region(&self, cell: &CellInput) -> usize {
        self.pools.regions[usize::from(cell.cell)].into()
    }

    /// The cell's pattern and its line, in each direction.
    #[inline(always)]
    fn lines(&self, cell: &CellInput) -> [(usize, usize); 4] {
        let lines = self.pools.lines[usize::from(cell.cell)];
        [0, 1, 2, 3].map(|way| (cell.patterns[way].into(), lines[way].into()))
    }

    pub fn forward(
        &mut self,
        sample: &Sample,
        (weights, entries): (&Parameters, &[Entry]),
        losses: &mut Losses,
    ) {
        self.sum(sample, entries);
        self.value(sample, weights);
        let part = |truth: f32, guess: f32| truth * (truth.max(1e-9) / guess).ln();
        let (target, predicted) = (sample.target, self.predicted);
        losses.positions += 1.0;
        losses.value += f64::from(part(target, predicted) + part(1.0 - target, 1.0 - predicted));
        self.moves.clear();
        if let Some(best) = sample.best {
            self.policy(sample, best, weights, entries);
            let chance = self.chances[self.best];
            losses.choices += 1.0;
            losses.policy -= f64::from(chance.ln());
            losses.hits += f64::from(self.chances.iter().all(|&other| other <= chance));
        }
    }

    fn sum(&mut self, sample: &Sample, entries: &[Entry]) {
        self.sums.fill(Vector::ZERO);
        for (index, cell) in sample.cells.iter().enumerate() {
            let (mut features, mut region) = (Vector::ZERO, Vector::ZERO);
            for (pattern, _) in self.lines(cell) {
                features += entries[pattern].features;
                region += entries[pattern].region;
            }
            for (pattern, line) in self.lines(cell) {
                self.sums[line] += features * entries[pattern].line_gate;
            }
            self.sums[self.region(cell)] += region + features.screlu();
            self.features[index] = features;
        }
        self.windows = windows(&self.sums);
    }

    fn value(&mut self, sample: &Sample, weights: &Parameters) {
        let [mut plain, mut near, mut wide, mut above, mut below] = [Vector::ZERO; TOTALS];
        for (&region, window) in self.sums.iter().zip(&self.windows) {
            plain += region * 0.25;
            near += (region * 0.5).screlu();
            wide += window.screlu();
        }
        for &line in &self.sums[REGIONS..] {
            above += line.screlu();
            below += (line * -1.0).screlu();
        }
        self.totals = [plain, near, wide, above, below];
        let mut layer = [0.0; LANES];
        for (row, input) in weights.hidden.iter().zip(self.inputs(sample)) {
            add_scaled(&mut layer, row, input);
        }
        self.hidden = Vector(relu(layer));
        let logit = dot(&self.hidden.0, &weights.output).clamp(-14.0, 14.0);
        self.predicted = 1.0 / (1.0 + (-logit).exp());
    }

    /// Of the value's hidden layer.
    fn inputs(&self, sample: &Sample) -> [f32; TOTALS * LANES + THREATS + 1] {
        let mut inputs = [1.0; TOTALS * LANES + THREATS + 1];
        for (part, &total) in inputs.as_chunks_mut().0.iter_mut().zip(&self.totals) {
            *part = (total * TOTAL_WEIGHT).0;
        }
        for threat in 0..THREATS {
            inputs[TOTALS * LANES + threat] = f32::from(sample.threats >> threat & 1);
        }
        inputs
    }

    fn policy(&mut self, sample: &Sample, best: usize, weights: &Parameters, entries: &[Entry]) {
        let mut policy_weights = weights.policy[LANES];
        for (row, unit) in weights.policy.iter().zip(self.hidden.0) {
            add_scaled(&mut policy_weights, row, unit);
        }
        self.policy_weights = Vector(policy_weights);
        let is_move = |cell: &&CellInput| cell.nearness.is_some();
        self.best = sample.cells[..best].iter().filter(is_move).count();
        self.moves.extend(sample.cells.iter().filter(is_move));
        self.chances.clear();
        for (index, cell) in self.moves.iter().enumerate() {
            let mut lanes = self.windows[self.region(cell)] * Vector(weights.window);
            for (pattern, line) in self.lines(cell) {
                lanes += entries[pattern].policy + self.sums[line] * entries[pattern].policy_gate;
            }
            self.policy_lanes[index] = lanes;
            let [last, earlier] = cell.nearness.unwrap_or_default().map(usize::from);
            let nearness = weights.nearness[0][last] + weights.nearness[1][earlier];
            let logit = POLICY_WEIGHT * dot(&lanes.relu().0, &policy_weights) + nearness;
            self.chances.push(logit);
        }
        softmax(&mut self.chances);
    }

    /// Adds the gradients of the sample that has just gone forwards.
    pub fn backward(
        &self,
        sample: &Sample,
        forwards: (&Parameters, &[Entry]),
        (gradient, of_entries): (&mut Parameters, &mut [Entry]),
    ) {
        let mut above = Gradients {
            sums: [Vector::ZERO; POOLS],
            windows: [Vector::ZERO; REGIONS],
            hidden: Vector::ZERO,
        };
        if sample.best.is_some() {
            self.policy_backward(forwards, (gradient, of_entries), &mut above);
        }
        self.value_backward(sample, forwards.0, gradient, &mut above);
        for (sum, part) in above.sums.iter_mut().zip(windows(&above.windows)) {
            *sum += part;
        }
        for (cell, &features) in sample.cells.iter().zip(&self.features) {
            let of_region = above.sums[self.region(cell)];
            let mut of_features = features.screlu_gradient(of_region);
            for (pattern, line) in self.lines(cell) {
                of_features += above.sums[line] * forwards.1[pattern].line_gate;
            }
            for (pattern, line) in self.lines(cell) {
                let entry = &mut of_entries[pattern];
                entry.features += of_features;
                entry.line_gate += above.sums[line] * features;
                entry.region += of_region;
            }
        }
    }

    fn policy_backward(
        &self,
        (weights, entries): (&Parameters, &[Entry]),
        (gradient, of_entries): (&mut Parameters, &mut [Entry]),
        above: &mut Gradients,
    ) {
        let (mut of_weights, mut of_window) = (Vector::ZERO, Vector::ZERO);
        for (index, (cell, &lanes)) in self.moves.iter().zip(&self.policy_lanes).enumerate() {
            let error = POLICY_SHARE * (self.chances[index] - f32::from(index == self.best));
            for (age, kind) in cell.nearness.unwrap_or_default().into_iter().enumerate() {
                gradient.nearness[age][usize::from(kind)] += error;
            }
            of_weights += lanes.relu() * (POLICY_WEIGHT * error);
            let of_lanes = lanes.where_positive(self.policy_weights * (POLICY_WEIGHT * error));
            of_window += of_lanes * self.windows[self.region(cell)];
            above.windows[self.region(cell)] += of_lanes * Vector(weights.window);
            for (pattern, line) in self.lines(cell) {
                of_entries[pattern].policy += of_lanes;
                of_entries[pattern].policy_gate += of_lanes * self.sums[line];
                above.sums[line] += of_lanes * entries[pattern].policy_gate;
            }
        }
        add_scaled(&mut gradient.window, &of_window.0, 1.0);
        add_scaled(&mut gradient.policy[LANES], &of_weights.0, 1.0);
        for unit in 0..LANES {
            add_scaled(
                &mut gradient.policy[unit],
                &of_weights.0,
                self.hidden.0[unit],
            );
            above.hidden.0[unit] = dot(&weights.policy[unit], &of_weights.0);
        }
    }

    fn value_backward(
        &self,
        sample: &Sample,
        weights: &Parameters,
        gradient: &mut Parameters,
        above: &mut Gradients,
    ) {
        let error = self.predicted - sample.target;
        add_scaled(&mut gradient.output, &self.hidden.0, error);
        let of_hidden = above.hidden + Vector(weights.output) * error;
        let of_layer = (self.hidden * self.hidden).where_positive(of_hidden).0;
        for (row, input) in gradient.hidden.iter_mut().zip(self.inputs(sample)) {
            add_scaled(row, &of_layer, input);
        }
        let mut of_totals = [Vector::ZERO; TOTALS];
        let lanes = of_totals.iter_mut().flat_map(|total| &mut total.0);
        for (lane, row) in lanes.zip(&weights.hidden) {
            *lane = TOTAL_WEIGHT * dot(row, &of_layer);
        }
        let [plain, near, wide, positive, negative] = of_totals;
        for region in 0..REGIONS {
            let of_square = (self.sums[region] * 0.5).screlu_gradient(near);
            above.sums[region] += plain * 0.25 + of_square * 0.5;
            above.windows[region] += self.windows[region].screlu_gradient(wide);
        }
        for (sum, &line) in above.sums.iter_mut().zip(&self.sums).skip(REGIONS) {
            *sum += line.screlu_gradient(positive) + (line * -1.0).screlu_gradient(negative) * -1.0;
        }
    }
}

/// Of the fields of [`Pass`] that have the same names.
struct Gradients {
    sums: [Vector; POOLS],
    windows: [Vector; REGIONS],
    hidden: Vector,
}

/// An eighth of each region's sum with its neighbours. Being symmetrical, it also serves the backward pass.
fn windows(regions: &[Vector]) -> [Vector; REGIONS] {
    let spread = |from: &[Vector], step: usize| {
        let mut spread = [Vector::ZERO; REGIONS];
        for (region, sum) in spread.iter_mut().enumerate() {
            let along = region / step % REGIONS_A_SIDE;
            *sum = from[region];
            if along > 0 {
                *sum += from[region - step];
            }
            if along + 1 < REGIONS_A_SIDE {
                *sum += from[region + step];
            }
        }
        spread
    };
    spread(&spread(regions, 1), REGIONS_A_SIDE).map(|sum| sum * 0.125)
}

fn softmax(logits: &mut [f32]) {
    /// Smaller chances would lead to subnormal numbers, which are slow.
    const LEAST: f32 = -20.0;
    let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in logits.iter_mut() {
        *logit = (*logit - greatest).max(LEAST).exp();
    }
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|chance| *chance /= total);
}
