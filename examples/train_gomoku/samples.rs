//! Games turned into positions, each with the share of the points that it should promise.

use noughts::internals::{DECISIVE, FeatureExtractor, WeightTables, expectation};
use noughts::rules::{Position, Ruleset};

use crate::common;

/// One side's shapes in a cell, where they are not the empty board's.
#[derive(Clone, Copy)]
pub struct Change {
    pub cell: u8,
    /// 0 for the side to move.
    pub turn: u8,
    pub code: u16,
}

pub struct Sample {
    pub changes: Box<[Change]>,
    pub threats: u16,
    /// The side to move: 0 for X.
    pub side: usize,
    pub target: f32,
}

/// The shapes of each cell of the empty board, which are the same for both sides.
pub fn empty_board(rules: Ruleset) -> Vec<u16> {
    let extractor = FeatureExtractor::new(rules, WeightTables::tuned());
    let input = extractor.nnue_input(&Position::new(rules)).unwrap();
    input.codes.iter().map(|codes| codes[0]).collect()
}

pub fn read(rules: Ruleset, games: &str, lambda: f32) -> Vec<Sample> {
    let extractor = FeatureExtractor::new(rules, WeightTables::tuned());
    let empty = empty_board(rules);
    let mut samples = Vec::new();
    for game in games.lines() {
        let (moves, scores) = common::read_game(game);
        let mut later = None;
        for (index, score) in scores.into_iter().enumerate().rev() {
            let Some(score) = score else { break };
            let predicted = expectation(score);
            let target = match later {
                Some(later) if score.abs() <= DECISIVE => {
                    lambda * (1.0 - later) + (1.0 - lambda) * predicted
                }
                _ => predicted,
            };
            later = Some(target);
            let nnue_input = extractor.nnue_input(&common::position(rules, &moves[..index]));
            samples.extend(nnue_input.map(|nnue_input| Sample {
                changes: changes(&nnue_input.codes, &empty),
                threats: nnue_input.threats,
                side: index % 2,
                target,
            }));
        }
    }
    samples
}

fn changes(codes: &[[u16; 2]], empty: &[u16]) -> Box<[Change]> {
    let all = (0..).zip(codes).flat_map(|(cell, codes)| {
        (0..)
            .zip(codes)
            .map(move |(turn, &code)| Change { cell, turn, code })
    });
    all.filter(|change| change.code != empty[usize::from(change.cell)])
        .collect()
}
