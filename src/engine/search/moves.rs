//! The moves of every node on the path, handed out best first.

use crate::engine::board::{Board, Cells, SLOTS};

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: usize,
    /// How many moves came before it at this node.
    pub rank: usize,
    /// How far its policy score falls short of the best move's.
    pub shortfall: i32,
}

pub struct MoveStack {
    /// Each move as its policy score above its cell, so that the greatest number is the best move.
    packed: Vec<i32>,
    /// For each side and cell, how often playing there has lately been best.
    history: [[i16; SLOTS]; 2],
}

/// One node's progress through its moves.
pub struct Picker {
    start: usize,
    /// The table's move, tried before the others are even listed.
    favourite: Option<usize>,
    unlisted: Cells,
    best_policy: i32,
    rank: usize,
}

impl MoveStack {
    pub fn new(capacity: usize) -> Self {
        Self {
            packed: Vec::with_capacity(capacity),
            history: [[0; SLOTS]; 2],
        }
    }

    pub fn open(&self, moves: Cells, favourite: Option<usize>) -> Picker {
        let favourite = favourite.filter(|&cell| cell < 64 * moves.0.len() && moves.contains(cell));
        let unlisted = favourite.map_or(moves, |cell| moves.without(cell));
        Picker {
            start: self.packed.len(),
            favourite,
            unlisted,
            best_policy: i32::MIN,
            rank: 0,
        }
    }

    #[inline]
    pub fn next(&mut self, picker: &mut Picker, board: &Board) -> Option<Move> {
        let rank = picker.rank;
        picker.rank += 1;
        if let Some(cell) = picker.favourite.take() {
            picker.best_policy = board.policy(cell);
            return Some(Move {
                cell,
                rank,
                shortfall: 0,
            });
        }
        if rank < 2 {
            let history = &self.history[board.side()];
            let unlisted = std::mem::replace(&mut picker.unlisted, Cells::EMPTY);
            self.packed.extend(unlisted.iter().map(|cell| {
                (board.policy(cell) + i32::from(history[cell % SLOTS] >> 4)) << 16 | cell as i32
            }));
        }
        // Most nodes want only a few moves, which makes a scan for each cheaper than a sort.
        let moves = &self.packed[picker.start..];
        let best = moves.iter().copied().max()?;
        let index = moves.iter().position(|&packed| packed == best)?;
        self.packed.swap_remove(picker.start + index);
        picker.best_policy = picker.best_policy.max(best >> 16);
        Some(Move {
            cell: best as usize & 0xffff,
            rank,
            shortfall: picker.best_policy - (best >> 16),
        })
    }

    pub fn close(&mut self, picker: &Picker) {
        self.packed.truncate(picker.start);
    }

    /// Moves a cell's history towards ±1024 by `bonus` of the way in 1024.
    pub fn remember(&mut self, side: usize, cell: usize, bonus: i32) {
        let entry = &mut self.history[side][cell % SLOTS];
        *entry += (bonus - i32::from(*entry) * bonus.abs() / 1024) as i16;
    }
}
