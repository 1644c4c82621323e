//! A position of any game given by its marks, whether or not play could reach it.

use std::fmt;

use super::{
    Cell, GameKind, Mark, Misere, Position, Ruleset, State, ThreeMarks, Ultimate, notation,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub kind: GameKind,
    /// In three marks, each side's oldest first.
    pub marks: Vec<(Cell, Mark)>,
    /// Ignored if a side has a line: that side moved last.
    pub to_move: Mark,
    /// In ultimate, the small board that must be played in, if it is open.
    pub board: Option<usize>,
}

/// Why marks make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadSetup {
    /// Off the board, or on another mark.
    Misplaced(Cell),
    BothHaveLines,
    /// In three marks, a side has more than three.
    TooManyMarks,
}

/// Whose turn it is, given which sides have a line.
pub(super) fn turn(wanted: Mark, has_line: impl Fn(Mark) -> bool) -> Result<Mark, BadSetup> {
    match (has_line(wanted), has_line(wanted.other())) {
        (true, true) => Err(BadSetup::BothHaveLines),
        (true, false) => Ok(wanted.other()),
        (false, _) => Ok(wanted),
    }
}

impl Setup {
    pub fn of(state: &State) -> Self {
        let kind = state.kind();
        let marks = match state {
            State::ThreeMarks(game) => game.marks_by_age(),
            _ => kind
                .grid()
                .cells()
                .filter_map(|cell| Some((cell, state.mark_at(cell)?)))
                .collect(),
        };
        let board = match state {
            State::Ultimate(game) => game.only_board(),
            _ => None,
        };
        Self {
            kind,
            marks,
            to_move: state.to_move(),
            board,
        }
    }

    /// The position as text that its turned and mirrored copies share.
    pub fn canonical(&self) -> String {
        (0..self.kind.grid().symmetries())
            .map(|symmetry| self.reflected(symmetry).to_string())
            .min()
            .unwrap_or_default()
    }

    /// Its image under one of the grid's symmetries, with the marks in a fixed order.
    pub(super) fn reflected(&self, symmetry: usize) -> Self {
        let classic = Ruleset::CLASSIC.grid();
        let reflect_board = |board| classic.index(classic.reflect(classic.cell(board), symmetry));
        let mut copy = Self {
            board: self.board.map(reflect_board),
            ..self.clone()
        };
        for (cell, _) in &mut copy.marks {
            *cell = self.kind.grid().reflect(*cell, symmetry);
        }
        // In three marks the order is the marks' age.
        if self.kind != GameKind::ThreeMarks {
            copy.marks.sort_by_key(|&(cell, _)| cell);
        }
        copy
    }

    /// Puts a mark on a cell, or empties it.
    pub fn put(&mut self, cell: Cell, mark: Option<Mark>) {
        self.marks.retain(|&(other, _)| other != cell);
        self.marks.extend(mark.map(|mark| (cell, mark)));
    }

    pub fn state(&self) -> Result<State, BadSetup> {
        let grid = self.kind.grid();
        let mut is_taken = vec![false; grid.area()];
        for &(cell, _) in &self.marks {
            if !grid.contains(cell) || std::mem::replace(&mut is_taken[grid.index(cell)], true) {
                return Err(BadSetup::Misplaced(cell));
            }
        }
        let position = |rules| Position::set_up(rules, &self.marks, self.to_move);
        Ok(match self.kind {
            GameKind::Line(rules) => State::Line(position(rules)?),
            GameKind::Misere => State::Misere(Misere::of(position(Ruleset::CLASSIC)?)),
            GameKind::ThreeMarks => {
                State::ThreeMarks(ThreeMarks::set_up(&self.marks, self.to_move)?)
            }
            GameKind::Ultimate => {
                State::Ultimate(Ultimate::set_up(&self.marks, self.to_move, self.board)?)
            }
        })
    }

    /// Reads what `Display` writes: `x h8 i8, o a1, next o`, and in ultimate perhaps `, board 5`.
    pub fn parse(kind: GameKind, text: &str) -> Option<Self> {
        let mut setup = Self::of(&State::new(kind));
        for part in text.split([',', ';']) {
            match part.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["next", mark] => setup.to_move = Mark::named(mark)?,
                ["board", number] => {
                    setup.board = Some(
                        notation::number(number)?
                            .checked_sub(1)
                            .filter(|&board| board < 9)?,
                    );
                }
                [mark, ref cells @ ..] => {
                    for cell in cells {
                        setup.marks.push((cell.parse().ok()?, Mark::named(mark)?));
                    }
                }
            }
        }
        Some(setup)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for side in [Mark::X, Mark::O] {
            write!(f, "{}", side.id())?;
            for (cell, _) in self.marks.iter().filter(|&&(_, mark)| mark == side) {
                write!(f, " {cell}")?;
            }
            write!(f, ", ")?;
        }
        write!(f, "next {}", self.to_move.id())?;
        self.board
            .map_or(Ok(()), |board| write!(f, ", board {}", board + 1))
    }
}
