//! The daily puzzles and their calendar in the plain mode.

use std::io;

use chrono::{Datelike, NaiveDate};

use super::{Mode, Plain};
use crate::coach::puzzle::daily::Daily;
use crate::session::{PuzzleSource, today};

impl Plain<'_> {
    pub(super) fn daily(&mut self, typed: &str) -> io::Result<()> {
        match typed {
            "" => self.open_day(today()),
            _ => match self.text().typed_day(typed, today()) {
                Ok(day) => self.open_day(day),
                Err(complaint) => self.say(&complaint),
            },
        }
    }

    /// Lists a day's puzzles, and poses the first that has no result, or else the first.
    pub(super) fn open_day(&mut self, day: NaiveDate) -> io::Result<()> {
        let (text, dailies) = (self.text(), self.progress().dailies);
        let listed = |daily| {
            format!(
                "{}, {}",
                text.listed_daily(daily),
                text.attempt(dailies.attempt(daily))
            )
        };
        self.say_all(
            self.store
                .players()
                .name()
                .map(|name| text.playing_as(name)),
        )?;
        self.say(&format!("{}, {day}", text.daily_title(day)))?;
        self.say_all(Daily::all_of(day).map(listed))?;
        self.say_all(
            Some(text.streak_note(&dailies, day, today())).filter(|note| !note.is_empty()),
        )?;
        let first = Daily::all_of(day).min_by_key(|&daily| !dailies.attempt(daily).is_open());
        first.map_or(Ok(()), |daily| self.open(PuzzleSource::Daily(daily)))
    }

    pub(super) fn share_day(&mut self, day: NaiveDate) -> io::Result<()> {
        let dailies = self.progress().dailies;
        self.say(&self.text().shared_result(&dailies, day, today(), true))
    }

    /// The day whose puzzle is on the board.
    pub(super) fn day_being_solved(&self) -> Option<NaiveDate> {
        match &self.mode {
            Mode::Solving(solving) => match solving.source() {
                PuzzleSource::Daily(daily) => Some(daily.day),
                _ => None,
            },
            _ => None,
        }
    }

    /// `month` is empty for this one, or else as `2026-10`.
    pub(super) fn calendar(&mut self, month: &str) -> io::Result<()> {
        let (text, dailies) = (self.text(), self.progress().dailies);
        let first = match month {
            "" => Ok(today().with_day(1).unwrap_or(today())),
            _ => text.typed_day(&format!("{month}-1"), today()),
        };
        let first = match first {
            Ok(first) => first,
            Err(complaint) => return self.say(&complaint),
        };
        let days = first.iter_days().take(first.num_days_in_month().into());
        let lines: Vec<String> = days
            .filter(|&day| dailies.on(day).has_a_result())
            .map(|day| format!("{day}: {}", text.day_in_words(dailies.on(day))))
            .collect();
        self.say(&text.month(first))?;
        self.say_all(lines.is_empty().then(|| text.nothing_this_month().into()))?;
        self.say_all(lines)?;
        self.say(&text.both_streaks(&dailies, today()))
    }
}
