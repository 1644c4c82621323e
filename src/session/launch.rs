//! What a front end is started with.

use crate::game::{Game, Seats};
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

/// A new game on these settings.
pub fn new_game(settings: &Settings, two_players: bool) -> Box<Game> {
    let seats = if two_players {
        Seats::TwoPlayers
    } else {
        Seats::Computer {
            human: settings.mark,
            level: settings.level,
        }
    };
    Box::new(Game::new(settings.board, seats))
}
