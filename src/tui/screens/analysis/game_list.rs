//! The games of one file or paste, which may be a whole database.

use super::AnalysisScreen;
use crate::formats::Collection;
use crate::session::Origin;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Priority};
use crate::tui::screens::field::{self, Edit, Field};
use crate::tui::screens::menu::{self, Menu, MenuAction};
use crate::tui::screens::{Controls, Effect, Event, Screen};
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
        self.found = self.games.search(self.query.text());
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

#[derive(Clone, Copy)]
pub enum Action {
    Menu(MenuAction),
    /// Begins or ends a search.
    ToggleSearch,
    Type(Edit),
}

impl Controls for GameList {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        if self.is_typing {
            field::bind(keys, Action::Type);
            menu::bind(keys, Action::Menu);
            return keys.bind(keys::CANCEL, Action::ToggleSearch);
        }
        menu::bind(keys, Action::Menu);
        let search = Binding::letter("/").word(Text::key_search, Priority::High);
        keys.bind(search.help(Text::help_search), Action::ToggleSearch);
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let text = context.text();
        match action {
            Action::ToggleSearch => {
                self.is_typing = !self.is_typing;
                self.query = Field::default();
                self.search(text);
            }
            Action::Type(edit) => {
                self.query.edit(edit);
                self.search(text);
            }
            Action::Menu(action) => {
                let action = match action {
                    MenuAction::Click(row) => MenuAction::Click(self.first + row),
                    action => action,
                };
                if let Some(index) = self.menu.choose(action, &self.found, context.now) {
                    return open(&self.games, index, &self.origin, text);
                }
                if self.menu.selected() / PAGE != self.first / PAGE {
                    self.turn_page(text);
                }
            }
        }
        Effect::None
    }
}

impl Screen for GameList {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let query = if self.is_typing {
            self.query.with_caret()
        } else {
            self.query.text().into()
        };
        let prompt = (!query.is_empty()).then(|| Message::answer(text.searching_for(&query)));
        let body = frame.bars(None, prompt.as_slice());
        let title = match self.found.len() {
            0 => text.no_game_found().into(),
            count => text.which_game(count),
        };
        Menu::at(self.menu.selected() - self.first).draw_titled(&title, &self.entries, body, frame);
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        if let Event::Paste(pasted) = event
            && self.is_typing
        {
            self.query.paste(pasted.trim());
            self.search(context.text());
        }
        Effect::None
    }
}
