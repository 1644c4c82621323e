//! The screens. Each owns its state and its actions, in [`Controls`], and draws itself as a [`Screen`].

mod analysis;
mod celebration;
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
mod names;
mod page;
mod past_games;
mod playout;
mod puzzle;
mod records;
mod review;
mod scene;
mod scroll;
mod statistics;

use std::any::Any;
use std::time::Instant;

pub use self::analysis::{AnalysisScreen, EncodingList, GameList};
pub use self::confirm::Confirm;
pub use self::field::draw_caret;
pub use self::friend::RemoteScreen;
pub use self::game::GameScreen;
pub use self::main_menu::MainMenu;
pub use self::page::PageScreen;
use super::context::Context;
use super::frame::Frame;
use super::keys::{Binding, Gesture, Keys, Phrase};
use crate::rules::GameKind;
use crate::session::{Job, Reply, Start};
use crate::store::Report;

pub trait Controls {
    type Action: Copy + 'static;

    /// Binds the keys that it offers now.
    fn bind(&self, keys: &mut Keys<Self::Action>, context: &Context);

    fn act(&mut self, action: Self::Action, context: &mut Context) -> Effect;

    /// Asks the player, and acts after a yes.
    fn ask(question: Phrase, action: Self::Action) -> Effect {
        Effect::open(Confirm::action(question, Box::new(action)))
    }
}

/// [`Controls`] as the shell uses them, since it knows no screen's actions.
pub trait AnyControls {
    fn bindings(&self, context: &Context) -> Vec<Binding>;

    fn takes_text(&self, context: &Context) -> bool;

    /// None if the gesture means nothing here.
    fn respond(&mut self, gesture: Gesture, context: &mut Context) -> Option<Effect>;

    /// Carries out what it gave to [`Controls::ask`].
    fn act_as_asked(&mut self, action: &dyn Any, context: &mut Context) -> Option<Effect>;
}

fn keys_of<C: Controls>(
    screen: &C,
    gesture: Option<Gesture>,
    context: &Context,
) -> Keys<C::Action> {
    let mut keys = Keys::new(gesture);
    screen.bind(&mut keys, context);
    keys
}

impl<C: Controls> AnyControls for C {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        keys_of(self, None, context).bindings
    }

    fn takes_text(&self, context: &Context) -> bool {
        keys_of(self, None, context).takes_text
    }

    fn respond(&mut self, gesture: Gesture, context: &mut Context) -> Option<Effect> {
        let action = keys_of(self, Some(gesture), context).action?;
        Some(self.act(action, context))
    }

    fn act_as_asked(&mut self, action: &dyn Any, context: &mut Context) -> Option<Effect> {
        Some(self.act(*action.downcast_ref()?, context))
    }
}

pub trait Screen: AnyControls {
    fn draw(&self, context: &Context, frame: &mut Frame);

    /// The game whose cells it names.
    fn game(&self, _context: &Context) -> Option<GameKind> {
        None
    }

    /// Pasted text is never taken for keys.
    fn paste(&mut self, _pasted: &str, _context: &mut Context) -> Effect {
        Effect::None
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
    /// Makes a gesture at the screen on top.
    Gesture(Gesture),
    /// Hands the screen on top the action that it asked about.
    Confirmed(Box<dyn Any>),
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
