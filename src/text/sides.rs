//! What the two sides are called: X and O, or Black and White wherever the board shows stones.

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

    /// Names the sides in a phrase of ours that is written with X and O. It is not for outside text.
    pub fn with_sides_named(self, phrase: &str) -> String {
        let is_gap = |c: char| !c.is_ascii_alphanumeric();
        let mut named = String::new();
        for piece in phrase.split_inclusive(is_gap) {
            let word = piece.trim_end_matches(is_gap);
            named += match word {
                "X" => self.mark(Mark::X),
                "O" => self.mark(Mark::O),
                _ => word,
            };
            named += &piece[word.len()..];
        }
        self.closed_up(named)
    }

    /// Chinese puts spaces round a letter, but none between its own words.
    pub(super) fn closed_up(self, words: String) -> String {
        if !self.names_stones() {
            return words;
        }
        let is_wide = |c: Option<char>| c.is_some_and(|c| !c.is_ascii());
        let is_spare = |at: usize| {
            let (before, after) = (&words[..at], &words[at + 1..]);
            [self.black(), self.white()]
                .iter()
                .any(|name| before.ends_with(name) || after.starts_with(name))
                && is_wide(before.chars().next_back())
                && is_wide(after.chars().next())
        };
        let kept = words
            .char_indices()
            .filter(|&(at, c)| c != ' ' || !is_spare(at));
        kept.map(|(_, c)| c).collect()
    }
}
