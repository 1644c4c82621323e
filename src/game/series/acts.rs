//! The words of a series: who plays, on what terms, and what each can do.

use std::fmt;
use std::str::FromStr;

use crate::game::clock::TimeControl;
use crate::game::swap2::Decision;
use crate::game::{Conditions, OpeningRule};
use crate::rules::{Cell, Choice, GameKind, Mark, Ruleset, Variant, notation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

impl Choice for Role {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Host, "host"), (Self::Guest, "guest")];
}

impl Role {
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// What the host chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub kind: GameKind,
    /// The host's mark in the first game; the marks change with each rematch.
    pub host_mark: Mark,
    pub conditions: Conditions,
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.host_mark.id(), self.kind.variant().id())?;
        if self.kind.board().is_some() {
            write!(f, " {}", self.kind)?;
        }
        if self.conditions.opening == OpeningRule::Swap2 {
            write!(f, " swap2")?;
        }
        self.conditions
            .clock
            .map_or(Ok(()), |control| write!(f, " clock {control}"))
    }
}

impl Terms {
    pub fn parse(words: &[&str]) -> Option<Self> {
        let (words, clock) = match words {
            [rest @ .., "clock", control] => (rest, Some(TimeControl::parse(control)?)),
            _ => (words, None),
        };
        let (words, opening) = match words {
            [rest @ .., "swap2"] => (rest, OpeningRule::Swap2),
            _ => (words, OpeningRule::Free),
        };
        let conditions = Conditions { opening, clock };
        let [mark, variant, board @ ..] = words else {
            return None;
        };
        let kind = match (Variant::from_id(variant)?.fixed_game(), board) {
            (None, [size, win, exact @ ..]) if matches!(exact, [] | ["exact"]) => {
                let (rows, cols) = notation::size(size)?;
                let rules = Ruleset::new(rows, cols, notation::number(win)?).ok()?;
                GameKind::Line(rules.with_exact(!exact.is_empty()))
            }
            (Some(kind), []) => kind,
            _ => return None,
        };
        Some(Self {
            kind,
            host_mark: Mark::named(mark)?,
            conditions: (conditions.on(kind) == conditions).then_some(conditions)?,
        })
    }
}

/// What one player can ask of the other during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    /// To go back to before one's last move. Any move withdraws or refuses it.
    TakeBack,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move(Cell),
    /// A choice in the swap2 opening.
    Decide(Decision),
    /// The player to act has thought for so many more milliseconds.
    Spent(u32),
    Resign,
    Offer(Offer),
    Agree(Offer),
    Decline,
    /// A new game begins when both have asked.
    Rematch,
    /// Only in series stored before version 3: agrees to any offer, and takes back no increment.
    Accept,
    /// Likewise: the player who was waiting took the win on time.
    Claim,
    /// Likewise: the player who stayed took the win from one who had gone.
    Gone,
}

impl Act {
    /// Whether it took a win that the other player had not conceded, which nobody may do now.
    pub fn is_claim(self) -> bool {
        matches!(self, Self::Claim | Self::Gone)
    }

    /// Whether it only accounts for time, and so is nothing that a player chose to do.
    pub fn is_time(self) -> bool {
        matches!(self, Self::Spent(_))
    }
}

const WORDS: [(Act, &str); 13] = [
    (Act::Decide(Decision::Take(Mark::X)), "take-x"),
    (Act::Decide(Decision::Take(Mark::O)), "take-o"),
    (Act::Decide(Decision::PlaceTwo), "two"),
    (Act::Resign, "resign"),
    (Act::Offer(Offer::TakeBack), "takeback"),
    (Act::Offer(Offer::Draw), "draw"),
    (Act::Agree(Offer::TakeBack), "taken-back"),
    (Act::Agree(Offer::Draw), "drawn"),
    (Act::Decline, "decline"),
    (Act::Rematch, "rematch"),
    (Act::Accept, "accept"),
    (Act::Claim, "claim"),
    (Act::Gone, "gone"),
];

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(cell) => return cell.fmt(f),
            Self::Spent(milliseconds) => return write!(f, "@{milliseconds}"),
            _ => {}
        }
        let word = WORDS.iter().find(|(act, _)| act == self);
        f.write_str(word.map_or("", |(_, word)| word))
    }
}

impl FromStr for Act {
    type Err = crate::rules::ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(milliseconds) = text
            .strip_prefix('@')
            .and_then(|number| number.parse().ok())
        {
            return Ok(Self::Spent(milliseconds));
        }
        match WORDS.iter().find(|(_, word)| *word == text) {
            Some(&(act, _)) => Ok(act),
            None => text.parse().map(Self::Move),
        }
    }
}
