//! A review for a casual player: one sentence for a move, with no figures and no words of the club.

use super::Text;
use crate::coach::{Fault, Grade, Review, Verdict};
use crate::engine::Value;
use crate::game::Game;
use crate::rules::{Cell, Mark, Outcome};

phrases! {
    let_fork(played: Cell, other: Mark, cell: Cell) => "{played} let {other} make a fork at {cell}, with two ways to win", "{played} 让{other:^}能在 {cell} 做成双杀，同时有两处能赢";
    let_win_at(played: Cell, other: Mark, cell: Cell) => "{played} let {other} win at {cell}", "下了 {played}，{other:>}下 {cell} 就赢了";
    let_win(played: Cell, other: Mark) => "{played} gave {other} a sure win", "{played} 让{other:^}一定能赢";
    missed_a_win(played: Cell) => "{played} missed a sure win", "{played} 错过了一定能赢的机会";
    made_losing_line(played: Cell) => "{played} made a line, which loses", "{played} 连成了一线，所以输了";
    but_would_draw(fault: &str, cell: Cell) => "{fault}; {cell} would have saved the draw.", "{fault}；改下 {cell} 就能打平。";
    but_would_win(fault: &str, cell: Cell) => "{fault}; {cell} would have won.", "{fault}；改下 {cell} 就能赢。";
    but_would_last(fault: &str, cell: Cell) => "{fault}; {cell} would have held out longer.", "{fault}；改下 {cell} 能多撑几步。";
    seemed_to_let_win(played: Cell, other: Mark) => "{played} seems to give {other} a win", "{played} 看起来会让{other:^}赢";
    seemed_to_miss(played: Cell) => "{played} may have missed a win", "{played} 可能错过了赢的机会";
    was_weak(played: Cell) => "{played} looks weak", "{played} 看起来不太好";
    but_looks_better(fault: &str, cell: Cell) => "{fault}; {cell} looks better.", "{fault}；{cell} 看起来更好。";
    but_had_to_block(fault: &str) => "{fault}; that had to be blocked.", "{fault}；必须先挡住那里。";
    plus_marks(cell: Cell) => "The + marks {cell}.", "棋盘上的 + 就是 {cell}。";
    no_losing_move => "No one move decided this game.", "这一局没有哪一步直接决定输赢。";
}

impl Text {
    /// A move as its player counts it, and whether it was a mistake.
    pub fn simple_heading(self, review: &Review, game: Option<&Game>, index: usize) -> String {
        let which = self.own_move(game, review.to_move(index), review.own_number(index));
        let heading = format!("{which}: {}", self.played(review.moves()[index]));
        let is_bad =
            review.grade(index) >= Some(Grade::Mistake) && review.annotation(index).is_some();
        match is_bad {
            _ if review.is_small() => {
                [heading, self.judgement(review, index)].join(self.list_gap())
            }
            true => [&heading, self.mistake()].join(self.list_gap()),
            false => heading,
        }
    }

    /// What went wrong with a move, and what was better.
    pub fn simple_annotation(self, review: &Review, index: usize) -> Option<String> {
        if let Some(foul) = self.overlooked_foul(review, index) {
            return Some(foul);
        }
        let annotation = review.annotation(index)?;
        let (played, other) = (review.moves()[index].cell()?, review.to_move(index + 1));
        let fault = match (annotation.fault, &annotation.fork) {
            (Fault::Foul(foul), _) => return Some(self.foul(played, foul)),
            (Fault::AllowsWin(cell), _) => self.let_win_at(played, other, cell),
            (Fault::AllowsForcedWin(_), Some(fork)) if review.is_small() => {
                self.let_fork(played, other, fork.cell)
            }
            (Fault::AllowsForcedWin(_), _) => self.let_win(played, other),
            (Fault::MissesWin(_), _) => self.missed_a_win(played),
            (Fault::MakesLine, _) => self.made_losing_line(played),
            (Fault::SeemsToAllowWin, _) => self.seemed_to_let_win(played, other),
            (Fault::RisksWin(_) | Fault::SeemsToMissWin, _) => self.seemed_to_miss(played),
            (Fault::LooksWeak, _) => self.was_weak(played),
        };
        Some(
            match (annotation.one_better_move(), annotation.better_value) {
                (Some(cell), Some(Value::Win)) => self.but_would_win(&fault, cell),
                (Some(cell), Some(Value::Draw)) => self.but_would_draw(&fault, cell),
                (Some(cell), Some(Value::Loss)) => self.but_would_last(&fault, cell),
                (Some(cell), None) if annotation.fault == Fault::AllowsWin(cell) => {
                    self.but_had_to_block(&fault)
                }
                (Some(cell), None) => self.but_looks_better(&fault, cell),
                (None, _) => fault + self.full_stop(),
            },
        )
    }

    /// That a move lost the game, if it did.
    fn blame(self, review: &Review, game: Option<&Game>, index: usize) -> Option<String> {
        let mover = review.to_move(index);
        let has_lost = review.outcome() == Some(Outcome::Win(mover.other()));
        let which = self.own_move(game, mover, review.own_number(index));
        let phrase = if review.verdict(index) == Verdict::Mistake {
            Self::lost_by
        } else {
            Self::probably_lost_by
        };
        let cell = review.moves()[index].cell()?;
        (has_lost && review.turning_point() == Some(index)).then(|| phrase(self, &which, cell))
    }

    /// The words for the position after `step` moves. `game` is what was played, if it was played here.
    pub fn simple_comment(self, review: &Review, game: Option<&Game>, step: usize) -> String {
        let index = step.checked_sub(1);
        match index.and_then(|index| self.simple_annotation(review, index)) {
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
