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
use self::classes::{CLASSES, line_features};
use self::parameters::{HEAD_INPUTS, LANES, Parameters, STORED_ONE, WeightRow};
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

/// The parameters for one side to move, summed in advance for every kind of cell.
pub struct Network {
    /// For the mover's shapes and the other's, by kind: for the region, and for the windows.
    regions: [Vec<RegionRows>; 2],
    lines: [Vec<Lanes>; 2],
    hidden: [WeightRow; HEAD_INPUTS],
    output: WeightRow,
}

/// One cache line.
#[repr(align(64))]
struct RegionRows([Lanes; 2]);

impl Network {
    fn new(parameters: &Parameters) -> Self {
        let stored: Vec<_> = parameters
            .0
            .iter()
            .map(|row| row.map(|value| (value * STORED_ONE) as i32))
            .collect();
        let region = |turn, code| {
            let rows = cell_features(code).map(|feature| Parameters::region(turn, feature));
            [sum(&stored, rows), sum(&stored, rows.map(|row| row + 1))]
        };
        let line = |turn, code| {
            sum(
                &stored,
                line_features(code).map(|feature| Parameters::line(turn, feature)),
            )
        };
        Self {
            regions: [0, 1].map(|turn| {
                CLASSES
                    .of_cells
                    .iter()
                    .map(|&code| RegionRows(region(turn, code)))
                    .collect()
            }),
            lines: [0, 1].map(|turn| {
                CLASSES
                    .of_lines
                    .iter()
                    .map(|&code| line(turn, code))
                    .collect()
            }),
            hidden: std::array::from_fn(|input| parameters.0[Parameters::hidden(input)]),
            output: parameters.0[Parameters::OUTPUT],
        }
    }

    /// For X to move and for O, if there is a network for these rules.
    pub fn shipped(rules: Ruleset) -> Option<[Arc<Self>; 2]> {
        static BUILT: [OnceLock<[Arc<Network>; 2]>; 2] = [const { OnceLock::new() }; 2];
        let is_suited = rules.win() == 5 && rules.rows().min(rules.cols()) >= MIN_SIDE;
        is_suited.then(|| {
            BUILT[usize::from(rules.is_renju())]
                .get_or_init(|| Self::both(&shipped_parameters(rules)))
                .clone()
        })
    }

    /// From one set of parameters for both sides, or from one for each.
    fn both(sets: &[Parameters]) -> [Arc<Self>; 2] {
        let networks: Vec<_> = sets.iter().map(Self::new).map(Arc::new).collect();
        [0, 1].map(|side| Arc::clone(&networks[side % networks.len()]))
    }
}

/// In the file's own integers, which are exact, and quicker to round than floating point.
#[inline(always)]
fn sum(stored: &[[i32; LANES]], rows: impl IntoIterator<Item = usize>) -> Lanes {
    const FINER: i32 = STORED_ONE as i32 / ONE as i32;
    let mut totals = [0; LANES];
    for row in rows {
        for (total, value) in totals.iter_mut().zip(&stored[row]) {
            *total += value;
        }
    }
    let mut lanes = Lanes::default();
    for (lane, total) in lanes.0.iter_mut().zip(totals) {
        *lane = ((total + total.signum() * FINER / 2) / FINER) as i16;
    }
    lanes
}

fn shipped_parameters(rules: Ruleset) -> Vec<Parameters> {
    Parameters::read(if rules.is_renju() {
        include_bytes!("../../../assets/renju.bin")
    } else {
        include_bytes!("../../../assets/gomoku.bin")
    })
}
