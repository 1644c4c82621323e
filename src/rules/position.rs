use super::{BadSetup, Cell, DIRECTIONS, Foul, Line, Mark, Move, Ray, Ruleset, renju, setup};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This mark made a line.
    Win(Mark),
    /// The board filled without a line.
    Draw,
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The board has no such cell.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell holds a mark.
    #[error("{0} is already taken")]
    Taken(Cell),
}

/// Why a set of marks is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A mark is off the board or on another mark.
    #[error(transparent)]
    Placement(MoveError),
    /// The players cannot have taken turns.
    #[error("X must have as many marks as O, or one more")]
    Counts,
    /// A line was complete before the last move.
    #[error("play went on after a line was complete")]
    PlayedOn,
}

/// The marks on a board. It holds no history.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Ruleset,
    marks: [Option<Mark>; Ruleset::MAX_CELLS],
    count: usize,
    to_move: Mark,
    outcome: Option<Outcome>,
    /// The forbidden move with which X lost.
    foul: Option<(Cell, Foul)>,
}

impl Position {
    /// The empty board.
    pub fn new(rules: Ruleset) -> Self {
        Self {
            rules,
            marks: [None; Ruleset::MAX_CELLS],
            count: 0,
            to_move: Mark::X,
            outcome: None,
            foul: None,
        }
    }

    /// The position after these moves, X first.
    ///
    /// # Errors
    /// At the first illegal move.
    pub fn from_moves(rules: Ruleset, moves: &[Cell]) -> Result<Self, MoveError> {
        let mut position = Self::new(rules);
        moves.iter().try_for_each(|&cell| position.play(cell))?;
        Ok(position)
    }

    /// The position that holds these marks, given in any order.
    ///
    /// # Errors
    /// If the marks overlap, leave the board, or could not have been played in turn.
    pub fn from_marks(
        rules: Ruleset,
        marks: impl IntoIterator<Item = (Cell, Mark)>,
    ) -> Result<Self, SetupError> {
        let mut position = Self::new(rules);
        for (cell, mark) in marks {
            position.check(cell).map_err(SetupError::Placement)?;
            position.marks[rules.index(cell)] = Some(mark);
            position.count += 1;
        }
        if position
            .marks()
            .filter(|&(_, mark)| mark == Mark::O)
            .count()
            != position.count / 2
        {
            return Err(SetupError::Counts);
        }
        position.to_move = Mark::after(position.count);
        if position.has_line() {
            let mover = position.to_move().other();
            let could_be_last = |cell: Cell| {
                let mut before = position.clone();
                before.marks[rules.index(cell)] = None;
                !before.has_line()
            };
            if !position
                .marks()
                .any(|(cell, mark)| mark == mover && could_be_last(cell))
            {
                return Err(SetupError::PlayedOn);
            }
            position.outcome = Some(Outcome::Win(mover));
        } else {
            position.end_if_stuck();
        }
        Ok(position)
    }

    /// Any marks on different cells of the board, with either side to move.
    pub(crate) fn set_up(
        rules: Ruleset,
        marks: &[(Cell, Mark)],
        to_move: Mark,
    ) -> Result<Self, BadSetup> {
        let mut position = Self::new(rules);
        for &(cell, mark) in marks {
            position.marks[rules.index(cell)] = Some(mark);
        }
        position.count = marks.len();
        let has_line = |side| {
            marks
                .iter()
                .any(|&(cell, mark)| mark == side && position.completes_line(cell, mark))
        };
        position.to_move = setup::turn(to_move, has_line)?;
        if position.has_line() {
            position.outcome = Some(Outcome::Win(position.to_move.other()));
        } else {
            position.end_if_stuck();
        }
        Ok(position)
    }

    /// The board that this position is on.
    pub fn rules(&self) -> Ruleset {
        self.rules
    }

    /// The mark in a cell; none for a cell that is empty or off the board.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        if self.rules.contains(cell) {
            self.marks[self.rules.index(cell)]
        } else {
            None
        }
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Mark {
        self.to_move
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The cells that can be played, in reading order; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells_open_to(self.to_move)
    }

    /// The cells that `mark` could play if it were its turn.
    pub(crate) fn cells_open_to(&self, mark: Mark) -> impl Iterator<Item = Cell> + '_ {
        self.free_cells()
            .filter(move |&cell| self.foul_at(cell, mark).is_none())
    }

    /// Forbidden ones too; none once the game is over.
    pub(crate) fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules.cells().filter(|&cell| self.check(cell).is_ok())
    }

    /// Why `mark` may not play on a free cell, if it may not.
    pub(crate) fn foul_at(&self, cell: Cell, mark: Mark) -> Option<Foul> {
        if !self.rules.is_renju() || mark != Mark::X {
            return None;
        }
        renju::foul(cell, &|cell, direction| self.ray(cell, direction, mark))
    }

    pub(crate) fn foul(&self) -> Option<(Cell, Foul)> {
        self.foul
    }

    pub(crate) fn ray(&self, cell: Cell, direction: usize, mark: Mark) -> Ray {
        Ray::through(self.rules, cell, direction, mark, |other| {
            self.mark_at(other)
        })
    }

    /// Places the mark of the side to move.
    ///
    /// # Errors
    /// If the move is illegal, in which case nothing changes.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check(cell)?;
        let mark = self.to_move();
        self.foul = self.foul_at(cell, mark).map(|foul| (cell, foul));
        self.marks[self.rules.index(cell)] = Some(mark);
        self.count += 1;
        self.to_move = mark.other();
        if self.foul.is_some() {
            self.outcome = Some(Outcome::Win(mark.other()));
        } else if self.completes_line(cell, mark) {
            self.outcome = Some(Outcome::Win(mark));
        } else {
            self.end_if_stuck();
        }
        Ok(())
    }

    /// Makes a move of a record. A line that is complete keeps the game over.
    pub(crate) fn follow(&mut self, played: Move) -> Result<(), MoveError> {
        played
            .cell()
            .map_or(Ok(()), |cell| self.check_is_free(cell))?;
        self.overlook_foul();
        match played {
            Move::At(cell) if self.outcome.is_none() => self.play(cell),
            _ => self.put(played),
        }
    }

    /// Places a mark or passes, and judges nothing.
    pub(crate) fn put(&mut self, played: Move) -> Result<(), MoveError> {
        if let Move::At(cell) = played {
            self.check_is_free(cell)?;
            self.marks[self.rules.index(cell)] = Some(self.to_move);
            self.count += 1;
        }
        self.to_move = self.to_move.other();
        Ok(())
    }

    pub(crate) fn overlook_foul(&mut self) {
        if self.foul.take().is_some() {
            self.outcome = None;
            self.end_if_stuck();
        }
    }

    /// A full board is a draw. In renju nobody passes, so X loses if it has only forbidden cells.
    fn end_if_stuck(&mut self) {
        if self.count == self.rules.area() {
            self.outcome = Some(Outcome::Draw);
        } else if self.rules.is_renju() && self.legal_moves().next().is_none() {
            self.outcome = Some(Outcome::Win(Mark::O));
        }
    }

    pub(crate) fn check(&self, cell: Cell) -> Result<(), MoveError> {
        match self.outcome {
            Some(_) => Err(MoveError::GameOver),
            None => self.check_is_free(cell),
        }
    }

    fn check_is_free(&self, cell: Cell) -> Result<(), MoveError> {
        if !self.rules.contains(cell) {
            Err(MoveError::OffBoard(cell))
        } else if self.mark_at(cell).is_some() {
            Err(MoveError::Taken(cell))
        } else {
            Ok(())
        }
    }

    /// The position after a move known to be legal.
    pub(crate) fn after(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        let played = next.play(cell);
        debug_assert_eq!(played, Ok(()));
        next
    }

    pub(crate) fn move_count(&self) -> usize {
        self.count
    }

    pub(crate) fn empty_count(&self) -> usize {
        self.rules.area() - self.count
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.rules
            .cells()
            .filter_map(|cell| Some((cell, self.mark_at(cell)?)))
    }

    /// The free cells at which `mark` would win at once, in reading order.
    pub(crate) fn winning_cells(&self, mark: Mark) -> impl Iterator<Item = Cell> + '_ {
        self.free_cells()
            .filter(move |&cell| self.completes_line(cell, mark))
    }

    /// The legal moves that stop a win on the opponent's next move.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Cell> + '_ {
        self.winning_cells(self.to_move.other())
            .filter(|&cell| self.foul_at(cell, self.to_move).is_none())
    }

    /// The winning lines through `cell`, supposing that it holds `mark`.
    pub(crate) fn lines_completed(
        &self,
        cell: Cell,
        mark: Mark,
    ) -> impl Iterator<Item = Line> + '_ {
        let rules = self.rules;
        (0..DIRECTIONS.len()).filter_map(move |direction| {
            let run = |sign: isize| {
                (1..)
                    .map_while(|steps| rules.grid().step(cell, direction, sign * steps))
                    .take_while(|&next| self.mark_at(next) == Some(mark))
                    .count()
            };
            let behind = run(-1);
            let len = behind + 1 + run(1);
            let wins = len == rules.win() || (len > rules.win() && !rules.is_exact_for(mark));
            let start = rules.grid().step(cell, direction, -(behind as isize))?;
            wins.then_some(Line {
                start,
                direction,
                len,
            })
        })
    }

    /// The lines that won the game.
    pub(crate) fn winning_lines(&self) -> Vec<Line> {
        if self.outcome.is_none() {
            return Vec::new();
        }
        let starting_at = |(cell, mark)| {
            self.lines_completed(cell, mark)
                .filter(move |line| line.start == cell)
        };
        self.marks().flat_map(starting_at).collect()
    }

    /// The lines with which `mark` could still win.
    pub(crate) fn open_lines(&self, mark: Mark) -> impl Iterator<Item = Line> + '_ {
        self.rules.lines().filter(move |line| {
            let holds_own = |steps| {
                self.rules
                    .grid()
                    .step(line.start, line.direction, steps)
                    .is_some_and(|cell| self.mark_at(cell) == Some(mark))
            };
            let too_long =
                self.rules.is_exact_for(mark) && (holds_own(-1) || holds_own(line.len as isize));
            !too_long
                && line
                    .cells()
                    .all(|cell| self.mark_at(cell) != Some(mark.other()))
        })
    }

    fn completes_line(&self, cell: Cell, mark: Mark) -> bool {
        self.lines_completed(cell, mark).next().is_some()
    }

    fn has_line(&self) -> bool {
        self.marks()
            .any(|(cell, mark)| self.completes_line(cell, mark))
    }
}
