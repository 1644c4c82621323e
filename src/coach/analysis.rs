//! What the engine makes of a position, for as long as it is left to think.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::Evaluation;
use super::variation::{Variation, estimated, forced_win, proved};
use crate::ai::{self, Reach};
use crate::engine::score::DECISIVE;
use crate::engine::search::{Goal, SearchResult};
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Mirrors, State};

const LINES: usize = 3;
const FIRST_ROUND: Duration = Duration::from_millis(20);
const MAX_ROUND: Duration = Duration::from_secs(60);
/// If a round at least this long finishes well before its time, the analysis is final.
const TELLING_ROUND: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The best first.
    pub lines: Vec<Variation>,
    /// The depth of the search; zero if none was needed.
    pub depth: u32,
    /// Whether more time would change nothing.
    pub is_final: bool,
    /// Whether a win for either side is proved to its end, and has had some time to be shortened.
    pub is_proved: bool,
}

/// Reports ever deeper analyses, until it is stopped or one is final.
pub fn think(
    engine: &mut Engine,
    position: &State,
    budget: &Budget,
    report: &mut dyn FnMut(Analysis),
) {
    let prover = ai::prover(position);
    if position.outcome().is_some() || prover.reach() == Reach::Instant {
        return report(solved(engine, position, budget));
    }
    // A search for threats cannot be broken off and give the same answer, so it has its own thread.
    let verdict = OnceLock::new();
    let apart = budget.with_threads(1);
    std::thread::scope(|scope| {
        let judge = || verdict.set(forced_win(&mut Engine::default(), position, &apart));
        let is_judged_apart = prover.follows_threats()
            && std::thread::Builder::new()
                .spawn_scoped(scope, judge)
                .is_ok();
        let thinker = Thinker {
            engine,
            position,
            mirrors: Mirrors::of(position),
            verdict_apart: is_judged_apart.then_some(&verdict),
            verdict: None,
            known: Vec::new(),
            deepest: SearchResult::default(),
        };
        thinker.in_rounds(budget, report);
    });
}

struct Thinker<'a> {
    engine: &'a mut Engine,
    position: &'a State,
    mirrors: Mirrors<'a>,
    /// Where another thread leaves the forced win, or none, if one is looking for it.
    verdict_apart: Option<&'a OnceLock<Option<Variation>>>,
    /// The forced win of either side.
    verdict: Option<Variation>,
    /// The other moves that are proved.
    known: Vec<Variation>,
    deepest: SearchResult,
}

impl Thinker<'_> {
    fn in_rounds(mut self, budget: &Budget, report: &mut dyn FnMut(Analysis)) {
        let mut round = FIRST_ROUND;
        loop {
            let began = Instant::now();
            let is_waiting = self
                .verdict_apart
                .is_some_and(|verdict| verdict.get().is_none());
            let threads = (budget.threads - usize::from(is_waiting)).max(1);
            let part = |share: f64| {
                budget
                    .with_threads(threads)
                    .with_limit(Limit::time(round.mul_f64(share)))
            };
            self.search(&part(1.0));
            self.judge(&part(0.25));
            let lines = self.lines(&part(0.6));
            // A proof is worth having however late it comes, but a round that was stopped has nothing else.
            let is_stopped = budget.stop.is_raised();
            if is_stopped && self.verdict.is_none() {
                return;
            }
            let is_telling = round >= TELLING_ROUND && !is_stopped;
            let is_final = is_telling && !is_waiting && began.elapsed() < round / 4;
            report(Analysis {
                lines,
                depth: self.deepest.depth,
                is_final,
                is_proved: is_telling
                    && self.verdict.as_ref().is_some_and(|win| self.is_whole(win)),
            });
            if is_final || is_stopped {
                return;
            }
            round = round.mul_f64(1.5).min(MAX_ROUND);
        }
    }

    fn search(&mut self, budget: &Budget) {
        let goal = Goal {
            multi_pv: LINES,
            without: &self.mirrors.repeats(),
            ..Goal::BEST
        };
        let began = Instant::now();
        let result = ai::analyst(self.position).search(self.engine, goal, budget);
        if result.depth >= self.deepest.depth {
            self.deepest = result;
        }
        // A search that has seen the end returns at once, and would be asked again without pause.
        if let (Some(verdict), Limit::Until(end)) = (self.verdict_apart, budget.limit) {
            while verdict.get().is_none()
                && Instant::now() < end.min(began + TELLING_ROUND)
                && !budget.stop.is_raised()
            {
                std::thread::sleep(FIRST_ROUND / 4);
            }
        }
    }

    fn judge(&mut self, budget: &Budget) {
        let found = match self.verdict_apart {
            Some(verdict) => verdict.get().cloned().flatten(),
            None => forced_win(self.engine, self.position, budget),
        };
        // An early round has too little time to shorten a win, so each round tries again.
        self.verdict = found.or(self.verdict.take());
    }

    fn is_whole(&self, line: &Variation) -> bool {
        line.evaluation == Evaluation::DRAWN
            || self.position.after_all(&line.moves).outcome().is_some()
    }

    /// The verdict, and then the best of the other moves.
    fn lines(&mut self, proving: &Budget) -> Vec<Variation> {
        let position = self.position;
        let is_lost = (self.verdict.as_ref())
            .is_some_and(|verdict| verdict.evaluation.value() == Some(Value::Loss));
        let is_provable = is_lost || ai::prover(position).reach() == Reach::Provable;
        let begins = |line: &Variation, cell| self.mirrors.are_alike(line.moves[0], cell);
        let mut lines = Vec::new();
        for &(cell, score) in &self.deepest.lines {
            if self
                .known
                .iter()
                .chain(&self.verdict)
                .any(|line| begins(line, cell))
            {
                continue;
            }
            let estimate = estimated(self.engine, position, cell, score);
            let proof = (is_provable || score.abs() > DECISIVE)
                .then(|| ai::prove_move(self.engine, position, cell, &proving.share(0.5)));
            match proof.flatten() {
                Some(evaluation) => self.known.push(proved(
                    self.engine,
                    position,
                    cell,
                    evaluation,
                    &proving.share(0.5),
                )),
                // In a position that is proved lost, a guess would offer a hope that is known to be false.
                None => lines.extend((!is_lost).then_some(estimate)),
            }
        }
        lines.extend(self.known.iter().cloned());
        lines.sort_by_key(|line| Reverse(line.evaluation.rank()));
        if let Some(verdict) = &self.verdict {
            lines.retain(|line| !begins(line, verdict.moves[0]));
            lines.insert(0, verdict.clone());
        }
        lines.truncate(LINES);
        // A line that the time cut short is proved again, and further, in a longer round.
        let known = std::mem::take(&mut self.known);
        self.known = known
            .into_iter()
            .filter(|line| self.is_whole(line))
            .collect();
        lines
    }
}

fn solved(engine: &mut Engine, position: &State, budget: &Budget) -> Analysis {
    let valued = |cell| Some((cell, ai::prove_move(engine, position, cell, budget)?));
    let distinct = Mirrors::of(position).distinct_moves().into_iter();
    let mut moves: Vec<(Cell, Evaluation)> = distinct.filter_map(valued).collect();
    moves.sort_by_key(|(_, evaluation)| Reverse(evaluation.rank()));
    let lines = moves
        .into_iter()
        .take(LINES)
        .map(|(cell, evaluation)| proved(engine, position, cell, evaluation, budget));
    Analysis {
        lines: lines.collect(),
        depth: 0,
        is_final: true,
        is_proved: false,
    }
}
