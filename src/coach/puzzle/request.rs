//! Asking for a puzzle that the player has not met, though a small game has only so many.

use super::{Puzzle, PuzzleChoice, PuzzleKey, generate};
use crate::engine::Stop;

/// After so many known puzzles running, a choice is taken to be used up.
const TRIES: u64 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleRequest {
    /// What is wanted, and then what will do instead.
    pub choices: Vec<PuzzleChoice>,
    pub seed: u64,
    /// The puzzles of this run.
    pub seen: Vec<PuzzleKey>,
    /// Those of earlier runs, which are given again only when there is no other.
    pub spent: Vec<PuzzleKey>,
}

impl PuzzleRequest {
    /// None if it is stopped.
    pub fn fill(&self, stop: &Stop) -> Option<Puzzle> {
        let mut known = Vec::new();
        for &choice in &self.choices {
            for attempt in 0..TRIES {
                let puzzle = generate(choice, self.seed.wrapping_add(attempt << 20), stop)?;
                let key = puzzle.key();
                if !self.seen.contains(&key) && !self.spent.contains(&key) {
                    return Some(puzzle);
                }
                known.push((self.seen.contains(&key), puzzle));
            }
        }
        let (_, puzzle) = known.into_iter().min_by_key(|&(is_seen, _)| is_seen)?;
        Some(puzzle)
    }
}
