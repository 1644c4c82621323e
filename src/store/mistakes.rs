//! The mistakes file: the player's own mistakes, and the past games that have been searched for them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::{Problem, disk};
use crate::coach::puzzle::mistakes::{Entry, Mistake, Notebook};
use crate::coach::puzzle::{Puzzle, Task};
use crate::formats::{Cause, ReadError};
use crate::rules::{GameKind, Setup};

const VERSION: u64 = 1;
/// How many of the newest past games are searched.
pub const SEARCHED_GAMES: usize = 1000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    mistakes: Vec<StoredMistake>,
    searched: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMistake {
    game: String,
    position: String,
    task: String,
    day: String,
    rights: usize,
    due: Option<String>,
}

impl StoredMistake {
    fn of(mistake: &Mistake) -> Self {
        let Puzzle { position, task } = &mistake.puzzle;
        Self {
            game: position.kind().to_string(),
            position: Setup::of(position).to_string(),
            task: task.name().unwrap_or_default().into(),
            day: mistake.day.to_string(),
            rights: mistake.rights,
            due: mistake.due.map(|due| due.to_string()),
        }
    }

    fn read(&self) -> Result<Mistake, Cause> {
        let kind =
            GameKind::parse(&self.game).ok_or_else(|| Cause::bad_value("game", &self.game))?;
        let position = Setup::parse(kind, &self.position)
            .and_then(|setup| setup.state().ok())
            .filter(|position| position.outcome().is_none())
            .ok_or_else(|| Cause::bad_value("position", &self.position))?;
        let task =
            Task::from_name(&self.task).ok_or_else(|| Cause::bad_value("task", &self.task))?;
        let date = |field, day: &str| day.parse().map_err(|_| Cause::bad_value(field, day));
        Ok(Mistake {
            puzzle: Puzzle { position, task },
            day: date("day", &self.day)?,
            rights: self.rights,
            due: self
                .due
                .as_deref()
                .map(|due| date("due", due))
                .transpose()?,
        })
    }
}

fn parse(text: &str) -> Result<Notebook, ReadError> {
    let stored: Stored = super::parse_json(text, VERSION)?;
    Ok(Notebook {
        mistakes: stored
            .mistakes
            .iter()
            .map(StoredMistake::read)
            .collect::<Result<_, _>>()?,
        searched: stored.searched,
    })
}

pub fn load(path: &Path) -> Result<Notebook, Problem> {
    disk::read(path, disk::SMALL, parse).map(Option::unwrap_or_default)
}

/// Changes the file under its lock, unless it is damaged or too new.
pub fn save(path: &Path, entry: &Entry) -> Result<(), Problem> {
    let _lock = Lock::take(path)?;
    let mut notebook = load(path)?;
    notebook.add(entry);
    let mut searched = notebook.searched;
    // A game's name begins with its time, and older games than these are never offered again.
    searched.sort_unstable_by(|a, b| b.cmp(a));
    searched.dedup();
    searched.truncate(SEARCHED_GAMES);
    let stored = Stored {
        version: VERSION,
        mistakes: notebook.mistakes.iter().map(StoredMistake::of).collect(),
        searched,
    };
    super::write_json(path, &stored)
}
