//! Typing or pasting a host's command.

use ratatui::style::Style;

use crate::net::{Invitation, Plan};
use crate::rules::notation;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::screens::{Effect, RemoteScreen, Screen};
use crate::tui::widgets::{Page, Passage};

const MAX_LENGTH: usize = 320;

#[derive(Default)]
pub struct JoinForm {
    /// What has been typed, which is only printable ASCII.
    typed: String,
}

impl Screen for JoinForm {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        vec![
            keys::enter(Action::Select).word(Text::key_join, Need::Essential),
            keys::BACK,
            keys::TYPING,
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Type(c) if self.typed.len() < MAX_LENGTH => self.typed.push(c),
            Action::Erase => drop(self.typed.pop()),
            Action::Select => {
                return match Invitation::find(&self.typed) {
                    Some(invitation) => {
                        Effect::open(RemoteScreen::new(Plan::Join(invitation), context))
                    }
                    None => Effect::Say(context.text().not_an_invitation().into()),
                };
            }
            _ => {}
        }
        Effect::None
    }

    /// A whole command takes the place of what was typed, and a part is added to it.
    fn paste(&mut self, pasted: &str, _: &mut Context) -> Effect {
        if let Some(invitation) = Invitation::find(pasted) {
            self.typed = invitation.to_string();
        } else {
            let room = MAX_LENGTH.saturating_sub(self.typed.len());
            let printable = pasted
                .chars()
                .map(notation::narrow)
                .filter(|c| matches!(c, ' '..='~'));
            self.typed.extend(printable.take(room));
        }
        Effect::None
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let field = Passage::Words(format!("> {}_", self.typed), theme.focus);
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
        let body = frame.bars(None, &[]);
        frame.control(
            Page {
                title: frame.text.join_a_game(),
                passages: &passages,
                scroll: usize::MAX,
                theme,
            },
            body,
        );
    }
}
