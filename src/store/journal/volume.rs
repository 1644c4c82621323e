//! The few things that a journal asks of a disk, so that a test can give it one that fails.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::formats::ReadError;
use crate::store::lock::Lock;
use crate::store::{Problem, disk, games};

pub trait Volume: Send + Sync {
    /// How many files are best written at once.
    fn writers(&self) -> usize;

    /// The text files in a folder, the last changed first.
    fn names(&self, folder: &Path) -> Vec<String>;

    /// None if there is no such file.
    fn read(&self, path: &Path) -> Result<Option<String>, Problem>;

    fn length(&self, path: &Path) -> Option<u64>;

    /// Writes all of the file or none, and outlasts a power cut.
    fn replace(&self, path: &Path, text: &str, is_private: bool) -> Result<(), Problem>;

    /// May write a part of the text and then fail. Only [`Self::sync`] makes it outlast a power cut.
    fn append(&self, path: &Path, text: &str) -> io::Result<()>;

    fn sync(&self, path: &Path) -> io::Result<()>;

    fn truncate(&self, path: &Path, length: u64) -> io::Result<()>;

    /// Returns whether the file is gone.
    fn remove(&self, path: &Path) -> bool;

    /// None if another copy of the program holds the lock.
    fn lock(&self, path: &Path) -> io::Result<Option<Lock>>;
}

pub struct RealDisk;

impl Volume for RealDisk {
    /// Nearly all of a write is the wait for its sync, and the disk serves many of those together.
    fn writers(&self) -> usize {
        16
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let mut names = games::files(folder, "txt");
        names.sort_by_cached_key(|name| games::age(&folder.join(name)));
        names
    }

    fn read(&self, path: &Path) -> Result<Option<String>, Problem> {
        disk::read(path, disk::RECORD, |text| Ok::<_, ReadError>(text.into()))
    }

    fn length(&self, path: &Path) -> Option<u64> {
        Some(path.metadata().ok()?.len())
    }

    fn replace(&self, path: &Path, text: &str, is_private: bool) -> Result<(), Problem> {
        if is_private {
            disk::write_private(path, disk::RECORD, text)
        } else {
            disk::write(path, disk::RECORD, text)
        }
    }

    fn append(&self, path: &Path, text: &str) -> io::Result<()> {
        let mut file = File::options().append(true).open(path)?;
        file.write_all(text.as_bytes())
    }

    fn sync(&self, path: &Path) -> io::Result<()> {
        File::options().write(true).open(path)?.sync_data()
    }

    fn truncate(&self, path: &Path, length: u64) -> io::Result<()> {
        File::options().write(true).open(path)?.set_len(length)
    }

    fn remove(&self, path: &Path) -> bool {
        disk::remove(path, disk::RECORD)
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        Lock::try_take(path)
    }
}
