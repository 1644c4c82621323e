//! Three marks: on the classic board, a side's fourth mark takes away its oldest.

use super::three_by_three as set;
use super::{BadSetup, Cell, IllegalMove, Line, Mark, Outcome, Play, Ruleset, setup};

const BOARD: Ruleset = Ruleset::CLASSIC;
/// The same position this many times is a draw.
const REPETITIONS: usize = 3;

/// One side's marks, oldest first, as decimal digits from 1 to 9 in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Queue(u16);

impl Queue {
    /// Above any [`Self::code`].
    pub const CODES: usize = 1000;

    pub fn code(self) -> usize {
        self.0.into()
    }

    #[must_use]
    pub fn with(self, index: usize) -> Self {
        Self(self.0 % 100 * 10 + index as u16 + 1)
    }

    /// Its marks as a set. A missing digit is a zero, whose bit is shifted out.
    pub fn cells(self) -> u16 {
        (1 << (self.0 / 100) | 1 << (self.0 / 10 % 10) | 1 << (self.0 % 10)) >> 1
    }

    fn leaving(self) -> Option<usize> {
        usize::from(self.0 / 100).checked_sub(1)
    }
}

/// The mover's marks, and then the other side's.
pub type Queues = [Queue; 2];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThreeMarks {
    now: Queues,
    earlier: Vec<Queues>,
    is_repeated: bool,
    /// O can have begun only in a position that was set up.
    is_begun_by_o: bool,
}

impl ThreeMarks {
    /// Each side's marks are given oldest first.
    pub fn set_up(marks: &[(Cell, Mark)], to_move: Mark) -> Result<Self, BadSetup> {
        let of = |side| marks.iter().filter(move |&&(_, mark)| mark == side);
        if of(Mark::X).count().max(of(Mark::O).count()) > 3 {
            return Err(BadSetup::TooManyMarks);
        }
        let queue = |side| {
            of(side).fold(Queue::default(), |queue, &(cell, _)| {
                queue.with(BOARD.index(cell))
            })
        };
        let to_move = setup::turn(to_move, |side| set::has_line(queue(side).cells()))?;
        Ok(Self {
            now: [to_move, to_move.other()].map(queue),
            is_begun_by_o: to_move == Mark::O,
            ..Self::default()
        })
    }

    pub fn marks_by_age(&self) -> Vec<(Cell, Mark)> {
        let of = |mark| {
            let digits = [100, 10, 1].map(|place| self.queue(mark).code() / place % 10);
            digits
                .into_iter()
                .filter_map(move |digit| Some((BOARD.cell(digit.checked_sub(1)?), mark)))
        };
        of(Mark::X).chain(of(Mark::O)).collect()
    }
    pub fn queues(&self) -> Queues {
        self.now
    }

    fn queue(&self, mark: Mark) -> Queue {
        self.now[usize::from(mark != self.to_move())]
    }

    /// The mark that goes when this side next moves.
    pub fn leaving(&self, mark: Mark) -> Option<Cell> {
        self.queue(mark).leaving().map(|index| BOARD.cell(index))
    }

    /// The lines that `mark` would have after its next mark went here, whether or not it is free.
    pub fn lines_completed(&self, cell: Cell, mark: Mark) -> Vec<Line> {
        set::lines(self.queue(mark).with(BOARD.index(cell)).cells()).collect()
    }

    pub fn is_leaving(&self, cell: Cell) -> bool {
        self.outcome().is_none()
            && [Mark::X, Mark::O]
                .iter()
                .any(|&mark| self.leaving(mark) == Some(cell))
    }
}

impl Play for ThreeMarks {
    fn to_move(&self) -> Mark {
        Mark::after(self.earlier.len() + usize::from(self.is_begun_by_o))
    }

    fn outcome(&self) -> Option<Outcome> {
        if set::has_line(self.now[1].cells()) {
            return Some(Outcome::Win(self.to_move().other()));
        }
        self.is_repeated.then_some(Outcome::Draw)
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let holds = |&mark: &Mark| {
            BOARD.contains(cell) && self.queue(mark).cells() >> BOARD.index(cell) & 1 != 0
        };
        [Mark::X, Mark::O].into_iter().find(holds)
    }

    fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        self.check_is_free(BOARD.grid(), cell)
    }

    fn place(&mut self, cell: Cell) {
        let [own, other] = self.now;
        self.earlier.push(self.now);
        self.now = [other, own.with(BOARD.index(cell))];
        let same_turn = self.earlier.iter().rev().skip(1).step_by(2);
        self.is_repeated =
            same_turn.filter(|&&queues| queues == self.now).count() + 1 >= REPETITIONS;
    }

    fn final_lines(&self) -> Vec<Line> {
        set::lines(self.now[1].cells()).collect()
    }
}
