//! The threes and fours of five in a row, as its players name them.

use super::{Cell, Mark, Position};

/// A five through a cell, and the cells beyond its ends, lie within this many steps of it.
pub const REACH: usize = 5;

/// The cells within reach of a mark in one direction, a bit each, with the mark at bit [`REACH`].
#[derive(Clone, Copy)]
pub struct Ray {
    pub own: u32,
    pub free: u32,
    /// Whether a line of six or more fails to win.
    pub is_exact: bool,
}

impl Ray {
    /// Supposing that `cell` holds `mark`.
    pub fn through(position: &Position, cell: Cell, direction: usize, mark: Mark) -> Self {
        let rules = position.rules();
        let mut ray = Self {
            own: 1 << REACH,
            free: 0,
            is_exact: rules.is_exact(),
        };
        for bit in (0..=2 * REACH).filter(|&bit| bit != REACH) {
            let other = rules.step(cell, direction, bit as isize - REACH as isize);
            match other.map(|other| position.mark_at(other)) {
                Some(None) => ray.free |= 1 << bit,
                Some(Some(found)) if found == mark => ray.own |= 1 << bit,
                _ => {}
            }
        }
        ray
    }

    /// The length of the unbroken line through the mark.
    pub fn run(self) -> u32 {
        (self.own >> REACH).trailing_ones() + (self.own << (32 - REACH)).leading_ones()
    }

    pub fn is_five(self) -> bool {
        self.run() == 5 || (self.run() > 5 && !self.is_exact)
    }

    /// The free cells that can share a five with the mark, at which one more makes `is_wanted`.
    fn extensions(self, is_wanted: impl Fn(Self) -> bool) -> u32 {
        let with = |bit: u32| Self {
            own: self.own | bit,
            free: self.free & !bit,
            ..self
        };
        (1..2 * REACH)
            .map(|place| 1 << place)
            .filter(|&bit| self.free & bit != 0 && is_wanted(with(bit)))
            .sum()
    }

    /// Four in a row, with a five to be made at either end.
    pub fn is_open_four(self) -> bool {
        self.run() == 4 && self.extensions(Self::is_five).count_ones() == 2
    }

    /// An open four counts once, and `X.XXX.X` twice.
    pub fn fours(self) -> u32 {
        self.extensions(Self::is_five).count_ones() - u32::from(self.is_open_four())
    }

    /// The cells at which one more mark makes an open four.
    pub fn openings(self) -> u32 {
        self.extensions(Self::is_open_four)
    }
}

/// What a move makes, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Five,
    OpenFour,
    DoubleFour,
    FourThree,
    DoubleThree,
    Four,
    OpenThree,
}

impl Pattern {
    /// What `mark` would make on a free cell. None also where the win length is not five.
    pub fn of(position: &Position, cell: Cell, mark: Mark) -> Option<Self> {
        if position.rules().win() != 5 {
            return None;
        }
        let rays = [0, 1, 2, 3].map(|direction| Ray::through(position, cell, direction, mark));
        if rays.iter().any(|ray| ray.is_five()) {
            return Some(Self::Five);
        }
        let fours: u32 = rays.iter().map(|ray| ray.fours()).sum();
        let threes = rays
            .iter()
            .filter(|ray| ray.fours() == 0 && ray.openings() != 0)
            .count();
        Some(match (fours, threes) {
            _ if rays.iter().any(|ray| ray.is_open_four()) => Self::OpenFour,
            (2.., _) => Self::DoubleFour,
            (1, 1..) => Self::FourThree,
            (1, 0) => Self::Four,
            (0, 2..) => Self::DoubleThree,
            (0, 1) => Self::OpenThree,
            (0, 0) => return None,
        })
    }

    /// Whether it wins, or threatens to with the next move.
    pub fn is_four_or_more(self) -> bool {
        !matches!(self, Self::DoubleThree | Self::OpenThree)
    }
}
