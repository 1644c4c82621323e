//! Where files live, and how they are read and written safely.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;

use super::Problem;
use crate::formats::{Cause, read_text};

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// `NOUGHTS_HOME`, or the platform's usual folders; none if there is no home folder.
    pub fn locate() -> Option<Self> {
        if let Some(home) = std::env::var_os("NOUGHTS_HOME").filter(|home| !home.is_empty()) {
            return Some(Self::under(Path::new(&home)));
        }
        let base = etcetera::choose_base_strategy().ok()?;
        Some(Self {
            config: base.config_dir().join("noughts"),
            data: base.data_dir().join("noughts"),
        })
    }

    pub fn under(home: &Path) -> Self {
        Self {
            config: home.into(),
            data: home.into(),
        }
    }
}

/// The file's text, parsed; none if there is no such file.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, crate::formats::ReadError>,
) -> Result<Option<T>, Problem> {
    let text = match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(Cause::NotText),
        _ => File::open(path).map_err(Cause::from).and_then(read_text),
    };
    let parsed = text.map_err(Into::into).and_then(|text| parse(&text));
    parsed
        .map(Some)
        .map_err(|error| Problem::Unreadable(path.into(), error))
}

/// Replaces the file in one step, so that it is never seen half written.
pub fn write(path: &Path, text: &str) -> Result<(), Problem> {
    let attempt = || {
        // Through a link, not over it: settings are often linked from elsewhere.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut file = tempfile::Builder::new()
            .prefix(".")
            .suffix(".tmp")
            .tempfile_in(make_parent(&path)?)?;
        file.as_file_mut().write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    attempt().map_err(|error| Problem::cannot_save(path, &error))
}

fn make_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().ok_or(ErrorKind::InvalidInput)?;
    fs::create_dir_all(parent).map(|()| parent)
}

/// Keeps other copies of the game away from a file until dropped, or until this one dies.
pub struct Lock(#[expect(dead_code, reason = "closing the file releases the lock")] File);

impl Lock {
    /// The file that stands for `path`, which cannot be locked itself because writes replace it.
    pub fn file_for(path: &Path) -> PathBuf {
        path.with_extension("lock")
    }

    /// None if another copy holds the lock.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        make_parent(path)?;
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(Self::file_for(path))?;
        // A file system without locks is no reason not to save.
        Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(Self(file)))
    }

    /// Waits its turn, but not for ever: the holder may have been suspended.
    pub fn take(path: &Path) -> Result<Self, Problem> {
        for _ in 0..2500 {
            match Self::try_take(path) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => std::thread::sleep(Duration::from_millis(2)),
                Err(error) => return Err(Problem::cannot_save(path, &error)),
            }
        }
        Err(Problem::cannot_save(path, &ErrorKind::ResourceBusy.into()))
    }
}
