//! What one search learns as it goes, about moves and about its own static scores.

use super::Tuning;
use super::thread::{MAX_PLY, ONE_PLY};
use crate::engine::board::{Board, NO_CELL, SLOTS};

/// What a favoured cell adds to its policy score. The tuner's games favour none, so it is no part of [`Tuning`].
const FAVOURED_BONUS: u8 = 80;
/// The cap on one sample's error, so that an outlier cannot swamp a running mean.
const MAX_SURPRISE: i32 = 200;
/// How far a move that reaches beta pulls its histories, in 1024ths.
const BONUS_PER_DEPTH: i32 = 2;
const MAX_BONUS: i32 = 256;
/// So many moves that fail undo one that reaches beta.
const FAILURES_PER_CUT: i32 = 4;
/// The most that one sample counts for in a running mean, in 32nds.
const MAX_RATE: i32 = 8;
const SHAPE_SLOTS: usize = 1 << 13;

/// A number for each side and cell.
type ByMove<T> = [[T; SLOTS]; 2];

pub struct History<'a> {
    tuning: &'a Tuning,
    /// A fixed bonus for the cells that the goal favours.
    favours: [u8; SLOTS],
    /// The history heuristic: how often the move has lately been best.
    cells: ByMove<i16>,
    /// The same, by a hash of the move and its shapes.
    shapes: Box<[i16; SHAPE_SLOTS]>,
    /// How much more static score the move has lately gained than its policy score promised.
    gains: ByMove<i16>,
    /// Correction history: by the last move and by the one before, how far searches have lately
    /// ended from their static scores.
    corrections: [ByMove<i16>; 2],
    /// Counter moves: by the opponent's last move, the reply that last refuted it.
    counters: ByMove<u16>,
    /// Killer moves: by ply, the move that last refuted another.
    killers: [u16; MAX_PLY],
}

impl<'a> History<'a> {
    pub fn new(favoured: impl Iterator<Item = usize>, tuning: &'a Tuning) -> Self {
        let mut favours = [0; SLOTS];
        favoured.for_each(|cell| favours[cell] = FAVOURED_BONUS);
        Self {
            tuning,
            favours,
            cells: [[0; SLOTS]; 2],
            shapes: Box::new([0; SHAPE_SLOTS]),
            gains: [[0; SLOTS]; 2],
            corrections: [[[0; SLOTS]; 2]; 2],
            counters: [[NO_CELL as u16; SLOTS]; 2],
            killers: [NO_CELL as u16; MAX_PLY],
        }
    }

    /// What to add to the policy score of each move of a node.
    #[inline(always)]
    pub fn bonuses(&self, board: &Board, ply: usize) -> impl Fn(usize) -> i32 {
        let side = board.side();
        let counter = usize::from(self.counters[side][board.last_move()]);
        let killer = usize::from(self.killers[ply]);
        move |cell| {
            let learnt = i32::from(self.cells[side][cell % SLOTS])
                * self.tuning.cell_history_weight
                + i32::from(self.shapes[shape_slot(board, cell)])
                    * self.tuning.shape_history_weight
                + i32::from(self.gains[side][cell % SLOTS]) * self.tuning.gain_history_weight;
            (learnt >> 8)
                + i32::from(self.favours[cell % SLOTS])
                + i32::from(cell == counter) * self.tuning.counter_bonus
                + i32::from(cell == killer) * self.tuning.killer_bonus
        }
    }

    /// Notes whether a move that was searched to this depth reached beta.
    pub fn note_move(&mut self, board: &Board, cell: usize, ply: usize, depth: i32, cuts: bool) {
        let side = board.side();
        if cuts {
            self.counters[side][board.last_move()] = cell as u16;
            self.killers[ply] = cell as u16;
        }
        let bonus = (depth * BONUS_PER_DEPTH).clamp(0, MAX_BONUS);
        let bonus = if cuts {
            bonus
        } else {
            -bonus / FAILURES_PER_CUT
        };
        pull(&mut self.cells[side][cell % SLOTS], bonus);
        pull(&mut self.shapes[shape_slot(board, cell)], 2 * bonus);
    }

    /// Notes what the last move gained, and how far its policy score fell short.
    pub fn note_gain(&mut self, board: &Board, gain: i32, shortfall: i32) {
        let surprise = gain + self.tuning.usual_loss + shortfall / 2;
        let entry = &mut self.gains[board.side() ^ 1][board.last_move()];
        blend(entry, surprise, MAX_RATE);
    }

    /// What to add to the static score.
    #[inline]
    pub fn correction(&self, board: &Board) -> i32 {
        let by_age = self.corrections.iter().zip(board.recent_moves());
        let sum: i32 = by_age
            .map(|(table, cell)| i32::from(table[board.side()][cell]))
            .sum();
        (sum * self.tuning.correction_weight) >> 8
    }

    /// Notes how far above the static score a search to this depth ended.
    pub fn note_error(&mut self, board: &Board, error: i32, depth: i32) {
        let trust = (depth / ONE_PLY + 1).min(MAX_RATE);
        for (table, cell) in self.corrections.iter_mut().zip(board.recent_moves()) {
            blend(&mut table[board.side()][cell], error, trust);
        }
    }
}

#[inline(always)]
fn shape_slot(board: &Board, cell: usize) -> usize {
    // Fibonacci hashing, which leaves its best bits at the top.
    let hash = board.shapes()[cell % SLOTS].wrapping_mul(0x9e37_79b1);
    ((hash >> (32 - SHAPE_SLOTS.ilog2())) as usize ^ (cell << 1) ^ board.side()) % SHAPE_SLOTS
}

/// History gravity: moves an entry `bonus`/1024 of the way towards ±1024.
fn pull(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / 1024) as i16;
}

/// Moves a running mean `rate`/32 of the way towards a clamped sample.
fn blend(mean: &mut i16, surprise: i32, rate: i32) {
    let surprise = surprise.clamp(-MAX_SURPRISE, MAX_SURPRISE);
    *mean += ((surprise - i32::from(*mean)) * rate / 32) as i16;
}
