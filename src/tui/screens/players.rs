//! Adding, renaming and removing the people who share a home.

use ratatui::style::Style;

use super::field::{self, Edit, Field};
use super::menu::{self, Menu, MenuAction};
use super::{Controls, Effect, Event, Screen};
use crate::store::{MAX_NAME_LENGTH, PlayerChange};
use crate::text::Text;
use crate::tui::context::{Context, IoRequest};
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Keys};
use crate::tui::widgets::{MenuEntry, Message, Passage};

/// Has the event loop make a change, after which the game starts afresh on its menu.
pub fn change(change: PlayerChange, context: &mut Context) -> Effect {
    match context.players.check(&change) {
        Ok(()) => {
            context.io_requests.push(IoRequest::ChangePlayers(change));
            Effect::None
        }
        Err(error) => Effect::Say(context.text().name_error(&error)),
    }
}

/// Someone who plays alone has no list to see.
pub fn open(context: &Context) -> Effect {
    match context.players.name() {
        Some(_) => Effect::open(PlayerList::default()),
        None => Effect::open(NameForm::default()),
    }
}

#[derive(Default)]
struct PlayerList {
    menu: Menu,
}

#[derive(Clone, Copy)]
enum Row<'a> {
    Player(&'a str),
    Add,
    Back,
}

fn rows(context: &Context) -> Vec<Row<'_>> {
    context
        .players
        .names()
        .map(Row::Player)
        .chain([Row::Add, Row::Back])
        .collect()
}

impl Controls for PlayerList {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(action, &rows(context), context.now) {
            Some(Row::Player(name)) => Effect::open(PlayerMenu {
                name: name.into(),
                menu: Menu::default(),
            }),
            Some(Row::Add) => Effect::open(NameForm::default()),
            Some(Row::Back) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for PlayerList {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let label = |row| match row {
            Row::Player(name) => name,
            Row::Add => text.add_a_player(),
            Row::Back => text.back(),
        };
        let entries: Vec<MenuEntry> = rows(context)
            .into_iter()
            .map(label)
            .map(MenuEntry::new)
            .collect();
        let body = frame.bars(None, &[Message::aside(text.about_players())]);
        self.menu
            .draw_titled(text.players_title(), &entries, body, frame);
    }
}

struct PlayerMenu {
    name: String,
    menu: Menu,
}

#[derive(Clone, Copy)]
enum Item {
    Play,
    Rename,
    Remove,
    Back,
}

impl Controls for PlayerMenu {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        let items = [Item::Play, Item::Rename, Item::Remove, Item::Back];
        match self.menu.choose(action, &items, context.now) {
            Some(Item::Play) => change(context.text().choosing(&self.name), context),
            Some(Item::Rename) => Effect::open(NameForm {
                field: Field::new(&self.name),
                old: Some(self.name.clone()),
            }),
            Some(Item::Remove) => Effect::ask(Text::ask_remove),
            Some(Item::Back) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for PlayerMenu {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let entries = [text.play(), text.rename(), text.remove(), text.back()].map(MenuEntry::new);
        self.menu.draw(&self.name, &entries, frame);
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Confirmed => change(PlayerChange::Remove(self.name.clone()), context),
            _ => Effect::None,
        }
    }
}

#[derive(Default)]
struct NameForm {
    field: Field,
    /// None for a new player.
    old: Option<String>,
}

impl Controls for NameForm {
    /// None is Enter.
    type Action = Option<Edit>;

    fn bind(&self, keys: &mut Keys<Option<Edit>>, _: &Context) {
        keys.bind(keys::DONE, None);
        keys.list(&[keys::BACK]);
        field::bind(keys, Some);
    }

    fn act(&mut self, edit: Option<Edit>, context: &mut Context) -> Effect {
        let new = self.field.text().to_owned();
        match (edit, self.old.clone()) {
            (Some(edit), _) => {
                self.field.edit_within(edit, MAX_NAME_LENGTH);
                Effect::None
            }
            (None, Some(old)) => change(PlayerChange::Rename { old, new }, context),
            (None, None) => change(context.text().choosing(&new), context),
        }
    }
}

impl Screen for NameForm {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let passages = [
            Passage::Words(text.about_players().into(), Style::new()),
            Passage::Gap,
            Passage::Words(text.name_prompt(&self.field.with_caret()), theme.focus),
        ];
        let title = if self.old.is_some() {
            text.rename()
        } else {
            text.add_a_player()
        };
        frame.form(title, &passages);
    }

    fn update(&mut self, event: Event, _: &mut Context) -> Effect {
        if let Event::Paste(pasted) = event {
            self.field.paste_line_within(pasted, MAX_NAME_LENGTH);
        }
        Effect::None
    }
}
