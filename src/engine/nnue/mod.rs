//! The network that judges five in a row on a large board.
//!
//! Each cell's shapes pick rows of numbers, which are summed over three sorts of area: the cell's
//! 3×3 region, the 9×9 window round each region, and the cell's four lines. Each sum is clipped and
//! squared, so that chances count for more when they lie together. The totals over the board go
//! through one small layer. All sums are taken from the empty board's, and so suit any size.

mod accumulator;
pub mod classes;
pub mod parameters;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use self::accumulator::{Accumulator, Pools};
use self::classes::{CLASS_SLOTS, CLASSES, Class, line_features};
use self::parameters::{
    HEAD_INPUTS, LANES, Parameters, STORED_ONE, StoredRow, WeightRow, stored_sets, weights,
};
use super::board::weights::cell_features;
use crate::rules::Ruleset;

/// What stands for 1 in a sum.
const ONE: i16 = 1024;
/// On a narrower board the edges matter more than the network has seen.
const MIN_SIDE: usize = 9;

/// Aligned, so that no load of one spans two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Lanes([i16; LANES]);

/// The parameters for one side to move.
pub struct Network {
    /// In the file's own integers, which are exact, and quicker to round than floating point.
    stored: &'static [StoredRow],
    /// For each class of cell. A game meets few of them, so each is summed when it is first met.
    rows: Box<[OnceLock<Box<[Rows; 2]>>; CLASS_SLOTS]>,
    hidden: [WeightRow; HEAD_INPUTS],
    output: WeightRow,
}

/// What a class of cell adds, as the mover's shapes or as the other's.
#[repr(C, align(64))]
struct Rows {
    /// For the region, and for the windows.
    regions: [Lanes; 2],
    /// For the line of each nibble of the class's code.
    lines: [Lanes; 4],
}

impl Network {
    fn new(stored: &'static [StoredRow]) -> Self {
        let rows: Box<[_]> = (0..CLASS_SLOTS).map(|_| OnceLock::new()).collect();
        Self {
            stored,
            rows: rows
                .try_into()
                .unwrap_or_else(|_| unreachable!("there is one for each slot")),
            hidden: std::array::from_fn(|input| weights(&stored[Parameters::hidden(input)])),
            output: weights(&stored[Parameters::OUTPUT]),
        }
    }

    #[inline(always)]
    fn rows(&self, class: Class, turn: usize) -> &Rows {
        let class = usize::from(class.cell) % CLASS_SLOTS;
        &self.rows[class].get_or_init(|| self.sum_rows(class))[turn]
    }

    #[cold]
    fn sum_rows(&self, class: usize) -> Box<[Rows; 2]> {
        Box::new([0, 1].map(|turn| {
            let regions = cell_features(CLASSES.of_cells[class])
                .map(|feature| Parameters::region(turn, feature));
            let line = |nibble| {
                let features = line_features(CLASSES.of_lines[4 * class + nibble]);
                sum(
                    self.stored,
                    features.map(|feature| Parameters::line(turn, feature)),
                )
            };
            Rows {
                regions: [0, 1].map(|reach| sum(self.stored, regions.map(|row| row + reach))),
                lines: std::array::from_fn(line),
            }
        }))
    }

    /// For X to move and for O, if there is a network for these rules.
    pub fn shipped(rules: Ruleset) -> Option<[Arc<Self>; 2]> {
        static BUILT: [OnceLock<[Arc<Network>; 2]>; 2] = [const { OnceLock::new() }; 2];
        let is_suited = rules.win() == 5 && rules.rows().min(rules.cols()) >= MIN_SIDE;
        is_suited.then(|| {
            BUILT[usize::from(rules.is_renju())]
                .get_or_init(|| Self::both(shipped_file(rules)))
                .clone()
        })
    }

    /// From one set of parameters for both sides, or from one for each.
    fn both(file: &'static [u8]) -> [Arc<Self>; 2] {
        let networks: Vec<_> = stored_sets(file).map(Self::new).map(Arc::new).collect();
        [0, 1].map(|side| Arc::clone(&networks[side % networks.len()]))
    }
}

fn sum(stored: &[StoredRow], rows: impl IntoIterator<Item = usize>) -> Lanes {
    const FINER: i32 = STORED_ONE as i32 / ONE as i32;
    let mut totals = [0; LANES];
    for row in rows {
        for (total, value) in totals.iter_mut().zip(&stored[row]) {
            *total += i32::from(i16::from_le_bytes(*value));
        }
    }
    let mut lanes = Lanes::default();
    for (lane, total) in lanes.0.iter_mut().zip(totals) {
        *lane = ((total + total.signum() * FINER / 2) / FINER) as i16;
    }
    lanes
}

fn shipped_file(rules: Ruleset) -> &'static [u8] {
    if rules.is_renju() {
        include_bytes!("../../../assets/renju.bin")
    } else {
        include_bytes!("../../../assets/gomoku.bin")
    }
}
