//! The games of one file or paste, which may be a whole database.

use super::AnalysisScreen;
use crate::formats::Collection;
use crate::session::Origin;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::screens::field::{self, Field};
use crate::tui::screens::menu::{self, Menu, Pick};
use crate::tui::screens::{Effect, Screen};
use crate::tui::widgets::{MenuEntry, Message};

/// Only the page with the selection on it has its titles read.
const PAGE: usize = 200;

pub struct GameList {
    games: Collection,
    origin: Origin,
    query: Field,
    is_typing: bool,
    /// The indices of the games that the query finds.
    found: Vec<usize>,
    menu: Menu,
    /// Where in `found` the page begins, and its entries.
    first: usize,
    entries: Vec<MenuEntry>,
}

impl GameList {
    pub fn new(games: Collection, origin: Origin, text: Text) -> Self {
        let mut list = Self {
            games,
            query: Field::new(&origin.player),
            origin,
            is_typing: false,
            found: Vec::new(),
            menu: Menu::default(),
            first: 0,
            entries: Vec::new(),
        };
        list.search(text);
        list
    }

    fn search(&mut self, text: Text) {
        self.found = self.games.search(&self.query.text());
        self.menu = Menu::default();
        self.turn_page(text);
    }

    fn turn_page(&mut self, text: Text) {
        self.first = self.menu.selected() / PAGE * PAGE;
        let entry =
            |&index: &usize| MenuEntry::new(text.listed_game(index + 1, &self.games.title(index)));
        self.entries = self.found[self.first..]
            .iter()
            .take(PAGE)
            .map(entry)
            .collect();
    }
}

pub(super) fn open(games: &Collection, index: usize, origin: &Origin, text: Text) -> Effect {
    match origin.open(games, index) {
        Ok(reading) => {
            let warnings = text
                .on(reading.study.kind())
                .warnings(&origin.source, &reading);
            let board = Effect::open(AnalysisScreen::new(reading.study, None));
            board.and(warnings.map_or(Effect::None, Effect::Say))
        }
        Err(error) => Effect::Say(text.read_error(&origin.source, &error)),
    }
}

impl Screen for GameList {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        if self.is_typing {
            return vec![
                field::KEYS,
                menu::KEYS[0],
                menu::KEYS[1],
                keys::LEAPS,
                keys::escape(Action::Cancel).word(Text::key_cancel, Need::Essential),
            ];
        }
        menu::keys_with(&[Binding::letter("/", Action::Write)
            .word(Text::key_search, Need::High)
            .help(Text::help_search)])
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let text = context.text();
        let action = match action {
            Action::Choose(row) => Action::Choose(self.first + row),
            Action::Type('\n') => return Effect::None,
            action => action,
        };
        if matches!(action, Action::Write | Action::Cancel) {
            self.is_typing = action == Action::Write;
            self.query = Field::new("");
            self.search(text);
        } else if self.is_typing && self.query.edit(action) {
            self.search(text);
        } else if let Some(Pick::Chosen(index)) = self.menu.act(action, &self.found, context.now) {
            return open(&self.games, index, &self.origin, text);
        } else if self.menu.selected() / PAGE != self.first / PAGE {
            self.turn_page(text);
        }
        Effect::None
    }

    fn paste(&mut self, pasted: &str, context: &mut Context) -> Effect {
        if self.is_typing {
            self.query.insert(pasted.trim());
            self.search(context.text());
        }
        Effect::None
    }

    fn takes_text(&self) -> bool {
        self.is_typing
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let query = if self.is_typing {
            self.query.with_caret()
        } else {
            self.query.text()
        };
        let prompt = (!query.is_empty()).then(|| Message::answer(text.searching_for(&query)));
        let body = frame.bars(None, prompt.as_slice());
        let title = match self.found.len() {
            0 => text.no_game_found().into(),
            count => text.which_game(count),
        };
        Menu::at(self.menu.selected() - self.first).draw_titled(&title, &self.entries, body, frame);
    }
}
