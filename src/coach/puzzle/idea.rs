//! The idea behind a puzzle, read from its position and its first right move.

use super::{Puzzle, Rule, Task};
use crate::ai::{self, Reason, forks};
use crate::engine::Value;
use crate::engine::evaluation::Evaluation;
use crate::rules::{Cell, Line, Pattern, Position, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// The move wins at once.
    Finish,
    /// It makes two threats.
    Fork,
    OpenFour,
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
    /// Renju: a four whose block is forbidden.
    ForbiddenBlock,
    /// Classic: the rule of the lessons that applies.
    Rule(Rule),
}

/// A move that cannot be stopped, and the lines that it threatens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Threat {
    Fork(Vec<Line>),
    /// In renju, the cell that would block it is forbidden.
    ForbiddenBlock(Cell, Vec<Line>),
}

impl Threat {
    pub fn of(position: &State, cell: Cell) -> Option<Self> {
        matches!(position, State::Line(_)).then_some(())?;
        match ai::analyst(position).explain(cell, Evaluation::Estimate(0)) {
            (Reason::Traps(block), lines) => Some(Self::ForbiddenBlock(block, lines)),
            // A block that also forks is explained as a block.
            (Reason::Forks | Reason::Blocks, _) => {
                let lines = ai::fork(position, cell);
                (!lines.is_empty()).then_some(Self::Fork(lines))
            }
            _ => None,
        }
    }

    /// Whether it is one row of marks that can be completed at either end.
    pub fn is_open_row(&self) -> bool {
        matches!(self.lines(), [a, b] if a.direction == b.direction && a.start.distance(b.start) == 1)
    }

    pub fn lines(&self) -> &[Line] {
        let (Self::Fork(lines) | Self::ForbiddenBlock(_, lines)) = self;
        lines
    }
}

impl Puzzle {
    pub(crate) fn idea(&self, right: Cell) -> Idea {
        match (&self.position, self.task) {
            (_, Task::MostLines) => Idea::MostLines,
            (_, Task::Survive) => match self.rule() {
                Some((rule, moves)) if moves.contains(&right) => Idea::Rule(rule),
                _ => Idea::NeverLose,
            },
            (State::Misere(_), Task::WinIn(_) | Task::Keep(Value::Win)) => Idea::RunOut,
            (State::Misere(_), _) => Idea::KeepRoom,
            _ if self.position.winning_moves().any(|cell| cell == right) => Idea::Finish,
            _ if matches!(
                Threat::of(&self.position, right),
                Some(Threat::ForbiddenBlock(..))
            ) =>
            {
                Idea::ForbiddenBlock
            }
            (State::ThreeMarks(_), _) => Idea::OldestGoes,
            (State::Ultimate(_), _) => Idea::Sending,
            (State::Line(position), task @ (Task::WinIn(_) | Task::Keep(Value::Win))) => {
                match position
                    .after(right)
                    .winning_cells(position.to_move())
                    .count()
                {
                    0 => Idea::QuietMove,
                    1 if task == Task::WinIn(3) => Idea::ThreatThenFork,
                    1 => Idea::ThreatFirst,
                    _ if Pattern::of(position, right, position.to_move())
                        == Some(Pattern::OpenFour) =>
                    {
                        Idea::OpenFour
                    }
                    _ => Idea::Fork,
                }
            }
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
