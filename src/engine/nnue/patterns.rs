//! The patterns: what an empty cell can see along one line, the same from either end.

use std::collections::BTreeMap;

use crate::engine::board::{ShapeFinder, Side, Surroundings};

/// How far a pattern reaches each way. A fifth cell matters only through the shapes.
const REACH: u32 = 4;
/// The ways in which one side can see half of a line.
const HALVES: usize = 2 << REACH;
const SHAPES: usize = 16;
/// The mapping network's inputs: a shape and a half line, for the side that looks and for the other.
pub const INPUTS: usize = 2 * (SHAPES + HALVES);

/// The inputs that are set in one side's view of a pattern.
pub type View = [usize; 6];

#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// For the two halves, each side's stones up to its first obstacle, as [`ShapeFinder`] has them.
    halves: [[u8; 2]; 2],
    /// X's and O's.
    shapes: [u8; 2],
}

impl Pattern {
    /// Its inputs as a side sees it, in rising order.
    pub fn view(self, side: Side) -> View {
        let of = |side: Side| {
            let [a, b] = self.halves.map(|half| SHAPES + usize::from(half[side]));
            [self.shapes[side].into(), a.min(b), a.max(b)]
        };
        let ([a, b, c], [d, e, f]) = (of(side), of(side ^ 1).map(|input| input + INPUTS / 2));
        [a, b, c, d, e, f]
    }

    /// A pattern without stones adds nothing, so that the empty board of any size sums to zero.
    pub fn has_stones(self) -> bool {
        let mut halves = self.halves.as_flattened().iter();
        halves.any(|half| !half.is_power_of_two())
    }
}

/// Every pattern under one rule.
pub struct Patterns {
    pub all: Vec<Pattern>,
    /// For each of the [`Surroundings`], an index into `all`.
    numbers: Box<[u16; Surroundings::COUNT]>,
}

impl Patterns {
    pub fn new(finder: &ShapeFinder) -> Self {
        let within_reach = |half: u64| half.min(half % (1 << REACH) + (1 << REACH)) as u8;
        let halves = finder.halves().iter().map(|half| half.map(within_reach));
        let halves: Vec<[u8; 2]> = halves.collect();
        // Kinds of half that differ only beyond the reach share the first one's place.
        let first_alike = |half| halves.iter().take_while(|&other| other != half).count();
        let firsts: Vec<usize> = halves.iter().map(first_alike).collect();
        let mut patterns = Self {
            all: Vec::new(),
            numbers: Box::new([0; Surroundings::COUNT]),
        };
        let mut numbered = BTreeMap::new();
        for above in 0..halves.len() {
            for below in 0..=above {
                let around = Surroundings::new(above, below);
                let shapes = finder.shapes_in(around);
                let (a, b) = (firsts[above], firsts[below]);
                let key = (a.max(b) << 24 | a.min(b) << 16) as u32 | u32::from(shapes);
                let number = *numbered.entry(key).or_insert_with(|| {
                    patterns.all.push(Pattern {
                        halves: [halves[above], halves[below]],
                        shapes: [shapes & 15, shapes >> 4],
                    });
                    patterns.all.len() as u16 - 1
                });
                patterns.numbers[around.index()] = number;
                patterns.numbers[Surroundings::new(below, above).index()] = number;
            }
        }
        patterns
    }

    #[inline(always)]
    pub fn number(&self, around: Surroundings) -> u16 {
        self.numbers[around.index()]
    }
}
