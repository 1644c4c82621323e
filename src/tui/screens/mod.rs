//! The screens. Each owns its state and its actions, in [`Controls`], and draws itself as a [`Screen`].

mod analysis;
mod calendar;
mod celebration;
mod chooser;
mod conditions;
mod confirm;
mod cursor;
mod custom_board;
mod daily;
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
mod next_step;
mod page;
mod past_games;
mod players;
mod playout;
mod puzzle;
mod records;
mod review;
mod scene;
mod scroll;
mod statistics;

use std::time::Instant;

pub use self::analysis::{AnalysisScreen, EncodingList, GameList};
pub use self::confirm::Confirm;
pub use self::daily::DailyScreen;
pub use self::friend::RemoteScreen;
use self::game::GameScreen;
pub use self::main_menu::MainMenu;
pub use self::page::PageScreen;
use super::context::Context;
use super::frame::Frame;
use super::keys::{Binding, Gesture, Keys, Phrase};
use crate::rules::GameKind;
use crate::session::{Job, Reply, Start};
use crate::store::Report;

pub trait Controls {
    type Action: Copy;

    /// Binds the keys that it offers now.
    fn bind(&self, keys: &mut Keys<Self::Action>, context: &Context);

    fn act(&mut self, action: Self::Action, context: &mut Context) -> Effect;
}

/// What a screen takes from the keyboard just now.
pub struct OfferedKeys {
    pub bindings: Vec<Binding>,
    pub takes_text: bool,
}

/// [`Controls`] as the shell uses them, since it knows no screen's actions.
pub trait AnyControls {
    fn offered_keys(&self, context: &Context) -> OfferedKeys;

    /// None if the gesture means nothing here.
    fn respond(&mut self, gesture: Gesture, context: &mut Context) -> Option<Effect>;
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
    fn offered_keys(&self, context: &Context) -> OfferedKeys {
        let keys = keys_of(self, None, context);
        OfferedKeys {
            bindings: keys.bindings,
            takes_text: keys.takes_text,
        }
    }

    fn respond(&mut self, gesture: Gesture, context: &mut Context) -> Option<Effect> {
        let action = keys_of(self, Some(gesture), context).action?;
        Some(self.act(action, context))
    }
}

/// Keys and clicks reach a screen through its [`Controls`], and everything else through [`Self::update`].
pub trait Screen: AnyControls {
    fn draw(&self, context: &Context, frame: &mut Frame);

    fn update(&mut self, _event: Event, _context: &mut Context) -> Effect {
        Effect::None
    }

    fn kind(&self) -> ScreenKind {
        ScreenKind::Ordinary
    }

    /// The game whose cells it names.
    fn game(&self, _context: &Context) -> Option<GameKind> {
        None
    }

    /// Whether it shows a record that names its cells so.
    fn counts_from_the_bottom(&self) -> bool {
        false
    }

    /// What the help says above the keys.
    fn introduction(&self, _context: &Context) -> Option<String> {
        None
    }

    /// The job that it is waiting for, which [`Event::Reply`] answers.
    fn wanted(&self, _context: &Context) -> Option<Job> {
        None
    }

    /// When it next needs an [`Event::Tick`].
    fn next_change(&self, _context: &Context) -> Option<Instant> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScreenKind {
    Ordinary,
    /// A question or the help, under which the job of the screen below goes on.
    Overlay,
    /// The clock of the game in progress runs while it is on top.
    LocalGame,
    /// The player is with a friend for as long as it is open.
    RemoteGame,
}

/// What a screen is told of. Only the one on top is told, unless a case says otherwise.
#[allow(clippy::large_enum_variant, reason = "only a few exist at a time")]
pub enum Event<'a> {
    /// What it shows may have changed elsewhere. Every open screen is told, before and after each event.
    Refresh { is_covered: bool },
    /// Time has passed, so a pause may be over or an animation go on.
    Tick,
    /// A key or a click is about to be handled, which cuts a pause or an animation short.
    Input,
    /// Pasted text, which is never taken for keys.
    Paste(&'a str),
    /// An answer to its job. It gets this under an overlay too.
    Reply(Reply),
    /// What the store has read for a list. Every open screen is told.
    Stored(&'a Report),
    /// The player has said yes to its [`Effect::ask`].
    Confirmed,
}

/// What the shell is to do after an action or an event.
pub enum Effect {
    None,
    /// Answers the key, until the next one.
    Say(String),
    /// Takes that answer away, since what it spoke of has changed.
    ClearAnswer,
    Open(Box<dyn Screen>),
    /// Closes the screen on top.
    Close,
    /// Closes the screens above this one.
    CloseAbove,
    /// Closes every screen, and opens these, of which the last is on top.
    Replace(Vec<Box<dyn Screen>>),
    /// Closes the question on top, and tells the screen that asked it.
    Confirm,
    /// Makes a gesture at the screen on top.
    Gesture(Gesture),
    /// Begins a game, after asking if the session says so.
    Start(Start),
    /// One, and then the other.
    Both(Box<[Effect; 2]>),
}

impl Effect {
    /// With no screen left, the program ends.
    pub const QUIT: Self = Self::Replace(Vec::new());

    pub fn home(menu: MainMenu) -> Self {
        Self::Replace(vec![Box::new(menu)])
    }

    /// Shows the game in progress, over the main menu.
    pub fn show_game(context: &Context) -> Self {
        Self::home(MainMenu::default()).and(Self::open(GameScreen::new(context)))
    }

    /// After a yes, the screen gets [`Event::Confirmed`].
    pub fn ask(question: Phrase) -> Self {
        Self::open(Confirm::for_screen(question))
    }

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
