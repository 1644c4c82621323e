//! The computer's turn in a game: what it is asked, and what comes of its answer.

use std::time::Duration;

use super::Job;
use crate::engine::Level;
use crate::game::Game;
use crate::game::swap2::Decision;
use crate::rules::{Cell, Mark};

/// What the computer does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Moves(Cell),
    /// In swap2: X, O and X.
    Opens([Cell; 3]),
    Takes(Mark),
}

impl Deed {
    /// Returns whether it fitted the game.
    pub(super) fn carry_out(self, game: &mut Game) -> bool {
        match self {
            Self::Moves(cell) => game.play(cell).is_ok(),
            Self::Opens(cells) => {
                game.cut_to(0);
                cells.into_iter().all(|cell| game.play(cell).is_ok())
            }
            Self::Takes(mark) => game.decide(Decision::Take(mark)),
        }
    }
}

/// With the number of the move, `game_seed` fixes the answer however often it is asked.
pub(super) fn job(game: &Game, level: Level, game_seed: u64, time: Option<Duration>) -> Job {
    let position = game.position().clone();
    let seed = game_seed.wrapping_add((game.played().len() as u64) << 32);
    match game.stage() {
        None => Job::Move {
            position,
            level,
            seed,
            time,
        },
        Some(stage) if stage.decisions().is_empty() => Job::Opening {
            kind: game.kind(),
            seed,
            time,
        },
        Some(_) => Job::Side { position, time },
    }
}
