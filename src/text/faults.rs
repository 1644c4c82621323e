//! What was wrong with a move. Every review says it in these words, and the details only add to them.

use super::Text;
use crate::coach::{Annotation, Fault, Review};
use crate::engine::Value;
use crate::rules::{Cell, Mark, Move};

phrases! {
    let_fork(played: Move, other: Mark, cell: Cell) => "{played} let {other} make a fork at {cell}, with two ways to win", "{played} 让{other:^}能在 {cell} 做成双杀，同时有两处能赢";
    let_win_at(played: Move, other: Mark, cell: Cell) => "{played} let {other} win at {cell}", "下了 {played}，{other:>}下 {cell} 就赢了";
    let_win(played: Move, other: Mark) => "{played} gave {other} a sure win", "{played} 让{other:^}一定能赢";
    missed_a_win(played: Move) => "{played} missed a sure win", "{played} 错过了一定能赢的机会";
    made_losing_line(played: Move) => "{played} made a line, which loses", "{played} 连成了一线，所以输了";
    but_would_draw(fault: &str, cell: Cell) => "{fault}; {cell} would have saved the draw.", "{fault}；改下 {cell} 就能打平。";
    but_would_win(fault: &str, cell: Cell, mover: Mark) => "{fault}; {cell} would have won for {mover}.", "{fault}；改下 {cell}，{mover:>}就能赢。";
    but_would_last(fault: &str, cell: Cell) => "{fault}; {cell} would have held out longer.", "{fault}；改下 {cell} 能多撑几步。";
    seemed_to_let_win(played: Move, other: Mark) => "{played} seems to give {other} a win", "{played} 看起来会让{other:^}赢";
    seemed_to_miss(played: Move) => "{played} may have missed a win", "{played} 可能错过了赢的机会";
    was_weak(played: Move) => "{played} looks weak", "{played} 看起来不太好";
    but_looks_better(fault: &str, cell: Cell) => "{fault}; {cell} looks better.", "{fault}；{cell} 看起来更好。";
    but_had_to_block(fault: &str) => "{fault}; that had to be blocked.", "{fault}；必须先挡住那里。";
    played_on => "Play went on all the same.", "但对局继续了下去。";
    has_method(mark: Mark, how: &str) => "{mark} has a {how}.", "{mark:>}有{how}。";
    had_method(mark: Mark, how: &str) => "{mark} had a {how}.", "{mark:>}本来有{how}。";
    would_make(mark: Mark, cell: Cell, pattern: &str) => "{mark} can make {pattern} at {cell}.", "{mark:>}下 {cell} 就能形成{pattern}。";
    score_falls(mover: Mark, before: u32, after: u32) => "{mover}'s expected score falls from {before}% to {after}%.", "{mover:>}的预期得分从 {before}% 降到 {after}%。";
}

impl Text {
    pub(super) fn overlooked_foul(self, review: &Review, index: usize) -> Option<String> {
        let foul = self.foul(
            review.moves()[index].cell()?,
            review.overlooked_foul(index)?,
        );
        Some(self.sentences([foul, self.played_on().into()]))
    }

    /// One sentence on what went wrong with the move with this index, and what was better.
    pub(super) fn fault(self, review: &Review, index: usize) -> Option<String> {
        if let Some(foul) = self.overlooked_foul(review, index) {
            return Some(foul);
        }
        let annotation = review.annotation(index)?;
        let (played, mover) = (review.moves()[index], review.to_move(index));
        let other = review.to_move(index + 1);
        let fault = match (annotation.fault, &annotation.fork) {
            (Fault::Foul(foul), _) => return Some(self.foul(played.cell()?, foul)),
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
                (Some(cell), Some(Value::Win)) => self.but_would_win(&fault, cell, mover),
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

    /// The same, and then what a club's player wants to know of it.
    pub fn annotation(self, review: &Review, index: usize) -> Option<String> {
        let fault = self.fault(review, index)?;
        let annotation = review
            .annotation(index)
            .filter(|_| review.overlooked_foul(index).is_none());
        let details = annotation.map_or_else(Vec::new, |annotation| {
            self.details(review, index, annotation)
        });
        Some(self.sentences([fault].into_iter().chain(details)))
    }

    fn details(self, review: &Review, index: usize, annotation: &Annotation) -> Vec<String> {
        let (mover, other) = (review.to_move(index), review.to_move(index + 1));
        let how = |moves| self.kind_of_win(annotation.method, moves);
        let consequence = (review.moves()[index].cell())
            .and_then(|cell| self.consequence(&review.position(index), cell));
        let mut details = Vec::from_iter(consequence);
        match annotation.fault {
            _ if review.is_small() => {}
            Fault::MissesWin(moves) | Fault::RisksWin(moves) if moves != Some(1) => {
                details.push(self.had_method(mover, &how(moves)))
            }
            Fault::AllowsForcedWin(moves) => {
                let next = review.position(index + 1);
                details.push(self.has_method(other, &how(moves)));
                details.extend(annotation.punishment.first().and_then(|&cell| {
                    Some(self.would_make(other, cell, self.pattern(next.pattern(cell, other)?)))
                }));
                details.extend(self.trap_in(&next, &annotation.punishment));
            }
            Fault::LooksWeak => {
                let percent = |share: f32| (100.0 * share).round() as u32;
                let before = review
                    .evaluation(index)
                    .map(|before| before.expectation(review.kind()));
                details.extend((before.zip(review.score(index))).map(|(before, after)| {
                    self.score_falls(mover, percent(before), percent(after))
                }));
            }
            _ => {}
        }
        details
    }
}
