//! What a player does in a game. The screen and the plain mode both turn their input into this, and
//! a local game and one with a friend both carry it out.

use crate::game::series::{Act, Offer};
use crate::game::swap2::Decision;
use crate::rules::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerAction {
    Place(Cell),
    Decide(Decision),
    Undo,
    Resign,
}

impl From<PlayerAction> for Act {
    fn from(action: PlayerAction) -> Self {
        match action {
            PlayerAction::Place(cell) => Self::Move(cell),
            PlayerAction::Decide(decision) => Self::Decide(decision),
            PlayerAction::Undo => Self::Offer(Offer::TakeBack),
            PlayerAction::Resign => Self::Resign,
        }
    }
}
