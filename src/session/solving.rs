//! Working through one puzzle, or one step of a lesson.

use chrono::NaiveDate;

use super::{Job, Refusal, Reply};
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::{self, Idea, Puzzle, PuzzleChoice, Response, daily};
use crate::engine::Stop;
use crate::rules::{Cell, NamedGame, State};
use crate::store::{Achievement, Request};

/// Where a puzzle comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSource {
    /// The puzzle with this number, from zero, of a run that began with `seed`.
    Practice {
        choice: PuzzleChoice,
        seed: u64,
        number: usize,
    },
    Daily(NaiveDate),
    Lesson(Topic, usize),
}

impl PuzzleSource {
    pub fn game(self) -> NamedGame {
        match self {
            Self::Practice { choice, .. } => choice.game,
            Self::Daily(day) => daily::puzzle_of(day).0.game,
            Self::Lesson(topic, _) => topic.game(),
        }
    }

    pub(super) fn puzzle(self, stop: &Stop) -> Option<Puzzle> {
        let (choice, seed) = match self {
            Self::Practice {
                choice,
                seed,
                number,
            } => (choice, seed.wrapping_add(number as u64)),
            Self::Daily(day) => daily::puzzle_of(day),
            Self::Lesson(topic, step) => return Some(topic.puzzle(step)),
        };
        puzzle::generate(choice, seed, stop)
    }

    pub fn next(self) -> Option<Self> {
        match self {
            Self::Lesson(topic, step) if step + 1 == topic.steps() => {
                Some(Self::Lesson(topic.next()?, 0))
            }
            _ => self.moved_by(1),
        }
    }

    pub fn previous(self) -> Option<Self> {
        self.moved_by(-1)
    }

    fn moved_by(mut self, steps: isize) -> Option<Self> {
        let (Self::Practice { number, .. } | Self::Lesson(_, number)) = &mut self else {
            return None;
        };
        *number = number.checked_add_signed(steps)?;
        Some(self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzlePhase {
    Preparing,
    /// Waiting for a move; the cell is the opponent's reply to the last.
    Asking(Option<Cell>),
    Checking(Cell),
    /// The move, and its refutation.
    Failed(Cell, Vec<Cell>),
    /// The move, and the opponent's if that ended the game.
    Solved(Cell, Option<Cell>),
}

/// What the player has been told of the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// The row in which to look, counted from one.
    Nudge(Idea, usize),
    Solution(Cell),
}

pub struct Solving {
    source: PuzzleSource,
    seed: u64,
    /// What is left of the puzzle.
    puzzle: Option<Puzzle>,
    phase: PuzzlePhase,
    /// Known once the first move is right.
    idea: Option<Idea>,
    /// How often help has been asked for with this move.
    requests_for_help: u8,
    solution: Option<Cell>,
    was_shown: bool,
    to_store: Vec<Request>,
}

impl Solving {
    /// The seed varies the opponent's replies.
    pub fn new(source: PuzzleSource, seed: u64) -> Self {
        Self {
            source,
            seed,
            puzzle: None,
            phase: PuzzlePhase::Preparing,
            idea: None,
            requests_for_help: 0,
            solution: None,
            was_shown: false,
            to_store: Vec::new(),
        }
    }

    pub fn source(&self) -> PuzzleSource {
        self.source
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn phase(&self) -> &PuzzlePhase {
        &self.phase
    }

    pub fn idea(&self) -> Option<Idea> {
        self.idea
    }

    /// Whether the solution was shown, in which case a puzzle does not count as solved.
    pub fn was_shown(&self) -> bool {
        self.was_shown
    }

    /// The position on show, which includes a move that has been tried.
    pub fn position(&self) -> Option<State> {
        let position = self.puzzle.as_ref()?.position.clone();
        Some(match self.phase {
            PuzzlePhase::Solved(cell, Some(reply)) => position.after_all(&[cell, reply]),
            PuzzlePhase::Checking(cell)
            | PuzzlePhase::Failed(cell, _)
            | PuzzlePhase::Solved(cell, None) => position.after(cell),
            PuzzlePhase::Preparing | PuzzlePhase::Asking(_) => position,
        })
    }

    pub fn place(&mut self, cell: Cell) -> Result<(), Refusal> {
        let (PuzzlePhase::Asking(_), Some(puzzle)) = (&self.phase, &self.puzzle) else {
            return Err(Refusal::NotYourTurn);
        };
        puzzle.position.check(cell).map_err(Refusal::Illegal)?;
        self.phase = PuzzlePhase::Checking(cell);
        Ok(())
    }

    /// Takes back a wrong move.
    pub fn retry(&mut self) {
        if matches!(self.phase, PuzzlePhase::Failed(..)) {
            self.phase = PuzzlePhase::Asking(None);
        }
    }

    /// The first time a nudge, and the second the solution.
    pub fn ask_for_help(&mut self) {
        self.retry();
        if matches!(self.phase, PuzzlePhase::Asking(_)) {
            self.requests_for_help = self.requests_for_help.saturating_add(1);
            self.was_shown |= self.requests_for_help > 1;
        }
    }

    pub fn help(&self) -> Option<Help> {
        let cell = self
            .solution
            .filter(|_| matches!(self.phase, PuzzlePhase::Asking(_)))?;
        Some(match self.requests_for_help {
            ..=1 => Help::Nudge(self.puzzle.as_ref()?.idea(cell), cell.row() + 1),
            _ => Help::Solution(cell),
        })
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.to_store)
    }

    pub fn wanted(&self) -> Option<Job> {
        match self.phase {
            PuzzlePhase::Preparing => Some(Job::Puzzle(self.source)),
            PuzzlePhase::Checking(cell) => Some(Job::Respond {
                puzzle: self.puzzle.clone()?,
                cell,
                seed: self.seed,
            }),
            PuzzlePhase::Asking(_) if self.requests_for_help > 0 && self.solution.is_none() => {
                Some(Job::Solution(self.puzzle.clone()?))
            }
            _ => None,
        }
    }

    pub fn receive(&mut self, reply: Reply) {
        match (reply, &self.phase) {
            (Reply::Puzzle(puzzle), _) => self.pose(*puzzle, None),
            (Reply::Move(cell), _) => self.solution = Some(cell),
            (Reply::Response(response), &PuzzlePhase::Checking(cell)) => self.hear(cell, response),
            _ => {}
        }
    }

    fn pose(&mut self, puzzle: Puzzle, reply: Option<Cell>) {
        self.puzzle = Some(puzzle);
        self.phase = PuzzlePhase::Asking(reply);
        self.requests_for_help = 0;
        self.solution = None;
    }

    fn hear(&mut self, cell: Cell, response: Response) {
        if !matches!(response, Response::Refuted(_)) && self.idea.is_none() {
            self.idea = self.puzzle.as_ref().map(|puzzle| puzzle.idea(cell));
        }
        match response {
            Response::Refuted(line) => self.phase = PuzzlePhase::Failed(cell, line),
            Response::Continues(reply, rest) => self.pose(*rest, Some(reply)),
            Response::Solved(reply) => {
                self.phase = PuzzlePhase::Solved(cell, reply);
                self.to_store = match self.source {
                    PuzzleSource::Lesson(topic, step) if step + 1 == topic.steps() => {
                        vec![Request::Achieve(Achievement::Lesson(topic))]
                    }
                    PuzzleSource::Daily(day) if !self.was_shown => {
                        vec![Request::Achieve(Achievement::Daily(day))]
                    }
                    PuzzleSource::Practice { .. } if !self.was_shown => vec![Request::CountPuzzle],
                    _ => Vec::new(),
                };
            }
        }
    }
}
