//! What a search may spend, and how it is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A flag that ends a search from another thread.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// The same flag, which also counts as raised from this time on.
    #[must_use]
    pub fn or_at(&self, deadline: Option<Instant>) -> Self {
        Self {
            deadline,
            ..self.clone()
        }
    }
    /// Asks the search to end.
    pub fn raise(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Whether the search has been asked to end.
    pub fn is_raised(&self) -> bool {
        self.flag.load(Relaxed)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// When a search ends by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The search ends only when it has its answer.
    None,
    /// The search ends at this time.
    Until(Instant),
    /// After this many nodes; on one thread the result is repeatable.
    Nodes(u64),
}

impl Limit {
    /// The earlier of two times; otherwise `most`.
    #[must_use]
    pub fn at_most(self, most: Self) -> Self {
        match (self, most) {
            (Self::Until(own), Self::Until(latest)) => Self::Until(own.min(latest)),
            _ => most,
        }
    }
    /// Ends after this long from now.
    pub fn time(time: Duration) -> Self {
        Instant::now()
            .checked_add(time)
            .map_or(Self::None, Self::Until)
    }
}

/// Everything that one search may use.
#[derive(Clone, Debug)]
pub struct Budget {
    /// When to end.
    pub limit: Limit,
    /// How many threads to run.
    pub threads: usize,
    /// The most bytes that a table may take.
    pub memory: usize,
    /// The deepest that a search for a move may go, if that is limited.
    pub max_depth: Option<u32>,
    /// Ends the search early.
    pub stop: Stop,
}

impl Budget {
    /// One thread and a table that is quick to set up.
    pub fn new(limit: Limit) -> Self {
        Self {
            limit,
            threads: 1,
            memory: 32 << 20,
            max_depth: None,
            stop: Stop::default(),
        }
    }

    /// The same resources under another limit.
    #[must_use]
    pub fn with_limit(&self, limit: Limit) -> Self {
        Self {
            limit,
            ..self.clone()
        }
    }

    /// A copy whose deadline also raises its stop flag, so that the deadline still holds under a limit in nodes.
    #[must_use]
    pub fn by_stop(&self) -> Self {
        match self.limit {
            Limit::Until(end) => Self {
                stop: self.stop.or_at(Some(end)),
                ..self.clone()
            },
            _ => self.clone(),
        }
    }

    /// The same limit on another number of threads.
    #[must_use]
    pub fn with_threads(&self, threads: usize) -> Self {
        Self {
            threads,
            ..self.clone()
        }
    }

    /// A fraction of what is left.
    #[must_use]
    pub fn share(&self, fraction: f64) -> Self {
        self.with_limit(match self.limit {
            Limit::None => Limit::None,
            Limit::Until(end) => Limit::time(
                end.saturating_duration_since(Instant::now())
                    .mul_f64(fraction),
            ),
            Limit::Nodes(nodes) => Limit::Nodes((nodes as f64 * fraction) as u64),
        })
    }

    /// The bytes of table that can be set up in a small part of the time that is left.
    pub fn memory_in_time(&self) -> usize {
        /// Clearing a table takes about a millisecond a megabyte.
        const BYTES_PER_MILLISECOND: u128 = 64 << 10;
        let Limit::Until(end) = self.limit else {
            return self.memory;
        };
        let left = end.saturating_duration_since(Instant::now()).as_millis();
        (left * BYTES_PER_MILLISECOND).min(self.memory as u128) as usize
    }

    /// Whether a search that has visited `nodes` must end.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.stop.is_raised()
            || match self.limit {
                Limit::None => false,
                Limit::Until(end) => Instant::now() >= end,
                Limit::Nodes(most) => nodes >= most,
            }
    }
}

/// Whether the system can allocate this many more bytes with some to spare, since a small
/// allocation that fails aborts the process.
pub fn has_room_for(bytes: usize) -> bool {
    const SPARE_BYTES: usize = 4 << 20;
    std::hint::black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(bytes + SPARE_BYTES)
        .is_ok()
}

/// The number of threads that the machine runs at once.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
