//! Asking the coach during a game, and what that costs.

use super::{Playing, Refusal};
use crate::session::Reviewing;

/// The kinds of help that cost a star.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aid {
    Undo,
    Hint,
    Values,
    Review,
}

impl Playing {
    pub fn ask_for_hint(&mut self) -> Result<(), Refusal> {
        self.expect_a_persons_turn()?;
        if self.game.stage().is_some() {
            return Err(Refusal::SidesAreOpen);
        }
        self.warn_of(Aid::Hint)?;
        self.turn.advice.wants_hint = true;
        self.note_help();
        Ok(())
    }

    pub fn toggle_values(&mut self) -> Result<(), Refusal> {
        self.warn_of(Aid::Values)?;
        self.shows_values = !self.shows_values;
        self.turn.advice.wants_hint = false;
        if self.shows_values {
            self.note_help();
        }
        Ok(())
    }

    pub fn hide_values(&mut self) {
        self.shows_values = false;
    }

    /// Refuses once, if help would cost a star.
    pub fn warn_of(&mut self, aid: Aid) -> Result<(), Refusal> {
        let (game, ladder) = (&self.game, self.standing.ladder(self.game.kind()));
        let is_at_stake = game.scoring.counts()
            && !game.scoring.is_aided()
            && !game.is_over()
            && game
                .counted_level()
                .is_some_and(|level| !ladder.has_earned(level));
        if is_at_stake && self.warns_of_help && self.warned_of.replace(aid) != Some(aid) {
            return Err(Refusal::CostsAStar);
        }
        Ok(())
    }

    /// A review of the game so far, which before its end is as good as a hint.
    pub fn review(&mut self) -> Reviewing {
        self.note_help();
        match self.final_review() {
            Some(review) => Reviewing::new(&self.game).with_review(review.clone()),
            None => Reviewing::new(&self.game),
        }
    }

    /// Marks the game as one in which the coach was consulted, if that can still change it.
    fn note_help(&mut self) {
        if !self.game.is_over() {
            self.game.scoring.used_hints = true;
            self.save();
        }
    }
}
