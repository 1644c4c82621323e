//! Playing a friend on another machine. It does no I/O: it gives commands, and is told of events.

use std::time::{Duration, Instant};

use super::timer::{TurnTimer, time_left};
use crate::game::series::{Act, Comparison, IllegalAct, LogEntry, MAX_ACTS, Role, Series, Terms};
use crate::net::message::{ENTRIES_PER_LINE, PeerMessage, ProtocolError, Welcome};
use crate::net::{ConnectionId, Invitation, NetCommand, NetError, NetEvent, Plan};
use crate::rules::GameKind;
use crate::store::{Problem, Tally};

/// How long past the end of its time a friend is waited for: longer than a dropped line takes to
/// be noticed. Each copy times its own player, so only one that does not is ever waited out.
const GRACE: Duration = Duration::from_secs(10);
/// When a friend has been gone this long, the one who stayed may claim the win.
pub const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// A move that comes after so long rings the bell.
const LONG_WAIT: Duration = Duration::from_secs(15);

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
    /// The host has other commands to send.
    Invitations,
    /// The host has heard that the guest's log gave way to its own.
    Differed,
}

/// An unfinished game that has been left, and how to take it up again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paused {
    pub plan: Plan,
    pub kind: GameKind,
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
    /// The address of a tunnel to this host.
    via: Option<String>,
    /// Whether the friend last met knows the extended protocol; none until one is met.
    is_extended: Option<bool>,
    /// What the last comparison of the logs found, until this side next acts.
    comparison: Comparison,
    /// Whether the host has yet to confirm hearing that the logs differed.
    owes_notice: bool,
    /// The time last given to [`Self::keep_time`].
    now: Option<Instant>,
    /// When the friend was last seen to go, and when this side last acted.
    gone_at: Option<Instant>,
    acted_at: Option<Instant>,
    wants_bell: bool,
    commands: Vec<NetCommand>,
}

impl RemoteGame {
    pub fn new(plan: Plan) -> Self {
        Self {
            commands: vec![NetCommand::Open(plan.clone())],
            via: match &plan {
                Plan::Host(hosting) => hosting.via.clone(),
                Plan::Join(_) => None,
            },
            is_extended: None,
            comparison: Comparison::InStep,
            owes_notice: false,
            now: None,
            gone_at: None,
            acted_at: None,
            wants_bell: false,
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
    pub fn invitations(&self) -> Vec<Invitation> {
        let tunnel = self
            .via
            .as_ref()
            .and_then(|address| self.invitations.first()?.via(address));
        tunnel
            .into_iter()
            .chain(self.invitations.iter().cloned())
            .collect()
    }

    pub fn via(&self) -> Option<&str> {
        self.via.as_deref()
    }

    /// Puts a tunnel's address first in the invitations, or with no address takes it out. Returns
    /// whether it could be one.
    pub fn set_via(&mut self, address: &str) -> bool {
        let is_valid = self
            .invitations
            .first()
            .and_then(|own| own.via(address))
            .is_some();
        if is_valid || address.is_empty() {
            self.via = is_valid.then(|| address.into());
        }
        is_valid || address.is_empty()
    }

    pub fn comparison(&self) -> Comparison {
        self.comparison
    }

    /// Whether the friend has just arrived, or has moved after a long wait.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.wants_bell)
    }

    /// None unless leaving now would leave a game unfinished.
    pub fn paused(&self) -> Option<Paused> {
        let is_kept =
            !self.has_host_left() && self.presence != Presence::Failed(NetError::WrongCode);
        self.series
            .as_ref()
            .filter(|series| series.is_unfinished() && is_kept)
            .and(self.resumption())
    }

    /// What would take this series up again.
    pub fn resumption(&self) -> Option<Paused> {
        let terms = self.terms()?;
        let plan = match &self.plan {
            Plan::Host(_) => Plan::hosting_again(terms),
            join => join.clone(),
        };
        Some(Paused {
            plan,
            kind: terms.kind,
        })
    }

    /// When the win can be claimed, if the friend stays away.
    fn claimable_at(&self) -> Option<Instant> {
        let is_at_stake = self.is_extended == Some(true)
            && self.series.as_ref().is_some_and(Series::is_unfinished);
        Some(self.gone_at.filter(|_| is_at_stake && self.is_open())? + ABANDONED_AFTER)
    }

    pub fn can_claim(&self) -> bool {
        self.claimable_at()
            .zip(self.now)
            .is_some_and(|(due, now)| due <= now)
    }

    /// Whether the clocks wait for each player's first act, which shows that they are at the board.
    /// An older release starts them at once, and would claim the game.
    pub fn awaits_first_moves(&self) -> bool {
        self.is_extended == Some(true)
            && self.series.as_ref().is_some_and(|series| {
                time_left(series.game()).is_some() && !series.game().have_both_acted()
            })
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
        // An invitation that has been sent must go on working.
        let is_inviting = self
            .series
            .as_ref()
            .is_some_and(|series| series.role() == Role::Host && series.log().is_empty());
        let for_good =
            self.has_host_left() || !(is_unfinished || is_inviting || self.owes_the_ending());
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
        self.now = Some(now);
        let runs = self.presence == Presence::Here && !self.awaits_first_moves();
        if let Some(series) = &self.series {
            self.timer.tick(series.game(), now, runs);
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

    /// When the running clock next shows another time, or the win can first be claimed.
    pub fn next_change(&self) -> Option<Instant> {
        let second = self.timer.next_second(self.series.as_ref()?.game());
        second
            .into_iter()
            .chain(self.claimable_at().filter(|_| !self.can_claim()))
            .min()
    }

    fn note_time(&mut self, act: Act) {
        if !matches!(act, Act::TakeBack | Act::Draw | Act::Decline) {
            self.timer.take();
        }
    }

    /// Does an act of this side's. With the line down it is sent later.
    pub fn act(&mut self, act: Act) -> Result<(), IllegalAct> {
        match (act.is_extended(), self.is_extended) {
            (true, Some(false)) => return Err(IllegalAct::FriendIsOlder),
            _ if act == Act::Gone && !self.can_claim() => return Err(IllegalAct::NotGone),
            (true, None) => return Err(IllegalAct::NoFriend),
            _ => {}
        }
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
        if !matches!(act, Act::Spent(_)) {
            (self.acted_at, self.comparison) = (self.now, Comparison::InStep);
        }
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
            NetEvent::Invitations(invitations) => {
                self.invitations = invitations;
                Some(RemoteEvent::Invitations)
            }
            NetEvent::Connected(id, Welcome { terms, is_extended }) => {
                self.is_extended = Some(is_extended);
                self.connection = Some(Connection {
                    id,
                    terms,
                    is_synced: false,
                    past: Vec::new(),
                });
                // Counts cannot show that two logs differ, so the guest always asks for the whole of it.
                if self.plan.role() == Role::Guest {
                    self.send(PeerMessage::Sync(None));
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
        } else if matches!(self.running_clock(), Some((_, false))) {
            // Until now this side showed its own count of the friend's time. The friend's count follows.
            self.timer.take();
        }
        let before = std::mem::replace(&mut self.presence, presence);
        match (before, presence) {
            (Presence::Here, Presence::Here) => {}
            (Presence::Here, _) => self.gone_at = self.now,
            (_, Presence::Here) => {
                self.gone_at = None;
                self.acted_at = self.now;
                self.wants_bell = before != Presence::Awaited || self.plan.role() == Role::Host;
            }
            _ => {}
        }
        (before != presence).then_some(RemoteEvent::Presence(presence))
    }

    fn receive(&mut self, message: PeerMessage) -> Result<Option<RemoteEvent>, ProtocolError> {
        let has_time = self
            .running_clock()
            .is_some_and(|(left, _)| left > self.timer.uncharged() + GRACE);
        let is_guest = self.plan.role() == Role::Guest;
        let is_extended = self.is_extended == Some(true);
        let connection = self.connection.as_mut().ok_or(ProtocolError::Illegal)?;
        match (message, &mut self.series, connection.is_synced) {
            (PeerMessage::Past(entries), _, false)
                if is_guest && connection.past.len() + entries.len() <= MAX_ACTS =>
            {
                connection.past.extend(entries);
                Ok(None)
            }
            (PeerMessage::Sync(seen), _, false) => {
                connection.is_synced = true;
                if is_guest {
                    let hosts =
                        Series::replay(connection.terms, Role::Guest, &connection.past).ok();
                    self.take_log(
                        hosts
                            .filter(|hosts| seen == Some(hosts.count_by(Role::Guest)))
                            .ok_or(ProtocolError::Illegal)?,
                    );
                } else {
                    self.give_log(seen)?;
                }
                Ok(self.change_presence(Presence::Here))
            }
            (PeerMessage::Differed, _, true) if is_extended && is_guest => {
                self.owes_notice = false;
                Ok(None)
            }
            (PeerMessage::Differed, _, true) if is_extended => {
                self.comparison = Comparison::Differed;
                self.send(PeerMessage::Differed);
                Ok(Some(RemoteEvent::Differed))
            }
            (PeerMessage::Act(_, act), ..) if act.is_extended() && !is_extended => {
                Err(ProtocolError::Malformed)
            }
            (PeerMessage::Act(_, Act::Claim), ..) if has_time => Err(ProtocolError::Illegal),
            (PeerMessage::Act(seen, act), Some(series), true) => {
                if !series
                    .receive(seen, act)
                    .map_err(|_| ProtocolError::Illegal)?
                {
                    return Ok(None);
                }
                let has_waited = self
                    .acted_at
                    .zip(self.now)
                    .is_some_and(|(acted, now)| now >= acted + LONG_WAIT);
                if has_waited && !matches!(act, Act::Spent(_)) {
                    (self.wants_bell, self.acted_at) = (true, self.now);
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

    /// The guest compares the host's log with its own, and sends what the host lacks.
    fn take_log(&mut self, hosts: Series) {
        self.delivered = hosts.count_by(Role::Guest);
        let (merged, comparison) = match &self.series {
            Some(own) => own.reconcile(hosts),
            None => (hosts, Comparison::InStep),
        };
        if comparison != Comparison::InStep {
            self.comparison = comparison;
        }
        if comparison == Comparison::Differed {
            self.commands.push(NetCommand::SetAside);
            self.owes_notice = true;
        }
        if self.series.as_ref() != Some(&merged) {
            self.timer.take();
            self.series = Some(merged);
            self.keep();
        }
        if self.owes_notice && self.is_extended == Some(true) {
            self.send(PeerMessage::Differed);
        }
        self.send_acts(self.delivered);
        self.confirm_ending();
    }

    /// The host sends its log, or to an older guest that has `seen` of its acts, the rest of them.
    fn give_log(&mut self, seen: Option<usize>) -> Result<(), ProtocolError> {
        let series = self.series.as_ref().ok_or(ProtocolError::Illegal)?;
        let own = series.count_by(Role::Host);
        if seen > Some(own) {
            return Err(ProtocolError::Mismatch);
        }
        let past = if seen.is_none() { series.log() } else { &[] };
        let mut replies: Vec<_> = past
            .chunks(ENTRIES_PER_LINE)
            .map(|entries| PeerMessage::Past(entries.into()))
            .collect();
        replies.push(PeerMessage::Sync(Some(series.count_by(Role::Guest))));
        for reply in replies {
            self.send(reply);
        }
        // An extended guest confirms an ending that it finds in the log.
        let awaits_word = self.is_extended == Some(true) && self.owes_the_ending();
        if !awaits_word {
            self.delivered = seen.unwrap_or(own);
        }
        self.send_acts(seen.unwrap_or(own));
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
