//! What won a game, read from its last moves.

use super::Tactic;
use crate::game::Game;
use crate::rules::{Cell, Outcome, Pattern, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    /// With its name, in five in a row.
    Fork(Cell, Option<Pattern>),
    /// In renju: a four, and the forbidden cell that would have blocked it.
    Trap(Cell, Cell),
    /// The loser left this winning cell free.
    Unblocked(Cell),
    /// In misère, every move left to the loser made a line.
    Cornered,
    /// In three marks, the winning cell held the loser's oldest mark until their last move.
    Freed(Cell),
    /// In ultimate, the move that won the third board, and that board.
    ThirdBoard(Cell, usize),
}

/// The winner's moves from the last backwards, each with the position before it.
fn winning_moves(game: &Game) -> impl Iterator<Item = (State, Cell)> {
    let moves = game.played();
    let before = |index| (game.start().after_all(&moves[..index]), moves[index]);
    (0..moves.len()).rev().step_by(2).map(before)
}

fn pattern_of((before, cell): &(State, Cell)) -> Option<Pattern> {
    before.pattern(*cell, before.to_move())
}

/// A fork that left the opponent a win is not what won the game.
fn is_fork((before, cell): &(State, Cell)) -> bool {
    matches!(Tactic::of(before, *cell), Some(Tactic::Forks(_)))
}

impl Victory {
    /// None unless a move won the game, for a reason that can be named.
    pub fn of(game: &Game) -> Option<Self> {
        let end = game.position();
        let (Some(Outcome::Win(winner)), None) = (end.outcome(), game.ending()) else {
            return None;
        };
        let mut moves = winning_moves(game);
        let (before, last) = moves.next()?;
        match &before {
            State::Misere(_) => {
                let loses = |cell| before.after(cell).outcome() == end.outcome();
                return before.legal_moves().all(loses).then_some(Self::Cornered);
            }
            State::Ultimate(boards) => {
                return Some(Self::ThirdBoard(last, boards.closing(last)?.0));
            }
            _ if end.final_lines().is_empty() => return None,
            State::Line(_) | State::ThreeMarks(_) => {}
        }
        let threat = moves.next()?;
        let (earlier, cell) = &threat;
        let after = earlier.after(*cell);
        Some(match &after {
            _ if after.mark_at(last).is_some() => Self::Freed(last),
            State::Line(position) if earlier.winning_moves().next().is_none() => {
                if is_fork(&threat) && position.winning_cells(winner).count() > 1 {
                    // An open four is mostly what is left of an earlier fork, and that won the game.
                    let cause = moves.next().filter(|cause| {
                        pattern_of(&threat) == Some(Pattern::OpenFour)
                            && is_fork(cause)
                            && matches!(
                                pattern_of(cause),
                                Some(Pattern::FourThree | Pattern::DoubleThree)
                            )
                    });
                    let fork = cause.as_ref().unwrap_or(&threat);
                    Self::Fork(fork.1, pattern_of(fork))
                } else if position.foul_at(last, winner.other()).is_some() {
                    Self::Trap(*cell, last)
                } else {
                    Self::Unblocked(last)
                }
            }
            _ => Self::Unblocked(last),
        })
    }
}

/// How many fours the winner made running, before the last move.
pub(super) fn fours_running(game: &Game) -> usize {
    winning_moves(game)
        .skip(1)
        .map_while(|played| pattern_of(&played))
        .take_while(|pattern| pattern.is_four_or_more())
        .count()
}
