//! One line of play as it was recorded: with any pass, and with whatever came after a foul or a five.

use super::{Ending, Game};
use crate::rules::{Foul, GameKind, Move, Outcome, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub start: State,
    pub moves: Vec<Move>,
    /// A result that the board does not show, or that the record states against it.
    pub ending: Option<Ending>,
    /// How many first moves were meant to leave the game level.
    pub opening_length: usize,
}

impl Record {
    pub fn of(game: &Game) -> Self {
        Self {
            start: game.start().clone(),
            moves: game.played().iter().copied().map(Move::At).collect(),
            ending: game.ending(),
            opening_length: game.opening_length(),
        }
    }

    pub fn kind(&self) -> GameKind {
        self.start.kind()
    }

    /// The position after `count` moves, as the players saw it.
    pub fn position(&self, count: usize) -> State {
        let position = self.start.after_all(&self.moves[..count]);
        if count < self.moves.len() {
            position.with_foul_overlooked()
        } else {
            position
        }
    }

    /// The position after each move, with any foul still in force.
    pub fn positions(&self) -> impl Iterator<Item = State> {
        self.moves
            .iter()
            .scan(self.start.clone(), |position, &played| {
                position.follow(played).ok()?;
                Some(position.clone())
            })
    }

    /// For each move, the foul that it was, if play went on after it.
    pub fn overlooked_fouls(&self) -> Vec<Option<Foul>> {
        let fouls = self.positions().map(|position| Some(position.foul()?.1));
        let mut fouls: Vec<_> = fouls.collect();
        if let Some(last) = fouls.last_mut() {
            *last = None;
        }
        fouls
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let stated = self.ending.map(|ending| ending.outcome);
        stated.or_else(|| self.position(self.moves.len()).outcome())
    }
}
