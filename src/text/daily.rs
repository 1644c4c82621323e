//! The daily puzzles, their results and their calendar.

use chrono::{Datelike, NaiveDate};

use super::Text;
use crate::coach::puzzle::daily::{self, Daily};
use crate::store::{Attempt, Dailies, DayResult};

phrases! {
    daily_row => "Daily puzzles", "每日三题";
    daily_row_done(marks: &str) => "Daily: done {marks}", "每日三题：已做 {marks}";
    daily_number(number: usize) => "Daily {number}", "第 {number} 期";
    daily_listed(difficulty: &str, game: &str) => "{difficulty}: {game}", "{difficulty}：{game}";
    daily_streak(days: u32) => "Days in a row: {days}.", "已经连续 {days} 天。";
    best_streak(days: u32) => "Best: {days}.", "最多连续 {days} 天。";
    keeps_the_streak => "Finish any one today to keep your streak.", "今天做完任意一题，就算连续。";
    mends_no_streak => "A past day does not count for the streak.", "补做以前的题不算连续。";
    first_try => "first try", "一次做对";
    later => "solved later", "后来做对";
    shown => "shown", "看了答案";
    not_done => "not done", "没做";
    your_result(result: &str) => "Your result: {result}.", "成绩：{result}。";
    share_line(number: usize, marks: &str) => "noughts daily {number}: {marks}", "noughts 每日三题第 {number} 期：{marks}";
    with_streak(line: &str, days: u32) => "{line}, streak {days}", "{line}，连续 {days} 天";
    copy_result => "Copy the result", "复制成绩";
    help_copy_result => "Copy the day's result, which gives no answer away", "复制这一天的成绩，不会泄露答案";
    calendar => "Calendar", "日历";
    help_calendar => "Choose a day; Page Up and Page Down turn the month", "选一天；Page Up 和 Page Down 翻月";
    months => "January,February,March,April,May,June,July,August,September,October,November,December", "1,2,3,4,5,6,7,8,9,10,11,12";
    month_of_year(month: &str, year: u32) => "{month} {year}", "{year} 年 {month} 月";
    short_weekdays => "Mo,Tu,We,Th,Fr,Sa,Su", "一,二,三,四,五,六,日";
    no_such_daily(first: &str, last: &str) => "There are daily puzzles for the days from {first} to {last}.", "每日三题只有从 {first} 到 {last} 的。";
    nothing_this_month => "No daily puzzle was done in this month.", "这个月没有做过每日三题。";
    days_running(days: u32) => "{days} days in a row", "连续 {days} 天";
    word_calendar => "the results of the daily puzzles in a month, and the streaks", "每日三题在一个月里的成绩，以及连续的天数";
}

impl Text {
    pub fn attempt(self, attempt: Attempt) -> &'static str {
        match attempt {
            Attempt::Untried | Attempt::Tried => self.not_done(),
            Attempt::FirstTry => self.first_try(),
            Attempt::Later => self.later(),
            Attempt::Shown => self.shown(),
        }
    }

    pub fn attempt_mark(self, attempt: Attempt) -> char {
        match attempt {
            Attempt::Untried | Attempt::Tried => '·',
            Attempt::FirstTry => '●',
            Attempt::Later => '◐',
            Attempt::Shown => '○',
        }
    }

    pub fn day_marks(self, result: DayResult) -> String {
        String::from_iter(result.attempts.map(|attempt| self.attempt_mark(attempt)))
    }

    pub fn day_in_words(self, result: DayResult) -> String {
        result
            .attempts
            .map(|attempt| self.attempt(attempt))
            .join(self.list_gap())
    }

    pub fn daily_legend(self) -> String {
        let explained =
            |attempt| format!("{} {}", self.attempt_mark(attempt), self.attempt(attempt));
        [Attempt::FirstTry, Attempt::Later, Attempt::Shown]
            .map(explained)
            .join("   ")
    }

    pub fn daily_title(self, day: NaiveDate) -> String {
        self.daily_number(daily::number(day).unwrap_or(0))
    }

    pub fn listed_daily(self, daily: Daily) -> String {
        let game = self.game_name(daily.puzzle().position.kind());
        self.daily_listed(self.difficulty(daily.difficulty), &game)
    }

    /// The line to pass on. It has words in place of the marks for a reader that may know only ASCII.
    pub fn shared_result(
        self,
        dailies: &Dailies,
        day: NaiveDate,
        today: NaiveDate,
        is_ascii: bool,
    ) -> String {
        let result = dailies.on(day);
        let marks = if is_ascii {
            self.day_in_words(result)
        } else {
            self.day_marks(result)
        };
        let line = self.share_line(daily::number(day).unwrap_or(0), &marks);
        match dailies.streak(today) {
            0 => line,
            days => self.with_streak(&line, days),
        }
    }

    /// What a day's puzzles can do for the streak, or have done.
    pub fn streak_note(self, dailies: &Dailies, day: NaiveDate, today: NaiveDate) -> String {
        let streak = dailies.streak(today);
        match (dailies.on(day).keeps_streak, day == today) {
            (true, _) => self.daily_streak(streak),
            (false, false) => self.mends_no_streak().into(),
            (false, true) if streak == 0 => String::new(),
            (false, true) => {
                self.sentences([self.daily_streak(streak), self.keeps_the_streak().into()])
            }
        }
    }

    /// For a puzzle that has just been finished.
    pub fn daily_outcome(self, dailies: &Dailies, daily: Daily, today: NaiveDate) -> String {
        let result = self.your_result(self.attempt(dailies.attempt(daily)));
        self.sentences([result, self.streak_note(dailies, daily.day, today)])
    }

    pub fn both_streaks(self, dailies: &Dailies, today: NaiveDate) -> String {
        self.sentences([
            self.daily_streak(dailies.streak(today)),
            self.best_streak(dailies.best_streak()),
        ])
    }

    pub fn month(self, day: NaiveDate) -> String {
        let name = self.months().split(',').nth(day.month0() as usize);
        self.month_of_year(name.unwrap_or_default(), day.year().unsigned_abs())
    }

    /// The day that was typed, or why it has no puzzles.
    pub fn typed_day(self, typed: &str, today: NaiveDate) -> Result<NaiveDate, String> {
        let day = typed.trim().replace(['/', '.'], "-").parse().ok();
        day.filter(|day| (daily::FIRST_DAY..=today).contains(day))
            .ok_or_else(|| self.no_such_daily(&daily::FIRST_DAY.to_string(), &today.to_string()))
    }
}
