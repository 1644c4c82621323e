//! What renju's forbidden cells do to a state.

use super::ProofMode;
use super::state::ProofState;
use crate::engine::bits::Bits;
use crate::rules::{Cell, Mark, Ray, Ruleset, renju};

/// The marks of a state in which X is bound by the rule.
pub struct Fouls<const W: usize> {
    rules: Ruleset,
    x: Bits<W>,
    o: Bits<W>,
}

impl<const W: usize> Fouls<W> {
    /// None outside renju and in blocking mode, where X is always the attacker. Ignoring fouls
    /// there only helps X, so a defence that is found still holds in the real game.
    pub fn of(state: &ProofState<W>, rules: Ruleset) -> Option<Self> {
        let (x, o) = if state.x_attacks {
            (state.attacker, state.defender)
        } else {
            (state.defender, state.attacker)
        };
        (rules.is_renju() && state.mode != ProofMode::Blocking).then_some(Self { rules, x, o })
    }

    fn ray(&self, cell: Cell, direction: usize) -> Ray {
        Ray::through(self.rules, cell, direction, Mark::X, |other| {
            let index = self.rules.index(other);
            let x = self.x.contains(index).then_some(Mark::X);
            x.or(self.o.contains(index).then_some(Mark::O))
        })
    }

    pub fn allows(&self, index: usize) -> bool {
        let ray_at = |cell, direction| self.ray(cell, direction);
        renju::foul(self.rules.cell(index), &ray_at).is_none()
    }

    pub fn allowed(&self, cells: Bits<W>) -> Bits<W> {
        cells.iter().filter(|&cell| self.allows(cell)).collect()
    }

    /// Whether X might have only forbidden cells left after so many moves by each side. A foul
    /// needs two of X's marks within two steps, and a mark is that near to 16 cells.
    pub fn may_strand(&self, empty: Bits<W>, moves: usize) -> bool {
        moves > 0 && empty.len() <= 8 * (self.x.len() + moves) + 2 * moves
    }

    /// The cells that stay legal for X whatever O plays. O can turn a false three into a real one,
    /// so these cells make fewer than two threes, real or false.
    pub fn surely_allowed(&self, cells: Bits<W>) -> Bits<W> {
        let is_sure = |&index: &usize| {
            let rays = (0..4).map(|direction| self.ray(self.rules.cell(index), direction));
            let threes = rays.filter(|ray| !ray.is_open_four() && ray.open_four_cells() != 0);
            threes.count() < 2
        };
        self.allowed(cells).iter().filter(is_sure).collect()
    }
}
