//! One sitting of practice on the player's own mistakes. Past games are searched only when no
//! mistake is waiting, the newest first, so that the first puzzle comes soon.

use chrono::NaiveDate;

use super::{Job, Reply};
use crate::coach::puzzle::PuzzleKey;
use crate::coach::puzzle::mistakes::{FiledGame, Mistake, Notebook};
use crate::store::Request;

/// Games on 3×3 take no time, and are searched this many at once.
const SMALL_GAMES_AT_ONCE: usize = 50;

pub struct Practising {
    notebook: Notebook,
    unsearched: Vec<FiledGame>,
    today: NaiveDate,
    /// Those that this sitting has asked already.
    asked: Vec<PuzzleKey>,
}

/// Why there is nothing to practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    NoMistakes,
    AllRetired,
    /// The next is due in so many days; in none if it was skipped today.
    DueIn(u64),
}

impl Practising {
    pub fn new(notebook: Notebook, unsearched: Vec<FiledGame>, today: NaiveDate) -> Self {
        Self {
            notebook,
            unsearched,
            today,
            asked: Vec::new(),
        }
    }

    fn waiting(&self) -> Option<&Mistake> {
        self.notebook
            .due(self.today)
            .find(|mistake| !self.asked.contains(&mistake.puzzle.key()))
    }

    pub fn take_next(&mut self) -> Option<Mistake> {
        let mistake = self.waiting()?.clone();
        self.asked.push(mistake.puzzle.key());
        Some(mistake)
    }

    /// None while a mistake is waiting, or may yet be found.
    pub fn rest(&self) -> Option<Rest> {
        let is_done = self.waiting().is_none() && self.unsearched.is_empty();
        is_done.then(|| match self.notebook.next_due() {
            Some(due) => Rest::DueIn((due - self.today).num_days().max(0) as u64),
            None if self.notebook.mistakes.is_empty() => Rest::NoMistakes,
            None => Rest::AllRetired,
        })
    }

    pub fn games_left(&self) -> usize {
        self.unsearched.len()
    }

    fn batch(&self) -> &[FiledGame] {
        let is_small = |filed: &&FiledGame| filed.game.kind().grid().is_classic();
        let small = self
            .unsearched
            .iter()
            .take(SMALL_GAMES_AT_ONCE)
            .take_while(is_small)
            .count();
        &self.unsearched[..small.max(1).min(self.unsearched.len())]
    }

    pub fn wanted(&self) -> Option<Job> {
        (self.waiting().is_none() && !self.unsearched.is_empty())
            .then(|| Job::Mistakes(self.batch().into()))
    }

    /// Returns what the store must be told.
    pub fn receive(&mut self, reply: Reply) -> Option<Request> {
        let Reply::Mistakes(entry) = reply else {
            return None;
        };
        self.unsearched.drain(..self.batch().len());
        self.notebook.add(&entry);
        Some(Request::NoteMistakes(entry))
    }

    /// Keeps up with what a puzzle tells the store.
    pub fn follow(&mut self, request: &Request) {
        if let Request::NoteMistakes(entry) = request {
            self.notebook.add(entry);
        }
    }
}
