//! Working through one puzzle, or one step of a lesson.

use chrono::NaiveDate;

use super::run::Run;
use super::{Job, PuzzleSource, Refusal, Reply, today};
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::mistakes::{Entry, Mistake};
use crate::coach::puzzle::{Idea, Puzzle, PuzzleKey, Response, Threat};
use crate::rules::{Cell, State};
use crate::store::{Achievement, DailyEvent, Progress, Request};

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

/// What solving a puzzle is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    Full,
    /// Nothing, because its solution has just been shown.
    Shown,
    /// Nothing, because it was solved or shown at another time.
    MetBefore,
    /// It is a mistake, which is asked again in so many days.
    ReturnsIn(u64),
    /// It is a mistake, which is not asked again.
    Retires,
    /// Nothing, because it is a step of the exam and a hint was given.
    Hinted,
    /// It is the exam's last step, but this earlier one has not been played without a hint.
    StepLeft(usize),
    PassesExam,
    /// With it, every lesson is done.
    EndsCourse,
}

pub struct Solving {
    source: PuzzleSource,
    seed: u64,
    /// A daily that is begun before midnight and finished after it is still on time.
    opened_on: NaiveDate,
    /// What is left of the puzzle.
    puzzle: Option<Puzzle>,
    phase: PuzzlePhase,
    /// Known once the first move is right.
    idea: Option<Idea>,
    /// How often help has been asked for with this move.
    requests_for_help: u8,
    solution: Option<Cell>,
    was_hinted: bool,
    was_shown: bool,
    run: Run,
    credit: Credit,
    /// The name under which the whole puzzle is remembered.
    key: PuzzleKey,
    /// The mistake being practised and today's date, until the answer has been noted.
    mistake: Option<(Mistake, NaiveDate)>,
    /// What the last right move threatened, if that could not be stopped.
    threat: Option<Threat>,
    to_store: Vec<Request>,
}

impl Solving {
    /// The seed varies the opponent's replies.
    pub fn new(source: PuzzleSource, seed: u64) -> Self {
        Self {
            source,
            seed,
            opened_on: today(),
            puzzle: None,
            phase: PuzzlePhase::Preparing,
            idea: None,
            requests_for_help: 0,
            solution: None,
            was_hinted: false,
            was_shown: false,
            run: Run::default(),
            credit: Credit::Full,
            key: 0,
            mistake: None,
            threat: None,
            to_store: Vec::new(),
        }
    }

    pub fn of_mistake(mistake: Mistake, today: NaiveDate, seed: u64) -> Self {
        let source = PuzzleSource::Mistake(mistake.puzzle.position.kind(), mistake.day);
        Self {
            mistake: Some((mistake, today)),
            ..Self::new(source, seed)
        }
    }

    /// The puzzle that comes after this one or before it, which remembers the run that they are in.
    pub fn then(&self, source: PuzzleSource, seed: u64) -> Self {
        Self {
            run: self.run.clone(),
            ..Self::new(source, seed)
        }
    }

    pub fn credit(&self) -> Credit {
        self.credit
    }

    pub fn threat(&self) -> Option<&Threat> {
        if !matches!(self.phase, PuzzlePhase::Asking(_)) {
            return None;
        }
        self.threat.as_ref()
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
            self.was_hinted = true;
            self.note_daily(DailyEvent::Stumbled);
            self.requests_for_help = self.requests_for_help.saturating_add(1);
            if self.requests_for_help > 1 && !std::mem::replace(&mut self.was_shown, true) {
                self.note_answer(false);
                self.note_daily(DailyEvent::SawSolution {
                    is_on_time: self.is_on_time(),
                });
                if self.spend() {
                    self.credit = Credit::Shown;
                }
            }
        }
    }

    pub fn help(&self) -> Option<Help> {
        if !matches!(self.phase, PuzzlePhase::Asking(_)) {
            return None;
        }
        let cell = self.solution?;
        Some(match self.requests_for_help {
            // Once a move has been given away, a nudge would only be in the way.
            ..=1 if !self.was_shown => {
                Help::Nudge(self.puzzle.as_ref()?.idea(cell), cell.row() + 1)
            }
            _ => Help::Solution(cell),
        })
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.to_store)
    }

    fn preparation(&self, progress: &Progress) -> Option<Job> {
        Some(match self.source {
            PuzzleSource::Practice {
                choice,
                seed,
                number,
            } => match self.run.puzzles.get(&number) {
                Some(puzzle) => Job::Pose(puzzle.clone()),
                None => Job::MakePuzzle(self.run.order(choice, seed, number, progress)),
            },
            PuzzleSource::Daily(daily) => Job::Pose(daily.puzzle()),
            PuzzleSource::Lesson(topic, step) => Job::Pose(topic.puzzle(step)),
            PuzzleSource::Mistake(..) => Job::Pose(self.mistake.as_ref()?.0.puzzle.clone()),
        })
    }

    pub fn wanted(&self, progress: &Progress) -> Option<Job> {
        match self.phase {
            PuzzlePhase::Preparing => self.preparation(progress),
            PuzzlePhase::Checking(cell) => Some(Job::Response {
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

    pub fn receive(&mut self, reply: Reply, progress: &Progress) {
        match (reply, &self.phase) {
            (Reply::Puzzle(puzzle, _), _) => {
                if let PuzzleSource::Practice { number, .. } = self.source {
                    self.run.puzzles.insert(number, (*puzzle).clone());
                }
                self.key = puzzle.key();
                if self.is_counted() && progress.is_spent(self.key) {
                    self.credit = Credit::MetBefore;
                }
                self.pose(*puzzle, None);
            }
            (Reply::Solution(cell), _) => self.solution = Some(cell),
            (Reply::Response(response), &PuzzlePhase::Checking(cell)) => {
                self.hear(cell, response, progress)
            }
            _ => {}
        }
    }

    fn pose(&mut self, puzzle: Puzzle, reply: Option<Cell>) {
        self.puzzle = Some(puzzle);
        self.phase = PuzzlePhase::Asking(reply);
        self.requests_for_help = 0;
        self.solution = None;
    }

    fn hear(&mut self, cell: Cell, response: Response, progress: &Progress) {
        if let Some(puzzle) = self.puzzle.as_ref()
            && !matches!(response, Response::Refuted(_))
        {
            self.threat = Threat::of(&puzzle.position, cell);
            // A forbidden block is the point of a puzzle, whenever it comes.
            let idea = puzzle.idea(cell);
            if self.idea.is_none() || idea == Idea::ForbiddenBlock {
                self.idea = Some(idea);
            }
        }
        match response {
            Response::Refuted(line) => {
                self.phase = PuzzlePhase::Failed(cell, line);
                self.note_daily(DailyEvent::Stumbled);
                self.note_answer(false);
            }
            Response::Continues(reply, rest) => self.pose(*rest, Some(reply)),
            Response::Solved(reply) => {
                self.phase = PuzzlePhase::Solved(cell, reply);
                self.note_answer(true);
                let is_new = self.spend();
                match self.source {
                    PuzzleSource::Lesson(topic, step) => self.finish_step(topic, step, progress),
                    PuzzleSource::Daily(daily) => {
                        let counts = progress.dailies.attempt(daily).is_open();
                        self.to_store.extend(counts.then_some(Request::CountPuzzle));
                        self.note_daily(DailyEvent::Finished {
                            is_on_time: self.is_on_time(),
                        });
                    }
                    PuzzleSource::Practice { choice, number, .. } => {
                        if !self.was_shown && self.run.solved.insert(number) {
                            self.to_store
                                .push(Request::Achieve(Achievement::Solved(choice)));
                        }
                        self.to_store.extend(is_new.then_some(Request::CountPuzzle));
                    }
                    PuzzleSource::Mistake(..) => {}
                }
            }
        }
    }

    fn finish_step(&mut self, topic: Topic, step: usize, before: &Progress) {
        let is_last = step + 1 == topic.steps();
        let achievement = match topic {
            Topic::EXAM if self.was_hinted => {
                self.credit = if before.has_done(topic) {
                    Credit::Full
                } else {
                    Credit::Hinted
                };
                return;
            }
            Topic::EXAM => Achievement::ExamStep(step),
            _ if is_last => Achievement::Lesson(topic),
            _ => return,
        };
        self.to_store.push(Request::Achieve(achievement));
        let mut after = before.clone();
        after.add(achievement);
        self.credit = match after.exam_step_left() {
            _ if before.has_done(topic) => Credit::Full,
            _ if after.has_done_the_course() => Credit::EndsCourse,
            _ if topic != Topic::EXAM => Credit::Full,
            None => Credit::PassesExam,
            Some(left) if is_last => Credit::StepLeft(left),
            Some(_) => Credit::Full,
        };
    }

    fn is_counted(&self) -> bool {
        matches!(self.source, PuzzleSource::Practice { .. })
    }

    fn is_on_time(&self) -> bool {
        matches!(self.source, PuzzleSource::Daily(daily) if daily.day == self.opened_on)
    }

    fn note_daily(&mut self, event: DailyEvent) {
        if let PuzzleSource::Daily(daily) = self.source {
            self.to_store
                .push(Request::Achieve(Achievement::Daily(daily, event)));
        }
    }

    /// Records that the puzzle can earn no more credit. Returns whether it could until now.
    fn spend(&mut self) -> bool {
        let is_new = self.is_counted() && self.credit == Credit::Full;
        self.to_store
            .extend(is_new.then_some(Request::Achieve(Achievement::Spent(self.key))));
        is_new
    }

    /// Only the first attempt at a mistake decides when it returns.
    fn note_answer(&mut self, is_right: bool) {
        let Some((mut mistake, day)) = self.mistake.take() else {
            return;
        };
        mistake.answer(is_right, day);
        self.credit = mistake.due.map_or(Credit::Retires, |due| {
            Credit::ReturnsIn((due - day).num_days().unsigned_abs())
        });
        self.to_store.push(Request::NoteMistakes(Entry::Answered {
            key: self.key,
            is_right,
            day,
        }));
    }
}
