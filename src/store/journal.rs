//! A series with a friend, kept in `friends` for as long as it may go on.
//!
//! An act is appended before it is sent, so the friend never knows of one that a kill could lose.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::games::{self, new_name};
use super::lock::Lock;
use super::{Problem, disk};
use crate::formats::journal::{self, Contact, Heading};
use crate::formats::{ReadError, record};
use crate::game::Game;
use crate::game::series::{Role, Series};

const FOLDER: &str = "friends";

pub struct Journal {
    data: PathBuf,
    name: String,
    lock: Option<Lock>,
    /// Open for appending once the file is known to hold `series`.
    file: Option<File>,
    /// The file's length when it was last read or written.
    length: Option<u64>,
    /// How many of its finished games are known to be among the past games.
    filed: usize,
    pub contact: Contact,
    pub series: Series,
}

/// What `read` makes of each stored series, the last played first, with the files' names.
fn stored<T>(
    data: &Path,
    read: fn(&str) -> Result<T, ReadError>,
    problems: &mut Vec<Problem>,
) -> Vec<(String, T)> {
    let folder = data.join(FOLDER);
    let mut names = games::files(&folder, "txt");
    names.sort_by_cached_key(|name| games::age(&folder.join(name)));
    let mut found = Vec::new();
    for name in names {
        match disk::read(&folder.join(&name), read) {
            Ok(read) => found.extend(read.map(|read| (name, read))),
            Err(problem) => problems.push(problem),
        }
    }
    found
}

/// The last played first. A damaged one is reported when the player next hosts or joins.
pub(super) fn paused(data: &Path) -> Vec<Heading> {
    let all = stored(data, journal::read_if_paused, &mut Vec::new());
    all.into_iter().filter_map(|(_, heading)| heading).collect()
}

/// One side's series, of which one may be open. A failure to save stops nothing, and is told once.
pub struct Journals {
    /// None if there is no home folder.
    data: Option<PathBuf>,
    role: Role,
    open: Option<Journal>,
    problems: Vec<Problem>,
    has_failed: bool,
}

impl Journals {
    pub fn new(data: Option<PathBuf>, role: Role) -> Self {
        Self {
            data,
            role,
            open: None,
            problems: Vec::new(),
            has_failed: false,
        }
    }

    /// Opens the one that is chosen, if any, of those that no other copy has open.
    pub fn open(
        &mut self,
        choose: impl FnOnce(Vec<Journal>) -> Option<Journal>,
    ) -> Option<&Journal> {
        let mut problems = Vec::new();
        self.open = choose(self.idle(&mut problems));
        self.problems.extend(problems);
        self.open.as_ref()
    }

    /// The last played first.
    fn idle(&self, problems: &mut Vec<Problem>) -> Vec<Journal> {
        let Some(data) = &self.data else {
            return Vec::new();
        };
        let open = |(name, (contact, series)): (String, (Contact, Series))| {
            let lock = match Lock::try_take(&data.join(FOLDER).join(&name)) {
                Ok(None) => return None,
                taken => taken.ok().flatten(),
            };
            Some(Journal {
                length: length(&data.join(FOLDER).join(&name)),
                name,
                lock,
                ..Journal::new(data, contact, series)
            })
        };
        stored(data, journal::read, problems)
            .into_iter()
            .filter(|(_, (_, series))| series.role() == self.role)
            .filter_map(open)
            .collect()
    }

    pub fn retire_last_played(&mut self) {
        let last = self.idle(&mut Vec::new()).into_iter().next();
        self.note(last.map(Journal::retire));
    }

    pub fn keep(&mut self, contact: Contact, series: Series) {
        if self.open.is_none() {
            // A paused game ends only when its player says so.
            for journal in self.idle(&mut Vec::new()) {
                self.note(journal.series.is_settled().then(|| journal.retire()));
            }
            let data = self.data.as_ref();
            self.open = data.map(|data| Journal::new(data, contact.clone(), series.clone()));
        }
        let kept = self.open.as_mut().map(|open| open.keep(contact, series));
        self.note(kept.or(Some(Err(Problem::NoHome))));
    }

    pub fn flush(&mut self) {
        let flushed = self.open.as_mut().map(Journal::flush);
        self.note(flushed);
    }

    pub fn set_aside(&mut self) {
        let filed = self.open.as_mut().map(Journal::file_as_it_stands);
        self.note(filed);
    }

    pub fn retire(&mut self) {
        let retired = self.open.take().map(Journal::retire);
        self.note(retired);
    }

    fn note(&mut self, saved: Option<Result<(), Problem>>) {
        if let Some(Err(problem)) = saved
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.problems.push(problem);
        }
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }
}

impl Journal {
    /// Nothing is written until [`Self::keep`].
    fn new(data: &Path, contact: Contact, series: Series) -> Self {
        Self {
            data: data.into(),
            name: new_name(),
            lock: None,
            file: None,
            length: None,
            filed: 0,
            contact,
            series,
        }
    }

    fn path(&self) -> PathBuf {
        self.data.join(FOLDER).join(&self.name)
    }

    /// Where locks fail, another copy may have gone on with the same series. Ours then gets a file of its own.
    fn keep_apart(&mut self) {
        if !self.lock.as_ref().is_some_and(Lock::is_held) && length(&self.path()) != self.length {
            (self.name, self.lock, self.file, self.length) = (new_name(), None, None, None);
        }
    }

    /// Saves the series as it now stands. It survives a kill at once. It survives a power cut at
    /// once if it has a new result, and otherwise after [`Self::flush`].
    fn keep(&mut self, contact: Contact, series: Series) -> Result<(), Problem> {
        self.keep_apart();
        let saved = self.save(contact, series);
        self.length = length(&self.path());
        saved
    }

    fn save(&mut self, contact: Contact, series: Series) -> Result<(), Problem> {
        let added = journal::addition((&self.contact, &self.series), (&contact, &series));
        let has_new_result = series.finished().count() > self.series.finished().count();
        (self.contact, self.series) = (contact, series);
        if let (Some(added), Some(file)) = (added, &mut self.file)
            && file.write_all(added.as_bytes()).is_ok()
            && (!has_new_result || file.sync_data().is_ok())
        {
            return Ok(());
        }
        self.file = None;
        let path = self.path();
        if self.lock.is_none() {
            self.lock = Lock::try_take(&path).ok().flatten();
        }
        disk::write_private(&path, &journal::write(&self.contact, &self.series))?;
        self.file = File::options().append(true).open(&path).ok();
        Ok(())
    }

    /// Does the slow writes: the series goes to the disk, and its results to the past games.
    fn flush(&mut self) -> Result<(), Problem> {
        if let Some(file) = &self.file {
            let _ = file.sync_data();
        }
        for (round, game) in self.series.finished().enumerate().skip(self.filed) {
            self.file_game(round, game)?;
            self.filed = round + 1;
        }
        Ok(())
    }

    /// Puts the present game among the past games, finished or not.
    fn file_as_it_stands(&mut self) -> Result<(), Problem> {
        self.flush()?;
        self.file_game(self.series.round(), self.series.game())
    }

    /// Filing a game again changes nothing, and no other game is written over.
    fn file_game(&self, round: usize, game: &Game) -> Result<(), Problem> {
        if game.played().is_empty() {
            return Ok(());
        }
        let mut stem = format!("{}-{:04}", self.name.trim_end_matches(".txt"), round + 1);
        loop {
            let path = self.data.join("games").join(format!("{stem}.txt"));
            match disk::read(&path, record::read)? {
                None => return disk::write(&path, &record::write(game)),
                Some(filed) if record::write(&filed) == record::write(game) => return Ok(()),
                Some(_) => stem += "b",
            }
        }
    }

    /// Ends the series for good, keeping its games.
    fn retire(mut self) -> Result<(), Problem> {
        self.file_as_it_stands()?;
        self.keep_apart();
        self.file = None;
        if disk::remove(&self.path())
            && let Some(lock) = self.lock
        {
            lock.remove();
        }
        Ok(())
    }
}

fn length(path: &Path) -> Option<u64> {
    Some(path.metadata().ok()?.len())
}
