//! How hopeful each move looks before it is searched. No proof depends on these numbers, which were
//! tuned to need the fewest nodes on published problems, other than those of the benchmark.

use super::tree::{Edge, Numbers};
use crate::engine::board::{Board, Cells, Scored, Shape};

/// The initial proof number of a move that looks neither easy nor hard.
const UNIT: f32 = 64.0;
/// A greater evaluation says no more.
const MAX_LEAD: i32 = 1100;
/// How many attacks are listed at first. Most positions need no more.
const FIRST_ATTACKS: usize = 6;
/// What is added to the policy score of an attack that has won in a position like this one.
const FAVOURITE_BONUS: i32 = 200;
/// What is taken off the policy score of a four in defence, which seldom does more than put the threat off.
const DELAYING_FOUR: i32 = 180;

/// The logarithm of an initial proof or disproof number, as a linear function of the mover's
/// evaluation and of how far the move's appeal falls short of the best move's.
struct Estimate {
    base: f32,
    per_lead: f32,
    per_shortfall: f32,
}

impl Estimate {
    const fn new(base: f32, per_lead: f32, per_shortfall: f32) -> Self {
        Self {
            base,
            per_lead,
            per_shortfall,
        }
    }

    fn number(&self, lead: i32, shortfall: i32) -> u32 {
        let logarithm =
            self.base + self.per_lead * lead as f32 + self.per_shortfall * shortfall as f32;
        (UNIT * libm::expf(logarithm.min(9.0))) as u32 + 1
    }
}

/// For the move's success, and for its failure.
const ATTACK: [Estimate; 2] = [
    Estimate::new(0.0, -0.00235, 0.0041),
    Estimate::new(0.0, 0.003, -0.0057),
];
const UNLISTED_ATTACKS: [Estimate; 2] = [
    Estimate::new(0.0, -0.00235, 0.0041),
    Estimate::new(-2.8, 0.003, -0.0057),
];
const DEFENCE: [Estimate; 2] = [
    Estimate::new(-2.2, -0.0028, 0.0175),
    Estimate::new(-1.8, 0.004, -0.0053),
];

fn edge(cell: usize, estimates: &[Estimate; 2], lead: i32, shortfall: i32) -> Edge {
    let [success, failure] = estimates
        .each_ref()
        .map(|estimate| estimate.number(lead, shortfall));
    Edge {
        numbers: Numbers { success, failure },
        cell: cell as u16,
        moves: 0,
    }
}

/// A forced move is searched at once, since the evaluation knows nothing of the position before it.
pub fn forced(cell: usize) -> Edge {
    Edge {
        numbers: Numbers::LEAST,
        cell: cell as u16,
        moves: 0,
    }
}

/// Adds the legal ones among the defences.
pub fn list_defences(board: &mut Board, defences: Cells, edges: &mut Vec<Edge>) {
    let own = board.side();
    let lead = board.evaluate().clamp(-MAX_LEAD, MAX_LEAD);
    let fours = board.fours(own);
    let appeal = |(cell, policy)| {
        (
            cell,
            policy
                - if fours.contains(cell) {
                    DELAYING_FOUR
                } else {
                    0
                },
        )
    };
    let mut scored = Vec::new();
    board.policies(defences, &mut scored);
    let appeals = || scored.iter().map(|scored| appeal(scored.unpack()));
    let best = appeals().map(|(_, appeal)| appeal).max().unwrap_or(0);
    let legal = appeals().filter(|&(cell, _)| !board.is_forbidden(own, cell));
    edges.extend(legal.map(|(cell, appeal)| edge(cell, &DEFENCE, lead, best - appeal)));
}

/// What is taken off a move's policy score, the more doubtful it is that it is a threat at all;
/// none if it lies too far out to be one.
fn doubt_of_attack(board: &Board, near: &Cells, cell: usize) -> Option<i32> {
    let shapes = (0..4).map(|direction| board.shape(board.side(), cell, direction));
    Some(match shapes.max()? {
        Shape::Four => 18,
        Shape::Three | Shape::RoomyThree => 88,
        shape if shape > Shape::RoomyThree => 0,
        shape if shape >= Shape::Two => 190,
        _ if near.contains(cell) => 230,
        _ => return None,
    })
}

/// Adds the best of the attacks that are not `listed`, and one edge for all the rest. `favourite`
/// has won in a position like this one.
pub fn list_attacks(
    board: &mut Board,
    listed: Cells,
    favourite: Option<u16>,
    edges: &mut Vec<Edge>,
) {
    let lead = board.evaluate().clamp(-MAX_LEAD, MAX_LEAD);
    let near = board.candidates();
    let mut scored = Vec::new();
    board.policies(board.empty(), &mut scored);
    let with_cost = |scored: &Scored| {
        let (cell, policy) = scored.unpack();
        let bonus = if favourite == Some(cell as u16) {
            FAVOURITE_BONUS
        } else {
            0
        };
        Some((doubt_of_attack(board, &near, cell)? - policy - bonus, cell))
    };
    let mut attacks: Vec<(i32, usize)> = scored.iter().filter_map(with_cost).collect();
    let least = attacks.iter().min().map_or(0, |&(cost, _)| cost);
    attacks.retain(|&(_, cell)| !listed.contains(cell) && !board.is_forbidden(board.side(), cell));
    let count = FIRST_ATTACKS + 2 * listed.len();
    let next = (attacks.len() > count).then(|| *attacks.select_nth_unstable(count).1);
    attacks.truncate(count);
    attacks.sort_unstable();
    edges.extend(
        attacks
            .into_iter()
            .map(|(cost, cell)| edge(cell, &ATTACK, lead, cost - least)),
    );
    edges.extend(
        next.map(|(cost, _)| edge(Edge::UNLISTED.into(), &UNLISTED_ATTACKS, lead, cost - least)),
    );
}
