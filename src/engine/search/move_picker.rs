//! The moves of every node on the path, handed out best first.

use super::history::History;
use crate::engine::board::{Board, Cells};

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: usize,
    /// How many moves came before it at this node.
    pub rank: usize,
    /// How far its policy score falls short of the best move's.
    pub shortfall: i32,
}

pub struct MoveStack {
    /// Each move has its policy score in the high bits and its cell in the low, so the greatest
    /// number is the best move.
    packed: Vec<i32>,
}

/// One node's progress through its moves.
pub struct MovePicker {
    start: usize,
    /// The table's move, tried before the others are even listed.
    tt_move: Option<usize>,
    unlisted: Cells,
    best_policy: i32,
    rank: usize,
    ply: usize,
}

impl MoveStack {
    pub fn new(capacity: usize) -> Self {
        Self {
            packed: Vec::with_capacity(capacity),
        }
    }

    pub fn open(&self, moves: Cells, tt_move: Option<usize>, ply: usize) -> MovePicker {
        let tt_move = tt_move.filter(|&cell| cell < 64 * moves.0.len() && moves.contains(cell));
        let unlisted = tt_move.map_or(moves, |cell| moves.without(cell));
        MovePicker {
            start: self.packed.len(),
            tt_move,
            unlisted,
            best_policy: i32::MIN,
            rank: 0,
            ply,
        }
    }

    #[inline]
    pub fn next(
        &mut self,
        picker: &mut MovePicker,
        board: &Board,
        history: &History,
    ) -> Option<Move> {
        loop {
            let next = self.next_of_any(picker, board, history)?;
            if !board.is_forbidden(board.side(), next.cell) {
                picker.rank += 1;
                return Some(next);
            }
        }
    }

    #[inline]
    fn next_of_any(
        &mut self,
        picker: &mut MovePicker,
        board: &Board,
        history: &History,
    ) -> Option<Move> {
        let rank = picker.rank;
        if let Some(cell) = picker.tt_move.take() {
            picker.best_policy = board.policy(cell);
            return Some(Move {
                cell,
                rank,
                shortfall: 0,
            });
        }
        if rank < 2 && !picker.unlisted.is_empty() {
            self.list(picker, board, history);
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

    fn list(&mut self, picker: &mut MovePicker, board: &Board, history: &History) {
        let bonus = history.bonuses(board, picker.ply);
        let cells = std::mem::replace(&mut picker.unlisted, Cells::EMPTY).iter();
        self.packed
            .extend(cells.map(|cell| (board.policy(cell) + bonus(cell)) << 16 | cell as i32));
    }

    pub fn close(&mut self, picker: &MovePicker) {
        self.packed.truncate(picker.start);
    }
}
