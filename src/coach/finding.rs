//! What a review knows of one position by itself, and the work that adds to it.
//!
//! Only the moves that were not played are searched: what the played one is worth follows from the
//! next position.

use super::Evaluation;
use crate::ai::{self, Reach, Threats};
use crate::engine::evaluation::{Assessment, extrapolated};
use crate::engine::score::DECISIVE;
use crate::engine::search::Goal;
use crate::engine::vct::{Attack, SHORTENING_NODES, ThreatWin};
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Mark, Mirrors, State};

/// The work of the first look at each position.
pub const FIRST_NODES: u64 = 2000;
/// The work behind an answer that no more work would change.
const SETTLED: u64 = u64::MAX;

/// What more can be asked of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What is the best move but the one played?
    Alternative,
    /// Can this side force a win? Outside five in a row, a proof of any result answers for both.
    Win(Mark),
    /// Does the alternative lose by force too?
    Refutation,
    /// Is there a shorter win than the proved one?
    Length,
}

/// A question, with all that its answer depends on.
pub struct Task<'a> {
    pub position: &'a State,
    pub played: Option<Cell>,
    pub question: Question,
    /// All work is counted in the search's nodes.
    pub nodes: u64,
    /// The winner's moves in a win that is known from later in the game, to be tried first.
    pub expected: Vec<Cell>,
}

#[derive(Clone, Default)]
pub struct Finding {
    pub proof: Option<Assessment>,
    /// The proved win to its end, if it is one by threats.
    pub line: Vec<Cell>,
    /// The best move but the one played.
    pub alternative: Option<(Cell, Evaluation)>,
    /// The line that the search expects after the alternative, if it has seen a win to its end.
    pub seen: Vec<Cell>,
    /// The other moves that are proved to lose.
    refuted: Vec<(Cell, Evaluation)>,
    /// The win of `proof`, until it has been shortened.
    unshortened: Option<ThreatWin>,
    searched: u64,
    /// For X's win and for O's.
    proving: [u64; 2],
    refuting: u64,
}

impl Finding {
    /// The work of the last answer to a question; none if there is no point in asking again.
    pub fn work(&self, question: Question) -> Option<u64> {
        let is_open = self.proof.is_none();
        let work = match question {
            Question::Alternative => is_open.then_some(self.searched),
            Question::Win(attacker) => is_open.then_some(self.proving[attacker as usize]),
            Question::Refutation => self
                .alternative
                .filter(|(_, evaluation)| is_open && evaluation.value().is_none())
                .map(|_| self.refuting),
            Question::Length => self.unshortened.map(|_| 0),
        };
        work.filter(|&work| work != SETTLED)
    }

    /// The most work that a proof has had.
    pub fn work_of_proof(&self) -> u64 {
        self.proving
            .into_iter()
            .filter(|&work| work != SETTLED)
            .max()
            .unwrap_or(0)
    }

    /// Enough for a first grade, and all that there is to know of a small board.
    pub fn at_a_glance(
        engine: &mut Engine,
        position: &State,
        played: Option<Cell>,
        budget: &Budget,
    ) -> Self {
        let mut finding = Self::default();
        if ai::of(position).reach() == Reach::Instant || position.outcome().is_some() {
            finding.proof = ai::prove(engine, position, budget);
            finding.alternative =
                exact_alternative(engine, position, played, finding.proof, budget);
            return finding;
        }
        let sides = [position.to_move(), position.to_move().other()];
        for question in sides
            .map(Question::Win)
            .into_iter()
            .chain([Question::Alternative])
        {
            let task = Task {
                position,
                played,
                question,
                nodes: FIRST_NODES,
                expected: Vec::new(),
            };
            if question == Question::Alternative || finding.work(question).is_some() {
                finding.answer(engine, &task, budget);
            }
        }
        finding
    }

    /// Does a task, and returns the work that it took.
    pub fn answer(&mut self, engine: &mut Engine, task: &Task, budget: &Budget) -> u64 {
        let analyst = ai::of(task.position);
        let proving = budget.with_limit(Limit::Nodes(analyst.proof_nodes(task.nodes)));
        let begun = engine.vct.nodes();
        let searched = match (task.question, Threats::of(task.position)) {
            (Question::Alternative, _) => self.search(engine, task, task.nodes, budget),
            (Question::Win(attacker), Some(threats)) => {
                self.proving[attacker as usize] = task.nodes;
                match engine
                    .vct
                    .pursue(threats.0, attacker, &task.expected, &proving)
                {
                    Attack::Wins(win) => self.take_win(engine, &threats, win, budget),
                    Attack::Fails => self.proving[attacker as usize] = SETTLED,
                    Attack::Unsettled => {}
                }
                0
            }
            (Question::Refutation, Some(_)) => self.refute(engine, task, &proving),
            (Question::Length, Some(threats)) => {
                let shorter = |win: ThreatWin| {
                    Some(engine.vct.shorten(threats.0, win, &proving))
                        .filter(|short| short.moves < win.moves)
                };
                if let Some(win) = self.unshortened.and_then(shorter) {
                    self.take_win(engine, &threats, win, budget);
                }
                self.unshortened = None;
                0
            }
            (_, None) => {
                self.proof = ai::prove(engine, task.position, &proving);
                self.proving = [SETTLED; 2];
                self.proving[task.position.to_move() as usize] = task.nodes;
                return task.nodes;
            }
        };
        searched
            + (engine.vct.nodes() - begun) * task.nodes / analyst.proof_nodes(task.nodes).max(1)
    }

    /// The work that shortening a win may take.
    pub fn shortening_nodes(position: &State) -> u64 {
        SHORTENING_NODES * FIRST_NODES / ai::of(position).proof_nodes(FIRST_NODES).max(1)
    }

    /// Keeps a win with its line, which only the engine that proved it can read.
    fn take_win(
        &mut self,
        engine: &mut Engine,
        threats: &Threats,
        win: ThreatWin,
        budget: &Budget,
    ) {
        self.proof = Some(threats.assessment(win));
        self.line = engine.vct.line(threats.0, win, budget.memory);
        self.unshortened = Some(win);
    }

    fn search(&mut self, engine: &mut Engine, task: &Task, nodes: u64, budget: &Budget) -> u64 {
        let position = task.position;
        let analyst = ai::of(position);
        let mirrors = Mirrors::of(position);
        let mut without = mirrors.repeats();
        without.extend(
            task.played
                .into_iter()
                .flat_map(|cell| mirrors.images(cell)),
        );
        without.extend(self.refuted.iter().map(|&(cell, _)| cell));
        let goal = Goal {
            without: &without,
            favoured: &task.expected,
            ..Goal::BEST
        };
        let result = analyst.search(engine, goal, &budget.with_limit(Limit::Nodes(nodes)));
        let best = result.lines.first().copied();
        self.seen = match best {
            Some((cell, score)) if score.abs() > DECISIVE => {
                analyst.principal_variation(engine, cell)
            }
            _ => Vec::new(),
        };
        let estimate = |(cell, score)| {
            let score = Threats::of(position).map_or(score, |_| extrapolated(score, nodes));
            (cell, Evaluation::Estimate(score))
        };
        let most_stubborn = self
            .refuted
            .iter()
            .copied()
            .max_by_key(|(_, evaluation)| evaluation.rank());
        let alternative = best.map(estimate).or(most_stubborn);
        if alternative.map(|(cell, _)| cell) != self.alternative.map(|(cell, _)| cell) {
            self.refuting = 0;
        }
        self.alternative = alternative;
        self.searched = match best {
            Some((_, score)) if score.abs() <= DECISIVE => nodes,
            _ => SETTLED,
        };
        if let (None, Some((cell, DECISIVE..))) = (self.proof, best) {
            let proving = budget.with_limit(Limit::Nodes(analyst.proof_nodes(nodes)));
            if let Some(threats) = Threats::of(position) {
                let attack = engine
                    .vct
                    .pursue(threats.0, position.to_move(), &[cell], &proving);
                if let Some(win) = attack.win() {
                    self.take_win(engine, &threats, win, budget);
                }
            } else {
                let win = ai::prove_move(engine, position, cell, &proving)
                    .filter(|found| found.value() == Some(Value::Win));
                self.proof = win.map(|evaluation| Assessment {
                    evaluation,
                    best: Some(cell),
                });
            }
        }
        result.nodes
    }

    /// If the alternative loses, searches for the next best, and returns the nodes of that search.
    fn refute(&mut self, engine: &mut Engine, task: &Task, proving: &Budget) -> u64 {
        self.refuting = SETTLED;
        let Some((cell, _)) = self.alternative else {
            return 0;
        };
        let next = task.position.after(cell);
        let Some(threats) = Threats::of(&next) else {
            return 0;
        };
        match engine
            .vct
            .pursue(threats.0, next.to_move(), &task.expected, proving)
        {
            Attack::Wins(win) => {
                self.refuted
                    .push((cell, threats.assessment(win).evaluation.for_last_mover()));
                let nodes = task
                    .nodes
                    .max(self.work(Question::Alternative).unwrap_or(0) / 9);
                return self.search(engine, task, nodes, proving);
            }
            Attack::Fails => {}
            Attack::Unsettled => self.refuting = task.nodes,
        }
        0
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
