//! How a guest and a host each prove that they have the code, without sending it.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use super::NetError;
use super::cipher::{Exchange, PROOF_BYTES, Proof, SHARE_BYTES};
use super::message::{HELLO_BYTES, check_greeting, greeting, parse_hello, refusal};
use super::wire::{ANSWER_TIMEOUT, IDLE_TIMEOUT, Reader, Socket, Writer};
use crate::game::series::Role;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Connection {
    /// The guest's secret, by which the host knows it again.
    pub seat: String,
    pub reader: Reader,
    pub writer: Writer,
}

impl Connection {
    fn new(seat: String, socket: Socket, proof: Proof) -> Result<Self, NetError> {
        let (reader, writer) = socket.encrypted(proof.finish()?);
        Ok(Self {
            seat,
            reader,
            writer,
        })
    }
}

/// The guest's side.
pub fn call(address: &str, code: &str, seat: String) -> Result<Connection, NetError> {
    let mut socket = Socket::new(Arc::new(connect(address)?));
    let mut ask = |question: &[&[u8]], word, count| {
        socket.send(question);
        socket.allow(ANSWER_TIMEOUT);
        let line = socket.line().map_err(|_| NetError::NoGame)?;
        check_greeting(&line, word, Role::Host)?;
        socket.bytes(count)
    };
    let (exchange, share) = Exchange::start(Role::Guest, code);
    let hosts_share = ask(&[&greeting("join"), &share], "key", SHARE_BYTES)?;
    let mut proof = exchange.finish(&hosts_share)?;
    let own_proof = proof.write(format!("{seat:HELLO_BYTES$}").as_bytes())?;
    let hosts_proof = ask(&[&own_proof], "welcome", PROOF_BYTES)?;
    proof.read(&hosts_proof).ok_or(NetError::WrongCode)?;
    Connection::new(seat, socket, proof)
}

/// Someone who has sent their half of the key exchange. The code has not been used for them yet.
pub struct Caller {
    pub socket: Socket,
    share: Vec<u8>,
}

impl Caller {
    /// The host's side, as far as it goes without the code.
    pub fn hear(stream: Arc<TcpStream>) -> Option<Self> {
        let mut socket = Socket::new(stream);
        socket.allow(IDLE_TIMEOUT);
        let share = socket.line().and_then(|line| {
            check_greeting(&line, "join", Role::Guest)?;
            socket.bytes(SHARE_BYTES)
        });
        match share {
            Ok(share) => Some(Self { socket, share }),
            Err(error) => turn_away(socket, error),
        }
    }

    /// The rest of the host's side, which gives the caller one guess at the code.
    pub fn check(mut self, code: &str) -> Option<Connection> {
        match self.exchange_keys(code) {
            Ok((seat, proof)) => Connection::new(seat, self.socket, proof).ok(),
            Err(error) => turn_away(self.socket, error),
        }
    }

    fn exchange_keys(&mut self, code: &str) -> Result<(String, Proof), NetError> {
        let (exchange, share) = Exchange::start(Role::Host, code);
        let mut proof = exchange.finish(&self.share)?;
        self.socket.send(&[&greeting("key"), &share]);
        self.socket.allow(ANSWER_TIMEOUT);
        let hello = proof.read(&self.socket.bytes(HELLO_BYTES + PROOF_BYTES)?);
        let seat = hello.and_then(|hello| parse_hello(&hello));
        let seat = seat.ok_or(NetError::WrongCode)?;
        self.socket
            .send(&[&greeting("welcome"), &proof.write(&[])?]);
        Ok((seat, proof))
    }

    pub fn refuse(self, error: NetError) {
        self.socket.send(&[&refusal(error)]);
    }
}

fn turn_away<T>(socket: Socket, error: NetError) -> Option<T> {
    if error != NetError::Dropped {
        socket.send(&[&refusal(error)]);
        socket.close();
    }
    None
}

/// A name may have several addresses, of which the host listens on one.
fn connect(address: &str) -> Result<TcpStream, NetError> {
    let mut failure = NetError::UnknownName;
    for candidate in address.to_socket_addrs().into_iter().flatten() {
        match TcpStream::connect_timeout(&candidate, CONNECT_TIMEOUT) {
            Ok(stream) => return Ok(stream),
            // A refusal shows that the machine was reached, which says more than silence does.
            Err(_) if failure == NetError::Refused => {}
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                failure = NetError::Refused
            }
            Err(_) => failure = NetError::Unreachable,
        }
    }
    Err(failure)
}
