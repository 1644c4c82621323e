//! Ultimate: nine small boards in a large one. A move's place on its board names the next board.

use super::three_by_three::{self as set, FULL};
use super::{BadSetup, Cell, Grid, IllegalMove, Line, Mark, Outcome, Play, Ruleset, setup};

/// A cell as one of the small boards and a place on it, both in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    pub(crate) board: u8,
    pub(crate) place: u8,
}

impl Spot {
    pub(crate) fn new(board: usize, place: usize) -> Self {
        Self {
            board: board as u8,
            place: place as u8,
        }
    }

    /// The spot of a cell of the grid.
    pub fn of(cell: Cell) -> Self {
        Self::new(
            cell.row() / 3 * 3 + cell.col() / 3,
            cell.row() % 3 * 3 + cell.col() % 3,
        )
    }

    /// The spot's cell on the whole grid.
    pub fn cell(self) -> Cell {
        let Self { board, place } = self;
        Cell::at(
            (board / 3 * 3 + place / 3).into(),
            (board % 3 * 3 + place % 3).into(),
        )
    }

    /// The spot's number, from 0 to 80.
    pub fn index(self) -> usize {
        usize::from(9 * self.board + self.place)
    }
}

/// Where a move sends the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sending {
    /// None if the board is closed, which frees the opponent to play in any.
    pub board: Option<usize>,
    /// Whether the opponent can then win a board at once.
    pub offers_a_board: bool,
}

/// A position of ultimate tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ultimate {
    /// Each side's marks in each small board, a bit for a cell.
    marks: [[u16; 9]; 2],
    /// For each side, the boards that it has won.
    won: [u16; 2],
    /// The boards that are won or full.
    closed: u16,
    /// The boards in which the next move may be made; none once the game is over.
    playable: u16,
    to_move: Mark,
}

impl Ultimate {
    /// The empty board.
    pub const START: Self = Self {
        marks: [[0; 9]; 2],
        won: [0; 2],
        closed: 0,
        playable: FULL,
        to_move: Mark::X,
    };

    /// Any marks on different cells, with the next move in `board` if that is open.
    pub(crate) fn set_up(
        marks: &[(Cell, Mark)],
        to_move: Mark,
        board: Option<usize>,
    ) -> Result<Self, BadSetup> {
        let mut game = Self::START;
        for &(cell, mark) in marks {
            let spot = Spot::of(cell);
            game.marks[mark as usize][usize::from(spot.board)] |= 1 << spot.place;
        }
        for board in 0..9 {
            for side in 0..2 {
                game.won[side] |= u16::from(set::has_line(game.marks[side][board])) << board;
            }
            game.closed |= u16::from(game.free(board) == 0) << board;
        }
        if game.won[0] & game.won[1] != 0 {
            return Err(BadSetup::BothHaveLines);
        }
        game.closed |= game.won[0] | game.won[1];
        game.to_move = setup::turn(to_move, |side| set::has_line(game.won(side)))?;
        game.playable = match board.filter(|board| game.closed >> board & 1 == 0) {
            _ if set::has_line(game.won(game.to_move.other())) => 0,
            Some(board) => 1 << board,
            None => FULL & !game.closed,
        };
        Ok(game)
    }

    /// A side's marks on a small board.
    pub fn marks(&self, mark: Mark, board: usize) -> u16 {
        self.marks[mark as usize][board]
    }

    /// The empty places on a small board.
    pub fn free(&self, board: usize) -> u16 {
        FULL & !(self.marks[0][board] | self.marks[1][board])
    }

    /// The boards that a side has won.
    pub fn won(&self, mark: Mark) -> u16 {
        self.won[mark as usize]
    }

    /// Who has won a small board.
    pub fn winner(&self, board: usize) -> Option<Mark> {
        [Mark::X, Mark::O]
            .into_iter()
            .find(|&mark| self.won(mark) >> board & 1 != 0)
    }

    /// The boards that are won or full.
    pub fn closed(&self) -> u16 {
        self.closed
    }

    /// The boards in which the next move may be made.
    pub fn playable(&self) -> u16 {
        self.playable
    }

    /// The one board in which the next move must be made, unless there is a choice.
    pub fn only_board(&self) -> Option<usize> {
        self.playable
            .is_power_of_two()
            .then(|| self.playable.trailing_zeros() as usize)
    }

    /// The places at which `mark` would win an open board.
    #[inline]
    pub fn winning_places(&self, mark: Mark, board: usize) -> u16 {
        set::completions(self.marks(mark, board)) & self.free(board)
    }

    /// The legal moves, board by board.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        set::members(self.playable).flat_map(|board| {
            set::members(self.free(board)).map(move |place| Spot::new(board, place))
        })
    }

    /// A move that wins the game at once.
    #[inline]
    pub fn winning_spot(&self) -> Option<Spot> {
        let deciding = set::completions(self.won(self.to_move)) & self.playable;
        set::members(deciding).find_map(|board| {
            Some(Spot::new(
                board,
                set::members(self.winning_places(self.to_move, board)).next()?,
            ))
        })
    }

    /// The position after a legal move.
    #[inline]
    #[must_use]
    pub fn after(mut self, spot: Spot) -> Self {
        let side = self.to_move as usize;
        let board = usize::from(spot.board);
        self.marks[side][board] |= 1 << spot.place;
        if set::has_line(self.marks[side][board]) {
            self.won[side] |= 1 << board;
            self.closed |= 1 << board;
        } else if self.free(board) == 0 {
            self.closed |= 1 << board;
        }
        let sent_to = 1 << spot.place;
        self.playable = match self.closed & sent_to {
            _ if set::has_line(self.won[side]) => 0,
            0 => sent_to,
            _ => FULL & !self.closed,
        };
        self.to_move = self.to_move.other();
        self
    }

    /// The small board that a legal move closes, if it does, and who has then won that board.
    pub fn closing(&self, cell: Cell) -> Option<(usize, Option<Mark>)> {
        let spot = Spot::of(cell);
        let (next, board) = (self.after(spot), spot.board.into());
        (next.closed != self.closed).then(|| (board, next.winner(board)))
    }

    /// Where a move would send the opponent; none if it is illegal or ends the game.
    pub fn sending(&self, cell: Cell) -> Option<Sending> {
        self.check(cell).ok()?;
        let next = self.after(Spot::of(cell));
        let offers_a_board =
            set::members(next.playable).any(|board| next.winning_places(next.to_move, board) != 0);
        next.outcome().is_none().then_some(Sending {
            board: next.only_board(),
            offers_a_board,
        })
    }

    /// The lines of a small board that a mark on this spot would complete, on the whole grid.
    pub(crate) fn lines_completed(&self, spot: Spot, mark: Mark) -> Vec<Line> {
        let board = spot.board.into();
        let on_grid = |line: Line| Line {
            start: Spot::new(board, Ruleset::CLASSIC.index(line.start)).cell(),
            ..line
        };
        set::lines(self.marks(mark, board) | 1 << spot.place)
            .map(on_grid)
            .collect()
    }

    pub fn digit_cell(&self, index: usize, near: Cell) -> Cell {
        Spot::new(
            self.only_board().unwrap_or(Spot::of(near).board.into()),
            index,
        )
        .cell()
    }
}

impl Play for Ultimate {
    fn to_move(&self) -> Mark {
        self.to_move
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let last = self.to_move.other();
        (self.playable == 0).then(|| {
            if set::has_line(self.won(last)) {
                Outcome::Win(last)
            } else {
                Outcome::Draw
            }
        })
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        let spot = Grid::NINE_BOARDS.contains(cell).then(|| Spot::of(cell))?;
        [Mark::X, Mark::O]
            .into_iter()
            .find(|&mark| self.marks(mark, spot.board.into()) >> spot.place & 1 != 0)
    }

    fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        self.check_is_free(Grid::NINE_BOARDS, cell)?;
        match self.only_board() {
            _ if self.playable >> Spot::of(cell).board & 1 != 0 => Ok(()),
            Some(board) => Err(IllegalMove::OutsideBoard(cell, board)),
            None => Err(IllegalMove::ClosedBoard(cell)),
        }
    }

    fn place(&mut self, cell: Cell) {
        *self = self.after(Spot::of(cell));
    }

    /// The winning lines of the large board.
    fn final_lines(&self) -> Vec<Line> {
        set::lines(self.won(self.to_move.other())).collect()
    }
}
