//! The network's sums for each position on a search's path. A position's are made from those of the
//! one before, and only when they are wanted.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::codebook::{Codebook, Entry};
use super::heads::Sums;
use super::lanes::{FEATURE_ONE, Lanes, gated, screlu};
use super::parameters::Row;
use super::{Network, Pools};
use crate::engine::board::{Cells, SLOTS, Scored, Side};

/// What a move has done to one cell. A move's first change is to the cell that it takes.
#[derive(Clone, Copy)]
pub struct Change {
    /// The patterns that the cell had, at 16 bits for each direction.
    pub patterns: u64,
    /// The shapes that it had.
    pub shapes: u32,
    /// Four times the cell, plus the direction that has changed.
    pub place: u16,
    /// The pattern that it now has in that direction.
    pub pattern: u16,
}

impl Change {
    #[inline(always)]
    pub fn cell(self) -> usize {
        usize::from(self.place / 4) % SLOTS
    }
}

struct Frame {
    /// One for each of the pools.
    sums: Box<[Lanes]>,
    /// The value's hidden layer, if it has been worked out, and for which side to move.
    hidden: Option<(Side, Row)>,
}

pub struct Accumulator<'a> {
    pub network: &'a Network,
    pools: &'a Pools,
    /// One for the first position and one after each move, of which those up to `moves` are valid.
    frames: Vec<Frame>,
    moves: usize,
    pub(super) vectors: Level,
}

impl<'a> Accumulator<'a> {
    pub fn new(
        network: &'a Network,
        pools: &'a Pools,
        empty: Cells,
        patterns: &[u64; SLOTS],
    ) -> Self {
        let mut first = Frame::new(pools);
        let vectors = Level::new();
        dispatch!(vectors, simd => {
            let mut update = Update { simd, codebook: &network.codebook, pools, sums: &mut first.sums };
            for cell in empty.iter() {
                update.whole_cell(cell, patterns[cell % SLOTS], 1);
            }
        });
        Self {
            network,
            pools,
            frames: vec![first],
            moves: 0,
            vectors,
        }
    }

    /// How many moves of the path it has followed.
    #[inline(always)]
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Forgets all but the first so many moves.
    #[inline(always)]
    pub fn truncate(&mut self, moves: usize) {
        self.moves = self.moves.min(moves);
    }

    /// Follows the next move of the path.
    pub fn push(&mut self, changes: &[Change]) {
        self.moves += 1;
        if self.frames.len() == self.moves {
            self.frames.push(Frame::new(self.pools));
        }
        let ([.., before, after], [taken, others @ ..]) =
            (&mut self.frames[..=self.moves], changes)
        else {
            unreachable!("a move has a position before it, and takes a cell");
        };
        after.sums.copy_from_slice(&before.sums);
        after.hidden = None;
        let (codebook, pools) = (&self.network.codebook, self.pools);
        dispatch!(self.vectors, simd => {
            let mut update = Update { simd, codebook, pools, sums: &mut after.sums };
            update.whole_cell(taken.cell(), taken.patterns, -1);
            for &change in others {
                update.one_direction(change);
            }
        });
    }

    /// The logarithm of the mover's odds. It is the same on every processor.
    pub fn value(&mut self, side: Side, threats: u16) -> f32 {
        self.network.heads[side & 1].value(&self.hidden(side, threats))
    }

    /// Adds each of the cells to `scored`, with its policy score.
    pub fn policies(
        &mut self,
        (side, threats): (Side, u16),
        cells: Cells,
        patterns: &[u64; SLOTS],
        scored: &mut Vec<Scored>,
    ) {
        let hidden = self.hidden(side, threats);
        let (heads, codebook) = (&self.network.heads[side & 1], &self.network.codebook);
        let (pools, sums) = (self.pools, &self.frames[self.moves].sums);
        dispatch!(self.vectors, simd => {
            let sums = Sums { simd, pools, sums };
            let policy = heads.policy(sums, &hidden, codebook, side);
            scored.reserve(cells.len());
            for cell in cells.iter() {
                scored.push(Scored::new(cell, policy.of(cell, patterns[cell % SLOTS])));
            }
        });
    }

    #[inline]
    fn hidden(&mut self, side: Side, threats: u16) -> Row {
        let frame = &mut self.frames[self.moves];
        if let Some((_, hidden)) = frame.hidden.filter(|&(known, _)| known == side) {
            return hidden;
        }
        let (heads, pools, sums) = (&self.network.heads[side & 1], self.pools, &frame.sums);
        let hidden =
            dispatch!(self.vectors, simd => heads.hidden(Sums { simd, pools, sums }, threats));
        frame.hidden = Some((side, hidden));
        hidden
    }
}

impl Frame {
    #[cold]
    fn new(pools: &Pools) -> Self {
        Self {
            sums: vec![Lanes::default(); pools.count].into(),
            hidden: None,
        }
    }
}

/// One position's sums, as they are changed.
struct Update<'a, S> {
    simd: S,
    codebook: &'a Codebook,
    pools: &'a Pools,
    sums: &'a mut [Lanes],
}

impl<'a, S: Simd> Update<'a, S> {
    /// The entries of a cell's four patterns, and its features.
    #[inline(always)]
    fn look_up(&self, patterns: u64) -> ([&'a Entry; 4], i16x32<S>) {
        let (simd, codebook) = (self.simd, self.codebook);
        let (a, b) = (codebook.entry(patterns), codebook.entry(patterns >> 16));
        let (c, d) = (
            codebook.entry(patterns >> 32),
            codebook.entry(patterns >> 48),
        );
        let features = (a.features.load(simd) + b.features.load(simd))
            + (c.features.load(simd) + d.features.load(simd));
        ([a, b, c, d], features)
    }

    /// Adds all that a cell gives, or with a `sign` of -1 takes it away.
    #[inline(always)]
    fn whole_cell(&mut self, cell: usize, patterns: u64, sign: i16) {
        let simd = self.simd;
        let (entries, features) = self.look_up(patterns);
        let mut region = screlu(simd, features, FEATURE_ONE);
        for (entry, line) in entries.into_iter().zip(self.pools.lines[cell % SLOTS]) {
            let given = gated(simd, features, entry.line_gate.load(simd));
            self.sums[usize::from(line)].add(simd, given * sign);
            region += entry.region.load(simd);
        }
        self.sums[usize::from(self.pools.regions[cell % SLOTS])].add(simd, region * sign);
    }

    #[inline(always)]
    fn one_direction(&mut self, change: Change) {
        let (simd, cell) = (self.simd, change.cell());
        // The direction that has changed is brought to the front, so that no branch depends on it.
        let direction = u32::from(change.place % 4);
        let lines = u32::from_le_bytes(self.pools.lines[cell]).rotate_right(8 * direction);
        let (entries, before) = self.look_up(change.patterns.rotate_right(16 * direction));
        let (old, new) = (entries[0], self.codebook.entry(change.pattern.into()));
        let after = before + (new.features.load(simd) - old.features.load(simd));
        for (turn, line) in lines.to_le_bytes().into_iter().enumerate() {
            let old_gate = entries[turn].line_gate.load(simd);
            let gate = if turn == 0 { new } else { entries[turn] }
                .line_gate
                .load(simd);
            let gain = gated(simd, after, gate) - gated(simd, before, old_gate);
            self.sums[usize::from(line)].add(simd, gain);
        }
        let gain = (screlu(simd, after, FEATURE_ONE) - screlu(simd, before, FEATURE_ONE))
            + (new.region.load(simd) - old.region.load(simd));
        self.sums[usize::from(self.pools.regions[cell])].add(simd, gain);
    }
}
