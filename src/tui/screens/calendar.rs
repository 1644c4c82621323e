//! A month of daily puzzles, from which any day so far can be played.

use chrono::{Datelike, Months, NaiveDate, TimeDelta};
use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::daily::DailyScreen;
use super::{Controls, Effect, Screen};
use crate::coach::puzzle::daily::FIRST_DAY;
use crate::session::today;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Gesture, Keys, Priority};
use crate::tui::widgets::{Message, first_in_view};

/// A day's columns with its three marks, and in a narrow window without them.
const DAY_WIDTHS: [u16; 2] = [8, 3];

pub struct Calendar {
    day: NaiveDate,
}

impl Calendar {
    pub fn at(day: NaiveDate) -> Self {
        Self { day }
    }

    fn go_to(&mut self, day: Option<NaiveDate>) {
        self.day = day.unwrap_or(self.day).max(FIRST_DAY).min(today());
    }

    fn draw_day(&self, day: NaiveDate, area: Rect, context: &Context, frame: &mut Frame) {
        let (result, theme) = (context.progress().dailies.on(day), frame.theme);
        let is_playable = (FIRST_DAY..=today()).contains(&day);
        let style = match (day == self.day, result.keeps_streak, is_playable) {
            (true, ..) => theme.selected,
            (_, true, _) => theme.good.underlined(),
            (.., true) => Style::new(),
            _ => theme.faint,
        };
        let pointer = if day == self.day { '▸' } else { ' ' };
        let marks = if result.has_a_result() {
            frame.text.day_marks(result)
        } else {
            String::new()
        };
        let words = [
            Span::styled(pointer.to_string(), theme.focus),
            Span::styled(format!("{:2}", day.day()), style),
            Span::styled(
                format!(" {marks}"),
                if result.keeps_streak {
                    theme.good
                } else {
                    Style::new()
                },
            ),
        ];
        // In the narrowest window the last column has room only for its number.
        let skipped = usize::from(area.width < DAY_WIDTHS[1]);
        frame.widget(Line::from_iter(words.into_iter().skip(skipped)), area);
        if is_playable {
            frame.button(area, Gesture::ClickItem(day.day0() as usize));
        }
        if day == self.day {
            frame.focus_on(area.as_position());
        }
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Days(isize),
    MonthBack,
    MonthOn,
    Open,
    /// With the day of the month, from zero.
    Point(usize),
    Click(usize),
}

impl Controls for Calendar {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        let arrows = Binding::several("←↑↓→").word(Text::key_choose, Priority::Essential);
        keys.list(&[arrows.help(Text::help_calendar)]);
        keys.bind(
            keys::ENTER
                .word(Text::key_select, Priority::Essential)
                .help(Text::help_select),
            Action::Open,
        );
        keys.bind(keys::SPACE, Action::Open);
        keys.read(|gesture| match gesture {
            Gesture::Key(KeyCode::PageUp) => Some(Action::MonthBack),
            Gesture::Key(KeyCode::PageDown) => Some(Action::MonthOn),
            Gesture::PointAtItem(day) => Some(Action::Point(day)),
            Gesture::ClickItem(day) => Some(Action::Click(day)),
            _ => gesture
                .direction()
                .map(|(down, right)| Action::Days(7 * down + right)),
        });
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Effect {
        self.go_to(match action {
            Action::Days(days) => self.day.checked_add_signed(TimeDelta::days(days as i64)),
            Action::MonthBack => self.day.checked_sub_months(Months::new(1)),
            Action::MonthOn => self.day.checked_add_months(Months::new(1)),
            Action::Point(day) | Action::Click(day) => self.day.with_day0(day as u32),
            Action::Open => None,
        });
        match action {
            Action::Open | Action::Click(_) => Effect::instead(DailyScreen::of(
                Some(self.day).filter(|&day| day != today()),
            )),
            _ => Effect::None,
        }
    }
}

impl Screen for Calendar {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let (text, theme, dailies) = (frame.text, frame.theme, &context.progress().dailies);
        let has_room = frame.window().width >= 7 * DAY_WIDTHS[0] + 4 && frame.window().height >= 16;
        let about = if has_room {
            text.daily_legend()
        } else {
            text.day_in_words(dailies.on(self.day))
        };
        let body = frame.bars(
            None,
            &[text.both_streaks(dailies, today()), about].map(Message::aside),
        );

        let first = self.day.with_day(1).unwrap_or(self.day);
        let place = |day: NaiveDate| (first.weekday().num_days_from_monday() + day.day0()) as u16;
        let days: Vec<NaiveDate> = first
            .iter_days()
            .take(first.num_days_in_month().into())
            .collect();
        let weeks = days.last().map_or(0, |&last| place(last) / 7 + 1);
        let (width, pitch) = (
            DAY_WIDTHS[usize::from(!has_room)],
            1 + u16::from(body.height >= 16),
        );
        let area = body.centered(
            Constraint::Length(7 * width + 4 * u16::from(has_room)),
            Constraint::Length(weeks * pitch + 3),
        );
        let grid = if has_room {
            frame.panel(&context.named(text.month(self.day)), area)
        } else {
            frame.widget(
                Line::styled(text.month(self.day), theme.strong).centered(),
                area,
            );
            Rect {
                y: area.y + 1,
                height: area.height.saturating_sub(1),
                ..area
            }
        };
        let cell = |column: u16, row: u16| {
            Rect::new(grid.x + column * width, grid.y + row, width, 1).intersection(grid)
        };
        for (column, name) in (0..).zip(text.short_weekdays().split(',')) {
            frame.widget(
                Line::styled(format!(" {name}"), theme.faint),
                cell(column, 0),
            );
        }
        let shown = (grid.height.saturating_sub(1) / pitch).min(weeks);
        let top = first_in_view((place(self.day) / 7).into(), shown.into(), weeks.into()) as u16;
        for day in days {
            if let Some(week) = (place(day) / 7)
                .checked_sub(top)
                .filter(|&week| week < shown)
            {
                self.draw_day(
                    day,
                    cell(place(day) % 7, (week + 1) * pitch),
                    context,
                    frame,
                );
            }
        }
    }
}
