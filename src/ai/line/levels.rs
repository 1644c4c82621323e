//! How the computer chooses on 3×3, and on other small boards. Each level lists the moves that it would
//! be equally content with, and [`crate::ai::choose_move`] picks one of them at random.
//!
//! On 3×3, [`easy`] plays anywhere, and [`medium`] first wins or blocks. [`hard`] adds the rules of thumb
//! that a person learns. Master, in `master.rs`, searches every game to its end and so never loses.

use crate::engine::search::{Goal, Searcher};
use crate::engine::{Budget, Limit};
use crate::rules::{Cell, Mark, Position};

/// The work that hard does for a move off the classic board.
const HARD_NODES: u64 = 4000;
const HARD_DEPTH: u32 = 3;
/// Hard varies its play among moves whose scores are this close.
const HARD_MARGIN: i32 = 15;
/// In the first moves, scores this close count as equal.
pub const OPENING_MARGIN: i32 = 20;

/// For X's lines and for O's, the directions in which a player sees them.
pub type SeenDirections = [[bool; 4]; 2];

/// Any free cell; on a large board, one next to a mark.
pub fn easy(position: &Position) -> Vec<Cell> {
    let rules = position.rules();
    let anchors: Vec<Cell> = position.marks().map(|(cell, _)| cell).collect();
    let anchors = if anchors.is_empty() {
        vec![rules.grid().centre()]
    } else {
        anchors
    };
    let is_near = |cell: &Cell| {
        rules.area() <= 25 || anchors.iter().any(|anchor| anchor.distance(*cell) <= 1)
    };
    let near: Vec<Cell> = position.legal_moves().filter(is_near).collect();
    if near.is_empty() {
        position.legal_moves().collect()
    } else {
        near
    }
}

pub fn medium(position: &Position) -> Vec<Cell> {
    let urgent = urgent(position);
    if !urgent.is_empty() {
        urgent
    } else if position.rules().grid().is_classic() {
        easy(position)
    } else {
        line_building(position, [[true; 4]; 2])
    }
}

/// Medium's moves for a player who notices lines only in the `seen` directions.
pub fn builder(position: &Position, seen: SeenDirections) -> Vec<Cell> {
    let is_seen = |cell, mark: Mark| {
        position
            .lines_completed(cell, mark)
            .any(|line| seen[mark as usize][line.direction])
    };
    let own = position.to_move();
    let wins: Vec<Cell> = position
        .winning_cells(own)
        .filter(|&cell| is_seen(cell, own))
        .collect();
    let blocks: Vec<Cell> = position
        .blocks()
        .filter(|&cell| is_seen(cell, own.other()))
        .collect();
    [wins, blocks]
        .into_iter()
        .find(|cells| !cells.is_empty())
        .unwrap_or_else(|| line_building(position, seen))
}

pub fn hard(position: &Position, budget: &Budget) -> Vec<Cell> {
    if let Some(&cell) = urgent(position).first() {
        return vec![cell];
    }
    if position.rules().grid().is_classic() {
        return textbook(position);
    }
    shallow_search(position, HARD_DEPTH, &[], budget)
}

/// A short search. It is a fresh one on one thread, so that it depends on the position alone.
pub fn shallow_search(
    position: &Position,
    depth: u32,
    without: &[Cell],
    budget: &Budget,
) -> Vec<Cell> {
    let budget = budget.with_limit(Limit::Nodes(HARD_NODES)).with_threads(1);
    let goal = Goal {
        multi_pv: 3,
        depth,
        without,
        ..Goal::BEST
    };
    near_best(
        &Searcher::default().search(position, goal, &budget).lines,
        HARD_MARGIN,
    )
}

/// The moves within `margin` of the first; just the first if it is a forced win.
pub fn near_best(lines: &[(Cell, i32)], margin: i32) -> Vec<Cell> {
    let best = lines.first().map_or(0, |&(_, score)| score);
    let margin = if best.abs() > crate::engine::score::DECISIVE {
        0
    } else {
        margin
    };
    lines
        .iter()
        .filter(|&&(_, score)| score >= best - margin)
        .map(|&(cell, _)| cell)
        .collect()
}

/// The moves that win, or else those that block.
pub fn urgent(position: &Position) -> Vec<Cell> {
    let mover = position.to_move();
    let wins: Vec<Cell> = position.winning_cells(mover).collect();
    if wins.is_empty() {
        position.blocks().collect()
    } else {
        wins
    }
}

/// The centre, else the first corner, else any edge. A fork beats it, and is meant to.
fn textbook(position: &Position) -> Vec<Cell> {
    let centre_then_corners =
        [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2)].map(|(row, col)| Cell::at(row, col));
    let first_free = centre_then_corners
        .into_iter()
        .find(|&cell| position.mark_at(cell).is_none());
    first_free.map_or_else(|| easy(position), |cell| vec![cell])
}

/// Lengthens its own lines and crowds the opponent's, one line at a time: it sees no fork coming.
fn line_building(position: &Position, seen: SeenDirections) -> Vec<Cell> {
    let rules = position.rules();
    let longest = |mark: Mark| {
        let mut longest = vec![0; rules.area()];
        for line in position
            .open_lines(mark)
            .filter(|line| seen[mark as usize][line.direction])
        {
            let marks = line
                .cells()
                .filter(|&cell| position.mark_at(cell).is_some())
                .count();
            for cell in line.cells() {
                longest[rules.index(cell)] = marks.max(longest[rules.index(cell)])
            }
        }
        longest
    };
    let own = longest(position.to_move());
    let other = longest(position.to_move().other());
    let appeal = |&cell: &Cell| own[rules.index(cell)].max(other[rules.index(cell)]);
    let mut cells = easy(position);
    let best = cells.iter().map(appeal).max();
    cells.retain(|cell| Some(appeal(cell)) == best);
    cells
}
