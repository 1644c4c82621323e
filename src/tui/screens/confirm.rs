//! A question before something that cannot be undone.

use std::any::Any;

use super::menu::{self, Menu, MenuAction};
use super::{Controls, Effect, Screen};
use crate::session::Confirmation;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Keys, Phrase};
use crate::tui::widgets::MenuEntry;

enum Matter {
    Start(Confirmation),
    /// The question, and what a yes hands to the screen that asked.
    Action(Phrase, Option<Box<dyn Any>>),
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

    pub(super) fn action(question: Phrase, action: Box<dyn Any>) -> Self {
        Self {
            matter: Matter::Action(question, Some(action)),
            menu: Menu::default(),
        }
    }
}

impl Controls for Confirm {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        keys.bind(keys::NO, MenuAction::Click(0));
        keys.bind(keys::YES, MenuAction::Click(1));
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match (
            self.menu.choose(action, &[false, true], context.now),
            &mut self.matter,
        ) {
            (None, _) => Effect::None,
            (Some(false), _) => Effect::Close,
            (Some(true), Matter::Start(question)) => {
                context.playing.confirm(question.clone());
                Effect::ShowGame
            }
            (Some(true), Matter::Action(_, action)) => {
                Effect::Close.and(action.take().map_or(Effect::None, Effect::Confirmed))
            }
        }
    }
}

impl Screen for Confirm {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let title = match &self.matter {
            Matter::Start(question) => text.question(question),
            Matter::Action(question, _) => question(text),
        };
        self.menu
            .draw(title, &[text.no(), text.yes()].map(MenuEntry::new), frame);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
