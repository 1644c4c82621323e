//! Moves as records have them, which need not be moves that could be played here.

use std::fmt;

use super::{Cell, IllegalMove, Mark, MoveError, Setup, State};

/// It may hold a cell's name in place of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Makes a move of a record. A forbidden move is made, and loses. In five in a row play may go on
    /// after a foul, which then does not count, and after a five, which still does.
    ///
    /// # Errors
    /// If no record could have the move here, as when its cell is taken. Nothing has then changed.
    pub fn follow(&mut self, played: Move) -> Result<(), IllegalMove> {
        let has_stones = self.kind().is_played_with_stones();
        match (&mut *self, played) {
            (Self::Line(position), _) if has_stones => Ok(position.follow(played)?),
            (_, Move::At(cell)) => self.play(cell),
            (state, Move::Pass) if state.outcome().is_some() => Err(MoveError::GameOver.into()),
            (state, Move::Pass) => {
                let mut setup = Setup::of(state);
                setup.to_move = setup.to_move.other();
                *state = setup.state().expect("the same marks make a position");
                Ok(())
            }
        }
    }
}

/// The marks and the turn, for reading millions of moves. In five in a row it does not judge them,
/// which is most of the work, so it cannot say whether the game is over.
#[derive(Clone, Debug)]
pub struct Unjudged(State);

impl Unjudged {
    pub fn new(start: State) -> Self {
        Self(start)
    }

    /// As [`State::follow`].
    pub fn follow(&mut self, played: Move) -> Result<(), IllegalMove> {
        let has_stones = self.0.kind().is_played_with_stones();
        match &mut self.0 {
            State::Line(position) if has_stones => Ok(position.put(played)?),
            state => state.follow(played),
        }
    }

    pub fn to_move(&self) -> Mark {
        self.0.to_move()
    }

    pub fn setup(&self) -> Setup {
        Setup::of(&self.0)
    }
}
