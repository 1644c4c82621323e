//! A series with a friend, kept in `friends` for as long as it may go on.
//!
//! An act is appended before it is sent, so the friend never knows of one that a kill could lose.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::games::{self, new_name};
use super::lock::Lock;
use super::{Problem, disk};
use crate::formats::journal::{self, Contact};
use crate::formats::record;
use crate::game::series::{Role, Series};

const FOLDER: &str = "friends";

pub struct Journal {
    data: PathBuf,
    name: String,
    lock: Option<Lock>,
    /// Open for appending once the file is known to hold `series`.
    file: Option<File>,
    pub contact: Contact,
    pub series: Series,
}

/// The stored series, the last played first, with their names.
pub(super) fn stored(data: &Path, problems: &mut Vec<Problem>) -> Vec<(String, Contact, Series)> {
    let folder = data.join(FOLDER);
    let mut names = games::files(&folder, "txt");
    names.sort_by_cached_key(|name| games::age(&folder.join(name)));
    let mut found = Vec::new();
    for name in names {
        match disk::read(&folder.join(&name), journal::read) {
            Ok(read) => found.extend(read.map(|(contact, series)| (name, contact, series))),
            Err(problem) => problems.push(problem),
        }
    }
    found
}

impl Journal {
    /// Nothing is written until [`Self::keep`].
    pub fn new(data: &Path, contact: Contact, series: Series) -> Self {
        Self {
            data: data.into(),
            name: new_name(),
            lock: None,
            file: None,
            contact,
            series,
        }
    }

    /// This side's series that no other copy has open, the last played first.
    pub fn idle(data: &Path, role: Role, problems: &mut Vec<Problem>) -> Vec<Self> {
        let open = |(name, contact, series): (String, Contact, Series)| {
            let lock = match Lock::try_take(&data.join(FOLDER).join(&name)) {
                Ok(None) => return None,
                taken => taken.ok().flatten(),
            };
            Some(Self {
                data: data.into(),
                name,
                lock,
                file: None,
                contact,
                series,
            })
        };
        stored(data, problems)
            .into_iter()
            .filter(|(.., series)| series.role() == role)
            .filter_map(open)
            .collect()
    }

    fn path(&self) -> PathBuf {
        self.data.join(FOLDER).join(&self.name)
    }

    /// Saves the series as it now stands. It survives a kill at once, and a power cut after
    /// [`Self::flush`].
    pub fn keep(&mut self, series: Series) -> Result<(), Problem> {
        let added = series
            .log()
            .strip_prefix(self.series.log())
            // The header holds the terms and the version, so a change to either writes it again.
            .filter(|_| {
                (series.terms(), series.is_extended())
                    == (self.series.terms(), self.series.is_extended())
            })
            .map(journal::write_entries);
        self.series = series;
        if let (Some(added), Some(file)) = (added, &mut self.file)
            && file.write_all(added.as_bytes()).is_ok()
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

    pub fn flush(&self) {
        if let Some(file) = &self.file {
            let _ = file.sync_data();
        }
    }

    /// Puts the present game among the past games. Doing so again changes nothing.
    pub fn file_game(&self) -> Result<(), Problem> {
        let stem = self.name.trim_end_matches(".txt");
        let name = format!("{stem}-{:04}.txt", self.series.round() + 1);
        let path = self.data.join("games").join(name);
        let text = record::write(self.series.game());
        let is_filed = fs::read_to_string(&path).is_ok_and(|filed| filed == text);
        if is_filed || self.series.game().played().is_empty() {
            return Ok(());
        }
        disk::write(&path, &text)
    }

    /// Ends the series for good, keeping its last game.
    pub fn retire(mut self) -> Result<(), Problem> {
        self.file_game()?;
        self.file = None;
        if disk::remove(&self.path())
            && let Some(lock) = self.lock
        {
            lock.remove();
        }
        Ok(())
    }
}
