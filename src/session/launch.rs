//! What a front end is started with.

use crate::game::Game;
use crate::preferences::Language;
use crate::store::{Problem, Settings};

#[derive(Default)]
pub struct Launch {
    /// The stored settings, with the flags laid over them.
    pub settings: Settings,
    pub language: Language,
    pub saved_game: Option<Game>,
    pub problems: Vec<Problem>,
    pub two_players: bool,
    pub seed: u64,
}
