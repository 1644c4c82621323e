//! The transposition table.

use crate::engine::board::SLOTS;
use crate::engine::bucket::Bucket;
use crate::engine::{Budget, Limit};

/// An entry has five bits for its age.
const GENERATIONS: u8 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub struct TtEntry {
    pub cell: usize,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    pub static_eval: i32,
}

impl TtEntry {
    /// Whether the true score is known to lie outside the window, or exactly.
    pub fn allows_cutoff(self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
            Bound::Exact => true,
        }
    }
}

#[derive(Default)]
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// Counts searches, so that entries from old ones give way.
    generation: u8,
}

impl TranspositionTable {
    /// Readies the table for a search that has a use for so many bytes at most. It keeps its
    /// entries unless it is too large, or there is time to make a larger one.
    pub fn prepare(&mut self, budget: &Budget, useful: usize) {
        let useful = match budget.limit {
            Limit::Nodes(nodes) => nodes.saturating_mul(32).min(1 << 30) as usize,
            _ => useful,
        };
        let least = budget.memory_in_time().min(useful);
        let most = budget.memory;
        let mut count = Bucket::count_within(least);
        if !(count..=Bucket::count_within(most)).contains(&self.buckets.len()) {
            self.buckets = Vec::new();
            self.buckets = loop {
                match Bucket::allocate(count) {
                    Some(buckets) => break buckets,
                    None if count > 1 => count /= 2,
                    None => break Bucket::smallest(),
                }
            };
        }
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let data = self.buckets.get(self.index(key))?.find(key)?;
        Some(TtEntry {
            cell: data as usize % SLOTS,
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 9) as usize & 3],
            score: i32::from((data >> 16) as i16),
            depth: i32::from((data >> 32) as i16),
            static_eval: i32::from((data >> 48) as i16),
        })
    }

    /// Begins to fetch an entry, so that other work overlaps the wait for it.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(key));
    }

    #[inline]
    pub fn store(&self, key: u64, entry: TtEntry) {
        let data = entry.cell as u64
            | (entry.bound as u64) << 9
            | u64::from(self.generation) << 11
            | u64::from(entry.score as u16) << 16
            | u64::from(entry.depth as u16) << 32
            | u64::from(entry.static_eval as u16) << 48;
        let worth = |data: u64| {
            let searches_ago = self.generation.wrapping_sub((data >> 11) as u8) % GENERATIONS;
            i32::from((data >> 32) as i16) - 32 * i32::from(searches_ago)
        };
        self.buckets[self.index(key)].put(key, data, worth);
    }

    /// Of the key's bucket; out of range until the table is prepared.
    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & self.buckets.len().wrapping_sub(1)
    }
}
