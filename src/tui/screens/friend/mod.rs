//! The ways to play a friend.

mod host;
mod join;
mod remote;

use self::host::HostMenu;
use self::join::JoinForm;
pub use self::remote::RemoteScreen;
use super::menu::{self, Menu, Pick};
use super::{Effect, Screen};
use crate::formats::journal::Contact;
use crate::game::series::Role;
use crate::net::{Hosting, Invitation, Plan, Port, Resume};
use crate::session::Start;
use crate::store::Request;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{Action, Binding};
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    OneKeyboard,
    Continue(Role),
    Host,
    Join,
    Back,
}

#[derive(Default)]
pub struct Friends {
    menu: Menu,
}

impl Friends {
    pub fn new(context: &mut Context) -> Self {
        context.remote_games.clear();
        context.ask_store(Request::ListRemoteGames);
        Self::default()
    }
}

fn contact(role: Role, context: &Context) -> Option<&Contact> {
    context
        .remote_games
        .iter()
        .find(|(own, _)| *own == role)
        .map(|(_, contact)| contact)
}

/// Games to continue are heard of a moment later, so they come after what may be typed ahead.
fn items(context: &Context) -> Vec<Item> {
    let unfinished = [Role::Host, Role::Guest]
        .into_iter()
        .filter(|&role| contact(role, context).is_some());
    let mut items = vec![Item::OneKeyboard, Item::Host, Item::Join];
    items.extend(unfinished.map(Item::Continue));
    items.push(Item::Back);
    items
}

fn plan_to_continue(role: Role, context: &Context) -> Option<Plan> {
    let contact = contact(role, context)?;
    Some(match role {
        Role::Guest => Plan::Join(Invitation::new(&contact.address, &contact.code)?),
        Role::Host => {
            let address: std::net::SocketAddr = contact.address.parse().ok()?;
            Plan::Host(Hosting {
                conditions: context.settings().conditions,
                bind: Some(address.ip()),
                port: Port::UsualOrAny,
                kind: context.settings().game(),
                mark: None,
                resume: Resume::AnyGame,
            })
        }
    })
}

impl Screen for Friends {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        menu::keys_with(&[])
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let Some(Pick::Chosen(item)) = self.menu.act(action, &items(context), context.now) else {
            return Effect::None;
        };
        match item {
            Item::OneKeyboard => Effect::Start(Start::new(context.settings(), true)),
            Item::Continue(role) => {
                plan_to_continue(role, context).map_or(Effect::None, Effect::Connect)
            }
            Item::Host => Effect::open(HostMenu::default()),
            Item::Join => Effect::open(JoinForm::default()),
            Item::Back => Effect::Close,
        }
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let words = |item: &Item| match item {
            Item::OneKeyboard => (text.one_keyboard(), text.about_one_keyboard()),
            Item::Continue(Role::Host) => (text.continue_hosting(), text.about_continuing()),
            Item::Continue(Role::Guest) => (text.continue_joined(), text.about_continuing()),
            Item::Host => (text.host_a_game(), text.about_hosting()),
            Item::Join => (text.join_a_game(), text.about_joining()),
            Item::Back => (text.back(), ""),
        };
        let items = items(context);
        let entries: Vec<MenuEntry> = items
            .iter()
            .map(|item| MenuEntry::new(words(item).0))
            .collect();
        let about = items
            .get(self.menu.selected())
            .map_or("", |item| words(item).1);
        let messages = [Message::aside(about)];
        let body = frame.bars(None, if frame.is_cramped() { &[] } else { &messages });
        self.menu
            .draw_titled(text.with_a_friend(), &entries, body, frame);
    }
}
