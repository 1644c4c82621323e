//! Puzzles, found by playing careless games and proved by the solver.

mod generate;
#[cfg(test)]
mod tests;

use crate::engine::solver::{Question, Solver, Style, natural_move};
use crate::engine::standing::best_line;
use crate::engine::{Budget, Limit};
use crate::rules::{Cell, Position};

pub use generate::{generate, is_classic};

/// The work for showing how a wrong move loses, which is a courtesy and need not succeed.
const ILLUSTRATION_NODES: u64 = 20_000;

/// What a puzzle asks of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Win in this many moves, the last included; no quicker win exists at the start.
    WinIn(usize),
    /// Find the one move that does not lose.
    Save,
}

/// A position in which the task is proved possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where it starts.
    pub position: Position,
    /// What to do.
    pub task: Task,
}

/// The answer to a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// The task is done.
    Solved,
    /// Right so far: the opponent's most stubborn reply, and what is left to do.
    Continues(Cell, Box<Puzzle>),
    /// Wrong: the opponent's reply, and the rest of the game if the opponent wins it.
    Refuted(Vec<Cell>),
}

impl Puzzle {
    /// Judges a legal move. Any move that does the task is right; none if the budget ran out.
    pub fn respond(&self, cell: Cell, solver: &mut Solver, budget: &Budget) -> Option<Response> {
        let own = self.position.to_move();
        let after = self.position.after(cell);
        let question = match self.task {
            Task::WinIn(moves) => Question {
                attacker: own,
                style: Style::Full,
                within: Some(moves - 1),
            },
            Task::Save => Question {
                attacker: own.other(),
                style: Style::Full,
                within: None,
            },
        };
        let answer = solver.ask(&after, question, budget)?;
        Some(match (self.task, answer.wins) {
            (Task::Save, false) => Response::Solved,
            (Task::WinIn(_), true) if after.outcome().is_some() => Response::Solved,
            (Task::WinIn(moves), true) => {
                let sooner = solver.ask(
                    &after,
                    Question {
                        within: Some(moves - 2),
                        ..question
                    },
                    budget,
                )?;
                let reply = sooner.cell.or_else(|| natural_move(&after))?;
                Response::Continues(
                    reply,
                    Box::new(Self {
                        position: after.after(reply),
                        task: Task::WinIn(moves - 1),
                    }),
                )
            }
            _ => {
                let mut line = best_line(
                    solver,
                    &after,
                    &budget.with_limit(Limit::Nodes(ILLUSTRATION_NODES)),
                );
                let end = after.clone().after_all(&line);
                if end.outcome().is_none() || end.to_move() != own {
                    line = answer
                        .cell
                        .or_else(|| natural_move(&after))
                        .into_iter()
                        .collect();
                }
                Response::Refuted(line)
            }
        })
    }
}
