//! Practice on the player's own mistakes: each that is due in turn, and then what to do next.

use std::time::Instant;

use super::menu::{self, Menu, Pick};
use super::puzzle::PuzzleScreen;
use super::{Effect, Screen};
use crate::rules::GameKind;
use crate::session::{Job, Practising, PuzzleSource, Reply, Solving, today};
use crate::store::Request;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{Action, Binding};
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    Puzzles,
    Back,
}

pub struct MistakesScreen {
    puzzle: Option<PuzzleScreen>,
    menu: Menu,
}

impl MistakesScreen {
    pub fn new(context: &mut Context) -> Self {
        context.practising = None;
        context.ask_store(Request::LoadMistakes);
        Self {
            puzzle: None,
            menu: Menu::default(),
        }
    }

    fn open_next(&mut self, context: &mut Context) {
        let mistake = context.practising.as_mut().and_then(Practising::take_next);
        self.puzzle = mistake.map(|mistake| {
            PuzzleScreen::of(Solving::of_mistake(mistake, today(), context.next_seed()))
        });
    }
}

impl Screen for MistakesScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        self.puzzle
            .as_ref()
            .map_or_else(|| menu::keys_with(&[]), |puzzle| puzzle.keys(context))
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        if let Some(puzzle) = &mut self.puzzle {
            let effect = puzzle.act(action, context);
            if puzzle.is_left {
                self.menu = Menu::guarded(context.now);
                self.open_next(context);
            }
            return effect;
        }
        match self
            .menu
            .act(action, &[Item::Puzzles, Item::Back], context.now)
        {
            Some(Pick::Chosen(Item::Puzzles)) => {
                let source = PuzzleSource::practice(context.progress.puzzles, context.next_seed());
                Effect::instead(PuzzleScreen::new(source, context))
            }
            Some(Pick::Chosen(Item::Back)) => Effect::Close,
            _ => Effect::None,
        }
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        if let Some(puzzle) = &self.puzzle {
            return puzzle.draw(context, frame);
        }
        let text = frame.text;
        let state = context
            .practising
            .as_ref()
            .map(|practising| match practising.rest() {
                Some(rest) => Message::plain(text.rest(rest)),
                None => Message::plain(text.looking_for_mistakes(practising.games_left())),
            });
        let body = frame.bars(None, state.as_slice());
        let entries = [text.puzzles(), text.back()].map(MenuEntry::new);
        self.menu
            .draw_titled(text.your_mistakes(), &entries, body, frame);
    }

    fn game(&self, context: &Context) -> Option<GameKind> {
        self.puzzle.as_ref()?.game(context)
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        self.puzzle.as_ref()?.introduction(context)
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        match &self.puzzle {
            Some(puzzle) => puzzle.wanted(context),
            None => context.practising.as_ref()?.wanted(),
        }
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.receive(reply, context);
        } else if let Some(request) = context
            .practising
            .as_mut()
            .and_then(|practising| practising.receive(reply))
        {
            context.ask_store(request);
        }
    }

    fn next_change(&self, context: &Context) -> Option<Instant> {
        self.puzzle.as_ref()?.next_change(context)
    }

    fn tick(&mut self, context: &mut Context) {
        match &mut self.puzzle {
            Some(puzzle) => puzzle.tick(context),
            None => self.open_next(context),
        }
    }

    fn hurry(&mut self, context: &mut Context) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.hurry(context);
        }
    }
}
