//! Why a move is good in a game of k in a row, and the forks that such reasons speak of.

use crate::ai::Reason;
use crate::engine::Value;
use crate::engine::evaluation::Evaluation;
use crate::rules::{Cell, Line, Mark, Position, State};

/// The lines of the two or more ways to win that a move makes; none if it makes fewer.
pub fn fork(state: &State, cell: Cell) -> Vec<Line> {
    let State::Line(position) = state else {
        return Vec::new();
    };
    let (cells, lines) = threats(&position.after(cell));
    if cells.len() > 1 { lines } else { Vec::new() }
}

/// The lines of a fork. In five in a row they may still be two marks short, as in a double three.
pub fn double_threat(state: &State, cell: Cell) -> Vec<Line> {
    match (state, fork(state, cell)) {
        (State::Line(position), lines) if lines.is_empty() => {
            let mut lines = strongest_lines(position, cell, position.to_move());
            lines.retain(|&line| free_cells(position, line).count() <= 3);
            lines
        }
        (_, lines) => lines,
    }
}

/// The cells at which the side that has just moved would win, and the lines that it would make.
fn threats(after: &Position) -> (Vec<Cell>, Vec<Line>) {
    let own = after.to_move().other();
    let cells: Vec<Cell> = after.winning_cells(own).collect();
    let lines = cells
        .iter()
        .flat_map(|&cell| after.lines_completed(cell, own))
        .collect();
    (cells, lines)
}

pub fn explain(position: &Position, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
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
    let (threats, threat_lines) = threats(&after);
    if safe && threats.len() > 1 {
        return (Reason::Forks, threat_lines);
    }
    if let (true, &[block]) = (safe, &threats[..])
        && after.foul_at(block, own.other()).is_some()
    {
        return (Reason::Traps(block), threat_lines);
    }
    if let Evaluation::Proven {
        value: Value::Win,
        moves,
    } = evaluation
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
        return (Reason::Forces(threat), threat_lines);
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
    match evaluation.value() {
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
    position.cells_open_to(mark).filter_map(fork_at).collect()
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
