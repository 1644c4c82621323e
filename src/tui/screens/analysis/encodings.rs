//! The choice of an encoding, for a file that is not UTF-8 and does not say what it is.

use encoding_rs::Encoding;

use super::game_list::{self, GameList};
use crate::formats::{self, Choices, Collection};
use crate::session::Origin;
use crate::text::{Text, excerpt, printable};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::screens::menu::{self, Menu, MenuAction};
use crate::tui::screens::{Controls, Effect, Screen};
use crate::tui::widgets::{MenuEntry, Message, padded};

const NAME_WIDTH: usize = 14;

/// This screen stays on the stack under the analysis board, so that going back allows another choice.
pub struct EncodingList {
    bytes: Vec<u8>,
    choices: Choices,
    origin: Origin,
    encodings: Vec<&'static Encoding>,
    entries: Vec<MenuEntry>,
    menu: Menu,
}

impl EncodingList {
    pub fn new(bytes: Vec<u8>, choices: Choices, origin: Origin) -> Self {
        let entry = |(encoding, sample): (&'static Encoding, String)| {
            (
                encoding,
                MenuEntry::new(padded(encoding.name(), NAME_WIDTH) + &excerpt(&sample)),
            )
        };
        let (encodings, entries) = formats::samples(&bytes).into_iter().map(entry).unzip();
        Self {
            bytes,
            choices,
            origin,
            encodings,
            entries,
            menu: Menu::default(),
        }
    }

    fn open(&self, encoding: &'static Encoding, text: Text) -> Effect {
        let choices = Choices {
            encoding: Some(encoding),
            ..self.choices
        };
        let games = match Collection::new(self.bytes.clone(), choices) {
            Ok(games) => games,
            Err(error) => return Effect::Say(text.read_error(&self.origin.source, &error)),
        };
        let asked_for = self.origin.index.filter(|&index| index < games.count());
        match asked_for.or((games.count() == 1).then_some(0)) {
            Some(index) => game_list::open(&games, index, &self.origin, text),
            None => Effect::open(GameList::new(games, self.origin.clone(), text)),
        }
    }
}

impl Controls for EncodingList {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(action, &self.encodings, context.now) {
            Some(encoding) => self.open(encoding, context.text()),
            None => Effect::None,
        }
    }
}

impl Screen for EncodingList {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let why = text.needs_a_choice_of_encoding(&printable(&self.origin.source));
        let body = frame.bars(None, &[Message::plain(why)]);
        self.menu
            .draw_titled(text.which_encoding(), &self.entries, body, frame);
    }
}
