//! The score against the computer since the program started, and who the two players at one keyboard
//! are, whose score the statistics keep.

use std::collections::HashMap;

use crate::game::{Game, Seats};
use crate::rules::{GameKind, Mark, Outcome, notation};
use crate::store::{MAX_NAME_LENGTH, Pair, Stats, Tally};

pub(super) struct Scoreboard {
    scores: HashMap<GameKind, Tally>,
    /// The mark with which the first friend began.
    player_one: Mark,
    /// The first friend's name, and the second's.
    names: [String; 2],
}

pub(super) fn fit_name(name: &str) -> String {
    let letters = name
        .trim()
        .chars()
        .filter(|&c| !notation::steers_a_terminal(c));
    String::from_iter(letters.take(MAX_NAME_LENGTH))
        .trim_end()
        .into()
}

impl Scoreboard {
    /// The players of a game that is carried on keep their names, and otherwise the last two who played do.
    pub fn new(game: &Game, stats: &Stats) -> Self {
        let mut board = Self {
            scores: HashMap::new(),
            player_one: Mark::X,
            names: Default::default(),
        };
        if game.seats == Seats::TwoPlayers && game.has_begun() {
            board.remember_names(game);
        } else if let Some(pair) = stats.pairs.first() {
            board.names = pair.names.each_ref().map(|name| fit_name(name));
        }
        board
    }

    /// The player's score, or the first friend's.
    pub fn score(&self, game: &Game, stats: &Stats) -> Tally {
        match game.seats {
            Seats::TwoPlayers => stats.score_of(game.kind(), &self.names_in(game)),
            _ => self.scores.get(&game.kind()).copied().unwrap_or_default(),
        }
    }

    /// A result of two players is returned, for the statistics.
    pub fn add(&mut self, game: &Game, outcome: Outcome) -> Option<Pair> {
        if let Seats::Computer { human, .. } = game.seats {
            self.scores
                .entry(game.kind())
                .or_default()
                .add(outcome, human);
            return None;
        }
        let mut tally = Tally::default();
        tally.add(outcome, self.player_one(game));
        Some(Pair {
            game: game.kind(),
            names: self.names_in(game),
            tally,
        })
    }

    pub fn player_one(&self, game: &Game) -> Mark {
        if game.is_swapped() {
            self.player_one.other()
        } else {
            self.player_one
        }
    }

    pub fn remember_names(&mut self, game: &Game) {
        self.names = self.names_in(game);
    }

    fn names_in(&self, game: &Game) -> [String; 2] {
        let first = self.player_one(game);
        [first, first.other()].map(|mark| game.names[mark as usize].clone())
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
