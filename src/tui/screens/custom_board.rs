//! A board of any size and win length.

use super::menu::{self, Menu, MenuAction, Pick};
use super::{Controls, Effect, Event, Screen, chooser};
use crate::rules::{GameKind, Ruleset};
use crate::session::Job;
use crate::store::Setting;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    Rows,
    Columns,
    WinLength,
    Exact,
    Play,
    Back,
}

const ITEMS: [Item; 6] = [
    Item::Rows,
    Item::Columns,
    Item::WinLength,
    Item::Exact,
    Item::Play,
    Item::Back,
];

#[derive(Default)]
pub struct CustomBoard {
    menu: Menu,
}

fn cycle(value: usize, steps: isize, least: usize, most: usize) -> usize {
    let count = (most - least + 1) as isize;
    least + ((value - least) as isize + steps).rem_euclid(count) as usize
}

/// The board with one of its numbers changed, and still a possible one.
fn adjusted(board: Ruleset, item: Item, steps: isize) -> Option<Ruleset> {
    let mut rows = board.rows();
    let mut cols = board.cols();
    let mut win = board.win();
    match item {
        Item::Rows => rows = cycle(rows, steps, Ruleset::MIN_SIDE, Ruleset::MAX_SIDE),
        Item::Columns => cols = cycle(cols, steps, Ruleset::MIN_SIDE, Ruleset::MAX_SIDE),
        Item::WinLength => win = cycle(win, steps, Ruleset::MIN_SIDE, rows.max(cols)),
        Item::Exact => return Some(board.with_exact(!board.is_exact())),
        Item::Play | Item::Back => return None,
    }
    let resized = Ruleset::new(rows, cols, win.min(rows.max(cols))).ok()?;
    Some(resized.with_exact(board.is_exact()))
}

impl Controls for CustomBoard {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[menu::ADJUST]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let (item, steps) = match self.menu.act(action, &ITEMS, context.now) {
            Some(Pick::Chosen(Item::Play)) => {
                context.set(Setting::Game(GameKind::Line(context.settings().board)));
                return Effect::Start(context.new_game(false));
            }
            Some(Pick::Chosen(Item::Back)) => return Effect::Close,
            Some(Pick::Chosen(item)) => (item, 1),
            Some(Pick::Adjusted(item, steps)) => (item, steps),
            None => return Effect::None,
        };
        if let Some(board) = adjusted(context.settings().board, item, steps) {
            context.set(Setting::Game(GameKind::Line(board)));
        }
        Effect::None
    }
}

impl Screen for CustomBoard {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let board = context.settings().board;
        let entries = ITEMS.map(|item| match item {
            Item::Rows => MenuEntry::setting(text.rows_label(), board.rows()),
            Item::Columns => MenuEntry::setting(text.columns_label(), board.cols()),
            Item::WinLength => MenuEntry::setting(text.win_label(), board.win()),
            Item::Exact => MenuEntry::setting(text.exact_label(), text.switch(board.is_exact())),
            Item::Play => MenuEntry::new(text.play()),
            Item::Back => MenuEntry::new(text.back()),
        });
        let kind = GameKind::Line(board);
        // The settings already show the rules. An empty message keeps the row, so that the menu does not jump.
        let perfect_play = Message::plain(chooser::perfect_play(kind, context).unwrap_or_default());
        let body = frame.bars(None, &[perfect_play]);
        self.menu
            .draw_titled(&text.game_name(kind), &entries, body, frame);
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        context
            .playing
            .standing
            .ask_perfect_play(GameKind::Line(context.settings().board))
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        if let Event::Reply(reply) = event {
            context.playing.receive(reply);
        }
        Effect::None
    }
}
