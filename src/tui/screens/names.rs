//! The names of two players at one keyboard.

use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::field::{self, Edit, Field};
use super::{Controls, Effect, Event, Screen};
use crate::rules::Mark;
use crate::store::MAX_NAME_LENGTH;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Gesture, Keys, Priority};
use crate::tui::widgets::Passage;

pub struct Names {
    /// X's and O's.
    fields: [Field; 2],
    typing: Mark,
}

impl Names {
    pub fn new(context: &Context) -> Self {
        Self {
            fields: context
                .playing
                .game()
                .names
                .each_ref()
                .map(|name| Field::new(name)),
            typing: Mark::X,
        }
    }

    fn field(&mut self) -> &mut Field {
        &mut self.fields[self.typing as usize]
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Type(Edit),
    Switch,
    Enter,
}

impl Controls for Names {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        let enter = match self.typing {
            Mark::X => keys::ENTER.word(Text::key_next, Priority::Essential),
            Mark::O => keys::DONE,
        };
        keys.bind(enter, Action::Enter);
        keys.list(&[keys::BACK]);
        keys.read(|gesture| {
            matches!(
                gesture,
                Gesture::Key(KeyCode::Up | KeyCode::Down | KeyCode::Tab)
            )
            .then_some(Action::Switch)
        });
        field::bind(keys, Action::Type);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Type(edit) => self.field().edit_within(edit, MAX_NAME_LENGTH),
            Action::Enter if self.typing == Mark::O => {
                context
                    .playing
                    .name_players(self.fields.each_ref().map(Field::text));
                return Effect::Close;
            }
            Action::Switch | Action::Enter => self.typing = self.typing.other(),
        }
        Effect::None
    }
}

impl Screen for Names {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let row = |mark: Mark| {
            let (side, field) = (text.mark(mark), &self.fields[mark as usize]);
            if mark == self.typing {
                Passage::Words(format!("{side}: {}", field.with_caret()), theme.focus)
            } else {
                Passage::Words(format!("{side}: {}", field.text()), Style::new())
            }
        };
        let passages = [
            Passage::Words(text.about_names().into(), Style::new()),
            Passage::Gap,
            row(Mark::X),
            row(Mark::O),
        ];
        frame.form(text.names_title(), &passages);
    }

    fn update(&mut self, event: Event, _: &mut Context) -> Effect {
        if let Event::Paste(pasted) = event {
            self.field().paste_line_within(pasted, MAX_NAME_LENGTH);
        }
        Effect::None
    }
}
