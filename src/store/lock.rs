//! Keeps other copies of the game away from a file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Problem, disk};

pub const EXTENSION: &str = "lock";

/// Held until it is dropped, or until this copy dies. It is on a file of its own, because writes
/// replace the one that it guards.
pub struct Lock {
    hold: Hold,
    path: PathBuf,
}

enum Hold {
    #[expect(dead_code, reason = "closing the file releases the lock")]
    File(File),
    /// Making a folder succeeds for one copy alone, even where locks fail.
    #[expect(dead_code, reason = "dropping it removes the folder")]
    Folder(Turn),
    /// The system could not lock, as on some network folders.
    None,
}

struct Turn(PathBuf);

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}

#[cfg(test)]
thread_local! {
    pub static LOCKS_FAIL: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

fn try_lock(file: &File) -> Result<(), TryLockError> {
    #[cfg(test)]
    if LOCKS_FAIL.get() {
        return Err(TryLockError::Error(ErrorKind::Unsupported.into()));
    }
    file.try_lock()
}

impl Lock {
    /// Takes the lock; none if another copy holds it. A file system without locks is no reason not
    /// to save, so there it gives one that is not [held](Self::is_held).
    pub fn try_take(guarded: &Path) -> io::Result<Option<Self>> {
        disk::make_parent(guarded)?;
        let path = guarded.with_extension(EXTENSION);
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(&path)?;
        let hold = match try_lock(&file) {
            Ok(()) => Hold::File(file),
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(_)) => Hold::None,
        };
        // Its last holder may have removed it since it was opened, and then it guards nothing.
        Ok(path.exists().then_some(Self { hold, path }))
    }

    /// Whether other copies are really kept away.
    pub fn is_held(&self) -> bool {
        !matches!(self.hold, Hold::None)
    }

    /// For a moment's work. It waits its turn, but not for ever: the holder may have been suspended.
    pub fn take(guarded: &Path) -> Result<Self, Problem> {
        let cannot_save = |error: io::Error| Problem::cannot_save(guarded, &error);
        let folder = guarded.with_extension("turn");
        for waits_left in (0..2500).rev() {
            match Self::try_take(guarded).map_err(cannot_save)? {
                Some(lock) if lock.is_held() => return Ok(lock),
                Some(lock) => match fs::create_dir(&folder) {
                    Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                        return Err(cannot_save(error));
                    }
                    Err(_) if waits_left > 0 => {}
                    // A folder that outlasts the wait was left by a copy that was killed.
                    _ => {
                        return Ok(Self {
                            hold: Hold::Folder(Turn(folder)),
                            ..lock
                        });
                    }
                },
                None => {}
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Err(cannot_save(ErrorKind::ResourceBusy.into()))
    }

    /// Removes the lock's own file, once the file that it guarded is gone.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}
