//! What a player is shown of a series with a friend.

use std::time::Duration;

use crate::formats::journal::Heading;
use crate::game::Seats;
use crate::game::series::{Act, IllegalAct, LogEntry, Offer, Role, Series};
use crate::net::{ConnectionId, Invitation, NetError, Plan};
use crate::rules::GameKind;
use crate::store::{Problem, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Not connected yet in this run.
    Awaited,
    /// This guest is waiting for the host to give it the seat.
    Knocking,
    Here,
    Away(NetError),
    /// The friend has said goodbye.
    Left,
    /// There will be no connection.
    Failed(NetError),
}

/// What has just happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The host has a command to send, or another one.
    Invitations,
    Presence(Presence),
    /// Another machine asks for the guest's seat.
    Knock,
    /// That machine has gone without the seat.
    KnockEnded,
    /// Saving has begun to fail, or works again.
    Saving,
    /// The player has ended the series, and its games are filed.
    Ended,
    /// They could not be filed, so the series goes on.
    NotEnded(Problem),
    Did(LogEntry),
    Refused(IllegalAct),
    Problem(Problem),
}

/// What a player must be told until they next act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// This host's log was an old copy, from which play goes on.
    WasBehind,
    /// The host came back with an old copy of its log, from which play goes on without this act
    /// that the guest had waiting.
    HostWasBehind(Option<Act>),
    /// The game changed before this act of the guest's reached the host.
    NotPlayed(Act),
}

/// Whether the disk holds the series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    Works,
    /// The game waits until it works again.
    Fails(Problem),
    /// There is no home folder, so the game lasts as long as the program.
    Nowhere,
}

/// What a yes or a no answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Seat(ConnectionId),
    Offer(Offer),
}

/// A series that has been left with something at stake, and how to take it up again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paused {
    pub plan: Plan,
    pub kind: GameKind,
}

impl Paused {
    pub fn of(heading: &Heading) -> Option<Self> {
        Some(Self {
            plan: Plan::resuming(heading)?,
            kind: heading.terms.kind,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub plan: Plan,
    /// None until it is opened, or a host has answered.
    pub series: Option<Series>,
    /// An invitation to each of a host's own addresses.
    pub routes: Vec<Invitation>,
    /// The address of a tunnel to this host.
    pub via: Option<String>,
    pub presence: Presence,
    /// Whether the friend has been here in this run.
    pub has_met: bool,
    pub saving: Saving,
    /// The series that this one was to end, and that stays since it owes the friend a result.
    pub spared: Option<Paused>,
    /// The connection of a machine that asks for the guest's seat.
    pub knock: Option<ConnectionId>,
    /// What the running clock has used beyond what the log says.
    pub used: Duration,
    pub notice: Option<Notice>,
    pub(super) code: String,
    pub(super) commands_done: usize,
}

impl View {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            series: None,
            routes: Vec::new(),
            via: None,
            presence: Presence::Awaited,
            has_met: false,
            saving: Saving::Works,
            spared: None,
            code: String::new(),
            knock: None,
            used: Duration::ZERO,
            notice: None,
            commands_done: 0,
        }
    }

    /// The command that a host should send.
    pub fn invitation(&self) -> Option<Invitation> {
        let own = self.routes.first()?;
        own.via(self.via.as_deref().unwrap_or(own.address()))
    }

    pub fn kind(&self) -> Option<GameKind> {
        Some(self.series.as_ref()?.terms().kind)
    }

    pub fn is_playing(&self) -> bool {
        self.presence == Presence::Here
    }

    /// Why the game is waiting for the disk, if it is.
    pub fn save_failure(&self) -> Option<&Problem> {
        match &self.saving {
            Saving::Fails(problem) => Some(problem),
            Saving::Works | Saving::Nowhere => None,
        }
    }

    /// Whether this is a host that cannot play yet, since only its guest can tell an old copy.
    pub fn must_meet_first(&self) -> bool {
        self.plan.role() == Role::Host && !self.has_met
    }

    pub fn owes_result(&self) -> bool {
        self.series.as_ref().is_some_and(Series::owes_result)
    }

    /// None until there is a board to show: the friend is here, or play has begun.
    pub fn board(&self) -> Option<&Series> {
        let is_shown = |series: &&Series| self.is_playing() || series.has_begun();
        self.series.as_ref().filter(is_shown)
    }

    pub fn waiting_act(&self) -> Option<Act> {
        self.series.as_ref()?.waiting_act()
    }

    /// Whether an act would reach the friend, now or when the line is back.
    pub fn is_open(&self) -> bool {
        !matches!(
            self.presence,
            Presence::Left | Presence::Failed(_) | Presence::Away(NetError::Diverged)
        )
    }

    /// Whether leaving now would leave the series paused.
    pub fn is_at_stake(&self) -> bool {
        let is_unsettled = self.board().is_some_and(|series| !series.is_settled());
        self.owes_result() || (is_unsettled && self.presence != Presence::Left)
    }

    pub fn question(&self) -> Option<Question> {
        if let Some(id) = self.knock {
            return Some(Question::Seat(id));
        }
        match self.open_request()? {
            (by, Act::Offer(offer)) if by != self.plan.role() => Some(Question::Offer(offer)),
            _ => None,
        }
    }

    /// The request in the log that can still be answered, and who made it.
    pub(super) fn open_request(&self) -> Option<LogEntry> {
        if !self.is_open() || self.waiting_act().is_some() {
            return None;
        }
        self.series.as_ref()?.request()
    }

    /// What would take this series up again.
    pub fn resumption(&self) -> Option<Paused> {
        let terms = self.series.as_ref()?.terms();
        let plan = match &self.plan {
            Plan::Host(_) => Plan::hosting_again(terms, &self.code),
            join => join.clone(),
        };
        let kind = terms.kind;
        Some(Paused { plan, kind })
    }

    pub fn score(&self) -> Tally {
        let mut score = Tally::default();
        for game in self.series.iter().flat_map(Series::finished) {
            if let (Some(outcome), Seats::Friend { own }) = (game.outcome(), game.seats) {
                score.add(outcome, own);
            }
        }
        score
    }
}
