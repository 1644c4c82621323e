//! Sets of cells on a 3×3 board, a bit for each in reading order.

use super::{Line, Ruleset};

pub const FULL: u16 = 0x1ff;
/// In octal each digit is a row, the top one last.
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set, the cells that would complete a line, and above them a bit if it holds one.
static TABLE: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < table.len() * LINES.len() {
        let set = index / LINES.len();
        let missing = LINES[index % LINES.len()] & !(set as u16);
        match missing.count_ones() {
            0 => table[set] |= FULL + 1,
            1 => table[set] |= missing,
            _ => {}
        }
        index += 1;
    }
    table
};

#[inline(always)]
pub fn has_line(set: u16) -> bool {
    TABLE[usize::from(set & FULL)] > FULL
}

/// The cells, free or not, that would complete a line of the set.
#[inline(always)]
pub fn completions(set: u16) -> u16 {
    TABLE[usize::from(set & FULL)] & FULL
}

#[inline(always)]
pub fn members(mut set: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The lines that the set holds.
pub fn lines(set: u16) -> impl Iterator<Item = Line> {
    let board = Ruleset::CLASSIC;
    board
        .lines()
        .filter(move |line| line.cells().all(|cell| set >> board.index(cell) & 1 != 0))
}
