//! What a review knows of one position by itself, and the work that adds to it.
//!
//! Only the moves that were not played are searched: what the played one is worth follows from the
//! next position.

use super::Evaluation;
use crate::ai::{self, Attempt, ProvedPlay, Reach};
use crate::engine::evaluation::Assessment;
use crate::engine::score::DECISIVE;
use crate::engine::search::Goal;
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Mark, Mirrors, State};

/// The work of the first look at each position.
pub const FIRST_NODES: u64 = 2000;
/// A search favours so many first moves of a win that is known from a position like its own.
pub const FAVOURED_MOVES: usize = 6;
/// The work behind an answer that no more work would change.
const SETTLED: u64 = u64::MAX;
/// An audit first spends this part of its work on the attack that is expected, which is much
/// quicker where it wins. It goes on to the next defence while it has spent less than two such parts.
const AUDIT_PARTS: u64 = 12;

/// What more can be asked of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What is the best move but the one played?
    Alternative,
    /// Can this side force a win? Outside five in a row, a proof of any result answers for both.
    Win(Mark),
    /// Does the alternative lose by force too?
    Refutation,
    /// The same, asked as `solve` would ask it, before the alternative is offered to the player.
    Audit,
    /// What does `solve` say of this position? Its win replaces one that the review came by otherwise.
    Verdict,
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

impl Task<'_> {
    /// The prover's budget for so much work.
    fn for_proof(&self, nodes: u64, budget: &Budget) -> Budget {
        budget.with_limit(Limit::Nodes(ai::prover(self.position).proof_nodes(nodes)))
    }

    /// The work that so many of the prover's nodes are.
    fn as_work(&self, proof_nodes: u64) -> u64 {
        proof_nodes * self.nodes / ai::prover(self.position).proof_nodes(self.nodes).max(1)
    }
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
    /// The other moves that have come through an audit, each with the work that it was allowed.
    audited: Vec<(Cell, u64)>,
    searched: u64,
    /// For X's win and for O's.
    proving: [u64; 2],
    refuting: u64,
    judging: u64,
}

impl Finding {
    /// The work of the last answer to a question; none if there is no point in asking again.
    pub fn work(&self, question: Question) -> Option<u64> {
        let is_open = self.proof.is_none();
        let work = match question {
            Question::Alternative => is_open.then_some(self.searched),
            Question::Win(attacker) => is_open.then_some(self.proving[attacker as usize]),
            Question::Refutation => self.open_alternative().map(|_| self.refuting),
            Question::Audit => (self.open_alternative())
                .filter(|&cell| self.audit_of(cell).is_none())
                .map(|_| 0),
            Question::Verdict => Some(self.judging),
        };
        work.filter(|&work| work != SETTLED)
    }

    /// The alternative, while neither it nor the position is proved.
    fn open_alternative(&self) -> Option<Cell> {
        let (cell, evaluation) = self.alternative?;
        (self.proof.is_none() && evaluation.value().is_none()).then_some(cell)
    }

    fn audit_of(&self, cell: Cell) -> Option<u64> {
        let audit = self.audited.iter().find(|&&(audited, _)| audited == cell);
        audit.map(|&(_, nodes)| nodes)
    }

    /// Whether the alternative may be offered. Where other defences have fallen it is likely to fall
    /// too, so there it needs an audit of at least `thorough` nodes.
    pub fn is_alternative_trusted(&self, thorough: u64) -> bool {
        let needed = if self.refuted.is_empty() { 0 } else { thorough };
        self.open_alternative()
            .is_none_or(|cell| self.audit_of(cell) >= Some(needed))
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
        if ai::prover(position).reach() == Reach::Instant || position.outcome().is_some() {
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
        let prover = ai::prover(task.position);
        let proving = task.for_proof(task.nodes, budget);
        let begun = engine.proof_nodes();
        let searched = match task.question {
            Question::Alternative => self.search(engine, task, task.nodes, budget),
            Question::Win(attacker) => {
                self.proving[attacker as usize] = task.nodes;
                match prover.pursue(engine, attacker, &task.expected, &proving) {
                    Attempt::Proves(play) => self.take(play),
                    Attempt::Fails => self.proving[attacker as usize] = SETTLED,
                    Attempt::Unsettled => {}
                }
                if !prover.follows_threats() {
                    self.proving[attacker.other() as usize] = SETTLED;
                    return task.nodes;
                }
                0
            }
            Question::Refutation => self.refute(engine, task, task.nodes, budget).unwrap_or(0),
            Question::Audit => self.audit(engine, task, budget),
            Question::Verdict => {
                self.judging = SETTLED;
                match prover.verdict(engine, &proving) {
                    Attempt::Proves(play) => self.take(play),
                    Attempt::Fails => {}
                    Attempt::Unsettled => self.judging = task.nodes,
                }
                0
            }
        };
        searched + task.as_work(engine.proof_nodes() - begun)
    }

    fn take(&mut self, play: ProvedPlay) {
        (self.proof, self.line) = (Some(play.assessment), play.line);
    }

    fn search(&mut self, engine: &mut Engine, task: &Task, nodes: u64, budget: &Budget) -> u64 {
        let position = task.position;
        let analyst = ai::analyst(position);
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
            let score = analyst.in_the_long_run(score, nodes);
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
            let (prover, proving) = (ai::prover(position), task.for_proof(nodes, budget));
            if prover.follows_threats() {
                let attempt = prover.pursue(engine, position.to_move(), &[cell], &proving);
                if let Some(play) = attempt.proved() {
                    self.take(play);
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

    /// If the alternative loses to the attack that is expected, searches for the next best, and
    /// returns the nodes of that search.
    fn refute(
        &mut self,
        engine: &mut Engine,
        task: &Task,
        nodes: u64,
        budget: &Budget,
    ) -> Option<u64> {
        self.refuting = SETTLED;
        let cell = self.open_alternative()?;
        let next = task.position.after(cell);
        let prover = Some(ai::prover(&next)).filter(|prover| prover.follows_threats())?;
        match prover.pursue(
            engine,
            next.to_move(),
            &task.expected,
            &task.for_proof(nodes, budget),
        ) {
            Attempt::Proves(play) => {
                return Some(self.replace(engine, task, cell, &play, nodes, budget));
            }
            Attempt::Fails => {}
            Attempt::Unsettled => self.refuting = nodes,
        }
        None
    }

    /// Gives the alternative the solver's full attention, and the next one too if it falls soon.
    /// Returns the nodes of the searches for those.
    fn audit(&mut self, engine: &mut Engine, task: &Task, budget: &Budget) -> u64 {
        let part = task.nodes / AUDIT_PARTS;
        let (begun, mut searched) = (engine.proof_nodes(), 0);
        while let Some(cell) = self.open_alternative()
            && self.audit_of(cell).is_none()
            && searched + task.as_work(engine.proof_nodes() - begun) < 2 * part
        {
            if self.refuting < part
                && let Some(nodes) = self.refute(engine, task, part, budget)
            {
                searched += nodes;
                continue;
            }
            self.audited.push((cell, task.nodes));
            let next = task.position.after(cell);
            let verdict = ai::prover(&next).verdict(engine, &task.for_proof(task.nodes, budget));
            let Some(play) = verdict.proved() else { break };
            let evaluation = play.assessment.evaluation.for_last_mover();
            match evaluation.value() {
                Some(Value::Loss) => {
                    searched += self.replace(engine, task, cell, &play, part, budget)
                }
                Some(Value::Win) => {
                    let assessment = Assessment {
                        evaluation,
                        best: Some(cell),
                    };
                    let line = [&[cell], &play.line[..]].concat();
                    self.take(ProvedPlay { assessment, line });
                }
                _ => break,
            }
        }
        searched
    }

    /// Strikes off a move that loses to `play`, and returns the nodes of the search for the next best.
    fn replace(
        &mut self,
        engine: &mut Engine,
        task: &Task,
        cell: Cell,
        play: &ProvedPlay,
        nodes: u64,
        budget: &Budget,
    ) -> u64 {
        self.refuted
            .push((cell, play.assessment.evaluation.for_last_mover()));
        // What beat this defence is likely to beat the next.
        let task = Task {
            expected: play
                .line
                .iter()
                .copied()
                .step_by(2)
                .take(FAVOURED_MOVES)
                .collect(),
            ..*task
        };
        let nodes = nodes.max(self.work(Question::Alternative).unwrap_or(0) / 9);
        self.search(engine, &task, nodes, budget)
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
