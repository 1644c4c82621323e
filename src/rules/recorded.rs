//! Moves as records have them, which need not be moves that could be played here.

use std::fmt;

use super::{Cell, IllegalMove, MoveError, Setup, State};

/// It may hold a cell's name in place of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<C = Cell> {
    At(C),
    Pass,
}

impl<C> Move<C> {
    /// The cell that it takes, if any.
    pub fn cell(self) -> Option<C> {
        match self {
            Self::At(cell) => Some(cell),
            Self::Pass => None,
        }
    }

    pub fn map<D>(self, change: impl FnOnce(C) -> D) -> Move<D> {
        self.cell().map(change).map_or(Move::Pass, Move::At)
    }
}

impl From<Cell> for Move {
    fn from(cell: Cell) -> Self {
        Self::At(cell)
    }
}

impl<C: fmt::Display> fmt::Display for Move<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(cell) => cell.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl State {
    /// The position as its players saw it, if they went on after a foul.
    #[must_use]
    pub fn with_foul_overlooked(mut self) -> Self {
        if let Self::Line(position) = &mut self {
            position.overlook_foul();
        }
        self
    }

    /// Makes a move of a record, or changes nothing and says why it cannot be one. In five in a row
    /// play may go on after a foul, which then does not count, and after a five, which still does.
    pub fn follow(&mut self, played: Move) -> Result<(), IllegalMove> {
        let has_stones = self.kind().is_played_with_stones();
        match (&mut *self, played) {
            (Self::Line(position), _) if has_stones => Ok(position.follow(played)?),
            (_, Move::At(cell)) => self.play_as_recorded(cell),
            (state, Move::Pass) if state.outcome().is_some() => Err(MoveError::GameOver.into()),
            (state, Move::Pass) => {
                let mut setup = Setup::of(state);
                setup.to_move = setup.to_move.other();
                *state = setup.state().expect("the same marks make a position");
                Ok(())
            }
        }
    }

    /// As [`Self::follow`], but in five in a row it does not judge the move, which is most of the
    /// work. Afterwards only the marks and the turn are right.
    pub fn follow_unjudged(&mut self, played: Move) -> Result<(), IllegalMove> {
        let has_stones = self.kind().is_played_with_stones();
        match self {
            Self::Line(position) if has_stones => Ok(position.put(played)?),
            _ => self.follow(played),
        }
    }

    /// The position after moves that are known to follow.
    #[must_use]
    pub fn following(mut self, moves: &[Move]) -> Self {
        for &played in moves {
            let followed = self.follow(played);
            debug_assert_eq!(followed, Ok(()));
        }
        self
    }
}
