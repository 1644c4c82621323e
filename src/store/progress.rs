//! The progress file: the lessons done and due, the puzzles met and reached, and the dailies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::dailies::{Dailies, DailyEvent};
use super::lock::Lock;
use super::{Problem, disk};
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::daily::Daily;
use crate::coach::puzzle::{Difficulty, PuzzleChoice, PuzzleKey};
use crate::formats::{BoardChoice, Cause, ReadError};
use crate::rules::{Choice, GameKind};

const VERSION: u64 = 4;
/// How many puzzles are remembered as solved or shown.
const MAX_SPENT: usize = 20_000;
/// So many solved puzzles make the next one a step harder.
const SOLVED_PER_STEP: usize = 3;

/// What the last game against the computer means for the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastGame {
    pub kind: GameKind,
    /// Whether it was won, or drawn with master.
    pub is_success: bool,
    pub lesson: Option<Topic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lesson(Topic),
    /// This step of the exam was played without a hint.
    ExamStep(usize),
    Daily(Daily, DailyEvent),
    Chose(PuzzleChoice),
    /// A puzzle was solved, or its solution was shown, so it can count no more.
    Spent(PuzzleKey),
    /// A puzzle of a run was solved without seeing the answer.
    Solved(PuzzleChoice),
    Finished(LastGame),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By name, so that a lesson that this release lacks is kept.
    lessons: BTreeSet<String>,
    exam_steps: BTreeSet<usize>,
    /// The puzzles last chosen. Their difficulty is in `runs`.
    chosen: PuzzleChoice,
    /// By the game's name: the puzzles solved, as if its run had begun with the easiest.
    runs: BTreeMap<String, usize>,
    pub dailies: Dailies,
    /// The oldest first.
    spent: Vec<PuzzleKey>,
    pub last_game: Option<LastGame>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGame {
    game: String,
    success: bool,
    lesson: Option<String>,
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
    #[serde(default)]
    dailies: BTreeMap<String, String>,
    #[serde(default)]
    spent: Vec<PuzzleKey>,
    #[serde(default)]
    runs: BTreeMap<String, usize>,
    #[serde(default)]
    last_game: Option<StoredGame>,
    /// Up to version 3: the last day whose puzzle was solved, and the days in a row up to it.
    #[serde(default, skip_serializing)]
    last_daily: Option<String>,
    #[serde(default, skip_serializing)]
    streak: u32,
    /// Up to version 3. The statistics have the same count.
    #[serde(default, skip_serializing, rename = "master_draws")]
    _master_draws: u32,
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

    /// The puzzles last chosen, at the difficulty that their run has reached.
    pub fn puzzles(&self) -> PuzzleChoice {
        PuzzleChoice {
            difficulty: self.reached(self.chosen.game),
            ..self.chosen
        }
    }

    pub fn reached(&self, game: GameKind) -> Difficulty {
        let solved = self.runs.get(&game.key()).copied().unwrap_or(0);
        Difficulty::ALL[(solved / SOLVED_PER_STEP).min(Difficulty::ALL.len() - 1)].0
    }

    pub fn spent(&self) -> &[PuzzleKey] {
        &self.spent
    }

    pub fn is_spent(&self, key: PuzzleKey) -> bool {
        self.spent.contains(&key)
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
            Achievement::Chose(choice) => {
                if choice.difficulty != self.reached(choice.game) {
                    self.runs
                        .insert(choice.game.key(), solved_before(choice.difficulty));
                }
                self.chosen = PuzzleChoice {
                    difficulty: Difficulty::default(),
                    ..choice
                };
            }
            Achievement::Solved(choice) => {
                let solved = self.runs.entry(choice.game.key()).or_default();
                *solved = solved_before(choice.difficulty)
                    .max(*solved)
                    .saturating_add(1);
            }
            Achievement::Finished(game) => self.last_game = Some(game),
            Achievement::Spent(key) if self.is_spent(key) => {}
            Achievement::Spent(key) => {
                self.spent
                    .drain(..self.spent.len().saturating_sub(MAX_SPENT - 1));
                self.spent.push(key);
            }
            Achievement::Daily(daily, event) => self.dailies.add(daily, event),
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, ReadError> {
        fn choice<T: Choice>(field: &str, name: &str) -> Result<T, Cause> {
            T::from_id(name).ok_or_else(|| Cause::bad_value(field, name))
        }
        let stored: Stored = super::parse_json(text, VERSION)?;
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
        let last_game = |last: StoredGame| -> Result<LastGame, Cause> {
            Ok(LastGame {
                kind: BoardChoice::game_of_key(&last.game)
                    .ok_or_else(|| Cause::bad_value("game", &last.game))?,
                is_success: last.success,
                lesson: last
                    .lesson
                    .map(|name| choice("lesson", &name))
                    .transpose()?,
            })
        };
        let mut progress = Self {
            lessons: stored.lessons,
            exam_steps: stored.exam_steps,
            spent: stored.spent,
            chosen: PuzzleChoice::default(),
            runs: stored.runs,
            last_game: stored.last_game.map(last_game).transpose()?,
            dailies: Dailies::parse(stored.dailies)?,
        };
        if let Some(day) = &stored.last_daily {
            let last = day
                .parse()
                .map_err(|_| Cause::bad_value("last_daily", day))?;
            progress.dailies.carry_over(last, stored.streak);
        }
        progress.add(Achievement::Chose(puzzles));
        Ok(progress)
    }

    fn stored(self) -> Stored {
        let puzzles = self.puzzles();
        Stored {
            version: VERSION,
            lessons: self.lessons,
            exam_steps: self.exam_steps,
            spent: self.spent,
            runs: self.runs,
            last_game: self.last_game.map(|last| StoredGame {
                game: last.kind.key(),
                success: last.is_success,
                lesson: last.lesson.map(|topic| topic.id().into()),
            }),
            _master_draws: 0,
            game: puzzles.game.name().unwrap_or_default().into(),
            theme: puzzles.theme.id().into(),
            difficulty: puzzles.difficulty.id().into(),
            dailies: self.dailies.stored(),
            last_daily: None,
            streak: 0,
        }
    }
}

fn solved_before(difficulty: Difficulty) -> usize {
    difficulty as usize * SOLVED_PER_STEP
}

pub fn load(path: &Path) -> Result<Progress, Problem> {
    disk::read(path, disk::SMALL, Progress::parse).map(Option::unwrap_or_default)
}

/// Changes the file under its lock, unless it is damaged or too new.
pub fn save(path: &Path, achievement: Achievement) -> Result<(), Problem> {
    let _lock = Lock::take(path)?;
    let mut progress = load(path)?;
    let before = progress.clone();
    progress.add(achievement);
    if progress == before {
        return Ok(());
    }
    super::write_json(path, &progress.stored())
}
