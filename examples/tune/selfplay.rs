//! One game of the engine against itself, turned into samples.

use std::sync::Arc;

use noughts::internals::{
    Budget, FeatureExtractor, Goal, Limit, Rng, Searcher, WeightTables, expectation,
};
use noughts::rules::Outcome;
use rand::SeedableRng;

use crate::common;

/// A game this long is called a draw: little is learnt from filling the board.
const MAX_GAME_LENGTH: usize = 110;
/// TD λ: how much of a position's target comes from the position after it.
const TD_LAMBDA: f32 = 0.8;

#[derive(Default)]
pub struct Samples {
    /// The weights in play with their factors, and the share of the points to expect.
    pub values: Vec<(Vec<(u16, i16)>, f32)>,
    /// The weights of each move, and which move was chosen.
    pub choices: Vec<(Vec<[u16; 22]>, usize)>,
}

/// The openings here have 2, 4 or 6 moves; those of the matches have 3 or 5.
pub fn play(seed: u64, nodes: u64, tables: &Arc<WeightTables>) -> Samples {
    let rules = common::gomoku();
    let mut moves = common::random_opening(
        rules,
        2 + 2 * (seed as usize % 3),
        &mut Rng::seed_from_u64(seed),
    );
    let opening = moves.len();
    let mut position = common::position(rules, &moves);
    let mut searcher = Searcher::with_tables(Arc::clone(tables));
    let mut predictions = Vec::new();
    while position.outcome().is_none() && moves.len() < MAX_GAME_LENGTH {
        let (cell, score) = searcher
            .search(&position, Goal::BEST, &Budget::new(Limit::Nodes(nodes)))
            .lines[0];
        position.play(cell).unwrap();
        moves.push(cell);
        predictions.push(expectation(score));
    }
    let mut samples = Samples::default();
    let mut target = if matches!(position.outcome(), Some(Outcome::Win(_))) {
        0.0
    } else {
        0.5
    };
    let features = FeatureExtractor::new(rules, Arc::clone(tables)).linear_features(&moves);
    for ((features, played), predicted) in features
        .into_iter()
        .zip(moves)
        .skip(opening)
        .zip(predictions)
        .rev()
    {
        target = TD_LAMBDA * (1.0 - target) + (1.0 - TD_LAMBDA) * predicted;
        let Some(features) = features else { continue };
        if let Some(factors) = features.evaluation {
            samples.values.push((
                (0..)
                    .zip(factors)
                    .filter(|&(_, factor)| factor != 0)
                    .collect(),
                target,
            ));
        }
        // In a lost position every move is as bad as another.
        if predicted > 0.01
            && let Some(chosen) = features.moves.iter().position(|&(cell, _)| cell == played)
        {
            samples.choices.push((
                features
                    .moves
                    .into_iter()
                    .map(|(_, weights)| weights)
                    .collect(),
                chosen,
            ));
        }
    }
    samples
}
