//! Puzzles and lessons: a position with a task, judged by proof.

mod choice;
pub mod course;
pub mod daily;
mod flaw;
mod idea;
pub mod mistakes;
mod practice;
mod request;
mod rulebook;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand::seq::SliceRandom;

pub use self::choice::{Difficulty, PuzzleChoice, PuzzleTheme};
pub use self::flaw::Flaw;
pub use self::idea::{Idea, Threat};
pub use self::practice::generate;
pub use self::request::PuzzleRequest;
pub use self::rulebook::Rule;
use crate::ai;
use crate::engine::solver::{Answer, ProofMode, Query};
use crate::engine::{Budget, Engine, Limit, Rng, Strength, Value};
use crate::rules::{Cell, Line, Outcome, Setup, State};

/// The work for showing how a wrong move loses, which is a courtesy and need not succeed.
const ILLUSTRATION_NODES: u64 = 20_000;

/// How many cells are judged in choosing one for the cursor, and the work for each.
const CURSOR_TRIES: usize = 9;
const CURSOR_NODES: u64 = 2000;

/// What a puzzle asks of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Win in this many moves, the last included; no quicker win exists at the start.
    WinIn(usize),
    /// Find a move that does not lose.
    Save,
    /// In a game too large to solve, find a move that leaves the opponent no forcing win.
    Defend,
    /// Play to the end against master without losing.
    Survive,
    /// Take a cell that lies on the most lines.
    MostLines,
    /// Find a move that keeps the position's proved value, however long the game then takes.
    Keep(Value),
}

impl Task {
    /// Those that a file can have.
    const NAMED: [(Self, &str); 8] = [
        (Self::Keep(Value::Win), "keep the win"),
        (Self::Keep(Value::Draw), "keep the draw"),
        (Self::Save, "save"),
        (Self::Defend, "defend"),
        (Self::WinIn(1), "win in 1"),
        (Self::WinIn(2), "win in 2"),
        (Self::WinIn(3), "win in 3"),
        (Self::WinIn(4), "win in 4"),
    ];

    pub(crate) fn name(self) -> Option<&'static str> {
        Some(Self::NAMED.iter().find(|&&(task, _)| task == self)?.1)
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Some(Self::NAMED.iter().find(|&&(_, own)| own == name)?.0)
    }
}

/// Names a position in stored files. Turned and mirrored copies share one.
pub type PuzzleKey = u64;

/// A position in which the task is proved possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where it starts.
    pub position: State,
    /// What to do.
    pub task: Task,
}

/// The answer to a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// The task is done, perhaps after a last move that the opponent had to make.
    Solved(Option<Cell>),
    /// Right so far: the opponent's most stubborn reply, and what is left to do.
    Continues(Cell, Box<Puzzle>),
    /// Wrong: the opponent's reply, and the rest of the game if the opponent wins it.
    Refuted(Vec<Cell>),
}

impl Puzzle {
    /// The name under which it is remembered.
    pub fn key(&self) -> PuzzleKey {
        let setup = Setup::of(&self.position);
        crate::engine::stable_hash(format!("{} {}", setup.kind, setup.canonical()).bytes())
    }

    /// In a classic game, the rule of the lessons that applies, with the moves that it allows.
    pub(crate) fn rule(&self) -> Option<(Rule, Vec<Cell>)> {
        match &self.position {
            State::Line(position) => Rule::first(position),
            _ => None,
        }
    }

    /// The question to ask after a move. The move is right if the player then has this win, or the opponent lacks it.
    fn query(&self) -> Query {
        let own = self.position.to_move();
        let (attacker, mode, within) = match self.task {
            Task::WinIn(moves) => (own, ProofMode::Full, Some(moves - 1)),
            Task::Defend => (own.other(), ProofMode::Threats, None),
            Task::Save | Task::Survive | Task::MostLines | Task::Keep(_) => {
                (own.other(), ProofMode::Full, None)
            }
        };
        Query {
            attacker,
            mode,
            within,
        }
    }

    /// Whether a legal move does the task, with the analyst's answer; none if the budget ran out.
    fn judge(&self, cell: Cell, engine: &mut Engine, budget: &Budget) -> Option<(bool, Answer)> {
        if let Task::Keep(value) = self.task {
            let found = ai::solve(engine, &self.position.after(cell), budget)?;
            let answer = Answer {
                wins: found.value == Value::Win,
                cell: found.best,
            };
            return Some((found.value.flipped() >= value, answer));
        }
        let query = self.query();
        let answer = ai::ask(engine, &self.position.after(cell), query, budget)?;
        let is_right = match self.task {
            Task::MostLines => self
                .position
                .legal_moves()
                .all(|other| self.lines_through(other).len() <= self.lines_through(cell).len()),
            _ => answer.wins == (query.attacker == self.position.to_move()),
        };
        Some((is_right, answer))
    }

    /// The lines of the empty board that pass through a cell.
    pub(crate) fn lines_through(&self, cell: Cell) -> Vec<Line> {
        self.position
            .kind()
            .ruleset()
            .unwrap_or_default()
            .lines()
            .filter(|line| line.contains(cell))
            .collect()
    }

    /// A right move; in a classic game, if possible one that the lessons teach.
    pub fn solution(&self, engine: &mut Engine, budget: &Budget) -> Option<Cell> {
        let named = match self.task {
            Task::WinIn(moves) => {
                ai::ask(
                    engine,
                    &self.position,
                    Query {
                        within: Some(moves),
                        ..self.query()
                    },
                    budget,
                )?
                .cell
            }
            _ => None,
        };
        named.or_else(|| {
            let taught = self.rule().into_iter().flat_map(|(_, moves)| moves);
            taught
                .chain(self.position.legal_moves())
                .find(|&cell| matches!(self.judge(cell, engine, budget), Some((true, _))))
        })
    }

    /// A legal move that is not the answer, on which the cursor can start. It is picked at random,
    /// since the first wrong cell in any fixed order would tell of those before it.
    pub(crate) fn first_cursor(&self, engine: &mut Engine, budget: &Budget) -> Option<Cell> {
        let grid = self.position.kind().grid();
        let mut cells: Vec<Cell> = self.position.legal_moves().collect();
        cells.shuffle(&mut Rng::seed_from_u64(self.key()));
        if self.position.kind().is_played_with_stones() {
            // Near the play, and yet clear of it, where there is seldom an answer.
            let marks: Vec<Cell> = grid
                .cells()
                .filter(|&cell| self.position.mark_at(cell).is_some())
                .collect();
            let is_in_play = |cell: Cell| marks.iter().any(|mark| mark.distance(cell) <= 2);
            cells.sort_by_key(|&cell| (is_in_play(cell), cell.distance(grid.centre())));
        }
        // Where every move is right, it is the centre that the lessons ask for.
        cells.sort_by_key(|&cell| cell == grid.centre());
        let budget = budget.with_limit(Limit::Nodes(CURSOR_NODES));
        let is_no_answer =
            |cell: &&Cell| !matches!(self.judge(**cell, engine, &budget), Some((true, _)));
        cells
            .iter()
            .take(CURSOR_TRIES)
            .find(is_no_answer)
            .or(cells.first())
            .copied()
    }

    /// Judges a legal move. Any move that does the task is right; none if the budget ran out.
    pub fn respond(
        &self,
        cell: Cell,
        engine: &mut Engine,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Option<Response> {
        let after = self.position.after(cell);
        let (is_right, answer) = self.judge(cell, engine, budget)?;
        if !is_right {
            return Some(Response::Refuted(
                self.refutation(&after, answer, engine, budget),
            ));
        }
        let (reply, task) = match self.task {
            Task::WinIn(moves) if after.outcome().is_none() => {
                let query = Query {
                    within: Some(moves.saturating_sub(2)),
                    ..self.query()
                };
                let sooner = ai::ask(engine, &after, query, budget)?;
                (
                    sooner.cell.or_else(|| ai::natural_move(&after))?,
                    Task::WinIn(moves - 1),
                )
            }
            Task::Survive if after.outcome().is_none() => (
                ai::choose_move(engine, &after, Strength::MASTER, rng, budget)?,
                Task::Survive,
            ),
            _ => return Some(Response::Solved(None)),
        };
        let position = after.after(reply);
        Some(match position.outcome() {
            Some(_) => Response::Solved(Some(reply)),
            None => Response::Continues(reply, Box::new(Self { position, task })),
        })
    }

    fn refutation(
        &self,
        after: &State,
        answer: Answer,
        engine: &mut Engine,
        budget: &Budget,
    ) -> Vec<Cell> {
        if self.task == Task::MostLines {
            return Vec::new();
        }
        let line = ai::best_line(
            engine,
            after,
            &budget.with_limit(Limit::Nodes(ILLUSTRATION_NODES)),
        );
        if after.after_all(&line).outcome() == Some(Outcome::Win(after.to_move())) {
            return line;
        }
        answer
            .cell
            .or_else(|| ai::natural_move(after))
            .into_iter()
            .collect()
    }
}
