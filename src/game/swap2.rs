//! The swap2 opening. The first player places X, O and X. The second takes a side, or places O and
//! X and leaves that to the first. Until a side is taken, the first player counts as X.

use std::fmt;

use crate::rules::{Choice, Mark};

const FIRST_MARKS: usize = 3;
const MAX_MARKS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Take(Mark),
    PlaceTwo,
}

impl Choice for Decision {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Take(Mark::X), "x"),
        (Self::Take(Mark::O), "o"),
        (Self::PlaceTwo, "two"),
    ];
}

/// What is to be done next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    PlaceThree,
    FirstChoice,
    PlaceTwo,
    LastChoice,
}

impl Stage {
    /// The mark that whoever is to act counts as.
    pub fn actor(self) -> Mark {
        match self {
            Self::PlaceThree | Self::LastChoice => Mark::X,
            Self::FirstChoice | Self::PlaceTwo => Mark::O,
        }
    }

    /// The choices on offer; there are none while marks are being placed.
    pub fn decisions(self) -> &'static [Decision] {
        const ALL: &[Decision] = &[
            Decision::Take(Mark::X),
            Decision::Take(Mark::O),
            Decision::PlaceTwo,
        ];
        match self {
            Self::PlaceThree | Self::PlaceTwo => &[],
            Self::FirstChoice => ALL,
            Self::LastChoice => &ALL[..2],
        }
    }
}

/// The decisions so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swap2 {
    is_extended: bool,
    taken: Option<Mark>,
}

impl Swap2 {
    /// With so many marks on the board; none once a side is taken.
    pub fn stage(self, marks: usize) -> Option<Stage> {
        Some(match (self.is_extended, marks) {
            _ if self.taken.is_some() => return None,
            (_, ..FIRST_MARKS) => Stage::PlaceThree,
            (false, _) => Stage::FirstChoice,
            (true, ..MAX_MARKS) => Stage::PlaceTwo,
            (true, _) => Stage::LastChoice,
        })
    }

    /// Carries out a decision, which must be one that the stage offers.
    pub fn decide(&mut self, decision: Decision) {
        match decision {
            Decision::Take(mark) => self.taken = Some(mark),
            Decision::PlaceTwo => self.is_extended = true,
        }
    }

    /// The mark that was taken, and whether the first player took it.
    pub fn taken(self) -> Option<(Mark, bool)> {
        Some((self.taken?, self.is_extended))
    }

    /// Whether the first player has ended up with O.
    pub fn is_swapped(self) -> bool {
        self.taken()
            .is_some_and(|(mark, is_by_first)| (mark == Mark::O) == is_by_first)
    }

    /// How many marks the opening has, as far as it is decided.
    pub fn length(self) -> usize {
        if self.is_extended {
            MAX_MARKS
        } else {
            FIRST_MARKS
        }
    }

    /// How many marks a decision rests on, which cannot be taken back.
    pub fn fixed_marks(self) -> usize {
        match (self.taken, self.is_extended) {
            (Some(_), _) => self.length(),
            (None, true) => FIRST_MARKS,
            (None, false) => 0,
        }
    }

    /// Whether a game can have so many marks on the board.
    pub fn allows(self, marks: usize) -> bool {
        marks >= self.fixed_marks() && (self.taken.is_some() || marks <= self.length())
    }

    /// The present mark of the player who places a mark of the opening, counted from zero.
    pub fn placer(self, index: usize) -> Option<Mark> {
        let is_x = (index < FIRST_MARKS) != self.is_swapped();
        (index < self.length()).then_some(if is_x { Mark::X } else { Mark::O })
    }

    /// Reads what `Display` writes: `swap2`, and then each decision.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        words.next().filter(|&word| word == "swap2")?;
        let mut opening = Self::default();
        for word in words {
            let offered = opening.stage(opening.length())?.decisions();
            opening.decide(Decision::from_id(word).filter(|decision| offered.contains(decision))?);
        }
        Some(opening)
    }
}

impl fmt::Display for Swap2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "swap2")?;
        let decisions = [
            self.is_extended.then_some(Decision::PlaceTwo),
            self.taken.map(Decision::Take),
        ];
        decisions
            .into_iter()
            .flatten()
            .try_for_each(|decision| write!(f, " {}", decision.id()))
    }
}
