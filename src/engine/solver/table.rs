//! The solver's memory: proof numbers by key, in a table that grows with the work.

use super::state::Key;
use crate::engine::bucket::Bucket;

/// Estimates of the work left to show that the side to move gets its way, and that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    pub const INFINITE: u32 = (1 << 28) - 1;
    pub const NO_LIMIT: Self = Self {
        proof: Self::INFINITE,
        disproof: Self::INFINITE,
    };

    pub fn decided(mover_succeeds: bool) -> Self {
        let (proof, disproof) = if mover_succeeds {
            (0, Self::INFINITE)
        } else {
            (Self::INFINITE, 0)
        };
        Self { proof, disproof }
    }

    pub fn is_decided(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    pub fn reaches(self, limit: Self) -> bool {
        self.proof >= limit.proof || self.disproof >= limit.disproof
    }
}

// An entry's low bits hold the logarithm of the work behind it, then these two flags. A decided
// entry keeps the rest of its key above them, an open one its two numbers.
const WORK: u64 = 0x3f;
const DECIDED: u64 = 0x40;
const SUCCEEDS: u64 = 0x80;

pub struct ProofTable(Vec<Bucket>);

impl Default for ProofTable {
    fn default() -> Self {
        Self(Bucket::smallest())
    }
}

impl ProofTable {
    pub fn capacity(&self) -> u64 {
        (self.0.len() * Bucket::SLOTS) as u64
    }

    /// Quadruples the table, as far as `memory` and the system allow.
    pub fn grow(&mut self, memory: usize) {
        let buckets = Bucket::count_within(memory).min(self.0.len() * 4);
        if buckets > self.0.len()
            && let Some(larger) = Bucket::allocate(buckets)
        {
            let old = std::mem::replace(&mut self.0, larger);
            for (key, data) in old.iter().flat_map(Bucket::entries) {
                self.put(key, data);
            }
        }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<ProofNumbers> {
        let data = self.bucket(key.main).find(key.main)?;
        if data & DECIDED == 0 {
            Some(ProofNumbers {
                proof: (data >> 8) as u32 & ProofNumbers::INFINITE,
                disproof: (data >> 36) as u32,
            })
        } else {
            ((data >> 32) as u32 == key.extra).then(|| ProofNumbers::decided(data & SUCCEEDS != 0))
        }
    }

    pub fn set(&self, key: Key, numbers: ProofNumbers, work: u64) {
        let body = if numbers.is_decided() {
            DECIDED | if numbers.proof == 0 { SUCCEEDS } else { 0 } | u64::from(key.extra) << 32
        } else if self.get(key).is_some_and(ProofNumbers::is_decided) {
            return;
        } else {
            u64::from(numbers.proof) << 8 | u64::from(numbers.disproof) << 36
        };
        self.put(key.main, body | u64::from(work.max(1).ilog2()));
    }

    fn put(&self, key: u64, data: u64) {
        self.bucket(key).put(key, data, |data| (data & WORK) as i32);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.0[key as usize & (self.0.len() - 1)]
    }
}
