//! A game's levels as a ladder, with a star for each.

use crate::engine::Strength;
use crate::rules::GameKind;
use crate::store::Stats;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub kind: GameKind,
    /// The highest level that has been met without help, which earns those below it too.
    pub highest: Option<Strength>,
    /// Whether master cannot be beaten, so that a draw earns the top rung.
    pub ends_in_a_draw: bool,
}

impl Ladder {
    pub(super) fn of(stats: &Stats, kind: GameKind, ends_in_a_draw: bool) -> Self {
        let is_met = |&strength: &Strength| {
            let tally = stats.unaided(kind, strength);
            let draws_count = ends_in_a_draw && strength == Strength::MASTER;
            tally.wins > 0 || draws_count && tally.draws > 0
        };
        Self {
            kind,
            highest: Strength::all_on(kind).filter(is_met).max(),
            ends_in_a_draw,
        }
    }

    pub fn has_earned(self, strength: Strength) -> bool {
        Some(strength) <= self.highest
    }

    pub fn rungs(self) -> usize {
        Strength::all_on(self.kind).count()
    }

    pub fn stars(self) -> usize {
        let rungs = Strength::all_on(self.kind);
        rungs.filter(|&rung| self.has_earned(rung)).count()
    }

    /// The level to play for the next star; none at the top.
    pub fn next(self) -> Option<Strength> {
        let above = Strength::all_on(self.kind).find(|&rung| !self.has_earned(rung))?;
        // On a drawn board of the player's own making, any level that blocks may be unbeatable.
        let may_be_unbeatable =
            self.ends_in_a_draw && self.kind.name().is_none() && above > Strength::EASY;
        Some(if may_be_unbeatable {
            Strength::MASTER
        } else {
            above
        })
    }
}

/// What a game has just earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Award {
    Star,
    /// The last star of its ladder.
    Ladder,
    /// The last star of all the named games.
    Everything,
}
