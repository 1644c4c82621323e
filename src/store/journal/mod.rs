//! The series with friends, each kept in `friends` for as long as it may go on.

mod file;
mod filing;
#[cfg(test)]
pub mod simulated;
mod volume;

use std::path::{Path, PathBuf};

pub use self::file::Journal;
use self::volume::RealDisk;
pub use self::volume::Volume;
use super::games::new_name;
use super::{Problem, disk};
use crate::formats::ReadError;
use crate::formats::journal::{self, Contact, Heading};
use crate::game::series::{Role, Series};

const FOLDER: &str = "friends";
/// The series that this machine has been a guest in. They are read only when it joins a game.
const ENDED: &str = "friends/ended";

/// What `parse` makes of each series in a folder, the last played first, with the files' names.
fn stored<T>(
    volume: &dyn Volume,
    folder: &Path,
    parse: impl Fn(&str) -> Result<T, ReadError>,
    problems: &mut Vec<Problem>,
) -> Vec<(String, T)> {
    let read = |name: &str| {
        let path = folder.join(name);
        let parsed = volume.read(&path)?.as_deref().map(&parse).transpose();
        parsed.map_err(|error| Problem::Unreadable(path, error))
    };
    let mut found = Vec::new();
    for name in volume.names(folder) {
        match read(&name) {
            Ok(parsed) => found.extend(parsed.map(|parsed| (name, parsed))),
            Err(problem) => problems.push(problem),
        }
    }
    found
}

/// The last played first. A damaged one is reported when the player next hosts or joins.
pub(super) fn paused(data: &Path) -> Vec<Heading> {
    let folder = data.join(FOLDER);
    let heading = |name: String| {
        let path = folder.join(name);
        let start = disk::read_start(&path).filter(|start| journal::has_whole_heading(start));
        let text = start.or_else(|| RealDisk.read(&path).ok()?)?;
        journal::read_if_paused(&text).ok()?
    };
    RealDisk
        .names(&folder)
        .into_iter()
        .filter_map(heading)
        .collect()
}

/// Files any result that a kill or a full disk has kept from the past games.
pub(super) fn file_results(data: &Path) -> Result<(), Problem> {
    let all = stored(
        &RealDisk,
        &data.join(FOLDER),
        journal::read,
        &mut Vec::new(),
    );
    all.into_iter().try_for_each(|(name, (contact, series))| {
        Journal::new(data, name, contact, series).flush_all(&RealDisk)
    })
}

/// One side's series, of which one may be open.
pub struct Journals {
    volume: Box<dyn Volume>,
    /// None if there is no home folder.
    data: Option<PathBuf>,
    role: Role,
    open: Option<Journal>,
    /// Older series that end once [`Self::flush`] has filed their games.
    retiring: Vec<Journal>,
    /// What has gone wrong with series other than the open one.
    problems: Vec<Problem>,
}

impl Journals {
    pub fn new(data: Option<PathBuf>, role: Role) -> Self {
        Self::on(Box::new(RealDisk), data, role)
    }

    pub fn on(volume: Box<dyn Volume>, data: Option<PathBuf>, role: Role) -> Self {
        Self {
            volume,
            data,
            role,
            open: None,
            retiring: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// This side's series in a folder that `parse` returns, the last played first.
    fn read_all(
        &self,
        folder: &str,
        parse: impl Fn(&str) -> Result<Option<(Contact, Series)>, ReadError>,
        problems: &mut Vec<Problem>,
    ) -> Vec<Journal> {
        let Some(data) = &self.data else {
            return Vec::new();
        };
        stored(&*self.volume, &data.join(folder), parse, problems)
            .into_iter()
            .filter_map(|(name, read)| Some((name, read?)))
            .filter(|(_, (_, series))| series.role() == self.role)
            .map(|(name, (contact, series))| Journal::new(data, name, contact, series))
            .collect()
    }

    /// Those that no other copy of the program has open, the last played first.
    fn idle(&self, problems: &mut Vec<Problem>) -> Vec<Journal> {
        let mut all = self.read_all(FOLDER, |text| journal::read(text).map(Some), problems);
        all.retain_mut(|journal| journal.claim(&*self.volume));
        all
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

    /// Opens the series with this code, even if it has been ended here. If another copy of the
    /// program has it open, this one gets its log but not its seat.
    pub fn open_joined(&mut self, code: &str) -> Option<&Journal> {
        let mut problems = Vec::new();
        let parse = |text: &str| journal::read_if_code_is(code, text);
        for folder in [FOLDER, ENDED] {
            let mut in_use = None;
            for mut journal in self.read_all(folder, parse, &mut problems) {
                if journal.claim(&*self.volume) {
                    self.open = Some(journal);
                    break;
                }
                journal.branch();
                journal.contact.seat = None;
                in_use = Some(journal);
            }
            self.open = self.open.take().or(in_use);
            if self.open.is_some() {
                break;
            }
        }
        self.problems.extend(problems);
        self.open.as_ref()
    }

    /// Ends the series that was played last, unless the friend has yet to see a result of it.
    /// Returns it if it goes on for that reason.
    pub fn retire_last_played(&mut self) -> Option<Heading> {
        let last = self.idle(&mut Vec::new()).into_iter().next()?;
        if last.series.owes_result() {
            return Some(last.heading());
        }
        self.retire_in_parts(last);
        None
    }

    /// Files the next of an older series' games, and ends it if they were the last.
    fn retire_in_parts(&mut self, mut journal: Journal) {
        match journal.flush(&*self.volume) {
            Ok(()) if journal.has_backlog() => self.retiring.push(journal),
            Ok(()) => self.problems.extend(journal.retire(&*self.volume).err()),
            Err(problem) => self.problems.push(problem),
        }
    }

    /// Saves the open series as it now stands, or a new one.
    pub fn save(&mut self, contact: &Contact, series: &Series) -> Result<(), Problem> {
        if self.open.is_none() {
            // A paused game ends only when its player says so.
            for journal in self.idle(&mut Vec::new()) {
                if journal.series.is_settled() {
                    self.retire_in_parts(journal);
                }
            }
        }
        let data = self.data.as_ref().ok_or(Problem::NoHome)?;
        let new = || Journal::new(data, new_name(), contact.clone(), series.clone());
        let open = self.open.get_or_insert_with(new);
        open.save(&*self.volume, contact, series)
    }

    /// Does the slow writes: the series goes to the disk, and the next of its results to the past games.
    pub fn flush(&mut self) -> Result<(), Problem> {
        if let Some(older) = self.retiring.pop() {
            self.retire_in_parts(older);
        }
        let open = self.open.as_mut();
        open.map_or(Ok(()), |open| open.flush(&*self.volume))
    }

    /// Whether [`Self::flush`] has more results to file.
    pub fn has_backlog(&self) -> bool {
        !self.retiring.is_empty() || self.open.as_ref().is_some_and(Journal::has_backlog)
    }

    /// Files the present game as it was last saved, since the next to be saved does not follow from it.
    pub fn set_aside(&mut self) -> Result<(), Problem> {
        let open = self.open.as_mut();
        open.map_or(Ok(()), |open| open.set_aside(&*self.volume))
    }

    /// Files the open series' games and ends it. After a failure it is still open.
    pub fn retire(&mut self) -> Result<(), Problem> {
        let open = self.open.as_mut().ok_or(Problem::NoHome)?;
        open.retire(&*self.volume)?;
        self.open = None;
        Ok(())
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }
}
