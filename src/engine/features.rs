//! What the tuner and the trainer learn from, in the positions that the search would judge.

use std::sync::Arc;

use super::board::features::NnueInput;
use super::board::weights::WeightTables;
use super::board::{Board, Cells, Evaluator};
use super::nnue::patterns::Pattern;
use super::search::tactics;
use crate::rules::{Cell, Position, Ruleset};

/// What the tuner learns from one position.
pub struct Features {
    /// Each weight's factor in the evaluation; none where the search would not use it.
    pub evaluation: Option<Vec<i16>>,
    /// Each move that the search would consider, with the weights whose sum orders it.
    pub moves: Vec<(Cell, [u16; 22])>,
}

/// Extracts [`Features`] on one board.
pub struct FeatureExtractor(Evaluator);

impl FeatureExtractor {
    /// An extractor for games on this board.
    pub fn new(rules: Ruleset, tables: Arc<WeightTables>) -> Self {
        Self(Evaluator::linear(rules, tables))
    }

    /// One that knows the network's patterns, and orders moves as the search does.
    pub fn with_network(rules: Ruleset) -> Self {
        Self(Evaluator::shipped(rules))
    }

    /// The network's patterns, by their numbers.
    pub fn patterns(&self) -> &[Pattern] {
        self.0.patterns()
    }

    /// The network's input after some moves; none where threats leave nothing to judge.
    pub fn nnue_input(&self, moves: &[Cell]) -> Option<NnueInput> {
        let mut board = self.board_after(moves);
        let is_open =
            tactics::decided(&board, 0).is_none() && tactics::forced_block(&board).is_none();
        let is_quiet = is_open && tactics::vcf(&mut board, 0, &mut 0).is_none();
        is_quiet.then(|| board.nnue_input(considered(&board)))
    }

    /// The moves that the search would consider next, in the order in which it would try them.
    pub fn likely_moves(&self, moves: &[Cell]) -> Vec<Cell> {
        let mut board = self.board_after(moves);
        let ranked = board.ranked(considered(&board));
        ranked.iter().map(|&(cell, _)| board.cell(cell)).collect()
    }

    /// The moves are played on it, so that it knows the last two.
    fn board_after(&self, moves: &[Cell]) -> Board<'_> {
        let rules = self.0.rules();
        let mut board = Board::new(&self.0, &Position::new(rules));
        moves.iter().for_each(|&cell| board.play(rules.index(cell)));
        board
    }

    /// The features before each move of a game; none where threats leave nothing to judge.
    pub fn linear_features(&self, moves: &[Cell]) -> Vec<Option<Features>> {
        let rules = self.0.rules();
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

fn considered(board: &Board) -> Cells {
    let sensible = tactics::sensible_moves(board).iter();
    sensible
        .filter(|&cell| !board.is_forbidden(board.side(), cell))
        .collect()
}
