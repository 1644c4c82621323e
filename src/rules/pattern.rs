//! The threes and fours of five in a row, as its players name them.

use super::{Cell, Mark, Position, Ruleset};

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
    pub fn through(
        rules: Ruleset,
        cell: Cell,
        direction: usize,
        mark: Mark,
        mark_at: impl Fn(Cell) -> Option<Mark>,
    ) -> Self {
        let mut ray = Self {
            own: 1 << REACH,
            free: 0,
            is_exact: rules.is_exact_for(mark),
        };
        for bit in (0..=2 * REACH).filter(|&bit| bit != REACH) {
            let other = rules
                .grid()
                .step(cell, direction, bit as isize - REACH as isize);
            match other.map(&mark_at) {
                Some(None) => ray.free |= 1 << bit,
                Some(Some(found)) if found == mark => ray.own |= 1 << bit,
                _ => {}
            }
        }
        ray
    }

    #[must_use]
    pub fn with_mark_at(self, place: usize) -> Self {
        Self {
            own: self.own | 1 << place,
            free: self.free & !(1 << place),
            ..self
        }
    }

    /// The length of the unbroken line through the mark.
    pub fn run(self) -> u32 {
        (self.own >> REACH).trailing_ones() + (self.own << (32 - REACH)).leading_ones()
    }

    pub fn is_five(self) -> bool {
        self.run() == 5 || (self.run() > 5 && !self.is_exact)
    }

    /// The free cells of a run that a line could fill; none if it is blocked or would be too long.
    fn needs(self, run: u32) -> Option<u32> {
        let is_too_long = self.is_exact && (run << 1 | run >> 1) & !run & self.own != 0;
        (run & !(self.own | self.free) == 0 && !is_too_long).then_some(run & self.free)
    }

    /// For each place that an open four through the mark could take, the free cells that it needs,
    /// not counting its two ends.
    fn open_four_needs(self) -> impl Iterator<Item = u32> {
        (REACH - 4..REACH).filter_map(move |start| {
            let ends = 0b10_0001 << start;
            let needs = self.needs(0b11_1111 << start)?;
            (needs & ends == ends).then_some(needs & !ends)
        })
    }

    /// Four in a row, with a five to be made at either end.
    pub fn is_open_four(self) -> bool {
        self.open_four_needs().any(|needs| needs == 0)
    }

    /// An open four counts once, and `X.XXX.X` twice.
    pub fn fours(self) -> u32 {
        let needs = (REACH - 4..=REACH).filter_map(|start| self.needs(0b1_1111 << start));
        single_cells(needs).count_ones() - u32::from(self.is_open_four())
    }

    /// The cells at which one more mark makes an open four.
    pub fn open_four_cells(self) -> u32 {
        single_cells(self.open_four_needs())
    }
}

fn single_cells(needs: impl Iterator<Item = u32>) -> u32 {
    needs
        .filter(|cells| cells.is_power_of_two())
        .fold(0, |all, cell| all | cell)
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
        let rays = [0, 1, 2, 3].map(|direction| position.ray(cell, direction, mark));
        if rays.iter().any(|ray| ray.is_five()) {
            return Some(Self::Five);
        }
        let fours: u32 = rays.iter().map(|ray| ray.fours()).sum();
        let threes = rays
            .iter()
            .filter(|ray| ray.fours() == 0 && ray.open_four_cells() != 0)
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

    /// Whether it is more than one move can block.
    pub fn is_fork(self) -> bool {
        !matches!(self, Self::Five | Self::Four | Self::OpenThree)
    }

    /// Whether it wins, or threatens to with the next move.
    pub fn is_four_or_more(self) -> bool {
        !matches!(self, Self::DoubleThree | Self::OpenThree)
    }
}
