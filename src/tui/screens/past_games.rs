//! The list of past games, read a page at a time.

use super::menu::{self, Menu, MenuAction};
use super::review::ReviewScreen;
use super::{Controls, Effect, Event, Screen};
use crate::session::Reviewing;
use crate::store::{PastGame, Report, Request};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::{MenuEntry, padded};

const FIRST_PAGE: usize = 100;

pub struct PastGames {
    /// None until the store has answered.
    games: Option<Vec<PastGame>>,
    has_more: bool,
    menu: Menu,
}

impl PastGames {
    pub fn new(context: &mut Context) -> Self {
        context.ask_store(Request::ListGames(FIRST_PAGE));
        Self {
            games: None,
            has_more: false,
            menu: Menu::default(),
        }
    }
}

fn entry(past: &PastGame, text: Text, is_cramped: bool) -> MenuEntry {
    let widths = if is_cramped { [0; 4] } else { [14, 12, 19, 0] };
    let columns = text.past_game(past).into_iter().zip(widths);
    MenuEntry::new(
        columns
            .map(|(words, width)| padded(&words, width))
            .collect::<Vec<_>>()
            .join(" "),
    )
}

impl Controls for PastGames {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let games = self.games.as_deref().unwrap_or_default();
        // The last item is Back.
        let items: Vec<Option<&PastGame>> = games.iter().map(Some).chain([None]).collect();
        let pick = self.menu.choose(action, &items, context.now);
        if self.menu.selected() + 2 >= items.len() && std::mem::take(&mut self.has_more) {
            context.ask_store(Request::ListGames(2 * games.len().max(FIRST_PAGE)));
        }
        match pick {
            Some(Some(past)) => Effect::open(ReviewScreen::new(Reviewing::of_past(past))),
            Some(None) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for PastGames {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let mut entries: Vec<MenuEntry> = self
            .games
            .iter()
            .flatten()
            .map(|past| entry(past, text, frame.is_cramped()))
            .collect();
        entries.push(MenuEntry::new(text.back()));
        let is_empty = self.games.as_ref().is_some_and(Vec::is_empty);
        self.menu.draw(
            if is_empty {
                text.no_past_games()
            } else {
                text.past_games()
            },
            &entries,
            frame,
        );
    }

    fn update(&mut self, event: Event, _: &mut Context) -> Effect {
        if let Event::Stored(Report::Games(games, has_more)) = event {
            (self.games, self.has_more) = (Some(games.clone()), *has_more);
        }
        Effect::None
    }
}
