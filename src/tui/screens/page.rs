//! A page to read over another screen: its help, or a message that did not fit.

use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::{Effect, Screen};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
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
        for binding in screen.keys(context) {
            if let Some(phrase) = binding.help {
                // Enter would act on a cursor that is out of sight.
                let click = binding
                    .only_action()
                    .filter(|&action| action != Action::Select);
                let page = if binding.is_rare {
                    &mut rare
                } else {
                    &mut passages
                };
                page.push(Passage::Key(binding.name, phrase(text), click));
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

/// The keys of any page, with its own among them.
pub fn keys_with(own: &[Binding]) -> Vec<Binding> {
    [
        &[
            keys::SCROLL,
            keys::LEAPS,
            keys::enter(Action::Select),
            keys::SPACE,
        ],
        own,
        &[keys::QUIT],
    ]
    .concat()
}

/// The first line shown after scrolling, on a page that may have become shorter since.
pub fn scrolled(scroll: usize, by: isize, end: usize) -> usize {
    scroll.min(end).saturating_add_signed(by).min(end)
}

impl Screen for PageScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let back = keys::escape(Action::Back).word(Text::key_back, Need::Essential);
        let turn = match self.shown {
            0 => Binding::named("→", KeyCode::Tab, Action::Move(0, 1))
                .word(Text::key_more_keys, Need::High),
            _ => Binding::named("←", KeyCode::Tab, Action::Move(0, -1))
                .word(Text::key_first_page, Need::High),
        };
        keys_with(&[
            turn.shown_if(self.pages.len() > 1),
            back,
            Binding::letter("?", Action::Back),
            Binding::letter("m", Action::Back),
        ])
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Effect {
        match action {
            Action::Scroll { by, end } => {
                self.scroll = scrolled(self.scroll, by, end);
                Effect::None
            }
            Action::Move(0, right) => {
                self.shown = self
                    .shown
                    .saturating_add_signed(right)
                    .min(self.pages.len() - 1);
                self.scroll = 0;
                Effect::None
            }
            Action::Move(..) => Effect::None,
            Action::Select => Effect::Close,
            // A click on one of the keys that the help lists.
            _ => Effect::Close.and(Effect::Act(action)),
        }
    }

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

    fn is_overlay(&self) -> bool {
        true
    }

    fn scrolls(&self) -> bool {
        true
    }
}
