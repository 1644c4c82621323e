//! The ten strengths of a large board. A weak one plays a sensible move in a position that it has
//! not wholly seen. Each below the top does a fixed amount of work, so that a seed repeats a game.

use super::levels::{self, SeenDirections};
use crate::ai::Opponent;
use crate::ai::opponent::happens;
use crate::engine::search::{Goal, Searcher};
use crate::engine::{Budget, Engine, Limit, Rng, Strength, pick};
use crate::rules::{Cell, Play, Position};

enum Handicap {
    /// Plays as medium, but misses each side's lines in each direction with a chance of `overlooks` percent.
    Builds { overlooks: u32 },
    /// Searches to `depth`. On `overlooks` percent of moves it misses the opponent's three, and on
    /// `hurries` percent it looks no further than medium.
    Shallow {
        depth: u32,
        overlooks: u32,
        hurries: u32,
    },
    /// A search of so many nodes.
    FixedNodes { nodes: u64 },
}

/// None for a strength that is just its named level. Change a number only if a match supports it.
fn handicap(strength: Strength) -> Option<Handicap> {
    Some(match strength.number() {
        1 => Handicap::Builds { overlooks: 70 },
        2 => Handicap::Builds { overlooks: 30 },
        4 => Handicap::Shallow {
            depth: 1,
            overlooks: 80,
            hurries: 55,
        },
        5 => Handicap::Shallow {
            depth: 3,
            overlooks: 42,
            hurries: 0,
        },
        6 => Handicap::Shallow {
            depth: 3,
            overlooks: 0,
            hurries: 0,
        },
        7 => Handicap::FixedNodes { nodes: 2200 },
        8 => Handicap::FixedNodes { nodes: 10_000 },
        9 => Handicap::FixedNodes { nodes: 110_000 },
        _ => return None,
    })
}

/// The moves among which a strength chooses at random, in a game that is not over.
pub fn candidates(
    engine: &mut Engine,
    position: &Position,
    strength: Strength,
    rng: &mut Rng,
    budget: &Budget,
) -> Vec<Cell> {
    match handicap(strength) {
        None => position.candidates(engine, strength.level(), budget),
        Some(Handicap::Builds { overlooks }) => {
            let seen: SeenDirections =
                [[(); 4]; 2].map(|side| side.map(|()| !happens(overlooks, rng)));
            levels::builder(position, seen)
        }
        Some(_) if !levels::urgent(position).is_empty() => levels::urgent(position),
        Some(_) if position.move_count() == 0 => vec![position.rules().grid().centre()],
        // So short a search would answer a lone mark from afar, and always alike.
        Some(Handicap::Shallow { .. }) if position.move_count() < 3 => levels::medium(position),
        Some(Handicap::Shallow { hurries, .. }) if happens(hurries, rng) => {
            levels::medium(position)
        }
        Some(Handicap::Shallow {
            depth, overlooks, ..
        }) => {
            let oversight =
                happens(overlooks, rng).then(|| overlooking(position, depth, rng, budget));
            oversight
                .flatten()
                .unwrap_or_else(|| levels::shallow_search(position, depth, &[], budget))
        }
        Some(Handicap::FixedNodes { nodes }) => {
            let budget = budget.with_limit(Limit::Nodes(nodes)).with_threads(1);
            let result = Searcher::default().search(position, Goal::for_play(position), &budget);
            levels::near_best(&result.lines, levels::OPENING_MARGIN)
        }
    }
}

/// The moves that a search picks once one mark of an opponent's three is hidden from it.
fn overlooking(
    position: &Position,
    depth: u32,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Vec<Cell>> {
    let is_taken = |cell: &Cell| position.mark_at(*cell).is_some();
    let threes = position
        .open_lines(position.to_move().other())
        .filter(|line| line.cells().filter(is_taken).count() + 2 == line.len);
    let marks: Vec<Cell> = threes
        .flat_map(|line| line.cells().filter(is_taken))
        .collect();
    let missed = pick(&marks, rng)?;
    let seen: Vec<_> = position
        .marks()
        .filter(|&(cell, _)| cell != missed)
        .collect();
    let imagined = Position::set_up(position.rules(), &seen, position.to_move()).ok()?;
    let mut moves = levels::shallow_search(&imagined, depth, &[missed], budget);
    moves.retain(|&cell| Play::check(position, cell).is_ok());
    (!moves.is_empty()).then_some(moves)
}
