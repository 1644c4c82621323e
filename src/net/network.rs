//! The connections to a friend: making them, reading them on threads, and writing to them.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use super::handshake::{self, Connection};
use super::listener::Listener;
use super::message::{PeerMessage, ProtocolError};
use super::wire::{ANSWER_TIMEOUT, IDLE_TIMEOUT, Reader, Writer};
use super::{Invitation, NetError, spawn};

/// Tells one connection from those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetEvent {
    /// Both sides have the code, and the guest has given this seat.
    Connected(ConnectionId, String),
    Heard(ConnectionId, PeerMessage),
    Ended(ConnectionId, NetError),
    /// Nothing shows that this came from the host.
    CallFailed(NetError),
}

/// What the threads of a [`Network`] report, for [`Network::event`] to make sense of.
pub enum NetReport {
    Connected(Box<Connection>),
    Event(NetEvent),
}

type Deliver = Arc<dyn Fn(NetReport) + Send + Sync>;

pub struct Network {
    deliver: Deliver,
    listener: Option<Listener>,
    writers: BTreeMap<ConnectionId, Writer>,
    last_id: ConnectionId,
}

impl Network {
    pub fn new(deliver: impl Fn(NetReport) + Send + Sync + 'static) -> Self {
        Self {
            deliver: Arc::new(deliver),
            listener: None,
            writers: BTreeMap::new(),
            last_id: ConnectionId::default(),
        }
    }

    pub fn listen(
        &mut self,
        socket: TcpListener,
        address: SocketAddr,
        code: &str,
    ) -> Result<(), NetError> {
        let deliver = self.deliver.clone();
        let admit = move |connection| deliver(NetReport::Connected(Box::new(connection)));
        self.listener = Some(Listener::open(socket, address, code, Box::new(admit))?);
        Ok(())
    }

    pub fn call(&self, invitation: Invitation, seat: String) {
        let deliver = self.deliver.clone();
        let failed = |error| NetReport::Event(NetEvent::CallFailed(error));
        let dialling = spawn("dial", move || {
            let answer = handshake::call(invitation.address(), invitation.code(), seat);
            deliver(
                answer
                    .map(Box::new)
                    .map_or_else(failed, NetReport::Connected),
            );
        });
        if let Err(error) = dialling {
            (self.deliver)(failed(error));
        }
    }

    pub fn event(&mut self, report: NetReport) -> NetEvent {
        let connection = match report {
            NetReport::Connected(connection) => *connection,
            NetReport::Event(event) => return event,
        };
        self.last_id.0 += 1;
        let (id, deliver) = (self.last_id, self.deliver.clone());
        self.writers.insert(id, connection.writer);
        if let Err(error) = spawn("friend", move || read(id, connection.reader, &deliver)) {
            (self.deliver)(NetReport::Event(NetEvent::Ended(id, error)));
        }
        NetEvent::Connected(id, connection.seat)
    }

    pub fn send(&mut self, id: ConnectionId, message: &PeerMessage) {
        if let Some(writer) = self.writers.get_mut(&id) {
            writer.send(message);
        }
    }

    pub fn hang_up(&mut self, id: ConnectionId) {
        self.writers.remove(&id);
    }

    pub fn ping(&mut self) {
        for writer in self.writers.values_mut() {
            writer.send(PeerMessage::Ping);
        }
    }
}

/// Passes on a connection's messages until it ends. A ping wakes nobody.
fn read(id: ConnectionId, mut reader: Reader, deliver: &Deliver) {
    let mut patience = ANSWER_TIMEOUT;
    let error = loop {
        let line = reader.line(std::mem::replace(&mut patience, IDLE_TIMEOUT));
        match line.map(|line| PeerMessage::parse(&line)) {
            _ if reader.is_abandoned() => break NetError::Dropped,
            Ok(Some(PeerMessage::Ping)) => {}
            Ok(Some(message)) => deliver(NetReport::Event(NetEvent::Heard(id, message))),
            Ok(None) => break NetError::Protocol(ProtocolError::Malformed),
            Err(error) => break error,
        }
    };
    deliver(NetReport::Event(NetEvent::Ended(id, error)));
    reader.close();
}
