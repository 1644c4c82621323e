//! The guest's call to the host.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use super::NetError;
use super::message::{Hello, Welcome, parse_reply};
use super::wire::{self, IDLE_TIMEOUT, Reader, Writer};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Connection {
    pub welcome: Welcome,
    pub reader: Reader,
    pub writer: Writer,
}

pub fn perform(address: &str, hello: &Hello) -> Result<Connection, NetError> {
    let (mut reader, mut writer) = wire::split(Arc::new(connect(address)?));
    writer.send(hello);
    let answer = reader.line(IDLE_TIMEOUT).map_err(|_| NetError::NoGame)?;
    Ok(Connection {
        welcome: parse_reply(&answer)?,
        reader,
        writer,
    })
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
