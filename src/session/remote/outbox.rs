//! What a side wants done on the line, and the one connection that it talks on.

use crate::net::message::PeerMessage;
use crate::net::{ConnectionId, NetError};

#[derive(Debug)]
pub enum Output {
    /// Calls the host, and gives this seat.
    Call(String),
    Send(ConnectionId, PeerMessage),
    HangUp(ConnectionId),
}

#[derive(Default)]
pub struct Outbox {
    connection: Option<ConnectionId>,
    outputs: Vec<Output>,
}

impl Outbox {
    pub fn connection(&self) -> Option<ConnectionId> {
        self.connection
    }

    pub fn talk_on(&mut self, id: ConnectionId) {
        self.connection = Some(id);
    }

    pub fn call(&mut self, seat: String) {
        self.outputs.push(Output::Call(seat));
    }

    pub fn send(&mut self, message: PeerMessage) {
        let output = self.connection.map(|id| Output::Send(id, message));
        self.outputs.extend(output);
    }

    pub fn hang_up(&mut self) {
        let output = self.connection.take().map(Output::HangUp);
        self.outputs.extend(output);
    }

    /// Ends a connection that was never talked on, and tells it why.
    pub fn turn_away(&mut self, id: ConnectionId, error: NetError) {
        let refusal = Output::Send(id, PeerMessage::Close(error));
        self.outputs.extend([refusal, Output::HangUp(id)]);
    }

    /// What is to be done, in this order, since the last call.
    pub fn take(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }
}
