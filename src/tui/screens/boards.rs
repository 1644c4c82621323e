//! Choosing the board: one of the named ones, or any size and win length.

use super::menu::{self, Menu, Pick};
use super::{Effect, MainMenu, Screen};
use crate::rules::Ruleset;
use crate::session::{Start, new_game};
use crate::store::Setting;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{Action, Binding};
use crate::tui::widgets::Entry;

const NAMED: [Ruleset; 3] = [Ruleset::CLASSIC, Ruleset::FOUR, Ruleset::GOMOKU];

#[derive(Clone, Copy)]
enum Item {
    Named(Ruleset),
    Rows,
    Columns,
    WinLength,
    Exact,
    Play,
    Back,
}

const ITEMS: [Item; 9] = {
    use Item::*;
    [
        Named(NAMED[0]),
        Named(NAMED[1]),
        Named(NAMED[2]),
        Rows,
        Columns,
        WinLength,
        Exact,
        Play,
        Back,
    ]
};

pub struct Boards {
    menu: Menu,
}

impl Boards {
    pub fn new(context: &Context) -> Self {
        let named = NAMED
            .iter()
            .position(|&named| named == context.settings().board);
        Self {
            menu: Menu::at(named.unwrap_or(NAMED.len())),
        }
    }
}

/// The named board some steps on from this one.
pub fn next_named(board: Ruleset, steps: isize) -> Ruleset {
    let here = NAMED.iter().position(|&named| named == board);
    NAMED[here.map_or(0, |index| cycle(index, steps, 0, NAMED.len() - 1))]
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
        Item::Named(_) | Item::Play | Item::Back => return None,
    }
    let resized = Ruleset::new(rows, cols, win.min(rows.max(cols))).ok()?;
    Some(resized.with_exact(board.is_exact()))
}

impl Screen for Boards {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        menu::keys_with(&[menu::ADJUST])
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let (item, steps) = match self.menu.act(action, &ITEMS, context.now) {
            Some(Pick::Chosen(Item::Named(board))) => {
                context.set(Setting::Board(board));
                return Effect::Home(MainMenu::on_play(context));
            }
            Some(Pick::Chosen(Item::Play)) => {
                return Effect::Start(Start::New(new_game(context.settings(), false)));
            }
            Some(Pick::Chosen(Item::Back)) => return Effect::Close,
            Some(Pick::Chosen(item)) => (item, 1),
            Some(Pick::Adjusted(item, steps)) => (item, steps),
            None => return Effect::None,
        };
        if let Some(board) = adjusted(context.settings().board, item, steps) {
            context.set(Setting::Board(board));
        }
        Effect::None
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let board = context.settings().board;
        let entries = ITEMS.map(|item| match item {
            Item::Named(named) => Entry::new(text.board(named)),
            Item::Rows => Entry::setting(text.rows_label(), board.rows()),
            Item::Columns => Entry::setting(text.columns_label(), board.cols()),
            Item::WinLength => Entry::setting(text.win_label(), board.win()),
            Item::Exact => Entry::setting(text.exact_label(), text.switch(board.is_exact())),
            Item::Play => Entry::new(text.play()),
            Item::Back => Entry::new(text.back()),
        });
        self.menu.draw(&text.board(board), &entries, frame);
    }
}
