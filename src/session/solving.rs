//! Working through one puzzle.

use super::{Job, Refusal, Reply};
use crate::puzzle::{Puzzle, Response};
use crate::rules::{Cell, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Preparing,
    /// Waiting for a move; the cell is the opponent's reply to the last.
    Asking(Option<Cell>),
    Checking(Cell),
    /// The move, and its refutation.
    Failed(Cell, Vec<Cell>),
    Solved(Cell),
}

pub struct Solving {
    number: usize,
    seed: u64,
    /// What is left of the puzzle.
    puzzle: Option<Puzzle>,
    stage: Stage,
}

impl Solving {
    pub fn new(number: usize, seed: u64) -> Self {
        Self {
            number,
            seed,
            puzzle: None,
            stage: Stage::Preparing,
        }
    }

    pub fn number(&self) -> usize {
        self.number
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The position on show, which includes a move that has been tried.
    pub fn position(&self) -> Option<Position> {
        let position = &self.puzzle.as_ref()?.position;
        Some(match self.stage {
            Stage::Checking(cell) | Stage::Failed(cell, _) | Stage::Solved(cell) => {
                position.after(cell)
            }
            Stage::Preparing | Stage::Asking(_) => position.clone(),
        })
    }

    pub fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        let (Stage::Asking(_), Some(puzzle)) = (&self.stage, &self.puzzle) else {
            return Err(Refusal::NotYourTurn);
        };
        puzzle
            .position
            .check(cell)
            .map_err(|error| Refusal::Illegal(error.into()))?;
        self.stage = Stage::Checking(cell);
        Ok(())
    }

    /// Takes back a wrong move.
    pub fn retry(&mut self) {
        if matches!(self.stage, Stage::Failed(..)) {
            self.stage = Stage::Asking(None);
        }
    }

    pub fn wanted(&self) -> Option<Job> {
        match self.stage {
            Stage::Preparing => Some(Job::Puzzle {
                number: self.number,
                seed: self.seed,
            }),
            Stage::Checking(cell) => Some(Job::Respond(self.puzzle.clone()?, cell)),
            _ => None,
        }
    }

    pub fn receive(&mut self, reply: Reply) {
        match (reply, &self.stage) {
            (Reply::Puzzle(puzzle), _) => {
                self.puzzle = Some(*puzzle);
                self.stage = Stage::Asking(None);
            }
            (Reply::Response(Response::Continues(reply, rest)), _) => {
                self.puzzle = Some(*rest);
                self.stage = Stage::Asking(Some(reply));
            }
            (Reply::Response(Response::Solved), &Stage::Checking(cell)) => {
                self.stage = Stage::Solved(cell)
            }
            (Reply::Response(Response::Refuted(line)), &Stage::Checking(cell)) => {
                self.stage = Stage::Failed(cell, line)
            }
            _ => {}
        }
    }
}
