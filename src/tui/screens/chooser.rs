//! Choosing the game, each with a picture, its rules and what perfect play gives.

use ratatui::layout::Rect;

use super::custom_board::CustomBoard;
use super::menu::{self, Menu, MenuAction};
use super::{Controls, Effect, Event, MainMenu, Screen};
use crate::rules::{Cell, GameKind, State};
use crate::session::Job;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::widgets::{
    BoardWidget, Grid, MenuEntry, Message, MessageBox, centred, columns, padded, stacked,
};

const PICTURE: (u16, u16) = (48, 16);
const LIST_WIDTH: u16 = 31;
/// In a narrower picture even a part of a large board says little.
const MIN_PICTURE_WIDTH: u16 = 30;
const WORDS: (u16, u16) = (78, 6);

#[derive(Clone, Copy)]
enum Item {
    Game(GameKind),
    Custom,
    Back,
}

fn games() -> impl Iterator<Item = GameKind> {
    GameKind::NAMED.into_iter().map(|(kind, _)| kind)
}

fn moves_of_picture(kind: GameKind) -> &'static str {
    match kind {
        GameKind::CLASSIC => "b2 b1 a1 c3 a3 a2 c1",
        GameKind::Ultimate => "e5 d4 b2 e4 e2 f4 h3 d8 a4 c1",
        GameKind::ThreeMarks => "b1 a1 c2 b2 c3 c1",
        GameKind::Misere => "a1 b1 a2 b2 c3 b3",
        GameKind::FOUR => "c3 d3 d4 c4 b2 a1 e5",
        GameKind::GOMOKU => "h8 i8 g9 i7 i9 h9 g10 g7 f10 e11 j7",
        GameKind::RENJU => "h8 i9 g8 h9 f7 j8 f6 i7",
        GameKind::Line(_) => "",
    }
}

fn items() -> Vec<Item> {
    games()
        .map(Item::Game)
        .chain([Item::Custom, Item::Back])
        .collect()
}

pub struct Chooser {
    menu: Menu,
}

impl Chooser {
    pub fn new(context: &Context) -> Self {
        let named = games().position(|game| game == context.settings().game);
        Self {
            menu: Menu::at(named.unwrap_or(GameKind::NAMED.len())),
        }
    }

    /// The selected game, and the moves of its picture.
    fn shown(&self, context: &Context) -> Option<(GameKind, &'static str)> {
        let custom = (GameKind::Line(context.settings().board), "");
        games()
            .map(|game| (game, moves_of_picture(game)))
            .chain([custom])
            .nth(self.menu.selected())
    }
}

/// A game's rules, the next step in it and, once the solver has had its moment, what perfect play gives.
fn description(kind: GameKind, context: &Context) -> Vec<Message> {
    let text = context.text();
    let step = context.what_next(kind).map(|step| text.offer(step, kind));
    let rules = text.sentences(
        [text.rules(kind)]
            .into_iter()
            .chain(perfect_play(kind, context)),
    );
    let unfinished = context
        .playing
        .has_unfinished(kind)
        .then(|| text.has_unfinished().into());
    vec![
        Message::plain(text.sentences(step.into_iter().chain(unfinished))),
        Message::plain(rules),
    ]
}

/// What perfect play gives, if that is known.
pub fn perfect_play(kind: GameKind, context: &Context) -> Option<String> {
    context
        .text()
        .perfect_play(kind, context.playing.standing.perfect_play(kind)?)
}

impl Controls for Chooser {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(action, &items(), context.now) {
            Some(Item::Game(kind)) => {
                context.choose(kind);
                Effect::home(MainMenu::on_chosen_game(context))
            }
            Some(Item::Custom) => Effect::open(CustomBoard::default()),
            Some(Item::Back) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for Chooser {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let width = |kind| {
            columns(&text.game_name(kind)) + 2 + context.playing.standing.ladder(kind).rungs()
        };
        let row_width = games().map(width).max().unwrap_or(0);
        let label = |item| match item {
            Item::Game(kind) => {
                let ladder = context.playing.standing.ladder(kind);
                let name = text.game_name(kind)
                    + if context.playing.has_unfinished(kind) {
                        "…"
                    } else {
                        ""
                    };
                MenuEntry::new(if frame.is_cramped() {
                    format!("★{} {name}", ladder.stars())
                } else {
                    padded(&name, row_width - ladder.rungs()) + &text.stars(ladder)
                })
            }
            Item::Custom => MenuEntry::new(text.custom_board_label()),
            Item::Back => MenuEntry::new(text.back()),
        };
        let entries: Vec<MenuEntry> = items().into_iter().map(label).collect();
        let shown = self.shown(context);
        let words = shown.map_or_else(Vec::new, |(kind, _)| description(kind, context));
        let window = frame.window();
        if window.width < LIST_WIDTH + MIN_PICTURE_WIDTH || window.height <= PICTURE.1 + WORDS.1 + 1
        {
            let body = frame.bars(None, &words);
            return self
                .menu
                .draw_titled(text.choose_a_game(), &entries, body, frame);
        }
        let [upper, lower] = stacked(frame.bars(None, &[]), [PICTURE.1, WORDS.1], 1);
        let both = centred(upper, LIST_WIDTH + 1 + PICTURE.0, upper.height);
        let list = Rect {
            width: LIST_WIDTH,
            ..both
        };
        let picture = Rect {
            x: list.right() + 1,
            width: both.width - LIST_WIDTH - 1,
            ..both
        };
        self.menu
            .draw_in_panel(text.choose_a_game(), &entries, list, frame);
        frame.control(
            MessageBox::new(&words, text, theme).centered(),
            centred(lower, WORDS.0, lower.height),
        );
        if let Some((kind, moves)) = shown {
            let moves: Vec<Cell> = moves.split_whitespace().flat_map(str::parse).collect();
            let grid = Grid::fit(kind, picture, kind.grid().centre(), theme);
            frame.control(
                BoardWidget::new(&State::new(kind).after_all(&moves), grid, text, theme),
                picture,
            );
        }
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        self.shown(context)
            .map(|(kind, _)| context.text().rules(kind))
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        let (standing, kind) = (&context.playing.standing, self.shown(context)?.0);
        standing
            .ask_perfect_play(kind)
            .or_else(|| standing.wanted(kind))
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        if let Event::Reply(reply) = event {
            context.playing.receive(reply);
        }
        Effect::None
    }
}
