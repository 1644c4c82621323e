//! Keeps other copies of the game away from a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Problem, disk};

pub const EXTENSION: &str = "lock";

/// Held until it is dropped, or until this copy dies. It is on a file of its own, because writes
/// replace the one that it guards.
pub struct Lock {
    #[expect(dead_code, reason = "closing the file releases the lock")]
    file: File,
    path: PathBuf,
}

impl Lock {
    /// Takes the lock; none if another copy holds it.
    pub fn try_take(guarded: &Path) -> io::Result<Option<Self>> {
        disk::make_parent(guarded)?;
        let path = guarded.with_extension(EXTENSION);
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(&path)?;
        // A file system without locks is no reason not to save.
        let is_held = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        // Its last holder may have removed it since it was opened, and then it guards nothing.
        Ok((!is_held && path.exists()).then_some(Self { file, path }))
    }

    /// Waits its turn, but not for ever: the holder may have been suspended.
    pub fn take(guarded: &Path) -> Result<Self, Problem> {
        for _ in 0..2500 {
            match Self::try_take(guarded) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => std::thread::sleep(Duration::from_millis(2)),
                Err(error) => return Err(Problem::cannot_save(guarded, &error)),
            }
        }
        Err(Problem::cannot_save(
            guarded,
            &ErrorKind::ResourceBusy.into(),
        ))
    }

    /// Removes the lock's own file, once the file that it guarded is gone.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}
