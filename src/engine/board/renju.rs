//! Forbidden cells, as the search's board finds them.

use super::shape::{PADDING, every_other_bit};
use super::{Board, SLOTS, Shape, Side, Threat};
use crate::rules::{Cell, REACH, Ray, renju};

impl Board<'_> {
    /// Whether any move can be forbidden to this side.
    #[inline(always)]
    pub fn has_fouls(&self, side: Side) -> bool {
        side == 0 && self.layout.rules.is_renju()
    }

    /// Whether renju forbids this side to play in an empty cell.
    #[inline(always)]
    pub fn is_forbidden(&self, side: Side, cell: usize) -> bool {
        self.has_fouls(side) && self.is_foul(cell)
    }

    /// The cells at which `side` may make two ways to win.
    #[inline]
    pub fn forks(&self, side: Side) -> impl Iterator<Item = usize> {
        self.cells_with(side, Threat::Fork)
            .filter(move |&cell| !self.is_forbidden(side, cell))
    }

    #[inline(always)]
    pub fn has_fork(&self, side: Side) -> bool {
        self.count(side, Threat::Fork) > 0
            && (!self.has_fouls(side) || self.forks(side).next().is_some())
    }

    fn is_foul(&self, cell: usize) -> bool {
        // The shapes rule most cells out. An overline is dead, like a line with no room for five.
        let is_suspect = matches!(
            self.threat(0, cell),
            Threat::DoubleThree | Threat::FourThree | Threat::Fork
        ) || (0..4).any(|direction| {
            self.shape(0, cell, direction) == Shape::Dead && self.ray(cell, direction).run() > 5
        });
        let ray_at = |cell: Cell, direction| self.ray(self.layout.rules.index(cell), direction);
        is_suspect && renju::foul(self.cell(cell), &ray_at).is_some()
    }

    fn ray(&self, cell: usize, direction: usize) -> Ray {
        let place = self.layout.places[cell % SLOTS][direction];
        let line = self.lines[usize::from(place.line)];
        let around = line >> (2 * (usize::from(place.along) + PADDING - REACH));
        let around = around & ((1 << (2 * (2 * REACH + 1))) - 1);
        let usable_by_x = every_other_bit(around) as u32;
        let usable_by_o = every_other_bit(around >> 1) as u32;
        let ray = Ray {
            own: usable_by_x & !usable_by_o,
            free: usable_by_x & usable_by_o,
            is_exact: true,
        };
        ray.with_mark_at(REACH)
    }
}
