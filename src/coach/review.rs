//! Judges every move of a game.

use std::time::Duration;

use super::lesson::{Lesson, teach};
use crate::analyst::assess;
use crate::engine::standing::{Assessment, Standing};
use crate::engine::{Budget, Engine, Limit, Value};
use crate::game::Game;
use crate::rules::{Cell, GameKind, Mark, Outcome, State};

/// The time for all the positions of a game of ordinary length.
const WHOLE_GAME: Duration = Duration::from_secs(6);
const POSITION_TIME: [Duration; 2] = [Duration::from_millis(50), Duration::from_millis(400)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Good,
    /// It lowers the proven value.
    Mistake,
    Unknown,
}

/// What a person is told of a move: its [`Verdict`], with what is suspected or beside the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The review has not reached it yet.
    Pending,
    Good,
    AlreadyLost,
    Mistake,
    /// It has a lesson, but the value before or after it is not proved.
    Doubtful,
    NotProved,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    kind: GameKind,
    moves: Vec<Cell>,
    /// Whose turn it is before each move, and after the last.
    turns: Vec<Mark>,
    outcome: Option<Outcome>,
    /// For the position before each move, and the last one; none until it is reached.
    assessments: Vec<Option<Assessment>>,
    lessons: Vec<Option<Lesson>>,
}

impl Review {
    /// A review of legal moves, with nothing judged yet.
    pub fn new(kind: GameKind, moves: &[Cell]) -> Self {
        let mut position = State::new(kind);
        let mut turns = vec![position.to_move()];
        for &cell in moves {
            position = position.after_all(&[cell]);
            turns.push(position.to_move());
        }
        Self {
            kind,
            turns,
            outcome: position.outcome(),
            moves: moves.to_vec(),
            assessments: vec![None; moves.len() + 1],
            lessons: vec![None; moves.len()],
        }
    }

    /// Of a game's moves and its result, which may be a resignation.
    pub fn of(game: &Game) -> Self {
        Self {
            outcome: game.outcome(),
            ..Self::new(game.kind(), game.played())
        }
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// Whose turn it is after `count` moves.
    pub fn to_move(&self, count: usize) -> Mark {
        self.turns[count]
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The position after `count` moves.
    pub fn position(&self, count: usize) -> State {
        State::new(self.kind).after_all(&self.moves[..count])
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether X is proved to have had a win before anyone moved.
    pub fn is_won_from_the_start(&self) -> bool {
        self.standing(0).and_then(Standing::value) == Some(Value::Win)
    }

    /// Whether O lost a game that X could force, and was never given a chance.
    pub fn is_lost_from_the_start(&self) -> bool {
        self.is_won_from_the_start()
            && self.outcome == Some(Outcome::Win(Mark::X))
            && self.turning_point().is_none()
    }

    /// How many positions are judged, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (
            self.assessments.iter().flatten().count(),
            self.assessments.len(),
        )
    }

    pub fn is_complete(&self) -> bool {
        self.assessments[0].is_some()
    }

    /// The standing of the side to move after `count` moves.
    pub fn standing(&self, count: usize) -> Option<Standing> {
        self.assessments[count].map(|found| found.standing)
    }

    pub fn lesson(&self, index: usize) -> Option<&Lesson> {
        self.lessons.get(index)?.as_ref()
    }

    /// The verdict on the move with this index, counted from zero.
    pub fn verdict(&self, index: usize) -> Verdict {
        let value = |count| self.standing(count).and_then(Standing::value);
        match (value(index), value(index + 1).map(Value::flipped)) {
            (Some(Value::Loss), _) | (_, Some(Value::Win)) => Verdict::Good,
            (Some(before), Some(after)) if after < before => Verdict::Mistake,
            (Some(_), Some(_)) => Verdict::Good,
            _ => Verdict::Unknown,
        }
    }

    pub fn judgement(&self, index: usize) -> Judgement {
        let Some(before) = self.standing(index) else {
            return Judgement::Pending;
        };
        match self.verdict(index) {
            Verdict::Good if before.value() == Some(Value::Loss) => Judgement::AlreadyLost,
            Verdict::Good => Judgement::Good,
            Verdict::Mistake => Judgement::Mistake,
            Verdict::Unknown if self.lesson(index).is_some() => Judgement::Doubtful,
            Verdict::Unknown => Judgement::NotProved,
        }
    }

    /// The move that decided the game: the loser's last fault, or else anyone's.
    pub fn turning_point(&self) -> Option<usize> {
        let faults = || {
            (0..self.moves.len())
                .rev()
                .filter(|&index| self.lessons[index].is_some())
        };
        let outcome = self.outcome();
        let by_loser =
            faults().find(|&index| outcome == Some(Outcome::Win(self.to_move(index).other())));
        by_loser
            .or_else(|| faults().find(|&index| self.verdict(index) == Verdict::Mistake))
            .or_else(|| faults().next())
    }

    /// Judges every move, from the end, where proofs are easiest and help with earlier ones.
    pub fn complete(
        &mut self,
        engine: &mut Engine,
        budget: &Budget,
        report: &mut dyn FnMut(&Self),
    ) {
        let time =
            (WHOLE_GAME / self.assessments.len() as u32).clamp(POSITION_TIME[0], POSITION_TIME[1]);
        let fresh = || budget.with_limit(Limit::time(time));
        let on_the_board = self.position(self.moves.len()).outcome();
        for count in (0..self.assessments.len()).rev() {
            let position = self.position(count);
            let mut found = assess(engine, &position, &fresh());
            let after = self
                .assessments
                .get(count + 1)
                .copied()
                .flatten()
                .map(|next| next.standing.for_last_mover());
            if let Some(standing) = after.filter(|after| {
                after.value() == Some(Value::Win) && found.standing.value().is_none()
            }) {
                found = Assessment {
                    standing,
                    best: Some(self.moves[count]),
                };
            }
            // The rest of the game is the punishment if the opponent won it and nobody slipped again.
            let is_punished = on_the_board == Some(Outcome::Win(self.to_move(count).other()))
                && self.lessons.iter().all(Option::is_none);
            let lesson = after.and_then(|after| {
                let rest = &self.moves[count + 1..];
                teach(
                    engine,
                    &position,
                    self.moves[count],
                    [found.standing, after],
                    found.best,
                    is_punished.then_some(rest),
                    &fresh,
                )
            });
            if budget.stop.is_raised() {
                return;
            }
            self.assessments[count] = Some(found);
            if lesson.is_some() {
                self.lessons[count] = lesson;
            }
            report(self);
        }
    }
}
