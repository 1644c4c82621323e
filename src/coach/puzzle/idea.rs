//! The idea behind a puzzle, read from its position and its first right move.

use super::{Puzzle, Task};
use crate::ai::forks;
use crate::rules::{Cell, Position, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// The move wins at once.
    Finish,
    /// It makes two threats.
    Fork,
    /// It makes one threat, and after the block a fork follows.
    ThreatThenFork,
    /// It makes one threat, with more than one move still to prepare.
    ThreatFirst,
    /// It makes no threat yet.
    QuietMove,
    Block,
    StopFork,
    /// The opponent had no threat and no fork yet.
    DefendEarly,
    MostLines,
    NeverLose,
    /// Misère: the opponent is left with nothing but lines to make.
    RunOut,
    KeepRoom,
    /// Three marks: it matters which marks go.
    OldestGoes,
    /// Ultimate: it matters where the opponent is sent.
    Sending,
}

impl Puzzle {
    pub(crate) fn idea(&self, right: Cell) -> Idea {
        match (&self.position, self.task) {
            (_, Task::MostLines) => Idea::MostLines,
            (_, Task::Survive) => Idea::NeverLose,
            (State::Misere(_), Task::WinIn(_)) => Idea::RunOut,
            (State::Misere(_), _) => Idea::KeepRoom,
            (_, Task::WinIn(1)) => Idea::Finish,
            (State::ThreeMarks(_), _) => Idea::OldestGoes,
            (State::Ultimate(_), _) => Idea::Sending,
            (State::Line(position), Task::WinIn(moves)) => match position
                .after(right)
                .winning_cells(position.to_move())
                .count()
            {
                0 => Idea::QuietMove,
                1 if moves == 3 => Idea::ThreatThenFork,
                1 => Idea::ThreatFirst,
                _ => Idea::Fork,
            },
            (State::Line(position), _) => defence(position),
        }
    }
}

fn defence(position: &Position) -> Idea {
    let other = position.to_move().other();
    if position.winning_cells(other).next().is_some() {
        Idea::Block
    } else if !forks(position, other).is_empty() {
        Idea::StopFork
    } else {
        Idea::DefendEarly
    }
}
