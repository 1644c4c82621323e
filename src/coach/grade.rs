//! How good a move was, from how much of the expected score it gave up.

use super::Evaluation;
use crate::engine::score::DECISIVE;
use crate::engine::{PROVABLE_CELLS, Value};
use crate::rules::{Cell, Choice, GameKind};

/// The share of the points whose loss earns each grade, and above which a move is not the best.
const BLUNDER: f32 = 0.30;
const MISTAKE: f32 = 0.18;
const INACCURACY: f32 = 0.08;
const NOT_BEST: f32 = 0.01;
/// With less to expect than this, a move is no defence, only a loss that is not yet proved.
const HOPE: f32 = 0.10;
/// With less to expect than this a game is as good as lost, and no move deserves to be called the best.
const DESPAIR: f32 = 0.03;
/// A win in this many moves is plain enough that no score excuses missing or allowing it.
const PLAIN_WIN: usize = 4;

/// A move's grade, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// Every other move loses.
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Choice for Grade {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Forced, "forced"),
        (Self::Best, "best"),
        (Self::Good, "good"),
        (Self::Inaccuracy, "inaccuracy"),
        (Self::Mistake, "mistake"),
        (Self::Blunder, "blunder"),
    ];
}

/// A move beside the best of the others. Every evaluation is the mover's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub before: Evaluation,
    pub after: Evaluation,
    /// The best other move; none if there was no other, or each loses at once.
    pub alternative: Option<(Cell, Evaluation)>,
}

/// Proved, or seen to its end by the search.
pub(super) fn seems(evaluation: Evaluation, value: Value) -> bool {
    match evaluation {
        Evaluation::Proven { value: proved, .. } => proved == value,
        Evaluation::Estimate(score) if value == Value::Win => score > DECISIVE,
        Evaluation::Estimate(score) => value == Value::Loss && score < -DECISIVE,
    }
}

pub(super) fn is_plain(evaluation: Evaluation) -> bool {
    matches!(
        evaluation,
        Evaluation::Proven {
            moves: Some(..=PLAIN_WIN),
            ..
        }
    )
}

impl Comparison {
    /// The share of the points that the move gave up.
    pub fn cost(self, kind: GameKind) -> f32 {
        (self.before.expectation(kind) - self.after.expectation(kind)).max(0.0)
    }

    pub fn grade(self, kind: GameKind) -> Grade {
        let Self {
            before,
            after,
            alternative,
        } = self;
        let ends_the_game = after == Evaluation::decided(Value::Win, 1);
        let is_only_way = alternative.is_none_or(|(_, other)| {
            seems(other, Value::Loss) && !seems(after, Value::Loss) && !seems(after, Value::Win)
        });
        // Otherwise the grade would turn on whether the search had just seen such a win to its end.
        let was_won = seems(before, Value::Win) || before.expectation(kind) > 1.0 - DESPAIR;
        let is_lost = seems(after, Value::Loss) || after.expectation(kind) < DESPAIR;
        let misses_a_win = was_won
            && !seems(after, Value::Win)
            && (is_plain(before) || after.expectation(kind) < 1.0 - HOPE);
        let allows_a_win = is_lost
            && !seems(before, Value::Loss)
            && (is_plain(after) || before.expectation(kind) > HOPE);
        let is_blunder = self.is_oversight(kind)
            || match (before.value(), after.value()) {
                (Some(had), Some(has)) => has < had,
                _ => misses_a_win || allows_a_win,
            };
        match self.cost(kind) {
            _ if is_only_way && !ends_the_game => Grade::Forced,
            _ if is_blunder => Grade::Blunder,
            BLUNDER.. => Grade::Blunder,
            MISTAKE.. => Grade::Mistake,
            INACCURACY.. => Grade::Inaccuracy,
            // However little was left, the player should be shown where the last of it went.
            _ if seems(after, Value::Loss) && !self.is_hopeless(kind) => Grade::Inaccuracy,
            NOT_BEST.. => Grade::Good,
            _ if self.is_hopeless(kind) => Grade::Good,
            // A slower win or a quicker loss.
            _ if after.rank() < before.rank()
                && (before.value().is_some() || after.value().is_some()) =>
            {
                Grade::Good
            }
            _ => Grade::Best,
        }
    }

    /// On a large board, a win on the move that is not taken, or not blocked, whatever else holds.
    fn is_oversight(self, kind: GameKind) -> bool {
        let [win, loss] = [Value::Win, Value::Loss].map(|value| Evaluation::decided(value, 1));
        let overlooks = (self.before == win && self.after != win)
            || (self.after == loss && self.before != loss);
        overlooks && self.alternative.is_some() && kind.grid().area() > PROVABLE_CELLS
    }

    /// Whether the mover had next to nothing to expect, whatever the move.
    pub fn is_hopeless(self, kind: GameKind) -> bool {
        self.before.expectation(kind) < DESPAIR
    }

    /// Whether the game was not lost before the move, and is not won after it.
    pub fn could_change_result(self) -> bool {
        !seems(self.before, Value::Loss) && !seems(self.after, Value::Win)
    }

    /// From 1 for a move that gave up nothing to 0 for a blunder; none if there was no real choice.
    pub fn accuracy(self, kind: GameKind) -> Option<f32> {
        match self.grade(kind) {
            Grade::Forced => None,
            Grade::Blunder => Some(0.0),
            _ if seems(self.before, Value::Loss) => None,
            _ => Some(1.0 - self.cost(kind) / BLUNDER),
        }
    }
}
