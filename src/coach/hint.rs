//! A best move, with a reason that is checked against the position.

use super::INSTANT_CELLS;
use super::values::prove_move;
use crate::engine::standing::{Standing, assess};
use crate::engine::{Budget, Engine, Value};
use crate::rules::{Cell, Line, Mark, Position};

/// Why a move is good, the most telling reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Wins,
    Blocks,
    /// It blocks, but the opponent can also win at this cell.
    BlocksOneOfTwo(Cell),
    Forks,
    /// It starts a proven win of at most this many moves.
    ForcedWin(Option<usize>),
    /// The opponent could have forked at this cell, and now cannot fork at all.
    StopsFork(Cell),
    /// It threatens to win at this cell.
    Forces(Cell),
    /// No free cell lies on more of the lines that the player can still complete.
    OpenLines(usize),
    HoldsDraw,
    /// The game is lost against best play.
    Resists,
    /// It adds to a line that the player can still complete.
    Builds,
    /// It spoils a line that the opponent has begun.
    Obstructs,
    /// The search likes it, and nothing simpler can be said.
    Judgement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub cell: Cell,
    pub reason: Reason,
    /// The lines that the reason speaks of.
    pub lines: Vec<Line>,
    /// Whether the move is proved to be a best one.
    pub proven: bool,
}

/// None when the game is over.
pub fn hint(engine: &mut Engine, position: &Position, budget: &Budget) -> Option<Hint> {
    let found = assess(engine, position, budget);
    let mut cells = vec![found.best?];
    if position.empty_count() <= INSTANT_CELLS {
        let as_good = |&cell: &Cell| {
            prove_move(&mut engine.solver, position, cell, budget) == Some(found.standing)
        };
        cells.extend(position.legal_moves().filter(as_good));
    }
    // A block is the only move that does not lose at once, whatever else is known.
    let proven = |reason| found.standing.value().is_some() || reason == Reason::Blocks;
    let hints = cells.into_iter().map(|cell| {
        let (reason, lines) = explain(position, cell, found.standing);
        Hint {
            cell,
            reason,
            lines,
            proven: proven(reason),
        }
    });
    hints.min_by_key(|hint| hint.reason)
}

fn explain(position: &Position, cell: Cell, standing: Standing) -> (Reason, Vec<Line>) {
    let own = position.to_move();
    let after = position.after(cell);
    let other_threat = after.winning_cells(own.other()).next();
    for (mark, reason) in [
        (own, Reason::Wins),
        (
            own.other(),
            other_threat.map_or(Reason::Blocks, Reason::BlocksOneOfTwo),
        ),
    ] {
        let lines: Vec<Line> = position.lines_completed(cell, mark).collect();
        if !lines.is_empty() {
            return (reason, lines);
        }
    }
    let safe = other_threat.is_none();
    let threats: Vec<Cell> = after.winning_cells(own).collect();
    let threat_lines = || {
        threats
            .iter()
            .flat_map(|&threat| after.lines_completed(threat, own))
            .collect()
    };
    if safe && threats.len() > 1 {
        return (Reason::Forks, threat_lines());
    }
    if let Standing::Proven {
        value: Value::Win,
        moves,
    } = standing
    {
        return (
            Reason::ForcedWin(moves),
            strongest_lines(position, cell, own),
        );
    }
    if let Some((fork, lines)) = forks(position, own.other())
        .into_iter()
        .min_by_key(|&(fork, _)| fork != cell)
        && safe
        && forks(&after, own.other()).is_empty()
    {
        return (Reason::StopsFork(fork), lines);
    }
    if let (true, &[threat]) = (safe, &threats[..]) {
        return (Reason::Forces(threat), threat_lines());
    }
    let open: Vec<Line> = position.open_lines(own).collect();
    let through = |cell| open.iter().copied().filter(move |line| line.contains(cell));
    let count = through(cell).count();
    if count > 0
        && position
            .legal_moves()
            .all(|other| through(other).count() <= count)
    {
        return (Reason::OpenLines(count), through(cell).collect());
    }
    match standing.value() {
        Some(Value::Draw) => (Reason::HoldsDraw, Vec::new()),
        Some(_) => (Reason::Resists, Vec::new()),
        None => {
            let uses = [(Reason::Builds, own), (Reason::Obstructs, own.other())];
            let uses = uses.map(|(reason, mark)| (reason, strongest_lines(position, cell, mark)));
            let fewest_free = |lines: &[Line]| {
                lines
                    .iter()
                    .map(|&line| free_cells(position, line).count())
                    .min()
            };
            let pressing = uses
                .into_iter()
                .filter(|(_, lines)| !lines.is_empty())
                .min_by_key(|(_, lines)| fewest_free(lines));
            pressing.unwrap_or((Reason::Judgement, Vec::new()))
        }
    }
}

fn free_cells(position: &Position, line: Line) -> impl Iterator<Item = Cell> + '_ {
    line.cells()
        .filter(|&cell| position.mark_at(cell).is_none())
}

/// The cells at which `mark` would make two new threats, each with the lines of the threats.
pub fn forks(position: &Position, mark: Mark) -> Vec<(Cell, Vec<Line>)> {
    let two_short: Vec<Line> = position
        .open_lines(mark)
        .filter(|&line| free_cells(position, line).count() == 2)
        .collect();
    let fork_at = |cell| {
        let lines: Vec<Line> = two_short
            .iter()
            .copied()
            .filter(|line| line.contains(cell))
            .collect();
        let mut threats = lines
            .iter()
            .flat_map(|&line| free_cells(position, line))
            .filter(|&other| other != cell);
        let first = threats.next()?;
        threats
            .any(|threat| threat != first)
            .then_some((cell, lines.clone()))
    };
    position.legal_moves().filter_map(fork_at).collect()
}

/// In each direction, the fullest open line of `mark` through `cell`, if it holds a mark already.
fn strongest_lines(position: &Position, cell: Cell, mark: Mark) -> Vec<Line> {
    let mut lines: Vec<Line> = position
        .open_lines(mark)
        .filter(|line| line.contains(cell))
        .collect();
    lines.retain(|&line| free_cells(position, line).count() < line.len);
    lines.sort_by_key(|&line| (line.direction, free_cells(position, line).count()));
    lines.dedup_by_key(|line| line.direction);
    lines
}
