//! The protocol's lines. None carries free text, so nothing that a peer wrote is ever shown.

use std::fmt;
use std::time::Duration;

use super::NetError;
use crate::game::series::{Act, LogEntry, Role, Terms};
use crate::rules::Choice;
use crate::rules::notation::number;

const NAME: &str = "noughts";
const VERSION: usize = 2;
/// This many of the longest acts fit in a line.
pub const ENTRIES_PER_LINE: usize = 50;
/// This many fit in a hello, which is padded to so many bytes.
pub const ENTRIES_PER_HELLO: usize = 12;
pub const HELLO_BYTES: usize = 256;

/// Why one side closes the connection, in the words that it gives the other.
const REASONS: [(NetError, &str); 11] = [
    (NetError::WrongCode, "wrong-code"),
    (NetError::Busy, "busy"),
    (NetError::MustUpgrade(Role::Host), "host-must-upgrade"),
    (NetError::MustUpgrade(Role::Guest), "guest-must-upgrade"),
    (NetError::Full, "full"),
    (NetError::NotLetIn, "not-let-in"),
    (NetError::Diverged, "diverged"),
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
        (Some(VERSION), ["refused", reason]) if sender == Role::Host => parse_reason(reason)
            .filter(|error| !matches!(error, NetError::Protocol(_)))
            .unwrap_or(NetError::NoGame),
        (Some(VERSION) | None, _) => NetError::NoGame,
        (Some(..VERSION), _) => NetError::MustUpgrade(sender),
        (Some(_), _) => NetError::MustUpgrade(sender.other()),
    })
}

/// What a guest says of itself, to a host that has the code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub seat: String,
    /// The start of the guest's log, which identifies the guest if the host's stored series has no seat secret.
    pub opening: Vec<LogEntry>,
}

impl Hello {
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let (seat, opening) = words.split_first()?;
        // The host stores it, and its files are read in lower case.
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        Some(Self {
            seat: seat.bytes().all(is_plain).then(|| seat.to_string())?,
            opening: parse_entries(opening)?,
        })
    }
}

impl fmt::Display for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_entries(f, &self.seat, &self.opening)
    }
}

fn parse_entries(words: &[&str]) -> Option<Vec<LogEntry>> {
    let entry = |word: &&str| {
        let (by, act) = word.split_once(':')?;
        Some((Role::from_id(by)?, act.parse().ok()?))
    };
    words.iter().map(entry).collect()
}

fn write_entries(f: &mut fmt::Formatter<'_>, first: &str, entries: &[LogEntry]) -> fmt::Result {
    f.write_str(first)?;
    entries
        .iter()
        .try_for_each(|(by, act)| write!(f, " {}:{act}", by.id()))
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
            Self::Log(entries) => write_entries(f, "log", entries),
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
