//! Which game is on the board: beginning one, and going back to one that is unfinished.

use rand::RngExt;

use super::{Playing, Turn};
use crate::engine::Strength;
use crate::game::{Game, Seats, Slot};
use crate::rules::{GameKind, Mark};
use crate::session::timer::TurnTimer;
use crate::session::{Confirmation, Start};
use crate::store::{MarkChoice, Request};

/// Replacing a game of more moves than a classic one can have asks first.
const LONG_GAME: usize = 10;

impl Playing {
    /// The unfinished game that was last played or chosen.
    pub fn to_continue(&self) -> Option<&Game> {
        let on_board = self.game.is_in_progress().then_some(&self.game);
        on_board.or(self.shelf.first())
    }

    pub fn can_continue(&self) -> bool {
        self.to_continue().is_some()
    }

    /// Puts that game on the board.
    pub fn resume(&mut self) {
        if let Some(game) = self.to_continue() {
            self.bring_forward(game.kind());
        }
    }

    /// Puts the unfinished game of this kind on the board, if there is one.
    pub fn bring_forward(&mut self, kind: GameKind) {
        let is_there = self.game.is_in_progress() && self.game.kind() == kind;
        if !is_there && let Some(game) = self.shelf.take(|game| game.kind() == kind) {
            if game.seats == Seats::TwoPlayers {
                self.scoreboard.remember_names(&game);
            }
            self.put_on_board(game);
        }
    }

    /// Puts an unfinished game on the board if it can still earn this star. Returns whether there is one.
    pub fn resume_climb(&mut self, kind: GameKind, strength: Strength) -> bool {
        let can_earn_it = |game: &Game| {
            game.seats
                == Seats::Computer {
                    human: Mark::X,
                    strength,
                }
                && game.counted_level() == Some(strength)
                && game.scoring.counts()
                && !game.scoring.is_aided()
        };
        let slot = (kind, false);
        let is_there = self.in_progress(slot).is_some_and(can_earn_it);
        if is_there && let Some(game) = self.shelf.take(|game| game.slot() == slot) {
            self.put_on_board(game);
        }
        is_there
    }

    pub fn has_unfinished(&self, kind: GameKind) -> bool {
        [false, true]
            .into_iter()
            .any(|is_for_two| self.in_progress((kind, is_for_two)).is_some())
    }

    fn in_progress(&self, slot: Slot) -> Option<&Game> {
        let is_on_board = self.game.is_in_progress() && self.game.slot() == slot;
        is_on_board.then_some(&self.game).or(self.shelf.get(slot))
    }

    /// Whether the first move of this game will end an unfinished one.
    pub(in crate::session) fn will_replace_a_game(&self) -> bool {
        self.shelf.get(self.game.slot()).is_some()
    }

    /// Begins a game, unless the player must be asked first.
    pub fn start(&mut self, start: Start) -> Result<(), Confirmation> {
        let replaces = |slot| self.in_progress(slot);
        let is_long = |game: &Game| game.played().len() >= LONG_GAME;
        let is_worth_asking = match &start {
            Start::Given(_) => false,
            Start::New { kind, strength, .. } => {
                replaces((*kind, strength.is_none())).is_some_and(is_long)
            }
            Start::Again(_) => self.game.is_in_progress() && is_long(&self.game),
            Start::PlayOn(game) => replaces(game.slot()).is_some(),
        };
        if is_worth_asking {
            return Err(Confirmation(start));
        }
        self.begin(start);
        Ok(())
    }

    /// The player has answered yes.
    pub fn confirm(&mut self, question: Confirmation) {
        self.begin(question.0);
    }

    /// Begins a game without asking. An unfinished one in its slot is kept until the first move,
    /// unless it is the one that is being started again.
    pub fn begin(&mut self, start: Start) {
        let is_restart = matches!(start, Start::Again(_)) && self.game.has_begun();
        // A game by chat comes back a move longer each time, and is still the one game.
        let goes_on = matches!(&start, Start::Given(game) if self.has_earlier_stage_of(game));
        let game = match start {
            Start::New {
                kind,
                strength,
                side,
                conditions,
            } => self.seat(kind, strength, side).under(conditions),
            Start::Again(side) => match self.game.first_seats() {
                Seats::TwoPlayers => self.seat(self.game.kind(), None, side),
                Seats::Computer { strength, .. } if side == MarkChoice::Turns => {
                    self.seat(self.game.kind(), Some(strength), side)
                }
                seats => Game::new(self.game.kind(), seats),
            }
            .under(self.game.conditions()),
            Start::PlayOn(game) | Start::Given(game) => *game,
        };
        let slot = game.slot();
        self.put_on_board(game);
        if is_restart || goes_on {
            self.shelf.take(|game| game.slot() == slot);
        }
        if is_restart {
            self.to_store.push(Request::CloseGame(slot));
        }
        self.position_changed();
    }

    fn put_on_board(&mut self, game: Game) {
        let old = std::mem::replace(&mut self.game, game);
        if old.is_in_progress() {
            self.shelf.put(old);
        }
        self.game_seed = self.rng.random();
        self.shows_values = false;
        self.timer = TurnTimer::default();
        self.turn = Turn::default();
        self.warned_of = None;
    }

    fn has_earlier_stage_of(&self, game: &Game) -> bool {
        self.in_progress(game.slot()).is_some_and(|earlier| {
            game.seats == Seats::TwoPlayers
                && game.start() == earlier.start()
                && game.played().starts_with(earlier.played())
        })
    }

    /// A new game. Those who take turns to start change marks once they have finished a game.
    fn seat(&mut self, kind: GameKind, strength: Option<Strength>, side: MarkChoice) -> Game {
        let next = |mark: Mark| {
            if self.game.is_over() {
                mark.other()
            } else {
                mark
            }
        };
        let Some(strength) = strength else {
            return self.scoreboard.seat_friends(kind, &self.game);
        };
        let human = match (side, self.game.first_seats()) {
            (MarkChoice::O, _) => Mark::O,
            (MarkChoice::Turns, Seats::Computer { human, .. }) => next(human),
            _ => Mark::X,
        };
        Game::new(kind, Seats::Computer { human, strength })
    }
}
