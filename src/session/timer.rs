//! Times the turn under way, for a game here and for one with a friend alike.

use std::time::{Duration, Instant};

use crate::game::Game;

/// A running timer is ticked every second. A gap longer than this means that the program was
/// suspended or the machine asleep, which is nobody's time.
const MAX_LAP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default)]
pub struct TurnTimer {
    /// The last tick, while the timer runs.
    since: Option<Instant>,
    /// The time that has passed, and that the game's clock has not been charged with.
    uncharged: Duration,
}

impl TurnTimer {
    pub fn having_used(uncharged: Duration) -> Self {
        Self {
            since: None,
            uncharged,
        }
    }

    /// Counts the time since the last tick, and runs on if `runs` and the game's clock is going.
    /// Returns whether it was running. `search_time` is how long the computer may have been busy.
    pub fn tick(&mut self, game: &Game, now: Instant, runs: bool, search_time: Duration) -> bool {
        let since = self.since.take();
        if time_left(game).is_some() {
            let lap = since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since));
            let has_slept = lap > MAX_LAP + search_time;
            self.uncharged += if has_slept { Duration::ZERO } else { lap };
            self.since = runs.then_some(now);
        }
        since.is_some()
    }

    pub fn uncharged(&self) -> Duration {
        self.uncharged
    }

    /// Hands over the uncharged time, and counts on from zero.
    pub fn take(&mut self) -> Duration {
        std::mem::take(&mut self.uncharged)
    }

    /// When a clock that had this much left before the uncharged time next shows another second.
    pub fn next_second(&self, left: Duration) -> Option<Instant> {
        let part = match left.saturating_sub(self.uncharged).subsec_nanos() {
            0 => Duration::from_secs(1),
            nanos => Duration::from_nanos(nanos.into()),
        };
        Some(self.since? + part)
    }
}

/// What the clock shows for the player to act; none without a clock, or after the end.
pub fn time_left(game: &Game) -> Option<Duration> {
    if game.is_over() {
        return None;
    }
    Some(game.clock?.left(game.turn()))
}
