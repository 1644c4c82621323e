//! A review for a casual player: one sentence for a move, with no figures and no words of the club.

use super::Text;
use crate::coach::{Review, Verdict};
use crate::game::Game;
use crate::rules::{Cell, Mark};

phrases! {
    plus_marks(cell: Cell) => "The + marks {cell}.", "棋盘上的 + 就是 {cell}。";
    no_losing_move => "No one move decided this game.", "这一局没有哪一步直接决定输赢。";
}

impl Text {
    /// A move, and its grade if it has one that a casual player needs.
    pub fn simple_heading(self, review: &Review, game: Option<&Game>, index: usize) -> String {
        if review.is_small() {
            let which = self
                .on(review.kind())
                .which_move(game, review.to_move(index), index);
            let heading = format!("{which}: {}", self.played(review.moves()[index]));
            return [heading, self.judgement(review, index)].join(self.list_gap());
        }
        let grade = review.annotation(index).and(review.grade(index));
        let parts = [self.numbered(review, index)]
            .into_iter()
            .chain(grade.map(|grade| self.grade(grade).into()));
        parts.collect::<Vec<_>>().join(self.list_gap())
    }

    /// That a move lost the game, if it did.
    fn blame(self, review: &Review, game: Option<&Game>, index: usize) -> Option<String> {
        let which = self
            .on(review.kind())
            .which_move(game, review.to_move(index), index);
        let phrase = if review.verdict(index) == Verdict::Mistake {
            Self::lost_by
        } else {
            Self::probably_lost_by
        };
        let cell = review.moves()[index].cell()?;
        (review.is_by_loser(index) && review.turning_point() == Some(index))
            .then(|| phrase(self, &which, cell))
    }

    /// The words for the position after `step` moves. `game` is what was played, if it was played here.
    pub fn simple_comment(self, review: &Review, game: Option<&Game>, step: usize) -> String {
        let index = step.checked_sub(1);
        match index.and_then(|index| self.fault(review, index)) {
            Some(annotation) if review.is_small() => annotation,
            Some(annotation) => self.sentences(
                self.blame(review, game, step - 1)
                    .into_iter()
                    .chain([annotation]),
            ),
            None if review.is_small() || index.is_none() => self.review_comment(review, step),
            None if review.is_complete() && step == review.moves().len() => {
                match review.turning_point() {
                    _ if review.is_lost_from_the_start() => self.lost_from_the_start(Mark::X),
                    None if review.outcome().is_some() => self.no_losing_move().into(),
                    turn => turn
                        .and_then(|index| self.blame(review, game, index))
                        .or(self.outlook(review, step))
                        .unwrap_or_default(),
                }
            }
            None => self.outlook(review, step).unwrap_or_default(),
        }
    }
}
