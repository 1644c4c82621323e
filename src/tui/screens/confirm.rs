//! A question before something that cannot be undone.

use super::menu::{self, Menu, MenuAction};
use super::{Controls, Effect, Screen, ScreenKind};
use crate::session::Confirmation;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Keys, Phrase};
use crate::tui::widgets::MenuEntry;

enum Question {
    Start(Confirmation),
    /// A question of the screen below, which is told of a yes.
    OfScreen(Phrase),
}

pub struct Confirm {
    question: Question,
    menu: Menu,
}

impl Confirm {
    pub fn start(question: Confirmation) -> Self {
        Self {
            question: Question::Start(question),
            menu: Menu::default(),
        }
    }

    pub(super) fn for_screen(question: Phrase) -> Self {
        Self {
            question: Question::OfScreen(question),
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
            &self.question,
        ) {
            (None, _) => Effect::None,
            (Some(false), _) => Effect::Close,
            (Some(true), Question::Start(question)) => {
                context.playing.confirm(question.clone());
                Effect::show_game(context)
            }
            (Some(true), Question::OfScreen(_)) => Effect::Confirm,
        }
    }
}

impl Screen for Confirm {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let title = match &self.question {
            Question::Start(question) => text.question(question),
            Question::OfScreen(question) => question(text),
        };
        self.menu
            .draw(title, &[text.no(), text.yes()].map(MenuEntry::new), frame);
    }

    fn kind(&self) -> ScreenKind {
        ScreenKind::Overlay
    }
}
