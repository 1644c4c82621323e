//! The board as the tuner sees it: which weights apply, and how often.

use super::weights::{Group, NEARNESS_KINDS, Weights, cell_features, nearness};
use super::{Board, Evaluator, Threat};
use crate::rules::Ruleset;

impl Evaluator {
    pub fn rules(&self) -> Ruleset {
        self.layout.rules
    }
}

impl Board<'_> {
    /// For each weight, its factor in [`Board::evaluate`].
    pub fn evaluation_features(&self) -> Vec<i16> {
        let mut factors = vec![0; Weights::COUNT];
        factors[Group::Situation.start()] = 1;
        for (turn, group) in [Group::EvalMover, Group::EvalOpponent]
            .into_iter()
            .enumerate()
        {
            let side = self.side() ^ turn;
            let start = group.start();
            for cell in self.empty.iter() {
                for feature in cell_features(self.code(side, cell)) {
                    factors[start + feature] += 1;
                }
            }
            // The evaluation subtracts a dead cell's value from each empty cell's, so that dead and
            // taken cells both count as zero.
            for feature in cell_features(0) {
                factors[start + feature] -= self.empty.len() as i16;
            }
            for threat in 1..Threat::COUNT {
                factors[Group::Situation.start() + turn * Threat::COUNT + threat] =
                    i16::from(self.now.threats[side][threat] > 0);
            }
        }
        factors
    }

    pub fn nnue_input(&self) -> NnueInput {
        let sides = [self.side(), self.side() ^ 1];
        let codes = |cell| sides.map(|side| self.code(side, cell));
        NnueInput {
            codes: (0..self.layout.rules.area()).map(codes).collect(),
            threats: self.threats_present(),
        }
    }

    /// The weights whose sum is [`Board::policy`].
    pub fn policy_features(&self, cell: usize) -> [u16; 22] {
        let shapes = [Group::PolicyAttack, Group::PolicyDefence]
            .into_iter()
            .enumerate()
            .flat_map(|(turn, group)| {
                cell_features(self.code(self.side() ^ turn, cell))
                    .map(|feature| group.start() + feature)
            });
        let near = (0..2).map(|generation| {
            let (rows, cols) = self.apart(cell, self.now.recent[generation].into());
            Group::Nearness.start() + generation * NEARNESS_KINDS + nearness(rows % 32, cols % 32)
        });
        let mut features = shapes.chain(near);
        std::array::from_fn(|_| features.next().unwrap_or_default() as u16)
    }
}

/// What the network learns from one position.
pub struct NnueInput {
    /// For each cell, the shapes of the side to move and of the other; none for a taken cell.
    pub codes: Vec<[u16; 2]>,
    /// A bit for each kind of threat that the side to move has, and then the other.
    pub threats: u16,
}
