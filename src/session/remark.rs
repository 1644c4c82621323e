//! The one thing worth saying about a game at its end.

use super::Playing;
use crate::coach::Verdict;
use crate::engine::{Strength, Value};
use crate::game::Seats;
use crate::rules::{Cell, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A draw against master, in a game that perfect play draws.
    BestPossible,
    LosingMove {
        number: usize,
        cell: Cell,
        is_proved: bool,
    },
    LostFromTheStart,
}

impl Playing {
    pub fn remark(&self) -> Option<Remark> {
        let game = self.game();
        match (game.position().outcome()?, game.seats) {
            (Outcome::Draw, _) => {
                let is_drawn = self.perfect_play(game.kind()) == Some(Some(Value::Draw));
                (is_drawn && game.conduct.lowest_strength == Some(Strength::MASTER))
                    .then_some(Remark::BestPossible)
            }
            (Outcome::Win(winner), Seats::Computer { human, .. }) if winner == human => None,
            (Outcome::Win(winner), _) => {
                let review = self.final_review()?;
                match review
                    .turning_point()
                    .filter(|&index| review.to_move(index) != winner)
                {
                    Some(index) => Some(Remark::LosingMove {
                        number: index + 1,
                        cell: review.moves()[index].cell()?,
                        is_proved: review.verdict(index) == Verdict::Mistake,
                    }),
                    None => review
                        .is_lost_from_the_start()
                        .then_some(Remark::LostFromTheStart),
                }
            }
        }
    }
}
