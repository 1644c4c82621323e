//! What is worth saying about a game at its end, and what to do next.

use super::Playing;
use crate::coach::puzzle::course::Topic;
use crate::coach::{self, Verdict, Victory};
use crate::engine::{Strength, Value};
use crate::game::Seats;
use crate::rules::{Cell, Mark, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A person has won, in this way.
    Won(Mark, Victory),
    /// A draw against master, in a game that perfect play draws.
    BestPossible,
    LosingMove {
        loser: Mark,
        /// Which of the loser's own moves it was.
        number: usize,
        cell: Cell,
        is_proved: bool,
    },
    LostFromTheStart,
    /// This rung of the ladder is earned for the first time.
    Climbed(Strength),
    /// The rung would have been earned without hints or undo.
    WasAided,
}

/// What the coach offers on one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    Play(Strength),
    Learn(Topic),
}

impl Playing {
    pub fn remarks(&self) -> impl Iterator<Item = Remark> {
        let won = match self.game().outcome() {
            Some(Outcome::Win(winner)) if self.game().is_human(winner) => {
                Victory::of(self.game()).map(|victory| Remark::Won(winner, victory))
            }
            _ => None,
        };
        let best = self.is_best_possible_draw().then_some(Remark::BestPossible);
        [won, best, self.losing_move(), self.climb()]
            .into_iter()
            .flatten()
    }

    pub fn is_best_possible_draw(&self) -> bool {
        let game = self.game();
        game.position().outcome() == Some(Outcome::Draw)
            && game.conduct.lowest_strength == Some(Strength::MASTER)
            && self.standing.perfect_play(game.kind()) == Some(Some(Value::Draw))
    }

    fn losing_move(&self) -> Option<Remark> {
        let review = self.final_review()?;
        let is_by_loser =
            |&index: &usize| review.outcome() == Some(Outcome::Win(review.to_move(index).other()));
        match review.turning_point().filter(is_by_loser) {
            Some(index) => Some(Remark::LosingMove {
                loser: review.to_move(index),
                number: review.own_number(index),
                cell: review.moves()[index].cell()?,
                is_proved: review.verdict(index) == Verdict::Mistake,
            }),
            None => review
                .is_lost_from_the_start()
                .then_some(Remark::LostFromTheStart),
        }
    }

    /// The level of a game that has just been counted, if its result is one that earns a rung.
    fn level_met(&self) -> Option<Strength> {
        let game = self.game();
        let is_enough = game.is_won_by_a_person() || self.is_best_possible_draw();
        game.conduct
            .lowest_strength
            .filter(|_| is_enough && self.was_just_counted())
    }

    fn climb(&self) -> Option<Remark> {
        let (game, strength) = (self.game(), self.level_met()?);
        let tally = self.standing.stats.unaided(game.kind(), strength);
        let draws = if self.is_best_possible_draw() {
            tally.draws
        } else {
            0
        };
        match (game.conduct.is_aided(), tally.wins.saturating_add(draws)) {
            (true, 0) => Some(Remark::WasAided),
            (false, 1) => Some(Remark::Climbed(strength)),
            _ => None,
        }
    }

    pub fn next_step(&self) -> Option<NextStep> {
        let game = self.game();
        match (game.outcome()?, game.seats) {
            (Outcome::Win(winner), Seats::Computer { human, .. }) if winner != human => {
                coach::lesson_after_loss(game, self.final_review()).map(NextStep::Learn)
            }
            _ => {
                self.level_met().filter(|_| !game.conduct.is_aided())?;
                self.standing.ladder(game.kind()).next().map(NextStep::Play)
            }
        }
    }
}
