//! What is certain of a position.

use std::time::Duration;

use super::line::{Exact, Threats};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::solver::{Answer, Query, Solution};
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Mark, Outcome, State};

/// How hard a position is to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Every move is solved at once.
    Instant,
    /// Every move is worth trying to solve.
    Provable,
    /// Only a forcing line is likely to be proved.
    Open,
}

/// The value of a position, and of playing each cell.
pub type MoveProofs = (Option<Solution>, Vec<(Cell, Option<Value>)>);

/// A proof, with the play that it rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvedPlay {
    pub assessment: Assessment,
    /// The win to its end; empty from a prover that keeps no line.
    pub line: Vec<Cell>,
}

/// What came of trying to prove a win.
pub enum Attempt {
    Proves(ProvedPlay),
    /// More work would not help. This proves nothing of the real game.
    Fails,
    /// The budget ended first.
    Unsettled,
}

impl Attempt {
    pub fn proved(self) -> Option<ProvedPlay> {
        match self {
            Self::Proves(play) => Some(play),
            Self::Fails | Self::Unsettled => None,
        }
    }
}

/// One game's proofs, for a position that is not over.
pub trait Prover {
    fn reach(&self) -> Reach;

    /// Whether it proves only wins, by following one side's threats at a time.
    fn follows_threats(&self) -> bool {
        false
    }

    /// The value with its distance, if that can be had soon.
    fn prove(&self, engine: &mut Engine, budget: &Budget) -> Option<Assessment>;

    /// The value alone, for as long as the budget lasts.
    fn solve(&self, engine: &mut Engine, budget: &Budget) -> Option<Solution> {
        let found = self.prove(engine, budget)?;
        Some(Solution {
            value: found.evaluation.value()?,
            best: found.best,
        })
    }

    /// Whether a side can force a win. The default uses `prove`, which suits a game that is always solved outright.
    fn ask(
        &self,
        engine: &mut Engine,
        to_move: Mark,
        query: Query,
        budget: &Budget,
    ) -> Option<Answer> {
        let Assessment {
            evaluation: Evaluation::Proven { value, moves },
            best,
        } = self.prove(engine, budget)?
        else {
            return None;
        };
        let for_attacker = if to_move == query.attacker {
            value
        } else {
            value.flipped()
        };
        let is_in_time = query
            .within
            .is_none_or(|most| moves.is_some_and(|moves| moves <= most));
        Some(Answer {
            wins: for_attacker == Value::Win && is_in_time,
            cell: best,
        })
    }

    /// The answer that a player is given. A prover whose first proof may wander begins afresh, so
    /// that one position has one length and one line, whoever asks and whatever went before.
    fn verdict(&self, engine: &mut Engine, budget: &Budget) -> Attempt {
        let line = Vec::new();
        self.prove(engine, budget)
            .map_or(Attempt::Unsettled, |assessment| {
                Attempt::Proves(ProvedPlay { assessment, line })
            })
    }

    /// The quickest way to a proof that `attacker` wins: it builds on earlier work, and tries the
    /// `expected` moves first. Unless it [follows threats](Self::follows_threats), any result is proved.
    fn pursue(
        &self,
        engine: &mut Engine,
        _attacker: Mark,
        _expected: &[Cell],
        budget: &Budget,
    ) -> Attempt {
        self.verdict(engine, budget)
    }

    /// The moves to the end of either side's win, from a prover that keeps its proofs whole. They
    /// are empty if it finds no win.
    fn line_of_proof(&self, _engine: &mut Engine, _budget: &Budget) -> Option<Vec<Cell>> {
        None
    }

    /// The line of the [verdict](Self::verdict), for a win that [`Self::solve`] has just proved.
    fn short_line_of_proof(&self, _engine: &mut Engine, _budget: &Budget) -> Option<Vec<Cell>> {
        None
    }

    /// None unless it has a better way than to solve each move by itself.
    fn solve_every_move(&self, _engine: &mut Engine, _budget: &Budget) -> Option<MoveProofs> {
        None
    }

    /// The node limit for [`Self::prove`] that matches a search of `search_nodes`.
    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes / 2
    }
}

pub fn prover(state: &State) -> Box<dyn Prover + '_> {
    match state {
        State::Line(position) if VctSolver::suits(position) => Box::new(Threats(position)),
        State::Line(position) => Box::new(Exact(position)),
        State::Misere(position) => Box::new(position.clone()),
        State::ThreeMarks(position) => Box::new(position.clone()),
        State::Ultimate(position) => Box::new(*position),
    }
}

/// The evaluation of the side that would be to move in a game that is over.
pub(super) fn final_evaluation(state: &State) -> Option<Evaluation> {
    Some(match state.outcome()? {
        Outcome::Draw => Evaluation::DRAWN,
        Outcome::Win(winner) if winner == state.to_move() => Evaluation::decided(Value::Win, 0),
        Outcome::Win(_) => Evaluation::decided(Value::Loss, 0),
    })
}

/// A proven assessment, if the budget allows one.
pub fn prove(engine: &mut Engine, state: &State, budget: &Budget) -> Option<Assessment> {
    match final_evaluation(state) {
        Some(evaluation) => Some(Assessment {
            evaluation,
            best: None,
        }),
        None => prover(state).prove(engine, budget),
    }
}

/// The proven evaluation of the player who plays `cell`.
pub fn prove_move(
    engine: &mut Engine,
    state: &State,
    cell: Cell,
    budget: &Budget,
) -> Option<Evaluation> {
    prove(engine, &state.after(cell), budget).map(|found| found.evaluation.for_last_mover())
}

/// Best play by both sides in a position that one of them wins, for as long as it can be proved.
pub fn best_line(engine: &mut Engine, state: &State, budget: &Budget) -> Vec<Cell> {
    if let Some(line) = prover(state).line_of_proof(engine, budget) {
        return line;
    }
    let mut state = state.clone();
    let next = || {
        let decisive = prove(engine, &state, budget)
            .filter(|found| found.evaluation.value() != Some(Value::Draw))?;
        state = state.after(decisive.best?);
        decisive.best
    };
    std::iter::from_fn(next).collect()
}

/// Best play up to the winning move, in a position that [`solve`] has just found won or lost; none
/// if time runs out. Each move is the quickest or the most stubborn where a brief proof can tell.
pub fn winning_line(engine: &mut Engine, state: &State, budget: &Budget) -> Option<Vec<Cell>> {
    const MOMENT: Duration = Duration::from_millis(100);
    let mut state = state.clone();
    let mut line = Vec::new();
    while state.outcome().is_none() {
        let moment = budget.with_limit(budget.share(0.05).limit.at_most(Limit::time(MOMENT)));
        let whole = prover(&state).short_line_of_proof(engine, budget);
        if let Some(rest) = whole {
            state = state.after_all(&rest);
            line.extend(rest);
            continue;
        }
        let best = prove(engine, &state, &moment).and_then(|found| found.best);
        let cell = best.or_else(|| solve(engine, &state, budget)?.best)?;
        state = state.after(cell);
        line.push(cell);
    }
    Some(line)
}

/// Whether a side can force a win, unless the budget runs out first.
pub fn ask(engine: &mut Engine, state: &State, query: Query, budget: &Budget) -> Option<Answer> {
    match state.outcome() {
        Some(outcome) => Some(Answer {
            wins: outcome == Outcome::Win(query.attacker),
            cell: None,
        }),
        None => prover(state).ask(engine, state.to_move(), query, budget),
    }
}

/// The value of a position, unless the budget runs out first.
pub fn solve(engine: &mut Engine, state: &State, budget: &Budget) -> Option<Solution> {
    match final_evaluation(state) {
        Some(evaluation) => Some(Solution {
            value: evaluation.value()?,
            best: None,
        }),
        None => prover(state).solve(engine, budget),
    }
}

/// The value of a position and of playing each cell, as far as the budget allows.
pub fn solve_with_moves(engine: &mut Engine, state: &State, budget: &Budget) -> MoveProofs {
    if state.outcome().is_none()
        && let Some(proofs) = prover(state).solve_every_move(engine, budget)
    {
        return proofs;
    }
    let mut values: Vec<_> = state.legal_moves().map(|cell| (cell, None)).collect();
    let mut solution = None;
    let count = values.len();
    // A quick pass first, so that no hard question uses up the time of the easy ones.
    for pass in [budget.share(0.05), budget.clone()] {
        solution = solution.or_else(|| solve(engine, state, &pass.share(0.4)));
        for (index, (cell, value)) in values
            .iter_mut()
            .enumerate()
            .filter(|(_, (_, value))| value.is_none())
        {
            let share = pass.share(1.0 / (count - index) as f64);
            *value = solve(engine, &state.after(*cell), &share).map(|found| found.value.flipped());
        }
    }
    (solution, values)
}
