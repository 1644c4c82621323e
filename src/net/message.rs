//! The protocol's lines. None carries free text, so nothing that a peer wrote is ever shown.

use std::fmt;
use std::time::Duration;

use super::NetError;
use super::wire::MAX_LINE_BYTES;
use crate::game::series::{Act, LogEntry, Role, Terms};
use crate::rules::Choice;
use crate::rules::notation::number;

const NAME: &str = "noughts";
const VERSION: usize = 2;
/// This many of the longest acts fit in a line.
pub const ENTRIES_PER_LINE: usize = 50;
/// The guest's seat is padded to so many bytes.
pub const HELLO_BYTES: usize = 256;

/// Why one side closes the connection, in the words that it gives the other.
const REASONS: [(NetError, &str); 12] = [
    (NetError::WrongCode, "wrong-code"),
    (NetError::Busy, "busy"),
    (NetError::MustUpgrade(Role::Host), "host-must-upgrade"),
    (NetError::MustUpgrade(Role::Guest), "guest-must-upgrade"),
    (NetError::Full, "full"),
    (NetError::NotLetIn, "not-let-in"),
    (NetError::Diverged, "diverged"),
    (NetError::CannotSave, "cannot-save"),
    (NetError::Protocol(ProtocolError::TooLong), "too-long"),
    (NetError::Protocol(ProtocolError::TooFast), "too-fast"),
    (NetError::Protocol(ProtocolError::Malformed), "malformed"),
    (NetError::Protocol(ProtocolError::Illegal), "illegal"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolError {
    TooLong,
    TooFast,
    Malformed,
    /// An act that the rules do not allow, or a line out of its place.
    Illegal,
}

fn reason(error: NetError) -> &'static str {
    let known = REASONS.iter().find(|&&(reason, _)| reason == error);
    known.map_or("malformed", |(_, word)| word)
}

fn parse_reason(word: &str) -> Option<NetError> {
    let known = REASONS.iter().find(|(_, reason)| *reason == word);
    known.map(|&(error, _)| error)
}

/// A line of the handshake, which is not encrypted.
pub fn greeting(words: &str) -> Vec<u8> {
    format!("{NAME} {VERSION} {words}\n").into()
}

pub fn refusal(error: NetError) -> Vec<u8> {
    greeting(&format!("refused {}", reason(error)))
}

/// Such a line starts alike in every version, so that the older side can be named.
pub fn check_greeting(line: &str, word: &str, sender: Role) -> Result<(), NetError> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let [NAME, version, ref rest @ ..] = words[..] else {
        return Err(NetError::NoGame);
    };
    Err(match (number(version), rest) {
        _ if line.as_bytes() == greeting(word) => return Ok(()),
        (Some(VERSION), ["refused", reason]) if sender == Role::Host => {
            match parse_reason(reason) {
                Some(error @ (NetError::WrongCode | NetError::Busy | NetError::MustUpgrade(_))) => {
                    error
                }
                // Anyone can write this line, so it can say nothing about the game itself.
                _ => NetError::NoGame,
            }
        }
        (Some(VERSION) | None, _) => NetError::NoGame,
        (Some(..VERSION), _) => NetError::MustUpgrade(sender),
        (Some(_), _) => NetError::MustUpgrade(sender.other()),
    })
}

/// The guest's seat, which is the first word of its hello.
pub fn parse_hello(hello: &[u8]) -> Option<String> {
    let seat = str::from_utf8(hello).ok()?.split(' ').next()?;
    // The host stores it, and its files are read in lower case.
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    (!seat.is_empty() && seat.bytes().all(is_plain)).then(|| seat.into())
}

fn written((by, act): LogEntry) -> String {
    format!(" {}:{act}", by.id())
}

fn parse_entries(words: &[&str]) -> Option<Vec<LogEntry>> {
    let entry = |word: &&str| {
        let (by, act) = word.split_once(':')?;
        Some((Role::from_id(by)?, act.parse().ok()?))
    };
    words.iter().map(entry).collect()
}

/// Any line after the handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerMessage {
    /// The host is being asked whether this machine may have the seat.
    Wait,
    /// The host's log begins.
    Game(Terms),
    Log(Vec<LogEntry>),
    /// The guest has been sent all of the log so far.
    Ready,
    /// The guest has saved the log, and there are so many results in it.
    Seen(usize),
    /// The host's log lacks moves that the guest has. The host says it back, to confirm.
    Behind,
    /// The guest's acts, to be added if the log still has this length.
    Ask(usize, Vec<Act>),
    /// How much longer than the log says the sender has been thinking.
    Time(Duration),
    Ping,
    Bye,
    Close(NetError),
}

impl PeerMessage {
    /// A whole log in as few lines as will hold it, since only so many may be sent in a second.
    pub fn log_lines(log: &[LogEntry]) -> Vec<Self> {
        let room = MAX_LINE_BYTES - "log\n".len();
        let mut lines: Vec<Vec<LogEntry>> = Vec::new();
        let mut left = 0;
        for &entry in log {
            let length = written(entry).len();
            match lines.last_mut() {
                Some(line) if length <= left => line.push(entry),
                _ => {
                    lines.push(vec![entry]);
                    left = room;
                }
            }
            left -= length;
        }
        lines.into_iter().map(Self::Log).collect()
    }

    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        Some(match &words[..] {
            ["wait"] => Self::Wait,
            // A game that this copy does not know is one of a later release.
            ["game", terms @ ..] => Terms::parse(terms)
                .map_or(Self::Close(NetError::MustUpgrade(Role::Guest)), Self::Game),
            ["log", entries @ ..] => Self::Log(parse_entries(entries)?),
            ["ready"] => Self::Ready,
            ["seen", results] => Self::Seen(number(results)?),
            ["behind"] => Self::Behind,
            ["ask", length, acts @ ..] => {
                let acts = acts.iter().map(|act| act.parse().ok());
                Self::Ask(number(length)?, acts.collect::<Option<_>>()?)
            }
            ["time", used] => Self::Time(Duration::from_millis(used.parse::<u32>().ok()?.into())),
            ["ping"] => Self::Ping,
            ["bye"] => Self::Bye,
            ["close", reason] => Self::Close(parse_reason(reason)?),
            _ => return None,
        })
    }
}

impl fmt::Display for PeerMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait => write!(f, "wait"),
            Self::Game(terms) => write!(f, "game {terms}"),
            Self::Log(entries) => {
                write!(f, "log")?;
                entries
                    .iter()
                    .try_for_each(|&entry| f.write_str(&written(entry)))
            }
            Self::Ready => write!(f, "ready"),
            Self::Seen(results) => write!(f, "seen {results}"),
            Self::Behind => write!(f, "behind"),
            Self::Ask(length, acts) => {
                write!(f, "ask {length}")?;
                acts.iter().try_for_each(|act| write!(f, " {act}"))
            }
            Self::Time(used) => write!(f, "time {}", used.as_millis()),
            Self::Ping => write!(f, "ping"),
            Self::Bye => write!(f, "bye"),
            Self::Close(error) => write!(f, "close {}", reason(*error)),
        }
    }
}
