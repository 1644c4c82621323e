//! What threats settle without a full search.

use super::score::win_at;
use crate::engine::board::{Board, Cells, Shape, Side, Threat};

/// The longest run of fours that is followed, in the attacker's moves.
const MOST_FOURS: usize = 18;

/// The score of a position that the threats on the board already decide.
#[inline]
pub fn decided(board: &Board, ply: usize) -> Option<i32> {
    let own = board.side();
    let other = board.side() ^ 1;
    if board.count(own, Threat::Five) > 0 {
        return Some(win_at(ply + 1));
    }
    match board.count(other, Threat::Five) {
        0 => {}
        1 => return None,
        _ => return Some(-win_at(ply + 2)),
    }
    if board.count(own, Threat::Fork) > 0 {
        return Some(win_at(ply + 3));
    }
    let doubles = board.count(own, Threat::FourThree) + board.count(own, Threat::DoubleThree);
    (doubles > 0 && board.fours(other).is_empty()).then(|| win_at(ply + 5))
}

/// The cell that the side to move must block at once, if any.
#[inline]
pub fn forced_block(board: &Board) -> Option<usize> {
    let other = board.side() ^ 1;
    if board.count(other, Threat::Five) == 0 {
        None
    } else {
        board.cells_with(other, Threat::Five).next()
    }
}

/// A win, a block or a fork, which the search makes without its table.
pub fn obvious_move(board: &Board) -> Option<usize> {
    let own = |threat| board.cells_with(board.side(), threat).next();
    own(Threat::Five)
        .or(forced_block(board))
        .or(own(Threat::Fork))
}

/// The moves that do not lose at once to a threat of the opponent's.
#[inline]
pub fn sensible_moves(board: &Board) -> Cells {
    let own = board.side();
    let other = board.side() ^ 1;
    if let Some(block) = forced_block(board) {
        return Cells::one(block);
    }
    if board.count(other, Threat::Fork) > 0 {
        let spoilers = board
            .cells_with(other, Threat::Fork)
            .map(|fork| spoilers(board, other, fork, Shape::Four));
        return spoilers.fold(!Cells::EMPTY, |all, cells| all & cells) | board.fours(own);
    }
    board.candidates() | board.fours(own)
}

/// The cell itself, and those that share with it a shape of at least `least`.
#[inline]
fn spoilers(board: &Board, side: Side, cell: usize, least: Shape) -> Cells {
    let mut cells = Cells::one(cell);
    for direction in (0..4).filter(|&direction| board.shape(side, cell, direction) >= least) {
        let sharing = board
            .in_reach(cell, direction)
            .filter(|&(other, _)| board.shape(side, other, direction) >= least);
        for (other, _) in sharing {
            cells.insert(other);
        }
    }
    cells
}

/// Looks for a win by continuous fours, and returns its score.
#[inline]
pub fn win_by_fours(board: &mut Board, ply: usize, nodes: &mut u64) -> Option<i32> {
    let mut allowance = 200;
    let score = follow_fours(board, ply, None, MOST_FOURS, &mut allowance);
    *nodes += 2 * (200 - allowance);
    score
}

fn follow_fours(
    board: &mut Board,
    ply: usize,
    previous: Option<usize>,
    fours_left: usize,
    allowance: &mut u64,
) -> Option<i32> {
    let own = board.side();
    let block = forced_block(board);
    if fours_left == 0
        || (block.is_none()
            && board.count(own, Threat::FourPlus) + board.count(own, Threat::FourThree) == 0)
    {
        return None;
    }
    for cell in board.fours(own).iter() {
        // A four that builds nothing, or is unrelated to the last, only multiplies the orders.
        let useful = || {
            board.threat(own, cell) > Threat::Four
                && previous.is_none_or(|last| board.are_in_line(cell, last))
        };
        if !block.map_or_else(useful, |block| block == cell) || *allowance == 0 {
            continue;
        }
        *allowance -= 1;
        board.play(cell);
        let score = decided(board, ply + 1).map(|score| -score).or_else(|| {
            board.play(forced_block(board)?);
            let score = decided(board, ply + 2)
                .or_else(|| follow_fours(board, ply + 2, Some(cell), fours_left - 1, allowance));
            board.undo();
            score
        });
        board.undo();
        if score.is_some_and(|score| score > 0) {
            return score;
        }
    }
    None
}
