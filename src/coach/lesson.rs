//! What there is to learn from one move that went wrong.

use crate::analyst::{self, Fault, best_line, prove_move};
use crate::engine::standing::Standing;
use crate::engine::{Budget, Engine, Value};
use crate::rules::{Cell, Line, State};

/// With this few moves to choose from, every better move is listed and not just one.
const LISTABLE_CELLS: usize = 16;
/// An unproved move is doubted when it seems to throw away this share of the points.
const DOUBTFUL_DROP: f32 = 0.3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub fault: Fault,
    pub better: Vec<Cell>,
    /// What the better moves are proved to achieve.
    pub better_value: Option<Value>,
    /// How the opponent wins after the move.
    pub punishment: Vec<Cell>,
    /// Whether that is how the game really went.
    pub was_played: bool,
    /// The opponent's fork on the way.
    pub fork: Option<Fork>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fork {
    pub cell: Cell,
    /// Each is one mark short once the fork is made.
    pub lines: Vec<Line>,
}

/// The lesson of a move that took its player from `before` to `after`, if it has one.
/// `rest_of_game` is given if it shows how the move was punished.
pub(super) fn teach(
    engine: &mut Engine,
    position: &State,
    played: Cell,
    [before, after]: [Standing; 2],
    best: Option<Cell>,
    rest_of_game: Option<&[Cell]>,
    budget: &dyn Fn() -> Budget,
) -> Option<Lesson> {
    let next = position.after(played);
    let other_move = best.filter(|&best| best != played);
    let fault = match (before, after) {
        (
            Standing::Proven {
                value: Value::Loss, ..
            },
            _,
        )
        | (
            _,
            Standing::Proven {
                value: Value::Win, ..
            },
        ) => {
            return None;
        }
        (
            _,
            Standing::Proven {
                value: Value::Loss,
                moves,
            },
        ) => {
            let at_once = next.winning_moves().next().map(Fault::AllowsWin);
            at_once
                .or_else(|| analyst::of(position).fault(played))
                .unwrap_or(Fault::AllowsForcedWin(moves))
        }
        (
            Standing::Proven {
                value: Value::Win, ..
            },
            Standing::Guess(_),
        ) => other_move.map(|_| Fault::RisksWin)?,
        (
            Standing::Proven {
                value: Value::Win,
                moves,
            },
            _,
        ) => other_move.map(|_| Fault::MissesWin(moves))?,
        _ => other_move
            .filter(|_| before.expectation() - after.expectation() >= DOUBTFUL_DROP)
            .map(|_| Fault::LooksWeak)?,
    };
    let better_value = before.value();
    let mut better: Vec<Cell> = other_move.into_iter().collect();
    if position.legal_moves().count() <= LISTABLE_CELLS && better_value.is_some() {
        let budget = budget();
        let keeps_value = |&cell: &Cell| {
            Some(cell) == other_move
                || prove_move(engine, position, cell, &budget).and_then(Standing::value)
                    == better_value
        };
        better = position.legal_moves().filter(keeps_value).collect();
    }
    let punishment = match fault {
        Fault::AllowsWin(cell) => vec![cell],
        Fault::AllowsForcedWin(_) => {
            rest_of_game.map_or_else(|| best_line(engine, &next, &budget()), Vec::from)
        }
        Fault::MakesLine | Fault::MissesWin(_) | Fault::RisksWin | Fault::LooksWeak => Vec::new(),
    };
    let was_played = rest_of_game == Some(&punishment);
    Some(Lesson {
        fault,
        better,
        better_value,
        fork: first_fork(next, &punishment),
        punishment,
        was_played,
    })
}

/// The first fork that the side to move makes in a line of play.
fn first_fork(mut position: State, line: &[Cell]) -> Option<Fork> {
    let attacker = position.to_move();
    for &cell in line {
        let lines = analyst::of(&position).fork(cell);
        if position.to_move() == attacker && !lines.is_empty() {
            return Some(Fork { cell, lines });
        }
        position = position.after(cell);
    }
    None
}
