//! Finds the store of whoever is playing.

use super::{Failure, language};
use crate::store::{Folders, NameError, Players, Problem, Store};
use crate::text::Text;

use super::arguments::Common;

pub struct Found {
    pub store: Store,
    /// What is wrong with the list of players, if that has left only the first.
    pub problem: Option<Problem>,
    /// Whether `--as` has just added the player.
    pub is_new: bool,
}

pub fn find(common: Common, may_add: bool) -> Result<Found, Failure> {
    let folders = Folders::locate();
    let loaded = folders
        .as_ref()
        .map_or(Ok(Players::default()), Players::load);
    let Some(name) = common.player else {
        let (store, problem) = match loaded {
            Ok(players) => (Store::of(folders, players), None),
            Err(problem) => (Store::new(folders), Some(problem)),
        };
        return Ok(Found {
            store,
            problem,
            is_new: false,
        });
    };
    let text = Text::new(language(common.language));
    let failure = |problem| match problem {
        Problem::Name(error) => Failure::Usage(format!("--as: {}", text.name_error(&error))),
        problem => Failure::Other(text.problem_alone(&problem)),
    };
    let mut players = loaded.map_err(failure)?;
    let chosen = players.play_as(name);
    let is_new = chosen.is_err();
    let store = match chosen {
        Ok(()) => Ok(Store::of(folders, players)),
        Err(NameError::Unknown(_)) if may_add => {
            Store::of(folders, players).after(&text.choosing(name), false)
        }
        Err(error) => Err(Problem::Name(error)),
    };
    Ok(Found {
        store: store.map_err(failure)?,
        problem: None,
        is_new,
    })
}
