//! What happens without a key: the worker's replies, the store's reports and the passing of time.

use std::time::{Duration, Instant};

use super::{App, PAUSE, Screen};
use crate::session::{Job, Reply, Stage};
use crate::store::{Report, Request};

/// How often the sign of work moves.
const BEAT: Duration = Duration::from_millis(250);
/// Longer than a keyboard waits before it repeats a held key.
const GUARD: Duration = Duration::from_millis(700);

impl App {
    /// The job that the screen is waiting for.
    pub fn wanted(&self) -> Option<Job> {
        match &self.screen {
            Screen::Game => self.playing.wanted(),
            Screen::Review(review) => review.session.wanted(),
            Screen::Puzzle(solving) => solving.wanted(),
            _ => None,
        }
    }

    pub fn receive(&mut self, reply: Reply, now: Instant) {
        match &mut self.screen {
            Screen::Game => {
                if let Reply::Hint(hint) = &reply {
                    self.cursor = hint.cell;
                }
                self.playing.receive(reply);
            }
            Screen::Review(review) => review.session.receive(reply),
            Screen::Puzzle(solving) => {
                if let Reply::Puzzle(puzzle) = &reply {
                    self.cursor = puzzle.position.rules().centre();
                }
                solving.receive(reply);
                if matches!(solving.stage(), Stage::Solved(_)) {
                    self.to_store.push(Request::CountPuzzle);
                }
                self.guard_result(now);
            }
            _ => {}
        }
    }

    pub fn hear_from_store(&mut self, report: Report, now: Instant) {
        match report {
            Report::Stats(stats) => self.stats = stats,
            Report::Games(games, more) => {
                (self.past_games, self.has_more_past_games) = (games, more)
            }
            Report::Problem(problem) => {
                self.problems.push(problem);
                self.problems_since = now;
            }
        }
        self.selected = self.selected.min(self.items().len().saturating_sub(1));
    }

    /// When the screen next changes by itself; none when idle.
    pub fn next_wake(&self) -> Option<Instant> {
        if self.holds_reply() {
            return Some(self.last_input + PAUSE);
        }
        self.wanted()
            .map(|_| self.last_input + BEAT * (self.beats as u32 + 1))
    }

    pub fn tick(&mut self, now: Instant) {
        if now >= self.last_input + PAUSE {
            self.end_pause(now);
        }
        self.beats = now
            .saturating_duration_since(self.last_input)
            .div_duration_f32(BEAT) as usize;
    }

    fn holds_reply(&self) -> bool {
        matches!(self.screen, Screen::Game) && self.playing.has_reply()
    }

    pub(super) fn end_pause(&mut self, now: Instant) {
        if self.holds_reply() {
            self.playing.play_reply();
            self.notice = None;
            self.guard_result(now);
        }
    }

    /// To be called after a move: if it ended the game, its result must be seen.
    pub(super) fn guard_result(&mut self, now: Instant) {
        if self.overlay.is_none() && !self.items().is_empty() {
            (self.selected, self.guarded_until) = (0, now + GUARD);
        }
    }
}
