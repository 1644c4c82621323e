//! Text that the player types and corrects: a comment, or a name to search for.

use crossterm::event::KeyCode;

use crate::rules::notation::steers_a_terminal;
use crate::tui::keys::{Action, Binding};

/// What is shown on either side of the caret. It is wrapped again for each key.
const SHOWN_CHARACTERS: usize = 10_000;

pub const KEYS: Binding = Binding::several(|key| {
    Some(match key {
        KeyCode::Char(c) => Action::Type(c),
        KeyCode::Tab => Action::Type('\n'),
        KeyCode::Backspace => Action::Erase,
        KeyCode::Delete => Action::Delete,
        KeyCode::Left => Action::Move(0, -1),
        KeyCode::Right => Action::Move(0, 1),
        KeyCode::Home => Action::GoTo(0),
        KeyCode::End => Action::GoTo(usize::MAX),
        _ => return None,
    })
});

/// The text on either side of the caret.
pub struct Field {
    before: String,
    after: String,
}

impl Field {
    pub fn new(text: &str) -> Self {
        Self {
            before: text.into(),
            after: String::new(),
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// What is before the caret, and then the caret.
    pub fn head(&self) -> String {
        let start = self.before.char_indices().nth_back(SHOWN_CHARACTERS);
        format!("{}▏", &self.before[start.map_or(0, |(start, _)| start)..])
    }

    pub fn with_caret(&self) -> String {
        self.head() + &String::from_iter(self.after.chars().take(SHOWN_CHARACTERS))
    }

    pub fn insert(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.before.extend(text.chars().map(|c| {
            if c != '\n' && steers_a_terminal(c) {
                ' '
            } else {
                c
            }
        }));
    }

    /// Returns whether the action was one of [`KEYS`].
    pub fn edit(&mut self, action: Action) -> bool {
        let has_more = !self.after.is_empty();
        match action {
            Action::Type(c) => self.insert(&c.to_string()),
            Action::Erase => drop(self.before.pop()),
            Action::Delete => drop(has_more.then(|| self.after.remove(0))),
            Action::Move(0, ..0) => self
                .after
                .insert_str(0, &String::from_iter(self.before.pop())),
            Action::Move(0, _) => self.before.extend(has_more.then(|| self.after.remove(0))),
            Action::GoTo(0) => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            Action::GoTo(_) => self.before += &std::mem::take(&mut self.after),
            _ => return false,
        }
        true
    }
}
