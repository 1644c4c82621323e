//! What a front end is started with.

use super::{Paused, Start};
use crate::formats::Collection;
use crate::game::Game;
use crate::game::study::Study;
use crate::net::Plan;
use crate::store::{Language, Problem, Settings};

#[derive(Default)]
pub struct Launch {
    /// The stored settings, with the flags laid over them.
    pub settings: Settings,
    pub language: Language,
    pub saved_game: Option<Game>,
    /// The last played first.
    pub paused: Vec<Paused>,
    pub problems: Vec<Problem>,
    pub two_players: bool,
    /// What to do in place of the menu.
    pub first: Option<First>,
    pub seed: u64,
    /// What the first screen must tell the player.
    pub notice: Option<String>,
}

pub enum First {
    Game(Start),
    RemoteGame(Plan),
    /// A study, with its name if it is a saved one.
    Study(Box<Study>, Option<String>),
    /// Games to choose from, with the name of their file and the player to search for.
    Games(Box<Collection>, String, String),
}
