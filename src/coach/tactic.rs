//! What a move has just done, for the coach to name during a game.

use crate::ai;
use crate::game::{Game, Seats};
use crate::rules::{Cell, Line, Mark, Pattern, Position, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// The opponent would have won on the cell, and now has no win.
    Blocks,
    StopsFork,
    StopsOpenThree,
    /// With its name, in five in a row.
    Forks(Option<Pattern>),
    WinsBoard(usize),
}

impl Tactic {
    /// None for a quiet move, and for one that ends the game, misses a win or allows one.
    pub fn of(before: &State, cell: Cell) -> Option<Self> {
        let after = before.after(cell);
        match before {
            _ if after.outcome().is_some() => None,
            State::Line(position) => Self::in_a_row(position, cell),
            State::Ultimate(game) => match game.closing(cell)? {
                (board, Some(_)) => Some(Self::WinsBoard(board)),
                (_, None) => None,
            },
            State::ThreeMarks(_) => {
                let is_blocked = |other| before.after(other).winning_moves().any(|win| win == cell);
                let mut others = before.legal_moves().filter(|&other| other != cell);
                (others.all(is_blocked) && after.winning_moves().next().is_none())
                    .then_some(Self::Blocks)
            }
            State::Misere(_) => None,
        }
    }

    fn in_a_row(before: &Position, cell: Cell) -> Option<Self> {
        let (own, after) = (before.to_move(), before.after(cell));
        if before
            .winning_cells(own)
            .chain(after.winning_cells(own.other()))
            .next()
            .is_some()
        {
            return None;
        }
        let pattern = Pattern::of(before, cell, own);
        if after.winning_cells(own).count() > 1 || pattern.is_some_and(Pattern::is_fork) {
            return Some(Self::Forks(pattern));
        }
        if before.winning_cells(own.other()).next().is_some() {
            return Some(Self::Blocks);
        }
        let forks = ai::forks(before, own.other());
        let makes_open_four = |&(fork, _): &(Cell, _)| {
            Pattern::of(before, fork, own.other()) == Some(Pattern::OpenFour)
        };
        if forks.is_empty() || !ai::forks(&after, own.other()).is_empty() {
            None
        } else if forks.iter().any(makes_open_four) {
            Some(Self::StopsOpenThree)
        } else {
            Some(Self::StopsFork)
        }
    }

    /// What the move with this index did, if a player here may be told. A fork is named only to its
    /// maker, since to whoever must answer it that would be a hint.
    pub fn to_tell(game: &Game, index: usize) -> Option<(Mark, Self)> {
        let (&cell, earlier) = game.played().get(..=index)?.split_last()?;
        let mover = game.mover(index);
        let tactic = Self::of(&game.start().after_all(earlier), cell)?;
        let is_a_hint = matches!(tactic, Self::Forks(_)) && game.is_human(mover.other());
        (!is_a_hint && index >= game.opening_length()).then_some((mover, tactic))
    }

    /// The two lines of the fork that the last move on this cell made.
    pub fn fork_lines(game: &Game, cell: Cell) -> Vec<Line> {
        let moves = game.played();
        let index = moves.iter().rposition(|&played| played == cell);
        index.map_or_else(Vec::new, |index| {
            ai::double_threat(&game.start().after_all(&moves[..index]), cell)
        })
    }

    /// What has happened since a player here last had the turn, and what they did with it.
    pub fn latest(game: &Game) -> Vec<(Mark, Self)> {
        let has_reply = game.seats != Seats::TwoPlayers && game.is_human(game.turn());
        let count = game.played().len();
        let moves = count.saturating_sub(1 + usize::from(has_reply))..count;
        moves
            .filter_map(|index| Self::to_tell(game, index))
            .collect()
    }
}
