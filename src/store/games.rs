//! Saved games: those in progress in `playing`, the rest in `games`, one file each.
//!
//! A copy of the program locks the game that it has open, so that no other copy offers it. A game
//! leaves `playing` last of all, so whatever a crash interrupts is finished at the next start.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::disk::{self, Lock};
use super::{Problem, stats};
use crate::formats::record;
use crate::game::Game;
use crate::rules::Cell;

/// A game that is no longer being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub age: Duration,
    pub game: Game,
}

struct OpenGame {
    name: String,
    game: Game,
    /// None where the folder cannot be written to.
    lock: Option<Lock>,
}

pub struct Games {
    data: PathBuf,
    stats: PathBuf,
    open: Option<OpenGame>,
    /// The moves last filed, so that stepping back through that game does not file it again.
    last_filed: Vec<Cell>,
}

impl Games {
    pub fn new(data: &Path, stats: PathBuf) -> Self {
        Self {
            data: data.into(),
            stats,
            open: None,
            last_filed: Vec::new(),
        }
    }

    fn path(&self, folder: &str, name: &str) -> PathBuf {
        self.data.join(folder).join(name)
    }

    /// The records in a folder, newest first.
    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.data.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.retain(|name| name.ends_with(".txt") && !name.starts_with('.'));
        names.sort_unstable_by(|a, b| b.cmp(a));
        names
    }

    /// Opens the game in progress that was last played, unless another copy has it.
    pub fn resume(&mut self, problems: &mut Vec<Problem>) -> Option<Game> {
        let mut names = self.names("playing");
        names.sort_by_cached_key(|name| age(&self.path("playing", name)));
        let mut finished = Vec::new();
        for name in names {
            let path = self.path("playing", &name);
            let lock = match Lock::try_take(&path) {
                Ok(None) => continue,
                taken => taken.ok().flatten(),
            };
            match disk::read(&path, record::read) {
                Ok(Some(game)) if game.is_over() => finished.push((name, game)),
                Ok(Some(game)) if self.open.is_none() => {
                    self.open = Some(OpenGame { name, game, lock })
                }
                Ok(_) => {}
                Err(problem) => problems.push(problem),
            }
        }
        // In the order played, for the streaks; and what stops one would stop them all.
        finished.sort_by(|a, b| a.0.cmp(&b.0));
        let filed = finished.into_iter().try_for_each(|(name, game)| {
            let path = self.path("playing", &name);
            match Lock::try_take(&path) {
                Ok(Some(lock)) if path.exists() => self.file(OpenGame {
                    name,
                    game,
                    lock: Some(lock),
                }),
                _ => Ok(()),
            }
        });
        problems.extend(filed.err());
        self.open.as_ref().map(|open| open.game.clone())
    }

    /// Saves the open game's new state, and files it if it is over.
    pub fn save(&mut self, game: Game) -> Result<(), Problem> {
        let (name, lock) = self
            .open
            .take()
            .map_or_else(|| (new_name(), None), |open| (open.name, open.lock));
        let path = self.path("playing", &name);
        let lock = lock.or_else(|| Lock::try_take(&path).ok().flatten());
        let written = disk::write(&path, &record::write(&game));
        let open = OpenGame { name, game, lock };
        if open.game.is_over() {
            return written.and(self.file(open));
        }
        self.open = Some(open);
        written
    }

    /// Files the open game as it stands, to make way for a new one.
    pub fn close(&mut self) -> Result<(), Problem> {
        match self.open.take() {
            Some(open) => self.file(open),
            None => Ok(()),
        }
    }

    fn file(&mut self, open: OpenGame) -> Result<(), Problem> {
        let OpenGame { name, game, lock } = open;
        let is_repeat = game.conduct.practice && self.last_filed.starts_with(game.played());
        if !is_repeat && !game.played().is_empty() {
            disk::write(&self.path("games", &name), &record::write(&game))?;
            self.last_filed = game.played().to_vec();
        }
        if game.is_over() && !game.conduct.practice {
            // On failure the game stays in `playing`, to be counted once the file is mended.
            stats::update(&self.stats, |stats| stats.count(&name, &game))?;
        }
        let path = self.path("playing", &name);
        let _ = fs::remove_file(&path);
        drop(lock);
        let _ = fs::remove_file(Lock::file_for(&path));
        Ok(())
    }

    /// The newest `count` past games, and whether there are more.
    pub fn list(&self, count: usize, problems: &mut Vec<Problem>) -> (Vec<PastGame>, bool) {
        let mut names = self.names("games").into_iter();
        let read = |name: String| {
            let path = self.path("games", &name);
            let game = disk::read(&path, record::read)
                .map_err(|problem| problems.push(problem))
                .ok()??;
            Some(PastGame {
                age: age(&path),
                game,
            })
        };
        let games = names.by_ref().filter_map(read).take(count).collect();
        (games, names.next().is_some())
    }
}

fn age(path: &Path) -> Duration {
    fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .ok()
        .and_then(|time| time.elapsed().ok())
        .unwrap_or_default()
}

/// A name that sorts by time, and that no other game in any process has.
fn new_name() -> String {
    static BEGUN: AtomicU32 = AtomicU32::new(0);
    let millis = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis();
    format!(
        "{millis:013}-{}-{:04}.txt",
        std::process::id(),
        BEGUN.fetch_add(1, Relaxed)
    )
}
