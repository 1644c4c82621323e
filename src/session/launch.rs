//! What a front end is started with.

use super::{Paused, Standing, Start};
use crate::engine::Strength;
use crate::formats::{Cause, Choices, Collection, LibraryStudy, ReadError, Reading, Warning};
use crate::game::Game;
use crate::game::study::{About, Study};
use crate::net::Plan;
use crate::rules::RowsFrom;
use crate::store::{Language, Players, Problem, Settings, Startup};

#[derive(Default)]
pub struct Launch {
    /// The stored settings, with the flags laid over them.
    pub settings: Settings,
    pub language: Language,
    pub players: Players,
    /// The level that a flag gives. In the plain mode it holds for every game of the run.
    pub level: Option<Strength>,
    /// What `--rows-from` gives, which comes before a record's own names.
    pub rows_flag: Option<RowsFrom>,
    pub standing: Standing,
    /// The games in progress, the last played first.
    pub saved_games: Vec<Game>,
    /// The last played first.
    pub paused: Vec<Paused>,
    pub problems: Vec<Problem>,
    pub two_players: bool,
    /// What to do in place of the menu.
    pub first: Option<FirstScreen>,
    pub seed: u64,
    /// What the first screen must tell the player.
    pub notice: Option<String>,
}

impl Launch {
    pub fn new(startup: Startup, language: Language, seed: u64) -> Self {
        let mut standing = Standing::default();
        standing.stats = startup.stats;
        Self {
            settings: startup.settings,
            language,
            players: startup.players,
            standing,
            saved_games: startup.games,
            paused: startup.series.iter().filter_map(Paused::of).collect(),
            problems: startup.problems,
            seed,
            ..Self::default()
        }
    }
}

pub enum FirstScreen {
    /// A day's puzzles; with no day, today's.
    Daily(Option<chrono::NaiveDate>),
    Game(Start),
    RemoteGame(Plan),
    /// A study, with its name if it is a saved one.
    Study(Box<Study>, Option<String>),
    /// Games to choose from.
    Games(Box<Collection>, Origin),
    /// A file whose encoding the player must choose.
    Undecoded(Vec<u8>, Choices, Origin),
}

/// Where some games come from, and which of them were asked for.
#[derive(Clone, Default)]
pub struct Origin {
    /// Names them in a message.
    pub source: String,
    /// The name for a study that has none.
    pub study_name: String,
    pub player: String,
    pub index: Option<usize>,
    /// If they are a library in a file: its study, and the digest of its bytes.
    pub library: Option<(LibraryStudy, u64)>,
}

impl Origin {
    /// Lays the player's additions over a library.
    pub fn take_up(&self, reading: &mut Reading) {
        if let Some((study, digest)) = &self.library {
            study.lay_over(reading, *digest);
        }
    }

    /// A game for the analysis board, which saves copies and so takes none that has lost characters.
    pub fn open(&self, games: &Collection, index: usize) -> Result<Reading, ReadError> {
        let mut reading = games.open(index)?;
        if reading.warnings.contains(&Warning::LostCharacters) {
            return Err(Cause::NeedsEncoding.into());
        }
        self.take_up(&mut reading);
        let About { name, players, .. } = &reading.study.about;
        if name.is_empty() && players.iter().all(String::is_empty) {
            reading.study.rename(&self.study_name);
        }
        Ok(reading)
    }
}
