//! The value and the policy of a position, from its sums.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16};

use super::Pools;
use super::codebook::Codebook;
use super::lanes::{GATE_ONE, Lanes, POLICY_ONE, SUM_ONE, gated, screlu};
use super::parameters::{
    HALF, LANES, POLICY_WEIGHT, Parameters, Row, STORED_ONE, THREATS, TOTAL_WEIGHT, TOTALS,
    add_scaled, dot, relu,
};
use super::pools::MAX_REGIONS_A_SIDE;
use crate::engine::bits::Bits;
use crate::engine::board::weights::Nearness;
use crate::engine::board::{SLOTS, Side};
use crate::engine::score::POLICY_SCALE;

/// What stands for 1 in the weight of a lane of the policy.
const WEIGHT_ONE: i16 = 1 << 11;
/// A power of two, so that a mask can stand in for a bounds check.
const REGION_SLOTS: usize = (MAX_REGIONS_A_SIDE * MAX_REGIONS_A_SIDE).next_power_of_two();

/// One position's sums, as they are read.
#[derive(Clone, Copy)]
pub struct Sums<'a, S> {
    pub simd: S,
    pub pools: &'a Pools,
    pub sums: &'a [Lanes],
}

impl<S: Simd> Sums<'_, S> {
    /// Gives `visit` each region's number, and its window: an eighth of its sum with its neighbours.
    #[inline(always)]
    fn for_each_window(self, mut visit: impl FnMut(usize, i16x32<S>)) {
        let (rows, cols) = (self.pools.region_rows, self.pools.region_cols);
        let zero = i16x32::splat(self.simd, 0);
        for row in 0..rows {
            let (mut left, mut middle) = (zero, self.column(row, 0));
            for col in 0..cols {
                let right = match col + 1 < cols {
                    true => self.column(row, col + 1),
                    false => zero,
                };
                visit(row * cols + col, left + middle + right);
                (left, middle) = (middle, right);
            }
        }
    }

    /// An eighth of the sum of a region and those above and below it.
    #[inline(always)]
    fn column(self, row: usize, col: usize) -> i16x32<S> {
        let cols = self.pools.region_cols;
        let mut sum = self.sums[row * cols + col].load(self.simd);
        if row > 0 {
            sum = sum.saturating_add(self.sums[(row - 1) * cols + col].load(self.simd));
        }
        if row + 1 < self.pools.region_rows {
            sum = sum.saturating_add(self.sums[(row + 1) * cols + col].load(self.simd));
        }
        (sum + 4) >> 3
    }

    /// Squares make chances count for more when they lie together.
    #[inline(always)]
    fn totals(self) -> [[i16; LANES]; TOTALS] {
        let simd = self.simd;
        let [mut plain, mut near, mut wide, mut above, mut below] =
            [i16x32::splat(simd, 0); TOTALS];
        let (regions, lines) = self.sums.split_at(self.pools.region_count());
        for region in regions {
            plain = plain.saturating_add((region.load(simd) + 2) >> 2);
            near = near.saturating_add(screlu(simd, region.load(simd), 2 * SUM_ONE));
        }
        self.for_each_window(
            #[inline(always)]
            |_, window| wide = wide.saturating_add(screlu(simd, window, SUM_ONE)),
        );
        for line in lines {
            above = above.saturating_add(screlu(simd, line.load(simd), SUM_ONE));
            below = below.saturating_add(screlu(simd, -line.load(simd), SUM_ONE));
        }
        [plain, near, wide, above, below].map(|total| total.to_array())
    }
}

/// The last layers, for one side to move.
pub struct Heads {
    /// For each two lanes of the totals and each half of the hidden layer, their weights in turns.
    weights: Vec<[Lanes; 2]>,
    /// Of each threat, and last the bias.
    threats: [Row; THREATS + 1],
    output: Row,
    policy: Vec<Row>,
    window: Lanes,
    pub nearness: Nearness,
}

impl Heads {
    pub fn new(parameters: &Parameters, side: Side) -> Self {
        let (totals, threats) = parameters.hidden.split_at(TOTALS * LANES);
        let of_pair = |pair: usize| {
            // The totals have X's half first, and the parameters the mover's.
            let rows = &totals[(2 * pair) ^ (side * HALF)..];
            let weight = |half: usize, lane: usize| {
                (rows[lane % 2][half * HALF + lane / 2] * STORED_ONE) as i16
            };
            [0, 1].map(|half| Lanes(std::array::from_fn(|lane| weight(half, lane))))
        };
        let score = |logit: f32| (logit * POLICY_SCALE as f32) as i16;
        Self {
            weights: (0..totals.len() / 2).map(of_pair).collect(),
            threats: std::array::from_fn(|threat| threats[threat]),
            output: parameters.output,
            policy: parameters.policy.clone(),
            window: Lanes::of_row(&parameters.window, side, GATE_ONE),
            nearness: Nearness::new(&parameters.nearness.map(|age| age.map(score))),
        }
    }

    /// The layer that the value and the policy share.
    #[inline(always)]
    pub fn hidden<S: Simd>(&self, sums: Sums<S>, threats: u16) -> Row {
        let simd = sums.simd;
        let totals = sums.totals();
        let mut halves = [i32x16::splat(simd, 0); 2];
        let pairs = totals.as_flattened().as_chunks::<2>().0;
        for (&[low, high], weights) in pairs.iter().zip(&self.weights) {
            let pair = i32::from(low as u16) | i32::from(high) << 16;
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            halves[0] += pair.pairwise_dot_product(weights[0].load(simd));
            halves[1] += pair.pairwise_dot_product(weights[1].load(simd));
        }
        let mut weighed = [0.0; LANES];
        for (half, sums) in weighed.as_chunks_mut().0.iter_mut().zip(halves) {
            sums.to_float::<f32x16<S>>().store_array(half);
        }
        let mut layer = self.threats[THREATS];
        let unit = TOTAL_WEIGHT / (f32::from(SUM_ONE) * STORED_ONE);
        add_scaled(&mut layer, &weighed, unit);
        for threat in Bits([threats.into()]).iter() {
            add_scaled(&mut layer, &self.threats[threat], 1.0);
        }
        relu(layer)
    }

    #[inline(always)]
    pub fn value(&self, hidden: &Row) -> f32 {
        dot(hidden, &self.output)
    }

    /// The whole position decides what each lane of a cell counts for, as when a threat must be answered.
    #[inline(always)]
    pub fn policy<'a, S: Simd>(
        &self,
        sums: Sums<'a, S>,
        hidden: &Row,
        codebook: &'a Codebook,
        side: Side,
    ) -> Policy<'a, S> {
        let simd = sums.simd;
        let mut weights = self.policy[LANES];
        for (row, &unit) in self.policy.iter().zip(hidden) {
            add_scaled(&mut weights, row, unit);
        }
        let mut policy = Policy {
            sums,
            codebook,
            side,
            weights: Lanes::of_row(&weights, side, WEIGHT_ONE).load(simd),
            windows: [Lanes::default(); REGION_SLOTS],
        };
        sums.for_each_window(
            #[inline(always)]
            |region, window| {
                let part = &mut policy.windows[region % REGION_SLOTS].0;
                gated(simd, window, self.window.load(simd)).store_array(part);
            },
        );
        policy
    }
}

/// What the policy scores of one position's moves have in common.
pub struct Policy<'a, S: Simd> {
    sums: Sums<'a, S>,
    codebook: &'a Codebook,
    side: Side,
    weights: i16x32<S>,
    /// What each region's window adds to its cells.
    windows: [Lanes; REGION_SLOTS],
}

impl<S: Simd> Policy<'_, S> {
    #[inline(always)]
    pub fn of(&self, cell: usize, patterns: u64) -> i32 {
        const PER_POINT: i32 =
            POLICY_ONE as i32 * WEIGHT_ONE as i32 / (POLICY_WEIGHT as i32 * POLICY_SCALE);
        let Sums { simd, pools, sums } = self.sums;
        let region = usize::from(pools.regions[cell % SLOTS]);
        let mut lanes = self.windows[region % REGION_SLOTS].load(simd);
        for (direction, line) in pools.lines[cell % SLOTS].into_iter().enumerate() {
            let entry = &self.codebook.entry(patterns >> (16 * direction)).policies[self.side & 1];
            let line = sums[usize::from(line)].load(simd);
            lanes += entry.policy.load(simd) + gated(simd, line, entry.gate.load(simd));
        }
        let score = lanes.max(0).pairwise_dot_product(self.weights).reduce_sum() / PER_POINT;
        // There must be room for the search's own bonuses.
        score.clamp(-(1 << 14), 1 << 14)
    }
}
