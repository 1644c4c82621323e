//! The ways to play a friend.

mod host;
mod join;
mod remote;
mod waiting;

use self::host::HostMenu;
use self::join::JoinForm;
pub use self::remote::RemoteScreen;
use super::menu::{self, Menu, MenuAction};
use super::{Controls, Effect, Screen};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    OneKeyboard,
    /// The paused game with this index.
    Continue(usize),
    Host,
    Join,
    Back,
}

#[derive(Default)]
pub struct Friends {
    menu: Menu,
}

fn items(context: &Context) -> Vec<Item> {
    let paused = (0..context.paused.len()).map(Item::Continue);
    paused
        .chain([Item::OneKeyboard, Item::Host, Item::Join, Item::Back])
        .collect()
}

impl Controls for Friends {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let Some(item) = self.menu.choose(action, &items(context), context.now) else {
            return Effect::None;
        };
        match item {
            Item::OneKeyboard => Effect::Start(context.new_game(true)),
            Item::Continue(index) => Effect::open(RemoteScreen::new(
                context.paused[index].plan.clone(),
                context,
            )),
            Item::Host => Effect::open(HostMenu::default()),
            Item::Join => Effect::open(JoinForm::default()),
            Item::Back => Effect::Close,
        }
    }
}

impl Screen for Friends {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let words = |item: &Item| match *item {
            Item::OneKeyboard => (text.one_keyboard().into(), text.about_one_keyboard()),
            Item::Continue(index) => (
                text.resuming(&context.paused[index], &context.paused),
                text.about_continuing().into(),
            ),
            Item::Host => (text.host_a_game().into(), text.about_hosting().into()),
            Item::Join => (text.join_a_game().into(), text.about_joining().into()),
            Item::Back => (text.back().into(), String::new()),
        };
        let items = items(context);
        let entries: Vec<MenuEntry> = items
            .iter()
            .map(|item| MenuEntry::new(words(item).0))
            .collect();
        let about = items
            .get(self.menu.selected())
            .map_or_else(String::new, |item| words(item).1);
        let messages = [Message::aside(about)];
        let body = frame.bars(None, if frame.is_cramped() { &[] } else { &messages });
        self.menu
            .draw_titled(text.with_a_friend(), &entries, body, frame);
    }
}
