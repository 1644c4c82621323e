//! Proof before blame: the last work of a review, on what a player could check with `solve`.
//!
//! A move that is offered in place of a mistake must not lose by force, and a win must have the
//! length that `solve` gives it. Both are asked of the prover afresh, as `solve` would ask.

use std::cmp::Reverse;

use super::Review;
use super::agenda::{Agenda, ENGINES, Queues};
use super::finding::{Finding, Question};
use super::grade::{Grade, seems};
use crate::ai;
use crate::engine::Value;
use crate::rules::State;

/// Full attention is this share of the whole review. The usual one's is a little more than `solve`
/// does in two seconds.
const ATTENTION_SHARE: f64 = 0.135;
/// With less than this part of full attention left for each, an audit would say too little.
const LEAST_PART: u64 = 16;
/// A question that is merely welcome has this part of the attention.
const WELCOME_PART: u64 = 4;

/// How much a question matters, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// It is asked only by an engine that would otherwise wait.
    Welcome,
    /// It gives the length of a win.
    Length,
    /// It may prove what is said of a move.
    Fault(Grade),
    /// It may refute the move that is offered in place of one.
    Offer(Grade),
    TurningPoint,
}

fn full_attention(whole: u64) -> u64 {
    (whole as f64 * ATTENTION_SHARE) as u64
}

/// Takes back each offer at a mistake or a blunder that the work did not suffice to test.
pub fn withhold_untested(
    review: &mut Review,
    positions: &[State],
    findings: &[Finding],
    whole: u64,
) {
    for index in 0..review.moves().len() {
        let is_untested = review.grade(index) >= Some(Grade::Mistake)
            && ai::prover(&positions[index]).follows_threats()
            && !findings[index].is_alternative_trusted(full_attention(whole) / 2);
        if let (true, Some(annotation)) = (is_untested, &mut review.annotations[index]) {
            annotation.better.clear();
        }
    }
}

/// The open questions of a review of `whole` nodes that has `left`, the most needed first. They have
/// less than full attention only if there are too many. Most end long before that is spent, so an
/// engine goes on through its queue until it has done the work that is returned with the queues.
pub fn deal<'a>(agenda: &Agenda<'a, '_>, whole: u64, left: u64) -> (Queues<'a>, u64) {
    let full = full_attention(whole);
    let turning_point = agenda.review.worst_move();
    let mut open: Vec<(Need, usize, Question)> = (0..agenda.positions.len())
        .filter_map(|index| {
            let (need, question) = most_needed(agenda, index, turning_point, full)?;
            Some((need, index, question))
        })
        .collect();
    // Later moves come first, since the blame for them may go back to an earlier one.
    open.sort_by_key(|&(need, index, _)| Reverse((need, index)));
    let offers = open
        .iter()
        .filter(|(need, ..)| *need >= Need::Offer(Grade::Mistake));
    let nodes = full.min(left / offers.count().max(ENGINES + 1) as u64);
    let is_worth_a_round = open.first().is_some_and(|(need, ..)| *need > Need::Welcome);
    let mut queues = Queues::default();
    if is_worth_a_round && nodes >= full / LEAST_PART {
        for (turn, &(need, index, question)) in open.iter().enumerate() {
            let nodes = if need > Need::Welcome {
                nodes
            } else {
                nodes / WELCOME_PART
            };
            queues[turn % ENGINES].push((index, agenda.task(index, question, nodes)));
        }
    }
    (queues, nodes / 3)
}

fn most_needed(
    agenda: &Agenda,
    index: usize,
    turning_point: Option<usize>,
    full: u64,
) -> Option<(Need, Question)> {
    let (review, finding) = (agenda.review, &agenda.findings[index]);
    let need_of = |index, need: fn(Grade) -> Need| match review.grade(index)? {
        _ if turning_point == Some(index) => Some(Need::TurningPoint),
        grade @ (Grade::Mistake | Grade::Blunder) => Some(need(grade)),
        Grade::Inaccuracy => Some(Need::Welcome),
        Grade::Forced | Grade::Best | Grade::Good => None,
    };
    if !ai::prover(&agenda.positions[index]).follows_threats() {
        return None;
    }
    let evaluation = review.evaluations[index];
    let is_decided = seems(evaluation, Value::Win) || seems(evaluation, Value::Loss);
    let is_judged = finding
        .work(Question::Verdict)
        .is_none_or(|work| work >= full / LEAST_PART);
    if is_decided && !is_judged {
        let beside = (index.saturating_sub(1)..=index)
            .filter_map(|index| need_of(index, Need::Fault))
            .max();
        return Some((
            beside.unwrap_or(Need::Length).max(Need::Length),
            Question::Verdict,
        ));
    }
    finding.work(Question::Audit)?;
    Some((need_of(index, Need::Offer)?, Question::Audit))
}
