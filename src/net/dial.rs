//! The guest's call to the host.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use super::Trouble;
use super::message::{Hello, parse_answer};
use super::wire::{self, Reader, SILENCE, Writer};
use crate::game::series::Terms;

const CONNECTING: Duration = Duration::from_secs(5);

pub struct Welcome {
    pub terms: Terms,
    pub reader: Reader,
    pub writer: Writer,
}

pub fn call(address: &str, hello: &Hello) -> Result<Welcome, Trouble> {
    let (mut reader, mut writer) = wire::split(Arc::new(connect(address)?));
    writer.send(hello);
    let answer = reader.line(SILENCE).map_err(|_| Trouble::NoGame)?;
    Ok(Welcome {
        terms: parse_answer(&answer)?,
        reader,
        writer,
    })
}

/// A name may have several addresses, of which the host listens on one.
fn connect(address: &str) -> Result<TcpStream, Trouble> {
    let mut trouble = Trouble::UnknownName;
    for candidate in address.to_socket_addrs().into_iter().flatten() {
        match TcpStream::connect_timeout(&candidate, CONNECTING) {
            Ok(stream) => return Ok(stream),
            // A refusal shows that the machine was reached, which says more than silence does.
            Err(_) if trouble == Trouble::Refused => {}
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                trouble = Trouble::Refused
            }
            Err(_) => trouble = Trouble::Unreachable,
        }
    }
    Err(trouble)
}
