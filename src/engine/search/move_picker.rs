//! The moves of every node on the path, handed out best first.

use super::history::History;
use crate::engine::board::{Board, Cells, Scored};

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: usize,
    /// How many moves came before it at this node.
    pub rank: usize,
    /// How far its policy score falls short of the best move's.
    pub shortfall: i32,
}

pub struct MoveStack {
    scored: Vec<Scored>,
}

/// One node's progress through its moves.
pub struct MovePicker {
    start: usize,
    /// The table's move, tried before the others are even listed.
    tt_move: Option<usize>,
    /// All of the moves, until they are listed.
    unlisted: Cells,
    /// The table's move once it has been handed out.
    tried: Option<usize>,
    best_policy: i32,
    rank: usize,
    ply: usize,
}

impl MoveStack {
    pub fn new(capacity: usize) -> Self {
        Self {
            scored: Vec::with_capacity(capacity),
        }
    }

    pub fn open(&self, moves: Cells, tt_move: Option<usize>, ply: usize) -> MovePicker {
        let tt_move = tt_move.filter(|&cell| cell < 64 * moves.0.len() && moves.contains(cell));
        MovePicker {
            start: self.scored.len(),
            tt_move,
            unlisted: moves,
            tried: None,
            best_policy: i32::MIN,
            rank: 0,
            ply,
        }
    }

    #[inline]
    pub fn next(
        &mut self,
        picker: &mut MovePicker,
        board: &mut Board,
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
        board: &mut Board,
        history: &History,
    ) -> Option<Move> {
        let rank = picker.rank;
        if let Some(cell) = picker.tt_move.take() {
            picker.tried = Some(cell);
            if picker.unlisted.without(cell).is_empty() {
                picker.unlisted = Cells::EMPTY;
            }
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
        let moves = &self.scored[picker.start..];
        let best = moves.iter().copied().max()?;
        let index = moves.iter().position(|&scored| scored == best)?;
        self.scored.swap_remove(picker.start + index);
        let (cell, policy) = best.unpack();
        picker.best_policy = picker.best_policy.max(policy);
        Some(Move {
            cell,
            rank,
            shortfall: picker.best_policy - policy,
        })
    }

    fn list(&mut self, picker: &mut MovePicker, board: &mut Board, history: &History) {
        let cells = std::mem::replace(&mut picker.unlisted, Cells::EMPTY);
        board.policies(cells, &mut self.scored);
        let is_tried = |scored: &Scored| Some(scored.unpack().0) == picker.tried;
        if picker.tried.is_some()
            && let Some(index) = self.scored[picker.start..].iter().position(is_tried)
        {
            picker.best_policy = self.scored.swap_remove(picker.start + index).unpack().1;
        }
        let bonus = history.bonuses(board, picker.ply);
        for scored in &mut self.scored[picker.start..] {
            scored.raise(&bonus);
        }
    }

    pub fn close(&mut self, picker: &MovePicker) {
        self.scored.truncate(picker.start);
    }
}
