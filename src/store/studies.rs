//! The analysis board's work, in `studies`, and games saved for other programs, in `saved`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::games::{age, files, new_name, now};
use super::{Problem, disk, libraries};
use crate::formats::record::{self, Heading};
use crate::formats::{self, Cause, LibraryStudy, Reading, sgf};
use crate::game::study::Study;

/// A study spells out what a library from standard input packs into two bytes a move.
const LIMIT: disk::SizeLimit = disk::SizeLimit(4 * disk::RECORD.0);
pub(super) const FOLDER: &str = "studies";

/// Where a study is saved. One that is taken up again moves to a new file, so that two copies of
/// the program never write over each other's work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StudyFile {
    name: String,
    replaces: Option<String>,
}

impl StudyFile {
    pub fn new(replaces: Option<String>) -> Self {
        Self {
            name: new_name(),
            replaces,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedStudy {
    pub file_name: String,
    pub age: Duration,
    pub heading: Heading,
}

pub fn save(data: &Path, file: &StudyFile, study: &Study) -> Result<(), Problem> {
    let folder = data.join(FOLDER);
    if let Some(of_a_library) = LibraryStudy::of(study) {
        return libraries::save(&folder, &file.name, &of_a_library);
    }
    if study.is_blank() {
        disk::remove(&folder.join(&file.name), LIMIT);
    } else {
        disk::write(
            &folder.join(&file.name),
            LIMIT,
            &record::write_study(study, None),
        )?;
    }
    if let Some(old) = &file.replaces {
        disk::remove(&folder.join(old), LIMIT);
    }
    Ok(())
}

pub fn open(data: &Path, file_name: &str, problems: &mut Vec<Problem>) -> Result<Reading, Problem> {
    let folder = data.join(FOLDER);
    if let Some(listed) = libraries::read(&folder, file_name)? {
        return Ok(libraries::open(&folder, listed, problems));
    }
    let path = folder.join(file_name);
    let reading = disk::read(&path, LIMIT, record::read_whole)?;
    let gone = || Problem::Unreadable(path, Cause::System(ErrorKind::NotFound).into());
    reading.ok_or_else(gone)
}

/// The newest `count`, and whether there are more.
pub fn list(data: &Path, count: usize, problems: &mut Vec<Problem>) -> (Vec<SavedStudy>, bool) {
    let folder = data.join(FOLDER);
    let mut libraries = Vec::new();
    let read = |file_name: String| {
        let path = folder.join(&file_name);
        let mut heading = || match libraries::read(&folder, &file_name)? {
            Some(LibraryStudy { additions, .. }) if libraries.contains(&additions.library) => {
                Ok(None)
            }
            Some(LibraryStudy {
                additions, heading, ..
            }) => {
                libraries.push(additions.library);
                Ok(Some(heading))
            }
            None => match disk::read_start(&path).and_then(|start| record::read_heading(&start)) {
                None => Ok(Some(Heading::of(
                    &open(data, &file_name, &mut Vec::new())?.study,
                ))),
                heading => Ok(heading),
            },
        };
        Some(SavedStudy {
            heading: heading().map_err(|problem| problems.push(problem)).ok()??,
            age: age(&path),
            file_name,
        })
    };
    let mut names = files(&folder, "txt").into_iter();
    let studies = names.by_ref().filter_map(read).take(count).collect();
    (studies, names.next().is_some())
}

/// A library as a library, and anything else as SGF; in the next format if that cannot hold it.
/// Returns where.
pub fn export(data: &Path, study: &Study) -> Result<PathBuf, Problem> {
    let as_library = study
        .about
        .library_encoding
        .and_then(|_| formats::write_library(study).ok());
    let (extension, bytes) = (as_library.map(|bytes| ("lib", bytes)))
        .or_else(|| Some(("sgf", sgf::write(study).ok()?.into())))
        .unwrap_or_else(|| ("txt", record::write_study(study, None).into()));
    let time = now().naive_local().to_string().replace([' ', ':'], "-");
    let second = time.split('.').next().unwrap_or_default();
    let folder = data.join("saved");
    let mut path = folder.join(format!("{second}.{extension}"));
    if path.exists() {
        path = folder.join(new_name()).with_extension(extension);
    }
    disk::write_binary(&path, disk::RECORD, &bytes).map(|()| path)
}
