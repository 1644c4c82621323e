//! The progress file: the lessons done, the puzzles met and last chosen, and the daily streak.

use std::collections::BTreeSet;
use std::path::Path;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::{Problem, disk};
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::{PuzzleChoice, PuzzleKey};
use crate::formats::{Cause, ReadError};
use crate::rules::{Choice, GameKind};

const VERSION: u64 = 3;
/// How many puzzles are remembered as solved or shown.
const MAX_SPENT: usize = 20_000;
/// After this many draws with master, larger games are suggested.
const ENOUGH_DRAWS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lesson(Topic),
    /// This step of the exam was played without a hint.
    ExamStep(usize),
    Daily(NaiveDate),
    Chose(PuzzleChoice),
    /// A puzzle was solved, or its solution was shown, so it can count no more.
    Spent(PuzzleKey),
    /// A classic game against master was drawn.
    DrewMaster,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By name, so that a lesson that this release lacks is kept.
    lessons: BTreeSet<String>,
    exam_steps: BTreeSet<usize>,
    pub puzzles: PuzzleChoice,
    /// The last day whose puzzle was solved, and the days in a row up to it.
    daily: Option<(NaiveDate, u32)>,
    /// The oldest first.
    spent: Vec<PuzzleKey>,
    master_draws: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    lessons: BTreeSet<String>,
    #[serde(default)]
    exam_steps: BTreeSet<usize>,
    game: String,
    theme: String,
    difficulty: String,
    last_daily: Option<String>,
    streak: u32,
    #[serde(default)]
    spent: Vec<PuzzleKey>,
    #[serde(default)]
    master_draws: u32,
}

impl Progress {
    pub fn has_done(&self, topic: Topic) -> bool {
        self.lessons.contains(topic.id())
    }

    pub fn has_done_the_course(&self) -> bool {
        Topic::ALL.iter().all(|&(topic, _)| self.has_done(topic))
    }

    /// The first step of the exam that has not been played without a hint.
    pub fn exam_step_left(&self) -> Option<usize> {
        (0..Topic::EXAM.steps()).find(|step| !self.exam_steps.contains(step))
    }

    pub fn spent(&self) -> &[PuzzleKey] {
        &self.spent
    }

    pub fn is_spent(&self, key: PuzzleKey) -> bool {
        self.spent.contains(&key)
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
            Achievement::ExamStep(step) => {
                self.exam_steps.insert(step);
                if self.exam_step_left().is_none() {
                    self.add(Achievement::Lesson(Topic::EXAM));
                }
            }
            Achievement::Chose(choice) => self.puzzles = choice,
            Achievement::Spent(key) if self.is_spent(key) => {}
            Achievement::Spent(key) => {
                self.spent
                    .drain(..self.spent.len().saturating_sub(MAX_SPENT - 1));
                self.spent.push(key);
            }
            Achievement::DrewMaster => self.master_draws = self.master_draws.saturating_add(1),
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
        let mut puzzles = PuzzleChoice {
            game: GameKind::from_name(&stored.game)
                .ok_or_else(|| Cause::bad_value("game", &stored.game))?,
            theme: choice("theme", &stored.theme)?,
            difficulty: choice("difficulty", &stored.difficulty)?,
        };
        // Before version 3 these were the default, and were written whether or not they were chosen.
        if stored.version < 3
            && [&stored.game, &stored.theme, &stored.difficulty] == ["classic", "attack", "medium"]
        {
            puzzles = PuzzleChoice::default();
        }
        Ok(Self {
            lessons: stored.lessons,
            exam_steps: stored.exam_steps,
            spent: stored.spent,
            master_draws: stored.master_draws,
            puzzles,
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
            exam_steps: self.exam_steps,
            spent: self.spent,
            master_draws: self.master_draws,
            game: self.puzzles.game.name().unwrap_or_default().into(),
            theme: self.puzzles.theme.id().into(),
            difficulty: self.puzzles.difficulty.id().into(),
            last_daily: self.daily.map(|(day, _)| day.to_string()),
            streak: self.daily.map_or(0, |(_, streak)| streak),
        }
    }
}

pub fn load(path: &Path) -> Result<Progress, Problem> {
    disk::read(path, disk::SMALL, Progress::parse).map(Option::unwrap_or_default)
}

/// Changes the file under its lock, unless it is damaged or too new. Returns whether this is the
/// draw with master after which larger games are suggested.
pub fn save(path: &Path, achievement: Achievement) -> Result<bool, Problem> {
    let _lock = Lock::take(path)?;
    let mut progress = load(path)?;
    progress.add(achievement);
    let is_enough = achievement == Achievement::DrewMaster && progress.master_draws == ENOUGH_DRAWS;
    super::write_json(path, &progress.stored()).map(|()| is_enough)
}
