//! What a host chooses before anything listens.

use std::net::{IpAddr, Ipv4Addr};

use crate::net::{Hosting, Plan, Port, Resume};
use crate::rules::Mark;
use crate::session::Paused;
use crate::store::Setting;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::screens::conditions::Condition;
use crate::tui::screens::menu::{self, Menu, MenuAction, Pick};
use crate::tui::screens::{Controls, Effect, Event, RemoteScreen, Screen};
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    Start,
    Game,
    Condition(Condition),
    Mark,
    OpenTo,
    Back,
}

fn items(context: &Context) -> Vec<Item> {
    let conditions = Condition::offered(context).map(Item::Condition);
    [Item::Start, Item::Game]
        .into_iter()
        .chain(conditions)
        .chain([Item::Mark, Item::OpenTo, Item::Back])
        .collect()
}

pub struct HostMenu {
    menu: Menu,
    mark: Mark,
    is_for_ssh: bool,
}

impl Default for HostMenu {
    fn default() -> Self {
        Self {
            menu: Menu::default(),
            mark: Mark::X,
            is_for_ssh: false,
        }
    }
}

impl HostMenu {
    fn plan(&self, resume: Resume, context: &Context) -> Plan {
        Plan::Host(Hosting {
            bind: self.is_for_ssh.then_some(IpAddr::V4(Ipv4Addr::LOCALHOST)),
            port: Port::UsualOrAny,
            kind: context.settings().game,
            conditions: context.settings().conditions,
            mark: Some(self.mark),
            resume,
            via: None,
        })
    }
}

fn is_hosted(paused: &Paused) -> bool {
    matches!(paused.plan, Plan::Host(_))
}

impl Controls for HostMenu {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[menu::ADJUST]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let pick = self.menu.act(action, &items(context), context.now);
        let (item, steps) = match pick {
            Some(Pick::Chosen(Item::Start)) if context.paused.iter().any(is_hosted) => {
                return Effect::ask(Text::ask_end_paused);
            }
            Some(Pick::Chosen(Item::Start)) => {
                return Effect::open(RemoteScreen::new(
                    self.plan(Resume::Unbegun, context),
                    context,
                ));
            }
            Some(Pick::Chosen(Item::Back)) => return Effect::Close,
            Some(Pick::Chosen(item)) => (item, 1),
            Some(Pick::Adjusted(item, steps)) => (item, steps),
            None => return Effect::None,
        };
        match item {
            Item::Game => context.set(Setting::Game(context.settings().game.next_named(steps))),
            Item::Condition(condition) => condition.adjust(steps, context),
            Item::Mark => self.mark = self.mark.other(),
            Item::OpenTo => self.is_for_ssh = !self.is_for_ssh,
            Item::Start | Item::Back => {}
        }
        Effect::None
    }
}

impl Screen for HostMenu {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let open_to = if self.is_for_ssh {
            text.open_to_ssh()
        } else {
            text.open_to_network()
        };
        let entry = |item| match item {
            Item::Condition(condition) => condition.entry(context),
            Item::Start => MenuEntry::new(text.start_hosting()),
            Item::Game => {
                MenuEntry::setting(text.game_label(), text.game_name(context.settings().game))
            }
            Item::Mark => MenuEntry::setting(
                text.mark_label(),
                text.on(context.settings().game).mark(self.mark),
            ),
            Item::OpenTo => MenuEntry::setting(text.open_to_label(), open_to),
            Item::Back => MenuEntry::new(text.back()),
        };
        let entries: Vec<MenuEntry> = items(context).into_iter().map(entry).collect();
        let body = frame.bars(None, &[Message::aside(text.must_be_reachable())]);
        self.menu
            .draw_titled(text.host_a_game(), &entries, body, frame);
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        if !matches!(event, Event::Confirmed) {
            return Effect::None;
        }
        if let Some(last_played) = context.paused.iter().position(is_hosted) {
            context.paused.remove(last_played);
        }
        Effect::open(RemoteScreen::new(
            self.plan(Resume::Never, context),
            context,
        ))
    }
}
