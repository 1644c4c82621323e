//! The computer player. [`choose_move`] is its move, and the other functions here say what is known
//! of a position. Each game has its own [`Analyst`], which holds its levels and drives its engine.

pub(crate) mod line;
mod misere;
mod reasons;
mod solved;
#[cfg(test)]
mod tests;
mod three_marks;
mod ultimate;

use std::time::Duration;

use rand::RngExt;

use self::line::Exact;
pub use self::line::{Threats, double_threat, fork, forks, swap2};
pub use self::reasons::{Fault, Reason};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::solver::{self, Answer, Query, Solution};
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, Level, Limit, Rng, Strength, Value, pick};
use crate::rules::{Cell, Line, Mark, Outcome, State};

/// Master's time for a move, unless it is given another.
pub const MASTER_TIME: Duration = Duration::from_secs(1);

/// The computer's move, in any game and at any strength; none when the game is over.
///
/// The full screen, the plain mode, `noughts move` and the Gomocup protocol all ask here. Only
/// master's move depends on the budget's limit, so below master a seed repeats a game.
pub fn choose_move(
    engine: &mut Engine,
    state: &State,
    strength: Strength,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Cell> {
    if state.outcome().is_some() {
        return None;
    }
    engine.last_search = SearchResult::default();
    let candidates = match state {
        State::Line(position) if state.kind().has_strengths() => {
            line::strengths::candidates(engine, position, strength, rng, budget)
        }
        State::Ultimate(position) => ultimate::candidates(engine, position, strength, rng, budget),
        _ => of(state).candidates(engine, strength.level(), budget),
    };
    pick(&candidates, rng)
}

/// True with a chance of `in_a_hundred` percent.
fn happens(in_a_hundred: u32, rng: &mut Rng) -> bool {
    rng.random_range(0..100) < in_a_hundred
}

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

/// One game's knowledge of a position that is not over.
pub trait Analyst {
    fn reach(&self) -> Reach;

    /// The moves among which a level chooses at random.
    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell>;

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

    /// Runs the heuristic search, which only a game that cannot always be proved has.
    fn search(&self, _engine: &mut Engine, _goal: Goal, _budget: &Budget) -> SearchResult {
        SearchResult::default()
    }

    /// The best few moves with their scores.
    fn best_moves(&self, engine: &mut Engine, lines: usize, budget: &Budget) -> Vec<(Cell, i32)> {
        self.search(
            engine,
            Goal {
                multi_pv: lines,
                ..Goal::BEST
            },
            budget,
        )
        .lines
    }

    /// A move that has just been searched, and the play that the search expects after it.
    fn principal_variation(&self, _engine: &Engine, first: Cell) -> Vec<Cell> {
        vec![first]
    }

    /// The node limit for [`Self::prove`] that matches a search of `search_nodes`.
    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes / 2
    }

    /// Why a best move is good, and the lines that this speaks of.
    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>);

    /// This game's own name for the way in which a losing move loses, if it has one.
    fn fault(&self, _played: Cell) -> Option<Fault> {
        None
    }
}

pub fn of(state: &State) -> Box<dyn Analyst + '_> {
    match state {
        State::Line(position) if VctSolver::suits(position) => Box::new(Threats(position)),
        State::Line(position) => Box::new(Exact(position)),
        State::Misere(position) => Box::new(position.clone()),
        State::ThreeMarks(position) => Box::new(position.clone()),
        State::Ultimate(position) => Box::new(*position),
    }
}

/// The evaluation of the side that would be to move in a game that is over.
fn final_evaluation(state: &State) -> Option<Evaluation> {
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
        None => of(state).prove(engine, budget),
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

/// Proved if possible, guessed if not.
pub fn assess(engine: &mut Engine, state: &State, budget: &Budget) -> Assessment {
    prove(engine, state, &budget.share(0.6)).unwrap_or_else(|| {
        let best = of(state).best_moves(engine, 1, budget).first().copied();
        Assessment {
            evaluation: Evaluation::Estimate(best.map_or(0, |(_, score)| score)),
            best: best.map(|(cell, _)| cell),
        }
    })
}

/// Best play by both sides in a position that one of them wins, for as long as it can be proved.
pub fn best_line(engine: &mut Engine, state: &State, budget: &Budget) -> Vec<Cell> {
    if let Some(threats) = Threats::of(state) {
        return threats.whole_win(engine, budget).unwrap_or_default();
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
        if let Some(rest) =
            Threats::of(&state).and_then(|threats| threats.short_whole_win(engine, &moment))
        {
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
        None => of(state).ask(engine, state.to_move(), query, budget),
    }
}

/// The move that a person would make, used when every move has the same value.
pub fn natural_move(state: &State) -> Option<Cell> {
    match state {
        State::Line(position) => solver::natural_move(position),
        _ => state.legal_moves().next(),
    }
}

/// The value of a position, unless the budget runs out first.
pub fn solve(engine: &mut Engine, state: &State, budget: &Budget) -> Option<Solution> {
    match final_evaluation(state) {
        Some(evaluation) => Some(Solution {
            value: evaluation.value()?,
            best: None,
        }),
        None => of(state).solve(engine, budget),
    }
}

/// The value of a position and of playing each cell, as far as the budget allows.
pub fn solve_with_moves(engine: &mut Engine, state: &State, budget: &Budget) -> MoveProofs {
    if let State::Line(position) = state
        && state.outcome().is_none()
        && Threats::of(state).is_none()
    {
        return engine.solver.solve_with_moves(position, budget);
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
