//! Which of a review's questions get the next work.
//!
//! Each question has a weight, by how likely its answer is to change a grade, and gets work in
//! proportion to it. Once a loss is proved, the move before it looks like the blunder, so its
//! alternatives are searched and attacked. If none of them holds, the weight moves to the turn before.

use super::Review;
use super::finding::{FIRST_NODES, Finding, Question, Task};
use crate::ai::{self, Reach, Threats};
use crate::engine::Value;
use crate::rules::{Cell, Mark, State};

/// A question that is asked again gets this many times the work.
const GROWTH: u64 = 3;
/// The weight of a question that decides a blunder. One that is unlikely to matter has 1.
const MAX_WEIGHT: u64 = 24;
/// No question gets more than one part in so many of the review's work, and a lighter one less.
const MIN_PARTS: u64 = 4;

/// The review as it stands.
pub struct Agenda<'a, 'b> {
    pub review: &'b Review,
    pub positions: &'a [State],
    pub findings: &'b [Finding],
}

impl<'a> Agenda<'a, '_> {
    /// For each position that is still in doubt, its most pressing task, and the most pressing of
    /// those first. `whole` is the work of the whole review, and `most` the most for one task.
    pub fn tasks(&self, whole: u64, most: u64) -> Vec<(usize, Task<'a>)> {
        let mut tasks = Vec::new();
        // From the end, where proofs are easiest and help with earlier ones.
        for (index, position) in self.positions.iter().enumerate().rev() {
            let questions = [
                Question::Length,
                Question::Win(Mark::X),
                Question::Win(Mark::O),
                Question::Alternative,
                Question::Refutation,
            ];
            let costed = |question| {
                let work = self.findings[index].work(question)?;
                if question == Question::Length {
                    return Some((
                        0,
                        question,
                        Finding::shortening_nodes(position).min(whole / MIN_PARTS),
                    ));
                }
                let (weight, nodes) =
                    (self.weight(index, question), GROWTH * work.max(FIRST_NODES));
                let share = whole / MIN_PARTS / MAX_WEIGHT * 2 * weight;
                (nodes <= share.min(whole / MIN_PARTS)).then(|| (nodes / weight, question, nodes))
            };
            let affordable = questions
                .into_iter()
                .filter_map(costed)
                .filter(|&(.., nodes)| nodes <= most);
            if let Some((cost, question, nodes)) = affordable.min_by_key(|&(cost, ..)| cost) {
                let task = Task {
                    position,
                    played: self.review.played(index),
                    question,
                    nodes,
                    expected: self.expected(index, question),
                };
                tasks.push((cost, index, task));
            }
        }
        tasks.sort_by_key(|&(cost, ..)| cost);
        tasks
            .into_iter()
            .map(|(_, index, task)| (index, task))
            .collect()
    }

    fn weight(&self, index: usize, question: Question) -> u64 {
        let position = &self.positions[index];
        let evaluation = self.review.evaluations[index];
        // A move's grade rests on the position before it and on the next few.
        let doubt = (index.saturating_sub(2)..=index)
            .map(|earlier| self.doubt(earlier))
            .max()
            .unwrap_or(1);
        let is_by_threats = Threats::of(position).is_some();
        match question {
            Question::Alternative if evaluation.value().is_some() => 0,
            Question::Win(attacker) if is_by_threats => {
                let own = evaluation.expectation(position.kind());
                let is_mover = attacker == position.to_move();
                let prospects = if is_mover { own } else { 1.0 - own };
                match prospects {
                    _ if evaluation.value().is_some() => 1,
                    0.75.. => MAX_WEIGHT / 2,
                    0.6.. => MAX_WEIGHT / 6,
                    0.45.. => 1,
                    _ => 0,
                }
            }
            Question::Win(_) if ai::of(position).reach() == Reach::Provable => {
                doubt.max(MAX_WEIGHT / 6)
            }
            Question::Refutation if is_by_threats && self.doubt(index) > 1 => {
                let is_behind = self.review.score(index) < Some(0.3);
                self.doubt(index) / if is_behind { 2 } else { 6 }
            }
            Question::Refutation => 0,
            Question::Alternative | Question::Win(_) | Question::Length => doubt,
        }
    }

    /// How much more work could do for the grade of a move, as a weight.
    fn doubt(&self, index: usize) -> u64 {
        let is_graded = index < self.review.moves().len() && !self.review.is_of_opening(index);
        let comparison = is_graded.then(|| self.review.comparison(index)).flatten();
        let doubt = comparison.map_or(0.0, |comparison| comparison.doubt(self.review.kind()));
        1 + (doubt * (MAX_WEIGHT - 1) as f32) as u64
    }

    /// The attacker's moves from here: as they were played up to the next proved win, and then in it.
    fn expected(&self, index: usize, question: Question) -> Vec<Cell> {
        let attacker = match question {
            Question::Win(attacker) => attacker,
            Question::Refutation => self.positions[index].to_move().other(),
            Question::Alternative | Question::Length => return Vec::new(),
        };
        let mut moves = Vec::new();
        for later in (index..self.positions.len())
            .filter(|&later| self.positions[later].to_move() == attacker)
        {
            let finding = &self.findings[later];
            if finding.proof.and_then(|proof| proof.evaluation.value()) == Some(Value::Win) {
                moves.extend(finding.line.iter().step_by(2));
                break;
            }
            moves.extend(self.review.played(later));
        }
        moves
    }
}
