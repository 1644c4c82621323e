//! Misère: the classic board, on which whoever makes a line loses.

use super::{Cell, IllegalMove, Line, Mark, Outcome, Play, Position, Ruleset};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Misere(Position);

impl Misere {
    pub fn new() -> Self {
        Self(Position::new(Ruleset::CLASSIC))
    }

    pub fn of(marks: Position) -> Self {
        Self(marks)
    }

    /// The same marks under the classic rule.
    pub fn marks(&self) -> &Position {
        &self.0
    }
}

impl Play for Misere {
    fn to_move(&self) -> Mark {
        self.0.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| match outcome {
            Outcome::Win(maker) => Outcome::Win(maker.other()),
            Outcome::Draw => Outcome::Draw,
        })
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.0.mark_at(cell)
    }

    fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        Ok(self.0.check(cell)?)
    }

    fn place(&mut self, cell: Cell) {
        self.0.place(cell);
    }

    fn final_lines(&self) -> Vec<Line> {
        self.0.winning_lines()
    }
}
