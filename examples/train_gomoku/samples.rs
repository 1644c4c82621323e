//! Games turned into positions, each with its best move and the share of the points that it should promise.

use noughts::internals::network::CellInput;
use noughts::internals::{DECISIVE, FeatureExtractor, expectation};
use noughts::rules::{Cell, Ruleset};

use crate::codebook::Sights;
use crate::common;

pub struct Sample {
    /// The cells that count for anything, with the mover's sights in place of their patterns.
    pub cells: Box<[CellInput]>,
    pub threats: u16,
    /// The side to move: 0 for X.
    pub side: usize,
    pub target: f32,
    /// The best move, as an index into `cells`; none in a lost position.
    pub best: Option<usize>,
}

pub struct Reader {
    rules: Ruleset,
    extractor: FeatureExtractor,
    pub sights: Sights,
    /// TD λ: how much of a position's target comes from the position after it.
    lambda: f32,
}

impl Reader {
    pub fn new(rules: Ruleset, sets: usize, lambda: f32) -> Self {
        let extractor = FeatureExtractor::with_network(rules);
        Self {
            rules,
            sights: Sights::new(extractor.patterns(), sets),
            extractor,
            lambda,
        }
    }

    pub fn read(&self, games: &str) -> Vec<Sample> {
        let mut samples = Vec::new();
        for game in games.lines() {
            let (moves, scores) = common::read_game(game);
            let mut later = None;
            for (index, score) in scores.into_iter().enumerate().rev() {
                let Some(score) = score else { break };
                let predicted = expectation(score);
                let target = match later {
                    Some(later) if score.abs() <= DECISIVE => {
                        self.lambda * (1.0 - later) + (1.0 - self.lambda) * predicted
                    }
                    _ => predicted,
                };
                later = Some(target);
                let best = (score >= -DECISIVE).then_some(moves[index]);
                samples.extend(self.sample(&moves[..index], target, best));
            }
        }
        samples
    }

    fn sample(&self, moves: &[Cell], target: f32, best: Option<Cell>) -> Option<Sample> {
        let mut input = self.extractor.nnue_input(moves)?;
        let side = moves.len() % 2;
        input.cells.retain_mut(|cell| {
            cell.patterns = cell.patterns.map(|pattern| self.sights.of(pattern, side));
            let mut sights = cell.patterns.into_iter();
            cell.nearness.is_some() || sights.any(|sight| self.sights.has_stones(sight))
        });
        let best = best.map(|cell| cell.row() * self.rules.cols() + cell.col());
        let is_best = |cell: &CellInput| cell.nearness.is_some() && Some(cell.cell.into()) == best;
        Some(Sample {
            best: input.cells.iter().position(is_best),
            cells: input.cells.as_slice().into(),
            threats: input.threats,
            side,
            target,
        })
    }
}
