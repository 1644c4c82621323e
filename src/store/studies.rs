//! The analysis board's work, in `studies`, and games saved for other programs, in `saved`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::games::{age, files, new_name, now};
use super::{Problem, disk};
use crate::formats::record::{self, Heading};
use crate::formats::{Cause, sgf};
use crate::game::study::Study;

/// A study spells out what a library of the largest size packs into two bytes a move.
const LIMIT: disk::SizeLimit = disk::SizeLimit(4 * disk::RECORD.0);
const FOLDER: &str = "studies";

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

pub fn open(data: &Path, file_name: &str) -> Result<Study, Problem> {
    let path = data.join(FOLDER).join(file_name);
    let reading = disk::read(&path, LIMIT, record::read_whole)?;
    let gone = || Problem::Unreadable(path, Cause::System(ErrorKind::NotFound).into());
    Ok(reading.ok_or_else(gone)?.study)
}

/// The newest `count`, and whether there are more.
pub fn list(data: &Path, count: usize, problems: &mut Vec<Problem>) -> (Vec<SavedStudy>, bool) {
    let folder = data.join(FOLDER);
    let read = |file_name: String| {
        let path = folder.join(&file_name);
        let heading = disk::read_start(&path).and_then(|start| record::read_heading(&start));
        let of_the_whole = || {
            let study = open(data, &file_name).map_err(|problem| problems.push(problem));
            Some(Heading::of(&study.ok()?))
        };
        Some(SavedStudy {
            heading: heading.or_else(of_the_whole)?,
            age: age(&path),
            file_name,
        })
    };
    let mut names = files(&folder, "txt").into_iter();
    let studies = names.by_ref().filter_map(read).take(count).collect();
    (studies, names.next().is_some())
}

/// As SGF, or in our own format if SGF cannot hold it. Returns where.
pub fn export(data: &Path, study: &Study) -> Result<PathBuf, Problem> {
    let (extension, text) = match sgf::write(study) {
        Ok(text) => ("sgf", text),
        Err(_) => ("txt", record::write_study(study, None)),
    };
    let time = now().naive_local().to_string().replace([' ', ':'], "-");
    let second = time.split('.').next().unwrap_or_default();
    let folder = data.join("saved");
    let mut path = folder.join(format!("{second}.{extension}"));
    if path.exists() {
        path = folder.join(new_name()).with_extension(extension);
    }
    disk::write(&path, disk::RECORD, &text).map(|()| path)
}
