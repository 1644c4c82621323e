//! The ways to learn: the lessons, puzzles to order, and past mistakes.

use super::menu::{self, Menu, MenuAction, Pick};
use super::mistakes::MistakesScreen;
use super::puzzle::PuzzleScreen;
use super::{Controls, Effect, Screen};
use crate::coach::puzzle::course::Topic;
use crate::rules::Choice;
use crate::session::PuzzleSource;
use crate::store::{Achievement, Request};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::MenuEntry;

#[derive(Clone, Copy)]
enum Way {
    Lessons,
    Puzzles,
    Mistakes,
    Back,
}

pub struct Learn {
    menu: Menu,
}

impl Learn {
    pub fn new(context: &mut Context) -> Self {
        context.ask_store(Request::LoadProgress);
        Self {
            menu: Menu::default(),
        }
    }
}

impl Controls for Learn {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(
            action,
            &[Way::Lessons, Way::Puzzles, Way::Mistakes, Way::Back],
            context.now,
        ) {
            Some(Way::Lessons) => Effect::open(Lessons::new(context)),
            Some(Way::Puzzles) => Effect::open(Puzzles::default()),
            Some(Way::Mistakes) => Effect::open(MistakesScreen::new(context)),
            Some(Way::Back) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for Learn {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let entries = [
            text.lessons(),
            text.puzzles(),
            text.your_mistakes(),
            text.back(),
        ]
        .map(MenuEntry::new);
        self.menu.draw(text.learn(), &entries, frame);
    }
}

struct Lessons {
    menu: Menu,
}

impl Lessons {
    /// Opens with the first unfinished lesson selected.
    fn new(context: &Context) -> Self {
        let next = Topic::ALL
            .iter()
            .position(|&(topic, _)| !context.progress().has_done(topic));
        Self {
            menu: Menu::at(next.unwrap_or(0)),
        }
    }
}

impl Controls for Lessons {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(action, Topic::ALL, context.now) {
            Some((topic, _)) => {
                Effect::open(PuzzleScreen::new(PuzzleSource::Lesson(topic, 0), context))
            }
            None => Effect::None,
        }
    }
}

impl Screen for Lessons {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let entry = |(number, &(topic, _))| {
            MenuEntry::new(text.listed_lesson(number, topic, context.progress().has_done(topic)))
        };
        let entries: Vec<MenuEntry> = (1..).zip(Topic::ALL).map(entry).collect();
        self.menu.draw(text.lessons(), &entries, frame);
    }
}

#[derive(Clone, Copy)]
enum Item {
    Start,
    Game,
    Theme,
    Difficulty,
    Back,
}

#[derive(Default)]
struct Puzzles {
    menu: Menu,
}

impl Controls for Puzzles {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[menu::ADJUST]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let items = [
            Item::Start,
            Item::Game,
            Item::Theme,
            Item::Difficulty,
            Item::Back,
        ];
        let mut choice = context.progress().puzzles();
        let (item, steps) = match self.menu.act(action, &items, context.now) {
            Some(Pick::Chosen(Item::Start)) => {
                let source = PuzzleSource::practice(choice, context.next_seed());
                return Effect::open(PuzzleScreen::new(source, context));
            }
            Some(Pick::Chosen(Item::Back)) => return Effect::Close,
            Some(Pick::Chosen(item)) => (item, 1),
            Some(Pick::Adjusted(item, steps)) => (item, steps),
            None => return Effect::None,
        };
        match item {
            Item::Game => {
                choice.game = choice.game.next_named(steps);
                choice.difficulty = context.progress().reached(choice.game);
            }
            Item::Theme => choice.theme = choice.theme.cycle(steps),
            Item::Difficulty => choice.difficulty = choice.difficulty.cycle(steps),
            Item::Start | Item::Back => return Effect::None,
        }
        context.ask_store(Request::Achieve(Achievement::Chose(choice)));
        Effect::None
    }
}

impl Screen for Puzzles {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let choice = context.progress().puzzles();
        let entries = [
            MenuEntry::new(text.start()),
            MenuEntry::setting(text.game_label(), text.game_name(choice.game)),
            MenuEntry::setting(text.puzzle_theme_label(), text.puzzle_theme(choice.theme)),
            MenuEntry::setting(text.difficulty_label(), text.difficulty(choice.difficulty)),
            MenuEntry::new(text.back()),
        ];
        self.menu.draw(text.puzzles(), &entries, frame);
    }
}
