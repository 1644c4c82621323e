//! Saved games: those in progress in `playing`, the rest in `games`, one file each.
//!
//! A copy of the program locks the games that it has open, so that no other copy offers them. A game
//! leaves `playing` last of all, so whatever a crash interrupts is finished at the next start.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local, NaiveDate};

use super::lock::{self, Lock};
use super::{Problem, disk, stats};
use crate::coach::puzzle::mistakes::FiledGame;
use crate::formats::record;
use crate::game::{Game, Slot};

/// How many of the newest past games a practice game is compared with before it is filed.
const COMPARED: usize = 1000;

/// A game that is no longer being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub age: Duration,
    pub day: NaiveDate,
    pub game: Game,
}

struct OpenGame {
    name: String,
    game: Game,
    /// None where the folder cannot be written to.
    lock: Option<Lock>,
    /// Whether `playing` has the game as it stands.
    is_saved: bool,
    /// What `playing` had when it was last read or written.
    on_disk: Option<String>,
}

impl OpenGame {
    fn stored(name: String, game: Game, lock: Option<Lock>) -> Self {
        Self {
            on_disk: Some(record::write(&game)),
            name,
            game,
            lock,
            is_saved: true,
        }
    }
}

pub struct Games {
    data: PathBuf,
    stats: PathBuf,
    open: BTreeMap<Slot, OpenGame>,
    /// Games that have ended and that could not be written anywhere, oldest first.
    unsaved: Vec<OpenGame>,
}

impl Games {
    pub fn new(data: &Path, stats: PathBuf) -> Self {
        Self {
            data: data.into(),
            stats,
            open: BTreeMap::new(),
            unsaved: Vec::new(),
        }
    }

    fn path(&self, folder: &str, name: &str) -> PathBuf {
        self.data.join(folder).join(name)
    }

    /// The records in a folder, newest first.
    fn names(&self, folder: &str) -> Vec<String> {
        files(&self.data.join(folder), "txt")
    }

    /// Opens the last played game of each slot that no other copy has, and returns them in that order.
    pub fn resume(&mut self, problems: &mut Vec<Problem>) -> Vec<Game> {
        self.clear_orphaned_locks();
        let mut names = self.names("playing");
        names.sort_by_cached_key(|name| age(&self.path("playing", name)));
        let (mut finished, mut resumed) = (Vec::new(), Vec::new());
        for name in names {
            let path = self.path("playing", &name);
            let lock = match Lock::try_take(&path) {
                Ok(None) => continue,
                taken => taken.ok().flatten(),
            };
            match disk::read(&path, disk::RECORD, record::read) {
                Ok(Some(game)) if game.is_over() => finished.push((name, game)),
                Ok(Some(game)) if !self.open.contains_key(&game.slot()) => {
                    resumed.push(game.clone());
                    self.open
                        .insert(game.slot(), OpenGame::stored(name, game, lock));
                }
                Ok(_) => {}
                Err(problem) => problems.push(problem),
            }
        }
        // File them in the order played, for the streaks, and stop at the first failure, which the rest would share.
        finished.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let filed = finished.into_iter().try_for_each(|(name, game)| {
            let path = self.path("playing", &name);
            match Lock::try_take(&path) {
                Ok(Some(lock)) if path.exists() => {
                    self.file(&mut OpenGame::stored(name, game, Some(lock)))
                }
                _ => Ok(()),
            }
        });
        problems.extend(filed.err());
        resumed
    }

    /// A lock outlives its game if a copy is killed just as it begins or files one.
    fn clear_orphaned_locks(&self) {
        for name in files(&self.data.join("playing"), lock::EXTENSION) {
            let game = self.path("playing", &name).with_extension("txt");
            if !game.exists()
                && let Ok(Some(lock)) = Lock::try_take(&game)
                && !game.exists()
            {
                lock.remove();
            }
        }
    }

    /// Saves an open game's new state, and files it if it is over.
    pub fn save(&mut self, game: Game) -> Result<(), Problem> {
        let slot = game.slot();
        let (name, lock, on_disk) = match self.open.remove(&slot) {
            Some(open) => (open.name, open.lock, open.on_disk),
            None => (new_name(), None, None),
        };
        let is_over = game.is_over();
        let mut open = OpenGame {
            name,
            game,
            lock,
            is_saved: false,
            on_disk,
        };
        let written = self.write(&mut open);
        self.open.insert(slot, open);
        if is_over {
            written.and(self.close(slot))
        } else {
            written
        }
    }

    /// Where locks fail, another copy may have gone on with the same game. Ours then gets a file of its own.
    fn keep_apart(&self, open: &mut OpenGame) {
        if open.on_disk.is_none() || open.lock.as_ref().is_some_and(Lock::is_held) {
            return;
        }
        let found = disk::read(
            &self.path("playing", &open.name),
            disk::RECORD,
            record::read,
        );
        if found.is_ok_and(|game| game.as_ref().map(record::write) != open.on_disk) {
            (open.name, open.lock, open.on_disk) = (new_name(), None, None);
            open.is_saved = false;
        }
    }

    fn write(&self, open: &mut OpenGame) -> Result<(), Problem> {
        self.keep_apart(open);
        let path = self.path("playing", &open.name);
        if open.lock.is_none() {
            open.lock = Lock::try_take(&path).ok().flatten();
        }
        let text = record::write(&open.game);
        disk::write(&path, disk::RECORD, &text)?;
        (open.is_saved, open.on_disk) = (true, Some(text));
        Ok(())
    }

    /// Files an unfinished game, to make way for a new one. Returns whether that ends a run of wins.
    pub fn give_up(&mut self, slot: Slot) -> Result<bool, Problem> {
        let game = self.open.get(&slot).map(|open| open.game.clone());
        self.close(slot)?;
        game.map_or(Ok(false), |game| stats::end_run_if_lost(&self.stats, &game))
    }

    fn close(&mut self, slot: Slot) -> Result<(), Problem> {
        let mut ended = self.open.remove(&slot);
        if let Some(ended) = &mut ended {
            self.keep_apart(ended);
        }
        self.file_in_order(ended)
    }

    /// Files the games that could not be written before, and then this one.
    fn file_in_order(&mut self, ended: Option<OpenGame>) -> Result<(), Problem> {
        let mut result = Ok(());
        for mut open in std::mem::take(&mut self.unsaved).into_iter().chain(ended) {
            // What stops one would stop the next, and the streaks need them in order.
            result = result.and_then(|()| self.file(&mut open));
            // A game that could not be filed is saved in `playing` for the next start, or failing that kept in memory.
            if result.is_err() && !open.is_saved && self.write(&mut open).is_err() {
                // A full disk must not use up the process's open files as well.
                open.lock
                    .take_if(|_| !self.path("playing", &open.name).exists());
                self.unsaved.push(open);
            }
        }
        result
    }

    /// Can be done again after a failure at any step.
    fn file(&self, open: &mut OpenGame) -> Result<(), Problem> {
        let OpenGame { name, game, .. } = &*open;
        if !game.played().is_empty() && !self.is_on_file(game) {
            disk::write(
                &self.path("games", name),
                disk::RECORD,
                &record::write(game),
            )?;
        }
        if game.is_over() && game.scoring.counts() {
            // On failure the game stays in `playing`, to be counted once the file is mended.
            let may_return = |name: &str| self.path("playing", name).exists();
            stats::update(&self.stats, |stats| stats.count(name, game, may_return))?;
        }
        if disk::remove(&self.path("playing", name), disk::RECORD)
            && let Some(lock) = open.lock.take()
        {
            lock.remove();
        }
        Ok(())
    }

    /// Whether this is practice that only retraces a past game, as after undo and redo.
    fn is_on_file(&self, game: &Game) -> bool {
        let is_retraced = |name: &String| {
            let past = disk::read(&self.path("games", name), disk::RECORD, record::read)
                .ok()
                .flatten();
            past.is_some_and(|past| {
                past.start() == game.start() && past.played().starts_with(game.played())
            })
        };
        !game.scoring.counts() && self.names("games").iter().take(COMPARED).any(is_retraced)
    }

    /// Those of the newest `count` past games that are not among `searched`.
    pub fn unsearched(
        &self,
        count: usize,
        searched: &[String],
        problems: &mut Vec<Problem>,
    ) -> Vec<FiledGame> {
        let names = self.names("games").into_iter().take(count);
        let read = |name: String| {
            let past = self.read_past(&name, problems)?;
            Some(FiledGame {
                day: day_of(&name, past.age)?,
                name,
                game: past.game,
            })
        };
        names
            .filter(|name| !searched.contains(name))
            .filter_map(read)
            .collect()
    }

    fn read_past(&self, name: &str, problems: &mut Vec<Problem>) -> Option<PastGame> {
        let path = self.path("games", name);
        let game = disk::read(&path, disk::RECORD, record::read)
            .map_err(|problem| problems.push(problem))
            .ok()??;
        Some(PastGame {
            age: age(&path),
            day: day_of(name, age(&path)).unwrap_or_default(),
            game,
        })
    }

    /// The newest `count` past games, and whether there are more.
    pub fn list(&self, count: usize, problems: &mut Vec<Problem>) -> (Vec<PastGame>, bool) {
        let mut names = self.names("games").into_iter();
        let read = |name: String| self.read_past(&name, problems);
        let games = names.by_ref().filter_map(read).take(count).collect();
        (games, names.next().is_some())
    }
}

/// A last try, in case a full disk has room by now.
impl Drop for Games {
    fn drop(&mut self) {
        let _ = self.file_in_order(None);
        for mut open in std::mem::take(&mut self.open).into_values() {
            if !open.is_saved {
                let _ = self.write(&mut open);
            }
        }
    }
}

/// The names in a folder that have this extension, newest first.
pub fn files(folder: &Path, extension: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.retain(|name| {
        Path::new(name)
            .extension()
            .is_some_and(|own| own == extension)
            && !name.starts_with('.')
    });
    names.sort_unstable_by(|a, b| b.cmp(a));
    names
}

pub fn age(path: &Path) -> Duration {
    fs::metadata(path)
        .and_then(|metadata| metadata.modified())
        .ok()
        .and_then(|time| time.elapsed().ok())
        .unwrap_or_default()
}

/// The day on which a game began. Its name says so, unless the player has renamed the file.
fn day_of(name: &str, age: Duration) -> Option<NaiveDate> {
    let millis = name.split('-').next().filter(|digits| digits.len() == 13);
    let named = millis.and_then(|millis| DateTime::from_timestamp_millis(millis.parse().ok()?));
    let time = named.or_else(|| Some(SystemTime::now().checked_sub(age)?.into()))?;
    Some(time.with_timezone(&Local).date_naive())
}

/// The time where the player is. chrono's own `now` panics if the clock is before 1970.
pub fn now() -> DateTime<Local> {
    SystemTime::now().into()
}

/// A name that sorts by time, and that no other game in any process has.
pub fn new_name() -> String {
    static BEGUN: AtomicU32 = AtomicU32::new(0);
    let millis = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_else(|before| before.duration())
        .as_millis();
    format!(
        "{millis:013}-{}-{:04}.txt",
        std::process::id(),
        BEGUN.fetch_add(1, Relaxed)
    )
}
