//! What is said in a game on this machine.

use super::remark::{Remark, Weight, weighing};
use super::{Job, NextStep, Playing, today};
use crate::coach::{self, Reason, Tactic, Verdict, Victory};
use crate::engine::{Strength, Value};
use crate::rules::{Line, Outcome};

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
        let is_first_game =
            self.game().counted_level().is_some() && self.standing.is_unknown(self.game().kind());
        let past = if !self.game().has_begun() && is_first_game {
            Some(Remark::Rules)
        } else if !self.game().has_begun() {
            Some(self.aim())
        } else {
            (!tactics.is_empty() && !self.game().is_over()).then(|| Remark::Tactics(tactics.into()))
        };
        let remarks = self.sides().into_iter().chain(past);
        remarks.chain(self.replacement()).collect()
    }

    pub fn aim(&self) -> Remark<'_> {
        Remark::Aim {
            player_one: self.player_one(),
        }
    }

    pub fn replacement(&self) -> Option<Remark<'_>> {
        self.will_replace_a_game().then_some(Remark::WillReplace)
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
        remarks.extend(
            self.oversight()
                .map(Remark::Overlooked)
                .or_else(|| self.losing_move()),
        );
        remarks.extend(self.trick());
        remarks.extend(self.climb());
        remarks.extend(self.next_step().map(Remark::Offer));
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
        match review
            .turning_point()
            .filter(|&index| review.is_by_loser(index))
        {
            Some(index) => Some(Remark::LosingMove {
                loser: review.to_move(index),
                index,
                cell: review.moves()[index].cell()?,
                is_proved: review.verdict(index) == Verdict::Mistake,
            }),
            None => review
                .is_lost_from_the_start()
                .then_some(Remark::LostFromTheStart),
        }
    }

    /// For a player who is stuck on the one level that the rules of the lessons only draw with.
    fn trick(&self) -> Option<Remark<'_>> {
        let game = self.game();
        let is_stuck = coach::could_have_tricked_hard(game)
            && self.oversight().is_none()
            && !self.standing.ladder(game.kind()).has_earned(Strength::HARD);
        is_stuck.then_some(Remark::HardCanBeTricked)
    }

    fn climb(&self) -> Option<Remark<'_>> {
        let game = self.game();
        let (ladder, level) = (self.standing.ladder(game.kind()), game.counted_level()?);
        let was_enough = game.is_won_by_a_person() || self.is_best_possible_draw();
        match self.award() {
            Some(award) => Some(Remark::Earned(award, ladder)),
            None => (was_enough && self.was_just_counted() && !ladder.has_earned(level))
                .then_some(Remark::WasAided),
        }
    }

    /// What to do after a game against the computer.
    pub fn next_step(&self) -> Option<NextStep> {
        let game = self.game();
        game.outcome().and(game.counted_level())?;
        self.standing.what_next(game.kind(), today())
    }

    /// The fork, the missed win or the missed block that is being named.
    pub fn named_lines(&self) -> Vec<Line> {
        let game = self.game();
        if let Some(hint) = self.hint() {
            let is_about_winning = matches!(
                hint.reason,
                Reason::Wins
                    | Reason::Blocks
                    | Reason::BlocksOneOfTwo(_)
                    | Reason::Forks
                    | Reason::StopsFork(_)
            );
            return if is_about_winning {
                hint.lines.clone()
            } else {
                Vec::new()
            };
        }
        let fork = if game.is_won_by_a_person() {
            match Victory::of(game) {
                Some(Victory::Fork(cell, _)) => Some(cell),
                _ => None,
            }
        } else if game.is_over() {
            return self
                .oversight()
                .map_or_else(Vec::new, |oversight| oversight.lines.clone());
        } else {
            let forks = |&(_, tactic): &&(_, Tactic)| matches!(tactic, Tactic::Forks(_));
            let maker = self
                .latest_tactics()
                .iter()
                .find(forks)
                .map(|&(mark, _)| mark);
            let mut moves = game.played().iter().enumerate().rev();
            maker
                .filter(|_| self.values().is_none())
                .and_then(|mark| moves.find(|&(index, _)| game.mover(index) == mark))
                .map(|(_, &cell)| cell)
        };
        fork.map_or_else(Vec::new, |cell| Tactic::fork_lines(game, cell))
    }
}
