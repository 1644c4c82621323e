//! The results against the computer, by board and level.

use ratatui::style::Style;

use super::{Confirm, Effect, Screen, page};
use crate::store::{Request, Tally};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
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

impl Screen for Statistics {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let reset = Binding::letter("r", Action::Reset)
            .word(Text::key_reset, Need::Middling)
            .help(Text::help_reset);
        page::keys_with(&[reset, keys::BACK, keys::HELP])
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Effect {
        match action {
            Action::Reset => return Effect::open(Confirm::reset_statistics()),
            Action::Select => return Effect::Close,
            Action::Scroll { by, end } => self.scroll = page::scrolled(self.scroll, by, end),
            _ => {}
        }
        Effect::None
    }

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

    fn scrolls(&self) -> bool {
        true
    }
}
