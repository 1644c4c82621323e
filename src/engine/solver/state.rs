//! A position as the solver sees it: an attacker who must win, and a defender who must stop that.

use super::geometry::Geometry;
use super::{ProofMode, Query};
use crate::engine::bits::Bits;
use crate::engine::bucket::splitmix64;
use crate::rules::{Mark, Position};

/// Beyond this many marks, mirror images hardly ever meet in one search.
const MIRROR_MARKS: u16 = 8;
/// Stands for "no limit" in [`ProofState::moves_left`].
pub const UNLIMITED: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ProofState<const W: usize> {
    pub attacker: Bits<W>,
    pub defender: Bits<W>,
    pub attacker_moves: bool,
    /// Set only in renju, where the two sides have different rules.
    pub x_attacks: bool,
    /// How many more moves the attacker may make.
    pub moves_left: u8,
    pub mode: ProofMode,
    marks: u16,
}

/// 96 bits, so that two states sharing a key is far less likely than a hardware fault.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key {
    pub main: u64,
    pub extra: u32,
}

impl<const W: usize> ProofState<W> {
    pub fn new(position: &Position, query: Query) -> Self {
        let marks_of = |owner| {
            position
                .marks()
                .filter(|&(_, mark)| mark == owner)
                .map(|(cell, _)| position.rules().index(cell))
                .collect()
        };
        let is_renju = position.rules().is_renju();
        let x_attacks = is_renju && query.attacker == Mark::X;
        let mode = match query.mode {
            // In renju X's block may be forbidden, so blocking mode is unsound when X defends.
            ProofMode::Blocking if is_renju && !x_attacks => ProofMode::Full,
            mode => mode,
        };
        Self {
            x_attacks,
            attacker: marks_of(query.attacker),
            defender: marks_of(query.attacker.other()),
            attacker_moves: position.to_move() == query.attacker,
            moves_left: query
                .within
                .map_or(UNLIMITED, |moves| moves.min(usize::from(UNLIMITED)) as u8),
            mode,
            marks: position.move_count() as u16,
        }
    }

    pub fn is_opening(&self) -> bool {
        self.marks < MIRROR_MARKS
    }

    /// Whether overlong lines fail to win, for the attacker and for the defender. Ignoring that
    /// only helps the attacker, so a defence by blocking alone may do so.
    pub fn exactness(&self, geometry: &Geometry<W>) -> [bool; 2] {
        let attacker = if self.x_attacks { Mark::X } else { Mark::O };
        [attacker, attacker.other()]
            .map(|mark| geometry.rules.is_exact_for(mark) && self.mode != ProofMode::Blocking)
    }

    /// Whether an extra mark can do its owner harm.
    pub fn is_exact(&self, geometry: &Geometry<W>) -> bool {
        self.exactness(geometry) != [false; 2]
    }

    pub fn empty(&self, geometry: &Geometry<W>) -> Bits<W> {
        geometry.board & !(self.attacker | self.defender)
    }

    /// The state after a move; in the opening, the least of its mirror images.
    #[inline]
    pub fn after(mut self, cell: usize, geometry: &Geometry<W>) -> Self {
        let mirror = self.is_opening();
        if self.attacker_moves {
            self.attacker.insert(cell);
            self.moves_left -= u8::from(self.moves_left != UNLIMITED);
        } else {
            self.defender.insert(cell);
        }
        self.attacker_moves = !self.attacker_moves;
        self.marks += 1;
        if mirror {
            let own = (self.attacker, self.defender);
            let images = geometry.images.iter().map(|image| {
                let reflect =
                    |cells: Bits<W>| cells.iter().map(|cell| usize::from(image[cell])).collect();
                (reflect(own.0), reflect(own.1))
            });
            let least = images.fold(own, Ord::min);
            self.attacker = least.0;
            self.defender = least.1;
        }
        self
    }

    /// Where it is cheap and sound, the key names only what is left to play for, so that
    /// positions that differ in dead marks share it.
    #[inline]
    pub fn key(&self, geometry: &Geometry<W>) -> Key {
        let tag = u64::from(self.attacker_moves)
            | u64::from(self.x_attacks) << 1
            | u64::from(self.moves_left) << 8
            | (self.mode as u64) << 16;
        let mut hasher = Hasher::new(tag);
        if W > 1 || self.mode == ProofMode::Threats || self.is_exact(geometry) {
            hasher.add(&[self.attacker, self.defender]);
            return hasher.finish();
        }
        let attacks = geometry.live(self.attacker, self.defender, false);
        let mut cover = geometry.cover(&attacks);
        hasher.add(&attacks);
        if self.mode == ProofMode::Full {
            let counters = geometry.live(self.defender, self.attacker, false);
            cover |= geometry.cover(&counters);
            hasher.add(&counters);
        }
        hasher.add(&[cover & self.empty(geometry)]);
        hasher.finish()
    }
}

/// Two independent multiply-and-fold lanes.
struct Hasher([u64; 2]);

impl Hasher {
    #[inline(always)]
    fn new(tag: u64) -> Self {
        Self([
            splitmix64(tag ^ 0x243f_6a88_85a3_08d3),
            splitmix64(tag ^ 0x1319_8a2e_0370_7344),
        ])
    }

    #[inline(always)]
    fn add<const W: usize>(&mut self, sets: &[Bits<W>]) {
        for word in sets.iter().flat_map(|set| set.0) {
            for (lane, factor) in self
                .0
                .iter_mut()
                .zip([0x9e37_79b9_7f4a_7c15_u64, 0xd6e8_feb8_6659_fd93])
            {
                let product = u128::from(*lane ^ word) * u128::from(factor);
                *lane = product as u64 ^ (product >> 64) as u64;
            }
        }
    }

    #[inline(always)]
    fn finish(self) -> Key {
        Key {
            main: splitmix64(self.0[0]),
            extra: (splitmix64(self.0[1]) >> 32) as u32,
        }
    }
}
