//! Which game is played, and the names that flags, files and menus have for it.

use std::fmt;

use super::{Choice, Grid, Ruleset, notation};

/// A game whatever its board, as `--variant` and the files name it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    /// k in a row. Only this has a choice of board.
    #[default]
    Standard,
    Misere,
    ThreeMarks,
    Ultimate,
    Renju,
}

impl Choice for Variant {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Standard, "standard"),
        (Self::Misere, "misere"),
        (Self::ThreeMarks, "three-marks"),
        (Self::Ultimate, "ultimate"),
        (Self::Renju, "renju"),
    ];
}

impl Variant {
    /// The one game that it names; none for the standard game, which needs a board.
    pub fn fixed_game(self) -> Option<GameKind> {
        match self {
            Self::Standard => None,
            Self::Misere => Some(GameKind::Misere),
            Self::ThreeMarks => Some(GameKind::ThreeMarks),
            Self::Ultimate => Some(GameKind::Ultimate),
            Self::Renju => Some(GameKind::RENJU),
        }
    }

    /// The game on this board, if it has a choice, and otherwise on its own.
    pub fn on(self, board: Ruleset) -> GameKind {
        self.fixed_game().unwrap_or(GameKind::Line(board))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GameKind {
    /// A game of k in a row, on any board. Renju is one.
    Line(Ruleset),
    /// Whoever makes a line loses.
    Misere,
    /// A fourth mark takes away the oldest.
    ThreeMarks,
    /// Nine boards in one.
    Ultimate,
}

impl Default for GameKind {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl GameKind {
    /// Tic-tac-toe.
    pub const CLASSIC: Self = Self::Line(Ruleset::CLASSIC);
    pub const FOUR: Self = Self::Line(Ruleset::FOUR);
    /// Five or more in a row.
    pub const GOMOKU: Self = Self::Line(Ruleset::GOMOKU);
    pub const EXACTLY_FIVE: Self = Self::Line(Ruleset::GOMOKU.with_exact(true));
    pub const RENJU: Self = Self::Line(Ruleset::RENJU);

    /// The games that have a name of their own, in the order of the chooser.
    pub const NAMED: [(Self, &str); 7] = [
        (Self::CLASSIC, "classic"),
        (Self::Ultimate, "ultimate"),
        (Self::ThreeMarks, "three-marks"),
        (Self::Misere, "misere"),
        (Self::FOUR, "four"),
        (Self::GOMOKU, "gomoku"),
        (Self::RENJU, "renju"),
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        let mut named = Self::NAMED.into_iter();
        Some(named.find(|(_, own)| own.eq_ignore_ascii_case(name))?.0)
    }

    pub fn name(self) -> Option<&'static str> {
        let (_, name) = Self::NAMED.into_iter().find(|&(kind, _)| kind == self)?;
        Some(name)
    }

    /// How a stored file names it: by its name, or else as `6x7 4`.
    pub(crate) fn key(self) -> String {
        self.name().map(String::from).unwrap_or_else(|| {
            let (grid, exact) = (self.grid(), if self.is_exact() { " exact" } else { "" });
            format!(
                "{}x{} {}{exact}",
                grid.rows(),
                grid.cols(),
                self.line_length()
            )
        })
    }

    /// The named game some steps on, or the first if this one has no name.
    #[must_use]
    pub fn next_named(self, steps: isize) -> Self {
        let here = Self::NAMED.iter().position(|&(kind, _)| kind == self);
        let next = here.map_or(0, |here| {
            (here as isize + steps).rem_euclid(Self::NAMED.len() as isize)
        });
        Self::NAMED[next as usize].0
    }

    pub fn variant(self) -> Variant {
        match self {
            Self::Line(rules) if rules.is_renju() => Variant::Renju,
            Self::Line(_) => Variant::Standard,
            Self::Misere => Variant::Misere,
            Self::ThreeMarks => Variant::ThreeMarks,
            Self::Ultimate => Variant::Ultimate,
        }
    }

    /// The board of the standard game; none for a game that has no choice.
    pub fn board(self) -> Option<Ruleset> {
        self.ruleset().filter(|rules| !rules.is_renju())
    }

    /// Reads what `Display` writes.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (size, win, is_exact) = match text.split(' ').collect::<Vec<_>>()[..] {
            [variant] => return Some(Variant::from_id(variant)?.on(Ruleset::CLASSIC)),
            [size, win] => (size, win, false),
            [size, win, "exact"] => (size, win, true),
            _ => return None,
        };
        let (rows, cols) = notation::size(size)?;
        let rules = Ruleset::new(rows, cols, notation::number(win)?).ok()?;
        Some(Self::Line(rules.with_exact(is_exact)))
    }

    /// None unless it is a game of k in a row.
    pub fn ruleset(self) -> Option<Ruleset> {
        match self {
            Self::Line(rules) => Some(rules),
            Self::Misere | Self::ThreeMarks | Self::Ultimate => None,
        }
    }

    /// The cells that it is played on.
    pub fn grid(self) -> Grid {
        match self {
            Self::Line(rules) => rules.grid(),
            Self::Misere | Self::ThreeMarks => Ruleset::CLASSIC.grid(),
            Self::Ultimate => Grid::NINE_BOARDS,
        }
    }

    /// How many make a line, of marks or in ultimate also of boards.
    pub fn line_length(self) -> usize {
        self.ruleset().unwrap_or(Ruleset::CLASSIC).win()
    }

    /// Whether a line that is too long fails to win, for both sides.
    pub fn is_exact(self) -> bool {
        self.ruleset().is_some_and(Ruleset::is_exact)
    }

    /// Whether it is long enough a game for ten strengths.
    pub fn has_strengths(self) -> bool {
        self.grid().area() > 64
    }

    /// Whether it can begin with swap2.
    pub fn has_swap2(self) -> bool {
        self.has_strengths() && self.line_length() == 5 && self.grid().shorter_side() >= 5
    }

    /// Whether it is played where the lines cross, with stones, as five in a row is.
    pub fn is_played_with_stones(self) -> bool {
        self.line_length() >= 5 && self.grid().shorter_side() >= 9
    }

    /// The number by which the move with this index is known. A child counts its own moves on 3×3,
    /// and on any other board both sides' are counted, as clubs and their records do.
    pub fn move_number(self, index: usize) -> usize {
        if self.grid().is_classic() {
            index / 2 + 1
        } else {
            index + 1
        }
    }

    /// The rules by which stones on this board can be judged, the commonest first.
    pub fn rules_of_five(self) -> impl Iterator<Item = Self> {
        let grid = self.grid();
        let board = Ruleset::new(grid.rows(), grid.cols(), self.line_length()).ok();
        let rules = if self.is_played_with_stones() {
            board
        } else {
            None
        };
        let renju = (board == Some(Ruleset::GOMOKU)).then_some(Self::RENJU);
        rules
            .into_iter()
            .flat_map(|board| [board, board.with_exact(true)])
            .map(Self::Line)
            .chain(renju)
    }

    /// Whether the digits name cells.
    pub fn has_digits(self) -> bool {
        self.grid().is_classic() || self == Self::Ultimate
    }
}

/// Writes it in a word or two, for files: `ultimate`, or `6x7 4` and perhaps `exact`.
impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(board) = self.board() else {
            return f.write_str(self.variant().id());
        };
        let exact = if board.is_exact() { " exact" } else { "" };
        write!(
            f,
            "{}x{} {}{exact}",
            board.rows(),
            board.cols(),
            board.win()
        )
    }
}
