//! A page to read over another screen: its help, or a message that did not fit.

use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::{Controls, Effect, Screen, ScreenKind, scroll};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Gesture, Keys, Priority, ShellAction};
use crate::tui::widgets::{Message, Page, Passage};

pub struct PageScreen {
    /// Each page, under its title.
    pages: Vec<(&'static str, Vec<Passage>)>,
    shown: usize,
    scroll: usize,
}

impl PageScreen {
    fn new(pages: Vec<(&'static str, Vec<Passage>)>) -> Self {
        Self {
            pages,
            shown: 0,
            scroll: 0,
        }
    }

    /// What a screen is for, and the keys that it offers now. The rarer ones are on a second page.
    pub fn help(screen: &dyn Screen, context: &Context) -> Self {
        let text = context.text();
        let [mut passages, mut rare] = [Vec::new(), Vec::new()];
        if let Some(introduction) = screen.introduction(context) {
            passages.extend([Passage::Words(introduction, Style::new()), Passage::Gap]);
        }
        for binding in screen.offered_keys(context).bindings {
            if let Some(phrase) = binding.help {
                // Enter would act on a cursor that is out of sight.
                let click = binding
                    .key
                    .filter(|&key| key != KeyCode::Enter)
                    .map(Gesture::ClickListedKey);
                let page = if binding.is_rare {
                    &mut rare
                } else {
                    &mut passages
                };
                page.push(Passage::Key(binding.shown_name(text), phrase(text), click));
            }
        }
        let mut pages = vec![(text.help(), passages)];
        pages.extend((!rare.is_empty()).then_some((text.more_keys(), rare)));
        Self::new(pages)
    }

    pub fn messages(messages: &[Message], context: &Context) -> Self {
        let mut passages = Vec::new();
        for message in messages {
            let words = Passage::Words(message.words.clone(), message.style(&context.theme()));
            passages.extend([words, Passage::Gap]);
        }
        passages.pop();
        Self::new(vec![("", passages)])
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Scroll(isize),
    /// Pages to the right.
    Turn(isize),
    /// Closes it, and presses this key on the screen under it.
    Press(KeyCode),
}

impl Controls for PageScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        keys.list(&[scroll::ARROWS]);
        scroll::bind(keys, Action::Scroll);
        let (turn, right) = match self.shown {
            0 => (
                Binding::named("→", KeyCode::Tab).word(Text::key_more_keys, Priority::High),
                1,
            ),
            _ => (
                Binding::named("←", KeyCode::Tab).word(Text::key_first_page, Priority::High),
                -1,
            ),
        };
        keys.bind(turn.shown_if(self.pages.len() > 1), Action::Turn(right));
        keys.read(|gesture| match gesture {
            Gesture::ClickListedKey(key) => Some(Action::Press(key)),
            _ => gesture.direction().map(|(_, right)| Action::Turn(right)),
        });
        let back = keys::ESCAPE.word(Text::key_back, Priority::Essential);
        let closers = [
            back,
            keys::ENTER,
            keys::SPACE,
            Binding::letter("?"),
            keys::READ_ON,
        ];
        keys.list(&closers.map(|closer| closer.for_shell(ShellAction::Back)));
        keys.list(&[keys::QUIT]);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Scroll(down) => self.scroll = scroll::by(down, self.scroll, context),
            Action::Turn(right) => {
                self.shown = self
                    .shown
                    .saturating_add_signed(right)
                    .min(self.pages.len() - 1);
                self.scroll = 0;
            }
            Action::Press(key) => return Effect::Close.and(Effect::Gesture(Gesture::Key(key))),
        }
        Effect::None
    }
}

impl Screen for PageScreen {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let (title, passages) = &self.pages[self.shown];
        let body = frame.bars(None, &[]);
        frame.control(
            Page {
                title,
                passages,
                scroll: self.scroll,
                theme: frame.theme,
            },
            body,
        );
    }

    fn kind(&self) -> ScreenKind {
        ScreenKind::Overlay
    }
}
