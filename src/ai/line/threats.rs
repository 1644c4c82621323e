//! Proofs in five in a row on a large board, where only a win by threats is likely to have one.

use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::solver::{Answer, ProofMode, Query, Solution};
use crate::engine::vct::{Attack, ThreatWin, VctSolver};
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Position};

/// Enough to find a win by fours again, or a win that is remembered, when no time is left.
const GLANCE_NODES: u64 = 200;
/// Enough to find a win of a few moves.
const SHORT_WIN_NODES: u64 = 5000;

fn value(win: ThreatWin, position: &Position) -> Value {
    if win.winner == position.to_move() {
        Value::Win
    } else {
        Value::Loss
    }
}

pub fn prove(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Assessment> {
    let win = engine.vct.decide(position, budget).win()?;
    let win = engine.vct.shorten(position, win, budget);
    Some(Assessment {
        evaluation: Evaluation::decided(value(win, position), win.moves),
        best: Some(win.cell),
    })
}

/// The exact solver has its turns too, since it alone can prove a draw.
pub fn solve(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Solution> {
    [(0.3, 0.03), (1.0, 1.0)]
        .into_iter()
        .find_map(|(for_threats, for_exact)| {
            match engine.vct.decide(position, &budget.share(for_threats)) {
                Attack::Wins(win) => Some(Solution {
                    value: value(win, position),
                    best: Some(win.cell),
                }),
                Attack::Fails => engine.solver.solve(position, budget),
                Attack::Unsettled => engine.solver.solve(position, &budget.share(for_exact)),
            }
        })
}

pub fn whole_win(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Vec<Cell>> {
    let glance = Budget {
        memory: budget.memory,
        ..Budget::new(Limit::Nodes(GLANCE_NODES))
    };
    let win = [&glance, budget]
        .into_iter()
        .find_map(|budget| engine.vct.decide(position, budget).win())?;
    Some(engine.vct.line(position, win, budget.memory))
}

/// As much work as the proof took, so that an easy problem gets its whole answer at once.
pub fn for_shortening(engine: &Engine, moment: &Budget) -> Budget {
    let nodes = engine.vct.nodes().max(GLANCE_NODES);
    moment.by_stop().with_limit(Limit::Nodes(nodes))
}

/// The first move of the mover's own win.
pub fn winning_move(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Cell> {
    let win = engine
        .vct
        .attack(position, position.to_move(), None, budget)
        .win()?;
    Some(engine.vct.shorten(position, win, budget).cell)
}

/// At renju the exact solver must try every defence to a trap, so a short win is sought here first.
pub fn short_win(
    engine: &mut Engine,
    position: &Position,
    query: Query,
    budget: &Budget,
) -> Option<Answer> {
    let is_suited =
        position.rules().is_renju() && query.mode == ProofMode::Full && VctSolver::suits(position);
    let within = query.within.filter(|_| is_suited)?;
    let budget = budget.by_stop().with_limit(Limit::Nodes(SHORT_WIN_NODES));
    let win = engine
        .vct
        .attack(position, query.attacker, Some(within), &budget)
        .win()?;
    Some(Answer {
        wins: true,
        cell: Some(win.cell).filter(|_| win.winner == position.to_move()),
    })
}
