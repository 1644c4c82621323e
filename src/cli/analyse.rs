//! `noughts analyse`.

use std::io::Write;
use std::path::Path;

use super::arguments::{AnalyseArgs, Common};
use super::records::Given;
use super::{Failure, environment, play};
use crate::formats::{self, BoardChoice};
use crate::game::study::Study;
use crate::plain;
use crate::rules::{GameKind, State};
use crate::session::{FirstScreen, Launch, Origin};
use crate::store::{Report, Request, Store};
use crate::text::Text;
use crate::tui;

pub fn run(options: &AnalyseArgs, common: Common, output: &mut impl Write) -> Result<(), Failure> {
    let (mut launch, mut store) = play::prepare(common)?;
    let kind = launch.settings.game;
    let given = Given::new(
        &options.given,
        &options.choice,
        common.board,
        kind,
        common.text(launch.language),
    );
    let bytes = (!options.given.is_empty())
        .then(|| given.bytes())
        .transpose()?;
    if given.file.is_some_and(|file| file == Path::new("-")) {
        environment::take_keys_from_the_terminal();
    }
    let (false, Some(capabilities)) = (options.plain, environment::terminal()) else {
        let study = match bytes {
            Some(bytes) => given.only(bytes)?.study,
            None => resumed(&mut store, common.board, kind).0,
        };
        let text = Text::new(launch.language).with_settings(&launch.settings);
        return Ok(plain::analyse(&study, text, output)?);
    };
    launch.first = Some(match bytes {
        Some(bytes) => first_screen(bytes, &given, options, &mut launch)?,
        None => {
            let (study, file_name) = resumed(&mut store, common.board, kind);
            FirstScreen::Study(Box::new(study), file_name)
        }
    });
    tui::run(launch, store, capabilities)?;
    Ok(())
}

fn first_screen(
    bytes: Vec<u8>,
    given: &Given,
    options: &AnalyseArgs,
    launch: &mut Launch,
) -> Result<FirstScreen, Failure> {
    let stem = given
        .file
        .filter(|&file| file != Path::new("-"))
        .and_then(|file| file.file_stem());
    let origin = Origin {
        source: given.source(),
        study_name: stem.unwrap_or_default().to_string_lossy().into(),
        player: options.choice.player.clone().unwrap_or_default(),
        index: options.choice.game.and_then(|number| number.checked_sub(1)),
    };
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
fn resumed(store: &mut Store, board: BoardChoice, kind: GameKind) -> (Study, Option<String>) {
    if let Some(Report::Studies(mut studies, _)) =
        store.handle(Request::ListStudies(1)).into_iter().next()
        && let Some(saved) = studies.pop()
        && (board == BoardChoice::default() || saved.heading.kind == kind)
        && let Some(Report::Study(study, file_name)) = store
            .handle(Request::OpenStudy(saved.file_name))
            .into_iter()
            .next()
    {
        return (*study, Some(file_name));
    }
    (Study::new(State::new(kind)), None)
}
