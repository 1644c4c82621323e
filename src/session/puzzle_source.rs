//! Where a puzzle comes from, and what naturally follows it.

use chrono::NaiveDate;

use crate::coach::puzzle::PuzzleChoice;
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::daily::Daily;
use crate::rules::{Choice, GameKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSource {
    /// The puzzle with this number, from zero, of a run that began with `seed`.
    Practice {
        choice: PuzzleChoice,
        seed: u64,
        number: usize,
    },
    Daily(Daily),
    Lesson(Topic, usize),
    /// The player's own mistake, in a game of this kind on this day.
    Mistake(GameKind, NaiveDate),
}

impl PuzzleSource {
    pub fn practice(choice: PuzzleChoice, seed: u64) -> Self {
        Self::Practice {
            choice,
            seed,
            number: 0,
        }
    }

    pub fn kind(self) -> GameKind {
        match self {
            Self::Practice { choice, .. } => choice.game,
            Self::Daily(daily) => daily.puzzle().position.kind(),
            Self::Lesson(topic, _) => topic.game(),
            Self::Mistake(kind, _) => kind,
        }
    }

    /// The course leads to puzzles of its last game, which `seed` chooses. After a
    /// mistake it is [`super::Practising`] that knows what comes.
    pub fn next(self, seed: u64) -> Option<Self> {
        let easiest = PuzzleChoice {
            game: self.kind(),
            ..PuzzleChoice::default()
        };
        match self {
            Self::Lesson(topic, step) if step + 1 == topic.steps() => Some(
                topic
                    .next()
                    .map_or(Self::practice(easiest, seed), |next| Self::Lesson(next, 0)),
            ),
            _ => self.moved_by(1),
        }
    }

    pub fn previous(self) -> Option<Self> {
        self.moved_by(-1)
    }

    /// Whether it is the last step that the course has on its game.
    pub fn ends_its_game(self) -> bool {
        matches!(self, Self::Lesson(topic, step)
            if step + 1 == topic.steps() && topic.cycle(1).game() != topic.game())
    }

    fn moved_by(mut self, steps: isize) -> Option<Self> {
        if let Self::Daily(Daily { day, difficulty }) = self {
            let index = (difficulty as usize).checked_add_signed(steps)?;
            return Daily::all_of(day).nth(index).map(Self::Daily);
        }
        let (Self::Practice { number, .. } | Self::Lesson(_, number)) = &mut self else {
            return None;
        };
        *number = number.checked_add_signed(steps)?;
        Some(self)
    }
}
