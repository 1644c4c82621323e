//! Games in a row with a friend on another machine, as a log of what each of the two has done.
//!
//! Each copy keeps its own log and checks every act. The game, the score and any open question all
//! follow from the log, so two copies with the same log agree on everything.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::clock::TimeControl;
use super::swap2::Decision;
use super::{Conditions, Game, How, OpeningRule, Seats};
use crate::rules::{
    Cell, Choice, GameKind, IllegalMove, Mark, MoveError, Outcome, Ruleset, Variant, notation,
};

/// Keeps the stored log well within the size of file that we read.
pub const MAX_ACTS: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

impl Choice for Role {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Host, "host"), (Self::Guest, "guest")];
}

impl Role {
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// What the host chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub kind: GameKind,
    /// The host's mark in the first game; the marks change with each rematch.
    pub host_mark: Mark,
    pub conditions: Conditions,
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.host_mark.id(), Variant::of(self.kind).id())?;
        if let GameKind::Line(rules) = self.kind {
            let exact = if rules.is_exact() { " exact" } else { "" };
            write!(
                f,
                " {}x{} {}{exact}",
                rules.rows(),
                rules.cols(),
                rules.win()
            )?;
        }
        if self.conditions.opening == OpeningRule::Swap2 {
            write!(f, " swap2")?;
        }
        self.conditions
            .clock
            .map_or(Ok(()), |control| write!(f, " clock {control}"))
    }
}

impl Terms {
    pub fn parse(words: &[&str]) -> Option<Self> {
        let (words, clock) = match words {
            [rest @ .., "clock", control] => (rest, Some(TimeControl::parse(control)?)),
            _ => (words, None),
        };
        let (words, opening) = match words {
            [rest @ .., "swap2"] => (rest, OpeningRule::Swap2),
            _ => (words, OpeningRule::Free),
        };
        let conditions = Conditions { opening, clock };
        let [mark, variant, board @ ..] = words else {
            return None;
        };
        let kind = match (Variant::from_id(variant)?, board) {
            (Variant::Standard, [size, win, exact @ ..]) if matches!(exact, [] | ["exact"]) => {
                let (rows, cols) = notation::size(size)?;
                let rules = Ruleset::new(rows, cols, notation::number(win)?).ok()?;
                GameKind::Line(rules.with_exact(!exact.is_empty()))
            }
            (variant, []) if variant != Variant::Standard => variant.on(Ruleset::CLASSIC),
            _ => return None,
        };
        Some(Self {
            kind,
            host_mark: Mark::named(mark)?,
            conditions: (conditions.on(kind) == conditions).then_some(conditions)?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move(Cell),
    Resign,
    /// Asks to go back to before one's last move. Any move withdraws or refuses the request.
    TakeBack,
    Accept,
    Decline,
    /// A new game begins when both have asked.
    Rematch,
    /// A choice in the swap2 opening.
    Decide(Decision),
    /// The player to act has thought for so many more milliseconds.
    Spent(u32),
    /// The player who is waiting says that the other's time has long run out.
    Claim,
}

const WORDS: [(Act, &str); 9] = [
    (Act::Decide(Decision::Take(Mark::X)), "take-x"),
    (Act::Decide(Decision::Take(Mark::O)), "take-o"),
    (Act::Decide(Decision::PlaceTwo), "two"),
    (Act::Claim, "claim"),
    (Act::Resign, "resign"),
    (Act::TakeBack, "takeback"),
    (Act::Accept, "accept"),
    (Act::Decline, "decline"),
    (Act::Rematch, "rematch"),
];

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(cell) => return cell.fmt(f),
            Self::Spent(milliseconds) => return write!(f, "@{milliseconds}"),
            _ => {}
        }
        let word = WORDS.iter().find(|(act, _)| act == self);
        f.write_str(word.map_or("", |(_, word)| word))
    }
}

impl FromStr for Act {
    type Err = crate::rules::ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(milliseconds) = text
            .strip_prefix('@')
            .and_then(|number| number.parse().ok())
        {
            return Ok(Self::Spent(milliseconds));
        }
        match WORDS.iter().find(|(_, word)| *word == text) {
            Some(&(act, _)) => Ok(act),
            None => text.parse().map(Self::Move),
        }
    }
}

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
    /// Who is waiting for an answer: to a take-back in a game, or to a rematch after it.
    asker: Option<Role>,
    /// Who has asked for a take-back in this position, so that nobody can pester.
    have_asked: Vec<Role>,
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
            asker: None,
            have_asked: Vec::new(),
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

    pub fn asker(&self) -> Option<Role> {
        self.asker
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
        let is_asked = self.asker == Some(by.other());
        match (act, self.game.outcome()) {
            _ if self.log.len() >= MAX_ACTS => return Err(IllegalAct::TooLong),
            (Act::Rematch, None) => return Err(IllegalAct::NotOver),
            (Act::Rematch | Act::TakeBack, _) if self.asker == Some(by) => {
                return Err(IllegalAct::AlreadyAsked);
            }
            (Act::Rematch, Some(outcome)) if is_asked => self.begin_again(outcome),
            (Act::Rematch, Some(_)) => self.asker = Some(by),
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
                self.forget_requests();
            }
            (Act::Resign, _) => {
                self.game.forfeit(mark, How::Resignation);
                self.forget_requests();
            }
            (Act::TakeBack, _) => self.ask_take_back(by)?,
            (Act::Accept | Act::Decline, _) if !is_asked => return Err(IllegalAct::NotAsked),
            (Act::Accept, _) => {
                self.game.cut_to(self.last_move_by(by.other())?);
                self.forget_requests();
            }
            (Act::Decline, _) => self.asker = None,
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

    fn ask_take_back(&mut self, by: Role) -> Result<(), IllegalAct> {
        self.last_move_by(by)?;
        if self.have_asked.contains(&by) {
            return Err(IllegalAct::AlreadyAsked);
        }
        if self.asker.is_some() {
            return Err(IllegalAct::Unanswered);
        }
        self.have_asked.push(by);
        self.asker = Some(by);
        Ok(())
    }

    fn last_move_by(&self, role: Role) -> Result<usize, IllegalAct> {
        self.game
            .last_turn(|mark| mark == self.mark_of(role))
            .ok_or(IllegalAct::NothingToTakeBack)
    }

    fn forget_requests(&mut self) {
        self.asker = None;
        self.have_asked.clear();
    }

    fn begin_again(&mut self, outcome: Outcome) {
        self.earlier.push((outcome, self.mark_of(self.role)));
        let own = self.first_mark_of(self.role);
        self.game = Game::new(self.terms.kind, Seats::Friend { own }).under(self.terms.conditions);
        self.forget_requests();
    }

    /// Takes in an act that the friend did having seen `seen` of this side's.
    ///
    /// When two acts cross on the way, the host's comes first: the host drops the guest's, and the
    /// guest does its own again after the host's, if they still fit. Returns whether the act counts.
    pub fn receive(&mut self, seen: usize, act: Act) -> Result<bool, IllegalAct> {
        let friend = self.role.other();
        let unseen = self
            .count_by(self.role)
            .checked_sub(seen)
            .ok_or(IllegalAct::OutOfTurn)?;
        if unseen == 0 {
            return self.add(friend, act).map(|()| true);
        }
        if self.role == Role::Host {
            return Ok(false);
        }
        let (agreed, crossed) = self.log.split_at(self.log.len() - unseen);
        if crossed.iter().any(|&(by, _)| by == friend) {
            return Err(IllegalAct::OutOfTurn);
        }
        let mut mended = Self::replay(self.terms, self.role, agreed)?;
        mended.add(friend, act)?;
        for &(by, own) in crossed {
            // A move is meant for the position in which it was made.
            if !(matches!(own, Act::Move(_)) && act == Act::Accept) {
                let _ = mended.add(by, own);
            }
        }
        *self = mended;
        Ok(true)
    }
}
