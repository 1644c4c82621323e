//! A run of puzzles, which takes the themes by turns, grows harder and repeats none.

use std::collections::{BTreeMap, BTreeSet};

use crate::coach::puzzle::{Difficulty, Puzzle, PuzzleChoice, PuzzleRequest, PuzzleTheme};
use crate::rules::Choice;
use crate::store::Progress;

/// The puzzles so far, and which were solved without seeing the answer, by their numbers.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub puzzles: BTreeMap<usize, Puzzle>,
    pub solved: BTreeSet<usize>,
}

impl Run {
    /// What to ask for as the puzzle with this number, in a run that began with `choice` and `seed`.
    pub fn order(
        &self,
        choice: PuzzleChoice,
        seed: u64,
        number: usize,
        progress: &Progress,
    ) -> PuzzleRequest {
        let mut themes = match choice.theme {
            PuzzleTheme::Mixed => vec![PuzzleTheme::Attack, PuzzleTheme::Defence],
            theme => vec![theme],
        };
        let turn = number % themes.len();
        themes.rotate_left(turn);
        let mut difficulties: Vec<Difficulty> = Difficulty::ALL
            .iter()
            .map(|&(difficulty, _)| difficulty)
            .collect();
        let step = (choice.difficulty as usize).max(progress.reached(choice.game) as usize);
        difficulties.sort_by_key(|&difficulty| (difficulty as usize).abs_diff(step));
        let of_difficulty = |&difficulty| {
            themes.iter().map(move |&theme| PuzzleChoice {
                theme,
                difficulty,
                ..choice
            })
        };
        PuzzleRequest {
            choices: difficulties.iter().flat_map(of_difficulty).collect(),
            seed: seed.wrapping_add(number as u64),
            seen: self.puzzles.values().map(Puzzle::key).collect(),
            spent: progress.spent().into(),
        }
    }
}
