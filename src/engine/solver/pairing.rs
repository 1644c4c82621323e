//! The pairing bound: if every window holds both cells of one of a set of disjoint pairs, the
//! defender answers each cell with its partner and the attacker completes nothing.

use crate::engine::bits::Bits;

/// Windows are tracked as the bits of one word.
const MAX_WINDOWS: usize = 64;

pub struct Pairing {
    /// For each cell, the windows that need it.
    through: Vec<u64>,
}

impl Pairing {
    pub fn new(cells: usize) -> Self {
        Self {
            through: vec![0; cells],
        }
    }

    /// Looks for a pairing greedily, so `false` proves nothing.
    pub fn exists<const W: usize>(&mut self, needs: &[Bits<W>]) -> bool {
        if needs.len() > MAX_WINDOWS {
            return false;
        }
        self.through.fill(0);
        let mut free = Bits::EMPTY;
        let mut room = [0u8; MAX_WINDOWS];
        for (window, cells) in needs.iter().enumerate() {
            free |= *cells;
            for cell in cells.iter() {
                self.through[cell] |= 1 << window;
                room[window] += 1;
            }
        }
        let mut unpaired: Bits<1> = (0..needs.len()).collect();
        while let Some(tightest) = unpaired.iter().min_by_key(|&window| room[window]) {
            let Some((a, b)) = self.best_pair(needs[tightest] & free, unpaired, &room) else {
                return false;
            };
            free = free.without(a).without(b);
            unpaired &= !Bits([self.through[a] & self.through[b]]);
            for window in (unpaired & Bits([self.through[a] | self.through[b]])).iter() {
                room[window] -= 1;
            }
        }
        true
    }

    /// The pair among `cells` that serves most windows and crowds the others least.
    fn best_pair<const W: usize>(
        &self,
        cells: Bits<W>,
        unpaired: Bits<1>,
        room: &[u8],
    ) -> Option<(usize, usize)> {
        const CROWDING: [i32; 6] = [1000, 1000, 1000, 6, 3, 2];
        const SERVED: i32 = 10;
        let mut best = (500, None);
        let mut rest = cells;
        for a in cells.iter() {
            rest.remove(a);
            for b in rest.iter() {
                let crowded = unpaired & Bits([self.through[a] ^ self.through[b]]);
                let served = unpaired & Bits([self.through[a] & self.through[b]]);
                let crowding: i32 = crowded
                    .iter()
                    .map(|window| CROWDING[usize::from(room[window]).min(5)])
                    .sum();
                let cost = crowding - SERVED * served.len() as i32;
                if cost < best.0 {
                    best = (cost, Some((a, b)));
                }
            }
        }
        best.1
    }
}
