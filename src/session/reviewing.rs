//! Stepping through the review of a game.

use chrono::NaiveDate;

use super::{Job, Reply};
use crate::coach::{Annotation, Review};
use crate::engine::Strength;
use crate::game::study::{NodeId, Study};
use crate::game::{Game, Purpose, Scoring, Seats};
use crate::store::PastGame;

pub struct Reviewing {
    /// It stands at the end of the line that is reviewed.
    study: Study,
    /// The game and its day, if it was played here.
    played: Option<(Game, NaiveDate)>,
    review: Review,
    /// Until the player steps, the view follows the turning point as the results come in.
    chosen_step: Option<usize>,
}

impl Reviewing {
    pub fn new(game: &Game) -> Self {
        Self::played_on(super::today(), game)
    }

    pub fn of_past(past: &PastGame) -> Self {
        Self::played_on(past.day, &past.game)
    }

    fn played_on(day: NaiveDate, game: &Game) -> Self {
        Self {
            played: Some((game.clone(), day)),
            ..Self::of_line(Study::of(game))
        }
    }

    /// Of the line through the node on the study's board.
    pub fn of_line(mut study: Study) -> Self {
        study.current = study.end_from(study.current);
        Self {
            review: Review::of(study.record_to(study.current)),
            study,
            played: None,
            chosen_step: None,
        }
    }

    /// Takes over a review that has been made already.
    pub(super) fn with_review(self, review: Review) -> Self {
        Self { review, ..self }
    }

    /// The game and its day, if it was played here.
    pub fn played(&self) -> Option<&(Game, NaiveDate)> {
        self.played.as_ref()
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The node after each number of moves.
    pub fn nodes(&self) -> Vec<NodeId> {
        self.study.path_to(self.study.current)
    }

    /// The study for the analysis board, at the step shown, which stays as it is meanwhile.
    pub fn study_at_step(&mut self) -> Study {
        self.go_to(self.step());
        let mut study = self.study.clone();
        study.current = self.nodes()[self.step()];
        study
    }

    /// Begins again under the next rule, if the rule is open.
    pub fn cycle_rule(&mut self) {
        if self.study.cycle_rule() {
            self.review = Review::of(self.study.record_to(self.study.current));
        }
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    /// How many moves are on the board.
    pub fn step(&self) -> usize {
        self.chosen_step
            .or_else(|| Some(self.review.worst_move()? + 1))
            .unwrap_or(self.review.moves().len())
    }

    pub fn step_by(&mut self, steps: isize) {
        self.go_to(self.step().saturating_add_signed(steps));
    }

    pub fn go_to(&mut self, step: usize) {
        self.chosen_step = Some(step.min(self.review.moves().len()));
    }

    /// The annotation of the last move on the board.
    pub fn annotation(&self) -> Option<&Annotation> {
        self.review.annotation(self.step().checked_sub(1)?)
    }

    /// Whether playing on starts before the move shown: it was a person's fault, or ended the game.
    fn would_retry(&self) -> bool {
        let is_human = |mark| self.played().is_none_or(|(game, _)| game.is_human(mark));
        let own_fault =
            self.annotation().is_some() && is_human(self.review.to_move(self.step() - 1));
        own_fault || self.review.position(self.step()).outcome().is_some()
    }

    /// A practice game from the step shown.
    pub fn play_on(&self) -> Box<Game> {
        let mut step = self.step().saturating_sub(usize::from(self.would_retry()));
        while step > 0 && self.review.position(step).outcome().is_some() {
            step -= 1;
        }
        let mut game = Box::new(match self.played() {
            Some((game, _)) => game.clone(),
            None => self.study.game_to(self.nodes()[step]),
        });
        game.swap2 = None;
        game.clock = None;
        game.go_to(step.min(game.played().len()));
        if let Seats::Friend { own } = game.seats {
            game.seats = Seats::Computer {
                human: own,
                strength: Strength::default(),
            };
        }
        game.scoring = Scoring {
            used_undo: true,
            purpose: Purpose::Practice,
            ..game.scoring
        };
        game
    }

    pub fn wanted(&self) -> Option<Job> {
        (!self.review.is_complete()).then(|| Job::Review(Review::of(self.review.record().clone())))
    }

    pub fn receive(&mut self, reply: Reply) {
        if let Reply::Review(review) = reply {
            self.review = review;
        }
    }
}
