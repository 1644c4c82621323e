//! What threats settle without a full search.

use crate::engine::board::{Board, Cells, Shape, Side, Threat};
use crate::engine::score::win_at;

/// The longest run of fours that is followed, in the attacker's moves.
const MAX_FOURS: usize = 18;
/// The fours that one look for such a run may play in all.
const MAX_FOURS_TRIED: u64 = 200;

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
        1 => return is_trapped(board).then(|| -win_at(ply + 2)),
        _ => return Some(-win_at(ply + 2)),
    }
    if board.has_fork(own) {
        return Some(win_at(ply + 3));
    }
    let doubles = board.count(own, Threat::FourThree) + board.count(own, Threat::DoubleThree);
    // Where X has fouls to avoid, its threes may come to nothing.
    let is_sure = doubles > 0 && !board.has_fouls(own) && board.fours(other).is_empty();
    is_sure.then(|| win_at(ply + 5))
}

/// Whether the cell that must be blocked is forbidden.
#[inline]
fn is_trapped(board: &Board) -> bool {
    board.has_fouls(board.side())
        && forced_block(board).is_some_and(|block| board.is_forbidden(board.side(), block))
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
    let win = board.cells_with(board.side(), Threat::Five).next();
    win.or(forced_block(board))
        .or(board.forks(board.side()).next())
}

/// The moves that answer a threat of the opponent's, or all that are near if there is none. Some may
/// be forbidden.
#[inline]
pub fn sensible_moves(board: &Board) -> Cells {
    let own = board.side();
    let other = board.side() ^ 1;
    if board.count(other, Threat::Five) > 0 {
        return board.cells_with(other, Threat::Five).collect();
    }
    if board.has_fork(other) {
        let spoilers = board
            .forks(other)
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

/// Looks for a VCF, a victory by continuous fours, and returns its score.
#[inline]
pub fn vcf(board: &mut Board, ply: usize, nodes: &mut u64) -> Option<i32> {
    let mut allowance = MAX_FOURS_TRIED;
    let score = vcf_search(board, ply, None, MAX_FOURS, &mut allowance);
    *nodes += 2 * (MAX_FOURS_TRIED - allowance);
    score
}

fn vcf_search(
    board: &mut Board,
    ply: usize,
    previous: Option<usize>,
    fours_left: usize,
    allowance: &mut u64,
) -> Option<i32> {
    let own = board.side();
    let block = forced_block(board);
    // Any four may drive the opponent onto a forbidden cell, if it has one.
    let may_trap = board.has_fouls(own ^ 1)
        && board.count(own ^ 1, Threat::DoubleThree) + board.count(own ^ 1, Threat::Fork) > 0;
    let builders = board.count(own, Threat::FourPlus) + board.count(own, Threat::FourThree);
    if fours_left == 0 || (block.is_none() && builders == 0 && !may_trap) {
        return None;
    }
    for cell in board.fours(own).iter() {
        // Skip a four that builds nothing or is not in line with the last one: it mostly adds transpositions.
        let useful = || {
            (may_trap || board.threat(own, cell) > Threat::Four)
                && previous.is_none_or(|last| board.are_in_line(cell, last))
        };
        if !block.map_or_else(useful, |block| block == cell)
            || *allowance == 0
            || board.is_forbidden(own, cell)
        {
            continue;
        }
        *allowance -= 1;
        board.play(cell);
        let score = decided(board, ply + 1).map(|score| -score).or_else(|| {
            board.play(forced_block(board)?);
            let score = decided(board, ply + 2)
                .or_else(|| vcf_search(board, ply + 2, Some(cell), fours_left - 1, allowance));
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
