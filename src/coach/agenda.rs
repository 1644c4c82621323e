//! Which of a review's questions get the next work, and on which engine.
//!
//! A question gets work in proportion to what is at stake in it. Once a loss is proved, the move
//! before it looks like the blunder, so much is at stake in its alternatives, which are searched and
//! attacked. If none of them holds, the stake moves to the turn before.

use super::Review;
use super::finding::{FAVOURED_MOVES, FIRST_NODES, Finding, Question, Task};
use super::grade::seems;
use super::stakes::Stakes;
use crate::ai::{self, Reach};
use crate::engine::Value;
use crate::rules::{Cell, Mark, State};

/// Each has its own tables. Their number does not follow the machine's, or the grades would.
pub const ENGINES: usize = 2;
/// The solver's tree is kept from task to task, so proofs go to this engine, unless they are
/// [`UNSUITED`] times as pressing as what the other would do.
const PROVER: usize = 1;
const UNSUITED: f32 = 3.0;
/// A question that is asked again gets this many times the work.
const GROWTH: u64 = 3;
/// A question's stake is also the most that it may have of the review's work, up to this share.
const MAX_SHARE: f32 = 0.3;
/// Every position gets some work, for its score is shown too.
const MIN_SEARCH_STAKE: f32 = 0.004;
/// A small board is likely to have a proof, which settles the grades round it.
const MIN_SOLVER_STAKE: f32 = 0.05;
/// A search can show a quiet win too, so the solver of threats gets less for the same stake.
const THREATS_FACTOR: f32 = 0.3;

/// The first try at a verdict has this much work. Most wins need far less.
const FIRST_VERDICT_NODES: u64 = 100_000;
/// A search favours the moves of a win that is known from at most so many moves later.
const NEARBY_MOVES: usize = 4;

/// For each engine, its tasks with the index of each one's position.
pub type Queues<'a> = [Vec<(usize, Task<'a>)>; ENGINES];

/// The review as it stands.
pub struct Agenda<'a, 'b> {
    pub review: &'b Review,
    pub positions: &'a [State],
    pub findings: &'b [Finding],
    /// The work of which a stake is a share.
    pub whole: u64,
}

/// A question that is worth asking again.
#[derive(Clone, Copy)]
struct Request {
    index: usize,
    question: Question,
    nodes: u64,
    /// The nodes for each unit of stake; the least is the most pressing.
    price: f32,
}

impl<'a> Agenda<'a, '_> {
    /// The next tasks for each engine, of at most `most` nodes each, and no two for one position.
    /// An engine gets as much work as the most pressing task takes, and at least `least`.
    pub fn deal(&self, least: u64, most: u64) -> Queues<'a> {
        let mut offers = Vec::new();
        for request in self.requests().filter(|request| request.nodes <= most) {
            let is_proof = request.question != Question::Alternative;
            offers.extend((0..ENGINES).map(|engine| {
                let factor = if is_proof && engine != PROVER {
                    UNSUITED
                } else {
                    1.0
                };
                (request.price * factor, engine, request)
            }));
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let quota = offers
            .first()
            .map_or(0, |(.., request)| request.nodes)
            .max(least);
        let mut queues = Queues::default();
        let mut loads = [0; ENGINES];
        let mut is_dealt = vec![false; self.positions.len()];
        for (_, engine, request) in offers {
            if !is_dealt[request.index] && loads[engine] + request.nodes <= quota {
                is_dealt[request.index] = true;
                loads[engine] += request.nodes;
                queues[engine].push((
                    request.index,
                    self.task(request.index, request.question, request.nodes),
                ));
            }
        }
        queues
    }

    /// From the end, where proofs are easiest and help with earlier ones.
    fn requests(&self) -> impl Iterator<Item = Request> {
        let questions = [
            Question::Verdict,
            Question::Win(Mark::X),
            Question::Win(Mark::O),
            Question::Alternative,
            Question::Refutation,
        ];
        (0..self.positions.len()).rev().flat_map(move |index| {
            questions
                .into_iter()
                .filter_map(move |question| self.request(index, question))
        })
    }

    fn request(&self, index: usize, question: Question) -> Option<Request> {
        let work = self.findings[index].work(question)?;
        let allowed = |share: f32| (self.whole as f32 * share.min(MAX_SHARE)) as u64;
        let stake = self.stake(index, question);
        let nodes = match question {
            Question::Verdict if work > 0 => return None,
            Question::Verdict => FIRST_VERDICT_NODES.min(allowed(MAX_SHARE)),
            _ => GROWTH * work.max(FIRST_NODES),
        };
        (nodes <= allowed(stake)).then(|| Request {
            index,
            question,
            nodes,
            price: nodes as f32 / stake,
        })
    }

    fn stake(&self, index: usize, question: Question) -> f32 {
        let position = &self.positions[index];
        let stakes = Stakes(self.review);
        let is_by_threats = ai::prover(position).follows_threats();
        let of_search = || stakes.of_search(index) + MIN_SEARCH_STAKE;
        match question {
            Question::Verdict if is_by_threats && self.findings[index].proof.is_some() => {
                f32::INFINITY
            }
            Question::Verdict | Question::Audit => 0.0,
            Question::Alternative if self.review.evaluations[index].value().is_some() => 0.0,
            Question::Alternative => of_search(),
            Question::Refutation if is_by_threats => THREATS_FACTOR * stakes.of_refutation(index),
            Question::Refutation => 0.0,
            Question::Win(attacker) if is_by_threats => {
                let after = self.review.evaluation_after(index);
                if attacker == position.to_move() {
                    THREATS_FACTOR * stakes.of_proof(index, Value::Win)
                } else if after.is_none_or(|after| after.value() == Some(Value::Loss)) {
                    THREATS_FACTOR * stakes.of_proof(index, Value::Loss)
                } else {
                    // Until the move that was played is proved to lose, all cannot be.
                    0.0
                }
            }
            Question::Win(_) if ai::prover(position).reach() == Reach::Provable => {
                of_search() + MIN_SOLVER_STAKE
            }
            Question::Win(_) => of_search(),
        }
    }

    pub fn task(&self, index: usize, question: Question, nodes: u64) -> Task<'a> {
        Task {
            position: &self.positions[index],
            played: self.review.played(index),
            question,
            nodes,
            expected: self.expected(index, question),
        }
    }

    /// The moves that the work on a question tries first.
    fn expected(&self, index: usize, question: Question) -> Vec<Cell> {
        match question {
            Question::Win(attacker) => self.attack_from(index, attacker),
            Question::Refutation | Question::Audit => {
                self.attack_from(index, self.positions[index].to_move().other())
            }
            Question::Alternative => self.win_nearby(index),
            Question::Verdict => Vec::new(),
        }
    }

    /// The attacker's moves from here: as they were played up to the next known win, and then in it.
    fn attack_from(&self, index: usize, attacker: Mark) -> Vec<Cell> {
        let mut moves = Vec::new();
        for later in index..self.positions.len() {
            if let Some(win) = self.known_win(later, attacker) {
                moves.extend(win);
                break;
            }
            if self.positions[later].to_move() == attacker {
                moves.extend(self.review.played(later));
            }
        }
        moves
    }

    /// The first moves of a win that either side has soon after this position.
    fn win_nearby(&self, index: usize) -> Vec<Cell> {
        let near = index + 1..self.positions.len().min(index + 1 + NEARBY_MOVES);
        let mut wins = near.flat_map(|later| [Mark::X, Mark::O].map(|mark| (mark, later)));
        let winner = wins.find(|&(mark, later)| self.known_win(later, mark).is_some());
        let mut moves = winner.map_or(Vec::new(), |(mark, _)| self.attack_from(index, mark));
        moves.truncate(FAVOURED_MOVES);
        moves
    }

    /// The winner's moves in a win that is proved, or that the search has seen.
    fn known_win(&self, index: usize, winner: Mark) -> Option<impl Iterator<Item = Cell>> {
        let finding = &self.findings[index];
        let is_mover = self.positions[index].to_move() == winner;
        let value = if is_mover { Value::Win } else { Value::Loss };
        let (line, evaluation) = match finding.proof {
            Some(proof) => (&finding.line, proof.evaluation),
            None => (&finding.seen, finding.alternative?.1),
        };
        let is_won = seems(evaluation, value) && seems(self.review.evaluations[index], value);
        is_won.then(|| line.iter().copied().skip(usize::from(!is_mover)).step_by(2))
    }
}
