//! The moves of every node on the path, handed out best first.

use super::thread::MAX_PLY;
use crate::engine::board::{Board, Cells, NO_CELL, SLOTS};

/// What the search's own experience adds to a move's policy score.
const COUNTER_BONUS: i32 = 58;
const KILLER_BONUS: i32 = 22;
const HISTORY_IN_256: i32 = 40;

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
    /// The history heuristic: for each side and cell, how often playing there has lately been best.
    history: [[i16; SLOTS]; 2],
    /// Counter moves: for each side, by the opponent's last move, the reply that last refuted it.
    counters: [[u16; SLOTS]; 2],
    /// Killer moves: by ply, the move that last refuted another.
    killers: [u16; MAX_PLY],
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
            history: [[0; SLOTS]; 2],
            counters: [[NO_CELL as u16; SLOTS]; 2],
            killers: [NO_CELL as u16; MAX_PLY],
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
    pub fn next(&mut self, picker: &mut MovePicker, board: &Board) -> Option<Move> {
        loop {
            let next = self.next_of_any(picker, board)?;
            if !board.is_forbidden(board.side(), next.cell) {
                picker.rank += 1;
                return Some(next);
            }
        }
    }

    #[inline]
    fn next_of_any(&mut self, picker: &mut MovePicker, board: &Board) -> Option<Move> {
        let rank = picker.rank;
        if let Some(cell) = picker.tt_move.take() {
            picker.best_policy = board.policy(cell);
            return Some(Move {
                cell,
                rank,
                shortfall: 0,
            });
        }
        if rank < 2 {
            let history = &self.history[board.side()];
            let counter = usize::from(self.counters[board.side()][board.last_move()]);
            let killer = usize::from(self.killers[picker.ply]);
            let unlisted = std::mem::replace(&mut picker.unlisted, Cells::EMPTY);

            self.packed.extend(unlisted.iter().map(|cell| {
                let bonus = i32::from(cell == counter) * COUNTER_BONUS
                    + i32::from(cell == killer) * KILLER_BONUS;
                (board.policy(cell)
                    + ((i32::from(history[cell % SLOTS]) * HISTORY_IN_256) >> 8)
                    + bonus)
                    << 16
                    | cell as i32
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

    pub fn close(&mut self, picker: &MovePicker) {
        self.packed.truncate(picker.start);
    }

    pub fn update_killer_and_counter(&mut self, board: &Board, ply: usize, cell: usize) {
        self.counters[board.side()][board.last_move()] = cell as u16;
        self.killers[ply] = cell as u16;
    }

    /// Moves a cell's history towards ±1024 by `bonus` of the way in 1024.
    pub fn update_history(&mut self, side: usize, cell: usize, bonus: i32) {
        let entry = &mut self.history[side][cell % SLOTS];
        *entry += (bonus - i32::from(*entry) * bonus.abs() / 1024) as i16;
    }
}
