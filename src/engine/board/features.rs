//! The board as the tuner sees it: which weights apply, and how often.

use super::weights::{Group, NEARNESS_KINDS, WeightTables, Weights, cell_features, nearness};
use super::{Board, Evaluator, Threat};
use crate::engine::search::tactics;
use crate::rules::{Cell, Position, Ruleset};
use std::cmp::Reverse;
use std::sync::Arc;

impl Board<'_> {
    /// For each weight, its factor in [`Board::evaluate`].
    fn evaluation_features(&self) -> Vec<i16> {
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

    fn nnue_input(&self) -> NnueInput {
        let sides = [self.side(), self.side() ^ 1];
        let codes = |cell| sides.map(|side| self.code(side, cell));
        NnueInput {
            codes: (0..self.layout.rules.area()).map(codes).collect(),
            threats: self.threats_present(),
        }
    }

    /// The weights whose sum is [`Board::policy`].
    fn policy_features(&self, cell: usize) -> [u16; 22] {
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

/// What the tuner learns from one position.
pub struct Features {
    /// Each weight's factor in the evaluation; none where the search would not use it.
    pub evaluation: Option<Vec<i16>>,
    /// Each move that the search would consider, with the weights whose sum orders it.
    pub moves: Vec<(Cell, [u16; 22])>,
}

/// What the network learns from one position.
pub struct NnueInput {
    /// For each cell, the shapes of the side to move and of the other; none for a taken cell.
    pub codes: Vec<[u16; 2]>,
    /// A bit for each kind of threat that the side to move has, and then the other.
    pub threats: u16,
}

/// Extracts [`Features`] on one board.
pub struct FeatureExtractor(Evaluator);

impl FeatureExtractor {
    /// An extractor for games on this board.
    pub fn new(rules: Ruleset, tables: Arc<WeightTables>) -> Self {
        Self(Evaluator::linear(rules, tables))
    }

    /// The network's input in a position; none where threats leave nothing to judge.
    pub fn nnue_input(&self, position: &Position) -> Option<NnueInput> {
        let mut board = Board::new(&self.0, position);
        let is_open =
            tactics::decided(&board, 0).is_none() && tactics::forced_block(&board).is_none();
        let is_quiet = is_open && tactics::vcf(&mut board, 0, &mut 0).is_none();
        is_quiet.then(|| board.nnue_input())
    }

    /// The moves that the search would consider, in the order in which it would try them.
    pub fn likely_moves(&self, position: &Position) -> Vec<Cell> {
        let board = Board::new(&self.0, position);
        let mut cells: Vec<usize> = tactics::sensible_moves(&board).iter().collect();
        cells.retain(|&cell| !board.is_forbidden(board.side(), cell));
        cells.sort_by_cached_key(|&cell| Reverse(board.policy(cell)));
        cells.into_iter().map(|cell| board.cell(cell)).collect()
    }

    /// The features before each move of a game; none where threats leave nothing to judge.
    pub fn linear_features(&self, moves: &[Cell]) -> Vec<Option<Features>> {
        let rules = self.0.layout.rules;
        let mut board = Board::new(&self.0, &Position::new(rules));
        let linear_features = |&cell| {
            let open =
                tactics::decided(&board, 0).is_none() && tactics::forced_block(&board).is_none();
            let features = open.then(|| Features {
                evaluation: tactics::vcf(&mut board, 0, &mut 0)
                    .is_none()
                    .then(|| board.evaluation_features()),
                moves: tactics::sensible_moves(&board)
                    .iter()
                    .map(|cell| (board.cell(cell), board.policy_features(cell)))
                    .collect(),
            });
            board.play(rules.index(cell));
            features
        };
        moves.iter().map(linear_features).collect()
    }
}
