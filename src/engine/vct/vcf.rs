//! Wins by continuous fours (VCF), with the line itself and the moves that could spoil it.

use crate::engine::board::{Board, Cells, Shape, Threat};

/// In the attacker's moves.
const SHORT_WIN: u8 = 4;
const FAILURE_SLOTS: usize = 1 << 15;
/// The move limit that stands for no limit.
pub const UNLIMITED: u8 = u8::MAX;

/// The attacker's fours with the forced block after each but the last, which cannot be blocked.
/// It is empty if the attacker has five at once.
pub type Fours = Vec<u16>;

pub struct VcfSearch {
    /// The keys of positions in which none was found, each in the slot that it picks.
    failures: Vec<u64>,
    line: Fours,
    tries: u32,
    max_tries: u32,
    /// All the fours tried so far, as a measure of work.
    pub work: u64,
}

impl Default for VcfSearch {
    fn default() -> Self {
        Self {
            failures: vec![0; FAILURE_SLOTS],
            line: Vec::new(),
            tries: 0,
            max_tries: 0,
            work: 0,
        }
    }
}

/// The cell at which a side makes five, if it has any.
pub fn five_of(board: &Board, side: usize) -> Option<usize> {
    (board.count(side, Threat::Five) > 0).then(|| board.cells_with(side, Threat::Five).next())?
}

impl VcfSearch {
    /// A win for the side to move within so many moves. It may miss one, but never gives a false one.
    pub fn find(&mut self, board: &mut Board, within: u8, max_tries: u32) -> Option<Fours> {
        self.line.clear();
        let mut wins = within > 0 && board.count(board.side(), Threat::Five) > 0;
        // Long lines may use up the tries before a short win is reached.
        for within in [within, within.min(SHORT_WIN)] {
            (self.tries, self.max_tries) = (0, max_tries);
            wins = wins || self.search(board, within);
            self.work += u64::from(self.tries);
            if self.tries < max_tries {
                break;
            }
        }
        wins.then(|| self.line.clone())
    }

    fn search(&mut self, board: &mut Board, within: u8) -> bool {
        let own = board.side();
        let other = own ^ 1;
        let mut fours = board.fours(own);
        match board.count(other, Threat::Five) {
            0 => {}
            1 => fours &= board.cells_with(other, Threat::Five).collect(),
            _ => return false,
        }
        let key = board.hash() ^ u64::from(within) << 8;
        let slot = key as usize % FAILURE_SLOTS;
        if within < 2 || fours.is_empty() || self.failures[slot] == key {
            return false;
        }
        // The strongest first, which finds the shortest wins and so leaves the fewest defences.
        for threat in [
            Threat::Fork,
            Threat::FourThree,
            Threat::FourPlus,
            Threat::Four,
        ] {
            if board.count(own, threat) == 0 {
                continue;
            }
            for cell in fours.iter() {
                if board.threat(own, cell) == threat
                    && self.tries < self.max_tries
                    && is_worth_trying(board, cell)
                    && self.try_four(board, cell, within)
                {
                    return true;
                }
            }
        }
        if self.tries < self.max_tries {
            self.failures[slot] = key;
        }
        false
    }

    fn try_four(&mut self, board: &mut Board, cell: usize, within: u8) -> bool {
        let own = board.side();
        let length = self.line.len();
        self.tries += 1;
        self.line.push(cell as u16);
        board.play(cell);
        let wins = five_of(board, own).is_some_and(|block| {
            if board.count(own, Threat::Five) > 1 || board.is_forbidden(own ^ 1, block) {
                return true;
            }
            self.line.push(block as u16);
            board.play(block);
            let wins = self.search(board, one_less(within));
            board.undo();
            wins
        });
        board.undo();
        if !wins {
            self.line.truncate(length);
        }
        wins
    }
}

/// What a limit on the attacker's moves leaves after one of them.
pub fn one_less(within: u8) -> u8 {
    if within == UNLIMITED {
        within
    } else {
        within - 1
    }
}

/// A four that builds nothing on another line matters only as a block, or to set a trap.
fn is_worth_trying(board: &Board, cell: usize) -> bool {
    let own = board.side();
    let builds = || {
        (0..4)
            .filter(|&direction| board.shape(own, cell, direction) >= Shape::Two)
            .count()
            > 1
    };
    let is_useful = board.threat(own, cell) > Threat::Four
        || board.has_fouls(own ^ 1)
        || board.count(own ^ 1, Threat::Five) > 0
        || builds();
    is_useful && !board.is_forbidden(own, cell)
}

/// The attacker's moves in a win, the five included.
pub fn length(fours: &[u16]) -> u8 {
    (fours.len().div_ceil(2) + 1) as u8
}

/// Every cell at which one more mark of the defender's could spoil this win of the side to move.
///
/// The win stands unless that mark takes one of its cells, makes a four by itself or with the
/// forced blocks, or changes what renju forbids.
pub fn spoilers(board: &mut Board, fours: &[u16]) -> Cells {
    let attacker = board.side();
    let defender = attacker ^ 1;
    let free = board.empty();
    let mut cells = board.fours(defender);
    for &cell in fours {
        let cell = usize::from(cell);
        let is_three = |&direction: &usize| {
            matches!(
                board.shape(attacker, cell, direction),
                Shape::OpenThree | Shape::WideThree
            )
        };
        // This move is legal only because one of its threes is false, and a mark almost anywhere
        // could make that three real.
        if board.side() == attacker
            && board.has_fouls(attacker)
            && (0..4).filter(is_three).count() > 1
        {
            cells = free;
        }
        board.play(cell);
        cells |= board.fours(defender).with(cell);
    }
    let fives: Cells = board.cells_with(attacker, Threat::Five).collect();
    cells |= fives;
    if fives.len() == 1
        && let Some(trap) = fives.first()
    {
        for cell in (board.empty() & !cells).iter() {
            board.play(cell);
            if !board.is_forbidden(defender, trap) {
                cells.insert(cell);
            }
            board.undo();
        }
    }
    for _ in fours {
        board.undo();
    }
    cells & free
}
