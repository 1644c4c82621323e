//! Vectors in fixed point, whose sums are exact in any order and on any processor.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::parameters::{HALF, LANES, Row};
use crate::engine::board::Side;

/// What stands for 1 in a cell's features, and in a gate.
pub const FEATURE_ONE: i16 = 1 << 12;
pub const GATE_ONE: i16 = 1 << 14;
/// The same in a line or a region, which is what [`gated`] makes of features.
pub const SUM_ONE: i16 = 1 << 10;
/// The same in a cell's policy, which is what [`gated`] makes of a sum.
pub const POLICY_ONE: i16 = 1 << 8;

/// X's half and then O's. It is aligned, so that it lies in one cache line.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub struct Lanes(pub [i16; LANES]);

impl Lanes {
    /// From X's view and O's.
    #[inline(always)]
    pub fn of_halves(halves: [&[f32; HALF]; 2], one: i16) -> Self {
        let mut lanes = Self::default();
        for (part, half) in lanes.0.as_chunks_mut::<HALF>().0.iter_mut().zip(halves) {
            for (lane, value) in part.iter_mut().zip(half) {
                *lane = rounded(value * f32::from(one));
            }
        }
        lanes
    }

    /// From a row that begins with the view of `side`.
    #[inline(always)]
    pub fn of_row(row: &Row, side: Side, one: i16) -> Self {
        let halves = row.as_chunks().0;
        Self::of_halves([&halves[side & 1], &halves[side & 1 ^ 1]], one)
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, change: i16x32<S>) {
        (self.load(simd) + change).store_array(&mut self.0);
    }
}

/// The nearest whole number. Unlike `round` and `as`, this compiles to a few vector instructions.
#[inline(always)]
fn rounded(value: f32) -> i16 {
    /// Adding this leaves no bits for a fraction, and the whole part in the lowest bits.
    const SHIFT: f32 = (3 << 22) as f32;
    (value.clamp(i16::MIN.into(), i16::MAX.into()) + SHIFT).to_bits() as i16
}

/// The high half of each product, which the compiler does in one instruction.
#[inline(always)]
pub fn gated<S: Simd>(simd: S, values: i16x32<S>, gate: i16x32<S>) -> i16x32<S> {
    let (mut lanes, gate) = (values.to_array(), gate.to_array());
    for lane in 0..LANES {
        lanes[lane] = ((i32::from(lanes[lane]) * i32::from(gate[lane])) >> 16) as i16;
    }
    i16x32::load_array_ref(simd, &lanes)
}

/// Clips to between 0 and `one`, which is a power of two, and squares. The result is a sum's.
#[inline(always)]
pub fn screlu<S: Simd>(simd: S, values: i16x32<S>, one: i16) -> i16x32<S> {
    /// The number whose square [`gated`] makes [`SUM_ONE`].
    const ROOT: i16 = 1 << 13;
    let clipped = values.max(0).min(one) << (ROOT / one).ilog2();
    gated(simd, clipped, clipped)
}
