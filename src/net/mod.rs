//! The line to a friend on another machine: plain TCP on threads, described in `docs/friends.md`.
//!
//! A front end hands [`NetCommand`]s to the [`Link`] and is handed [`NetEvent`]; neither ever waits for the
//! network. What the lines mean for the game is decided in `session`.

mod connection;
mod fair_queue;
mod handshake;
mod hosting;
mod invitation;
mod listener;
pub mod message;
#[cfg(test)]
mod tests;
pub mod wire;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use self::connection::{ConnectionManager, ConnectionRequest};
pub use self::invitation::{DEFAULT_PORT, Invitation};
use self::message::{PeerMessage, ProtocolError, Welcome};
use crate::formats::journal::Contact;
use crate::game::Conditions;
use crate::game::series::{Role, Series, Terms};
use crate::rules::{GameKind, Mark};
use crate::store::Problem;

/// How long leaving waits for the last lines to be sent and saved.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Host(Hosting),
    Join(Invitation),
}

impl Plan {
    pub fn role(&self) -> Role {
        match self {
            Self::Host(_) => Role::Host,
            Self::Join(_) => Role::Guest,
        }
    }

    /// The plan that takes up a stored series.
    pub fn resuming(contact: &Contact, series: &Series) -> Option<Self> {
        match series.role() {
            Role::Host => Some(Self::hosting_again(series.terms())),
            Role::Guest => Invitation::new(&contact.address, &contact.code).map(Self::Join),
        }
    }

    pub fn hosting_again(terms: Terms) -> Self {
        Self::Host(Hosting {
            bind: None,
            port: Port::UsualOrAny,
            via: None,
            kind: terms.kind,
            conditions: terms.conditions,
            mark: Some(terms.host_mark),
            resume: Resume::SameGame,
        })
    }
}

/// What is not given is taken from the series that goes on, or else has its default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hosting {
    pub bind: Option<IpAddr>,
    /// The address of a tunnel to this machine. It is only shown, and never called.
    pub via: Option<String>,
    pub port: Port,
    pub kind: GameKind,
    pub conditions: Conditions,
    pub mark: Option<Mark>,
    pub resume: Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Exactly(u16),
    /// The one used before, or else the default.
    Usual,
    /// The usual one if it is free, and otherwise any.
    UsualOrAny,
    /// The one used before if it is free, and otherwise any.
    Any,
}

/// Which stored series goes on, in place of a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    /// None: they all end, and the code is new.
    Never,
    /// Only the invitation of one in which nobody has moved, as is so for the others too.
    Unbegun,
    SameGame,
    AnyGame,
}

/// Tells one connection from those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConnectionId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetCommand {
    Open(Plan),
    Keep(Box<Series>),
    /// Files the stored game among the past games, since the next to be kept does not follow from it.
    SetAside,
    /// Dropped if that call has ended.
    Send(ConnectionId, PeerMessage),
    HangUp(ConnectionId, ProtocolError),
    /// Ends the series for good, or else leaves it to be taken up again.
    Leave {
        for_good: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetEvent {
    /// The series as it was stored, or the host's new one; and for the host, what to send the friend.
    Opened(Box<Series>, Vec<Invitation>),
    /// This machine's addresses have changed.
    Invitations(Vec<Invitation>),
    Connected(ConnectionId, Welcome),
    Heard(ConnectionId, PeerMessage),
    /// There is no connection, but there may be one again.
    Down(NetError),
    /// There will be none.
    Failed(NetError),
    Problem(Problem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetError {
    CannotListen(SocketAddr, ErrorKind),
    UnknownName,
    Refused,
    Unreachable,
    /// Something took the call, and gave no answer of ours.
    NoGame,
    WrongCode,
    Full,
    /// Too many clients are waiting.
    Busy,
    MustUpgrade(Role),
    Dropped,
    /// The friend's copy broke the protocol.
    Protocol(ProtocolError),
    /// The friend's copy says that this one did.
    PeerReported(ProtocolError),
    System(ErrorKind),
}

/// Tells the events of one [`NetCommand::Open`] from those of the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkId(u64);

/// Starts no thread until it is opened. Dropping it waits for what was ordered to be done.
pub struct Link {
    /// Where stored data lives; none if there is no home folder.
    data: Option<PathBuf>,
    deliver: Arc<dyn Fn(LinkId, NetEvent) + Send + Sync>,
    link_id: LinkId,
    requests: Option<Sender<ConnectionRequest>>,
    /// This channel closes when the last network thread has finished.
    finished: Option<Receiver<()>>,
}

impl Link {
    pub fn new(
        data: Option<PathBuf>,
        deliver: impl Fn(LinkId, NetEvent) + Send + Sync + 'static,
    ) -> Self {
        Self {
            data,
            deliver: Arc::new(deliver),
            link_id: LinkId::default(),
            requests: None,
            finished: None,
        }
    }

    pub fn is_current(&self, link_id: LinkId) -> bool {
        link_id == self.link_id
    }

    pub fn carry_out(&mut self, command: NetCommand) {
        if let NetCommand::Open(plan) = command {
            self.open(plan);
        } else if let Some(requests) = &self.requests {
            let _ = requests.send(ConnectionRequest::NetCommand(command));
        }
    }

    fn open(&mut self, plan: Plan) {
        self.carry_out(NetCommand::Leave { for_good: false });
        self.link_id.0 += 1;
        let (requests, queue) = mpsc::channel();
        self.requests = Some(requests.clone());
        let (finishing, finished) = mpsc::channel::<()>();
        let predecessor = self.finished.replace(finished);
        let link_id = self.link_id;
        let deliver = Arc::clone(&self.deliver);
        let manager = ConnectionManager::new(
            self.data.clone(),
            requests,
            Box::new(move |event| deliver(link_id, event)),
        );
        let started = spawn("link", move || {
            // It may still hold the port and the journal.
            if let Some(finished) = predecessor {
                let _ = finished.recv_timeout(SHUTDOWN_TIMEOUT);
            }
            manager.run(&plan, &queue);
            drop(finishing);
        });
        if let Err(error) = started {
            (self.deliver)(link_id, NetEvent::Failed(error));
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.carry_out(NetCommand::Leave { for_good: false });
        if let Some(finished) = &self.finished {
            let _ = finished.recv_timeout(SHUTDOWN_TIMEOUT);
        }
    }
}

fn spawn(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> Result<std::thread::JoinHandle<()>, NetError> {
    let thread = std::thread::Builder::new().name(name.into());
    thread
        .spawn(work)
        .map_err(|error| NetError::System(error.kind()))
}
