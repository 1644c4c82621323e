//! A line of play that goes onto the board a move at a time, and then comes off again.

use std::time::{Duration, Instant};

/// How long each move is shown; the last is shown twice as long.
const BEAT: Duration = Duration::from_millis(900);

#[derive(Default)]
pub struct Playout {
    length: usize,
    moves: usize,
    next_at: Option<Instant>,
}

impl Playout {
    /// A line of `length` moves, of which the first appears at `at`.
    pub fn new(length: usize, at: Instant) -> Self {
        Self {
            length,
            moves: 0,
            next_at: (length > 0).then_some(at),
        }
    }

    /// The part of the line that is on the board.
    pub fn shown<'a, T>(&self, line: &'a [T]) -> &'a [T] {
        &line[..self.moves.min(line.len())]
    }

    pub fn next_change(&self) -> Option<Instant> {
        self.next_at
    }

    pub fn tick(&mut self, now: Instant) {
        if self.next_at.is_none_or(|at| now < at) {
            return;
        }
        if self.moves == self.length {
            *self = Self::default();
        } else {
            self.moves += 1;
            self.next_at = Some(
                now + if self.moves == self.length {
                    2 * BEAT
                } else {
                    BEAT
                },
            );
        }
    }
}
