//! The screens. Each owns its state, and answers the few questions of [`Screen`].

mod analysis;
mod chooser;
mod conditions;
mod confirm;
mod cursor;
mod custom_board;
mod field;
mod friend;
mod game;
mod game_view;
mod learn;
mod main_menu;
mod menu;
mod mistakes;
mod more;
mod page;
mod past_games;
mod playout;
mod puzzle;
mod records;
mod review;
mod scene;
mod statistics;

use std::time::Instant;

pub use self::analysis::{AnalysisScreen, EncodingList, GameList};
pub use self::confirm::Confirm;
pub use self::friend::RemoteScreen;
pub use self::game::GameScreen;
pub use self::main_menu::MainMenu;
pub use self::page::PageScreen;
use super::context::Context;
use super::frame::Frame;
use super::keys::{Action, Binding};
use crate::rules::GameKind;
use crate::session::{Job, Reply, Start};
use crate::store::Report;

pub trait Screen {
    /// The keys that it offers now. The shell carries out help, back and quit.
    fn keys(&self, context: &Context) -> Vec<Binding>;

    fn act(&mut self, action: Action, context: &mut Context) -> Effect;

    fn draw(&self, context: &Context, frame: &mut Frame);

    /// The game whose cells it names.
    fn game(&self, _context: &Context) -> Option<GameKind> {
        None
    }

    /// Pasted text is never taken for keys.
    fn paste(&mut self, _pasted: &str, _context: &mut Context) -> Effect {
        Effect::None
    }

    /// Whether characters are to reach it as they were typed.
    fn takes_text(&self) -> bool {
        false
    }

    /// What the help says above the keys.
    fn introduction(&self, _context: &Context) -> Option<String> {
        None
    }

    /// The job that it is waiting for.
    fn wanted(&self, _context: &Context) -> Option<Job> {
        None
    }

    fn receive(&mut self, _reply: Reply, _context: &mut Context) {}

    /// What the store has read for a list. Every open screen is told.
    fn on_store_report(&mut self, _report: &Report) {}

    /// Whether the clock of the game in progress runs while it is on top.
    fn runs_clock(&self) -> bool {
        false
    }

    /// Takes in what has changed by itself. Every open screen is asked, before each event and frame.
    fn refresh(&mut self, _is_covered: bool, _context: &mut Context) -> Effect {
        Effect::None
    }

    /// When it next changes by itself, in [`Self::tick`].
    fn next_change(&self, _context: &Context) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _context: &mut Context) {}

    /// Any key or click comes here first, to cut short a pause or a flourish.
    fn hurry(&mut self, _context: &mut Context) {}

    /// Whether the job of the screen under it goes on.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether up and down scroll a page.
    fn scrolls(&self) -> bool {
        false
    }
}

/// What the shell is to do after an action.
pub enum Effect {
    None,
    /// Answers the key, until the next one.
    Say(String),
    /// Takes that answer away, since what it spoke of has changed.
    Hush,
    Open(Box<dyn Screen>),
    Close,
    /// Closes the screens above this one.
    Uncover,
    /// One, and then the other.
    Both(Box<[Effect; 2]>),
    /// Hands an action to the screen on top.
    Act(Action),
    /// Closes every screen, and shows this one.
    Home(MainMenu),
    /// Begins a game, after asking if the session says so.
    Start(Start),
    /// Shows the game in progress.
    ShowGame,
    /// Puts the first text on the clipboard, and says the second.
    Copy(String, String),
    Quit,
}

impl Effect {
    pub fn and(self, next: Self) -> Self {
        Self::Both(Box::new([self, next]))
    }

    /// Opens a screen in place of the one on top.
    pub fn instead(screen: impl Screen + 'static) -> Self {
        Self::Close.and(Self::open(screen))
    }

    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}
