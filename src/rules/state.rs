//! Any game that we have, behind one small interface.

use std::ops::Deref;

use super::{
    Cell, Choice, Foul, Line, Mark, Misere, MoveError, Outcome, Pattern, Position, Ruleset,
    ThreeMarks, Ultimate, Variant, notation,
};

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GameKind {
    /// A game of k in a row, on any board.
    Line(Ruleset),
    /// Whoever makes a line loses.
    Misere,
    /// A fourth mark takes away the oldest.
    ThreeMarks,
    /// Nine boards in one.
    Ultimate,
    /// Five in a row, with moves that are forbidden to X.
    Renju,
}

impl GameKind {
    /// Tic-tac-toe.
    pub const CLASSIC: Self = Self::Line(Ruleset::CLASSIC);

    /// The game in a row that is played by these rules.
    pub fn of(rules: Ruleset) -> Self {
        if rules.is_renju() {
            Self::Renju
        } else {
            Self::Line(rules)
        }
    }

    /// The game in a word or two for files: `ultimate`, or `6x7 4` and perhaps `exact`.
    pub(crate) fn id(self) -> String {
        match self {
            Self::Line(rules) => {
                let exact = if rules.is_exact() { " exact" } else { "" };
                format!("{}x{} {}{exact}", rules.rows(), rules.cols(), rules.win())
            }
            _ => Variant::of(self).id().into(),
        }
    }

    /// Reads what [`Self::id`] writes.
    pub(crate) fn from_id(id: &str) -> Option<Self> {
        let (size, win, is_exact) = match id.split(' ').collect::<Vec<_>>()[..] {
            [name] => return Some(Variant::from_id(name)?.on(Ruleset::CLASSIC)),
            [size, win] => (size, win, false),
            [size, win, "exact"] => (size, win, true),
            _ => return None,
        };
        let (rows, cols) = notation::size(size)?;
        let rules = Ruleset::new(rows, cols, notation::number(win)?).ok()?;
        Some(Self::Line(rules.with_exact(is_exact)))
    }

    /// Whether it is long enough a game for ten strengths.
    pub fn has_strengths(self) -> bool {
        self.grid().area() > 64
    }

    /// Whether it can begin with swap2.
    pub fn has_swap2(self) -> bool {
        self != Self::Ultimate
            && self.has_strengths()
            && self.grid().win() == 5
            && self.grid().rows().min(self.grid().cols()) >= 5
    }

    /// Whether it is played where the lines cross, with stones, as five in a row is.
    pub fn is_played_with_stones(self) -> bool {
        let grid = self.grid();
        grid.win() >= 5 && grid.rows().min(grid.cols()) >= 9
    }

    /// The rules by which stones on this board can be judged, the commonest first.
    pub fn rules_of_five(self) -> impl Iterator<Item = Self> {
        let grid = self.grid();
        let board = Ruleset::new(grid.rows(), grid.cols(), grid.win()).unwrap_or(grid);
        let renju = (board == Ruleset::GOMOKU).then_some(Self::Renju);
        let rules = [board, board.with_exact(true)]
            .map(Self::Line)
            .into_iter()
            .chain(renju);
        rules.filter(move |_| self.is_played_with_stones())
    }

    /// Whether the digits name cells.
    pub fn has_digits(self) -> bool {
        self.grid().is_classic() || self == Self::Ultimate
    }

    /// The cells that it is played on.
    pub fn grid(self) -> Ruleset {
        match self {
            Self::Line(rules) => rules,
            Self::Misere | Self::ThreeMarks => Ruleset::CLASSIC,
            Self::Ultimate => Ruleset::NINE_BOARDS,
            Self::Renju => Ruleset::RENJU,
        }
    }
}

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

impl IllegalMove {
    /// The same fault, with the cell under another name.
    #[must_use]
    pub fn about(self, name: Cell) -> Self {
        match self {
            Self::Basic(MoveError::OffBoard(_)) => MoveError::OffBoard(name).into(),
            Self::Basic(MoveError::Taken(_)) => MoveError::Taken(name).into(),
            Self::Basic(_) | Self::ChoiceIsDue => self,
            Self::OutsideBoard(_, board) => Self::OutsideBoard(name, board),
            Self::ClosedBoard(_) => Self::ClosedBoard(name),
            Self::Forbidden(_, foul) => Self::Forbidden(name, foul),
        }
    }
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

    /// Whether the mark in a cell goes when its side next moves.
    fn is_leaving(&self, _cell: Cell) -> bool {
        false
    }

    /// The cell that a digit names, counted from zero, to a player whose cursor is on `near`.
    fn digit_cell(&self, index: usize, _near: Cell) -> Cell {
        Ruleset::CLASSIC.cell(index)
    }

    /// What every game asks of a move.
    fn check_is_free(&self, grid: Ruleset, cell: Cell) -> Result<(), IllegalMove> {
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

/// A position of any game. It answers the questions of [`Play`].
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
            GameKind::Line(_) | GameKind::Renju => Self::Line(Position::new(kind.grid())),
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
            Self::Line(position) => GameKind::of(position.rules()),
            Self::Misere(_) => GameKind::Misere,
            Self::ThreeMarks(_) => GameKind::ThreeMarks,
            Self::Ultimate(_) => GameKind::Ultimate,
        }
    }

    /// Makes a move, or changes nothing and says why it is illegal.
    #[cfg(any(test, feature = "internals"))]
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.check(cell)?;
        self.play_as_recorded(cell)
    }

    /// Makes a move that is legal, or forbidden, which loses; or changes nothing and says why not.
    pub fn play_as_recorded(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        match self.check(cell) {
            Ok(()) | Err(IllegalMove::Forbidden(..)) => {}
            Err(illegal) => return Err(illegal),
        }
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
        let cells = (self.kind() == GameKind::Renju).then(|| Ruleset::RENJU.cells());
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

    /// The moves that win at once.
    pub fn winning_moves(&self) -> impl Iterator<Item = Cell> + '_ {
        self.legal_moves()
            .filter(|&cell| self.after(cell).outcome() == Some(Outcome::Win(self.to_move())))
    }

    /// The position after a move known to be legal.
    #[must_use]
    pub fn after(&self, cell: Cell) -> Self {
        self.clone().after_all(&[cell])
    }

    /// The position after moves known to be legal.
    #[must_use]
    pub fn after_all(mut self, moves: &[Cell]) -> Self {
        for &cell in moves {
            let played = self.play_as_recorded(cell);
            debug_assert_eq!(played, Ok(()));
        }
        self
    }
}

impl Deref for State {
    type Target = dyn Play;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Line(game) => game,
            Self::Misere(game) => game,
            Self::ThreeMarks(game) => game,
            Self::Ultimate(game) => game,
        }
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
