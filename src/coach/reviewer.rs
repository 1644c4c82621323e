//! The work of a review.
//!
//! The work is counted in nodes and dealt out in a fixed way, so a game gets the same grades on any
//! machine, unless it is given a time and that runs out first.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::agenda::{Agenda, ENGINES, Queues};
use super::annotation::{Slip, annotate};
use super::audit;
use super::finding::{Finding, Task};
use super::grade::Grade;
use super::{Evaluation, Review};
use crate::ai::{self, Reach};
use crate::engine::{Budget, Engine, Limit, Value, on_threads};
use crate::rules::{Cell, Move, Outcome, State};

/// The most work of the usual review, which takes two cores less than ten seconds.
pub const REVIEW_NODES: u64 = 33_600_000;
/// The share of the work that grades the moves before any is audited, and the share that does so
/// again whenever an audit has moved the blame. What the audits do not need is left undone.
const GRADING_SHARE: f64 = 0.19;
const REGRADING_SHARE: f64 = 0.03;
/// For a review that is given a time: what two cores can be relied on for, with time to spare.
const NODES_PER_MILLISECOND: u64 = 1450;
/// The grades are brought up to date, and the work dealt out afresh, up to about so many times.
const ROUNDS: u64 = 100;
/// After so much work the engines share their searches' results, since a win that one has seen
/// late in the game helps the other to see it earlier.
const SHARING_NODES: u64 = 300_000;
/// The least work for each proof that an annotation needs.
const ANNOTATION_NODES: u64 = 100_000;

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
    positions: &'a [State],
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
        let is_instant = ai::prover(&positions[0]).reach() == Reach::Instant;
        let mut reviewer = Reviewer {
            review: self,
            positions: &positions,
            findings: vec![Finding::default(); count],
            budget,
            timed: Budget {
                stop: budget.stop.or_at(if is_instant { None } else { deadline }),
                ..budget.clone()
            },
            annotated: vec![None; count],
        };
        if is_instant {
            for index in (0..count).rev() {
                reviewer.findings[index] = reviewer.glance(engine, index, budget);
            }
            reviewer.conclude(engine, 100, report);
        } else {
            reviewer.in_rounds(work, report);
        }
    }
}

impl Reviewer<'_> {
    fn glance(&self, engine: &mut Engine, index: usize, budget: &Budget) -> Finding {
        Finding::at_a_glance(
            engine,
            &self.positions[index],
            self.review.played(index),
            &budget.with_threads(1),
        )
    }

    fn in_rounds(&mut self, work: u64, report: &mut dyn FnMut(&Review)) {
        let mut engines: [Engine; ENGINES] = Default::default();
        let budget = self.timed.with_threads(1);
        let from_the_end = |first| {
            (0..self.positions.len())
                .rev()
                .skip(first)
                .step_by(ENGINES)
                .collect()
        };
        // With no time left, the search gives its static score, which is better than none.
        let glances = self.on_engines(
            &mut engines,
            std::array::from_fn(from_the_end),
            |engine, queue: Vec<usize>| {
                let glance = |index| (index, self.glance(engine, index, &budget));
                queue.into_iter().map(glance).collect::<Vec<_>>()
            },
        );
        for (index, finding) in glances.into_iter().flatten() {
            self.findings[index] = finding;
        }
        let share = |share: f64| (work as f64 * share) as u64;
        let (mut spent, mut shared) = (0, 0);
        // A review that has less work than usual must still grade well before it can blame.
        let usual = (REVIEW_NODES as f64 * GRADING_SHARE) as u64;
        let grading = share(GRADING_SHARE).max(usual.min(work / 2));
        let mut grading_until = grading;
        let mut blamed = None;
        while !budget.stop.is_raised() {
            self.conclude(
                &mut engines[0],
                (100 * spent / work.max(1)).min(99) as usize,
                report,
            );
            if budget.stop.is_raised() {
                break;
            }
            let agenda = Agenda {
                review: self.review,
                positions: self.positions,
                findings: &self.findings,
                whole: grading,
            };
            let left = work.saturating_sub(spent);
            let has_blame_moved = blamed.is_some_and(|blamed| blamed != self.review.worst_move());
            if has_blame_moved && left > 2 * share(GRADING_SHARE) {
                grading_until = spent + share(REGRADING_SHARE);
            }
            let [least, most] = [agenda.whole / ROUNDS, grading_until.saturating_sub(spent)]
                .map(|both| both / ENGINES as u64);
            let is_empty = |queues: &Queues| queues.iter().all(Vec::is_empty);
            let (mut queues, mut quota) = (agenda.deal(least, most), u64::MAX);
            blamed = None;
            if is_empty(&queues) {
                (grading_until, blamed) = (0, Some(self.review.worst_move()));
                (queues, quota) = audit::deal(&agenda, work, left);
            }
            if is_empty(&queues) {
                break;
            }
            let answers = self.on_engines(&mut engines, queues, |engine, queue| {
                self.work_through(engine, queue, quota, &budget)
            });
            // An engine that has finished waits for the other.
            let loads = answers.iter().map(|&(load, _)| load);
            spent += ENGINES as u64 * loads.max().unwrap_or(0).max(1);
            if spent >= shared + SHARING_NODES && !budget.stop.is_raised() {
                shared = spent;
                let [first, second] = &mut engines;
                first.searcher.learn_from(&second.searcher);
                second.searcher.learn_from(&first.searcher);
            }
            for (index, finding) in answers.into_iter().flat_map(|(_, found)| found) {
                if finding.line != self.findings[index].line {
                    // The words for the moves on both sides of a position quote its line.
                    self.annotated[index.saturating_sub(1)..=index].fill(None);
                }
                self.findings[index] = finding;
            }
        }
        self.review.is_cut_short = budget.stop.is_raised();
        self.conclude(&mut engines[0], 100, &mut |_| ());
        if self.review.is_complete() {
            if !self.review.is_cut_short {
                audit::withhold_untested(self.review, self.positions, &self.findings, work);
            }
            report(self.review);
        }
    }

    /// Does tasks until `quota` is reached, and returns their work and their findings.
    fn work_through(
        &self,
        engine: &mut Engine,
        queue: Vec<(usize, Task)>,
        quota: u64,
        budget: &Budget,
    ) -> (u64, Vec<(usize, Finding)>) {
        let (mut load, mut found) = (0, Vec::new());
        for (index, task) in queue {
            let mut finding = self.findings[index].clone();
            load += finding.answer(engine, &task, budget);
            // An answer that was cut short may be worse than the one before it.
            if budget.stop.is_raised() {
                break;
            }
            found.push((index, finding));
            if load >= quota {
                break;
            }
        }
        (load, found)
    }

    /// Each engine works through its own queue, on whichever thread is free.
    fn on_engines<T: Send, R: Send>(
        &self,
        engines: &mut [Engine; ENGINES],
        queues: [T; ENGINES],
        work: impl Fn(&mut Engine, T) -> R + Sync,
    ) -> Vec<R> {
        let queues = Mutex::new(engines.iter_mut().zip(queues));
        let next_queue = || crate::engine::lock(&queues).next();
        let run = |(engine, queue)| work(engine, queue);
        let done: Vec<Vec<_>> = on_threads(self.budget.threads.min(ENGINES), || {
            std::iter::from_fn(next_queue).map(run).collect()
        });
        done.into_iter().flatten().collect()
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
        let proved_move = |finding: &Finding| finding.proof?.best;
        self.review.proved_moves = self.findings.iter().map(proved_move).collect();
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
            let other = finding.alternative.map(|(_, evaluation)| evaluation);
            evaluations.push(proof.unwrap_or(Evaluation::best_of(after, other)));
        }
        evaluations.reverse();
        evaluations
    }

    fn annotate(&mut self, engine: &mut Engine, index: usize, is_flawless_after: bool) {
        let review = &mut *self.review;
        let played = review.moves()[index];
        let finding = &self.findings[index];
        let position = &self.positions[index];
        let proved_best = finding
            .proof
            .and_then(|proof| proof.best)
            .filter(|&best| Move::At(best) != played);
        let better = proved_best.or(finding.alternative.map(|(cell, _)| cell));
        let is_bad = review.grade(index) >= Some(Grade::Inaccuracy);
        let blame = if is_bad {
            review.comparison(index).zip(better)
        } else {
            None
        };
        let blame = blame.map(|(comparison, better)| (comparison.before, comparison.after, better));
        // The rest of the game is the punishment if the opponent won it and nobody slipped again.
        let on_the_board = self.positions[self.positions.len() - 1].outcome();
        let is_punished =
            is_flawless_after && on_the_board == Some(Outcome::Win(review.to_move(index).other()));
        let was_played = review
            .annotation(index)
            .is_some_and(|annotation| annotation.was_played);
        if std::mem::replace(&mut self.annotated[index], blame) == blame
            && was_played == is_punished
            && blame.is_some() == review.annotation(index).is_some()
        {
            return;
        }
        let proved_with = self.findings[index + 1].work_of_proof();
        let limit =
            Limit::Nodes(ai::prover(position).proof_nodes(ANNOTATION_NODES.max(2 * proved_with)));
        let budget = self.timed.with_limit(limit).with_threads(1);
        let in_play = (index + 1..).take_while(|&later| !review.is_after_the_end(later));
        let rest: Option<Vec<Cell>> = in_play.map(|later| review.moves()[later].cell()).collect();
        let rest = if is_punished { rest.as_deref() } else { None };
        let annotation = blame.map(|(before, after, better)| {
            let slip = Slip {
                played,
                evaluations: [before, after],
                better,
                lines: [&finding.line, &self.findings[index + 1].line],
                rest_of_game: rest,
            };
            annotate(engine, position, slip, &budget)
        });
        review.annotations[index] = annotation;
    }
}
