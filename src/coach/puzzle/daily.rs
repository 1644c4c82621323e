//! The three puzzles of each day. `examples/dailies.rs` has made and proved them beforehand, so that
//! they come at once, are the same on every machine, and do not change with the engine.

use chrono::NaiveDate;

use super::{Difficulty, Puzzle, Task};
use crate::rules::{Choice, GameKind, Setup};

/// The day of the first.
pub const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 1, 1).unwrap();
/// After so many days the table begins again.
pub const DAYS: usize = 1096;
/// Three lines for each day, the easiest first.
const TABLE: &str = include_str!("../../../assets/dailies.txt");

/// One of a day's puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Daily {
    pub day: NaiveDate,
    pub difficulty: Difficulty,
}

/// A day's number, from one; none before the first.
pub fn number(day: NaiveDate) -> Option<usize> {
    usize::try_from((day - FIRST_DAY).num_days())
        .ok()
        .map(|days| days + 1)
}

impl Daily {
    pub fn all_of(day: NaiveDate) -> impl Iterator<Item = Self> {
        Difficulty::ALL
            .iter()
            .map(move |&(difficulty, _)| Self { day, difficulty })
    }

    pub fn puzzle(self) -> Puzzle {
        static LINES: std::sync::LazyLock<Vec<&str>> =
            std::sync::LazyLock::new(|| TABLE.lines().collect());
        let day = (self.day - FIRST_DAY).num_days().rem_euclid(DAYS as i64) as usize;
        let line = LINES[day * Difficulty::ALL.len() + self.difficulty as usize];
        Puzzle::from_line(line).expect("a test reads every line of the table")
    }
}

impl Puzzle {
    /// As the table has it.
    #[cfg(feature = "internals")]
    pub fn to_line(&self) -> String {
        let setup = Setup::of(&self.position);
        format!(
            "{}|{}|{setup}",
            setup.kind.key(),
            self.task.name().unwrap_or_default()
        )
    }

    fn from_line(line: &str) -> Option<Self> {
        let mut fields = line.split('|');
        let (kind, task) = (
            GameKind::from_name(fields.next()?)?,
            Task::from_name(fields.next()?)?,
        );
        let position = Setup::parse(kind, fields.next()?)?.state().ok()?;
        Some(Self { position, task })
    }
}
