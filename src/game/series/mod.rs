//! Games in a row with a friend on another machine, as a log of what each of the two has done.
//!
//! Each copy keeps its own log and checks every act. The game, the score and any open question all
//! follow from the log, so two copies with the same log agree on everything.

mod acts;
mod merge;

use std::time::Duration;

pub use self::acts::{Act, Role, Terms};
pub use self::merge::Comparison;
use super::{Ending, Game, How, Seats};
use crate::rules::{IllegalMove, Mark, MoveError, Outcome};

/// Keeps the stored log well within the size of file that we read.
pub const MAX_ACTS: usize = 40_000;

/// Why an act cannot be done now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalAct {
    Illegal(IllegalMove),
    OutOfTurn,
    NothingToTakeBack,
    AlreadyAsked,
    /// The friend's request must be answered first.
    Unanswered,
    NotAsked,
    NotOver,
    TooLong,
    NoFriend,
    NoSuchChoice,
    /// The friend runs a release that does not know the act.
    FriendIsOlder,
    /// The friend is here, or has not been gone for long enough.
    NotGone,
}

/// An act, and who did it.
pub type LogEntry = (Role, Act);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    terms: Terms,
    /// Whose copy this is.
    role: Role,
    log: Vec<LogEntry>,
    game: Game,
    /// How each game before this one ended, and this side's mark in it.
    earlier: Vec<(Outcome, Mark)>,
    /// The request that is waiting for an answer: a take-back or a draw in a game, a rematch after it.
    request: Option<LogEntry>,
    /// The requests made in this position, so that nobody can pester.
    asked: Vec<LogEntry>,
}

impl Series {
    pub fn new(terms: Terms, role: Role) -> Self {
        let own = match role {
            Role::Host => terms.host_mark,
            Role::Guest => terms.host_mark.other(),
        };
        Self {
            terms,
            role,
            log: Vec::new(),
            game: Game::new(terms.kind, Seats::Friend { own }).under(terms.conditions),
            earlier: Vec::new(),
            request: None,
            asked: Vec::new(),
        }
    }

    /// The series after a whole log, if each act in it fits.
    pub fn replay(terms: Terms, role: Role, log: &[LogEntry]) -> Result<Self, IllegalAct> {
        let mut series = Self::new(terms, role);
        for &(by, act) in log {
            series.add(by, act)?;
        }
        Ok(series)
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of this game, from zero.
    pub fn round(&self) -> usize {
        self.earlier.len()
    }

    pub fn request(&self) -> Option<LogEntry> {
        self.request
    }

    pub fn asker(&self) -> Option<Role> {
        self.request.map(|(by, _)| by)
    }

    /// Whether only a release that knows the extended protocol can read the log.
    pub fn is_extended(&self) -> bool {
        self.log.iter().any(|(_, act)| act.is_extended())
    }

    /// Who won the present game by claiming it from a friend who had gone.
    pub fn claimant(&self) -> Option<Role> {
        let last = self.log.iter().rfind(|(_, act)| *act != Act::Rematch);
        last.filter(|(_, act)| *act == Act::Gone && self.game.is_over())
            .map(|&(by, _)| by)
    }

    pub fn is_unfinished(&self) -> bool {
        !self.log.is_empty() && !self.game.is_over()
    }

    /// How each finished game ended, and this side's mark in it.
    pub fn results(&self) -> impl Iterator<Item = (Outcome, Mark)> {
        let last = self
            .game
            .outcome()
            .map(|outcome| (outcome, self.mark_of(self.role)));
        self.earlier.iter().copied().chain(last)
    }

    pub fn mark_of(&self, role: Role) -> Mark {
        let first = self.first_mark_of(role);
        if self.game.is_swapped() {
            first.other()
        } else {
            first
        }
    }

    /// The mark with which a side began this game, before any swap.
    fn first_mark_of(&self, role: Role) -> Mark {
        if (role == Role::Host) == self.round().is_multiple_of(2) {
            self.terms.host_mark
        } else {
            self.terms.host_mark.other()
        }
    }

    pub fn count_by(&self, role: Role) -> usize {
        self.log.iter().filter(|(by, _)| *by == role).count()
    }

    /// This side's acts after its first `skipped`, each with the number of the friend's before it.
    pub fn own_acts(&self, skipped: usize) -> Vec<(usize, Act)> {
        let mut seen = 0;
        let mut acts = Vec::new();
        for &(by, act) in &self.log {
            if by == self.role {
                acts.push((seen, act));
            } else {
                seen += 1;
            }
        }
        acts.split_off(skipped.min(acts.len()))
    }

    /// Does an act, or changes nothing and says why it does not fit.
    pub fn add(&mut self, by: Role, act: Act) -> Result<(), IllegalAct> {
        let mark = self.mark_of(by);
        let is_asked = self.asker() == Some(by.other());
        match (act, self.game.outcome()) {
            _ if self.log.len() >= MAX_ACTS => return Err(IllegalAct::TooLong),
            (Act::Rematch, None) => return Err(IllegalAct::NotOver),
            (Act::Rematch | Act::TakeBack | Act::Draw, _) if self.asker() == Some(by) => {
                return Err(IllegalAct::AlreadyAsked);
            }
            (Act::Rematch, Some(outcome)) if is_asked => self.begin_again(outcome),
            (Act::Rematch, Some(_)) => self.request = Some((by, act)),
            (_, Some(_)) => return Err(IllegalAct::Illegal(MoveError::GameOver.into())),
            (Act::Move(_) | Act::Decide(_) | Act::Spent(_), _) if self.game.turn() != mark => {
                return Err(IllegalAct::OutOfTurn);
            }
            (Act::Spent(_) | Act::Claim, _) if self.game.clock.is_none() => {
                return Err(IllegalAct::NoSuchChoice);
            }
            (Act::Claim, _) if self.game.turn() == mark => return Err(IllegalAct::OutOfTurn),
            (Act::Spent(milliseconds), _) => self.spend(Duration::from_millis(milliseconds.into())),
            (Act::Claim, _) => self.spend(Duration::MAX),
            (Act::Decide(decision), _) => {
                self.game
                    .decide(decision)
                    .then_some(())
                    .ok_or(IllegalAct::NoSuchChoice)?;
                self.forget_requests();
            }
            (Act::Move(cell), _) => {
                self.game.play(cell).map_err(IllegalAct::Illegal)?;
                // Players offer a draw and then move, so that offer stands until the reply.
                self.request.take_if(|request| *request != (by, Act::Draw));
                self.asked.clear();
            }
            (Act::Resign, _) => {
                self.game.forfeit(mark, How::Resignation);
                self.forget_requests();
            }
            (Act::Gone, _) => {
                self.game.forfeit(mark.other(), How::Declared);
                self.forget_requests();
            }
            (Act::TakeBack, _) => {
                self.last_move_by(by)?;
                self.ask((by, act))?;
            }
            (Act::Draw, _) => self.ask((by, act))?,
            (Act::Accept | Act::Decline, _) if !is_asked => return Err(IllegalAct::NotAsked),
            (Act::Accept, _) if self.request == Some((by.other(), Act::Draw)) => {
                self.game.end(Ending {
                    outcome: Outcome::Draw,
                    how: How::Declared,
                });
                self.forget_requests();
            }
            (Act::Accept, _) => {
                self.game.cut_to(self.last_move_by(by.other())?);
                self.forget_requests();
            }
            (Act::Decline, _) => self.request = None,
        }
        self.log.push((by, act));
        Ok(())
    }

    fn spend(&mut self, time: Duration) {
        self.game.spend(time);
        if self.game.is_over() {
            self.forget_requests();
        }
    }

    fn ask(&mut self, request: LogEntry) -> Result<(), IllegalAct> {
        if self.asked.contains(&request) {
            return Err(IllegalAct::AlreadyAsked);
        }
        if self.request.is_some() {
            return Err(IllegalAct::Unanswered);
        }
        self.asked.push(request);
        self.request = Some(request);
        Ok(())
    }

    fn last_move_by(&self, role: Role) -> Result<usize, IllegalAct> {
        self.game
            .last_turn(|mark| mark == self.mark_of(role))
            .ok_or(IllegalAct::NothingToTakeBack)
    }

    fn forget_requests(&mut self) {
        self.request = None;
        self.asked.clear();
    }

    fn begin_again(&mut self, outcome: Outcome) {
        self.earlier.push((outcome, self.mark_of(self.role)));
        let own = self.first_mark_of(self.role);
        self.game = Game::new(self.terms.kind, Seats::Friend { own }).under(self.terms.conditions);
        self.forget_requests();
    }
}
