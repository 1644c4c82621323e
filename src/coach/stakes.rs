//! What more work on one position of a review is likely to do to its grades.
//!
//! Each answer that the work might give is tried out: it is carried back through the moves before
//! it, for as far as it changes anything, and the grades that would change are counted.

use super::grade::{Comparison, Grade, is_plain, seems};
use super::{Evaluation, Review};
use crate::engine::Value;
use crate::engine::evaluation::scale;
use crate::engine::score::DECISIVE;

/// A longer search moves a score by about this much, in log odds, and by this share of the score.
const DRIFT: f32 = 0.15;
const DRIFT_PER_LEAD: f32 = 0.25;
/// How many times its usual drift a score moves, either way, and how often.
const SURPRISES: [(f32, f32); 2] = [(1.0, 0.3), (2.5, 0.05)];
/// The chance that a long win carries over to a position a move or two away, whatever its score.
const NEAR_A_WIN: f32 = 0.15;
/// The same where the move played loses to one. It is set far above the true chance, so that a move
/// is blamed for the game only after the defence in its place has been tested hard.
const AFTER_A_LOSS: f32 = 0.9;
/// A proof is worth this much for the line that it shows, and more if it explains a bad move.
const PROOF: f32 = 0.04;
const EXPLANATION: f32 = 0.3;
/// The length of a win that is only supposed. It is too long to be plain.
const SOME_MOVES: usize = 10;

/// Every stake is an expected number of changed grades, in which one blunder more or less counts 1.
pub struct Stakes<'a>(pub &'a Review);

impl Stakes<'_> {
    /// Of a longer search for the best move but the one played.
    pub fn of_search(&self, index: usize) -> f32 {
        let Some((_, Evaluation::Estimate(score))) = self.0.alternatives[index] else {
            return 0.0;
        };
        let drift = DRIFT * scale(self.0.kind()) + DRIFT_PER_LEAD * score.abs() as f32;
        let moved = |(times, chance): (f32, f32)| {
            [-times, times].map(|times| (score + (times * drift) as i32, chance))
        };
        let decided =
            [(DECISIVE + 1, Value::Win), (-DECISIVE - 1, Value::Loss)].map(|(end, value)| {
                (
                    end,
                    self.chance_of(value, index, Evaluation::Estimate(score)),
                )
            });
        (SURPRISES.into_iter().flat_map(moved).chain(decided))
            .map(|(score, chance)| chance * self.if_alternative(index, Evaluation::Estimate(score)))
            .sum()
    }

    /// Of an attempt to prove that this other move loses.
    pub fn of_refutation(&self, index: usize) -> f32 {
        self.0.alternatives[index].map_or(0.0, |(_, evaluation)| {
            self.chance_of(Value::Loss, index, evaluation)
                * self.if_alternative(index, Evaluation::decided(Value::Loss, SOME_MOVES))
        })
    }

    /// Of an attempt to prove that the side to move wins, or that it loses.
    pub fn of_proof(&self, index: usize, value: Value) -> f32 {
        let own = self.0.evaluations[index];
        let changes = match own.value() {
            Some(_) => 0.0,
            None => self.if_position(index, Evaluation::decided(value, SOME_MOVES), None),
        };
        self.chance_of(value, index, own) * (PROOF + changes)
    }

    /// A rough chance that more work shows a forced win or loss for the side to move: 1 in 20 for a
    /// side that has 65%, and 1 in 3 at 85%.
    fn chance_of(&self, value: Value, index: usize, evaluation: Evaluation) -> f32 {
        let own = evaluation.expectation(self.0.kind());
        let winners = if value == Value::Win { own } else { 1.0 - own };
        let chance = ((winners - 0.35).max(0.0) / 0.65).powi(4);
        let is_long = |evaluation: Option<Evaluation>, value| {
            evaluation.is_some_and(|evaluation| seems(evaluation, value) && !is_plain(evaluation))
        };
        let shows_it = |near: usize| {
            let is_same_mover = near.abs_diff(index).is_multiple_of(2);
            let value = if is_same_mover {
                value
            } else {
                value.flipped()
            };
            is_long(self.0.evaluation(near), value)
        };
        let carries_over = if value == Value::Loss && is_long(self.0.evaluation_after(index), value)
        {
            AFTER_A_LOSS
        } else if (index.saturating_sub(2)..=index + 2).any(shows_it) {
            NEAR_A_WIN
        } else {
            0.0
        };
        chance + carries_over * (1.0 - chance)
    }

    fn if_alternative(&self, index: usize, alternative: Evaluation) -> f32 {
        if self.0.evaluations[index].value().is_some() {
            return 0.0;
        }
        let best = Evaluation::best_of(self.0.evaluation_after(index), Some(alternative));
        self.if_position(index, best, Some(alternative))
    }

    /// The changes if the position had this evaluation, and perhaps its other move too.
    fn if_position(
        &self,
        index: usize,
        mut evaluation: Evaluation,
        other: Option<Evaluation>,
    ) -> f32 {
        let mut changes = self.0.comparison(index).map_or(0.0, |old| {
            let alternative = old
                .alternative
                .map(|(cell, known)| (cell, other.unwrap_or(known)));
            self.change(
                index,
                old,
                Comparison {
                    before: evaluation,
                    alternative,
                    ..old
                },
            )
        });
        for earlier in (0..index).rev() {
            let after = self.0.for_mover(earlier, evaluation);
            let Some(old) = self.0.comparison(earlier).filter(|old| old.after != after) else {
                break;
            };
            evaluation = match old.before.value() {
                Some(_) => old.before,
                None => Evaluation::best_of(Some(after), old.alternative.map(|(_, other)| other)),
            };
            changes += self.change(
                earlier,
                old,
                Comparison {
                    before: evaluation,
                    after,
                    ..old
                },
            );
        }
        changes
    }

    fn change(&self, index: usize, old: Comparison, new: Comparison) -> f32 {
        if self.0.is_of_opening(index) {
            return 0.0;
        }
        let [was, is] = [old, new].map(|comparison| gravity(comparison.grade(self.0.kind())));
        let is_explained = |comparison: Comparison| {
            comparison.before.value() == Some(Value::Win)
                || comparison.after.value() == Some(Value::Loss)
        };
        let is_newly_explained = is_explained(new) && !is_explained(old);
        (is - was).abs() + f32::from(is_newly_explained) * EXPLANATION * is
    }
}

/// How much it matters to a player that a move has this grade.
fn gravity(grade: Grade) -> f32 {
    match grade {
        Grade::Forced | Grade::Best | Grade::Good => 0.0,
        Grade::Inaccuracy => 0.03,
        Grade::Mistake => 0.15,
        Grade::Blunder => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::tests::review_with_scores;

    #[test]
    fn most_is_at_stake_in_the_move_that_a_blunder_is_measured_against() {
        let won = DECISIVE + 9;
        let review = review_with_scores(&[
            [0, 0],
            [0, -20],
            [0, -300],
            [0, 0],
            [300, 0],
            [-300, -300],
            [won, 0],
            [-won, -won],
        ]);
        assert_eq!(review.grade(5), Some(Grade::Blunder));
        let stakes = Stakes(&review);
        let quiet = [0, 1, 2].map(|index| stakes.of_search(index));
        assert!(
            quiet.iter().all(|&stake| 4.0 * stake < stakes.of_search(5)),
            "{quiet:?}"
        );
        // If that move loses too, move 5 is no blunder and move 3 is one.
        let moved = stakes.if_alternative(5, Evaluation::Estimate(-won));
        assert!(
            (moved - (2.0 - gravity(Grade::Inaccuracy))).abs() < 0.02,
            "{moved}"
        );
    }
}
