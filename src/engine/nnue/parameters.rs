//! The network's trained numbers, and their file.

use super::patterns::{INPUTS, View};
use crate::engine::bits::Bits;
use crate::engine::board::weights::NEARNESS_KINDS;

/// The width of a vector.
pub const LANES: usize = 32;
/// The lanes of one side's view.
pub const HALF: usize = LANES / 2;
/// The width of the mapping network's hidden layer.
pub const MAPPING_WIDTH: usize = 96;
/// A half of each of the three vectors that are summed, and the two vectors of the policy.
pub const MAPPING_OUTPUTS: usize = 3 * HALF + 2 * LANES;
/// The mapping's outputs are clipped to this, so that four of them fit in a lane.
pub const MAX_OUTPUT: f32 = 1.999;
/// The totals of the regions; and of the squares of regions, windows, and lines above and below zero.
pub const TOTALS: usize = 5;
/// The kinds of threat whose presence is an input, for both sides.
pub const THREATS: usize = 10;
/// What a total counts for as an input.
pub const TOTAL_WEIGHT: f32 = 0.25;
/// What the policy's sum counts for, in logits.
pub const POLICY_WEIGHT: f32 = 4.0;
/// A file holds little-endian `i16`, in which this stands for 1.
pub const STORED_ONE: f32 = 4096.0;

/// One number for each lane. In the parameters, the first half is the view of the side to move.
pub type Row = [f32; LANES];

/// For one side: how it sees a pattern, and how a position is judged when it is to move.
#[derive(Clone)]
pub struct Parameters {
    /// The mapping's first layer, by input.
    pub embedding: Vec<[f32; MAPPING_WIDTH]>,
    /// Its second layer, and last its bias.
    pub mapping: Vec<[f32; MAPPING_OUTPUTS]>,
    /// The value's hidden layer: for each lane of each total, for each threat, and last its bias.
    pub hidden: Vec<Row>,
    /// From that layer to the weights of the policy's lanes, and last their bias.
    pub policy: Vec<Row>,
    /// From that layer to the value.
    pub output: Row,
    /// What a cell's window counts for in its policy.
    pub window: Row,
    /// The policy's logits for where a cell lies from the last move, and from the one before.
    pub nearness: [[f32; NEARNESS_KINDS]; 2],
}

/// One side's view of a pattern, as the mapping gives it.
pub struct Mapped {
    /// What the pattern adds to its cell's features.
    pub features: [f32; HALF],
    /// What the cell's features are multiplied by, on their way into the pattern's line.
    pub line_gate: [f32; HALF],
    /// What the pattern adds to its cell's region.
    pub region: [f32; HALF],
    /// What it adds to its cell's policy.
    pub policy: Row,
    /// What its line is multiplied by, on the way into the cell's policy.
    pub policy_gate: Row,
}

impl Mapped {
    #[inline(always)]
    pub fn new(outputs: &[f32; MAPPING_OUTPUTS]) -> Self {
        #[inline(always)]
        fn part<const N: usize>(outputs: &[f32], start: usize) -> [f32; N] {
            let mut part = [0.0; N];
            for (value, output) in part.iter_mut().zip(&outputs[start..]) {
                *value = output.clamp(-MAX_OUTPUT, MAX_OUTPUT);
            }
            part
        }
        Self {
            features: part(outputs, 0),
            line_gate: part(outputs, HALF),
            region: part(outputs, 2 * HALF),
            policy: part(outputs, 3 * HALF),
            policy_gate: part(outputs, 3 * HALF + LANES),
        }
    }
}

impl Parameters {
    pub fn zero() -> Self {
        Self {
            embedding: vec![[0.0; MAPPING_WIDTH]; INPUTS],
            mapping: vec![[0.0; MAPPING_OUTPUTS]; MAPPING_WIDTH + 1],
            hidden: vec![[0.0; LANES]; TOTALS * LANES + THREATS + 1],
            policy: vec![[0.0; LANES]; LANES + 1],
            output: [0.0; LANES],
            window: [0.0; LANES],
            nearness: Default::default(),
        }
    }

    /// Each field's numbers, in the order of the file.
    pub fn parts(&mut self) -> [&mut [f32]; 7] {
        [
            self.embedding.as_flattened_mut(),
            self.mapping.as_flattened_mut(),
            self.hidden.as_flattened_mut(),
            self.policy.as_flattened_mut(),
            &mut self.output,
            &mut self.window,
            self.nearness.as_flattened_mut(),
        ]
    }

    /// The sets in a file.
    pub fn read(file: &[u8]) -> Vec<Self> {
        let mut numbers = file.as_chunks().0;
        let mut sets = Vec::new();
        while !numbers.is_empty() {
            let mut set = Self::zero();
            for part in set.parts() {
                let (stored, rest) = numbers.split_at(part.len());
                for (weight, &pair) in part.iter_mut().zip(stored) {
                    *weight = f32::from(i16::from_le_bytes(pair)) / STORED_ONE;
                }
                numbers = rest;
            }
            sets.push(set);
        }
        sets
    }

    /// What [`Self::read`] reads.
    #[cfg(feature = "internals")]
    pub fn write(sets: &mut [Self]) -> Vec<u8> {
        let numbers = sets.iter_mut().flat_map(Self::parts).flatten();
        numbers
            .flat_map(|number| ((*number * STORED_ONE).round() as i16).to_le_bytes())
            .collect()
    }

    /// The mapping's hidden layer before its ReLU, and its outputs before they are clipped.
    #[inline(always)]
    pub fn map(&self, view: View) -> ([f32; MAPPING_WIDTH], [f32; MAPPING_OUTPUTS]) {
        let mut hidden = [0.0; MAPPING_WIDTH];
        for input in view {
            add_scaled(&mut hidden, &self.embedding[input], 1.0);
        }
        let mut outputs = self.mapping[MAPPING_WIDTH];
        for unit in active_units(&hidden).iter() {
            add_scaled(&mut outputs, &self.mapping[unit], hidden[unit]);
        }
        (hidden, outputs)
    }
}

/// Those that pass the ReLU. They are found first, since a branch on each could not be predicted.
#[inline(always)]
pub fn active_units(hidden: &[f32; MAPPING_WIDTH]) -> Bits<2> {
    let mut active = Bits::EMPTY;
    for (word, units) in active.0.iter_mut().zip(hidden.chunks(64)) {
        for (bit, &unit) in units.iter().enumerate() {
            *word |= u64::from(unit > 0.0) << bit;
        }
    }
    active
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for lane in 0..N {
        sum[lane] += row[lane] * factor;
    }
}

/// Adds in an order that suits vectors, and that is the same on every processor.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The activation of the value's hidden layer. Lane 0 passes as it is, and gives the inputs a direct path.
#[inline(always)]
pub fn relu(mut row: Row) -> Row {
    let direct = row[0];
    for value in &mut row {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    row[0] = direct;
    row
}
