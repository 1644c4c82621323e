//! Practice on the player's own mistakes: each that is due in turn, and then what to do next.

use super::menu::{self, Menu, MenuAction};
use super::puzzle::PuzzleScreen;
use super::{Controls, Effect, Event, Screen, next_step};
use crate::session::{Job, NextStep, PuzzleSource, Solving, today};
use crate::store::Request;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    Take(NextStep),
    Puzzles,
    Back,
}

fn items(context: &Context) -> Vec<Item> {
    let is_resting = context
        .practising
        .as_ref()
        .is_some_and(|practising| practising.rest().is_some());
    let step = context.what_next(context.settings().game);
    let step = step.filter(|&step| is_resting && step != NextStep::Practise);
    step.map(Item::Take)
        .into_iter()
        .chain([Item::Puzzles, Item::Back])
        .collect()
}

/// Shown between mistakes: a puzzle screen replaces it when one is found, and is replaced by it afterwards.
pub struct MistakesScreen {
    menu: Menu,
}

impl MistakesScreen {
    pub fn new(context: &mut Context) -> Self {
        context.practising = None;
        context.ask_store(Request::LoadMistakes);
        Self {
            menu: Menu::default(),
        }
    }

    pub fn after_a_mistake(context: &Context) -> Self {
        Self {
            menu: Menu::guarded(context.now),
        }
    }
}

impl Controls for MistakesScreen {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(action, &items(context), context.now) {
            Some(Item::Take(step)) => Effect::Close.and(next_step::take(step, context)),
            Some(Item::Puzzles) => {
                let source =
                    PuzzleSource::practice(context.progress().puzzles(), context.next_seed());
                Effect::instead(PuzzleScreen::new(source, context))
            }
            Some(Item::Back) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for MistakesScreen {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let state = context
            .practising
            .as_ref()
            .map(|practising| match practising.rest() {
                Some(rest) => Message::plain(text.rest(rest)),
                None => Message::plain(text.looking_for_mistakes(practising.games_left())),
            });
        let body = frame.bars(None, state.as_slice());
        let entry = |item| match item {
            Item::Take(step) => next_step::entry(step, context.settings().game, frame),
            Item::Puzzles => MenuEntry::new(text.puzzles()),
            Item::Back => MenuEntry::new(text.back()),
        };
        let entries: Vec<MenuEntry> = items(context).into_iter().map(entry).collect();
        self.menu
            .draw_titled(text.your_mistakes(), &entries, body, frame);
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        context.practising.as_ref()?.wanted()
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        let Some(practising) = &mut context.practising else {
            return Effect::None;
        };
        match event {
            Event::Reply(reply) => {
                if let Some(request) = practising.receive(reply) {
                    context.ask_store(request);
                }
            }
            Event::Refresh { is_covered: false } => {
                if let Some(mistake) = practising.take_next() {
                    let solving = Solving::of_mistake(mistake, today(), context.next_seed());
                    return Effect::instead(PuzzleScreen::of(solving));
                }
            }
            _ => {}
        }
        Effect::None
    }
}
