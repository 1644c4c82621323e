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

/// A row as a file has it.
pub type StoredRow = [[u8; 2]; LANES];

/// The rows of each set in a file.
pub fn stored_sets(file: &[u8]) -> impl Iterator<Item = &[StoredRow]> {
    file.as_chunks()
        .0
        .as_chunks()
        .0
        .chunks_exact(Parameters::ROWS)
}

/// The numbers that a stored row stands for.
pub fn weights(row: &StoredRow) -> WeightRow {
    row.map(|pair| f32::from(i16::from_le_bytes(pair)) / STORED_ONE)
}

/// For one side to move. A `turn` is 0 for that side's shapes and 1 for the other's.
#[derive(Clone)]
#[cfg_attr(
    not(feature = "internals"),
    allow(
        dead_code,
        reason = "the game reads the stored rows, and only training needs these"
    )
)]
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
    #[cfg(any(test, feature = "internals"))]
    pub fn read(file: &[u8]) -> Vec<Self> {
        stored_sets(file)
            .map(|rows| Self(rows.iter().map(weights).collect()))
            .collect()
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
