//! What there is to learn from one move that went wrong.

use super::WinMethod;
use super::grade::seems;
use crate::ai::{self, Fault, best_line, prove_move};
use crate::engine::evaluation::Evaluation;
use crate::engine::{Budget, Engine, Value};
use crate::rules::{Cell, Line, Move, Outcome, State};

/// With this few moves to choose from, every better move is listed and not just one.
const LISTABLE_CELLS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    pub fault: Fault,
    pub better: Vec<Cell>,
    /// What the better moves are proved to achieve.
    pub better_value: Option<Value>,
    /// How the win is forced that the move allowed, or else the one that it missed.
    pub method: Option<WinMethod>,
    /// How the opponent wins after the move.
    pub punishment: Vec<Cell>,
    /// Whether that is how the game really went.
    pub was_played: bool,
    /// The opponent's fork on the way.
    pub fork: Option<Fork>,
}

impl Annotation {
    /// The lines that one move would have made or stopped, in the position before the mistake.
    pub fn overlooked_lines(&self, before: &State, played: Move) -> Vec<Line> {
        let own = before.to_move();
        let wins = |&cell: &Cell| before.after(cell).outcome() == Some(Outcome::Win(own));
        let missed = self.one_better_move().filter(wins);
        let mut lines = missed.map_or_else(Vec::new, |cell| before.lines_completed(cell, own));
        if let Fault::AllowsWin(cell) = self.fault {
            lines.extend(
                before
                    .after_all(&[played])
                    .lines_completed(cell, own.other()),
            );
        }
        lines
    }

    /// The better move to show where one is enough. The fork's own cell has a label already.
    pub fn one_better_move(&self) -> Option<Cell> {
        let is_fork = |cell: &Cell| self.fork.as_ref().is_some_and(|fork| fork.cell == *cell);
        self.better.iter().copied().min_by_key(is_fork)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fork {
    pub cell: Cell,
    /// The fork's lines, each one mark short once the fork is made.
    pub lines: Vec<Line>,
}

/// What a review has found of a move that went wrong.
pub(super) struct Slip<'a> {
    pub played: Move,
    /// The mover's, before and after it.
    pub evaluations: [Evaluation; 2],
    pub better: Cell,
    /// The proved wins before and after it; empty where they must be worked out again.
    pub lines: [&'a [Cell]; 2],
    /// Given if it shows how the move was punished.
    pub rest_of_game: Option<&'a [Cell]>,
}

pub(super) fn annotate(
    engine: &mut Engine,
    position: &State,
    slip: Slip,
    budget: &Budget,
) -> Annotation {
    let Slip {
        played,
        evaluations: [before, after],
        better: best,
        lines: [missed, allowed],
        rest_of_game,
    } = slip;
    let next = position.after_all(&[played]);
    let fault = match (before, after) {
        (
            _,
            Evaluation::Proven {
                value: Value::Loss,
                moves,
            },
        ) => {
            let at_once = next.winning_moves().next().map(Fault::AllowsWin);
            at_once
                .or_else(|| ai::analyst(position).fault(played.cell()?))
                .unwrap_or(Fault::AllowsForcedWin(moves))
        }
        // An immediate win that is not taken counts as missed, even if the result afterwards is unproved.
        (
            Evaluation::Proven {
                value: Value::Win,
                moves,
            },
            Evaluation::Estimate(_),
        ) if moves != Some(1) => Fault::RisksWin(moves),
        (
            Evaluation::Proven {
                value: Value::Win,
                moves,
            },
            _,
        ) => Fault::MissesWin(moves),
        _ if seems(after, Value::Loss) => Fault::SeemsToAllowWin,
        _ if seems(before, Value::Win) => Fault::SeemsToMissWin,
        _ => Fault::LooksWeak,
    };
    let better_value = before.value();
    let mut better = vec![best];
    if position.legal_moves().count() <= LISTABLE_CELLS
        && better_value.is_some()
        && better_value != after.value()
    {
        let keeps_value = |&cell: &Cell| {
            cell == best
                || prove_move(engine, position, cell, budget).and_then(Evaluation::value)
                    == better_value
        };
        better = position.legal_moves().filter(keeps_value).collect();
    }
    let mut win_in = |position: &State, known: &[Cell]| match known {
        [] => best_line(engine, position, budget),
        _ => known.into(),
    };
    let punishment = match fault {
        Fault::AllowsWin(cell) => vec![cell],
        Fault::AllowsForcedWin(_) => rest_of_game.map_or_else(|| win_in(&next, allowed), Vec::from),
        Fault::MakesLine
        | Fault::Foul(_)
        | Fault::MissesWin(_)
        | Fault::RisksWin(_)
        | Fault::SeemsToAllowWin
        | Fault::SeemsToMissWin
        | Fault::LooksWeak => Vec::new(),
    };
    let method = match fault {
        _ if position.kind().line_length() != 5 => None,
        Fault::MissesWin(_) | Fault::RisksWin(_) => {
            WinMethod::of(position, &win_in(position, missed))
        }
        // The game itself may have gone a slower way, or met a weaker defence.
        Fault::AllowsForcedWin(_) if rest_of_game.is_some() => {
            WinMethod::of(&next, &win_in(&next, allowed))
        }
        _ => WinMethod::of(&next, &punishment),
    };
    Annotation {
        fault,
        better,
        better_value,
        method,
        fork: first_fork(next, &punishment),
        was_played: rest_of_game == Some(&punishment),
        punishment,
    }
}

/// The first fork that the side to move makes in a line of play.
fn first_fork(mut position: State, line: &[Cell]) -> Option<Fork> {
    let attacker = position.to_move();
    for &cell in line {
        let lines = ai::fork(&position, cell);
        if position.to_move() == attacker && !lines.is_empty() {
            return Some(Fork { cell, lines });
        }
        position = position.after(cell);
    }
    None
}
