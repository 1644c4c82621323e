//! One entry of a table that threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::budget::has_room_for;

/// The key is stored xor the data, so an entry torn by two writers matches neither key.
#[derive(Default)]
pub struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and the data; both are zero in an unused slot.
    #[inline(always)]
    pub fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, data: u64) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// The slots that share one cache line.
#[derive(Default)]
#[repr(align(64))]
pub struct Bucket([Slot; 4]);

impl Bucket {
    pub const SLOTS: usize = 4;
    const MIN_BUCKETS: usize = 256;

    /// The largest power of two of buckets that fits in `bytes`, and at least one.
    pub fn count_within(bytes: usize) -> usize {
        1 << (bytes / size_of::<Self>()).max(1).ilog2()
    }

    /// None if the system cannot give that much, and some to spare.
    pub fn allocate(count: usize) -> Option<Vec<Self>> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).ok()?;
        if count > Self::MIN_BUCKETS && !has_room_for(0) {
            return None;
        }
        buckets.resize_with(count, Self::default);
        Some(buckets)
    }

    /// A table that any machine can give at once.
    pub fn smallest() -> Vec<Self> {
        std::iter::repeat_with(Self::default)
            .take(Self::MIN_BUCKETS)
            .collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(Slot::load).filter(|&(_, data)| data != 0)
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<u64> {
        self.0
            .iter()
            .map(Slot::load)
            .find(|&(stored, data)| stored == key && data != 0)
            .map(|(_, data)| data)
    }

    /// Replaces the entry with this key, or else the one whose data is worth least.
    #[inline(always)]
    pub fn put(&self, key: u64, data: u64, worth: impl Fn(u64) -> i32) {
        let rank = |slot: &&Slot| match slot.load() {
            (stored, _) if stored == key => i32::MIN,
            (_, 0) => i32::MIN + 1,
            (_, data) => worth(data),
        };
        if let Some(slot) = self.0.iter().min_by_key(rank) {
            slot.store(key, data);
        }
    }
}

/// Scrambles a word so that every input bit reaches every output bit (the SplitMix64 finaliser).
#[inline(always)]
pub const fn splitmix64(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
