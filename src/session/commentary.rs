//! What is said in a game on this machine, and what to do next.

use super::remark::{Remark, Weight, weighing};
use super::{Job, Playing};
use crate::coach::puzzle::course::Topic;
use crate::coach::{self, Tactic, Verdict};
use crate::engine::{Strength, Value};
use crate::game::Seats;
use crate::rules::Outcome;

/// What the coach offers on one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    Play(Strength),
    Learn(Topic),
}

impl Playing {
    /// The one thing that matters most now; nothing if there are only [`Self::asides`].
    pub fn commentary(&self) -> Vec<(Weight, Remark<'_>)> {
        let remarks = if self.game().is_over() {
            self.on_result()
        } else if let Some(remark) = self.opening().or_else(|| self.advice()) {
            vec![remark]
        } else if let Some(unfair) = self.unfairness() {
            vec![self.aim(), unfair]
        } else {
            Vec::new()
        };
        weighing(Weight::Ordinary, remarks).collect()
    }

    /// Where the player stands, and what has just happened.
    pub fn asides(&self) -> Vec<Remark<'_>> {
        let tactics = self.latest_tactics();
        let past = if !self.game().has_begun() {
            Some(self.aim())
        } else {
            (!tactics.is_empty() && !self.game().is_over()).then(|| Remark::Tactics(tactics.into()))
        };
        self.sides().into_iter().chain(past).collect()
    }

    pub fn aim(&self) -> Remark<'_> {
        Remark::Aim {
            player_one: self.player_one(),
        }
    }

    pub fn unfairness(&self) -> Option<Remark<'_>> {
        self.is_unfair().then_some(Remark::Unfair)
    }

    fn opening(&self) -> Option<Remark<'_>> {
        Remark::opening(self.game(), self.player_one())
    }

    pub fn sides(&self) -> Option<Remark<'_>> {
        Remark::sides(self.game(), self.player_one())
    }

    /// The hint or the values that were asked for.
    pub fn advice(&self) -> Option<Remark<'_>> {
        if let Some(hint) = self.hint() {
            let offers_undo = hint.is_lost() && self.game().can_undo();
            Some(Remark::Hint { hint, offers_undo })
        } else if matches!(self.wanted(), Some(Job::Hint(..))) {
            Some(Remark::LookingForHint)
        } else {
            self.values().map(Remark::Values)
        }
    }

    /// What the last move did. A board that it won is told with the move itself.
    pub fn on_last_move(&self) -> Option<Remark<'_>> {
        let last = self.game().played().len().checked_sub(1)?;
        match Tactic::to_tell(self.game(), last)? {
            (_, Tactic::WinsBoard(_)) => None,
            tactic => Some(Remark::Tactics(vec![tactic])),
        }
    }

    /// The remarks on a finished game, and the offers of what to do next.
    pub fn on_result(&self) -> Vec<Remark<'_>> {
        let mut remarks = Remark::on_result(self.game(), self.player_one());
        remarks.extend(self.is_best_possible_draw().then_some(Remark::BestPossible));
        remarks.extend(self.losing_move());
        remarks.extend(self.climb());
        remarks.extend(self.next_step().map(Remark::Offer));
        remarks.extend(self.suggestion().map(Remark::TryEasier));
        remarks.extend(self.suggests_larger_games().then_some(Remark::LargerGames));
        remarks
    }

    pub fn is_best_possible_draw(&self) -> bool {
        let game = self.game();
        game.position().outcome() == Some(Outcome::Draw)
            && game.scoring.lowest_strength == Some(Strength::MASTER)
            && self.standing.perfect_play(game.kind()) == Some(Some(Value::Draw))
    }

    fn losing_move(&self) -> Option<Remark<'_>> {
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
        if !is_enough || !self.was_just_counted() {
            return None;
        }
        game.scoring.lowest_strength
    }

    fn climb(&self) -> Option<Remark<'_>> {
        let (game, strength) = (self.game(), self.level_met()?);
        let tally = self.standing.stats.unaided(game.kind(), strength);
        let draws = if self.is_best_possible_draw() {
            tally.draws
        } else {
            0
        };
        match (game.scoring.is_aided(), tally.wins.saturating_add(draws)) {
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
                if game.scoring.is_aided() {
                    return None;
                }
                self.level_met()?;
                self.standing.ladder(game.kind()).next().map(NextStep::Play)
            }
        }
    }
}
