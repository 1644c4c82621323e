//! A screen's table of bindings, behind its keys, its key row and its help, and the keys of the jobs
//! that several screens have.

use std::borrow::Cow;

use crossterm::event::KeyCode::{self, Char};

use crate::rules::Cell;
use crate::text::Text;

/// What the player did, before any screen has given it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// A key, or a click on its name.
    Key(KeyCode),
    /// Notches of the wheel, downwards.
    Wheel(isize),
    ClickItem(usize),
    /// A click on the left arrow of this item, which is a setting.
    ClickLeftArrow(usize),
    ClickCell(Cell),
    /// The pointer has come onto this cell.
    PointAtCell(Cell),
    /// The pointer has come onto this item.
    PointAtItem(usize),
    /// A click on the position after this many moves.
    ClickStep(usize),
    /// A click on a key that the help lists for the screen under it.
    ClickListedKey(KeyCode),
    /// A click on the sign that a message was cut short.
    ClickMore,
}

/// What the shell does, whichever screen is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellAction {
    Back,
    Help,
    Quit,
}

pub type Phrase = fn(Text) -> &'static str;

/// How readily a key is left out of a row that is too narrow, the last first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Essential,
    High,
    Middling,
    Low,
    Spare,
}

#[derive(Clone, Copy)]
pub struct Binding {
    /// How the usual keys are written on screen.
    pub name: &'static str,
    /// None if it stands for several keys.
    pub key: Option<KeyCode>,
    pub shell_action: Option<ShellAction>,
    /// The binding's word in the key row, and how much it needs to be there.
    pub word: Option<(Phrase, Priority)>,
    pub help: Option<Phrase>,
    /// Whether the help keeps it for its second page.
    pub is_rare: bool,
}

impl Binding {
    pub const fn several(name: &'static str) -> Self {
        Self {
            name,
            key: None,
            shell_action: None,
            word: None,
            help: None,
            is_rare: false,
        }
    }

    pub const fn named(name: &'static str, key: KeyCode) -> Self {
        Self {
            key: Some(key),
            ..Self::several(name)
        }
    }

    /// The key that types `name`, which is one ASCII character.
    pub const fn letter(name: &'static str) -> Self {
        Self::named(name, Char(name.as_bytes()[0] as char))
    }

    pub const fn for_shell(self, action: ShellAction) -> Self {
        Self {
            shell_action: Some(action),
            ..self
        }
    }

    pub const fn word(self, word: Phrase, need: Priority) -> Self {
        Self {
            word: Some((word, need)),
            ..self
        }
    }

    pub const fn help(self, phrase: Phrase) -> Self {
        Self {
            help: Some(phrase),
            is_rare: false,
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

    /// How the player's own keys are written.
    pub fn shown_name(&self, text: Text) -> Cow<'static, str> {
        let usual = match self.name {
            DIGITS => "123456789",
            LETTERS => LETTERS,
            name if name.len() == 1 => name,
            name => return name.into(),
        };
        let own = usual.chars().map(|key| text.key(key));
        if own.clone().eq(usual.chars()) {
            self.name.into()
        } else {
            String::from_iter(own).into()
        }
    }

    /// A key that would do nothing now leaves the key row, but still answers and is in the help.
    pub fn shown_if(self, applies: bool) -> Self {
        Self {
            word: if applies { self.word } else { None },
            ..self
        }
    }
}

/// The bindings that a screen offers now, and the action of the first that a gesture matches.
pub struct Keys<Action> {
    gesture: Option<Gesture>,
    pub bindings: Vec<Binding>,
    pub action: Option<Action>,
    /// Whether characters are to arrive as they were typed.
    pub takes_text: bool,
}

impl<Action> Keys<Action> {
    pub fn new(gesture: Option<Gesture>) -> Self {
        Self {
            gesture,
            bindings: Vec::new(),
            action: None,
            takes_text: false,
        }
    }

    pub fn bind(&mut self, binding: Binding, action: Action) {
        self.list(&[binding]);
        self.read(|gesture| (Some(gesture) == binding.key.map(Gesture::Key)).then_some(action));
    }

    /// Lists bindings that belong to the shell, or whose gestures are given to [`Self::read`].
    pub fn list(&mut self, bindings: &[Binding]) {
        self.bindings.extend(bindings);
    }

    pub fn read(&mut self, meaning: impl FnOnce(Gesture) -> Option<Action>) {
        if self.action.is_none() {
            self.action = self.gesture.and_then(meaning);
        }
    }
}

impl Gesture {
    /// The rows down and the columns right of an arrow, of `hjkl` or of the wheel.
    pub fn direction(self) -> Option<(isize, isize)> {
        Some(match self {
            Self::Key(KeyCode::Up | Char('k')) => (-1, 0),
            Self::Key(KeyCode::Down | Char('j')) => (1, 0),
            Self::Key(KeyCode::Left | Char('h')) => (0, -1),
            Self::Key(KeyCode::Right | Char('l')) => (0, 1),
            Self::Wheel(notches) => (notches, 0),
            _ => return None,
        })
    }

    /// The same in a list, which also has leaps.
    pub fn direction_in_list(self) -> Option<(isize, isize)> {
        /// Further than any list or page goes.
        const FAR: isize = 10_000_000;
        Some(match self {
            Self::Key(KeyCode::Home) => (-FAR, 0),
            Self::Key(KeyCode::End) => (FAR, 0),
            Self::Key(KeyCode::PageUp) => (-10, 0),
            Self::Key(KeyCode::PageDown) => (10, 0),
            _ => return self.direction(),
        })
    }
}

/// The names of the keys for the cells of 3×3, and of those that do as the arrows do.
pub const DIGITS: &str = "1-9";
pub const LETTERS: &str = "hjkl";

pub const ENTER: Binding = Binding::named("Enter", KeyCode::Enter);
pub const ESCAPE: Binding = Binding::named("Esc", KeyCode::Esc);
pub const SPACE: Binding = Binding::letter(" ");
pub const DONE: Binding = ENTER.word(Text::key_done, Priority::Essential);
pub const CANCEL: Binding = ESCAPE.word(Text::key_cancel, Priority::Essential);

pub const BACK: Binding = ESCAPE
    .for_shell(ShellAction::Back)
    .word(Text::key_back, Priority::High)
    .help(Text::help_back);
pub const MENU: Binding = BACK
    .word(Text::key_menu, Priority::High)
    .help(Text::help_menu);
pub const HELP: Binding = Binding::letter("?")
    .for_shell(ShellAction::Help)
    .word(Text::key_help, Priority::Essential);
pub const QUIT: Binding = Binding::letter("q")
    .for_shell(ShellAction::Quit)
    .word(Text::key_quit, Priority::Essential)
    .help(Text::help_quit);
/// How the table of a screen that was opened from another ends.
pub const WAYS_OUT: [Binding; 3] = [BACK, HELP, QUIT];
pub const READ_ON: Binding = Binding::letter("m");

// A job has the same key on every screen, though a screen may have its own words for it.
pub const LEVEL: Binding = Binding::letter("d")
    .word(Text::key_level, Priority::High)
    .help(Text::help_level);
pub const UNDO: Binding = Binding::letter("u");
pub const REDO: Binding = Binding::letter("y");
pub const HINT: Binding = Binding::letter("t");
pub const VALUES: Binding = Binding::letter("v");
pub const REVIEW: Binding = Binding::letter("w");
pub const NEXT: Binding = Binding::letter("n");
pub const PREVIOUS: Binding = Binding::letter("b");
pub const PLAY_ON: Binding = Binding::letter("g");
pub const YES: Binding = Binding::letter("y");
pub const NO: Binding = Binding::letter("n");
pub const RESIGN: Binding = Binding::letter("x").word(Text::key_resign, Priority::Middling);
pub const SHOW: Binding = Binding::letter("p")
    .word(Text::key_show, Priority::Middling)
    .help(Text::help_show);
pub const SAVE: Binding = Binding::letter("s")
    .word(Text::key_save, Priority::Spare)
    .rare_help(Text::help_save);
pub const COPY: Binding = Binding::letter("c")
    .word(Text::key_copy, Priority::Spare)
    .rare_help(Text::help_copy_moves);
pub const RULE: Binding = Binding::letter("r")
    .word(Text::key_rule, Priority::Middling)
    .help(Text::help_rule);
