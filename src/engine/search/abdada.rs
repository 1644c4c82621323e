//! ABDADA: how threads share out the moves of a node, instead of each searching them all.
//!
//! Each thread orders moves by its own history, and so would reduce the same move by a different
//! amount. The transposition table alone would then let few of one thread's results serve another.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 14;
/// A slot holds the top of its key, this flag, and two 16-bit numbers.
const REFUTED: u64 = 1 << 32;
const TAG: u64 = !0 << 33;

/// How far some thread has got with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is being searched, with this late move reduction.
    Claimed { reduction: i32 },
    /// It failed low with this score, in a node of this depth.
    Refuted { depth: i32, score: i32 },
}

/// The progress with recent moves, by a hash of each and its position.
pub struct Abdada(Vec<AtomicU64>);

impl Abdada {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn progress(&self, key: u64) -> Option<Progress> {
        let word = self.slot(key).load(Relaxed);
        let [high, low] = [word >> 16, word].map(|half| i32::from(half as i16));
        (word & TAG == key & TAG).then_some(if word & REFUTED == 0 {
            Progress::Claimed { reduction: low }
        } else {
            Progress::Refuted {
                depth: high,
                score: low,
            }
        })
    }

    pub fn note(&self, key: u64, progress: Progress) {
        let half = |number: i32| u64::from(number as u16);
        let state = match progress {
            Progress::Claimed { reduction } => half(reduction),
            Progress::Refuted { depth, score } => REFUTED | half(depth) << 16 | half(score),
        };
        self.slot(key).store(key & TAG | state, Relaxed);
    }

    /// Gives up a claim, and keeps a refutation that another thread has noted meanwhile.
    pub fn release(&self, key: u64) {
        if let Some(Progress::Claimed { .. }) = self.progress(key) {
            self.slot(key).store(0, Relaxed);
        }
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }
}

#[test]
fn progress_is_read_back_by_its_own_key_and_a_release_keeps_a_refutation() {
    let (abdada, key) = (Abdada::new(), 0x9e37_79b9_7f4a_7c15);
    let claimed = Progress::Claimed { reduction: 37 };
    abdada.note(key, claimed);
    assert_eq!(abdada.progress(key), Some(claimed));
    assert_eq!(abdada.progress(key ^ 1 << 40), None);
    abdada.release(key);
    assert_eq!(abdada.progress(key), None);

    let refuted = Progress::Refuted {
        depth: 960,
        score: -28_999,
    };
    abdada.note(key, refuted);
    abdada.release(key);
    assert_eq!(abdada.progress(key), Some(refuted));
}
