//! The computer's move.

use std::time::Duration;

use rand::RngExt;

use crate::engine::search::SearchResult;
use crate::engine::{Budget, Engine, Level, Rng, Strength, pick, solver};
use crate::rules::{Cell, State};

/// Master's time for a move, unless it is given another.
pub const MASTER_TIME: Duration = Duration::from_secs(1);

/// How one game's computer plays a position that is not over.
pub trait Opponent {
    /// The moves among which a level chooses at random.
    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell>;

    /// The same for a strength. Only a game with steps between its levels leaves anything to chance here.
    fn candidates_at(
        &self,
        engine: &mut Engine,
        strength: Strength,
        _rng: &mut Rng,
        budget: &Budget,
    ) -> Vec<Cell> {
        self.candidates(engine, strength.level(), budget)
    }
}

pub fn opponent(state: &State) -> &dyn Opponent {
    match state {
        State::Line(position) => position,
        State::Misere(position) => position,
        State::ThreeMarks(position) => position,
        State::Ultimate(position) => position,
    }
}

/// The computer's move, in any game and at any strength; none when the game is over.
///
/// The full screen, the plain mode, `noughts move` and the Gomocup protocol all ask here. Only
/// master's move depends on the budget's limit, so below master a seed repeats a game.
pub fn choose_move(
    engine: &mut Engine,
    state: &State,
    strength: Strength,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Cell> {
    if state.outcome().is_some() {
        return None;
    }
    engine.last_search = SearchResult::default();
    let candidates = opponent(state).candidates_at(engine, strength, rng, budget);
    pick(&candidates, rng)
}

/// True with a chance of `in_a_hundred` percent.
pub(super) fn happens(in_a_hundred: u32, rng: &mut Rng) -> bool {
    rng.random_range(0..100) < in_a_hundred
}

/// The move that a person would make, used when every move has the same value.
pub fn natural_move(state: &State) -> Option<Cell> {
    match state {
        State::Line(position) => solver::natural_move(position),
        _ => state.legal_moves().next(),
    }
}
