//! The protocol's lines. None carries free text, so nothing that a peer wrote is ever shown.

use std::fmt;

use super::Trouble;
use crate::game::series::{Act, Deed, Role, Terms};
use crate::rules::Choice;
use crate::rules::notation::number;

pub const VERSION: usize = 1;
const NAME: &str = "noughts";
/// This many of the longest acts fit in a line.
pub const DEEDS_IN_A_LINE: usize = 60;

/// The guest's first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    pub code: String,
    pub seat: String,
}

/// The host's first line.
pub type Answer = Result<Terms, Trouble>;

const REFUSALS: [(Trouble, &str); 5] = [
    (Trouble::WrongCode, "wrong-code"),
    (Trouble::Full, "full"),
    (Trouble::Busy, "busy"),
    (Trouble::MustUpgrade(Role::Host), "host-must-upgrade"),
    (Trouble::MustUpgrade(Role::Guest), "guest-must-upgrade"),
];

/// The rest of a first line from `sender`, whose start is the same in every version.
fn after_version(line: &str, sender: Role) -> Result<Vec<&str>, Trouble> {
    let mut words = line.split_ascii_whitespace();
    if words.next() != Some(NAME) {
        return Err(Trouble::NoGame);
    }
    match words.next().and_then(number).ok_or(Trouble::NoGame)? {
        VERSION => Ok(words.collect()),
        ..VERSION => Err(Trouble::MustUpgrade(sender)),
        _ => Err(Trouble::MustUpgrade(sender.other())),
    }
}

impl Hello {
    pub fn parse(line: &str) -> Result<Self, Trouble> {
        match after_version(line, Role::Guest)?[..] {
            ["join", code, seat] => Ok(Self {
                code: code.into(),
                seat: seat.into(),
            }),
            _ => Err(Trouble::NoGame),
        }
    }
}

impl fmt::Display for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{NAME} {VERSION} join {} {}", self.code, self.seat)
    }
}

pub fn parse_answer(line: &str) -> Answer {
    match &after_version(line, Role::Host)?[..] {
        // A game that this copy does not know is one of a later release.
        ["welcome", terms @ ..] => Terms::parse(terms).ok_or(Trouble::MustUpgrade(Role::Guest)),
        ["refused", reason] => {
            let known = REFUSALS.iter().find(|(_, word)| word == reason);
            Err(known.map_or(Trouble::NoGame, |&(trouble, _)| trouble))
        }
        _ => Err(Trouble::NoGame),
    }
}

pub fn write_answer(answer: Answer) -> String {
    match answer {
        Ok(terms) => format!("{NAME} {VERSION} welcome {terms}"),
        Err(trouble) => {
            let known = REFUSALS.iter().find(|(refusal, _)| *refusal == trouble);
            format!(
                "{NAME} {VERSION} refused {}",
                known.map_or("malformed", |(_, word)| word)
            )
        }
    }
}

/// Why one side closes the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    TooLong,
    TooFast,
    Malformed,
    /// An act that the rules do not allow, or a line out of its place.
    Illegal,
    /// The two records of the series differ.
    Mismatch,
}

impl Choice for Breach {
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
pub enum Message {
    /// None from a guest that has no record.
    Sync(Option<usize>),
    /// A part of the log, for such a guest.
    Past(Vec<Deed>),
    Act(usize, Act),
    Seen(usize),
    Ping,
    Bye,
    Error(Breach),
}

impl Message {
    pub fn parse(line: &str) -> Option<Self> {
        let deed = |word: &&str| {
            let (by, act) = word.split_once(':')?;
            Some((Role::from_id(by)?, act.parse().ok()?))
        };
        Some(
            match &line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
                ["sync", "new"] => Self::Sync(None),
                ["sync", seen] => Self::Sync(Some(number(seen)?)),
                ["past", deeds @ ..] => Self::Past(deeds.iter().map(deed).collect::<Option<_>>()?),
                ["act", seen, act] => Self::Act(number(seen)?, act.parse().ok()?),
                ["seen", seen] => Self::Seen(number(seen)?),
                ["ping"] => Self::Ping,
                ["bye"] => Self::Bye,
                ["error", breach] => Self::Error(Breach::from_id(breach)?),
                _ => return None,
            },
        )
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sync(None) => write!(f, "sync new"),
            Self::Sync(Some(seen)) => write!(f, "sync {seen}"),
            Self::Past(deeds) => {
                write!(f, "past")?;
                deeds
                    .iter()
                    .try_for_each(|(by, act)| write!(f, " {}:{act}", by.id()))
            }
            Self::Act(seen, act) => write!(f, "act {seen} {act}"),
            Self::Seen(seen) => write!(f, "seen {seen}"),
            Self::Ping => write!(f, "ping"),
            Self::Bye => write!(f, "bye"),
            Self::Error(breach) => write!(f, "error {}", breach.id()),
        }
    }
}
