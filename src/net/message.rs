//! The protocol's lines. None carries free text, so nothing that a peer wrote is ever shown.

use std::fmt;

use super::NetError;
use crate::game::series::{Act, LogEntry, Role, Terms};
use crate::rules::Choice;
use crate::rules::notation::number;

pub const VERSION: usize = 1;
/// Older hosts turn away a higher version, but take any word as a seat. So a guest that knows the
/// extended protocol ends its seat with this, and a host that knows it too ends `welcome` with it.
const EXTENDED: &str = "+";
const NAME: &str = "noughts";
/// This many of the longest acts fit in a line.
pub const ENTRIES_PER_LINE: usize = 60;

/// The guest's first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub code: String,
    pub seat: String,
    pub is_extended: bool,
}

/// What a host that lets a guest in says of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Welcome {
    pub terms: Terms,
    /// Whether both sides know the extended protocol.
    pub is_extended: bool,
}

/// The host's first line.
pub type HandshakeReply = Result<Welcome, NetError>;

const REFUSALS: [(NetError, &str); 5] = [
    (NetError::WrongCode, "wrong-code"),
    (NetError::Full, "full"),
    (NetError::Busy, "busy"),
    (NetError::MustUpgrade(Role::Host), "host-must-upgrade"),
    (NetError::MustUpgrade(Role::Guest), "guest-must-upgrade"),
];

/// The rest of a first line from `sender`, whose start is the same in every version.
fn after_version(line: &str, sender: Role) -> Result<Vec<&str>, NetError> {
    let mut words = line.split_ascii_whitespace();
    if words.next() != Some(NAME) {
        return Err(NetError::NoGame);
    }
    match words.next().and_then(number).ok_or(NetError::NoGame)? {
        VERSION => Ok(words.collect()),
        ..VERSION => Err(NetError::MustUpgrade(sender)),
        _ => Err(NetError::MustUpgrade(sender.other())),
    }
}

impl Hello {
    pub fn parse(line: &str) -> Result<Self, NetError> {
        match after_version(line, Role::Guest)?[..] {
            ["join", code, seat] => Ok(Self {
                code: code.into(),
                seat: seat.trim_end_matches(EXTENDED).into(),
                is_extended: seat.ends_with(EXTENDED),
            }),
            _ => Err(NetError::NoGame),
        }
    }
}

impl fmt::Display for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{NAME} {VERSION} join {} {}{}",
            self.code,
            self.seat,
            sign(self.is_extended)
        )
    }
}

fn sign(is_extended: bool) -> &'static str {
    if is_extended { EXTENDED } else { "" }
}

pub fn parse_reply(line: &str) -> HandshakeReply {
    match &after_version(line, Role::Host)?[..] {
        // A game that this copy does not know is one of a later release.
        [word, terms @ ..] if word.trim_end_matches(EXTENDED) == "welcome" => Ok(Welcome {
            terms: Terms::parse(terms).ok_or(NetError::MustUpgrade(Role::Guest))?,
            is_extended: word.ends_with(EXTENDED),
        }),
        ["refused", reason] => {
            let known = REFUSALS.iter().find(|(_, word)| word == reason);
            Err(known.map_or(NetError::NoGame, |&(error, _)| error))
        }
        _ => Err(NetError::NoGame),
    }
}

pub fn write_reply(answer: HandshakeReply) -> String {
    match answer {
        Ok(Welcome { terms, is_extended }) => {
            format!("{NAME} {VERSION} welcome{} {terms}", sign(is_extended))
        }
        Err(error) => {
            let known = REFUSALS.iter().find(|(refusal, _)| *refusal == error);
            format!(
                "{NAME} {VERSION} refused {}",
                known.map_or("malformed", |(_, word)| word)
            )
        }
    }
}

/// Why one side closes the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolError {
    TooLong,
    TooFast,
    Malformed,
    /// An act that the rules do not allow, or a line out of its place.
    Illegal,
    /// The two records of the series differ.
    Mismatch,
}

impl Choice for ProtocolError {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::TooLong, "too-long"),
        (Self::TooFast, "too-fast"),
        (Self::Malformed, "malformed"),
        (Self::Illegal, "illegal"),
        (Self::Mismatch, "mismatch"),
    ];
}

/// Any line after the first. Each number counts the receiver's acts that the sender has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerMessage {
    /// How many of the receiver's acts the sender has; none from a guest that asks for the log.
    Sync(Option<usize>),
    /// A part of the log, for such a guest.
    Past(Vec<LogEntry>),
    Act(usize, Act),
    Seen(usize),
    /// Extended: the guest's log gave way to the host's. The host says it back, to confirm.
    Differed,
    Ping,
    Bye,
    Error(ProtocolError),
}

impl PeerMessage {
    pub fn parse(line: &str) -> Option<Self> {
        let entry = |word: &&str| {
            let (by, act) = word.split_once(':')?;
            Some((Role::from_id(by)?, act.parse().ok()?))
        };
        Some(
            match &line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
                ["sync", "new"] => Self::Sync(None),
                ["sync", seen] => Self::Sync(Some(number(seen)?)),
                ["past", entries @ ..] => {
                    Self::Past(entries.iter().map(entry).collect::<Option<_>>()?)
                }
                ["act", seen, act] => Self::Act(number(seen)?, act.parse().ok()?),
                ["seen", seen] => Self::Seen(number(seen)?),
                ["differed"] => Self::Differed,
                ["ping"] => Self::Ping,
                ["bye"] => Self::Bye,
                ["error", violation] => Self::Error(ProtocolError::from_id(violation)?),
                _ => return None,
            },
        )
    }
}

impl fmt::Display for PeerMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sync(None) => write!(f, "sync new"),
            Self::Sync(Some(seen)) => write!(f, "sync {seen}"),
            Self::Past(entries) => {
                write!(f, "past")?;
                entries
                    .iter()
                    .try_for_each(|(by, act)| write!(f, " {}:{act}", by.id()))
            }
            Self::Act(seen, act) => write!(f, "act {seen} {act}"),
            Self::Seen(seen) => write!(f, "seen {seen}"),
            Self::Differed => write!(f, "differed"),
            Self::Ping => write!(f, "ping"),
            Self::Bye => write!(f, "bye"),
            Self::Error(violation) => write!(f, "error {}", violation.id()),
        }
    }
}
