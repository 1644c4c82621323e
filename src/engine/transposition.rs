//! The transposition table.

use crate::engine::board::SLOTS;
use crate::engine::bucket::Bucket;
use crate::engine::score::DECISIVE;
use crate::engine::{Budget, Limit};

/// An entry has five bits for its age.
const GENERATIONS: u8 = 32;
/// A shallower entry is found again about as quickly as it is copied.
const DEAR_DEPTH: i32 = 24;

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
    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            cell: data as usize % SLOTS,
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 9) as usize & 3],
            score: i32::from((data >> 16) as i16),
            depth: i32::from((data >> 32) as i16),
            static_eval: i32::from((data >> 48) as i16),
        }
    }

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
    /// Readies the table for a search that has a use for so many bytes at most. If there is time
    /// to make a larger one, it does, and keeps the dear entries.
    pub fn prepare(&mut self, budget: &Budget, useful: usize) {
        let useful = match budget.limit {
            Limit::Nodes(nodes) => nodes.saturating_mul(32).min(1 << 30) as usize,
            _ => useful,
        };
        let least = budget.memory_in_time().min(useful);
        let most = budget.memory;
        let mut count = Bucket::count_within(least);
        if !(count..=Bucket::count_within(most)).contains(&self.buckets.len()) {
            let smaller = Some(std::mem::take(self)).filter(|old| old.buckets.len() < count);
            self.buckets = loop {
                match Bucket::allocate(count) {
                    Some(buckets) => break buckets,
                    None if count > 1 => count /= 2,
                    None => break Bucket::smallest(),
                }
            };
            if let Some(smaller) = smaller {
                self.learn_from(&smaller);
            }
        }
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// Takes over the entries that were dear to find, where they say more than its own.
    pub fn learn_from(&mut self, other: &Self) {
        if self.buckets.is_empty() {
            return;
        }
        let weight = |entry: TtEntry| (entry.score.abs() > DECISIVE, entry.depth);
        let entries = other.buckets.iter().flat_map(Bucket::entries);
        for (key, entry) in entries.map(|(key, data)| (key, TtEntry::unpack(data))) {
            let is_dear =
                entry.depth >= DEAR_DEPTH || (entry.depth > 0 && entry.score.abs() > DECISIVE);
            if is_dear
                && self
                    .probe(key)
                    .is_none_or(|own| weight(own) < weight(entry))
            {
                self.store(key, entry);
            }
        }
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        self.buckets
            .get(self.index(key))?
            .find(key)
            .map(TtEntry::unpack)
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

#[test]
fn deep_entries_outlive_growth_and_pass_to_a_table_that_knows_less() {
    let entry = |score, depth| TtEntry {
        cell: 7,
        score,
        depth,
        bound: Bound::Exact,
        static_eval: 0,
    };
    let table = |nodes, entries: &[(u64, TtEntry)]| {
        let mut table = TranspositionTable::default();
        table.prepare(&Budget::new(Limit::Nodes(nodes)), 0);
        entries
            .iter()
            .for_each(|&(key, entry)| table.store(key, entry));
        table
    };
    let scores =
        |table: &TranspositionTable| [1, 2, 3].map(|key| table.probe(key).map(|entry| entry.score));
    let win = DECISIVE + 9;
    let mut first = table(
        100,
        &[(1, entry(10, 0)), (2, entry(20, 64)), (3, entry(win, 8))],
    );
    first.prepare(&Budget::new(Limit::Nodes(1000)), 0);
    assert_eq!(scores(&first), [None, Some(20), Some(win)]);
    let mut second = table(100, &[(2, entry(21, 80)), (3, entry(30, 80))]);
    second.learn_from(&first);
    assert_eq!(scores(&second), [None, Some(21), Some(win)]);
}
