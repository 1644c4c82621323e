//! What a player is shown of a series with a friend.

use std::time::Duration;

use crate::game::Seats;
use crate::game::series::{Act, IllegalAct, LogEntry, Offer, Series};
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
    Did(LogEntry),
    Refused(IllegalAct),
    Problem(Problem),
}

/// What a player must be told until they next act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The host came back with an old copy of its log, from which play goes on.
    HostWasBehind,
    /// The game changed before this act of the guest's reached the host.
    NotPlayed(Act),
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
    /// The connection of a machine that asks for the guest's seat.
    pub knock: Option<ConnectionId>,
    /// What the running clock has used beyond what the log says.
    pub used: Duration,
    pub notice: Option<Notice>,
    pub(super) orders_done: usize,
}

impl View {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            series: None,
            routes: Vec::new(),
            via: None,
            presence: Presence::Awaited,
            knock: None,
            used: Duration::ZERO,
            notice: None,
            orders_done: 0,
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

    /// None until there is a board to show: the friend is here, or play has begun.
    pub fn board(&self) -> Option<&Series> {
        let is_shown = |series: &&Series| self.presence == Presence::Here || series.has_begun();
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
        is_unsettled && self.presence != Presence::Left
    }

    pub fn question(&self) -> Option<Question> {
        if let Some(id) = self.knock {
            return Some(Question::Seat(id));
        }
        let series = self.series.as_ref().filter(|_| self.is_open())?;
        match series
            .request()
            .filter(|_| series.waiting_act().is_none())?
        {
            (by, Act::Offer(offer)) if by != series.role() => Some(Question::Offer(offer)),
            _ => None,
        }
    }

    /// What would take this series up again.
    pub fn resumption(&self) -> Option<Paused> {
        let terms = self.series.as_ref()?.terms();
        let plan = match &self.plan {
            Plan::Host(_) => Plan::hosting_again(terms),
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
