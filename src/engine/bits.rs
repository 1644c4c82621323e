//! A set of cells, one bit each in reading order.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::rules::Ruleset;

/// Enough words for the largest board.
pub const MAX_WORDS: usize = Ruleset::MAX_CELLS.div_ceil(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Spelled out so that one-word sets need no bounds check.
    #[inline(always)]
    fn word(index: usize) -> usize {
        if WORDS == 1 { 0 } else { index / 64 }
    }

    #[inline(always)]
    pub fn one(index: usize) -> Self {
        Self::EMPTY.with(index)
    }

    #[inline(always)]
    pub fn with(mut self, index: usize) -> Self {
        self.insert(index);
        self
    }

    #[inline(always)]
    pub fn without(mut self, index: usize) -> Self {
        self.remove(index);
        self
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        self.0[Self::word(index)] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, index: usize) {
        self.0[Self::word(index)] &= !(1 << (index % 64));
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.0[Self::word(index)] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.iter().next()
    }

    #[inline(always)]
    pub fn iter(self) -> Members<WORDS> {
        Members {
            rest: self.0[0],
            word: 0,
            set: self,
        }
    }

    /// Moves every member `by` places towards zero; `by` is 1 to 63.
    #[inline(always)]
    pub fn down(self, by: u32) -> Self {
        Self(std::array::from_fn(|i| {
            self.0[i] >> by | self.0.get(i + 1).map_or(0, |next| next << (64 - by))
        }))
    }

    /// Moves every member `by` places away from zero; `by` is 1 to 63.
    #[inline(always)]
    pub fn up(self, by: u32) -> Self {
        Self(std::array::from_fn(|i| {
            self.0[i] << by
                | if i == 0 {
                    0
                } else {
                    self.0[i - 1] >> (64 - by)
                }
        }))
    }
}

pub struct Members<const WORDS: usize> {
    set: Bits<WORDS>,
    word: usize,
    rest: u64,
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            if WORDS == 1 {
                return None;
            }
            self.word += 1;
            self.rest = *self.set.0.get(self.word)?;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(self.word * 64 + bit)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for index in members {
            set.insert(index);
        }
        set
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|i| !self.0[i]))
    }
}

impl<const WORDS: usize> BitAndAssign for Bits<WORDS> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
