//! Playing a friend on another machine. It does no I/O: it gives commands, and is told of events.

use std::time::{Duration, Instant};

use super::timer::{TurnTimer, time_left};
use crate::game::series::{Act, IllegalAct, LogEntry, MAX_ACTS, Role, Series, Terms};
use crate::net::message::{ENTRIES_PER_LINE, PeerMessage, ProtocolError};
use crate::net::{ConnectionId, Invitation, NetCommand, NetError, NetEvent, Plan};
use crate::store::{Problem, Tally};

/// How long past the end of its time a friend is waited for: longer than a dropped line takes to
/// be noticed. Each copy times its own player, so only one that does not is ever waited out.
const GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Not connected yet in this run.
    Awaited,
    Here,
    Away(NetError),
    /// The friend has said goodbye.
    Left,
    /// The network has given up.
    Failed(NetError),
}

/// What a player is to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RemoteEvent {
    Opened,
    Presence(Presence),
    Friend(Act),
    Problem(Problem),
}

/// One connection.
struct Connection {
    id: ConnectionId,
    terms: Terms,
    /// Whether each side has said what it has, after which acts are sent as they are done.
    is_synced: bool,
    past: Vec<LogEntry>,
}

pub struct RemoteGame {
    plan: Plan,
    series: Option<Series>,
    invitations: Vec<Invitation>,
    presence: Presence,
    connection: Option<Connection>,
    /// How many of this side's acts the friend is known to have.
    delivered: usize,
    /// Its uncharged time is what this turn has taken, and is not in the log yet.
    timer: TurnTimer,
    commands: Vec<NetCommand>,
}

impl RemoteGame {
    pub fn new(plan: Plan) -> Self {
        Self {
            commands: vec![NetCommand::Open(plan.clone())],
            plan,
            series: None,
            invitations: Vec::new(),
            presence: Presence::Awaited,
            connection: None,
            delivered: 0,
            timer: TurnTimer::default(),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// The commands that a host can send, the likeliest to work first.
    pub fn invitations(&self) -> &[Invitation] {
        &self.invitations
    }

    /// None until there is a board to show: the friend is here, or has been.
    pub fn series(&self) -> Option<&Series> {
        self.series
            .as_ref()
            .filter(|series| self.presence == Presence::Here || !series.log().is_empty())
    }

    pub fn terms(&self) -> Option<Terms> {
        self.series.as_ref().map(Series::terms)
    }

    pub fn score(&self) -> Tally {
        let mut score = Tally::default();
        for (outcome, own) in self.series.iter().flat_map(Series::results) {
            score.add(outcome, own);
        }
        score
    }

    /// Whether an act would reach the friend, now or when the line is back.
    pub fn is_open(&self) -> bool {
        !matches!(self.presence, Presence::Failed(_)) && !self.has_host_left()
    }

    fn has_host_left(&self) -> bool {
        self.presence == Presence::Left && self.plan.role() == Role::Guest
    }

    /// Whether the friend has yet to confirm how a game ended.
    pub fn owes_the_ending(&self) -> bool {
        self.presence != Presence::Left
            && self.series.as_ref().is_some_and(|series| {
                series.game().is_over() && self.delivered < series.count_by(series.role())
            })
    }

    pub fn take_commands(&mut self) -> Vec<NetCommand> {
        std::mem::take(&mut self.commands)
    }

    /// The series is kept for as long as either side would lose something by its end.
    pub fn leave(&mut self) {
        self.log_time();
        let is_unfinished = self.series.as_ref().is_some_and(Series::is_unfinished);
        let for_good = self.has_host_left() || !(is_unfinished || self.owes_the_ending());
        self.commands.push(NetCommand::Leave { for_good });
    }

    pub fn uncharged(&self) -> Duration {
        self.timer.uncharged()
    }

    /// The time that the player to act had when the turn began, and whether that is this side.
    fn running_clock(&self) -> Option<(Duration, bool)> {
        let game = self.series.as_ref()?.game();
        Some((time_left(game)?, game.is_human(game.turn())))
    }

    /// Counts the time since the last call; the clocks stand while the friend is away. Returns
    /// whether the time has just run out.
    pub fn keep_time(&mut self, now: Instant) -> bool {
        if let Some(series) = &self.series {
            self.timer
                .tick(series.game(), now, self.presence == Presence::Here);
        }
        let Some((left, is_own)) = self.running_clock() else {
            return false;
        };

        let last = match is_own {
            true if self.timer.uncharged() >= left => self.spent(),
            false if self.timer.uncharged() >= left + GRACE => Act::Claim,
            _ => return false,
        };
        self.act(last).is_ok()
    }

    fn spent(&self) -> Act {
        Act::Spent(
            self.timer
                .uncharged()
                .as_millis()
                .try_into()
                .unwrap_or(u32::MAX),
        )
    }

    /// Logs what this side's turn has taken so far, so that a break gives no time back.
    fn log_time(&mut self) {
        let has_begun = self.series.as_ref().is_some_and(Series::is_unfinished);
        if has_begun
            && !self.timer.uncharged().is_zero()
            && matches!(self.running_clock(), Some((_, true)))
        {
            // It is refused only where the game cannot go on.
            let _ = self.act(self.spent());
        }
    }

    /// When the running clock next shows another time.
    pub fn next_second(&self) -> Option<Instant> {
        self.timer.next_second(self.series.as_ref()?.game())
    }

    fn note_time(&mut self, act: Act) {
        if !matches!(act, Act::TakeBack | Act::Decline) {
            self.timer.take();
        }
    }

    /// Does an act of this side's. With the line down it is sent later.
    pub fn act(&mut self, act: Act) -> Result<(), IllegalAct> {
        let ends_a_turn = matches!(act, Act::Move(_) | Act::Decide(_));
        let spent = (ends_a_turn && self.running_clock().is_some()).then(|| self.spent());
        let is_possible = self.series().is_some() && self.is_open();
        let series = self
            .series
            .as_mut()
            .filter(|_| is_possible)
            .ok_or(IllegalAct::NoFriend)?;
        let sent = series.count_by(series.role());
        if let Some(spent) = spent {
            // The time goes into the log only with an act that fits.
            series.clone().add(series.role(), act)?;
            series.add(series.role(), spent)?;
        }
        series.add(series.role(), act)?;
        self.note_time(act);
        self.keep();
        self.send_acts(sent);
        Ok(())
    }

    pub fn on_net_event(&mut self, event: NetEvent) -> Option<RemoteEvent> {
        match event {
            NetEvent::Opened(series, invitations) => {
                // Whoever leaves a finished game for the second time means it.
                self.delivered = series.count_by(series.role());
                self.series = Some(*series);
                self.invitations = invitations;
                Some(RemoteEvent::Opened)
            }
            NetEvent::Connected(id, terms) => {
                self.connection = Some(Connection {
                    id,
                    terms,
                    is_synced: false,
                    past: Vec::new(),
                });
                if self.terms().is_some_and(|own| own != terms) {
                    self.hang_up(ProtocolError::Mismatch);
                } else if self.plan.role() == Role::Guest {
                    let seen = self
                        .series
                        .as_ref()
                        .map(|series| series.count_by(Role::Host));
                    self.send(PeerMessage::Sync(seen));
                }
                None
            }
            NetEvent::Heard(id, message) => {
                self.connection
                    .as_ref()
                    .filter(|connection| connection.id == id)?;
                self.receive(message).unwrap_or_else(|violation| {
                    self.hang_up(violation);
                    None
                })
            }
            NetEvent::Down(_) if self.presence == Presence::Left => None,
            NetEvent::Down(error) => self.change_presence(Presence::Away(error)),
            NetEvent::Failed(error) => self.change_presence(Presence::Failed(error)),
            NetEvent::Problem(problem) => Some(RemoteEvent::Problem(problem)),
        }
    }

    fn change_presence(&mut self, presence: Presence) -> Option<RemoteEvent> {
        if presence != Presence::Here {
            self.connection = None;
            self.log_time();
            // The friend's clock may have stood for a while before this side knew.
            if matches!(self.running_clock(), Some((_, false))) {
                self.timer.take();
            }
        }
        let before = std::mem::replace(&mut self.presence, presence);
        (before != presence).then_some(RemoteEvent::Presence(presence))
    }

    fn receive(&mut self, message: PeerMessage) -> Result<Option<RemoteEvent>, ProtocolError> {
        let has_time = self
            .running_clock()
            .is_some_and(|(left, _)| left > self.timer.uncharged() + GRACE);
        let connection = self.connection.as_mut().ok_or(ProtocolError::Illegal)?;
        match (message, &mut self.series, connection.is_synced) {
            (PeerMessage::Past(entries), None, false)
                if connection.past.len() + entries.len() <= MAX_ACTS =>
            {
                connection.past.extend(entries);
                Ok(None)
            }
            (PeerMessage::Sync(seen), _, false) => {
                connection.is_synced = true;
                let is_new = self.series.is_none();
                if is_new {
                    let series = Series::replay(connection.terms, Role::Guest, &connection.past);
                    self.series = Some(series.map_err(|_| ProtocolError::Illegal)?);
                }
                self.sync(seen)?;
                if is_new {
                    self.keep();
                }
                Ok(self.change_presence(Presence::Here))
            }
            (PeerMessage::Act(_, Act::Claim), ..) if has_time => Err(ProtocolError::Illegal),
            (PeerMessage::Act(seen, act), Some(series), true) => {
                if !series
                    .receive(seen, act)
                    .map_err(|_| ProtocolError::Illegal)?
                {
                    return Ok(None);
                }
                self.delivered = seen;
                self.note_time(act);
                self.keep();
                // Any that crossed with this one have been done again.
                self.send_acts(seen);
                self.confirm_ending();
                Ok(Some(RemoteEvent::Friend(act)))
            }
            (PeerMessage::Seen(seen), _, true) => {
                self.delivered = seen;
                Ok(None)
            }
            (PeerMessage::Bye, ..) => {
                let event = self.change_presence(Presence::Left);
                if self.has_host_left() {
                    self.leave();
                }
                Ok(event)
            }
            _ => Err(ProtocolError::Illegal),
        }
    }

    /// Answers the friend's word on how many of this side's acts it has.
    fn sync(&mut self, seen: Option<usize>) -> Result<(), ProtocolError> {
        let series = self.series.as_ref().ok_or(ProtocolError::Illegal)?;
        let role = series.role();
        let own = series.count_by(role);
        let mut replies = Vec::new();
        match (seen, role) {
            (None, Role::Guest) => return Err(ProtocolError::Illegal),
            (None, Role::Host) => {
                replies.extend(
                    series
                        .log()
                        .chunks(ENTRIES_PER_LINE)
                        .map(|entries| PeerMessage::Past(entries.into())),
                );
            }
            (Some(seen), _) if seen > own => return Err(ProtocolError::Mismatch),
            (Some(_), _) => {}
        }
        if role == Role::Host {
            replies.push(PeerMessage::Sync(Some(series.count_by(Role::Guest))));
        }
        for reply in replies {
            self.send(reply);
        }
        self.delivered = seen.unwrap_or(own);
        self.send_acts(self.delivered);
        Ok(())
    }

    fn confirm_ending(&mut self) {
        if let Some(series) = self
            .series
            .as_ref()
            .filter(|series| series.game().is_over())
        {
            self.send(PeerMessage::Seen(series.count_by(series.role().other())));
        }
    }

    fn send_acts(&mut self, skipped: usize) {
        if let (
            Some(series),
            Some(Connection {
                is_synced: true, ..
            }),
        ) = (&self.series, &self.connection)
        {
            for (seen, act) in series.own_acts(skipped) {
                self.send(PeerMessage::Act(seen, act));
            }
        }
    }

    fn send(&mut self, message: PeerMessage) {
        if let Some(connection) = &self.connection {
            self.commands.push(NetCommand::Send(connection.id, message));
        }
    }

    fn hang_up(&mut self, violation: ProtocolError) {
        if let Some(connection) = self.connection.take() {
            self.commands
                .push(NetCommand::HangUp(connection.id, violation));
        }
    }

    fn keep(&mut self) {
        if let Some(series) = &self.series {
            self.commands
                .push(NetCommand::Keep(Box::new(series.clone())));
        }
    }
}
