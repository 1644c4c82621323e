//! What each empty cell is worth, and which cells are no better than another.

use crate::engine::bits::Bits;

/// The potential of a complete window. Each cell that a window still needs halves it.
pub const COMPLETE: u64 = 1 << 20;

pub struct Influence<const W: usize> {
    /// The cells that some window needs. The others are dead.
    pub live: Bits<W>,
    /// For the attacker and the defender, the potential of all windows.
    pub total: [u64; 2],
    /// For each live cell, the potential of each side's windows through it.
    pub potential: Vec<[u32; 2]>,
    /// For each live cell, the cells that lie in every window through it, itself included.
    companions: Vec<Bits<W>>,
}

impl<const W: usize> Influence<W> {
    pub fn new(cells: usize) -> Self {
        Self {
            live: Bits::EMPTY,
            total: [0; 2],
            potential: vec![[0; 2]; cells],
            companions: vec![Bits::EMPTY; cells],
        }
    }

    /// Measures the attacker's windows and the defender's.
    #[inline]
    pub fn measure(&mut self, needs: [&[Bits<W>]; 2]) {
        self.potential.fill([0; 2]);
        self.companions.fill(!Bits::EMPTY);
        self.live = Bits::EMPTY;
        for (side, windows) in needs.into_iter().enumerate() {
            self.total[side] = 0;
            for &cells in windows {
                let potential = COMPLETE >> cells.len();
                self.total[side] += potential;
                self.live |= cells;
                for cell in cells.iter() {
                    self.potential[cell][side] += potential as u32;
                    self.companions[cell] &= cells;
                }
            }
        }
    }

    /// The Erdős–Selfridge bound: a defender on move who faces less than one complete window's
    /// potential keeps it so for ever, by always taking the cell of greatest potential.
    pub fn is_too_weak_to_win(&self, attacker_moves: bool) -> bool {
        let best_gain = || {
            self.live
                .iter()
                .map(|cell| self.potential[cell][0])
                .max()
                .unwrap_or(0)
        };
        self.total[0] < COMPLETE
            && (!attacker_moves || self.total[0] + u64::from(best_gain()) < COMPLETE)
    }

    /// Whether another cell lies in every window through this one, and so is at least as good a
    /// move. Of cells that are equal in this way, the first is not dominated.
    #[inline]
    pub fn is_dominated(&self, cell: usize) -> bool {
        self.companions[cell]
            .iter()
            .any(|other| other < cell || !self.companions[other].contains(cell))
    }

    /// Another cell that lies in exactly the same windows.
    #[inline]
    pub fn twin(&self, cell: usize) -> Option<usize> {
        self.companions[cell]
            .without(cell)
            .iter()
            .find(|&other| self.companions[other].contains(cell))
    }
}
