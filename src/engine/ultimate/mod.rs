//! The engine for ultimate: a search guided by a small network, and exact proofs near the end.

pub mod nnue;
mod proof;
mod search;
#[cfg(test)]
mod tests;

pub use self::proof::{Prover, open_cells};
pub use self::search::Searcher;
use super::bucket::splitmix64;
use crate::rules::{Play, Ultimate};

/// What is left to play for on one small board, so that closed ones differ only by their winner.
#[inline]
fn board_hash(position: &Ultimate, board: usize) -> u64 {
    splitmix64(nnue::board_features(position, board) | (board as u64 + 1) << 56)
}

fn boards_hash(position: &Ultimate) -> u64 {
    (0..9).fold(0, |key, board| key ^ board_hash(position, board))
}

/// The key of a position whose boards have the key `boards`.
#[inline]
fn position_hash(position: &Ultimate, boards: u64) -> u64 {
    boards ^ splitmix64(u64::from(position.playable()) << 1 | position.to_move() as u64)
}
