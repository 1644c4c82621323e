//! Lines over one connection, within limits of size, rate and time.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::NetError;
use super::message::ProtocolError;

/// The longest line accepted, counting its line end.
pub const MAX_LINE_BYTES: usize = 1024;
pub const MAX_LINES_PER_SECOND: usize = 200;
/// We send at most this many, so that lines bunched on the way stay within the limit.
const MAX_SENT_PER_SECOND: usize = MAX_LINES_PER_SECOND / 3;
/// A side that has had nothing to say for this long sends a ping.
pub const PING_INTERVAL: Duration = Duration::from_secs(3);
/// In a game with clocks, so that the two sides notice a dead line within a second of each other.
pub const TIMED_PING_INTERVAL: Duration = Duration::from_secs(1);
/// With no whole line for this long, the connection is taken for dead.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(8);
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
}

pub struct Writer {
    stream: Arc<TcpStream>,
    meter: RateCounter,
}

pub fn split(stream: Arc<TcpStream>) -> (Reader, Writer) {
    let _ = stream.set_nodelay(true);
    let _ = stream.set_write_timeout(Some(IDLE_TIMEOUT));
    let timed = DeadlineStream {
        stream: Arc::clone(&stream),
        deadline: Instant::now(),
    };
    let reader = Reader {
        input: BufReader::new(timed),
        meter: RateCounter::new(),
    };
    (
        reader,
        Writer {
            stream,
            meter: RateCounter::new(),
        },
    )
}

impl Reader {
    pub fn line(&mut self, within: Duration) -> Result<String, NetError> {
        self.input.get_mut().deadline = Instant::now() + within;
        let mut bytes = Vec::new();
        let read = (&mut self.input)
            .take(MAX_LINE_BYTES as u64)
            .read_until(b'\n', &mut bytes);
        match read {
            Ok(_) if bytes.ends_with(b"\n") => {}
            Ok(MAX_LINE_BYTES) => return Err(NetError::Protocol(ProtocolError::TooLong)),
            _ => return Err(NetError::Dropped),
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

    /// Discards input until the other side closes too. Closing over unread input resets the
    /// connection, and our last line could be lost with it.
    pub fn linger(mut self) {
        self.input.get_mut().deadline = Instant::now() + SECOND;
        let _ = io::copy(&mut self.input, &mut io::sink());
    }
}

impl Writer {
    /// A failure ends the connection, which its reader then reports.
    pub fn send(&mut self, line: impl Display) {
        if self.meter.count() > MAX_SENT_PER_SECOND {
            std::thread::sleep(SECOND.saturating_sub(self.meter.began.elapsed()));
            self.meter.count();
        }
        if (&*self.stream)
            .write_all(format!("{line}\n").as_bytes())
            .is_err()
        {
            self.cut();
        }
    }

    /// Says that nothing more will come.
    pub fn finish(&self) {
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    pub fn cut(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    /// For a client that should be waiting in silence for our answer.
    pub fn has_hung_up(&self) -> bool {
        let _ = self.stream.set_nonblocking(true);
        let waits = self
            .stream
            .peek(&mut [0])
            .is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        let _ = self.stream.set_nonblocking(false);
        !waits
    }
}
