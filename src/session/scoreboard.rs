//! The score of each game since the program started, and who the two players at one keyboard are.

use std::collections::HashMap;

use crate::game::{Game, Seats};
use crate::rules::{GameKind, Mark, Outcome};
use crate::store::Tally;

pub(super) struct Scoreboard {
    /// By the game, and whether two people play it. It is the player's score, or the first friend's.
    scores: HashMap<(GameKind, bool), Tally>,
    /// The mark with which the first friend began.
    first_friend: Mark,
    /// The first friend's name, and the second's.
    names: [String; 2],
}

fn key(game: &Game) -> (GameKind, bool) {
    (game.kind(), game.seats == Seats::TwoPlayers)
}

impl Scoreboard {
    /// The players of a game that is carried on keep their names.
    pub fn new(game: &Game) -> Self {
        let mut board = Self {
            scores: HashMap::new(),
            first_friend: Mark::X,
            names: Default::default(),
        };
        board.remember_names(game);
        board
    }

    pub fn score(&self, game: &Game) -> Tally {
        self.scores.get(&key(game)).copied().unwrap_or_default()
    }

    pub fn add(&mut self, game: &Game, outcome: Outcome) {
        let own = match game.seats {
            Seats::Computer { human, .. } => human,
            Seats::TwoPlayers | Seats::Friend { .. } => self.first_friend(game),
        };
        self.scores.entry(key(game)).or_default().add(outcome, own);
    }

    pub fn first_friend(&self, game: &Game) -> Mark {
        if game.is_swapped() {
            self.first_friend.other()
        } else {
            self.first_friend
        }
    }

    pub fn remember_names(&mut self, game: &Game) {
        let first = self.first_friend(game);
        self.names = [first, first.other()].map(|mark| game.names[mark as usize].clone());
    }

    /// A new game for the two friends, who change marks once they have finished one.
    pub fn seat_friends(&mut self, kind: GameKind, last: &Game) -> Game {
        if last.seats == Seats::TwoPlayers && last.is_over() {
            self.first_friend = self.first_friend.other();
        }
        let mut game = Game::new(kind, Seats::TwoPlayers);
        game.names.clone_from(&self.names);
        game.names.rotate_left(self.first_friend as usize);
        game
    }
}
