//! Finds the store of whoever is playing.

use super::{Failure, language};
use crate::store::{Folders, NameError, Players, Problem, Store};
use crate::text::Text;

use super::arguments::Common;

/// The store, and what is wrong with the list of players if that has left only the first.
pub fn store(common: Common, may_add: bool) -> Result<(Store, Option<Problem>), Failure> {
    let folders = Folders::locate();
    let loaded = folders
        .as_ref()
        .map_or(Ok(Players::default()), Players::load);
    let Some(name) = common.player else {
        return Ok(match loaded {
            Ok(players) => (Store::of(folders, players), None),
            Err(problem) => (Store::new(folders), Some(problem)),
        });
    };
    let text = Text::new(language(common.language));
    let failure = |problem| match problem {
        Problem::Name(error) => Failure::Usage(format!("--as: {}", text.name_error(&error))),
        problem => Failure::Other(text.problem_alone(&problem)),
    };
    let mut players = loaded.map_err(failure)?;
    let store = match players.play_as(name) {
        Ok(()) => Ok(Store::of(folders, players)),
        Err(NameError::Unknown(_)) if may_add => {
            Store::of(folders, players).after(&text.choosing(name), false)
        }
        Err(error) => Err(Problem::Name(error)),
    };
    Ok((store.map_err(failure)?, None))
}
