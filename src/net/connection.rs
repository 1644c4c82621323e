//! The network thread. It saves and sends in the order asked, and keeps one connection alive.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::handshake::{self, Connection};
use super::listener::{Handshake, Listener};
use super::message::{Hello, PeerMessage, ProtocolError, Welcome, write_reply};
use super::wire::{IDLE_TIMEOUT, PING_INTERVAL, Reader, TIMED_PING_INTERVAL, Writer};
use super::{
    ConnectionId, Hosting, Invitation, NetCommand, NetError, NetEvent, Plan, Resume, hosting,
    invitation, spawn,
};
use crate::formats::journal::Contact;

use crate::game::series::{Role, Series, Terms};
use crate::store::{Journal, Problem};

/// A guest waits this long between attempts to connect.
const RECONNECT_INTERVAL: Duration = Duration::from_secs(1);
/// A host that is waiting looks this often for a change in its addresses.
const ADDRESS_INTERVAL: Duration = Duration::from_secs(3);
/// The slow writes wait this long, so that the line that goes with them is sent first.
const FLUSH_DELAY: Duration = Duration::from_millis(50);

pub enum ConnectionRequest {
    NetCommand(NetCommand),
    /// A guest has connected and given the right code.
    Handshake(Box<Handshake>),
    Connected(Result<Box<Connection>, NetError>),
    Heard(ConnectionId, PeerMessage),
    Ended(ConnectionId, NetError),
}

pub struct ConnectionManager {
    data: Option<PathBuf>,
    requests: Sender<ConnectionRequest>,
    deliver: Box<dyn Fn(NetEvent) + Send>,
    contact: Option<Contact>,
    /// Known once a series is opened, or a host has answered.
    terms: Option<Terms>,
    journal: Option<Journal>,
    has_reported: bool,
    /// Whether the log has acts that a guest of an older release could not read.
    is_extended: bool,
    listener: Option<Listener>,
    /// Where a host listens, and the invitations that it last gave.
    invited: Option<(SocketAddr, Vec<Invitation>)>,
    addresses_at: Option<Instant>,
    id: ConnectionId,
    writer: Option<Writer>,
    ping_at: Option<Instant>,
    flush_at: Option<Instant>,
    reconnect_at: Option<Instant>,
}

impl ConnectionManager {
    pub fn new(
        data: Option<PathBuf>,
        requests: Sender<ConnectionRequest>,
        deliver: Box<dyn Fn(NetEvent) + Send>,
    ) -> Self {
        Self {
            data,
            requests,
            deliver,
            contact: None,
            terms: None,
            journal: None,
            has_reported: false,
            is_extended: false,
            invited: None,
            addresses_at: None,
            listener: None,
            id: ConnectionId::default(),
            writer: None,
            ping_at: None,
            flush_at: None,
            reconnect_at: None,
        }
    }

    pub fn run(mut self, plan: &Plan, queue: &Receiver<ConnectionRequest>) {
        let opened = match plan {
            Plan::Host(hosting) => self.host(hosting),
            Plan::Join(invitation) => self.join(invitation),
        };
        if let Err(error) = opened.and_then(|()| self.serve(queue)) {
            self.flush();
            // The host has another series by now, and will not go on with this one.
            if error == NetError::WrongCode {
                self.retire();
            }
            (self.deliver)(NetEvent::Failed(error));
        }
    }

    fn idle_journals(&mut self, role: Role) -> Vec<Journal> {
        let mut problems = Vec::new();
        let journals = self
            .data
            .as_ref()
            .map(|data| Journal::idle(data, role, &mut problems));
        for problem in problems {
            (self.deliver)(NetEvent::Problem(problem));
        }
        journals.unwrap_or_default()
    }

    fn host(&mut self, plan: &Hosting) -> Result<(), NetError> {
        let stored = hosting::to_resume(plan, self.idle_journals(Role::Host));
        let before = stored
            .as_ref()
            .and_then(|journal| journal.contact.address.parse().ok());
        let (socket, address) = hosting::listen(plan, before)?;
        let code = match &stored {
            Some(journal) => journal.contact.code.clone(),
            None => invitation::new_code()?,
        };
        let begun = stored
            .as_ref()
            .map(|journal| &journal.series)
            .filter(|series| !series.log().is_empty());
        let series = begun
            .cloned()
            .unwrap_or_else(|| Series::new(hosting::terms(plan), Role::Host));
        if plan.resume == Resume::Never {
            self.retire_idle(Role::Host, |_| true);
        }
        let invitations = Invitation::to(address, &code);
        self.invited = Some((address, invitations.clone()));
        self.watch_addresses();
        self.listener = Some(Listener::open(
            socket,
            address,
            &code,
            self.requests.clone(),
        )?);
        self.contact = Some(Contact {
            address: address.to_string(),
            code,
            seat: String::new(),
        });
        self.journal = stored;
        self.take_up(series, invitations);
        Ok(())
    }

    fn watch_addresses(&mut self) {
        let may_change = self
            .invited
            .as_ref()
            .is_some_and(|(address, _)| address.ip().is_unspecified());
        self.addresses_at =
            (may_change && self.writer.is_none()).then(|| Instant::now() + ADDRESS_INTERVAL);
    }

    fn refresh_invitations(&mut self) {
        if let (Some((address, given)), Some(contact)) = (&mut self.invited, &self.contact) {
            let present = Invitation::to(*address, &contact.code);
            if present != *given {
                given.clone_from(&present);
                (self.deliver)(NetEvent::Invitations(present));
            }
        }
        self.watch_addresses();
    }

    fn retire_idle(&mut self, role: Role, is_done_with: impl Fn(&Series) -> bool) {
        for journal in self.idle_journals(role) {
            if is_done_with(&journal.series) {
                self.report(journal.retire());
            }
        }
    }

    fn join(&mut self, invitation: &Invitation) -> Result<(), NetError> {
        let mut journals = self.idle_journals(Role::Guest).into_iter();
        self.journal = journals.find(|journal| journal.contact.code == invitation.code());
        let seat = match &self.journal {
            Some(journal) => journal.contact.seat.clone(),
            None => invitation::new_seat()?,
        };
        self.contact = Some(Contact {
            address: invitation.address().into(),
            code: invitation.code().into(),
            seat,
        });
        if let Some(journal) = &self.journal {
            self.take_up(journal.series.clone(), Vec::new());
        }
        self.reconnect_at = Some(Instant::now());
        Ok(())
    }

    fn take_up(&mut self, series: Series, invitations: Vec<Invitation>) {
        self.terms = Some(series.terms());
        if let (Some(journal), Some(contact)) = (&mut self.journal, &self.contact) {
            journal.contact.clone_from(contact);
        }
        self.keep(series.clone());
        (self.deliver)(NetEvent::Opened(Box::new(series), invitations));
    }

    /// Until the player leaves, or there is no hope of a connection.
    fn serve(&mut self, queue: &Receiver<ConnectionRequest>) -> Result<(), NetError> {
        loop {
            self.do_what_is_due()?;
            let request = match [
                self.ping_at,
                self.flush_at,
                self.reconnect_at,
                self.addresses_at,
            ]
            .into_iter()
            .flatten()
            .min()
            {
                Some(due) => queue
                    .recv_timeout(due.saturating_duration_since(Instant::now()))
                    .ok(),
                None => queue.recv().ok(),
            };
            match request {
                Some(ConnectionRequest::NetCommand(NetCommand::Leave { for_good })) => {
                    self.leave(for_good);
                    return Ok(());
                }
                Some(request) => self.handle(request)?,
                None => {}
            }
        }
    }

    fn do_what_is_due(&mut self) -> Result<(), NetError> {
        let now = Instant::now();
        if self.ping_at.take_if(|due| *due <= now).is_some() {
            self.send(&PeerMessage::Ping);
        }
        if self.addresses_at.is_some_and(|due| due <= now) {
            self.refresh_invitations();
        }
        if self.flush_at.is_some_and(|due| due <= now) {
            self.flush();
        }
        if self.reconnect_at.take_if(|due| *due <= now).is_some()
            && let Some(Contact {
                address,
                code,
                seat,
            }) = self.contact.clone()
        {
            let requests = self.requests.clone();
            spawn("dial", move || {
                let answer = handshake::perform(
                    &address,
                    &Hello {
                        code,
                        seat,
                        is_extended: true,
                    },
                );
                let _ = requests.send(ConnectionRequest::Connected(answer.map(Box::new)));
            })?;
        }
        Ok(())
    }

    fn handle(&mut self, request: ConnectionRequest) -> Result<(), NetError> {
        let current = self.writer.as_ref().map(|_| self.id);
        match request {
            ConnectionRequest::NetCommand(NetCommand::Keep(series)) => self.keep(*series),
            ConnectionRequest::NetCommand(NetCommand::SetAside) => self.retire(),
            ConnectionRequest::NetCommand(NetCommand::Send(id, message)) if Some(id) == current => {
                self.send(&message)
            }
            ConnectionRequest::NetCommand(NetCommand::HangUp(id, violation))
                if Some(id) == current =>
            {
                self.lose(NetError::Protocol(violation))?;
            }
            ConnectionRequest::Handshake(guest) => self.seat(*guest)?,
            ConnectionRequest::Connected(Ok(connection)) => self.connect(*connection)?,
            ConnectionRequest::Connected(Err(error)) => self.lose(error)?,
            ConnectionRequest::Heard(id, message) if Some(id) == current => {
                (self.deliver)(NetEvent::Heard(id, message));
            }
            ConnectionRequest::Ended(id, error) if Some(id) == current => self.lose(error)?,
            ConnectionRequest::NetCommand(_)
            | ConnectionRequest::Heard(..)
            | ConnectionRequest::Ended(..) => {}
        }
        Ok(())
    }

    fn seat(&mut self, mut guest: Handshake) -> Result<(), NetError> {
        let (Some(listener), Some(terms)) = (&self.listener, self.terms) else {
            return Ok(());
        };
        let is_extended = guest.hello.is_extended;
        if self.is_extended && !is_extended {
            guest.refuse(NetError::MustUpgrade(Role::Guest));
            return Ok(());
        }
        if !listener.seat(&guest.hello, self.writer.is_some()) {
            guest.refuse(NetError::Full);
            return Ok(());
        }
        let welcome = Welcome { terms, is_extended };
        guest.writer.send(write_reply(Ok(welcome)));
        self.connect(Connection {
            welcome,
            reader: guest.reader,
            writer: guest.writer,
        })
    }

    fn connect(&mut self, connection: Connection) -> Result<(), NetError> {
        if let Some(old) = self.writer.replace(connection.writer) {
            old.cut();
        }
        self.id.0 += 1;
        self.terms = Some(connection.welcome.terms);
        self.put_off_ping();
        (self.deliver)(NetEvent::Connected(self.id, connection.welcome));
        let id = self.id;
        let requests = self.requests.clone();
        match spawn("friend", move || listen(id, connection.reader, &requests)) {
            Ok(_) => Ok(()),
            Err(error) => self.lose(error),
        }
    }

    /// The host always waits for another call. The guest calls again if that can help.
    fn lose(&mut self, error: NetError) -> Result<(), NetError> {
        if let NetError::Protocol(violation) = error {
            self.send(&PeerMessage::Error(violation));
        }
        self.ping_at = None;
        if let Some(writer) = self.writer.take() {
            writer.finish();
        }
        if self.listener.is_none() {
            let may_pass = match error {
                NetError::Busy => true,
                // On a first call these mean a wrong address, and later that the host is away.
                NetError::Dropped
                | NetError::Refused
                | NetError::Unreachable
                | NetError::UnknownName
                | NetError::NoGame => self.terms.is_some(),
                _ => false,
            };
            if !may_pass {
                return Err(error);
            }
            self.reconnect_at = Some(Instant::now() + RECONNECT_INTERVAL);
        }
        self.refresh_invitations();
        (self.deliver)(NetEvent::Down(error));
        Ok(())
    }

    fn send(&mut self, message: &PeerMessage) {
        if let Some(writer) = &mut self.writer {
            writer.send(message);
            self.put_off_ping();
        }
    }

    fn put_off_ping(&mut self) {
        let is_timed = self
            .terms
            .is_some_and(|terms| terms.conditions.clock.is_some());
        self.ping_at = Some(
            Instant::now()
                + if is_timed {
                    TIMED_PING_INTERVAL
                } else {
                    PING_INTERVAL
                },
        );
    }

    fn keep(&mut self, series: Series) {
        self.is_extended = series.is_extended();
        // A finished game is filed before its rematch takes its place.
        if self
            .journal
            .as_ref()
            .is_some_and(|journal| journal.series.round() != series.round())
        {
            self.flush();
        }
        if self.journal.is_none() {
            // A paused game ends only when its player says so.
            self.retire_idle(series.role(), |other| !other.is_unfinished());
            let place = self.data.as_ref().zip(self.contact.clone());
            self.journal = place.map(|(data, contact)| Journal::new(data, contact, series.clone()));
        }
        let kept = self
            .journal
            .as_mut()
            .map_or(Err(Problem::NoHome), |journal| journal.keep(series));
        self.report(kept);
        self.flush_at = Some(Instant::now() + FLUSH_DELAY);
    }

    fn flush(&mut self) {
        if let (Some(_), Some(journal)) = (self.flush_at.take(), &self.journal) {
            journal.flush();
            if journal.series.game().is_over() {
                self.report(journal.file_game());
            }
        }
    }

    fn leave(&mut self, for_good: bool) {
        if for_good {
            self.send(&PeerMessage::Bye);
        }
        if let Some(writer) = self.writer.take() {
            writer.finish();
        }
        self.flush();
        if for_good {
            self.retire();
        }
    }

    fn retire(&mut self) {
        if let Some(journal) = self.journal.take() {
            self.report(journal.retire());
        }
    }

    /// A failure to save is reported once.
    fn report(&mut self, saved: Result<(), Problem>) {
        if let Err(problem) = saved
            && !std::mem::replace(&mut self.has_reported, true)
        {
            (self.deliver)(NetEvent::Problem(problem));
        }
    }
}

/// Passes on a connection's messages until it ends. A ping wakes nobody.
fn listen(id: ConnectionId, mut reader: Reader, requests: &Sender<ConnectionRequest>) {
    let error = loop {
        match reader
            .line(IDLE_TIMEOUT)
            .map(|line| PeerMessage::parse(&line))
        {
            _ if reader.is_abandoned() => break NetError::Dropped,
            Ok(Some(PeerMessage::Ping)) => {}
            Ok(Some(PeerMessage::Error(violation))) => break NetError::PeerReported(violation),
            Ok(Some(message)) => drop(requests.send(ConnectionRequest::Heard(id, message))),
            Ok(None) => break NetError::Protocol(ProtocolError::Malformed),
            Err(error) => break error,
        }
    };
    let _ = requests.send(ConnectionRequest::Ended(id, error));
    reader.linger();
}
