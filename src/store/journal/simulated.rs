//! A disk in memory, which can fill up, lose its power, and be copied.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::Volume;
use crate::store::Problem;
use crate::store::lock::Lock;

#[derive(Clone, Default)]
pub struct File {
    pub text: String,
    /// How much of it a power cut cannot touch.
    pub synced: usize,
    changed_at: u64,
}

#[derive(Clone, Default)]
pub struct Contents {
    pub files: BTreeMap<PathBuf, File>,
    /// How many more bytes can be written; none if there is no limit.
    pub room: Option<usize>,
    /// Whether a write seems to work until it is synced, as on a network folder that is full.
    pub fails_to_sync: bool,
    changes: u64,
}

/// A clone is the same disk. Its [`Contents`] are cloned for a backup.
#[derive(Clone, Default)]
pub struct SimulatedDisk(Arc<Mutex<Contents>>);

impl SimulatedDisk {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }
}

impl Contents {
    fn change(&mut self, path: &Path) -> &mut File {
        self.changes += 1;
        let file = self.files.entry(path.into()).or_default();
        file.changed_at = self.changes;
        file
    }

    /// Returns how many of the bytes fit.
    fn take_room(&mut self, wanted: usize) -> usize {
        let taken = wanted.min(self.room.unwrap_or(wanted));
        self.room = self.room.map(|room| room - taken);
        taken
    }
}

impl Volume for SimulatedDisk {
    /// So that a seed repeats a history.
    fn writers(&self) -> usize {
        1
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let contents = self.contents();
        let mut files: Vec<_> = contents.files.iter().collect();
        files.retain(|(path, _)| path.parent() == Some(folder));
        files.sort_by_key(|(_, file)| std::cmp::Reverse(file.changed_at));
        let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().into();
        files.into_iter().map(|(path, _)| name(path)).collect()
    }

    fn read(&self, path: &Path) -> Result<Option<String>, Problem> {
        let contents = self.contents();
        Ok(contents.files.get(path).map(|file| file.text.clone()))
    }

    fn length(&self, path: &Path) -> Option<u64> {
        Some(self.contents().files.get(path)?.text.len() as u64)
    }

    fn replace(&self, path: &Path, text: &str, _: bool) -> Result<(), Problem> {
        let mut contents = self.contents();
        if contents.fails_to_sync || contents.room.is_some_and(|room| room < text.len()) {
            return Err(Problem::cannot_save(path, &ErrorKind::StorageFull.into()));
        }
        contents.take_room(text.len());
        let file = contents.change(path);
        (file.text, file.synced) = (text.into(), text.len());
        Ok(())
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut contents = self.contents();
        let written = contents.take_room(text.len());
        contents.change(path).text += &text[..written];
        if written < text.len() {
            return Err(ErrorKind::StorageFull.into());
        }
        Ok(())
    }

    fn sync(&self, path: &Path) -> io::Result<()> {
        let mut contents = self.contents();
        if contents.fails_to_sync {
            return Err(ErrorKind::StorageFull.into());
        }
        let file = contents.files.get_mut(path).ok_or(ErrorKind::NotFound)?;
        file.synced = file.text.len();
        Ok(())
    }

    fn truncate(&self, path: &Path, length: u64) -> io::Result<()> {
        self.contents().change(path).text.truncate(length as usize);
        Ok(())
    }

    fn remove(&self, path: &Path) -> bool {
        self.contents().files.remove(path);
        true
    }

    fn lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Err(ErrorKind::Unsupported.into())
    }
}
