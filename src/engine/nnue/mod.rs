//! The network that judges five in a row on a large board, and orders its moves.
//!
//! The stones within four steps of an empty cell along one line are a *pattern*. A small mapping
//! network turns each pattern into vectors, once, and a codebook keeps them. A cell's features are
//! the sum of its four patterns' vectors. They are summed again along each line and over each 3×3
//! region, and the value and the policy are both read from those sums. Half of a vector's lanes are
//! X's view and half are O's, so one set of sums serves either side to move.
//!
//! The codebook of line patterns is the idea of Jin, Duan and Hang (arXiv 2503.13178).

mod accumulator;
mod codebook;
mod heads;
mod lanes;
pub mod parameters;
pub mod patterns;
mod pools;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use fearless_simd::Level;

pub use self::accumulator::{Accumulator, Change};
use self::codebook::Codebook;
use self::heads::Heads;
use self::parameters::Parameters;
use self::patterns::Patterns;
pub use self::pools::Pools;
use super::board::weights::Nearness;
use super::board::{Layout, Side};
use crate::rules::Ruleset;

/// On a narrower board the edges matter more than the network has seen.
const MIN_SIDE: usize = 9;

pub struct Network {
    pub patterns: Patterns,
    codebook: Codebook,
    /// For X to move and for O.
    heads: [Heads; 2],
}

impl Network {
    /// From one set of parameters for both sides, or from one for each.
    fn new(layout: &Layout, sets: &[Parameters]) -> Self {
        let patterns = Patterns::new(&layout.shapes);
        let sets = [0, 1].map(|side| &sets[side % sets.len()]);
        Self {
            codebook: Codebook::new(Level::new(), &patterns.all, sets),
            heads: [0, 1].map(|side| Heads::new(sets[side], side)),
            patterns,
        }
    }

    /// What the policy adds for where a move lies from the last two.
    pub fn nearness(&self, side: Side) -> &Nearness {
        &self.heads[side & 1].nearness
    }

    /// None if there is no network for the layout's rules.
    pub fn shipped(layout: &Layout) -> Option<&'static Self> {
        // The patterns depend on what an overline counts for, and not on the board's size.
        static BUILT: [OnceLock<Box<Network>>; 3] = [const { OnceLock::new() }; 3];
        let rules = layout.rules;
        let is_suited = rules.win() == 5 && rules.rows().min(rules.cols()) >= MIN_SIDE;
        let overlines = match rules.is_renju() {
            true => 2,
            false => usize::from(rules.is_exact()),
        };
        let build = || Box::new(Self::new(layout, &Parameters::read(shipped_file(rules))));
        is_suited.then(|| &**BUILT[overlines].get_or_init(build))
    }
}

fn shipped_file(rules: Ruleset) -> &'static [u8] {
    if rules.is_renju() {
        include_bytes!("../../../assets/renju.bin")
    } else {
        include_bytes!("../../../assets/gomoku.bin")
    }
}
