//! `noughts analyse`.

use std::io::Write;
use std::path::Path;

use super::arguments::{AnalyseArgs, Common};
use super::{Failure, environment, play, records};
use crate::formats::{BoardChoice, move_list};
use crate::game::study::Study;
use crate::plain;
use crate::rules::{GameKind, State};
use crate::session::First;
use crate::store::{Report, Request, SavedStudy, Store};
use crate::text::Text;
use crate::tui;

pub fn run(options: &AnalyseArgs, common: Common, output: &mut impl Write) -> Result<(), Failure> {
    let (mut launch, mut store) = play::prepare(common)?;
    let text = common.text(launch.language);
    let kind = launch.settings.game();
    let file = match &options.given[..] {
        [word] if is_a_file(word) => Some(Path::new(word)),
        _ => None,
    };
    let games = file
        .map(|file| records::list(file, &options.choice, common.board, text))
        .transpose()?;
    if file == Some(Path::new("-")) {
        environment::take_keys_from_the_terminal();
    }
    let capabilities = environment::terminal().filter(|_| !options.plain);
    let first = match file.zip(games) {
        Some((file, (games, chosen))) if chosen.len() > 1 && capabilities.is_some() => {
            First::Games(
                Box::new(games),
                file.to_string_lossy().into(),
                options.choice.player.clone().unwrap_or_default(),
            )
        }
        Some((file, (games, chosen))) => {
            let reading = records::only(&games, &chosen, file, common.board, text)?;
            launch.notice = text.warnings(&file.to_string_lossy(), &reading);
            First::Study(Box::new(reading.study), None)
        }
        None if !options.given.is_empty() => {
            let read = |kind| super::game_of(&options.given, kind, text);
            let game = match common.board {
                BoardChoice {
                    variant: None,
                    size: None,
                    win: None,
                    exact,
                } => move_list::in_this_game_or_gomoku(kind, |kind| {
                    read(if exact {
                        GameKind::Line(kind.grid().with_exact(true))
                    } else {
                        kind
                    })
                }),
                _ => read(kind),
            };
            First::Study(Box::new(Study::of(&game?)), None)
        }
        None => match latest(&mut store)
            .filter(|saved| common.board == BoardChoice::default() || saved.study.kind() == kind)
        {
            Some(saved) => First::Study(Box::new(saved.study), Some(saved.name)),
            None => First::Study(Box::new(Study::new(State::new(kind))), None),
        },
    };
    match (capabilities, first) {
        (None, First::Study(study, _)) => {
            let text = Text::new(launch.language).with_rows_from(launch.settings.rows_from);
            plain::analyse(&study.position(), text, output)?;
        }
        (None, _) => {}
        (Some(capabilities), first) => {
            launch.first = Some(first);
            tui::run(launch, store, capabilities)?;
        }
    }
    Ok(())
}

/// A word that cannot be moves is taken for a file even if there is none, so that the error says so.
fn is_a_file(word: &str) -> bool {
    let has_extension = Path::new(word)
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    word == "-" || Path::new(word).exists() || word.contains(['/', '\\']) || has_extension
}

fn latest(store: &mut Store) -> Option<SavedStudy> {
    store
        .handle(Request::ListStudies(1))
        .into_iter()
        .find_map(|report| match report {
            Report::Studies(mut studies, _) => studies.pop(),
            _ => None,
        })
}
