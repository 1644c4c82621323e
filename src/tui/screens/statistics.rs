//! The results against the computer, by board and level.

use ratatui::style::Style;

use super::{Controls, Effect, Event, Screen, scroll};
use crate::session::Job;
use crate::store::{Request, Tally};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Priority};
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
    let standing = &context.playing.standing;
    for kind in standing.stats.games() {
        let ladder = standing.ladder(kind);
        let title = format!("{}  {}", text.game_name(kind), text.stars(ladder));
        passages.extend([Passage::Words(title, theme.good), Passage::Gap]);
        for row in standing.stats.rows.iter().filter(|row| row.game == kind) {
            passages.push(Passage::Words(text.strength(row.strength), theme.strong));
            // The bar stands for the line under it, which is the games without help.
            if row.unaided != Tally::default() {
                passages.push(Passage::Bar(row.unaided.counts()));
                has_bars = true;
            }
            passages.extend(text.row_details(row).into_iter().map(plain));
            passages.push(Passage::Gap);
        }
    }
    if has_bars {
        passages.push(Passage::Words(text.chart_legend().into(), theme.faint));
    } else if standing.stats.rows.is_empty() {
        passages.push(Passage::Words(text.no_results().into(), theme.faint));
    }
    passages.push(plain(text.puzzles_solved(standing.stats.puzzles_solved)));
    passages
}

#[derive(Clone, Copy)]
pub enum Action {
    Scroll(isize),
    AskToReset,
    Close,
}

impl Controls for Statistics {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        keys.list(&[scroll::ARROWS]);
        scroll::bind(keys, Action::Scroll);
        keys.bind(keys::ENTER, Action::Close);
        keys.bind(keys::SPACE, Action::Close);
        let reset = Binding::letter("r").word(Text::key_reset, Priority::Middling);
        keys.bind(reset.help(Text::help_reset), Action::AskToReset);
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Scroll(down) => self.scroll = scroll::by(down, self.scroll, context),
            Action::AskToReset => return Effect::ask(Text::ask_reset),
            Action::Close => return Effect::Close,
        }
        Effect::None
    }
}

impl Screen for Statistics {
    fn wanted(&self, context: &Context) -> Option<Job> {
        context.playing.standing.wanted_by_stars()
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        let body = frame.bars(None, &[]);
        frame.control(
            Page {
                title: &context.named(frame.text.statistics().into()),
                passages: &passages(context),
                scroll: self.scroll,
                theme: frame.theme,
            },
            body,
        );
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Reply(reply) => context.playing.receive(reply),
            Event::Confirmed => context.ask_store(Request::ResetStats),
            _ => {}
        }
        Effect::None
    }
}
