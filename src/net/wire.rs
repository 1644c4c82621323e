//! Encrypted lines over one connection, within limits of size, rate and time.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::NetError;
use super::cipher::{Cipher, TAG_BYTES};
use super::message::ProtocolError;

/// The longest line accepted, counting its line end.
pub const MAX_LINE_BYTES: usize = 1024;
/// Lines are padded to blocks of this size, so that every act looks like a ping.
const BLOCK_BYTES: usize = 64;
pub const MAX_LINES_PER_SECOND: usize = 200;
/// We send at most this many, so that lines bunched on the way stay within the limit.
const MAX_SENT_PER_SECOND: usize = MAX_LINES_PER_SECOND / 3;
/// With no whole line for this long, the connection is taken for dead.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(8);
/// An answer needs a round trip, and each leg may be as late as a ping.
pub const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);
const SECOND: Duration = Duration::from_secs(1);

/// Counts the lines of the present second.
struct RateCounter {
    began: Instant,
    lines: usize,
}

impl RateCounter {
    fn new() -> Self {
        Self {
            began: Instant::now(),
            lines: 0,
        }
    }

    fn count(&mut self) -> usize {
        if self.began.elapsed() >= SECOND {
            *self = Self::new();
        }
        self.lines += 1;
        self.lines
    }
}

/// A socket's own timeout starts again with every byte, which a slow client could use for ever.
struct DeadlineStream {
    stream: Arc<TcpStream>,
    deadline: Instant,
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream
            .set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        (&*self.stream).read(buffer)
    }
}

pub struct Reader {
    input: BufReader<DeadlineStream>,
    meter: RateCounter,
    cipher: Cipher,
}

pub struct Writer {
    stream: Arc<TcpStream>,
    meter: RateCounter,
    cipher: Cipher,
}

/// A connection during its handshake.
pub struct Socket {
    input: BufReader<DeadlineStream>,
}

impl Socket {
    pub fn new(stream: Arc<TcpStream>) -> Self {
        let _ = stream.set_nodelay(true);
        let _ = stream.set_write_timeout(Some(IDLE_TIMEOUT));
        let deadline = Instant::now();
        Self {
            input: BufReader::new(DeadlineStream { stream, deadline }),
        }
    }

    pub fn stream(&self) -> &Arc<TcpStream> {
        &self.input.get_ref().stream
    }

    /// A failure shows when the answer does not come.
    pub fn send(&self, parts: &[&[u8]]) {
        let _ = (&**self.stream()).write_all(&parts.concat());
    }

    /// Gives the other side so long for all that it must send next.
    pub fn allow(&mut self, time: Duration) {
        self.input.get_mut().deadline = Instant::now() + time;
    }

    pub fn line(&mut self) -> Result<String, NetError> {
        let mut bytes = Vec::new();
        let mut input = (&mut self.input).take(MAX_LINE_BYTES as u64);
        match input.read_until(b'\n', &mut bytes) {
            Ok(length) if bytes.ends_with(b"\n") || length == MAX_LINE_BYTES => {
                Ok(String::from_utf8_lossy(&bytes).into())
            }
            _ => Err(NetError::Dropped),
        }
    }

    pub fn bytes(&mut self, count: usize) -> Result<Vec<u8>, NetError> {
        read_bytes(&mut self.input, count)
    }

    /// For a client that should be waiting in silence for our answer.
    pub fn has_hung_up(&self) -> bool {
        let _ = self.stream().set_nonblocking(true);
        let peeked = self.stream().peek(&mut [0]);
        let _ = self.stream().set_nonblocking(false);
        !peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    pub fn close(self) {
        let _ = self.stream().shutdown(Shutdown::Write);
        linger(self.input);
    }

    pub fn encrypted(self, cipher: Cipher) -> (Reader, Writer) {
        let writer = Writer {
            stream: Arc::clone(self.stream()),
            meter: RateCounter::new(),
            cipher: cipher.clone(),
        };
        let reader = Reader {
            input: self.input,
            meter: RateCounter::new(),
            cipher,
        };
        (reader, writer)
    }
}

fn read_bytes(input: &mut impl Read, count: usize) -> Result<Vec<u8>, NetError> {
    let mut bytes = vec![0; count];
    let read = input.read_exact(&mut bytes);
    read.map(|()| bytes).map_err(|_| NetError::Dropped)
}

/// Discards input until the other side closes too. Closing over unread input resets the
/// connection, and our last line could be lost with it.
fn linger(mut input: BufReader<DeadlineStream>) {
    input.get_mut().deadline = Instant::now() + SECOND;
    let _ = io::copy(&mut input, &mut io::sink());
}

impl Reader {
    pub fn line(&mut self, within: Duration) -> Result<String, NetError> {
        self.input.get_mut().deadline = Instant::now() + within;
        let mut bytes = Vec::new();
        while !bytes.ends_with(b"\n") {
            if bytes.len() >= MAX_LINE_BYTES {
                return Err(NetError::Protocol(ProtocolError::TooLong));
            }
            let sealed = read_bytes(&mut self.input, BLOCK_BYTES + TAG_BYTES)?;
            bytes.extend(self.cipher.open(&sealed)?);
        }
        if self.meter.count() > MAX_LINES_PER_SECOND {
            return Err(NetError::Protocol(ProtocolError::TooFast));
        }
        String::from_utf8(bytes).map_err(|_| NetError::Protocol(ProtocolError::Malformed))
    }

    /// Whether this side has finished with the connection.
    pub fn is_abandoned(&self) -> bool {
        Arc::strong_count(&self.input.get_ref().stream) == 1
    }

    pub fn close(self) {
        linger(self.input);
    }
}

impl Writer {
    /// A failure ends the connection, which its reader then reports.
    pub fn send(&mut self, line: impl Display) {
        if self.meter.count() > MAX_SENT_PER_SECOND {
            std::thread::sleep(SECOND.saturating_sub(self.meter.began.elapsed()));
            self.meter.count();
        }
        let line = line.to_string();
        let width = (line.len() + 1).next_multiple_of(BLOCK_BYTES) - 1;
        let padded = format!("{line:width$}\n");
        let blocks = padded.as_bytes().chunks(BLOCK_BYTES);
        let sealed: Result<Vec<_>, _> = blocks.map(|block| self.cipher.seal(block)).collect();
        if !sealed.is_ok_and(|sealed| (&*self.stream).write_all(&sealed.concat()).is_ok()) {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}

/// Says that nothing more will come.
impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Write);
    }
}
