//! Typing or pasting a host's command.

use ratatui::style::Style;

use crate::net::{Invitation, Plan};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Keys, Priority};
use crate::tui::screens::field::{self, Edit, Field};
use crate::tui::screens::{Controls, Effect, Event, RemoteScreen, Screen};
use crate::tui::widgets::Passage;

#[derive(Default)]
pub struct JoinForm {
    typed: Field,
}

#[derive(Clone, Copy)]
pub enum Action {
    Type(Edit),
    Join,
}

impl Controls for JoinForm {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        keys.bind(
            keys::ENTER.word(Text::key_join, Priority::Essential),
            Action::Join,
        );
        keys.list(&[keys::BACK]);
        field::bind(keys, Action::Type);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match (action, Invitation::find(self.typed.text())) {
            (Action::Type(edit), _) => {
                self.typed.edit(edit);
                Effect::None
            }
            (Action::Join, Some(invitation)) => {
                Effect::open(RemoteScreen::new(Plan::Join(invitation), context))
            }
            (Action::Join, None) => Effect::Say(context.text().not_an_invitation().into()),
        }
    }
}

impl Screen for JoinForm {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let field = Passage::Words(format!("> {}", self.typed.with_caret()), theme.focus);
        let passages = if frame.is_cramped() {
            vec![field]
        } else {
            vec![
                Passage::Words(text.about_joining().into(), Style::new()),
                Passage::Words(text.join_example().into(), theme.faint),
                Passage::Gap,
                field,
            ]
        };
        frame.form(frame.text.join_a_game(), &passages);
    }

    fn update(&mut self, event: Event, _: &mut Context) -> Effect {
        if let Event::Paste(pasted) = event {
            match Invitation::find(pasted) {
                Some(invitation) => self.typed = Field::new(&invitation.to_string()),
                None => self.typed.paste(pasted.trim()),
            }
        }
        Effect::None
    }
}
