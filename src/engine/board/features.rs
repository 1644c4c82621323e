//! The board as the tuner sees it: which weights apply, and how often.

use super::weights::{Group, NEARNESS_KINDS, Weights, cell_features, nearness};
use super::{Board, Cells, Evaluator, Threat};
use crate::engine::nnue::patterns::Pattern;
use crate::rules::Ruleset;

impl Evaluator {
    pub fn rules(&self) -> Ruleset {
        self.layout.rules
    }

    /// The network's patterns, by their numbers.
    pub fn patterns(&self) -> &[Pattern] {
        self.network.map_or(&[], |network| &network.patterns.all)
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

    /// `moves` are those among which the policy is to choose.
    pub fn nnue_input(&self, moves: Cells) -> NnueInput {
        let input = |cell: usize| CellInput {
            cell: cell as u8,
            patterns: [0, 16, 32, 48].map(|shift| (self.patterns[cell] >> shift) as u16),
            nearness: moves
                .contains(cell)
                .then(|| [0, 1].map(|age| self.nearness_kind(cell, age) as u8)),
        };
        NnueInput {
            cells: self.empty.iter().map(input).collect(),
            threats: self.threats_present(),
        }
    }

    fn nearness_kind(&self, cell: usize, age: usize) -> usize {
        let (rows, cols) = self.apart(cell, self.now.recent[age].into());
        nearness(rows % 32, cols % 32)
    }

    /// The weights whose sum is a move's policy score where there is no network.
    pub fn policy_features(&self, cell: usize) -> [u16; 22] {
        let shapes = [Group::PolicyAttack, Group::PolicyDefence]
            .into_iter()
            .enumerate()
            .flat_map(|(turn, group)| {
                cell_features(self.code(self.side() ^ turn, cell))
                    .map(|feature| group.start() + feature)
            });
        let near = (0..2).map(|age| {
            Group::Nearness.start() + age * NEARNESS_KINDS + self.nearness_kind(cell, age)
        });
        let mut features = shapes.chain(near);
        std::array::from_fn(|_| features.next().unwrap_or_default() as u16)
    }
}

/// What the network learns from one position.
pub struct NnueInput {
    /// The empty cells.
    pub cells: Vec<CellInput>,
    /// A bit for each kind of threat that the side to move has, and then the other.
    pub threats: u16,
}

#[derive(Clone, Copy)]
pub struct CellInput {
    pub cell: u8,
    /// Its pattern in each direction.
    pub patterns: [u16; 4],
    /// If it is one of the moves, how it lies from the last move and from the one before.
    pub nearness: Option<[u8; 2]>,
}
