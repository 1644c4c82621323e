//! Games in a row with a friend on another machine, as a log of what each of the two has done.
//!
//! Only the host adds to the log, and the guest keeps a copy. The games, the score and any open
//! question all follow from it.

mod acts;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

pub use self::acts::{Act, Offer, Role, Terms};
use super::{Ending, Game, How, Seats};
use crate::rules::{IllegalMove, Mark, MoveError, Outcome};

/// Keeps the stored log well within the size of file that we read.
const MAX_ACTS: usize = 40_000;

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
    /// The question that the player was answering has just given way to another.
    QuestionChanged,
    NotOver,
    TooLong,
    NoFriend,
    NoSuchChoice,
    /// The guest's last act has yet to reach the host.
    StillWaiting,
    /// The game waits until the last change can be saved.
    Unsaved,
    /// The host's files may be an old copy, which only the guest can tell.
    NotMetYet,
    /// No hint, value or review is given before the game is over.
    CoachIsSilent,
    /// A series is not ended while the friend is here.
    FriendIsHere,
    /// Ending the series would keep a result from the friend.
    ResultUnseen,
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
    earlier: Vec<Arc<Game>>,
    /// The request that is waiting for an answer: an offer in a game, a rematch after it.
    request: Option<LogEntry>,
    /// The requests made in this position, so that nobody can pester.
    asked: Vec<LogEntry>,
    /// Whether each player has acted in this game, even if that has been taken back.
    have_both_acted: bool,
    /// This side's acts that are not in the log yet. Each fits after those before it.
    waiting: Vec<Act>,
    /// In the host's copy, how many results the guest has confirmed.
    pub delivered: usize,
    /// What this side's clock had used, beyond its acts, when the series was saved.
    pub thinking: Duration,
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
            have_both_acted: false,
            waiting: Vec::new(),
            delivered: 0,
            thinking: Duration::ZERO,
        }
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

    pub fn waiting(&self) -> &[Act] {
        &self.waiting
    }

    /// The first thing that this side has chosen to do, and that does not count yet.
    pub fn waiting_act(&self) -> Option<Act> {
        self.waiting.iter().copied().find(|act| !act.is_time())
    }

    /// Whether the clocks wait for each player's first act, which shows that they are at the board.
    pub fn clocks_wait(&self) -> bool {
        self.game.clock.is_some() && !self.game.is_over() && !self.have_both_acted
    }

    pub fn has_begun(&self) -> bool {
        !self.log.is_empty() || !self.waiting.is_empty()
    }

    /// Whether this is a host with a result that the guest has not confirmed.
    pub fn owes_result(&self) -> bool {
        self.role == Role::Host && self.delivered < self.finished().count()
    }

    /// Whether neither player would lose a move or a result if the series ended now.
    pub fn is_settled(&self) -> bool {
        // After a result, the first act that waits can only be a wish for a rematch.
        !self.has_begun() || (self.game.is_over() && !self.owes_result() && self.waiting.len() <= 1)
    }

    /// The games that have a result, in order.
    pub fn finished(&self) -> impl Iterator<Item = &Game> {
        let last = Some(&self.game).filter(|game| game.is_over());
        self.earlier.iter().map(Arc::as_ref).chain(last)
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

    /// The series as it will be if the acts that are waiting count. No screen may show it.
    pub fn expected(&self) -> Cow<'_, Self> {
        let mut expected = Cow::Borrowed(self);
        for &act in &self.waiting {
            let _ = expected.to_mut().apply(self.role, act);
        }
        expected
    }

    /// Sets this side's pending acts, dropping any that are illegal. Returns the first one dropped,
    /// other than a report of time.
    pub fn set_waiting(&mut self, mut acts: Vec<Act>) -> Option<Act> {
        // A trial needs no log, and a copy of it for each act would make a long series slow to open.
        let log = std::mem::take(&mut self.log);
        let mut trial = Cow::Borrowed(&*self);
        let mut lost = None;
        acts.retain(|&act| {
            let has_room = log.len() + trial.log.len() < MAX_ACTS;
            let fits = has_room && trial.to_mut().apply(self.role, act).is_ok();
            lost = lost.or((!fits && !act.is_time()).then_some(act));
            fits
        });
        (self.log, self.waiting) = (log, acts);
        lost
    }

    /// Adds to the log. Returns the pending act, if any, that the new entry has made invalid.
    pub fn add(&mut self, (by, act): LogEntry) -> Result<Option<Act>, IllegalAct> {
        self.apply(by, act)?;
        let mut waiting = self.waiting.clone();
        if by == self.role && waiting.first() == Some(&act) {
            waiting.remove(0);
        } else if by == self.role || matches!(act, Act::Agree(_) | Act::Accept) {
            // A move is meant for its position, which a take-back or another machine has changed.
            let lost = self.waiting_act();
            waiting.retain(|waiting| waiting.is_time() && by != self.role);
            self.set_waiting(waiting);
            return Ok(lost);
        }
        Ok(self.set_waiting(waiting))
    }

    /// Does an act, or changes nothing and says why it does not fit.
    fn apply(&mut self, by: Role, act: Act) -> Result<(), IllegalAct> {
        let mark = self.mark_of(by);
        let asked = self.request.filter(|&(asker, _)| asker != by);
        let is_asking = self.request.is_some() && asked.is_none();
        match (act, asked.map(|(_, request)| request)) {
            _ if self.log.len() >= MAX_ACTS => return Err(IllegalAct::TooLong),
            (Act::Rematch, _) if !self.game.is_over() => return Err(IllegalAct::NotOver),
            (Act::Rematch | Act::Offer(_), _) if is_asking => return Err(IllegalAct::AlreadyAsked),
            (Act::Rematch, Some(_)) => self.begin_again(),
            (Act::Rematch, None) => self.request = Some((by, act)),
            _ if self.game.is_over() => {
                return Err(IllegalAct::Illegal(MoveError::GameOver.into()));
            }
            (Act::Move(_) | Act::Decide(_) | Act::Spent(_), _) if self.game.turn() != mark => {
                return Err(IllegalAct::OutOfTurn);
            }
            (Act::Spent(_) | Act::Claim, _) if self.game.clock.is_none() => {
                return Err(IllegalAct::NoSuchChoice);
            }
            (Act::Spent(milliseconds), _) => {
                self.game.spend(Duration::from_millis(milliseconds.into()))
            }
            (Act::Claim, _) => self.game.spend(Duration::MAX),
            (Act::Decide(decision), _) => {
                self.game
                    .decide(decision)
                    .or(Err(IllegalAct::NoSuchChoice))?;
                self.forget_requests();
            }
            (Act::Move(cell), _) => {
                self.game.play(cell).map_err(IllegalAct::Illegal)?;
                // Players offer a draw and then move, so that offer stands until the reply.
                self.request
                    .take_if(|request| *request != (by, Act::Offer(Offer::Draw)));
                self.asked.clear();
            }
            (Act::Resign, _) => self.game.forfeit(mark, How::Resignation),
            (Act::Gone, _) => self.game.forfeit(mark.other(), How::Declared),
            (Act::Offer(offer), _) => self.offer(by, offer)?,
            (Act::Decline, Some(_)) => self.request = None,
            (Act::Agree(Offer::Draw) | Act::Accept, Some(Act::Offer(Offer::Draw))) => {
                self.game.end(Ending {
                    outcome: Outcome::Draw,
                    how: How::Declared,
                })
            }
            (Act::Agree(Offer::TakeBack), Some(Act::Offer(Offer::TakeBack))) => {
                self.game.take_back_to(self.last_move_by(by.other())?);
                self.forget_requests();
            }
            (Act::Accept, Some(_)) => {
                self.game.cut_to(self.last_move_by(by.other())?);
                self.forget_requests();
            }
            (Act::Agree(_) | Act::Accept | Act::Decline, _) => return Err(IllegalAct::NotAsked),
        }
        if self.game.is_over() && act != Act::Rematch {
            self.forget_requests();
        }
        self.have_both_acted = self.have_both_acted || self.game.have_both_acted();
        self.log.push((by, act));
        Ok(())
    }

    fn offer(&mut self, by: Role, offer: Offer) -> Result<(), IllegalAct> {
        let request = (by, Act::Offer(offer));
        if offer == Offer::TakeBack {
            self.last_move_by(by)?;
        }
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

    fn begin_again(&mut self) {
        self.earlier.push(Arc::new(self.game.clone()));
        let own = self.first_mark_of(self.role);
        self.game = Game::new(self.terms.kind, Seats::Friend { own }).under(self.terms.conditions);
        self.have_both_acted = false;
        self.forget_requests();
    }
}
