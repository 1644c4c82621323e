//! What the engine can say of a move: why it is good, or what is wrong with it.

use crate::rules::{Cell, Foul};

/// Why a move is good, the most telling reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Wins,
    Blocks,
    /// It blocks, but the opponent can also win at this cell.
    BlocksOneOfTwo(Cell),
    Forks,
    /// In renju: it makes a four, and the cell that blocks it is forbidden to X.
    Traps(Cell),
    /// In misère: wherever the opponent then plays, it makes a line.
    Corners,
    /// In three marks: the opponent's mark on this cell goes next, and the player then wins there.
    AwaitsCell(Cell),
    /// It starts a proven win of at most this many moves.
    ForcedWin(Option<usize>),
    /// The opponent could have forked at this cell, and now cannot fork at all.
    StopsFork(Cell),
    /// It threatens to win at this cell.
    Forces(Cell),
    /// No free cell lies on more of the lines that the player can still complete.
    OpenLines(usize),
    /// In ultimate, it wins this small board.
    WinsBoard(usize),
    /// In ultimate, the opponent could have won this small board at that cell.
    BlocksOnBoard(usize),
    /// It draws, and every other move loses.
    OnlyMove,
    HoldsDraw,
    /// In misère, every move makes a line.
    Cornered,
    /// The game is lost against best play.
    Resists,
    /// It adds to a line that the player can still complete.
    Builds,
    /// It spoils a line that the opponent has begun.
    Obstructs,
    /// The search likes it, and nothing simpler can be said.
    Judgement,
}

/// What was wrong with a move. All but the last two are proved, even where the verdict is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The opponent now wins at once at this cell.
    AllowsWin(Cell),

    /// In misère, the move made a line and so lost.
    MakesLine,
    /// In renju, the move was forbidden and so lost.
    Foul(Foul),
    AllowsForcedWin(Option<usize>),
    /// The player had a win in this many moves.
    MissesWin(Option<usize>),
    /// The player had a win, which the move is not proved to keep.
    RisksWin(Option<usize>),
    LooksWeak,
    /// The search sees a win for the opponent to its end, but has no proof of it.
    SeemsToAllowWin,
    /// The search saw an unproved win for the mover, and does not see it after the move.
    SeemsToMissWin,
}
