//! What outlives any one screen: the settings, the game in progress and the line to the store.

use std::time::Instant;

use chrono::NaiveDate;

use super::theme::{Capabilities, Theme};

use crate::engine::Strength;
use crate::rules::GameKind;
use crate::session::remote::Channels;
use crate::session::{NextStep, Paused, Playing, Practising, Start, today};
use crate::store::{PlayerChange, Players, Problem, Progress, Request, Setting, Settings};
use crate::text::Text;

/// What only the event loop can do, beside storing.
pub enum IoRequest {
    Copy(String),
    Ring,
    Connect(Channels),
    ChangePlayers(PlayerChange),
    /// Makes the program fail with these words once it has quit.
    Fail(String),
}

pub struct Context {
    pub playing: Playing,
    pub players: Players,
    /// The day whose result is printed on leaving, since a terminal may not allow the copy.
    pub day_to_share: Option<NaiveDate>,
    /// The last played first.
    pub paused: Vec<Paused>,
    /// Whether the progress and the due date of the mistakes have come from the store, as they do after the first frame.
    pub is_loaded: bool,
    /// Loaded when Your mistakes is opened.
    pub practising: Option<Practising>,
    /// The problems with files that are on show, each with the time at which it was reported.
    pub problems: Vec<(Problem, Instant)>,
    /// The time of the event being handled.
    pub now: Instant,
    pub io_requests: Vec<IoRequest>,
    /// The line at which the page in the last frame stops scrolling.
    pub page_end: usize,
    /// Whether a game with a friend is open, perhaps under other screens.
    pub is_with_a_friend: bool,
    settings: Settings,
    text: Text,
    /// Whether the record on the screen does.
    counts_from_the_bottom: bool,
    capabilities: Capabilities,
    seed: u64,
    to_store: Vec<Request>,
}

impl Context {
    pub fn new(
        playing: Playing,
        settings: Settings,
        text: Text,
        capabilities: Capabilities,
        seed: u64,
        now: Instant,
    ) -> Self {
        Self {
            playing,
            players: Players::default(),
            day_to_share: None,
            io_requests: Vec::new(),
            page_end: 0,
            is_with_a_friend: false,
            paused: Vec::new(),
            is_loaded: false,
            practising: None,
            problems: Vec::new(),
            now,
            text: text.with_keys(settings.keys.names()),
            counts_from_the_bottom: false,
            settings,
            capabilities,
            seed,
            to_store: vec![Request::LoadProgress, Request::LoadDueDate],
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn progress(&self) -> &Progress {
        &self.playing.standing.progress
    }

    /// The level at which Play starts the chosen game.
    pub fn level(&self) -> Strength {
        self.playing
            .standing
            .level(self.settings.game, &self.settings)
    }

    pub fn new_game(&self, two_players: bool) -> Start {
        Start::new(&self.settings, &self.playing.standing, two_players)
    }

    pub fn what_next(&self, kind: GameKind) -> Option<NextStep> {
        self.playing.standing.what_next(kind, today())
    }

    /// Makes this the game that Play starts, and that Continue goes on with if it is unfinished.
    pub fn choose(&mut self, kind: GameKind) {
        if kind != self.settings.game {
            self.set(Setting::Game(kind));
        }
        self.playing.bring_forward(kind);
    }

    pub fn text(&self) -> Text {
        self.text
            .with_settings(&self.settings)
            .with_a_records_rows(self.counts_from_the_bottom)
            .with_stones(self.capabilities.shows_surfaces(self.settings.theme))
    }

    /// Says which game's cells are named from now on.
    pub fn speak_of(&mut self, kind: GameKind, counts_from_the_bottom: bool) {
        self.text = self.text.on(kind);
        self.counts_from_the_bottom = counts_from_the_bottom;
    }

    pub fn theme(&self) -> Theme {
        Theme::new(self.settings.theme, self.capabilities).on(self.text.kind())
    }

    /// Changes a setting, now and for later runs.
    pub fn set(&mut self, setting: Setting) {
        self.settings.set(setting);
        self.ask_store(Request::Set(setting));
        if let Setting::Language(language) = setting {
            self.text.language = language;
        }
    }

    /// Puts the player's name before a title, in a home that has several.
    pub fn named(&self, title: String) -> String {
        match self.players.name() {
            Some(name) => format!("{name} · {title}"),
            None => title,
        }
    }

    pub fn shared_result(&self, day: NaiveDate) -> String {
        self.text()
            .shared_result(&self.progress().dailies, day, today(), self.theme().ascii)
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: String) {
        self.io_requests.push(IoRequest::Copy(text));
    }

    pub fn report(&mut self, problem: Problem) {
        self.problems.push((problem, self.now));
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1 << 32);
        self.seed
    }

    pub fn ask_store(&mut self, request: Request) {
        if let Request::Achieve(achievement) = request {
            self.playing.standing.progress.add(achievement);
        }
        self.to_store.push(request);
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let mut requests = self.playing.take_requests();
        requests.append(&mut self.to_store);
        requests
    }
}
