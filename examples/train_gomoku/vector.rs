//! A row with arithmetic lane by lane. It passes by value, which lets the compiler keep it in vectors.

use std::ops::{Add, AddAssign, Mul};

use noughts::internals::network::{LANES, Row};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vector(pub Row);

impl Vector {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.where_positive(self)
    }

    /// The lanes of `other` in which this is above zero, which is the gradient of a ReLU.
    #[inline(always)]
    pub fn where_positive(self, other: Self) -> Self {
        self.zip(other, |own, other| if own > 0.0 { other } else { 0.0 })
    }

    /// Clips to between 0 and 1, and squares.
    #[inline(always)]
    pub fn screlu(self) -> Self {
        let positive = self.relu();
        positive.zip(positive, |a, b| if a < 1.0 { a * b } else { 1.0 })
    }

    /// The gradient before [`Self::screlu`], from that after it.
    #[inline(always)]
    pub fn screlu_gradient(self, after: Self) -> Self {
        let slope = |value: f32, after: f32| {
            if value < 1.0 {
                2.0 * value * after
            } else {
                0.0
            }
        };
        self.relu().zip(after, slope)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.zip(self, |a, _| a * factor)
    }
}
