//! The work of a review.
//!
//! In each position only the moves that were not played are searched: what the played one is worth
//! follows from the next position. The work is counted in nodes and dealt out in a fixed way, so a
//! game gets the same grades on any machine, unless it is given a time and that runs out first.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::annotation::annotate;
use super::grade::Grade;
use super::{Evaluation, Review};
use crate::ai::{self, Reach};
use crate::engine::evaluation::{Assessment, extrapolated};
use crate::engine::search::Goal;
use crate::engine::search::score::{DECISIVE, WIN};
use crate::engine::{Budget, Engine, Limit, Value, on_threads};
use crate::rules::{Cell, Move, Outcome, State};

/// The work of the usual review, which takes two cores three to four seconds.
pub const REVIEW_NODES: u64 = 6_800_000;
/// For a review that is given a time: what two cores can be relied on for, with time to spare.
const NODES_PER_MILLISECOND: u64 = 1450;
/// Each has its own tables. Their number does not follow the machine's, or the grades would.
const ENGINES: usize = 2;
/// The first look at each position.
const FIRST_NODES: u64 = 2000;
/// For each later pass, its part of the work in a hundred, and the least that a move must seem to
/// give up for the pass to favour it.
const PASSES: [(u64, Option<f32>); 4] = [(8, None), (24, None), (28, Some(0.06)), (40, Some(0.14))];
/// How many times more work such a close call gets.
const CLOSE_CALL_WEIGHT: u64 = 20;
/// A pass is shared among at least this many, so that a short game takes less time.
const MIN_SHARES: u64 = 16;
/// Results are reported after this many positions.
const BATCH: usize = 16;
/// The least work for each proof that an annotation needs.
const ANNOTATION_NODES: u64 = 100_000;

/// What is known of a position by itself.
#[derive(Clone, Copy, Default)]
struct Finding {
    proof: Option<Assessment>,
    /// The best move but the one played.
    alternative: Option<(Cell, Evaluation)>,
    /// The work behind it, so that a later pass does not replace it with less.
    nodes: u64,
}

/// How much a review does.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// This work, however long it takes.
    Nodes(u64),
    /// The work that suits this time, unless the time runs out first.
    Time(Duration),
}

impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(REVIEW_NODES)
    }
}

struct Reviewer<'a> {
    review: &'a mut Review,
    positions: Vec<State>,
    findings: Vec<Finding>,
    budget: &'a Budget,
    /// The same budget, which also stops when the time is up.
    timed: Budget,
    /// The evaluations and the better move that each annotation was made for.
    annotated: Vec<Option<(Evaluation, Evaluation, Cell)>>,
}

impl Review {
    /// Judges every move, and reports as the judgement improves. A stopped review is left incomplete.
    pub fn complete(
        &mut self,
        engine: &mut Engine,
        budget: &Budget,
        effort: Effort,
        report: &mut dyn FnMut(&Self),
    ) {
        let (work, deadline) = match effort {
            Effort::Nodes(nodes) => (nodes, None),
            Effort::Time(time) => (
                NODES_PER_MILLISECOND * time.as_millis().min(u32::MAX.into()) as u64,
                Instant::now().checked_add(time.mul_f64(0.96)),
            ),
        };
        let record = self.record();
        let mut positions: Vec<State> = [record.start.clone()]
            .into_iter()
            .chain(record.positions())
            .collect();
        for position in &mut positions[..record.moves.len()] {
            *position = position.clone().with_foul_overlooked();
        }
        let count = positions.len();
        let is_instant = ai::of(&positions[0]).reach() == Reach::Instant;
        let mut reviewer = Reviewer {
            review: self,
            positions,
            findings: vec![Finding::default(); count],
            budget,
            timed: Budget {
                stop: budget.stop.or_at(deadline.filter(|_| !is_instant)),
                ..budget.clone()
            },
            annotated: vec![None; count],
        };
        if is_instant {
            for index in (0..count).rev() {
                reviewer.findings[index] = reviewer.examine(engine, index, 0, budget);
            }
            reviewer.conclude(engine, 100, report);
        } else {
            reviewer.in_passes(work, report);
        }
    }
}

impl Reviewer<'_> {
    fn in_passes(&mut self, work: u64, report: &mut dyn FnMut(&Review)) {
        let mut engines: [Engine; ENGINES] = Default::default();
        // From the end, where proofs are easiest and help with earlier ones.
        let everything: Vec<(usize, u64)> = (0..self.positions.len())
            .rev()
            .map(|index| (index, FIRST_NODES))
            .collect();
        let timed = self.timed.clone();
        self.examine_all(&mut engines, &everything, &timed);
        let mut done = 0;
        for (parts, least_cost) in PASSES.into_iter().take_while(|_| !timed.stop.is_raised()) {
            self.conclude(&mut engines[0], done as usize, report);
            let tasks = self.share_out(work / 100 * parts, least_cost);
            for (number, batch) in (1..).zip(tasks.chunks(BATCH)) {
                if timed.stop.is_raised() {
                    break;
                }
                self.examine_all(&mut engines, batch, &timed);
                let percent = done + parts * number / tasks.len().div_ceil(BATCH) as u64;
                self.conclude(&mut engines[0], percent.min(99) as usize, report);
            }
            done += parts;
        }
        self.review.is_cut_short = timed.stop.is_raised();
        self.conclude(&mut engines[0], 100, report);
    }

    /// The nodes for each position that is still open.
    fn share_out(&self, nodes: u64, least_cost: Option<f32>) -> Vec<(usize, u64)> {
        let is_close = |index| {
            let call = self
                .review
                .comparison(index)
                .zip(least_cost)
                .filter(|_| !self.review.is_of_opening(index));
            call.is_some_and(|(comparison, least)| comparison.is_close(self.review.kind(), least))
        };
        let shares = |index: usize| {
            // A move's grade rests on the position before it and on the next few.
            let matters = (index.saturating_sub(2)..=index).any(is_close);
            if matters { CLOSE_CALL_WEIGHT } else { 1 }
        };
        let is_open = |&index: &usize| {
            self.review
                .evaluations
                .get(index)
                .is_some_and(|evaluation| evaluation.value().is_none())
        };
        let open: Vec<usize> = (0..self.positions.len()).rev().filter(is_open).collect();
        let searched = open
            .iter()
            .filter(|&&index| self.findings[index].alternative.is_some());
        let total = searched
            .map(|&index| shares(index))
            .sum::<u64>()
            .max(MIN_SHARES);
        let task = |index| (index, nodes / total * shares(index));
        open.into_iter()
            .map(task)
            .filter(|&(index, nodes)| nodes > FIRST_NODES.max(self.findings[index].nodes))
            .collect()
    }

    fn examine_all(
        &mut self,
        engines: &mut [Engine; ENGINES],
        tasks: &[(usize, u64)],
        budget: &Budget,
    ) {
        let mut queues: Vec<_> = engines
            .iter_mut()
            .map(|engine| (engine, 0, Vec::new()))
            .collect();
        for &(index, nodes) in tasks {
            if let Some((_, load, own)) = queues.iter_mut().min_by_key(|(_, load, _)| *load) {
                // With no other move to search, only a short proof is tried.
                *load += if self.findings[index].alternative.is_some() {
                    nodes
                } else {
                    FIRST_NODES
                };
                own.push((index, nodes));
            }
        }
        let queues = Mutex::new(queues);
        let next_queue = || crate::engine::lock(&queues).pop();
        let found = on_threads(budget.threads.min(ENGINES), || {
            let mut found = Vec::new();
            while let Some((engine, _, own)) = next_queue() {
                for (index, nodes) in own {
                    let finding = self.examine(engine, index, nodes, budget);
                    // With no time left, the search gives its static score, which is better than none.
                    if !budget.stop.is_raised() || self.findings[index].nodes == 0 {
                        found.push((index, finding));
                    }
                }
            }
            found
        });
        for (index, finding) in found.into_iter().flatten() {
            self.findings[index] = finding;
        }
    }

    fn examine(&self, engine: &mut Engine, index: usize, nodes: u64, budget: &Budget) -> Finding {
        let position = &self.positions[index];
        let played = self
            .review
            .moves()
            .get(index)
            .and_then(|played| played.cell());
        let analyst = ai::of(position);
        let budget = budget.with_threads(1);
        if analyst.reach() == Reach::Instant || position.outcome().is_some() {
            let proof = ai::prove(engine, position, &budget);
            return Finding {
                proof,
                alternative: exact_alternative(engine, position, played, proof, &budget),
                nodes,
            };
        }
        let proving = budget.with_limit(Limit::Nodes(analyst.proof_nodes(nodes)));
        let mut proof = ai::prove(engine, position, &proving);
        let searched = if proof.is_some() { FIRST_NODES } else { nodes };
        let searching = budget.with_limit(Limit::Nodes(searched));
        let found = analyst
            .search(
                engine,
                Goal {
                    without: played,
                    ..Goal::BEST
                },
                &searching,
            )
            .lines;
        if let (None, Some(&(cell, DECISIVE..))) = (proof, found.first()) {
            let win = ai::prove_move(engine, position, cell, &proving)
                .filter(|found| found.value() == Some(Value::Win));
            proof = win.map(|evaluation| Assessment {
                evaluation,
                best: Some(cell),
            });
        }
        Finding {
            proof,
            alternative: found.first().map(|&(cell, score)| {
                (
                    cell,
                    Evaluation::Estimate(
                        ai::Threats::of(position).map_or(score, |_| extrapolated(score, searched)),
                    ),
                )
            }),
            nodes,
        }
    }

    /// Works the findings into the review.
    fn conclude(
        &mut self,
        engine: &mut Engine,
        percent_done: usize,
        report: &mut dyn FnMut(&Review),
    ) {
        if self.budget.stop.is_raised() {
            return;
        }
        self.review.evaluations = self.evaluations();
        self.review.alternatives = self
            .findings
            .iter()
            .map(|finding| finding.alternative)
            .collect();
        self.review
            .annotations
            .resize(self.review.moves().len(), None);
        let mut is_flawless_after = true;
        for index in (0..self.review.moves().len()).rev() {
            self.annotate(engine, index, is_flawless_after);
            is_flawless_after &= self.review.annotations[index].is_none();
        }
        if !self.budget.stop.is_raised() {
            self.review.percent_done = percent_done;
            report(self.review);
        }
    }

    /// Each position is worth the better of the move played and its rival, unless it is proved.
    fn evaluations(&self) -> Vec<Evaluation> {
        let moves = self.review.moves();
        let mut proofs: Vec<Option<Evaluation>> = self
            .findings
            .iter()
            .map(|finding| Some(finding.proof?.evaluation))
            .collect();
        for (index, &played) in moves.iter().enumerate() {
            let is_winning_move = self.findings[index]
                .proof
                .is_some_and(|proof| proof.best.map(Move::At) == Some(played));
            proofs[index + 1] = proofs[index + 1].or(match proofs[index] {
                Some(win) if is_winning_move && win.value() == Some(Value::Win) => {
                    Some(win.after_best_move())
                }
                _ => None,
            });
        }
        let mut evaluations: Vec<Evaluation> = Vec::new();
        for (index, (finding, proof)) in self.findings.iter().zip(proofs).enumerate().rev() {
            let after = evaluations
                .last()
                .map(|&next| self.review.for_mover(index, next));
            let win = after.filter(|after| after.value() == Some(Value::Win));
            let best = after
                .into_iter()
                .chain(finding.alternative.map(|(_, evaluation)| evaluation))
                .map(as_score)
                .max();
            evaluations.push(
                proof
                    .or(win)
                    .unwrap_or(Evaluation::Estimate(best.unwrap_or(0))),
            );
        }
        evaluations.reverse();
        evaluations
    }

    fn annotate(&mut self, engine: &mut Engine, index: usize, is_flawless_after: bool) {
        let review = &mut *self.review;
        let played = review.moves()[index];
        let finding = self.findings[index];
        let proved_best = finding
            .proof
            .and_then(|proof| proof.best)
            .filter(|&best| Move::At(best) != played);
        let better = proved_best.or(finding.alternative.map(|(cell, _)| cell));
        let is_bad = review.grade(index) >= Some(Grade::Inaccuracy);
        let matter = review.comparison(index).zip(better).filter(|_| is_bad);
        let matter =
            matter.map(|(comparison, better)| (comparison.before, comparison.after, better));
        // The rest of the game is the punishment if the opponent won it and nobody slipped again.
        let on_the_board = self.positions[self.positions.len() - 1].outcome();
        let is_punished =
            is_flawless_after && on_the_board == Some(Outcome::Win(review.to_move(index).other()));
        let was_played = review
            .annotation(index)
            .is_some_and(|annotation| annotation.was_played);
        if std::mem::replace(&mut self.annotated[index], matter) == matter
            && was_played == is_punished
        {
            return;
        }
        let position = &self.positions[index];
        let limit = Limit::Nodes(
            ai::of(position).proof_nodes(ANNOTATION_NODES.max(2 * self.findings[index + 1].nodes)),
        );
        let budget = self.timed.with_limit(limit).with_threads(1);
        let in_play = (index + 1..).take_while(|&later| !review.is_after_the_end(later));
        let rest: Option<Vec<Cell>> = in_play.map(|later| review.moves()[later].cell()).collect();
        let rest = rest.as_deref().filter(|_| is_punished);
        let annotation = matter.map(|(before, after, better)| {
            annotate(
                engine,
                position,
                played,
                [before, after],
                better,
                rest,
                &budget,
            )
        });
        review.annotations[index] = annotation;
    }
}

fn as_score(evaluation: Evaluation) -> i32 {
    match evaluation {
        Evaluation::Estimate(score) => score,
        Evaluation::Proven { value, .. } => (value as i32 - 1) * WIN,
    }
}

/// The best move other than the one played. Only in a drawn position are the moves searched for one
/// that keeps the value; otherwise the proof's move, or else the first other move, is taken.
fn exact_alternative(
    engine: &mut Engine,
    position: &State,
    played: Option<Cell>,
    proof: Option<Assessment>,
    budget: &Budget,
) -> Option<(Cell, Evaluation)> {
    let proof = proof?;
    if let Some(best) = proof.best.filter(|&best| Some(best) != played) {
        return Some((best, proof.evaluation));
    }
    let mut alternative = None;
    for cell in position.legal_moves().filter(|&cell| Some(cell) != played) {
        let evaluation = ai::prove_move(engine, position, cell, budget)?;
        alternative = Some((cell, evaluation));
        if evaluation == Evaluation::DRAWN || proof.evaluation != Evaluation::DRAWN {
            break;
        }
    }
    alternative
}
