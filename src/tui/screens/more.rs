//! Past games, statistics and the settings that are seldom changed.

use super::analysis::Studies;
use super::conditions::Condition;
use super::menu::{self, Menu, MenuAction, Pick};
use super::past_games::PastGames;
use super::statistics::Statistics;
use super::{Controls, Effect, Screen, players};
use crate::rules::{Choice, RowsFrom};
use crate::store::{Language, Setting};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    PastGames,
    Statistics,
    Theme,
    Language,
    Mouse,
    RowsFrom,
    Bell,
    Analysis,
    Players,
    Condition(Condition),
    Back,
}

fn items(context: &Context) -> Vec<Item> {
    let conditions = Condition::offered(context).map(Item::Condition);
    [
        Item::PastGames,
        Item::Statistics,
        Item::Analysis,
        Item::Theme,
        Item::Language,
        Item::Mouse,
        Item::RowsFrom,
        Item::Bell,
    ]
    .into_iter()
    .chain(conditions)
    .chain([Item::Players, Item::Back])
    .collect()
}

#[derive(Default)]
pub struct More {
    menu: Menu,
}

impl Controls for More {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[menu::ADJUST]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let (item, steps) = match self.menu.act(action, &items(context), context.now) {
            Some(Pick::Chosen(Item::PastGames)) => return Effect::open(PastGames::new(context)),
            Some(Pick::Chosen(Item::Statistics)) => return Effect::open(Statistics::new(context)),
            Some(Pick::Chosen(Item::Analysis)) => return Effect::open(Studies::new(context)),
            Some(Pick::Chosen(Item::Players)) => return players::open(context),
            Some(Pick::Chosen(Item::Back)) => return Effect::Close,
            Some(Pick::Chosen(item)) => (item, 1),
            Some(Pick::Adjusted(item, steps)) => (item, steps),
            None => return Effect::None,
        };
        let settings = context.settings().clone();
        match item {
            Item::Theme => context.set(Setting::Theme(settings.theme.cycle(steps))),
            Item::Language => context.set(Setting::Language(context.text().language.cycle(steps))),
            Item::Condition(condition) => condition.adjust(steps, context),
            Item::Bell => context.set(Setting::Bell(!settings.bell)),
            Item::Mouse => context.set(Setting::Mouse(!settings.mouse)),
            Item::RowsFrom => context.set(Setting::RowsFrom(settings.rows_from.cycle(steps))),
            Item::PastGames | Item::Statistics | Item::Analysis | Item::Players | Item::Back => {}
        }
        Effect::None
    }
}

impl Screen for More {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let settings = context.settings();
        // The label is in both languages where it can be, for whoever has landed in the wrong one.
        let language_label =
            if frame.is_cramped() || (frame.theme.ascii && text.language == Language::English) {
                text.language_label_short()
            } else {
                text.language_label()
            };
        let items = items(context);
        let entry = |&item: &Item| match item {
            Item::Condition(condition) => condition.entry(context),
            Item::PastGames => MenuEntry::new(text.past_games()),
            Item::Statistics => MenuEntry::new(text.statistics()),
            Item::Theme => MenuEntry::setting(text.theme_label(), text.theme(settings.theme)),
            Item::Language => MenuEntry::setting(language_label, text.language_name()),
            Item::Bell => MenuEntry::setting(text.bell_label(), text.switch(settings.bell)),
            Item::Mouse => MenuEntry::setting(text.mouse_label(), text.switch(settings.mouse)),
            Item::RowsFrom => MenuEntry::setting(
                text.rows_from_label(),
                match settings.rows_from {
                    RowsFrom::Top => text.top(),
                    RowsFrom::Bottom => text.bottom(),
                },
            ),
            Item::Analysis => MenuEntry::new(text.analysis_board()),
            Item::Players if context.players.name().is_none() => {
                MenuEntry::new(text.add_a_player())
            }
            Item::Players => MenuEntry::new(text.players_title()),
            Item::Back => MenuEntry::new(text.back()),
        };
        let entries: Vec<MenuEntry> = items.iter().map(entry).collect();
        let about = match items.get(self.menu.selected()) {
            Some(Item::Condition(condition)) => {
                Some(Message::plain(condition.about(text.on(settings.game))))
            }
            _ => None,
        };
        let body = frame.bars(None, about.as_slice());
        self.menu.draw_titled(text.more(), &entries, body, frame);
    }
}
