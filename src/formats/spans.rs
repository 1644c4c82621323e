//! Where each game lies in a text.

use std::ops::Range;

use super::Cause;

pub const MAX_GAMES: usize = 1_000_000;

#[derive(Default)]
pub struct Spans(pub Vec<Range<usize>>);

impl Spans {
    pub fn push(&mut self, span: Range<usize>) -> Result<(), Cause> {
        if self.0.len() == MAX_GAMES {
            return Err(Cause::TooManyGames);
        }
        self.0.push(span);
        Ok(())
    }

    /// Games that each run to the start of the next.
    pub fn between(starts: impl Iterator<Item = usize>, end: usize) -> Result<Self, Cause> {
        let mut spans = Self::default();
        let mut starts = starts.peekable();
        while let Some(start) = starts.next() {
            spans.push(start..starts.peek().copied().unwrap_or(end))?;
        }
        Ok(spans)
    }
}

/// The number of the line in which a byte lies.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
}
