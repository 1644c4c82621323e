//! A library's one study. Only the player's edits are stored, and the library itself is only read.

use std::fs::File;
use std::path::Path;

use super::games::files;
use super::{Problem, disk};
use crate::engine::stable_hash;
use crate::formats::{
    self, Cause, Choices, Collection, LibraryStudy, MAX_BYTES, ReadError, Reading, Warning,
};
use crate::game::study::{RuleSource, Study};
use crate::rules::{GameKind, State};

/// The library's study in a file of the folder; none if that holds another sort of study.
pub fn read(folder: &Path, file_name: &str) -> Result<Option<LibraryStudy>, Problem> {
    let path = folder.join(file_name);
    if !disk::read_start(&path).is_some_and(|start| LibraryStudy::is_header(&start)) {
        return Ok(None);
    }
    let mut study = disk::read(&path, disk::RECORD, LibraryStudy::read)?;
    if let Some(study) = &mut study {
        study.additions.stored_as.push(file_name.into());
    }
    Ok(study)
}

/// All that has been added to the library at this path, or to one with these bytes that is no longer
/// where it was. There is more than one file if two copies of the program have had it open.
pub fn find(
    folder: &Path,
    library: &Path,
    digest: u64,
    problems: &mut Vec<Problem>,
) -> Option<LibraryStudy> {
    let is_its = |study: &LibraryStudy| {
        let own = &study.additions;
        own.library.to_string_lossy() == library.to_string_lossy()
            || (own.digest == digest && !own.library.exists())
    };
    let stored = files(folder, "txt").into_iter().filter_map(|name| {
        read(folder, &name)
            .map_err(|problem| problems.push(problem))
            .ok()?
    });
    let mut study = stored.filter(is_its).reduce(LibraryStudy::after)?;
    study.additions.library = library.into();
    Some(study)
}

/// The library with its additions; if it cannot be read, the additions alone.
pub fn open(folder: &Path, listed: LibraryStudy, problems: &mut Vec<Problem>) -> Reading {
    let (library, old_digest) = (listed.additions.library.clone(), listed.additions.digest);
    let study = find(folder, &library, old_digest, problems).unwrap_or(listed);
    let (mut reading, digest) = read_library(&library, &study).unwrap_or_else(|error| {
        problems.push(Problem::LibraryMissing(library, error));
        let mut empty = Study::new(State::new(GameKind::RENJU));
        empty.about.rule_source = RuleSource::Assumed;
        (
            Reading {
                study: empty,
                game: None,
                warnings: Vec::new(),
            },
            study.additions.digest,
        )
    });
    study.lay_over(&mut reading, digest);
    reading
}

fn read_library(path: &Path, study: &LibraryStudy) -> Result<(Reading, u64), ReadError> {
    // Opening a pipe would wait for ever.
    if !path.metadata().map_err(Cause::from)?.is_file() {
        return Err(Cause::NoGames.into());
    }
    let bytes = formats::read_file(File::open(path).map_err(Cause::from)?, MAX_BYTES)?;
    if !formats::is_library(&bytes) {
        return Err(Cause::NoGames.into());
    }
    let digest = stable_hash(bytes.iter().copied());
    let choices = Choices {
        encoding: study.encoding(),
        ..Choices::default()
    };
    let reading = Collection::new(bytes, choices)?.open(0)?;
    if reading.warnings.contains(&Warning::LostCharacters) {
        return Err(Cause::NeedsEncoding.into());
    }
    Ok((reading, digest))
}

/// Writes the study, and removes each file that it came from unless another copy has added to that since.
pub fn save(folder: &Path, file_name: &str, study: &LibraryStudy) -> Result<(), Problem> {
    disk::write(&folder.join(file_name), disk::RECORD, &study.write())?;
    for old in &study.additions.stored_as {
        if read(folder, old).is_ok_and(|old| old.is_some_and(|old| study.lacks(&old).is_empty())) {
            disk::remove(&folder.join(old), disk::RECORD);
        }
    }
    Ok(())
}
