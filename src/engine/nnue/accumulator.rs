//! The NNUE accumulator for one side to move, brought up to date only when a score is wanted.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i16x16, u32x16};

use super::classes::{CLASSES, Class};
use super::parameters::{HEAD_INPUTS, LANES, POOL_WEIGHT, THREATS, relu};
use super::{Lanes, Network, ONE};
use crate::engine::bits::Bits;
use crate::engine::board::{SLOTS, Side};
use crate::rules::Ruleset;

const REGION_SIDE: usize = 3;
/// The regions of the widest board, and one more on each side that stays empty.
const STRIDE: usize = Ruleset::MAX_SIDE.div_ceil(REGION_SIDE) + 2;
/// Powers of two, so that a mask can stand in for a bounds check.
const REGION_SLOTS: usize = (STRIDE * STRIDE).next_power_of_two();
const LINE_SLOTS: usize = (6 * Ruleset::MAX_SIDE).next_power_of_two();
/// What [`screlu`] makes of [`ONE`].
const SQUARED_ONE: f32 = 512.0;

/// The region and the lines that each cell lies in.
#[derive(Clone)]
pub struct Pools {
    /// The region that each cell lies in.
    pub regions: [u8; SLOTS],
    /// The line through each cell in each direction.
    pub lines: [[u8; 4]; SLOTS],
    /// The number of lines.
    pub line_count: usize,
    region_rows: usize,
    region_cols: usize,
    cells: usize,
}

impl Pools {
    /// Region 0 is at the top left, and the one below it has this number.
    pub const STRIDE: usize = STRIDE;

    /// Lays the regions and lines out on a board.
    pub fn new(rules: Ruleset) -> Self {
        let (rows, cols) = (rules.rows(), rules.cols());
        let diagonals = rows + cols - 1;
        let mut pools = Self {
            regions: [0; SLOTS],
            lines: [[0; 4]; SLOTS],
            line_count: rows + cols + 2 * diagonals,
            region_rows: rows.div_ceil(REGION_SIDE),
            region_cols: cols.div_ceil(REGION_SIDE),
            cells: rules.area(),
        };
        for (index, cell) in rules.cells().enumerate() {
            let (row, col) = (cell.row(), cell.col());
            pools.regions[index] = (row / REGION_SIDE * Self::STRIDE + col / REGION_SIDE) as u8;
            let falling = rows + cols + col + rows - 1 - row;
            let rising = rows + cols + diagonals + row + col;
            pools.lines[index] = [row, rows + col, falling, rising].map(|line| line as u8);
        }
        pools
    }
}

#[repr(C, align(64))]
pub struct Accumulator<'a> {
    regions: [[Lanes; 2]; REGION_SLOTS],
    lines: [[Lanes; 2]; LINE_SLOTS],
    /// The board's shapes that the sums stand for.
    shapes: [u32; SLOTS],
    network: &'a Network,
    pools: &'a Pools,
    classes: &'a [Class; 1 << 16],
    side: Side,
    pub(super) vectors: Level,
}

impl<'a> Accumulator<'a> {
    pub fn new(
        network: &'a Network,
        pools: &'a Pools,
        side: Side,
        of_empty_board: [u32; SLOTS],
    ) -> Self {
        Self {
            regions: [Default::default(); REGION_SLOTS],
            lines: [Default::default(); LINE_SLOTS],
            vectors: Level::new(),
            shapes: of_empty_board,
            network,
            pools,
            classes: &CLASSES.by_code,
            side,
        }
    }

    /// The logarithm of the mover's odds. It is the same on every processor.
    pub fn evaluate(&mut self, shapes: &[u32; SLOTS], threats: u16) -> f32 {
        dispatch!(self.vectors, simd => {
            self.update(simd, shapes);
            self.head(simd, threats)
        })
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, shapes: &[u32; SLOTS]) {
        for block in 0..self.pools.cells.div_ceil(64).min(SLOTS / 64) {
            let block_of = |shapes: &[u32; SLOTS]| shapes.as_chunks::<64>().0[block];
            let changes = changes(simd, &block_of(&self.shapes), &block_of(shapes));
            for (side, cells) in changes.into_iter().enumerate() {
                let turn = (side ^ self.side) & 1;
                // Two passes, because a branch on each cell's kind could not be predicted.
                let mut for_lines = 0;
                for bit in Bits([cells]).iter() {
                    let cell = 64 * block + bit % 64;
                    let [old, new] = self.classes_of(cell, side, shapes);
                    self.change_region(simd, cell, turn, old, new);
                    for_lines |= u64::from(old.is_for_lines | new.is_for_lines) << bit;
                }
                for bit in Bits([for_lines]).iter() {
                    let cell = 64 * block + bit % 64;
                    let [old, new] = self.classes_of(cell, side, shapes);
                    self.change_lines(simd, cell, turn, old, new);
                }
            }
            self.shapes.as_chunks_mut().0[block] = block_of(shapes);
        }
    }

    /// A cell's class as the accumulator has it, and as the board has it.
    #[inline(always)]
    fn classes_of(&self, cell: usize, side: Side, shapes: &[u32; SLOTS]) -> [Class; 2] {
        let class = |shapes: u32| self.classes[usize::from((shapes >> (16 * side)) as u16)];
        [class(self.shapes[cell]), class(shapes[cell])]
    }

    #[inline(always)]
    fn change_region<S: Simd>(
        &mut self,
        simd: S,
        cell: usize,
        turn: usize,
        old: Class,
        new: Class,
    ) {
        let taken = &self.network.rows(old, turn).regions;
        let given = &self.network.rows(new, turn).regions;
        let region = (usize::from(self.pools.regions[cell]) + STRIDE + 1) % REGION_SLOTS;
        for (reach, sum) in self.regions[region].iter_mut().enumerate() {
            sum.exchange(simd, &taken[reach], &given[reach]);
        }
    }

    #[inline(always)]
    fn change_lines<S: Simd>(&mut self, simd: S, cell: usize, turn: usize, old: Class, new: Class) {
        let taken = &self.network.rows(old, turn).lines;
        let given = &self.network.rows(new, turn).lines;
        for (direction, &line) in self.pools.lines[cell].iter().enumerate() {
            let sum = &mut self.lines[usize::from(line) % LINE_SLOTS][turn];
            sum.exchange(
                simd,
                &taken[old.nibble(direction)],
                &given[new.nibble(direction)],
            );
        }
    }

    /// Of the regions, the windows, the mover's lines and the other's.
    #[inline(always)]
    fn totals<S: Simd>(&self, simd: S) -> [[f32; LANES]; 4] {
        let zero = i16x16::splat(simd, 0);
        let [mut near, mut wide, mut own, mut other] = [zero; 4];
        for row in 0..self.pools.region_rows.min(STRIDE - 2) {
            let mut left = zero;
            let mut middle = self.column(simd, row * STRIDE + 1);
            for col in 1..1 + self.pools.region_cols.min(STRIDE - 2) {
                let right = self.column(simd, row * STRIDE + col + 1);
                near += screlu(self.regions[(row + 1) * STRIDE + col][0].load(simd));
                wide += screlu(left + middle + right);
                left = middle;
                middle = right;
            }
        }
        for line in &self.lines[..self.pools.line_count] {
            own += screlu(line[0].load(simd));
            other += screlu(line[1].load(simd));
        }
        let mut totals = [[0.0; LANES]; 4];
        for (total, squares) in totals.iter_mut().zip([near, wide, own, other]) {
            // The squares of all of a board's lines fit in 16 bits, but only without a sign.
            let (low, high) = squares.cast_unsigned().widen();
            low.combine(high)
                .cast_signed()
                .to_float::<f32x16<S>>()
                .store_array(total);
        }
        totals
    }

    /// The window's part of three regions, from this one down.
    #[inline(always)]
    fn column<S: Simd>(&self, simd: S, top: usize) -> i16x16<S> {
        self.regions[top][1].load(simd)
            + self.regions[top + STRIDE][1].load(simd)
            + self.regions[top + 2 * STRIDE][1].load(simd)
    }

    #[inline(always)]
    fn head<S: Simd>(&self, simd: S, mut threats: u16) -> f32 {
        let weights = &self.network.hidden;
        let totals = self.totals(simd);
        // Four chains of additions, so that none waits for the one before.
        let mut chains = [f32x16::splat(simd, 0.0); 4];
        for lane in 0..LANES {
            for (group, chain) in chains.iter_mut().enumerate() {
                *chain += f32x16::load_array_ref(simd, &weights[group * LANES + lane])
                    * totals[group][lane];
            }
        }
        let mut layer = f32x16::load_array_ref(simd, &weights[HEAD_INPUTS - 1]);
        for row in &weights[4 * LANES..][..THREATS] {
            layer += f32x16::load_array_ref(simd, row) * f32::from(threats & 1);
            threats >>= 1;
        }
        layer += ((chains[0] + chains[1]) + (chains[2] + chains[3])) * (POOL_WEIGHT / SQUARED_ONE);
        let weighed = relu(layer.to_array()).into_iter().zip(self.network.output);
        weighed.map(|(value, weight)| value * weight).sum()
    }
}

impl Lanes {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x16<S> {
        i16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn exchange<S: Simd>(&mut self, simd: S, taken: &Self, given: &Self) {
        (self.load(simd) + (given.load(simd) - taken.load(simd))).store_array(&mut self.0);
    }
}

/// For X and for O, a bit for each cell whose shapes differ.
#[inline(always)]
fn changes<S: Simd>(simd: S, old: &[u32; 64], new: &[u32; 64]) -> [u64; 2] {
    let mut changes = [0; 2];
    for (part, (old, new)) in old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate() {
        let differences = u32x16::load_array_ref(simd, old) ^ u32x16::load_array_ref(simd, new);
        for (cells, half) in changes.iter_mut().zip([0xffff_u32, 0xffff_0000]) {
            *cells |= (differences & half).simd_ne(0).to_bitmask() << (16 * part);
        }
    }
    changes
}

/// The sum is first rounded to seven bits, so that its square fits in a lane.
#[inline(always)]
fn screlu<S: Simd>(sum: i16x16<S>) -> i16x16<S> {
    let clipped = (sum.max(0).min(ONE) + 4) >> 3;
    (clipped * clipped) >> 5
}
