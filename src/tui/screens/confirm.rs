//! A question before something that cannot be undone.

use super::menu::{self, Menu, Pick};
use super::{Effect, Screen};
use crate::session::Confirmation;
use crate::store::Request;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{Action, Binding};
use crate::tui::widgets::MenuEntry;

enum Matter {
    Start(Confirmation),
    ResetStatistics,
    /// The question, and what a yes hands to the screen that asked.
    Action(fn(Text) -> &'static str, Action),
}

pub struct Confirm {
    matter: Matter,
    menu: Menu,
}

impl Confirm {
    pub fn start(question: Confirmation) -> Self {
        Self {
            matter: Matter::Start(question),
            menu: Menu::default(),
        }
    }

    pub fn action(question: fn(Text) -> &'static str, action: Action) -> Self {
        Self {
            matter: Matter::Action(question, action),
            menu: Menu::default(),
        }
    }

    pub fn reset_statistics() -> Self {
        Self {
            matter: Matter::ResetStatistics,
            menu: Menu::default(),
        }
    }
}

impl Screen for Confirm {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        menu::keys_with(&[])
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let Some(Pick::Chosen(is_yes)) = self.menu.act(action, &[false, true], context.now) else {
            return Effect::None;
        };
        match &self.matter {
            _ if !is_yes => Effect::Close,
            Matter::Start(question) => {
                context.playing.confirm(question.clone());
                Effect::ShowGame
            }
            Matter::Action(_, action) => Effect::Close.and(Effect::Act(*action)),
            Matter::ResetStatistics => {
                context.ask_store(Request::ResetStats);
                Effect::Close
            }
        }
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let title = match &self.matter {
            Matter::Start(question) => text.question(question),
            Matter::ResetStatistics => text.ask_reset(),
            Matter::Action(question, _) => question(text),
        };
        self.menu.draw(
            title,
            &[MenuEntry::new(text.no()), MenuEntry::new(text.yes())],
            frame,
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
