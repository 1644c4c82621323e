//! The levels below master. Each lists the moves that it would be equally content with.

use super::search::{Goal, Searcher};
use super::{Budget, Limit};
use crate::rules::{Cell, Mark, Position};

/// The work that hard does for a move off the classic board.
const HARD_NODES: u64 = 4000;
const HARD_GOAL: Goal = Goal {
    lines: 3,
    depth: 3,
    without: None,
};
/// Hard varies its play among moves whose scores are this close.
const HARD_MARGIN: i32 = 15;

/// Any free cell; on a large board, one next to a mark.
pub fn easy(position: &Position) -> Vec<Cell> {
    let rules = position.rules();
    let anchors: Vec<Cell> = position.marks().map(|(cell, _)| cell).collect();
    let anchors = if anchors.is_empty() {
        vec![rules.centre()]
    } else {
        anchors
    };
    let is_near = |cell: &Cell| {
        rules.area() <= 25 || anchors.iter().any(|anchor| anchor.distance(*cell) <= 1)
    };
    position.legal_moves().filter(is_near).collect()
}

pub fn medium(position: &Position) -> Vec<Cell> {
    let urgent = urgent(position);
    if !urgent.is_empty() {
        urgent
    } else if position.rules().is_classic() {
        easy(position)
    } else {
        line_building(position)
    }
}

pub fn hard(position: &Position, budget: &Budget) -> Vec<Cell> {
    if let Some(&cell) = urgent(position).first() {
        return vec![cell];
    }
    if position.rules().is_classic() {
        return textbook(position);
    }
    // A fresh searcher on one thread, so that the move depends on the position alone.
    let budget = budget.with_limit(Limit::Nodes(HARD_NODES)).with_threads(1);
    near_best(
        &Searcher::default()
            .search(position, HARD_GOAL, &budget)
            .lines,
        HARD_MARGIN,
    )
}

/// The moves within `margin` of the first; just the first if it is a forced win.
pub fn near_best(lines: &[(Cell, i32)], margin: i32) -> Vec<Cell> {
    let best = lines.first().map_or(0, |&(_, score)| score);
    let margin = if best.abs() > super::search::score::DECISIVE {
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
        position.winning_cells(mover.other()).collect()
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
fn line_building(position: &Position) -> Vec<Cell> {
    let rules = position.rules();
    let longest = |mark: Mark| {
        let mut longest = vec![0; rules.area()];
        for line in position.open_lines(mark) {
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
