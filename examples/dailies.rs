//! Writes the table of daily puzzles, `assets/dailies.txt`, to standard output.
//!
//! Players' stored results are for the puzzles in the released table, so a new one changes their past.

use std::collections::HashMap;

use noughts::internals::Difficulty::{self, Easy, Hard, Medium};
use noughts::internals::PuzzleTheme::{self, Attack, Defence};
use noughts::internals::{DAILY_DAYS, GameKind, Puzzle, PuzzleChoice, Stop, generate_puzzle};

type Kind = (GameKind, PuzzleTheme, Difficulty);

/// The kinds that each of a day's puzzles takes by turns. The generator's difficulty counts the moves
/// of the attack, which are harder to see on a larger board.
const KINDS: [&[Kind]; 3] = [
    &[
        (GameKind::CLASSIC, Attack, Medium),
        (GameKind::FOUR, Attack, Easy),
        (GameKind::CLASSIC, Defence, Medium),
        (GameKind::GOMOKU, Attack, Easy),
        (GameKind::ThreeMarks, Attack, Easy),
        (GameKind::FOUR, Attack, Easy),
        (GameKind::CLASSIC, Attack, Hard),
        (GameKind::FOUR, Defence, Easy),
    ],
    &[
        (GameKind::FOUR, Attack, Medium),
        (GameKind::Ultimate, Attack, Medium),
        (GameKind::ThreeMarks, Attack, Medium),
        (GameKind::GOMOKU, Attack, Medium),
        (GameKind::Misere, Attack, Medium),
    ],
    &[
        (GameKind::GOMOKU, Attack, Hard),
        (GameKind::FOUR, Attack, Hard),
        (GameKind::Ultimate, Attack, Hard),
    ],
];
/// No position returns within so many days, even across the end of the table.
const YEAR: usize = 366;
/// After so many positions that are too recent, a kind is taken to be used up for the day.
const TRIES: u64 = 60;

/// A child is not given a board with more marks than this.
const FEW_MARKS: usize = 14;

fn marks(puzzle: &Puzzle) -> usize {
    let cells = puzzle.position.kind().grid().cells();
    cells
        .filter(|&cell| puzzle.position.mark_at(cell).is_some())
        .count()
}

fn main() {
    let mut used: HashMap<u64, Vec<usize>> = HashMap::new();
    for day in 0..DAILY_DAYS {
        let is_recent = |&other: &usize| (day - other).min(DAILY_DAYS - (day - other)) <= YEAR;
        let mut puzzles: Vec<Puzzle> = Vec::new();
        // The hardest has the fewest games to choose from, and so chooses first.
        for (slot, kinds) in KINDS.into_iter().enumerate().rev() {
            let by_turns = kinds
                .iter()
                .cycle()
                .skip(day % kinds.len())
                .take(kinds.len());
            let puzzle = by_turns
                .filter(|(game, ..)| puzzles.iter().all(|other| other.position.kind() != *game))
                .flat_map(|&(game, theme, difficulty)| {
                    let choice = PuzzleChoice {
                        game,
                        theme,
                        difficulty,
                    };
                    let first_seed = (3 * day + slot) as u64 * TRIES;
                    let seeds = first_seed..first_seed + TRIES;
                    seeds.filter_map(move |seed| generate_puzzle(choice, seed, &Stop::default()))
                })
                .filter(|puzzle| slot > 0 || marks(puzzle) <= FEW_MARKS)
                .find(|puzzle| {
                    used.get(&puzzle.key())
                        .is_none_or(|days| !days.iter().any(is_recent))
                })
                .expect("some game has a puzzle left");
            used.entry(puzzle.key()).or_default().push(day);
            puzzles.push(puzzle);
        }
        for puzzle in puzzles.iter().rev() {
            println!("{}", puzzle.to_line());
        }
    }
}
