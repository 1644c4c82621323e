//! The network's trained numbers, as rows of one width, and their file.

use super::classes::LINE_FEATURES;
use crate::engine::board::weights::CELL_FEATURES;

/// The width of a row.
pub const LANES: usize = 16;
/// The kinds of threat whose presence is an input, for both sides.
pub const THREATS: usize = 10;
/// The totals of the regions, the windows and each side's lines; the threats; and a constant.
pub const HEAD_INPUTS: usize = 4 * LANES + THREATS + 1;
/// What one clipped and squared sum adds to its total, at most.
pub const POOL_WEIGHT: f32 = 0.25;
/// A file holds little-endian `i16`, in which this stands for 1.
pub const STORED_ONE: f32 = 4096.0;

/// One number for each lane.
pub type WeightRow = [f32; LANES];

/// For one side to move. A `turn` is 0 for that side's shapes and 1 for the other's.
#[derive(Clone)]
pub struct Parameters(pub Vec<WeightRow>);

impl Parameters {
    /// The row that weighs the hidden layer.
    pub const OUTPUT: usize = Self::hidden(HEAD_INPUTS);
    /// The number of rows.
    pub const ROWS: usize = Self::OUTPUT + 1;

    /// A cell feature's row for its region; the next row is for the windows.
    pub const fn region(turn: usize, feature: usize) -> usize {
        2 * (turn * CELL_FEATURES + feature)
    }

    /// A line feature's row.
    pub const fn line(turn: usize, feature: usize) -> usize {
        Self::region(2, 0) + turn * LINE_FEATURES + feature
    }

    /// An input's row in the hidden layer.
    pub const fn hidden(input: usize) -> usize {
        Self::line(2, 0) + input
    }

    /// The sets in a file.
    pub fn read(bytes: &[u8]) -> Vec<Self> {
        let number = |&pair| f32::from(i16::from_le_bytes(pair)) / STORED_ONE;
        let numbers: Vec<f32> = bytes.as_chunks().0.iter().map(number).collect();
        let sets = numbers.as_chunks().0.chunks_exact(Self::ROWS);
        sets.map(|rows| Self(rows.into())).collect()
    }

    /// What [`Self::read`] reads.
    #[cfg(feature = "internals")]
    pub fn write(sets: &[Self]) -> Vec<u8> {
        let numbers = sets.iter().flat_map(|set| set.0.as_flattened());
        numbers
            .flat_map(|number| ((number * STORED_ONE).round() as i16).to_le_bytes())
            .collect()
    }
}

/// Lane by lane. Rows pass by value, which lets the compiler use vectors.
#[cfg(any(test, feature = "internals"))]
#[inline(always)]
pub fn add(mut sum: WeightRow, row: WeightRow) -> WeightRow {
    for lane in 0..LANES {
        sum[lane] += row[lane];
    }
    sum
}

/// Every lane times one factor.
#[cfg(any(test, feature = "internals"))]
#[inline(always)]
pub fn scale(mut row: WeightRow, factor: f32) -> WeightRow {
    for value in &mut row {
        *value *= factor;
    }
    row
}

/// The hidden layer's activation. Lane 0 passes as it is, and gives the inputs a direct path.
#[inline(always)]
pub fn relu(mut row: WeightRow) -> WeightRow {
    for value in &mut row[1..] {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    row
}
