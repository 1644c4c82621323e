//! The rules that the lessons on the classic game teach. Whoever follows the first that applies
//! never loses, whichever of its moves they take.

use crate::ai::forks;
use crate::rules::{Cell, Position, Ruleset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Win,
    Block,
    Centre,
    Fork,
    /// With the centre between the opponent's only two marks, in corners, take an edge.
    OppositeCorners,
    /// Take a cell at which the opponent could fork, and of those a corner.
    StopFork,
    /// Take a corner, or any cell if no corner is free.
    Corner,
}

const CENTRE: Cell = Ruleset::CLASSIC.grid().centre();

fn is_corner(cell: Cell) -> bool {
    cell.row() != 1 && cell.col() != 1
}

/// The corners among the cells, or all of them if there is none.
fn corners_first(mut cells: Vec<Cell>) -> Vec<Cell> {
    if cells.iter().any(|&cell| is_corner(cell)) {
        cells.retain(|&cell| is_corner(cell));
    }
    cells
}

impl Rule {
    /// In the order in which they are tried.
    pub const ALL: [Self; 7] = [
        Self::Win,
        Self::Block,
        Self::Centre,
        Self::Fork,
        Self::OppositeCorners,
        Self::StopFork,
        Self::Corner,
    ];

    /// The first rule that applies in a classic game, with every move that it allows.
    pub fn first(position: &Position) -> Option<(Self, Vec<Cell>)> {
        if position.rules() != Ruleset::CLASSIC {
            return None;
        }
        let rules = Self::ALL.iter();
        rules
            .map(|&rule| (rule, rule.moves(position)))
            .find(|(_, moves)| !moves.is_empty())
    }

    pub fn moves(self, position: &Position) -> Vec<Cell> {
        let own = position.to_move();
        let free = position.legal_moves();
        let fork_cells = |mark| {
            forks(position, mark)
                .into_iter()
                .map(|(cell, _)| cell)
                .collect()
        };
        match self {
            Self::Win => position.winning_cells(own).collect(),
            Self::Block => position.winning_cells(own.other()).collect(),
            Self::Centre => free.filter(|&cell| cell == CENTRE).collect(),
            Self::Fork => fork_cells(own),
            Self::OppositeCorners => {
                let others = position.marks().filter(|&(_, mark)| mark != own);
                let others: Vec<Cell> = others.map(|(cell, _)| cell).collect();
                let is_trap = matches!(others[..], [a, b]
                    if is_corner(a) && b == Cell::at(2 - a.row(), 2 - a.col()));
                free.filter(|&cell| is_trap && !is_corner(cell)).collect()
            }
            Self::StopFork => corners_first(fork_cells(own.other())),
            Self::Corner => corners_first(free.collect()),
        }
    }
}
