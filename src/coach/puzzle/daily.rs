//! The puzzle of the day, which comes from the date alone.

use chrono::{Datelike, NaiveDate};

use crate::coach::puzzle::Difficulty::{Hard, Medium};
use crate::coach::puzzle::PuzzleChoice;
use crate::coach::puzzle::PuzzleTheme::{Attack, Defence};
use crate::rules::GameKind::{self, Misere, ThreeMarks, Ultimate};

/// The choice and the seed. Gomoku is left out: its puzzles depend on a limit of work, and the
/// solver steers by floating-point numbers, which platforms may round differently.
pub fn puzzle_of(day: NaiveDate) -> (PuzzleChoice, u64) {
    let from_monday = [
        (GameKind::CLASSIC, Attack, Medium),
        (GameKind::CLASSIC, Defence, Medium),
        (ThreeMarks, Attack, Medium),
        (Misere, Attack, Medium),
        (GameKind::CLASSIC, Attack, Hard),
        (GameKind::FOUR, Attack, Medium),
        (Ultimate, Attack, Medium),
    ];
    let (game, theme, difficulty) = from_monday[day.weekday().num_days_from_monday() as usize];
    (
        PuzzleChoice {
            game,
            theme,
            difficulty,
        },
        day.num_days_from_ce() as u64,
    )
}
