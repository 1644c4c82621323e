//! Where files live, and how they are read and written safely.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::Problem;
use super::retry::with_retries;
use crate::formats::{Cause, Decoded, MAX_BYTES, ReadError, decode_own, read_file, read_stream};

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

/// The most bytes that a file may have. It is neither read nor written beyond that.
#[derive(Clone, Copy)]
pub struct SizeLimit(pub u64);

/// For TOML and JSON, whose parsers take many times a file's size.
pub const SMALL: SizeLimit = SizeLimit(1_000_000);
pub const RECORD: SizeLimit = SizeLimit(MAX_BYTES);

/// Reads a file as text; none if there is no such file.
fn decode(path: &Path, limit: SizeLimit) -> Option<Result<Decoded, Cause>> {
    Some(match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return None;
        }
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(Cause::NotText),
        _ => with_retries(|| File::open(path))
            .map_err(Cause::from)
            .and_then(|file| read_file(file, limit.0))
            .and_then(decode_own),
    })
}

/// The file's text, parsed; none if there is no such file.
pub fn read<T>(
    path: &Path,
    limit: SizeLimit,
    parse: impl FnOnce(&str) -> Result<T, ReadError>,
) -> Result<Option<T>, Problem> {
    let parsed = decode(path, limit).map(|decoded| parse(&decoded?.text));
    parsed
        .transpose()
        .map_err(|error| Problem::Unreadable(path.into(), error))
}

/// The first lines of a file, as far as they are UTF-8.
pub fn read_start(path: &Path) -> Option<String> {
    const LENGTH: u64 = 4096;
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let bytes = read_stream(file.take(LENGTH), LENGTH).ok()?;
    Some(bytes.utf8_chunks().next()?.valid().into())
}

/// Fails for a file that must be left as it is.
fn check_replaceable(path: &Path, limit: SizeLimit) -> Result<(), Problem> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(Problem::ReadOnly(path.into()));
    }
    match decode(path, limit) {
        None | Some(Ok(Decoded { is_whole: true, .. })) => Ok(()),
        Some(Ok(_)) => Err(Problem::OtherEncoding(path.into())),
        // What cannot be opened now may be later, so the change is kept to be tried again.
        Some(Err(Cause::System(cause))) => Err(Problem::cannot_save(path, &cause.into())),
        Some(Err(cause)) => Err(Problem::Unreadable(path.into(), cause.into())),
    }
}

/// Replaces the file in one step, so that it is never seen half written. It keeps its permissions
/// and any link to it.
pub fn write(path: &Path, limit: SizeLimit, text: &str) -> Result<(), Problem> {
    write_bytes(path, limit, text.as_bytes(), false)
}

/// As [`write()`], for a new file that is not text.
pub fn write_binary(path: &Path, limit: SizeLimit, bytes: &[u8]) -> Result<(), Problem> {
    write_bytes(path, limit, bytes, false)
}

/// As [`write()`], for a file that holds a secret: if it is new, it is for its owner alone.
pub fn write_private(path: &Path, limit: SizeLimit, text: &str) -> Result<(), Problem> {
    write_bytes(path, limit, text.as_bytes(), true)
}

fn write_bytes(
    path: &Path,
    limit: SizeLimit,
    bytes: &[u8],
    is_private: bool,
) -> Result<(), Problem> {
    check_replaceable(path, limit)?;
    // A file this large could not be read back.
    if bytes.len() as u64 > limit.0 {
        return Err(Problem::Unreadable(
            path.into(),
            Cause::TooLarge(limit.0).into(),
        ));
    }
    let target = behind_links(path);
    let mut name = OsString::from(".");
    name.extend(target.file_name());
    name.push(format!(".{}.tmp", std::process::id()));
    let draft = target.with_file_name(name);
    replace(&target, &draft, bytes, is_private).map_err(|error| {
        let _ = fs::remove_file(&draft);
        Problem::cannot_save(path, &error)
    })
}

fn replace(target: &Path, draft: &Path, bytes: &[u8], is_private: bool) -> io::Result<()> {
    make_parent(target)?;
    // A killed process with the same id may have left this draft behind.
    let _ = fs::remove_file(draft);
    let mut options = File::options();
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut file = options.write(true).create_new(true).open(draft)?;
    if let Ok(old) = fs::metadata(target) {
        // Not every user or file system allows these, and they are no reason not to save.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    with_retries(|| rename_durably(draft, target))
}

/// Once this returns, the new name outlasts a power cut, and so an older copy may be removed.
fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    // This is `MoveFileEx` with `MOVEFILE_WRITE_THROUGH`, which the standard library does not ask for.
    #[cfg(windows)]
    atomicwrites::replace_atomic(from, to)?;
    #[cfg(not(windows))]
    fs::rename(from, to)?;
    sync_name(to)
}

/// On Unix a file's name is a part of its folder, which must be synced by itself.
fn sync_name(path: &Path) -> io::Result<()> {
    #[cfg(test)]
    note_step("sync", path);
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let sync = || File::open(folder.unwrap_or(Path::new(".")))?.sync_all();
    match cfg!(unix).then(sync) {
        // Some file systems cannot sync a folder, and a folder that may be written need not be readable.
        Some(Err(error))
            if !matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::Unsupported | ErrorKind::PermissionDenied
            ) =>
        {
            Err(error)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
thread_local! {
    /// No test can cut the power, so one reads the order of the steps instead.
    pub static STEPS: std::cell::RefCell<Vec<(&'static str, PathBuf)>> = Default::default();
}

#[cfg(test)]
fn note_step(step: &'static str, path: &Path) {
    STEPS.with_borrow_mut(|steps| steps.push((step, path.into())));
}

/// Removes a file, unless it is one that [`write()`] would leave as it is. Returns whether it is gone.
pub fn remove(path: &Path, limit: SizeLimit) -> bool {
    if check_replaceable(path, limit).is_ok() {
        #[cfg(test)]
        note_step("remove", path);
        let _ = with_retries(|| fs::remove_file(path));
    }
    !path.exists()
}

/// Where a chain of links ends, whether or not there is a file there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

/// A new folder is a new name too, and is synced like one.
pub fn make_parent(path: &Path) -> io::Result<()> {
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let new: Vec<&Path> = folder.ancestors().take_while(is_new).collect();
    fs::create_dir_all(folder)?;
    new.into_iter().try_for_each(sync_name)
}
