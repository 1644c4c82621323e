//! The first screen.

use crate::tui::widgets::{columns, stacked};
use ratatui::layout::Rect;

use super::chooser::Chooser;
use super::friend::Friends;
use super::learn::Learn;
use super::menu::{self, Menu, MenuAction, Pick};
use super::more::More;
use super::{Controls, DailyScreen, Effect, Event, RemoteScreen, Screen, next_step, players};
use crate::game::Seats;
use crate::rules::{Choice, GameKind};
use crate::session::{Job, NextStep, today};
use crate::store::Setting;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Gesture, Keys, ShellAction};
use crate::tui::widgets::{Banner, MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    Continue,
    /// Takes the place of Continue when only a game with a friend is unfinished.
    ContinueWithFriend,
    Play,
    Level,
    Mark,
    Game,
    Friend,
    Learn,
    Daily,
    More,
    Quit,
}

#[derive(Default)]
pub struct MainMenu {
    menu: Menu,
}

impl MainMenu {
    /// Opens on the row that changes the player, so that the arrows can go on changing them.
    pub fn on_play(context: &Context) -> Self {
        let row = items(context)
            .iter()
            .position(|item| matches!(item, Item::Play));
        Self {
            menu: Menu::at(row.unwrap_or(0)),
        }
    }

    /// Opens on Continue if the chosen game is unfinished, and otherwise on Play.
    pub fn on_chosen_game(context: &Context) -> Self {
        let is_above_play = match context.playing.to_continue() {
            Some(game) => game.kind() != context.settings().game,
            None => !context.paused.is_empty(),
        };
        Self {
            menu: Menu::at(is_above_play.into()),
        }
    }
}

fn items(context: &Context) -> Vec<Item> {
    use Item::*;
    let unfinished = if context.playing.can_continue() {
        Some(Continue)
    } else {
        context.paused.first().map(|_| ContinueWithFriend)
    };
    unfinished
        .into_iter()
        .chain([Play, Level, Mark, Game, Friend, Learn, Daily, More, Quit])
        .collect()
}

fn entry(item: Item, context: &Context, is_cramped: bool) -> MenuEntry {
    let text = context.text();
    let settings = context.settings();
    let kind = settings.game;
    match item {
        Item::Continue if is_cramped => MenuEntry::new(text.continue_game()),
        Item::Continue => {
            let game = context
                .playing
                .to_continue()
                .unwrap_or(context.playing.game());
            let name = text.game_name(game.kind());
            MenuEntry::new(match game.seats {
                Seats::TwoPlayers => text.continue_for_two(&name),
                _ => text.continue_named(&name),
            })
        }
        Item::ContinueWithFriend => MenuEntry::new(text.continue_with_friend()),
        Item::Friend if context.playing.can_continue() && !context.paused.is_empty() => {
            MenuEntry::new(text.continue_with_friend())
        }
        Item::Play => match context.players.name() {
            Some(name) => MenuEntry::setting(text.play_as(), name),
            None => MenuEntry::new(text.play()),
        },
        Item::Level => MenuEntry::setting(text.level_label(), text.strength(context.level())),
        Item::Mark => MenuEntry::setting(text.mark_label(), text.on(kind).side(settings.mark)),
        Item::Game => {
            let name = match kind {
                GameKind::Line(board) if is_cramped && !board.is_renju() => {
                    format!("{}×{}", board.rows(), board.cols())
                }
                _ if is_cramped => text.game_name(kind),
                _ => text.under(text.game_name(kind), settings.conditions.on(kind)),
            };
            MenuEntry::setting(text.game_label(), name)
        }
        Item::Friend => MenuEntry::new(text.with_a_friend()),
        Item::Learn => MenuEntry::new(text.learn()),
        Item::More => MenuEntry::new(text.more()),
        Item::Daily => match context.progress().dailies.on(today()) {
            result if result.keeps_streak => {
                MenuEntry::new(text.daily_row_done(&text.day_marks(result)))
            }
            _ => MenuEntry::new(text.daily_row()),
        },
        Item::Quit => MenuEntry::new(text.quit()),
    }
}

/// As much as fits one row of what there is to come back for, with the width of the next step in it.
/// It is empty until the store has answered.
fn agenda(context: &Context, width: u16) -> (String, u16) {
    if !context.is_loaded {
        return Default::default();
    }
    let (text, kind) = (context.text(), context.settings().game);
    let step = context
        .what_next(kind)
        .map(|step| text.next_step(step, kind));
    let step_width = step.as_deref().map_or(0, columns) as u16;
    let streak = context.progress().dailies.streak(today());
    let daily = (streak > 1).then(|| text.days_running(streak));
    let parts: Vec<String> = step.into_iter().chain(daily).collect();
    let mut lines = (1..=parts.len())
        .rev()
        .map(|count| parts[..count].join("  ·  "));
    let line = lines.find(|line| columns(line) <= width.into());
    line.map(|line| (line, step_width)).unwrap_or_default()
}

fn choose(item: Item, context: &mut Context) -> Effect {
    match item {
        Item::Continue => {
            context.playing.resume();
            context.choose(context.playing.game().kind());
            Effect::show_game(context)
        }
        Item::ContinueWithFriend => {
            Effect::open(RemoteScreen::new(context.paused[0].plan.clone(), context))
        }
        Item::Play => Effect::Start(context.new_game(false)),
        Item::Friend => Effect::open(Friends::default()),
        Item::Level | Item::Mark => adjust(item, 1, context),
        Item::Game => Effect::open(Chooser::new(context)),
        Item::Learn => Effect::open(Learn::new(context)),
        Item::More => Effect::open(More::default()),
        Item::Daily => Effect::open(DailyScreen::default()),
        Item::Quit => Effect::QUIT,
    }
}

fn adjust(item: Item, steps: isize, context: &mut Context) -> Effect {
    let (kind, mark) = (context.settings().game, context.settings().mark);
    match item {
        Item::Level => context.set(Setting::Level(
            kind,
            Some(context.level().step(kind, steps)),
        )),
        Item::Play => {
            let names: Vec<&str> = context.players.names().collect();
            if let Some(here) = names
                .iter()
                .position(|&name| Some(name) == context.players.name())
            {
                let next = names[(here as isize + steps).rem_euclid(names.len() as isize) as usize];
                return players::change(context.text().choosing(next), context);
            }
        }
        Item::Mark => context.set(Setting::Mark(mark.cycle(steps))),
        Item::Game => context.choose(kind.next_named(steps)),
        Item::Continue
        | Item::ContinueWithFriend
        | Item::Friend
        | Item::Learn
        | Item::More
        | Item::Daily
        | Item::Quit => {}
    }
    Effect::None
}

#[derive(Clone, Copy)]
pub enum Action {
    Menu(MenuAction),
    Play,
    CycleLevel,
    Take(NextStep),
}

impl Controls for MainMenu {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, context: &Context) {
        menu::bind(keys, Action::Menu);
        keys.list(&[menu::ADJUST]);
        keys.bind(
            Binding::letter("1").rare_help(Text::help_play),
            Action::Play,
        );
        keys.bind(keys::LEVEL, Action::CycleLevel);
        if let Some(step) = context.what_next(context.settings().game) {
            keys.bind(keys::NEXT.help(Text::help_next_step), Action::Take(step));
        }
        keys.list(&[
            keys::HELP,
            keys::QUIT,
            Binding::letter("0").for_shell(ShellAction::Quit),
        ]);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let pick = match action {
            Action::Play => Some(Pick::Chosen(Item::Play)),
            Action::CycleLevel => {
                let level = context.level().next_level();
                context.set(Setting::Level(context.settings().game, Some(level)));
                if context.settings().game.has_strengths() {
                    return Effect::Say(context.text().finer_steps_menu().into());
                }
                None
            }
            Action::Take(step) => return next_step::take(step, context),
            Action::Menu(action) => self.menu.act(action, &items(context), context.now),
        };
        match pick {
            Some(Pick::Chosen(item)) => choose(item, context),
            Some(Pick::Adjusted(item, steps)) => adjust(item, steps, context),
            None => Effect::None,
        }
    }
}

impl Screen for MainMenu {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let entries: Vec<MenuEntry> = items(context)
            .iter()
            .map(|&item| entry(item, context, frame.is_cramped()))
            .collect();
        let has_spare_rows = usize::from(frame.window().height) > entries.len() + 4;
        let (agenda, step_width) = agenda(context, frame.window().width);
        let left = frame.window().width / 2 - columns(&agenda) as u16 / 2;
        let body = frame.bars(
            None,
            has_spare_rows.then(|| Message::aside(agenda)).as_slice(),
        );
        if let (true, false, Some(key)) = (has_spare_rows, frame.has_notices(), keys::NEXT.key) {
            frame.button(
                Rect::new(left, body.bottom(), step_width, 1),
                Gesture::Key(key),
            );
        }
        let (earned, all) = context.playing.standing.stars();
        let stars = frame.text.star_total(earned, all);
        let has_room = body.height >= entries.len() as u16 + Banner::SIZE.height + 4
            && body.width > Banner::SIZE.width;
        if has_room && !frame.theme.ascii {
            let [heading, list] = stacked(body, [Banner::SIZE.height, entries.len() as u16 + 4], 0);
            self.menu.draw_in_panel(&stars, &entries, list, frame);
            frame.widget(
                Banner {
                    tagline: frame.text.tagline(),
                    theme: frame.theme,
                },
                heading,
            );
        } else {
            self.menu
                .draw_titled(&format!("noughts  {stars}"), &entries, body, frame);
        }
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        context.playing.standing.wanted(context.settings().game)
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        Some(context.text().rules(context.settings().game))
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        if let Event::Reply(reply) = event {
            context.playing.receive(reply);
        }
        Effect::None
    }
}
