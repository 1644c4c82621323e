//! Any game that we have, behind one small interface.

use super::{
    Cell, Foul, GameKind, Grid, Line, Mark, Misere, Move, MoveError, Outcome, Pattern, Position,
    Spot, ThreeMarks, Ultimate,
};

/// Why a move is illegal, in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    Basic(MoveError),
    /// The move must be made in this other small board.
    OutsideBoard(Cell, usize),
    ClosedBoard(Cell),
    Forbidden(Cell, Foul),
    /// In swap2, a side must be chosen before the next move.
    ChoiceIsDue,
}

impl From<MoveError> for IllegalMove {
    fn from(error: MoveError) -> Self {
        Self::Basic(error)
    }
}

/// The rules of one game.
pub trait Play {
    /// Whose turn it is, or would be if the game were not over.
    fn to_move(&self) -> Mark;

    /// How the game ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The mark in a cell; none if it is empty or off the board.
    fn mark_at(&self, cell: Cell) -> Option<Mark>;

    /// Why a move is illegal, if it is.
    fn check(&self, cell: Cell) -> Result<(), IllegalMove>;

    /// Makes a move known to be legal, or a forbidden one, which loses.
    fn place(&mut self, cell: Cell);

    /// The lines that ended the game.
    fn final_lines(&self) -> Vec<Line>;

    /// What every game asks of a move.
    fn check_is_free(&self, grid: Grid, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            Err(MoveError::GameOver.into())
        } else if !grid.contains(cell) {
            Err(MoveError::OffBoard(cell).into())
        } else if self.mark_at(cell).is_some() {
            Err(MoveError::Taken(cell).into())
        } else {
            Ok(())
        }
    }
}

/// A position of any game.
///
/// A move of a game is made by [`Self::play`], and one of a record, which may break the rules, by
/// [`Self::follow`]. Both can fail. [`Self::after`] and [`Self::after_all`] look ahead along moves that
/// are known to be legal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the games are those of `GameKind`")]
pub enum State {
    Line(Position),
    Misere(Misere),
    ThreeMarks(ThreeMarks),
    Ultimate(Ultimate),
}

impl State {
    /// The start of a game.
    pub fn new(kind: GameKind) -> Self {
        match kind {
            GameKind::Line(rules) => Self::Line(Position::new(rules)),
            GameKind::Misere => Self::Misere(Misere::new()),
            GameKind::ThreeMarks => Self::ThreeMarks(ThreeMarks::default()),
            GameKind::Ultimate => Self::Ultimate(Ultimate::START),
        }
    }

    /// Whether it is the empty board, with X to move.
    pub fn is_start(&self) -> bool {
        *self == Self::new(self.kind())
    }

    /// Which game it is a position of.
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Line(position) => GameKind::Line(position.rules()),
            Self::Misere(_) => GameKind::Misere,
            Self::ThreeMarks(_) => GameKind::ThreeMarks,
            Self::Ultimate(_) => GameKind::Ultimate,
        }
    }

    fn rules(&self) -> &dyn Play {
        match self {
            Self::Line(game) => game,
            Self::Misere(game) => game,
            Self::ThreeMarks(game) => game,
            Self::Ultimate(game) => game,
        }
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Mark {
        self.rules().to_move()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.rules().outcome()
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.rules().mark_at(cell)
    }

    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        self.rules().check(cell)
    }

    /// The lines that ended the game.
    pub(crate) fn final_lines(&self) -> Vec<Line> {
        self.rules().final_lines()
    }

    /// Whether the mark in a cell goes when its side next moves.
    pub fn is_leaving(&self, cell: Cell) -> bool {
        matches!(self, Self::ThreeMarks(game) if game.is_leaving(cell))
    }

    /// The cell that a digit names, counted from zero, to a player whose cursor is on `near`.
    pub fn digit_cell(&self, index: usize, near: Cell) -> Cell {
        match self {
            Self::Ultimate(game) => game.digit_cell(index, near),
            _ => self.kind().grid().cell(index),
        }
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal, or forbidden in renju. Nothing has then changed.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.check(cell)?;
        match self {
            Self::Line(game) => game.place(cell),
            Self::Misere(game) => game.place(cell),
            Self::ThreeMarks(game) => game.place(cell),
            Self::Ultimate(game) => game.place(cell),
        }
        Ok(())
    }

    /// The legal moves in reading order; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + '_ {
        self.kind()
            .grid()
            .cells()
            .filter(|&cell| self.check(cell).is_ok())
    }

    /// The cells that are forbidden to the side to move.
    pub fn forbidden_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let cells = (self.kind() == GameKind::RENJU).then(|| self.kind().grid().cells());
        cells
            .into_iter()
            .flatten()
            .filter(|&cell| matches!(self.check(cell), Err(IllegalMove::Forbidden(..))))
    }

    /// The forbidden move that ended the game.
    pub(crate) fn foul(&self) -> Option<(Cell, Foul)> {
        match self {
            Self::Line(position) => position.foul(),
            _ => None,
        }
    }

    /// What `mark` would make on a free cell, in five in a row.
    pub(crate) fn pattern(&self, cell: Cell, mark: Mark) -> Option<Pattern> {
        match self {
            Self::Line(position) => Pattern::of(position, cell, mark),
            _ => None,
        }
    }

    /// The lines that `mark` would make on a free cell; in ultimate, those of its small board.
    pub(crate) fn lines_completed(&self, cell: Cell, mark: Mark) -> Vec<Line> {
        match self {
            Self::Line(position) => position.lines_completed(cell, mark).collect(),
            Self::ThreeMarks(game) => game.lines_completed(cell, mark),
            Self::Ultimate(game) => game.lines_completed(Spot::of(cell), mark),
            // A line wins nothing there.
            Self::Misere(_) => Vec::new(),
        }
    }

    /// The moves that win at once.
    pub fn winning_moves(&self) -> impl Iterator<Item = Cell> + '_ {
        self.legal_moves()
            .filter(|&cell| self.after(cell).outcome() == Some(Outcome::Win(self.to_move())))
    }

    /// The position after a move known to be legal.
    #[must_use]
    pub fn after(&self, cell: Cell) -> Self {
        self.after_all(&[cell])
    }

    /// The position after moves that are known to be legal, or to [follow](Self::follow) in a record.
    #[must_use]
    pub fn after_all<M: Copy + Into<Move>>(&self, moves: &[M]) -> Self {
        let mut state = self.clone();
        for &played in moves {
            let followed = state.follow(played.into());
            debug_assert_eq!(followed, Ok(()));
        }
        state
    }
}

impl Play for Position {
    fn to_move(&self) -> Mark {
        Self::to_move(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        Self::outcome(self)
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Self::mark_at(self, cell)
    }

    fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        Self::check(self, cell)?;
        match self.foul_at(cell, self.to_move()) {
            Some(foul) => Err(IllegalMove::Forbidden(cell, foul)),
            None => Ok(()),
        }
    }

    fn place(&mut self, cell: Cell) {
        let played = self.play(cell);
        debug_assert_eq!(played, Ok(()));
    }

    fn final_lines(&self) -> Vec<Line> {
        self.winning_lines()
    }
}
