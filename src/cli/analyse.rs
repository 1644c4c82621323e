//! `noughts analyse`.

use std::io::Write;
use std::path::Path;

use super::arguments::{AnalyseArgs, Common};
use super::records::{self, Given};
use super::{Failure, environment, play};
use crate::engine::stable_hash;
use crate::formats::{self, BoardChoice, LibraryStudy};
use crate::game::study::Study;
use crate::plain;
use crate::rules::State;
use crate::session::{FirstScreen, Launch, Origin};
use crate::store::{Report, Request, Store};
use crate::text::Text;
use crate::tui;

pub fn run(options: &AnalyseArgs, common: Common, output: &mut impl Write) -> Result<(), Failure> {
    let (mut launch, mut store) = play::prepare(common)?;
    let (kind, problems_at_the_start) = (launch.settings.game, launch.problems.len());
    let text = common.text(launch.language);
    let mut given = Given::new(&options.given, &options.choice, common.board, kind, text);
    let bytes = (!options.given.is_empty())
        .then(|| given.bytes())
        .transpose()?;
    let file = given.file.filter(|&file| file != Path::new("-"));
    if file != given.file {
        environment::take_keys_from_the_terminal();
    }
    let library = file
        .zip(bytes.as_deref())
        .and_then(|(file, bytes)| library_study(file, bytes, &store, &mut launch));
    let stored_encoding = library.as_ref().and_then(|(study, _)| study.encoding());
    given.choices.encoding = given.choices.encoding.or(stored_encoding);
    let origin = Origin {
        source: given.source(),
        study_name: file
            .and_then(Path::file_stem)
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        player: options.choice.player.clone().unwrap_or_default(),
        index: options.choice.game.and_then(|number| number.checked_sub(1)),
        library,
    };
    let (false, Some(capabilities)) = (options.plain, environment::terminal()) else {
        let study = match bytes {
            Some(bytes) => {
                given
                    .only_with(bytes, |reading| origin.take_up(reading))?
                    .study
            }
            None => resumed(&mut store, common.board, &mut launch).0,
        };
        let text = text.with_settings(&launch.settings);
        let of_studies = launch.problems.iter().skip(problems_at_the_start);
        of_studies.for_each(|problem| records::warn(&text.problem_alone(problem)));
        return Ok(plain::analyse(&study, text, output)?);
    };
    launch.first = Some(match bytes {
        Some(bytes) => first_screen(bytes, &given, origin, &mut launch)?,
        None => {
            let (study, file_name) = resumed(&mut store, common.board, &mut launch);
            FirstScreen::Study(Box::new(study), file_name)
        }
    });
    tui::run(launch, store, capabilities)?;
    Ok(())
}

/// The study of a file that is a library, and the digest of its bytes.
fn library_study(
    file: &Path,
    bytes: &[u8],
    store: &Store,
    launch: &mut Launch,
) -> Option<(LibraryStudy, u64)> {
    // A pipe cannot be read again, so its library is saved whole.
    let path = file
        .canonicalize()
        .ok()
        .filter(|path| path.is_file() && formats::is_library(bytes))?;
    let digest = stable_hash(bytes.iter().copied());
    Some((
        store.library_study(&path, digest, &mut launch.problems),
        digest,
    ))
}

fn first_screen(
    bytes: Vec<u8>,
    given: &Given,
    origin: Origin,
    launch: &mut Launch,
) -> Result<FirstScreen, Failure> {
    if given.choices.encoding.is_none() && !formats::samples(&bytes).is_empty() {
        return Ok(FirstScreen::Undecoded(bytes, given.choices, origin));
    }
    let (games, chosen) = given.list(bytes)?;
    let &[index] = &chosen[..] else {
        return Ok(FirstScreen::Games(Box::new(games), origin));
    };
    let reading = origin
        .open(&games, index)
        .map_err(|error| given.failure(error))?;
    launch.notice = given.warn_of(&reading);
    Ok(FirstScreen::Study(Box::new(reading.study), None))
}

/// The last study and its file's name, unless the flags ask for another game.
fn resumed(store: &mut Store, board: BoardChoice, launch: &mut Launch) -> (Study, Option<String>) {
    let kind = launch.settings.game;
    let mut resumed = (Study::new(State::new(kind)), None);
    if let Some(Report::Studies(mut studies, _)) =
        store.handle(Request::ListStudies(1)).into_iter().next()
        && let Some(saved) = studies.pop()
        && (board == BoardChoice::default() || saved.heading.kind == kind)
    {
        for report in store.handle(Request::OpenStudy(saved.file_name)) {
            match report {
                Report::Study(reading, file_name) => {
                    launch.notice = Text::new(launch.language)
                        .study_warnings(&reading)
                        .or(launch.notice.take());
                    resumed = (reading.study, Some(file_name));
                }
                Report::Problem(problem) => launch.problems.push(problem),
                _ => {}
            }
        }
    }
    resumed
}
