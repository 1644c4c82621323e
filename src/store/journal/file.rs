//! One series and its file. An act is appended before it is sent or shown, so a kill loses none.

use std::path::{Path, PathBuf};

use super::filing::{Slot, file_all, with_waiting_moves};
use super::{ENDED, FOLDER, Volume};
use crate::formats::journal::{self, Contact, Heading};
use crate::game::series::{Role, Series};
use crate::store::Problem;
use crate::store::games::new_name;
use crate::store::lock::Lock;

/// A second file of one series is named after the first, with this and a new name added.
const BRANCH: char = '+';
/// A machine that takes over a seat may get thousands of results at once. They are filed so many at
/// a time, so that the friend is answered in between.
const FILED_AT_ONCE: usize = 32;

/// `contact` and `series` are what was last read or saved.
pub struct Journal {
    data: PathBuf,
    name: String,
    lock: Option<Lock>,
    /// The file's length when it was last read or written.
    length: Option<u64>,
    /// Whether the file is known to be whole and of the current version, so that it can be added to.
    is_appendable: bool,
    /// Whether a power cut could lose its last lines.
    is_unsynced: bool,
    /// How many of its finished games are known to be among the past games.
    filed: usize,
    pub contact: Contact,
    pub series: Series,
}

impl Journal {
    /// Nothing is written until [`Self::save`].
    pub(super) fn new(data: &Path, name: String, contact: Contact, series: Series) -> Self {
        Self {
            data: data.into(),
            name,
            lock: None,
            length: None,
            is_appendable: false,
            is_unsynced: false,
            filed: 0,
            contact,
            series,
        }
    }

    /// Claims a series that has been read. Returns false if another copy of the program has it open.
    pub(super) fn claim(&mut self, volume: &dyn Volume) -> bool {
        self.length = volume.length(&self.path());
        match volume.lock(&self.path()) {
            Ok(None) => return false,
            taken => self.lock = taken.ok().flatten(),
        }
        true
    }

    pub fn heading(&self) -> Heading {
        Heading {
            contact: self.contact.clone(),
            role: self.series.role(),
            terms: self.series.terms(),
        }
    }

    fn path(&self) -> PathBuf {
        self.data.join(FOLDER).join(&self.name)
    }

    fn ended_path(&self) -> PathBuf {
        self.data.join(ENDED).join(&self.name)
    }

    /// What its past games are named after, in every file of the series alike.
    fn series_name(&self) -> &str {
        let stem = self.name.trim_end_matches(".txt");
        stem.split_once(BRANCH).map_or(stem, |(first, _)| first)
    }

    /// Goes on in a file of its own, since another copy of the program is using this one.
    pub(super) fn branch(&mut self) {
        self.name = format!("{}{BRANCH}{}", self.series_name(), new_name());
        (self.lock, self.length, self.is_appendable) = (None, None, false);
    }

    /// Notices a file that is not as it was left. Where locks fail, that may be another copy's work.
    fn check_file(&mut self, volume: &dyn Volume) {
        if volume.length(&self.path()) != self.length {
            self.is_appendable = false;
            if !self.lock.as_ref().is_some_and(Lock::is_held) {
                self.branch();
            }
        }
    }

    /// After a failure the file is as it was. What is saved survives a kill at once. It survives a
    /// power cut at once if it has a new result, and otherwise after [`Self::flush`].
    pub(super) fn save(
        &mut self,
        volume: &dyn Volume,
        contact: &Contact,
        series: &Series,
    ) -> Result<(), Problem> {
        self.check_file(volume);
        let saved = if self.append(volume, contact, series) {
            Ok(())
        } else {
            self.rewrite(volume, &journal::write(contact, series))
        };
        self.length = volume.length(&self.path());
        saved.map(|()| (self.contact, self.series) = (contact.clone(), series.clone()))
    }

    /// Returns whether the change could be saved by adding to the file.
    fn append(&mut self, volume: &dyn Volume, contact: &Contact, series: &Series) -> bool {
        let added = journal::addition((&self.contact, &self.series), (contact, series));
        let (Some(added), Some(length), true) = (added, self.length, self.is_appendable) else {
            return false;
        };
        let path = self.path();
        let has_new_result = series.finished().count() > self.series.finished().count();
        let mut saved = volume.append(&path, &added);
        if has_new_result {
            saved = saved.and_then(|()| volume.sync(&path));
        }
        match saved {
            Ok(()) => self.is_unsynced = !has_new_result,
            // The part that was written could be read as an act that was never played.
            Err(_) => self.is_appendable = volume.truncate(&path, length).is_ok(),
        }
        saved.is_ok()
    }

    fn rewrite(&mut self, volume: &dyn Volume, text: &str) -> Result<(), Problem> {
        let path = self.path();
        if self.lock.is_none() {
            self.lock = volume.lock(&path).ok().flatten();
        }
        volume.replace(&path, text, true)?;
        (self.is_appendable, self.is_unsynced) = (true, false);
        if self.length.is_none() {
            volume.remove(&self.ended_path());
        }
        Ok(())
    }

    /// Does the slow writes: the series goes to the disk, and the next of its results to the past games.
    pub(super) fn flush(&mut self, volume: &dyn Volume) -> Result<(), Problem> {
        if self.is_unsynced && volume.sync(&self.path()).is_err() {
            // The system may have dropped the lines that it could not write.
            self.is_appendable = false;
            self.save(volume, &self.contact.clone(), &self.series.clone())?;
        }
        self.is_unsynced = false;
        let unfiled = self.series.finished().enumerate().skip(self.filed);
        let next: Vec<_> = unfiled
            .take(FILED_AT_ONCE)
            .map(|(round, game)| (self.slot(volume, round), game))
            .collect();
        file_all(volume, &next)?;
        self.filed += next.len();
        Ok(())
    }

    /// Whether [`Self::flush`] has more results to file.
    pub(super) fn has_backlog(&self) -> bool {
        self.filed < self.series.finished().count()
    }

    /// Flushes until every result is filed.
    pub(super) fn flush_all(&mut self, volume: &dyn Volume) -> Result<(), Problem> {
        self.flush(volume)?;
        while self.has_backlog() {
            self.flush(volume)?;
        }
        Ok(())
    }

    fn slot<'a>(&self, volume: &'a dyn Volume, round: usize) -> Slot<'a> {
        Slot::new(volume, &self.data, self.series_name(), round)
    }

    /// Puts the present game among the past games to stay, since play goes on from another.
    pub(super) fn set_aside(&mut self, volume: &dyn Volume) -> Result<(), Problem> {
        self.flush(volume)?;
        let slot = self.slot(volume, self.series.round());
        slot.file(&with_waiting_moves(&self.series))
    }

    /// Ends the series, keeping its games. A guest cannot know that it is over for the host, and so
    /// keeps its seat and its log out of the way, in case it joins again.
    pub(super) fn retire(&mut self, volume: &dyn Volume) -> Result<(), Problem> {
        self.flush_all(volume)?;
        if !self.series.game().is_over() {
            let slot = self.slot(volume, self.series.round());
            slot.file_broken_off(&with_waiting_moves(&self.series))?;
        }
        if self.series.role() == Role::Guest {
            let text = journal::write(&self.contact, &self.series);
            volume.replace(&self.ended_path(), &text, true)?;
        }
        self.check_file(volume);
        if volume.remove(&self.path())
            && let Some(lock) = self.lock.take()
        {
            lock.remove();
        }
        Ok(())
    }
}
