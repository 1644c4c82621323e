//! What the search guesses of a position, and the reasons for a move.

use super::{Fault, Reason, prove};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::{Budget, Engine};
use crate::rules::{Cell, Line, State};

/// One game's judgement of a position that is not over.
pub trait Analyst {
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

    /// The score to expect of a long search, from that of a search of so many nodes.
    fn in_the_long_run(&self, score: i32, _nodes: u64) -> i32 {
        score
    }

    /// Why a best move is good, and the lines that this speaks of.
    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>);

    /// This game's own name for the way in which a losing move loses, if it has one.
    fn fault(&self, _played: Cell) -> Option<Fault> {
        None
    }
}

pub fn analyst(state: &State) -> &dyn Analyst {
    match state {
        State::Line(position) => position,
        State::Misere(position) => position,
        State::ThreeMarks(position) => position,
        State::Ultimate(position) => position,
    }
}

/// Proved if possible, guessed if not.
pub fn assess(engine: &mut Engine, state: &State, budget: &Budget) -> Assessment {
    prove(engine, state, &budget.share(0.6)).unwrap_or_else(|| {
        let best = analyst(state)
            .best_moves(engine, 1, budget)
            .first()
            .copied();
        Assessment {
            evaluation: Evaluation::Estimate(best.map_or(0, |(_, score)| score)),
            best: best.map(|(cell, _)| cell),
        }
    })
}
