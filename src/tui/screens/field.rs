//! Text that the player types and corrects. The editing is `tui_input`'s.

use crossterm::event::KeyCode;
use tui_input::{Input, InputRequest};

use crate::rules::notation::steers_a_terminal;
use crate::tui::keys::{Gesture, Keys};
use crate::tui::widgets::CARET;

/// What is shown on either side of the caret. It is wrapped again for each key.
const SHOWN_CHARACTERS: usize = 10_000;

pub type Edit = InputRequest;

pub fn bind<A>(keys: &mut Keys<A>, wrap: impl Fn(Edit) -> A) {
    keys.takes_text = true;
    keys.read(|gesture| {
        let Gesture::Key(key) = gesture else {
            return None;
        };
        Some(wrap(match key {
            KeyCode::Char(c) => typed(c),
            KeyCode::Backspace => Edit::DeletePrevChar,
            KeyCode::Delete => Edit::DeleteNextChar,
            KeyCode::Left => Edit::GoToPrevChar,
            KeyCode::Right => Edit::GoToNextChar,
            KeyCode::Home => Edit::GoToStart,
            KeyCode::End => Edit::GoToEnd,
            _ => return None,
        }))
    });
}

pub fn typed(c: char) -> Edit {
    Edit::InsertChar(harmless(c))
}

fn harmless(c: char) -> char {
    if (c != '\n' && steers_a_terminal(c)) || CARET.contains(c) {
        ' '
    } else {
        c
    }
}

#[derive(Default)]
pub struct Field(Input);

impl Field {
    pub fn new(text: &str) -> Self {
        let mut field = Self::default();
        field.paste(text);
        field
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn edit(&mut self, edit: Edit) {
        self.0.handle(edit);
    }

    /// The same, but it grows to no more than so many characters.
    pub fn edit_within(&mut self, edit: Edit, most: usize) {
        if !matches!(edit, Edit::InsertChar(_)) || self.text().chars().count() < most {
            self.edit(edit);
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        let (before, after) = self.halves();
        let pasted = pasted.replace("\r\n", "\n").replace('\r', "\n");
        let head: String = before.chars().chain(pasted.chars().map(harmless)).collect();
        let caret = head.chars().count();
        self.0 = Input::new(head + after).with_cursor(caret);
    }

    /// Takes only the first line, and grows to no more than so many characters.
    pub fn paste_line_within(&mut self, pasted: &str, most: usize) {
        let line = pasted.trim().lines().next().unwrap_or_default();
        for c in line.chars().take(most) {
            self.edit_within(typed(c), most);
        }
    }

    fn halves(&self) -> (&str, &str) {
        let caret = self.text().char_indices().nth(self.0.cursor());
        self.text()
            .split_at(caret.map_or(self.text().len(), |(caret, _)| caret))
    }

    /// What is before the caret, and then the caret.
    pub fn head(&self) -> String {
        let (before, _) = self.halves();
        let start = before.char_indices().nth_back(SHOWN_CHARACTERS);
        format!("{}{CARET}", &before[start.map_or(0, |(start, _)| start)..])
    }

    pub fn with_caret(&self) -> String {
        self.head() + &String::from_iter(self.halves().1.chars().take(SHOWN_CHARACTERS))
    }
}
