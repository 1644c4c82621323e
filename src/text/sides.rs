//! What the two sides are called: X and O, or Black and White wherever the board shows stones.

use std::fmt::{self, Alignment};

use super::Text;
use crate::rules::Mark;

phrases! {
    black => "Black", "黑方";
    white => "White", "白方";
}

impl Text {
    #[must_use]
    pub fn with_stones(self, shows_stones: bool) -> Self {
        Self {
            shows_stones,
            ..self
        }
    }

    fn names_stones(self) -> bool {
        self.shows_stones && self.kind.is_played_with_stones()
    }

    pub fn mark(self, mark: Mark) -> &'static str {
        match (mark, self.names_stones()) {
            (Mark::X, false) => "X",
            (Mark::O, false) => "O",
            (Mark::X, true) => self.black(),
            (Mark::O, true) => self.white(),
        }
    }

    /// The same in one character, for a label or a clock.
    pub fn initial(self, mark: Mark) -> char {
        self.mark(mark).chars().next().unwrap_or_default()
    }
}

/// A side's name in a phrase. Chinese has a space between a letter and its own characters, and none
/// between two words, so a phrase marks where the name meets one: `{side:<}` on its left, `{side:>}`
/// on its right, and `{side:^}` on both.
pub(super) struct SideName(pub &'static str);

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = match f.align().filter(|_| self.0.is_ascii()) {
            Some(Alignment::Left) => (" ", ""),
            Some(Alignment::Right) => ("", " "),
            Some(Alignment::Center) => (" ", " "),
            None => ("", ""),
        };
        write!(f, "{before}{}{after}", self.0)
    }
}
