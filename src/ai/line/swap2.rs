//! The computer's part in swap2. The work is counted in nodes, so that a seed repeats it.

use crate::engine::search::{Goal, Searcher};
use crate::engine::{Budget, Limit, Rng, pick};
use crate::rules::{Cell, Mark, Position, Ruleset};

/// How many openings each round judges, and with how many nodes each. The most level go on.
const ROUNDS: [(usize, u64); 3] = [(36, 3000), (8, 25_000), (3, 100_000)];
const CHOICE_NODES: u64 = 500_000;
/// The other two marks lie within this many steps of the first.
const SPREAD: usize = 3;

/// X, O and X, after which neither side seems better. A stop ends the choosing early.
pub fn level_opening(rules: Ruleset, rng: &mut Rng, budget: &Budget) -> [Cell; 3] {
    let mut searcher = Searcher::default();
    let mut openings: Vec<[Cell; 3]> = (0..ROUNDS[0].0).map(|_| any_opening(rules, rng)).collect();
    for (count, nodes) in ROUNDS {
        let mut judged = Vec::new();
        for &opening in openings.iter().take(count) {
            let position = opening
                .iter()
                .fold(Position::new(rules), |position, &cell| position.after(cell));
            let lead = lead(&mut searcher, &position, nodes, budget);
            if budget.stop.is_raised() {
                break;
            }
            judged.push((lead.abs(), opening));
        }
        judged.sort_by_key(|&(lead, _)| lead);
        if !judged.is_empty() {
            openings = judged.into_iter().map(|(_, opening)| opening).collect();
        }
    }
    openings[0]
}

pub fn better_side(position: &Position, budget: &Budget) -> Mark {
    if lead(&mut Searcher::default(), position, CHOICE_NODES, budget) >= 0 {
        position.to_move()
    } else {
        position.to_move().other()
    }
}

/// The search's score for the side to move.
fn lead(searcher: &mut Searcher, position: &Position, nodes: u64, budget: &Budget) -> i32 {
    let budget = budget.with_limit(Limit::Nodes(nodes)).with_threads(1);
    let result = searcher.search(position, Goal::BEST, &budget);
    result.lines.first().map_or(0, |&(_, score)| score)
}

/// Near the centre X is nearly always well ahead, so the first mark may be anywhere off the edge.
fn any_opening(rules: Ruleset, rng: &mut Rng) -> [Cell; 3] {
    let is_inland = |cell: &Cell| {
        (1..rules.rows() - 1).contains(&cell.row()) && (1..rules.cols() - 1).contains(&cell.col())
    };
    let mut cells: Vec<Cell> = rules.cells().filter(is_inland).collect();
    [(); 3].map(|()| {
        let chosen = pick(&cells, rng).unwrap_or(rules.grid().centre());
        cells.retain(|&cell| (1..=SPREAD).contains(&cell.distance(chosen)));
        chosen
    })
}
