//! What each move leads to.

use std::cmp::Reverse;
use std::time::Duration;

use crate::ai::{self, Reach, prove_move};
use crate::engine::evaluation::Evaluation;
use crate::engine::search::Goal;
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Mark, Mirrors, Ruleset, State};

/// How many moves get a guess where there is no proof.
const CANDIDATES: usize = 5;
/// The milliseconds for proof, and again for search, in each pass.
const PASSES: [u64; 5] = [25, 100, 300, 800, 2000];

/// Moves with the evaluation of the player who makes them, best first.
pub type MoveValues = Vec<(Cell, Evaluation)>;

/// The values to write on a board. More losses than the classic board has cells would hide the rest.
pub fn worth_marking(values: &MoveValues) -> MoveValues {
    let mut others = values.clone();
    others.retain(|(_, evaluation)| evaluation.value() != Some(Value::Loss));
    if values.len() - others.len() > Ruleset::CLASSIC.area() {
        others
    } else {
        values.clone()
    }
}

/// Reports ever better values, until all are proved, the passes are done or the budget is stopped.
pub fn move_values(
    engine: &mut Engine,
    position: &State,
    budget: &Budget,
    report: &mut dyn FnMut(MoveValues),
) {
    let reach = ai::prover(position).reach();
    let mirrors = Mirrors::of(position);
    let with_images = |(cell, evaluation)| {
        mirrors
            .images(cell)
            .into_iter()
            .map(move |image| (image, evaluation))
    };
    let mut proven = MoveValues::new();
    let is_open = |proven: &MoveValues, cell| proven.iter().all(|&(done, _)| done != cell);
    let mut worth_proving: Vec<Cell> = if reach != Reach::Open {
        mirrors.distinct_moves()
    } else {
        Vec::new()
    };
    let mut estimates = Vec::new();
    // Start with the same proof attempt as a hint, so that the values include any win that a hint would name.
    if reach != Reach::Instant
        && let Some(found) = ai::prove(
            engine,
            position,
            &budget.with_limit(Limit::time(Duration::from_millis(PASSES[1]))),
        )
        && found.evaluation.value() == Some(Value::Win)
    {
        proven.extend(
            found
                .best
                .into_iter()
                .flat_map(|cell| with_images((cell, found.evaluation))),
        );
        worth_proving.retain(|&cell| is_open(&proven, cell));
    }
    for pass in PASSES.map(Duration::from_millis) {
        let proving = budget.with_limit(Limit::time(pass));
        for (index, &cell) in worth_proving.iter().enumerate() {
            if budget.stop.is_raised() {
                break;
            }
            let share = proving.share(1.0 / (worth_proving.len() - index) as f64);
            let found = prove_move(engine, position, cell, &share);
            proven.extend(
                found
                    .into_iter()
                    .flat_map(|evaluation| with_images((cell, evaluation))),
            );
        }
        let complete = proven.len() == position.legal_moves().count();
        if !complete {
            estimates = estimates_of(
                engine,
                position,
                &mirrors,
                &budget.with_limit(Limit::time(pass)),
            );
        }
        if budget.stop.is_raised() {
            return;
        }
        estimates.retain(|&(cell, _)| is_open(&proven, cell));
        let mut values: MoveValues = estimates
            .iter()
            .map(|&(cell, score)| (cell, Evaluation::Estimate(score)))
            .collect();
        values.extend(&proven);
        values.sort_by_key(|&(cell, evaluation)| (Reverse(evaluation.rank()), cell));
        report(values);
        if complete {
            return;
        }
        if reach == Reach::Open {
            let repeats = mirrors.repeats();
            worth_proving = estimates.iter().map(|&(cell, _)| cell).collect();
            worth_proving.retain(|cell| !repeats.contains(cell));
        }
        worth_proving.retain(|&cell| is_open(&proven, cell));
    }
}

/// The best few moves, each with the same score as its mirror images.
fn estimates_of(
    engine: &mut Engine,
    position: &State,
    mirrors: &Mirrors,
    budget: &Budget,
) -> Vec<(Cell, i32)> {
    let goal = Goal {
        multi_pv: CANDIDATES,
        without: &mirrors.repeats(),
        ..Goal::BEST
    };
    let mut estimates = Vec::new();
    for (cell, score) in ai::analyst(position).search(engine, goal, budget).lines {
        if estimates.len() < CANDIDATES {
            estimates.extend(mirrors.images(cell).into_iter().map(|image| (image, score)));
        }
    }
    estimates
}

/// Whether a short search proves that a side has lost.
pub fn is_lost(position: &State, mark: Mark) -> bool {
    const NODES: u64 = 20_000;
    let budget = Budget::new(Limit::Nodes(NODES)).with_threads(1);
    let loss = if position.to_move() == mark {
        Value::Loss
    } else {
        Value::Win
    };
    ai::solve(&mut Engine::default(), position, &budget).is_some_and(|found| found.value == loss)
}
