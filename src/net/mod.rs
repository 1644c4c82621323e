//! The line to a friend on another machine: encrypted TCP on threads, described in
//! `protocol.md`. What its lines mean for the game is decided in `session`.

mod cipher;
mod fair_queue;
mod handshake;
pub mod hosting;
pub mod invitation;
mod listener;
pub mod message;
mod network;
#[cfg(test)]
mod tests;
pub mod wire;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};

pub use self::invitation::{DEFAULT_PORT, Invitation};
use self::message::ProtocolError;
pub use self::network::{ConnectionId, NetEvent, NetReport, Network};
use crate::formats::journal::Heading;
use crate::game::Conditions;
use crate::game::series::{Role, Terms};
use crate::rules::{GameKind, Mark};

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

    /// The code of its series, if it names one.
    pub fn code(&self) -> Option<&str> {
        match self {
            Self::Host(Hosting {
                resume: Resume::Series(code),
                ..
            }) => Some(code),
            Self::Host(_) => None,
            Self::Join(invitation) => Some(invitation.code()),
        }
    }

    /// The plan that takes up a stored series.
    pub fn resuming(
        Heading {
            contact,
            role,
            terms,
        }: &Heading,
    ) -> Option<Self> {
        match role {
            Role::Host => Some(Self::hosting_again(*terms, &contact.code)),
            Role::Guest => Invitation::new(&contact.address, &contact.code).map(Self::Join),
        }
    }

    pub fn hosting_again(terms: Terms, code: &str) -> Self {
        Self::Host(Hosting {
            bind: None,
            port: Port::UsualOrAny,
            via: None,
            kind: terms.kind,
            conditions: terms.conditions,
            mark: Some(terms.host_mark),
            resume: Resume::Series(code.into()),
        })
    }
}

/// What is not given is taken from the series that goes on, or else has its default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hosting {
    pub bind: Option<IpAddr>,
    /// The address of a tunnel to this machine.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resume {
    /// None: the last played ends unless it owes the friend a result, and the code is new.
    Never,
    /// Only a series in which nobody has moved, to keep its invitation. The variants below fall back on this too.
    Unbegun,
    /// The one with this code.
    Series(String),
    SameGame,
    AnyGame,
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
    /// The seat is another machine's, and the host has said no.
    NotLetIn,
    /// The guest has seen a result that the host's log lacks.
    Diverged,
    /// The side that says so cannot save the game for now.
    CannotSave,
    /// Too many clients are waiting.
    Busy,
    MustUpgrade(Role),
    Dropped,
    /// Something on the way changed what was sent.
    Garbled,
    /// The friend's copy broke the protocol.
    Protocol(ProtocolError),
    /// The friend's copy says that this one did.
    PeerReported(ProtocolError),
    System(ErrorKind),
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
