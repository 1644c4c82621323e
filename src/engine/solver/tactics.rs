//! What one side's windows allow within two moves.

use crate::engine::bits::Bits;

pub struct Tactics<const W: usize> {
    /// Cells that win at once.
    pub wins: Bits<W>,
    /// Cells that threaten to win next move.
    pub threats: Bits<W>,
    /// Cells that make two such threats.
    pub forks: Bits<W>,
    /// Cells that make three or more.
    wide_forks: Bits<W>,
}

impl<const W: usize> Tactics<W> {
    #[inline]
    pub fn of(needs: &[Bits<W>]) -> Self {
        let mut found = Self {
            wins: Bits::EMPTY,
            threats: Bits::EMPTY,
            forks: Bits::EMPTY,
            wide_forks: Bits::EMPTY,
        };
        for &cells in needs {
            match cells.len() {
                1 => found.wins |= cells,
                2 => {
                    found.wide_forks |= found.forks & cells;
                    found.forks |= found.threats & cells;
                    found.threats |= cells;
                }
                _ => {}
            }
        }
        found
    }

    /// The cells among `empty` at which the opponent spoils every fork.
    pub fn fork_defences(&self, needs: &[Bits<W>], empty: Bits<W>) -> Bits<W> {
        self.forks.iter().fold(empty, |defences, fork| {
            let mut spoilers = Bits::one(fork);
            if !self.wide_forks.contains(fork) {
                let prongs = needs
                    .iter()
                    .filter(|cells| cells.contains(fork) && cells.len() == 2);
                for &cells in prongs {
                    spoilers |= cells;
                }
            }
            defences & spoilers
        })
    }
}
