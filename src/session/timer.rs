//! Times the turn under way, for a game here and for one with a friend alike.

use std::time::{Duration, Instant};

use crate::game::{Game, Seats};

/// A longer gap between ticks means that this machine was asleep, which in a game with a friend is
/// nobody's time.
const MAX_LAP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default)]
pub struct TurnTimer {
    /// The last tick, while the timer runs.
    since: Option<Instant>,
    /// The time that has passed, and that the game's clock has not been charged with.
    uncharged: Duration,
}

impl TurnTimer {
    /// Counts the time since the last tick, and runs on if `runs` and the game's clock is going.
    /// Returns whether it was running.
    pub fn tick(&mut self, game: &Game, now: Instant, runs: bool) -> bool {
        let since = self.since.take();
        if time_left(game).is_some() {
            let lap = since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since));
            let has_slept = matches!(game.seats, Seats::Friend { .. }) && lap > MAX_LAP;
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
    Some(game.clock.filter(|_| !game.is_over())?.left(game.turn()))
}
