//! The one thing to say of a wrong answer, read from the position and from the play that refutes it.

use super::{Puzzle, Task};
use crate::ai;
use crate::engine::Value;
use crate::rules::{Cell, Line, Outcome, Ruleset, State};

/// A cell here is the opponent's reply, unless it is said to be another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The move lies on only this many lines.
    FewerLines(usize),
    LosesAtOnce,
    AllowsWin(Cell),
    AllowsFork(Cell),
    AllowsForcedWin(Cell),
    /// In three marks: the line would have needed the mark on this cell, which has just gone.
    NeedsOldest(Cell),
    /// The move makes one threat, which is blocked.
    IsBlocked(Cell),
    /// The move does not win at once, as it had to.
    DoesNotWin,
    /// No win in so many moves is left.
    TooSlow(usize, Cell),
    /// No forced win of any length is left.
    LosesTheWin(Cell),
}

impl Puzzle {
    /// What is wrong with a move that `line` refutes.
    pub(crate) fn flaw(&self, cell: Cell, line: &[Cell]) -> Flaw {
        if self.task == Task::MostLines {
            return Flaw::FewerLines(self.lines_through(cell).len());
        }
        let after = self.position.after(cell);
        let is_lost = after.after_all(line).outcome() == Some(Outcome::Win(after.to_move()));
        let Some(&reply) = line.first() else {
            return if is_lost {
                Flaw::LosesAtOnce
            } else {
                Flaw::DoesNotWin
            };
        };
        match (self.task, self.oldest_in_line(cell)) {
            (_, Some(oldest)) => Flaw::NeedsOldest(oldest),
            _ if is_lost && line.len() == 1 => Flaw::AllowsWin(reply),
            _ if is_lost && !ai::fork(&after, reply).is_empty() => Flaw::AllowsFork(reply),
            _ if is_lost => Flaw::AllowsForcedWin(reply),
            (Task::WinIn(1), _) => Flaw::DoesNotWin,
            (Task::WinIn(_) | Task::Keep(Value::Win), _) if is_only_threat(&after, reply) => {
                Flaw::IsBlocked(reply)
            }
            (Task::WinIn(moves), _) => Flaw::TooSlow(moves, reply),
            (Task::Keep(Value::Win), _) => Flaw::LosesTheWin(reply),
            _ => Flaw::AllowsForcedWin(reply),
        }
    }

    /// The lines that the words on a wrong move speak of: the win or the fork that it allows, or the
    /// win that it misses where that is given away.
    pub(crate) fn lines_of_flaw(&self, cell: Cell, line: &[Cell]) -> Vec<Line> {
        let after = self.position.after(cell);
        match (self.flaw(cell, line), line.first()) {
            (Flaw::AllowsWin(reply), _) => after.lines_completed(reply, after.to_move()),
            (Flaw::AllowsFork(reply), _) => ai::fork(&after, reply),
            (Flaw::DoesNotWin, Some(&reply))
                if self.position.winning_moves().any(|win| win == reply) =>
            {
                self.position
                    .lines_completed(reply, self.position.to_move())
            }
            _ => Vec::new(),
        }
    }

    /// In three marks, the mark that goes with this move, if the move would have made a line with it.
    fn oldest_in_line(&self, cell: Cell) -> Option<Cell> {
        let State::ThreeMarks(game) = &self.position else {
            return None;
        };
        let own = self.position.to_move();
        let oldest = game.leaving(own)?;
        let is_own = |other| other == cell || self.position.mark_at(other) == Some(own);
        Ruleset::CLASSIC
            .lines()
            .any(|line| line.contains(oldest) && line.cells().all(is_own))
            .then_some(oldest)
    }
}

/// Whether the side that has just moved would win at this cell and at no other.
fn is_only_threat(after: &State, cell: Cell) -> bool {
    matches!(after, State::Line(position) if position.winning_cells(position.to_move().other()).eq([cell]))
}
