//! Ultimate: its levels, and what the coach can say of it.

use std::sync::atomic::Ordering::Relaxed;

use super::line::levels::near_best;
use super::opponent::happens;
use super::{Analyst, Opponent, Prover, Reach, Reason};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::score::{DECISIVE, WIN};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::solver::{Answer, Query, Solution};
use crate::engine::ultimate::{Searcher, open_cells};
use crate::engine::{Budget, Engine, Level, Limit, Rng, Strength, Value};
use crate::rules::three_by_three as set;
use crate::rules::{Cell, Line, Mark, Outcome, Play, Spot, Ultimate};

/// With more open cells than this, a search to the end is unlikely to finish in a move's time.
const SOLVABLE_CELLS: u32 = 30;
/// With more than this, neither is a forced win likely to be found.
const WINNABLE_CELLS: u32 = 60;
const FORCING_MOVES: usize = 3;
const HARD_GOAL: Goal = Goal {
    multi_pv: 3,
    depth: 2,
    ..Goal::BEST
};
/// Hard varies its play among moves whose scores are this close.
const HARD_MARGIN: i32 = 25;
/// Master's first move is any that scores within this of the best.
const OPENING_MARGIN: i32 = 10;

/// A fresh searcher on one thread, so that the move depends on the position alone.
fn fixed_search(position: &Ultimate, nodes: u64, budget: &Budget) -> Vec<Cell> {
    let goal = Goal {
        multi_pv: opening_choices(position),
        depth: open_cells(position) + 4,
        ..Goal::BEST
    };
    let budget = budget.with_limit(Limit::Nodes(nodes)).with_threads(1);
    let result = Searcher::default().search(position, goal, &budget);
    near_best(&result.lines, OPENING_MARGIN)
}

/// How many moves are scored: several at the start, so that games differ.
fn opening_choices(position: &Ultimate) -> usize {
    if open_cells(position) >= 80 { 4 } else { 1 }
}

/// Wins the game, else a board, else blocks on one. It never looks at where it sends the opponent.
fn medium(position: &Ultimate) -> Vec<Cell> {
    let own = position.to_move();
    let completes =
        |spot: Spot, mark| position.winning_places(mark, spot.board.into()) >> spot.place & 1 != 0;
    let appeal = |spot: Spot| {
        (
            position.winning_spot() == Some(spot),
            completes(spot, own),
            completes(spot, own.other()),
        )
    };
    let best = position.spots().map(appeal).max();
    position
        .spots()
        .filter(|&spot| Some(appeal(spot)) == best)
        .map(Spot::cell)
        .collect()
}

fn master(engine: &mut Engine, position: &Ultimate, budget: &Budget) -> Vec<Cell> {
    if open_cells(position) > SOLVABLE_CELLS {
        let lines = opening_choices(position);
        return near_best(&position.best_moves(engine, lines, budget), OPENING_MARGIN);
    }
    let lines = position.best_moves(engine, 1, &budget.share(0.5));
    let Some(&(liked, _)) = lines.first().filter(|(_, score)| score.abs() <= DECISIVE) else {
        return near_best(&lines, 0);
    };
    // Of the moves that keep the value, prefer the search's: it sets the most problems.
    let chosen = match exact(engine, position, &budget.share(0.6)) {
        Some(Solution {
            value,
            best: Some(best),
        }) if value != Value::Loss && best != liked => {
            let kept = exact(engine, &position.after(Spot::of(liked)), budget)
                .map(|reply| reply.value.flipped());
            if kept == Some(value) { liked } else { best }
        }
        Some(_) => liked,
        None => return near_best(&position.best_moves(engine, 1, budget), 0),
    };
    vec![chosen]
}

/// Tries every move, which is quick enough for the few moves of a puzzle.
fn wins_within(position: &Ultimate, attacker: Mark, moves: usize) -> Answer {
    let boards_short = set::LINES
        .iter()
        .map(|line| (line & !position.won(attacker)).count_ones())
        .min();
    if position.outcome().is_some() || boards_short > Some(moves as u32) {
        return Answer {
            wins: position.outcome() == Some(Outcome::Win(attacker)),
            cell: None,
        };
    }
    let attacks = position.to_move() == attacker;
    let succeeds = |&spot: &Spot| {
        wins_within(
            &position.after(spot),
            attacker,
            moves - usize::from(attacks),
        )
        .wins
            == attacks
    };
    let cell = position.spots().find(succeeds).map(Spot::cell);
    Answer {
        wins: cell.is_some() == attacks,
        cell,
    }
}

/// Proves the value by a search to the end of the game.
fn exact(engine: &mut Engine, position: &Ultimate, budget: &Budget) -> Option<Solution> {
    let nodes = engine.solver.node_counter();
    let (value, best) = engine.ultimate_prover.solve(position, budget, &nodes)?;
    Some(Solution {
        value,
        best: Some(best),
    })
}

/// A win for either side that the search sees to its end.
fn forced_win(engine: &mut Engine, position: &Ultimate, budget: &Budget) -> Option<Assessment> {
    let &(cell, score) = position
        .best_moves(engine, 1, budget)
        .first()
        .filter(|(_, score)| score.abs() > DECISIVE)?;
    let value = if score > 0 { Value::Win } else { Value::Loss };
    let plies = (WIN - score.abs()) as usize;
    Some(Assessment {
        evaluation: Evaluation::decided(value, plies.div_ceil(2)),
        best: Some(cell),
    })
}

impl Opponent for Ultimate {
    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell> {
        match level {
            Level::Easy => self.spots().map(Spot::cell).collect(),
            Level::Medium => medium(self),
            Level::Hard => {
                // A fresh searcher on one thread, so that the move depends on the position alone.
                let budget = budget.with_limit(Limit::Nodes(4000)).with_threads(1);
                near_best(
                    &Searcher::default().search(self, HARD_GOAL, &budget).lines,
                    HARD_MARGIN,
                )
            }
            Level::Master => master(engine, self, budget),
        }
    }

    /// Up to hard, a strength without a name plays some of its moves as the level above; from there
    /// it searches a fixed number of nodes. Change a number only if a match supports it.
    fn candidates_at(
        &self,
        engine: &mut Engine,
        strength: Strength,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Vec<Cell> {
        let level = match strength.number() {
            2 if happens(50, rng) => Level::Medium,
            4 if happens(45, rng) => Level::Hard,
            5 if happens(78, rng) => Level::Hard,
            7 => return fixed_search(self, 600, budget),
            8 => return fixed_search(self, 8000, budget),
            9 => return fixed_search(self, 100_000, budget),
            _ => strength.level(),
        };
        self.candidates(engine, level, budget)
    }
}

impl Prover for Ultimate {
    fn reach(&self) -> Reach {
        if open_cells(self) <= SOLVABLE_CELLS {
            Reach::Provable
        } else {
            Reach::Open
        }
    }

    fn prove(&self, engine: &mut Engine, budget: &Budget) -> Option<Assessment> {
        if open_cells(self) > SOLVABLE_CELLS {
            let is_worth_trying = open_cells(self) <= WINNABLE_CELLS;
            return is_worth_trying.then(|| forced_win(engine, self, budget))?;
        }
        forced_win(engine, self, &budget.share(0.4)).or_else(|| {
            let Solution { value, best } = exact(engine, self, budget)?;
            Some(Assessment {
                evaluation: Evaluation::Proven { value, moves: None },
                best,
            })
        })
    }

    fn solve(&self, engine: &mut Engine, budget: &Budget) -> Option<Solution> {
        // The search finds a short win on a wide board, which a search to the end would not reach.
        let look = if open_cells(self) <= SOLVABLE_CELLS {
            0.01
        } else {
            0.3
        };
        match forced_win(engine, self, &budget.share(look)) {
            Some(found) => Some(Solution {
                value: found.evaluation.value()?,
                best: found.best,
            }),
            None => exact(engine, self, budget),
        }
    }

    /// With no limit of moves, a win by force means one within [`FORCING_MOVES`].
    fn ask(&self, _: &mut Engine, _: Mark, query: Query, _: &Budget) -> Option<Answer> {
        Some(wins_within(
            self,
            query.attacker,
            query.within.unwrap_or(FORCING_MOVES),
        ))
    }
}

impl Analyst for Ultimate {
    fn search(&self, engine: &mut Engine, goal: Goal, budget: &Budget) -> SearchResult {
        let goal = Goal {
            depth: open_cells(self) + 4,
            ..goal
        };
        let result = engine.ultimate_searcher.search(self, goal, budget);
        engine
            .solver
            .node_counter()
            .fetch_add(result.nodes, Relaxed);
        engine.last_search.clone_from(&result);
        result
    }

    fn principal_variation(&self, engine: &Engine, first: Cell) -> Vec<Cell> {
        engine.ultimate_searcher.principal_variation(self, first)
    }

    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        let own = self.to_move();
        let spot = Spot::of(cell);
        let board = spot.board.into();
        let won = self.lines_completed(spot, own);
        let blocked = self.lines_completed(spot, own.other());
        match evaluation {
            Evaluation::Proven {
                value: Value::Win,
                moves: Some(1),
            } => (Reason::Wins, won),
            Evaluation::Proven {
                value: Value::Win,
                moves,
            } => (Reason::ForcedWin(moves), won),
            Evaluation::Proven {
                value: Value::Loss, ..
            } => (Reason::Resists, Vec::new()),
            _ if !won.is_empty() => (Reason::WinsBoard(board), won),
            _ if !blocked.is_empty() => (Reason::BlocksOnBoard(board), blocked),
            Evaluation::Proven { .. } => (Reason::HoldsDraw, Vec::new()),
            Evaluation::Estimate(_) => (Reason::Judgement, Vec::new()),
        }
    }
}
