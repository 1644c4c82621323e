//! Actions, and the keys that screens offer for them. The key row and the help are made from these.

use crossterm::event::KeyCode::{self, Char};

use crate::rules::{Cell, Mark};
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Rows down and columns right.
    Move(isize, isize),
    /// Lines down, on a page whose last view starts at line `end`.
    Scroll {
        by: isize,
        end: usize,
    },
    Select,
    /// A click on a menu's item.
    Choose(usize),
    /// A click on an arrow beside a setting.
    Adjust(usize, isize),
    /// A click on the board.
    Point(Cell),
    /// A cell of 3×3, in reading order from zero.
    Digit(usize),
    /// Shows the position after this many moves.
    GoTo(usize),
    Prompt,
    Type(char),
    Erase,
    Cancel,
    Play,
    CycleLevel,
    CycleRule,
    Rename,
    /// Raises the strength by this many steps, or lowers it.
    Strengthen(isize),
    Restart,
    Undo,
    Redo,
    Hint,
    Values,
    Next,
    Previous,
    Review,
    Show,
    Reset,
    /// Shows a command or a game, and puts it on the clipboard.
    Copy,
    /// Yes or no, to a friend's request.
    Answer(bool),
    Open,
    OfferDraw,
    AskToEnd,
    End,
    AskToLeave,
    AskToResign,
    Resign,
    Save,
    /// Begins to write a comment, or to search.
    Write,
    /// Removes the character after the caret.
    Delete,
    Analyse,
    /// Goes to the start of a study, past any set-up.
    ToStart,
    Promote,
    Think,
    Numbers,
    /// Begins or ends the setting up of a position.
    SetUp,
    /// A mark on the cursor's cell, or none.
    Put(Option<Mark>),
    /// Leaves a friend, or a position half set up.
    Leave,
    /// Shows the whole of a message that was cut short.
    ReadOn,
    Back,
    Help,
    Quit,
}

type Phrase = fn(Text) -> &'static str;

/// How readily a key is left out of a row that is too narrow, the last first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Essential,
    High,
    Middling,
    Low,
    Spare,
}

#[derive(Clone, Copy)]
enum Trigger {
    One(KeyCode, Action),
    Several(fn(KeyCode) -> Option<Action>),
}

#[derive(Clone, Copy)]
pub struct Binding {
    /// How the keys are written on screen.
    pub name: &'static str,
    keys: Trigger,
    /// The binding's word in the key row, and how much it needs to be there.
    pub word: Option<(Phrase, Need)>,
    pub help: Option<Phrase>,
    /// Whether the help keeps it for its second page.
    pub is_rare: bool,
}

impl Binding {
    const fn new(name: &'static str, keys: Trigger) -> Self {
        Self {
            name,
            keys,
            word: None,
            help: None,
            is_rare: false,
        }
    }

    /// The key that types `name`, which is one ASCII character.
    pub const fn letter(name: &'static str, action: Action) -> Self {
        Self::new(name, Trigger::One(Char(name.as_bytes()[0] as char), action))
    }

    pub const fn named(name: &'static str, key: KeyCode, action: Action) -> Self {
        Self::new(name, Trigger::One(key, action))
    }

    /// Keys that the help speaks of under another's name.
    pub const fn several(read: fn(KeyCode) -> Option<Action>) -> Self {
        Self::new("", Trigger::Several(read))
    }

    pub const fn word(self, word: Phrase, need: Need) -> Self {
        Self {
            word: Some((word, need)),
            ..self
        }
    }

    pub const fn help(self, phrase: Phrase) -> Self {
        Self {
            help: Some(phrase),
            ..self
        }
    }

    /// Describes it on the second page of the help.
    pub const fn rare_help(self, phrase: Phrase) -> Self {
        Self {
            is_rare: true,
            ..self.help(phrase)
        }
    }

    /// A key that would do nothing now leaves the key row, but still answers and is in the help.
    pub fn shown_if(self, applies: bool) -> Self {
        Self {
            word: self.word.filter(|_| applies),
            ..self
        }
    }

    pub fn action(&self, key: KeyCode) -> Option<Action> {
        match self.keys {
            Trigger::One(bound, action) => (bound == key).then_some(action),
            Trigger::Several(read) => read(key),
        }
    }

    /// What a click on its name does, if it stands for one key.
    pub fn only_action(&self) -> Option<Action> {
        match self.keys {
            Trigger::One(_, action) => Some(action),
            Trigger::Several(_) => None,
        }
    }
}

/// Further than any board, list or page goes.
const FAR: isize = 100_000;

fn arrow(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Up | Char('k') => Action::Move(-1, 0),
        KeyCode::Down | Char('j') => Action::Move(1, 0),
        KeyCode::Left | Char('h') => Action::Move(0, -1),
        KeyCode::Right | Char('l') => Action::Move(0, 1),
        _ => return None,
    })
}

/// What a click on an arrow in the key row does.
pub fn arrow_action(glyph: char) -> Option<Action> {
    arrow(match glyph {
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        _ => return None,
    })
}

fn leap(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Home => Action::Move(-FAR, 0),
        KeyCode::End => Action::Move(FAR, 0),
        KeyCode::PageUp => Action::Move(-10, 0),
        KeyCode::PageDown => Action::Move(10, 0),
        _ => return None,
    })
}

fn digit(key: KeyCode) -> Option<Action> {
    let index = key.as_char()?.to_digit(10)?.checked_sub(1)?;
    Some(Action::Digit(index as usize))
}

fn typing(key: KeyCode) -> Option<Action> {
    match key {
        Char(c @ ' '..='~') => Some(Action::Type(c)),
        KeyCode::Backspace => Some(Action::Erase),
        _ => None,
    }
}

/// All four arrows, of which `name` shows the ones that matter.
pub const fn arrows(name: &'static str) -> Binding {
    Binding::new(name, Trigger::Several(arrow))
}

pub const fn escape(action: Action) -> Binding {
    Binding::named("Esc", KeyCode::Esc, action)
}

pub const fn enter(action: Action) -> Binding {
    Binding::named("Enter", KeyCode::Enter, action)
}

pub const LETTER_ARROWS: Binding = arrows("hjkl").rare_help(Text::help_letters);
pub const SPACE: Binding = Binding::letter(" ", Action::Select);
pub const LEAPS: Binding = Binding::new("", Trigger::Several(leap));
pub const DIGITS: Binding = Binding::new("1-9", Trigger::Several(digit));
pub const TYPING: Binding = Binding::new("", Trigger::Several(typing));
pub const LEVEL: Binding = Binding::letter("d", Action::CycleLevel)
    .word(Text::key_level, Need::High)
    .help(Text::help_level);
pub const SCROLL: Binding = arrows("↑↓")
    .word(Text::key_scroll, Need::Essential)
    .help(Text::help_scroll);
pub const BACK: Binding = escape(Action::Back)
    .word(Text::key_back, Need::High)
    .help(Text::help_back);
pub const MENU: Binding = escape(Action::Back)
    .word(Text::key_menu, Need::High)
    .help(Text::help_menu);
pub const HELP: Binding = Binding::letter("?", Action::Help).word(Text::key_help, Need::Essential);
pub const QUIT: Binding = Binding::letter("q", Action::Quit)
    .word(Text::key_quit, Need::Essential)
    .help(Text::help_quit);
pub const READ_ON: Binding = Binding::letter("m", Action::ReadOn);
