//! The heuristic searches and the exact solvers. What the computer plays is decided in `ai`.

mod bits;
pub mod board;
mod bucket;
mod budget;
pub mod endgame;
#[cfg(feature = "internals")]
pub mod features;
mod level;

pub mod evaluation;
pub mod nnue;
pub mod score;
pub mod search;
pub mod solver;
#[cfg(test)]
mod tests;
pub mod three_marks;
mod transposition;
pub mod ultimate;
pub mod vct;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::RngExt;

pub use self::budget::{Budget, Limit, Stop, all_cores, has_room_for};
pub use self::level::{Level, Strength};

use self::search::Searcher;
use self::solver::Solver;
pub use self::solver::Value;
use self::vct::VctSolver;

/// With more empty cells than this, only a threat sequence is likely to be proved in time.
pub const PROVABLE_CELLS: usize = 64;

/// The one source of randomness: unlike rand's defaults, it is the same on every platform.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// One of `items`, uniformly. It draws a `u32` so that 32- and 64-bit platforms agree.
pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.random_range(0..items.len() as u32) as usize])
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// The searches and solvers of every game. Their tables are made only when a position needs them.
pub struct Engine {
    pub(crate) solver: Solver,
    pub(crate) vct: VctSolver,
    pub(crate) searcher: Searcher,
    pub(crate) ultimate_searcher: ultimate::Searcher,
    pub(crate) ultimate_prover: ultimate::Prover,
    /// What the last search for a move found.
    pub(crate) last_search: search::SearchResult,
}

impl Default for Engine {
    fn default() -> Self {
        let solver = Solver::default();
        Self {
            vct: VctSolver::counting_in(solver.node_counter()),
            solver,
            searcher: Searcher::default(),
            ultimate_searcher: Default::default(),
            ultimate_prover: Default::default(),
            last_search: Default::default(),
        }
    }
}

impl Engine {
    /// The work that its solvers have done.
    pub fn proof_nodes(&self) -> u64 {
        self.vct.nodes()
    }
}

/// Runs `work` on this thread and on `threads - 1` others, or on as many as the system grants.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    /// A stack, and a search's own lists.
    const THREAD_BYTES: usize = 3 << 20;
    let affordable = (1..threads)
        .rev()
        .find(|helpers| has_room_for(helpers * THREAD_BYTES));
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..affordable.unwrap_or(0))
            .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, &work).ok())
            .collect();
        let own = work();
        let joined = helpers.into_iter().map(|helper| {
            helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        std::iter::once(own).chain(joined).collect()
    })
}

/// Locks what the threads of a search share. A thread's panic is passed on when it is joined.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
