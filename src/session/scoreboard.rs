//! The score of each game since the program started, and who the two players at one keyboard are.

use std::collections::HashMap;

use crate::game::{Game, Seats, Slot};
use crate::rules::{GameKind, Mark, Outcome};
use crate::store::Tally;

pub(super) struct Scoreboard {
    /// The player's score, or the first friend's.
    scores: HashMap<Slot, Tally>,
    /// The mark with which the first friend began.
    player_one: Mark,
    /// The first friend's name, and the second's.
    names: [String; 2],
}

impl Scoreboard {
    /// The players of a game that is carried on keep their names.
    pub fn new(game: &Game) -> Self {
        let mut board = Self {
            scores: HashMap::new(),
            player_one: Mark::X,
            names: Default::default(),
        };
        board.remember_names(game);
        board
    }

    pub fn score(&self, game: &Game) -> Tally {
        self.scores.get(&game.slot()).copied().unwrap_or_default()
    }

    pub fn add(&mut self, game: &Game, outcome: Outcome) {
        let own = match game.seats {
            Seats::Computer { human, .. } => human,
            Seats::TwoPlayers | Seats::Friend { .. } => self.player_one(game),
        };
        self.scores
            .entry(game.slot())
            .or_default()
            .add(outcome, own);
    }

    pub fn player_one(&self, game: &Game) -> Mark {
        if game.is_swapped() {
            self.player_one.other()
        } else {
            self.player_one
        }
    }

    pub fn remember_names(&mut self, game: &Game) {
        let first = self.player_one(game);
        self.names = [first, first.other()].map(|mark| game.names[mark as usize].clone());
    }

    /// A new game for the two friends, who change marks once they have finished one.
    pub fn seat_friends(&mut self, kind: GameKind, last: &Game) -> Game {
        if last.seats == Seats::TwoPlayers && last.is_over() {
            self.player_one = self.player_one.other();
        }
        let mut game = Game::new(kind, Seats::TwoPlayers);
        game.names.clone_from(&self.names);
        game.names.rotate_left(self.player_one as usize);
        game
    }
}
