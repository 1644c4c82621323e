//! The results against the computer, by board and level.

use ratatui::style::Style;

use super::{Controls, Effect, Screen, scroll};
use crate::store::{Request, Tally};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Need};
use crate::tui::widgets::{Page, Passage};

pub struct Statistics {
    scroll: usize,
}

impl Statistics {
    pub fn new(context: &mut Context) -> Self {
        context.ask_store(Request::LoadStats);
        Self { scroll: 0 }
    }
}

fn passages(context: &Context) -> Vec<Passage> {
    let text = context.text();
    let theme = context.theme();
    let plain = |words: String| Passage::Words(words, Style::new());
    let mut passages = Vec::new();
    let mut has_bars = false;
    for row in &context.stats.rows {
        passages.push(Passage::Words(text.row_title(row), theme.strong));
        // The bar stands for the line under it, which is the games without help.
        if row.unaided != Tally::default() {
            passages.push(Passage::Bar(row.unaided.counts()));
            has_bars = true;
        }
        passages.extend(text.row_details(row).into_iter().map(plain));
        passages.push(Passage::Gap);
    }
    if has_bars {
        passages.push(Passage::Words(text.chart_legend().into(), theme.faint));
    } else if context.stats.rows.is_empty() {
        passages.push(Passage::Words(text.no_results().into(), theme.faint));
    }
    passages.push(plain(text.puzzles_solved(context.stats.puzzles_solved)));
    passages
}

#[derive(Clone, Copy)]
pub enum Action {
    Scroll(isize),
    AskToReset,
    Reset,
    Close,
}

impl Controls for Statistics {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        keys.list(&[scroll::ARROWS]);
        scroll::bind(keys, Action::Scroll);
        keys.bind(keys::ENTER, Action::Close);
        keys.bind(keys::SPACE, Action::Close);
        let reset = Binding::letter("r").word(Text::key_reset, Need::Middling);
        keys.bind(reset.help(Text::help_reset), Action::AskToReset);
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Scroll(down) => self.scroll = scroll::by(down, self.scroll, context),
            Action::AskToReset => return Self::ask(Text::ask_reset, Action::Reset),
            Action::Reset => context.ask_store(Request::ResetStats),
            Action::Close => return Effect::Close,
        }
        Effect::None
    }
}

impl Screen for Statistics {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let body = frame.bars(None, &[]);
        frame.control(
            Page {
                title: frame.text.statistics(),
                passages: &passages(context),
                scroll: self.scroll,
                theme: frame.theme,
            },
            body,
        );
    }
}
