//! How a guest and a host each prove that they have the code, without sending it.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use super::NetError;
use super::cipher::{Exchange, PROOF_BYTES, Proof, SHARE_BYTES};
use super::message::{HELLO_BYTES, Hello, check_greeting, greeting, refusal};
use super::wire::{ANSWER_TIMEOUT, IDLE_TIMEOUT, Reader, Socket, Writer};
use crate::game::series::Role;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Connection {
    /// What the guest said of itself.
    pub hello: Hello,
    pub reader: Reader,
    pub writer: Writer,
}

impl Connection {
    fn new(hello: Hello, socket: Socket, proof: Proof) -> Result<Self, NetError> {
        let (reader, writer) = socket.encrypted(proof.finish()?);
        Ok(Self {
            hello,
            reader,
            writer,
        })
    }
}

/// The guest's side.
pub fn call(address: &str, code: &str, hello: Hello) -> Result<Connection, NetError> {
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
    let own_proof = proof.write(format!("{:HELLO_BYTES$}", hello.to_string()).as_bytes())?;
    let hosts_proof = ask(&[&own_proof], "welcome", PROOF_BYTES)?;
    proof.read(&hosts_proof).ok_or(NetError::WrongCode)?;
    Connection::new(hello, socket, proof)
}

/// A guest who has made its one guess at the code, and has not been told whether it is right.
pub struct Caller {
    pub socket: Socket,
    /// None if the guess is wrong.
    pub hello: Option<Hello>,
    proof: Proof,
}

impl Caller {
    /// The host's side, up to its verdict.
    pub fn hear(stream: Arc<TcpStream>, code: &str) -> Option<Self> {
        let mut socket = Socket::new(stream);
        match Self::exchange_keys(&mut socket, code) {
            Ok((hello, proof)) => Some(Self {
                socket,
                hello,
                proof,
            }),
            Err(NetError::Dropped) => None,
            Err(error) => {
                socket.send(&[&refusal(error)]);
                socket.close();
                None
            }
        }
    }

    fn exchange_keys(socket: &mut Socket, code: &str) -> Result<(Option<Hello>, Proof), NetError> {
        socket.allow(IDLE_TIMEOUT);
        check_greeting(&socket.line()?, "join", Role::Guest)?;
        let guests_share = socket.bytes(SHARE_BYTES)?;
        let (exchange, share) = Exchange::start(Role::Host, code);
        let mut proof = exchange.finish(&guests_share)?;
        socket.send(&[&greeting("key"), &share]);
        socket.allow(ANSWER_TIMEOUT);
        let said = proof.read(&socket.bytes(HELLO_BYTES + PROOF_BYTES)?);
        let hello = said.and_then(|said| Hello::parse(str::from_utf8(&said).ok()?));
        Ok((hello, proof))
    }

    pub fn refuse(self, error: NetError) {
        self.socket.send(&[&refusal(error)]);
    }

    pub fn welcome(mut self) -> Option<Connection> {
        let hello = self.hello?;
        let proof = self.proof.write(&[]).ok()?;
        self.socket.send(&[&greeting("welcome"), &proof]);
        Connection::new(hello, self.socket, self.proof).ok()
    }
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
