//! One side of a series: what the host and the guest do alike. It is told of events and of the time.

use std::time::{Duration, Instant};

use super::{News, Notice, Order, Presence, Update, View};
use crate::formats::journal::Contact;
use crate::game::series::{Act, IllegalAct, LogEntry, Role, Series};
use crate::net::message::{Hello, PeerMessage, ProtocolError};
use crate::net::{ConnectionId, Invitation, NetError, NetEvent, Plan};
use crate::session::timer::{TurnTimer, time_left};

/// What is to be done, in this order.
#[derive(Debug)]
pub enum Output {
    Keep(Contact, Box<Series>),
    /// Files the stored game among the past games, since the next to be kept does not follow from it.
    SetAside,
    /// Files the stored series, and forgets it.
    Retire,
    Call(Hello),
    Send(ConnectionId, PeerMessage),
    HangUp(ConnectionId),
    Show(Update),
}

pub struct Peer {
    pub(super) view: View,
    pub(super) contact: Contact,
    pub(super) connection: Option<ConnectionId>,
    /// For a host, the secret of the machine that is knocking.
    pub(super) applicant: Option<String>,
    /// For a guest, the host's log as it arrives, until it is taken.
    pub(super) hosts_log: Option<Series>,
    /// Whether a guest has reached its host in this run.
    pub(super) has_met: bool,
    /// Each side times only its own player, so no delay on the line is anybody's time.
    pub(super) timer: TurnTimer,
    pub(super) outputs: Vec<Output>,
    /// What the friend last said that its clock has used.
    friends_time: Duration,
}

impl Peer {
    pub fn new(plan: Plan, contact: Contact, series: Option<Series>) -> Self {
        let mut peer = Self {
            view: View::new(plan),
            contact,
            connection: None,
            applicant: None,
            hosts_log: None,
            has_met: false,
            timer: TurnTimer::default(),
            outputs: Vec::new(),
            friends_time: Duration::ZERO,
        };
        peer.view.series = series;
        match peer.role() {
            Role::Host => peer.keep(),
            Role::Guest => peer.call(),
        }
        peer.show(None);
        peer
    }

    fn role(&self) -> Role {
        self.view.plan.role()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.view.presence == Presence::Here
    }

    /// Whether the friend is here, and has yet to confirm a result or a move.
    pub fn expects_answer(&self) -> bool {
        let is_owed = |series: &Series| series.game().is_over() && !series.is_settled();
        self.is_playing()
            && (self.view.waiting_act().is_some() || self.view.board().is_some_and(is_owed))
    }

    pub fn set_routes(&mut self, routes: Vec<Invitation>) {
        if routes != self.view.routes {
            self.view.routes = routes;
            self.show(Some(News::Invitations));
        }
    }

    pub fn obey(&mut self, order: Order) {
        let mut news = None;
        match order {
            Order::Act(act) => news = self.act(act).err().map(News::Refused),
            Order::Seat(id, is_given) => self.give_seat(id, is_given),
            Order::Via(address) => {
                self.contact.via = address;
                self.keep();
            }
            Order::End => {
                self.send(PeerMessage::Bye);
                self.outputs.push(Output::Retire);
            }
            Order::Leave if !self.view.is_at_stake() => self.leave_for_good(),
            Order::Leave | Order::Pause => self.log_time(),
        }
        self.view.orders_done += 1;
        self.show(news);
    }

    /// A guest keeps its copy, and with it the seat, in case it comes back while the host is there.
    fn leave_for_good(&mut self) {
        let has_begun = self.view.series.as_ref().is_some_and(Series::has_begun);
        match self.role() {
            Role::Guest if self.is_playing() => self.send(PeerMessage::Bye),
            // An invitation that has been sent must go on working.
            Role::Host if has_begun => self.obey(Order::End),
            Role::Host | Role::Guest => {}
        }
    }

    fn act(&mut self, act: Act) -> Result<(), IllegalAct> {
        let is_possible = self.is_playing() || (self.view.is_open() && act != Act::Rematch);
        let series = self.view.board().filter(|_| is_possible);
        let series = series.ok_or(IllegalAct::NoFriend)?;
        let fits = series.expected().into_owned().add((series.role(), act));
        // Give no specific error while an act is pending, since it could reveal a result that the
        // host has not confirmed.
        if series.waiting_act().is_some() && (fits.is_err() || !self.is_playing()) {
            return Err(IllegalAct::StillWaiting);
        }
        fits?;
        self.view.notice = None;
        let acts = self.take_time().into_iter().chain([act]).collect();
        self.submit(acts);
        Ok(())
    }

    fn submit(&mut self, acts: Vec<Act>) {
        match self.role() {
            Role::Host => drop(self.rule_on(Role::Host, &acts)),
            Role::Guest => self.request(acts),
        }
    }

    /// What this side's clock had when its time was last logged, if it is this side's turn.
    fn own_time_left(&self) -> Option<Duration> {
        let series = self.view.series.as_ref()?;
        series.terms().conditions.clock?;
        let expected = series.expected();
        let game = expected.game();
        time_left(game).filter(|_| !expected.clocks_wait() && game.is_human(game.turn()))
    }

    fn take_time(&mut self) -> Option<Act> {
        let used = self.timer.take().as_millis().try_into().unwrap_or(u32::MAX);
        (used > 0 && self.own_time_left().is_some()).then_some(Act::Spent(used))
    }

    /// Logs what this side's turn has taken so far, so that a break gives no time back.
    fn log_time(&mut self) {
        if let Some(spent) = self.take_time() {
            self.submit(vec![spent]);
        }
    }

    /// Counts the time since the last call. The clock stands while the friend is away, and while
    /// this side's player can see nothing.
    pub fn keep_time(&mut self, now: Instant, is_frozen: bool) {
        let has_turned_over = self.next_second().is_some_and(|due| due <= now);
        let left = self.own_time_left();
        let Some(series) = &self.view.series else {
            return;
        };
        let runs = self.is_playing() && left.is_some() && !is_frozen;
        self.timer.tick(series.game(), now, runs);
        if left.is_some_and(|left| self.timer.uncharged() >= left) {
            self.log_time();
            self.show(None);
        } else if has_turned_over {
            if series.waiting().is_empty() {
                self.send(PeerMessage::Time(self.timer.uncharged()));
            }
            self.show(None);
        }
    }

    /// When this side's clock next shows another time.
    pub fn next_second(&self) -> Option<Instant> {
        self.timer.next_second(self.own_time_left()?)
    }

    pub fn on_net_event(&mut self, event: NetEvent) {
        match event {
            NetEvent::Connected(id, hello) if self.role() == Role::Host => self.answer(id, hello),
            NetEvent::Connected(id, _) => self.connection = Some(id),
            NetEvent::CallFailed(error) => self.lose(error),
            NetEvent::Heard(id, _) | NetEvent::Ended(id, _) if Some(id) != self.connection => {}
            NetEvent::Heard(_, message) => {
                if let Err(error) = self.hear(message) {
                    self.close(error);
                }
            }
            NetEvent::Ended(_, error @ NetError::Protocol(_)) => self.close(error),
            NetEvent::Ended(_, error) => self.lose(error),
        }
    }

    fn hear(&mut self, message: PeerMessage) -> Result<(), NetError> {
        match (message, self.role()) {
            (PeerMessage::Close(NetError::Protocol(error)), _) => {
                self.lose(NetError::PeerReported(error))
            }
            (PeerMessage::Close(error), Role::Guest)
            | (PeerMessage::Close(error @ NetError::Diverged), Role::Host) => self.lose(error),
            (PeerMessage::Time(used), _) if self.is_playing() => {
                self.friends_time = used;
                self.show(None);
            }
            (message, Role::Host) => return self.hear_guest(message),
            (message, Role::Guest) => return self.hear_host(message),
        }
        Ok(())
    }

    /// Adds an act that counts, saves it, and only then sends and shows it.
    pub(super) fn record(&mut self, entry: LogEntry) -> Result<(), NetError> {
        let series = self.view.series.as_mut().ok_or(ILLEGAL)?;
        let lost = series.add(entry).map_err(|_| ILLEGAL)?;
        let is_news = !entry.1.is_time() || series.game().is_over();
        self.view.notice = lost.map(Notice::NotPlayed).or(self.view.notice);
        if entry.0 != self.role() {
            self.friends_time = Duration::ZERO;
        }
        self.keep();
        if self.role() == Role::Host && self.view.knock.is_none() {
            self.send(PeerMessage::Log(vec![entry]));
        }
        self.show(is_news.then_some(News::Did(entry)));
        Ok(())
    }

    /// Ends the connection, and tells the other side why.
    pub(super) fn close(&mut self, error: NetError) {
        self.send(PeerMessage::Close(error));
        self.lose(error);
    }

    /// The host always waits for another call. The guest calls again if that can help.
    pub(super) fn lose(&mut self, error: NetError) {
        self.hang_up();
        if self.view.knock.take().is_some() {
            return self.show(None);
        }
        let presence = match self.role() {
            Role::Guest if !self.may_pass(error) => Presence::Failed(error),
            Role::Guest | Role::Host => Presence::Away(error),
        };
        self.set_presence(presence);
        self.log_time();
        if self.role() == Role::Guest && self.view.is_open() {
            self.call();
        }
    }

    pub(super) fn hang_up(&mut self) {
        self.hosts_log = None;
        let connection = self.connection.take();
        self.outputs.extend(connection.map(Output::HangUp));
    }

    pub(super) fn set_presence(&mut self, presence: Presence) {
        if std::mem::replace(&mut self.view.presence, presence) != presence {
            if self.is_playing() {
                // After a reconnection, the thinking time that the friend last reported is either in the log or lost.
                self.friends_time = Duration::ZERO;
            }
            self.show(Some(News::Presence(presence)));
        }
    }

    pub(super) fn send(&mut self, message: PeerMessage) {
        let output = self.connection.map(|id| Output::Send(id, message));
        self.outputs.extend(output);
    }

    pub(super) fn keep(&mut self) {
        let series = self.view.series.clone().map(Box::new);
        let output = series.map(|series| Output::Keep(self.contact.clone(), series));
        self.outputs.extend(output);
    }

    pub(super) fn show(&mut self, news: Option<News>) {
        let spent = |act: &Act| match *act {
            Act::Spent(milliseconds) => Duration::from_millis(milliseconds.into()),
            _ => Duration::ZERO,
        };
        self.view.used = match &self.view.series {
            Some(series) if series.game().is_human(series.game().turn()) => {
                self.timer.uncharged() + series.waiting().iter().map(spent).sum()
            }
            _ => self.friends_time,
        };
        self.view.via.clone_from(&self.contact.via);
        let update = Box::new((self.view.clone(), news));
        self.outputs.push(Output::Show(update));
    }
}

pub(super) const ILLEGAL: NetError = NetError::Protocol(ProtocolError::Illegal);
