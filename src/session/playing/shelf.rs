//! The unfinished games that are not on the board: at most one in each [`Slot`].

use crate::game::{Game, Slot};

/// The last played first.
#[derive(Default)]
pub(super) struct Shelf(pub Vec<Game>);

impl Shelf {
    pub fn put(&mut self, game: Game) {
        self.0.insert(0, game);
    }

    pub fn first(&self) -> Option<&Game> {
        self.0.first()
    }

    pub fn get(&self, slot: Slot) -> Option<&Game> {
        self.0.iter().find(|game| game.slot() == slot)
    }

    /// Takes out the last played of the games that are wanted.
    pub fn take(&mut self, is_wanted: impl Fn(&Game) -> bool) -> Option<Game> {
        let index = self.0.iter().position(is_wanted)?;
        Some(self.0.remove(index))
    }
}
