//! A day's three puzzles, with its result to share.

use chrono::NaiveDate;

use super::calendar::Calendar;
use super::menu::{self, Menu, MenuAction};
use super::puzzle::PuzzleScreen;
use super::{Controls, Effect, Event, Screen};
use crate::coach::puzzle::daily::Daily;
use crate::session::{PuzzleSource, today};
use crate::store::DayResult;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Keys, Priority};
use crate::tui::widgets::{MenuEntry, Message};

#[derive(Clone, Copy)]
enum Item {
    Puzzle(Daily),
    Copy,
    Calendar,
    Back,
}

#[derive(Default)]
pub struct DailyScreen {
    /// None follows today, even over midnight.
    day: Option<NaiveDate>,
    menu: Menu,
    /// The result that the chosen row goes with.
    seen: DayResult,
}

impl DailyScreen {
    pub fn of(day: Option<NaiveDate>) -> Self {
        Self {
            day,
            ..Self::default()
        }
    }

    fn day(&self) -> NaiveDate {
        self.day.unwrap_or_else(today)
    }

    fn result(&self, context: &Context) -> DayResult {
        context.progress().dailies.on(self.day())
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        let copy = self.result(context).has_a_result().then_some(Item::Copy);
        let puzzles = Daily::all_of(self.day()).map(Item::Puzzle);
        puzzles
            .chain(copy)
            .chain([Item::Calendar, Item::Back])
            .collect()
    }
}

/// Copies a day's result, and shows what was copied.
pub fn share(day: NaiveDate, context: &mut Context) -> Effect {
    context.day_to_share = Some(day);
    let line = context.shared_result(day);
    context.copy(line.clone());
    Effect::Say(format!("{line}\n{}", context.text().copied()))
}

pub const SHARE: keys::Binding = keys::COPY
    .word(Text::key_copy, Priority::High)
    .help(Text::help_copy_result);

#[derive(Clone, Copy)]
pub enum Action {
    Menu(MenuAction),
    Copy,
}

impl Controls for DailyScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, context: &Context) {
        menu::bind(keys, Action::Menu);
        if self.result(context).has_a_result() {
            keys.bind(SHARE, Action::Copy);
        }
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let item = match action {
            Action::Menu(action) => self.menu.choose(action, &self.items(context), context.now),
            Action::Copy => Some(Item::Copy),
        };
        match item {
            Some(Item::Puzzle(daily)) => {
                Effect::open(PuzzleScreen::new(PuzzleSource::Daily(daily), context))
            }
            Some(Item::Copy) => share(self.day(), context),
            Some(Item::Calendar) => Effect::instead(Calendar::at(self.day())),
            Some(Item::Back) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for DailyScreen {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let (text, day, dailies) = (frame.text, self.day(), &context.progress().dailies);
        let entry = |item| {
            MenuEntry::new(match item {
                Item::Puzzle(daily) => {
                    format!(
                        "{} {}",
                        text.attempt_mark(dailies.attempt(daily)),
                        text.listed_daily(daily)
                    )
                }
                Item::Copy => text.copy_result().into(),
                Item::Calendar => text.calendar().into(),
                Item::Back => text.back().into(),
            })
        };
        let entries: Vec<MenuEntry> = self.items(context).into_iter().map(entry).collect();
        let legend = self
            .result(context)
            .has_a_result()
            .then(|| text.daily_legend());
        let notes = [text.streak_note(dailies, day, today())]
            .into_iter()
            .chain(legend);
        let body = frame.bars(None, &Vec::from_iter(notes.map(Message::aside)));
        let title = context.named(format!("{} · {day}", text.daily_title(day)));
        self.menu.draw_titled(&title, &entries, body, frame);
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        let result = self.result(context);
        if matches!(event, Event::Refresh { .. }) && result != self.seen {
            // After the last puzzle comes the row that copies the result.
            let done = result
                .attempts
                .iter()
                .take_while(|attempt| !attempt.is_open());
            self.menu.select(done.count());
            self.seen = result;
        }
        Effect::None
    }
}
