//! The progress file: the lessons done, the puzzles last chosen and the daily streak.

use std::collections::BTreeSet;
use std::path::Path;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::{Problem, disk};
use crate::coach::puzzle::PuzzleChoice;
use crate::coach::puzzle::course::Topic;
use crate::formats::{Cause, ReadError};
use crate::rules::Choice;

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lesson(Topic),
    Daily(NaiveDate),
    Chose(PuzzleChoice),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By name, so that a lesson that this release lacks is kept.
    lessons: BTreeSet<String>,
    pub puzzles: PuzzleChoice,
    /// The last day whose puzzle was solved, and the days in a row up to it.
    daily: Option<(NaiveDate, u32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    lessons: BTreeSet<String>,
    game: String,
    theme: String,
    difficulty: String,
    last_daily: Option<String>,
    streak: u32,
}

impl Progress {
    pub fn has_done(&self, topic: Topic) -> bool {
        self.lessons.contains(topic.id())
    }

    pub fn has_solved(&self, day: NaiveDate) -> bool {
        self.daily.is_some_and(|(last, _)| last == day)
    }

    /// The days in a row, which a day does not break until it is over.
    pub fn streak(&self, today: NaiveDate) -> u32 {
        self.daily
            .filter(|&(last, _)| (today - last).num_days() <= 1)
            .map_or(0, |(_, streak)| streak)
    }

    pub fn add(&mut self, achievement: Achievement) {
        match achievement {
            Achievement::Lesson(topic) => drop(self.lessons.insert(topic.id().into())),
            Achievement::Chose(choice) => self.puzzles = choice,
            // Solved again, or after the clock was put back.
            Achievement::Daily(day)
                if self
                    .daily
                    .is_some_and(|(last, _)| (0..=1).contains(&(last - day).num_days())) => {}
            Achievement::Daily(day) => self.daily = Some((day, self.streak(day).saturating_add(1))),
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, ReadError> {
        fn choice<T: Choice>(field: &str, name: &str) -> Result<T, Cause> {
            T::from_id(name).ok_or_else(|| Cause::bad_value(field, name))
        }
        let stored: Stored = super::parse_json(text, VERSION)?;
        let day = |day: &str| day.parse().map_err(|_| Cause::bad_value("last_daily", day));
        Ok(Self {
            lessons: stored.lessons,
            puzzles: PuzzleChoice {
                game: choice("game", &stored.game)?,
                theme: choice("theme", &stored.theme)?,
                difficulty: choice("difficulty", &stored.difficulty)?,
            },
            daily: stored
                .last_daily
                .as_deref()
                .map(day)
                .transpose()?
                .map(|day| (day, stored.streak)),
        })
    }

    fn stored(self) -> Stored {
        Stored {
            version: VERSION,
            lessons: self.lessons,
            game: self.puzzles.game.id().into(),
            theme: self.puzzles.theme.id().into(),
            difficulty: self.puzzles.difficulty.id().into(),
            last_daily: self.daily.map(|(day, _)| day.to_string()),
            streak: self.daily.map_or(0, |(_, streak)| streak),
        }
    }
}

pub fn load(path: &Path) -> Result<Progress, Problem> {
    disk::read(path, Progress::parse).map(Option::unwrap_or_default)
}

/// Changes the file under its lock, unless it is damaged or too new.
pub fn save(path: &Path, achievement: Achievement) -> Result<(), Problem> {
    let _lock = Lock::take(path)?;
    let mut progress = load(path)?;
    progress.add(achievement);
    super::write_json(path, &progress.stored())
}
