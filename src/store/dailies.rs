//! How each day's puzzles went, and the streaks that follow from that.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use crate::coach::puzzle::daily::Daily;
use crate::formats::Cause;

/// Marks a day that counts for the streak, in the file.
const KEPT: char = '+';
/// An older file has only the length of its streak, and none can be longer than this.
const MAX_CARRIED: usize = 3660;

/// How far the player has come with one puzzle. The last three are results, and final.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attempt {
    #[default]
    Untried,
    /// A wrong move or a nudge has used up the first try.
    Tried,
    FirstTry,
    Later,
    Shown,
}

impl Attempt {
    const LETTERS: [(Self, char); 5] = [
        (Self::Untried, '.'),
        (Self::Tried, 't'),
        (Self::FirstTry, '1'),
        (Self::Later, '2'),
        (Self::Shown, 's'),
    ];

    pub fn is_open(self) -> bool {
        matches!(self, Self::Untried | Self::Tried)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyEvent {
    /// A wrong move, or a nudge.
    Stumbled,
    /// A puzzle is on time if it was opened on its own day.
    SawSolution {
        is_on_time: bool,
    },
    Finished {
        is_on_time: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DayResult {
    /// The easiest first.
    pub attempts: [Attempt; 3],
    /// Whether one of them got its result on time.
    pub keeps_streak: bool,
}

impl DayResult {
    pub fn has_a_result(self) -> bool {
        self.attempts.iter().any(|attempt| !attempt.is_open())
    }

    fn parse(text: &str) -> Option<Self> {
        let attempt = |letter| Some(Attempt::LETTERS.iter().find(|&&(_, own)| own == letter)?.0);
        let letters = text.strip_suffix(KEPT).unwrap_or(text).chars();
        Some(Self {
            attempts: letters
                .map(attempt)
                .collect::<Option<Vec<_>>>()?
                .try_into()
                .ok()?,
            keeps_streak: text.ends_with(KEPT),
        })
    }

    fn stored(self) -> String {
        let letters = self
            .attempts
            .map(|attempt| Attempt::LETTERS[attempt as usize].1);
        letters
            .into_iter()
            .chain(self.keeps_streak.then_some(KEPT))
            .collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dailies(BTreeMap<NaiveDate, DayResult>);

impl Dailies {
    pub fn on(&self, day: NaiveDate) -> DayResult {
        self.0.get(&day).copied().unwrap_or_default()
    }

    pub fn attempt(&self, daily: Daily) -> Attempt {
        self.on(daily.day).attempts[daily.difficulty as usize]
    }

    pub(super) fn add(&mut self, daily: Daily, event: DailyEvent) {
        let day = self.0.entry(daily.day).or_default();
        if let DailyEvent::SawSolution { is_on_time } | DailyEvent::Finished { is_on_time } = event
        {
            day.keeps_streak |= is_on_time;
        }
        let attempt = &mut day.attempts[daily.difficulty as usize];
        *attempt = match (*attempt, event) {
            (result, _) if !result.is_open() => result,
            (_, DailyEvent::Stumbled) => Attempt::Tried,
            (_, DailyEvent::SawSolution { .. }) => Attempt::Shown,
            (Attempt::Untried, DailyEvent::Finished { .. }) => Attempt::FirstTry,
            (_, DailyEvent::Finished { .. }) => Attempt::Later,
        };
    }

    /// The days in a row. A day does not break them until it is over, and a traveller may have had tomorrow.
    pub fn streak(&self, today: NaiveDate) -> u32 {
        let tomorrow = today.succ_opt().unwrap_or(today);
        let days = self.0.range(..=tomorrow).rev();
        let mut kept = days
            .filter(|(_, result)| result.keeps_streak)
            .map(|(&day, _)| day)
            .peekable();
        let Some(&last) = kept.peek().filter(|&&last| (today - last).num_days() <= 1) else {
            return 0;
        };
        let in_a_row = kept
            .zip(back_from(last))
            .take_while(|(kept, day)| kept == day);
        in_a_row.count() as u32
    }

    pub fn best_streak(&self) -> u32 {
        let kept = self.0.iter().filter(|(_, result)| result.keeps_streak);
        let days: Vec<NaiveDate> = kept.map(|(&day, _)| day).collect();
        let streaks = days.chunk_by(|day, next| day.succ_opt() == Some(*next));
        streaks.map(<[_]>::len).max().unwrap_or(0) as u32
    }

    /// Takes over the streak of a file that has no days.
    pub(super) fn carry_over(&mut self, last: NaiveDate, streak: u32) {
        for day in back_from(last).take(MAX_CARRIED.min(streak as usize)) {
            self.0.entry(day).or_default().keeps_streak = true;
        }
    }

    pub(super) fn parse(stored: BTreeMap<String, String>) -> Result<Self, Cause> {
        let entry = |(day, result): (String, String)| {
            Ok((
                day.parse().map_err(|_| Cause::bad_value("dailies", &day))?,
                DayResult::parse(&result).ok_or_else(|| Cause::bad_value(&day, &result))?,
            ))
        };
        stored
            .into_iter()
            .map(entry)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub(super) fn stored(&self) -> BTreeMap<String, String> {
        self.0
            .iter()
            .map(|(day, result)| (day.to_string(), result.stored()))
            .collect()
    }
}

fn back_from(day: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    std::iter::successors(Some(day), NaiveDate::pred_opt)
}
