//! The evaluation: a network with one hidden layer, kept up to date move by move.
//!
//! Its inputs are seen from the side to move. Each small board gives its marks, the places at
//! which each side would win it, and who has won it; a closed board gives only the last. The turn
//! gives the board to play in, whether it can be won now, and the boards that a move can send to.

use std::sync::{Arc, LazyLock};

use crate::engine::score::{MAX_STATIC_EVAL, SCALE};
use crate::rules::three_by_three::{self as set, FULL};
use crate::rules::{Mark, Play, Ultimate};

/// The size of the hidden layer.
pub const HIDDEN: usize = 128;
/// A side's bits in [`board_features`]: 9 marks, 9 winning places, "has one" and "has won".
const SIDE_BITS: usize = 20;
/// Both sides' bits, and one for a full board that nobody won.
const BOARD_BITS: usize = 2 * SIDE_BITS + 1;
const TURN_START: usize = 9 * BOARD_BITS;
/// Nine boards or a free choice, each with and without a board to win.
const SENDS_START: usize = TURN_START + 20;
/// The number of inputs. One of the turn's is always on, so the hidden layer needs no bias.
pub const INPUTS: usize = SENDS_START + 9;
/// Each stage of the game has its own output weights.
pub const OUTPUT_BUCKETS: usize = 4;
/// A hidden value of 1, at which it is clipped.
pub const HIDDEN_ONE: i32 = 255;
/// An output weight of 1. They stay below 2, so that one times a hidden value fits 16 bits.
pub const OUTPUT_ONE: i32 = 64;

pub type Accumulator = [i16; HIDDEN];

/// What matters of a small board: X's bits, then O's, then the bit for a drawn board.
#[inline]
pub fn board_features(position: &Ultimate, board: usize) -> u64 {
    if position.closed() >> board & 1 != 0 {
        let won = |mark| position.won(mark) >> board & 1 != 0;
        return match (won(Mark::X), won(Mark::O)) {
            (true, _) => 1 << (SIDE_BITS - 1),
            (_, true) => 1 << (2 * SIDE_BITS - 1),
            _ => 1 << (2 * SIDE_BITS),
        };
    }
    let side = |mark| {
        let winning = u64::from(position.winning_places(mark, board));
        u64::from(position.marks(mark, board)) | winning << 9 | u64::from(winning != 0) << 18
    };
    side(Mark::X) | side(Mark::O) << SIDE_BITS
}

/// The inputs that these bits of a board stand for, with `viewer`'s side first.
#[inline]
fn board_inputs(features: u64, board: usize, viewer: Mark) -> impl Iterator<Item = usize> {
    const SIDE: u64 = (1 << SIDE_BITS) - 1;
    let swapped = (features & SIDE) << SIDE_BITS
        | features >> SIDE_BITS & SIDE
        | features & 1 << (2 * SIDE_BITS);
    let bits = crate::engine::bits::Bits([if viewer == Mark::X { features } else { swapped }]);
    bits.iter().map(move |bit| board * BOARD_BITS + bit)
}

/// The turn's input, and the set of boards that a move can send to.
#[inline]
fn turn(position: &Ultimate) -> (usize, u16) {
    let mut can_win = false;
    let mut sends = 0;
    for board in set::members(position.playable()) {
        can_win |= position.winning_places(position.to_move(), board) != 0;
        sends |= position.free(board);
    }
    (
        TURN_START + 2 * position.only_board().unwrap_or(9) + usize::from(can_win),
        sends & !position.closed() & FULL,
    )
}

/// Which output weights apply.
#[inline]
pub fn output_bucket(position: &Ultimate) -> usize {
    [0, 1, 1, 2, 2, 3, 3, 3, 3, 3][position.closed().count_ones() as usize]
}

/// Every input that is on, for training.
#[cfg(any(test, feature = "internals"))]
pub fn inputs(position: &Ultimate) -> impl Iterator<Item = usize> + '_ {
    let boards = (0..9)
        .flat_map(|board| board_inputs(board_features(position, board), board, position.to_move()));
    let (turn, sends) = turn(position);
    boards
        .chain([turn])
        .chain(set::members(sends).map(|board| SENDS_START + board))
}

/// The weights, in fixed point.
pub struct Network {
    inputs: Vec<Accumulator>,
    outputs: Vec<Accumulator>,
    /// The sum of the weights for each set of boards that a move can send to.
    sends: Vec<Accumulator>,
}

impl Network {
    /// From 16-bit little-endian numbers: [`HIDDEN`] for each input, and then for each stage.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let numbers: Vec<i16> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair))
            .collect();
        let (inputs, outputs) = numbers.as_chunks().0.split_at_checked(INPUTS)?;
        let sum = |boards| {
            let mut sum = [0; HIDDEN];
            for board in set::members(boards) {
                add(&mut sum, &inputs[SENDS_START + board], 1);
            }
            sum
        };
        let sends = (0..=FULL).map(sum).collect();
        (outputs.len() == OUTPUT_BUCKETS).then(|| Self {
            inputs: inputs.to_vec(),
            outputs: outputs.to_vec(),
            sends,
        })
    }

    /// The shipped weights, read on first use.
    pub fn trained() -> Arc<Self> {
        static TRAINED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../../assets/ultimate.bin"));
            Arc::new(network.expect("the trainer wrote the weights"))
        });
        Arc::clone(&TRAINED)
    }

    /// The small boards' part of the hidden layer, for when `viewer` is to move.
    pub(super) fn boards(&self, position: &Ultimate, viewer: Mark) -> Accumulator {
        let mut hidden = [0; HIDDEN];
        for board in 0..9 {
            self.update(
                &mut hidden,
                board,
                [0, board_features(position, board)],
                viewer,
            );
        }
        hidden
    }

    /// Follows a change of one board's features.
    #[inline]
    pub(super) fn update(
        &self,
        hidden: &mut Accumulator,
        board: usize,
        [old, new]: [u64; 2],
        viewer: Mark,
    ) {
        for input in board_inputs(new & !old, board, viewer) {
            add(hidden, &self.inputs[input], 1);
        }
        for input in board_inputs(old & !new, board, viewer) {
            add(hidden, &self.inputs[input], -1);
        }
    }

    /// The score for the side to move. A hidden value is clipped to 0..1 and squared.
    #[inline]
    pub(super) fn evaluate(&self, position: &Ultimate, boards: &Accumulator) -> i32 {
        let (turn, sends) = turn(position);
        let turn = &self.inputs[turn];
        let sends = &self.sends[usize::from(sends)];
        let output = &self.outputs[output_bucket(position)];
        let mut sum = 0_i32;
        for index in 0..HIDDEN {
            let value = boards[index]
                .wrapping_add(turn[index])
                .wrapping_add(sends[index])
                .clamp(0, HIDDEN_ONE as i16);
            // In this order the compiler can use one multiply-and-add for eight values.
            sum = sum.wrapping_add(i32::from(value.wrapping_mul(output[index])) * i32::from(value));
        }
        (sum / (HIDDEN_ONE * HIDDEN_ONE * OUTPUT_ONE / SCALE))
            .clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }
}

#[inline(always)]
fn add(hidden: &mut Accumulator, weights: &Accumulator, sign: i16) {
    for (value, &weight) in hidden.iter_mut().zip(weights) {
        *value = value.wrapping_add(weight.wrapping_mul(sign));
    }
}
