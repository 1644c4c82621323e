//! Stepping through the review of a game.

use super::{Job, Reply};
use crate::coach::{Annotation, Review};
use crate::engine::Strength;
use crate::game::study::{ROOT, Study};
use crate::game::{Conduct, Game, Seats};

pub struct Reviewing {
    game: Game,
    review: Review,
    /// Until the player steps, the view follows the turning point as the results come in.
    chosen_step: Option<usize>,
}

impl Reviewing {
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            review: Review::of(game),
            chosen_step: None,
        }
    }

    /// Takes over a review that has been made already.
    pub(super) fn with_review(self, review: Review) -> Self {
        Self { review, ..self }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game for the analysis board, at the step shown, which stays as it is meanwhile.
    pub fn study(&mut self) -> Study {
        self.go_to(self.step());
        let mut study = Study::of(&self.game);
        let shown = study.line_from(ROOT).nth(self.step());
        study.current = shown.unwrap_or(study.current);
        study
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
        let own_fault =
            self.annotation().is_some() && self.game.is_human(self.game.mover(self.step() - 1));
        own_fault || self.review.position(self.step()).outcome().is_some()
    }

    /// A practice game from the step shown.
    pub fn play_on(&self) -> Box<Game> {
        let mut game = Box::new(self.game.clone());
        game.swap2 = None;
        game.clock = None;
        game.go_to(self.step() - usize::from(self.would_retry()));
        if let Seats::Friend { own } = game.seats {
            game.seats = Seats::Computer {
                human: own,
                strength: Strength::default(),
            };
        }
        game.conduct = Conduct {
            used_undo: true,
            practice: true,
            ..game.conduct
        };
        game
    }

    pub fn wanted(&self) -> Option<Job> {
        (!self.review.is_complete()).then(|| Job::Review(Review::of(&self.game)))
    }

    pub fn receive(&mut self, reply: Reply) {
        if let Reply::Review(review) = reply {
            self.review = review;
        }
    }
}
