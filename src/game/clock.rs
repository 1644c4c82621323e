//! A game's two clocks. They never read the system time: callers pass in how much has elapsed.

use std::fmt;
use std::time::Duration;

use crate::rules::Mark;

const MAX_MINUTES: f64 = 600.0;
const MAX_INCREMENT: f64 = 600.0;
/// The computer takes this part of its time for a move.
const MOVES_TO_PLAN_FOR: u32 = 20;
/// What it keeps back for the move to reach the board.
const RESERVE: Duration = Duration::from_millis(25);

/// The time that each side starts with, and what it gains with each move. Both are whole
/// milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    /// What the menu offers.
    pub const USUAL: [Self; 5] = [
        Self::new(1, 1),
        Self::new(3, 2),
        Self::new(5, 3),
        Self::new(10, 5),
        Self::new(30, 10),
    ];

    const fn new(minutes: u64, seconds: u64) -> Self {
        Self {
            base: Duration::from_secs(60 * minutes),
            increment: Duration::from_secs(seconds),
        }
    }

    /// The time at the start, and the increment.
    pub fn parts(self) -> [Duration; 2] {
        [self.base, self.increment]
    }

    /// `MINUTES+SECONDS`, or the minutes alone. Either may have a fraction.
    pub fn parse(text: &str) -> Option<Self> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let time = |number: &str, most: f64, unit: f64| {
            let number: f64 = number.trim().parse().ok()?;
            (0.0..=most)
                .contains(&number)
                .then(|| Duration::from_millis((number * unit).round() as u64))
        };
        Some(Self {
            base: time(minutes, MAX_MINUTES, 60_000.0).filter(|base| !base.is_zero())?,
            increment: time(seconds, MAX_INCREMENT, 1000.0)?,
        })
    }

    /// Reads a time control as [`Self::parse`] does, or `off`.
    pub fn parse_setting(text: &str) -> Option<Option<Self>> {
        if text.eq_ignore_ascii_case("off") {
            Some(None)
        } else {
            Self::parse(text).map(Some)
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Six places tell any two milliseconds apart.
        let minutes = (self.base.as_millis() as f64 / 60_000.0 * 1e6).round() / 1e6;
        write!(
            f,
            "{minutes}+{}",
            self.increment.as_millis() as f64 / 1000.0
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    /// X's and O's.
    pub left: [Duration; 2],
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self {
            control,
            left: [control.base; 2],
        }
    }

    pub fn left(&self, mark: Mark) -> Duration {
        self.left[mark as usize]
    }

    /// Returns whether any time is left.
    pub fn spend(&mut self, mark: Mark, time: Duration) -> bool {
        self.left[mark as usize] = self.left(mark).saturating_sub(time);
        !self.left(mark).is_zero()
    }

    pub fn credit_move(&mut self, mark: Mark) {
        self.left[mark as usize] = self.left(mark).saturating_add(self.control.increment);
    }

    /// Takes back the increment of a move that is undone, but never a player's last second.
    pub fn debit_move(&mut self, mark: Mark) {
        let last_second = self.left(mark).min(Duration::from_secs(1));
        self.left[mark as usize] = self
            .left(mark)
            .saturating_sub(self.control.increment)
            .max(last_second);
    }

    /// How long the computer may think about a move.
    pub fn allowance(&self, mark: Mark) -> Duration {
        let share = self.left(mark) / MOVES_TO_PLAN_FOR + self.control.increment * 3 / 4;
        share.min(self.left(mark) / 2).saturating_sub(RESERVE)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_time_control_is_read_as_people_write_it() {
        for (text, read) in [("5+3", "5+3"), (" 10 ", "10+0"), ("0.5 + 0.25", "0.5+0.25")] {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), read);
        }
        for bad in [
            "", "0+5", "-1+0", "5+", "5+3+1", "nan", "inf+0", "601", "1+601", "5:00",
        ] {
            assert_eq!(TimeControl::parse(bad), None, "{bad}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn what_is_written_is_read_back(base in 1..36_000_000u64, increment in 0..600_000u64) {
            let [base, increment] = [base, increment].map(Duration::from_millis);
            let control = TimeControl { base, increment };
            prop_assert_eq!(TimeControl::parse(&control.to_string()), Some(control));
        }
    }
}
