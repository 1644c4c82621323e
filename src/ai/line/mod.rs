//! The computer's play in the games of k in a row, on any board.

pub(crate) mod levels;
mod master;
pub(super) mod strengths;
pub mod swap2;
#[cfg(test)]
mod tests;
mod threats;

use super::{Analyst, Fault, MoveProofs, Reach, Reason};
use crate::engine::evaluation::{self, Assessment, Evaluation};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::solver::{Answer, Query, Solution};
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, Level, PROVABLE_CELLS, Value};
use crate::rules::{Cell, Line, Mark, Position};

/// With this few empty cells every move is solved at once, well within a frame.
const INSTANT_CELLS: usize = 9;

pub struct Lines<'a>(pub &'a Position);

impl Analyst for Lines<'_> {
    fn reach(&self) -> Reach {
        match self.0.empty_count() {
            ..=INSTANT_CELLS => Reach::Instant,
            empty if empty <= PROVABLE_CELLS => Reach::Provable,
            _ => Reach::Open,
        }
    }

    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell> {
        match level {
            Level::Easy => levels::easy(self.0),
            Level::Medium => levels::medium(self.0),
            Level::Hard => levels::hard(self.0, budget),
            Level::Master => master::master(engine, self.0, budget),
        }
    }

    fn prove(&self, engine: &mut Engine, budget: &Budget) -> Option<Assessment> {
        if VctSolver::suits(self.0) {
            threats::prove(engine, self.0, budget)
        } else {
            evaluation::prove(&mut engine.solver, self.0, budget)
        }
    }

    fn solve(&self, engine: &mut Engine, budget: &Budget) -> Option<Solution> {
        if VctSolver::suits(self.0) {
            threats::solve(engine, self.0, budget)
        } else {
            engine.solver.solve(self.0, budget)
        }
    }

    fn solve_with_moves(&self, engine: &mut Engine, budget: &Budget) -> Option<MoveProofs> {
        (!VctSolver::suits(self.0)).then(|| engine.solver.solve_with_moves(self.0, budget))
    }

    fn whole_win(&self, engine: &mut Engine, budget: &Budget) -> Option<Vec<Cell>> {
        VctSolver::suits(self.0)
            .then(|| threats::whole_win(engine, self.0, budget).unwrap_or_default())
    }

    fn for_shortening(&self, engine: &Engine, moment: Budget) -> Budget {
        if VctSolver::suits(self.0) {
            threats::for_shortening(engine, &moment)
        } else {
            moment
        }
    }

    fn search(&self, engine: &mut Engine, goal: Goal, budget: &Budget) -> SearchResult {
        engine.searcher.search(self.0, goal, budget)
    }

    fn principal_variation(&self, engine: &Engine, first: Cell) -> Vec<Cell> {
        engine.searcher.principal_variation(self.0, first)
    }

    /// A node of the solver's takes many times as long, but where all can be proved it is worth it.
    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes
            / match self.reach() {
                _ if VctSolver::suits(self.0) => 12,
                Reach::Open => 60,
                Reach::Instant | Reach::Provable => 8,
            }
    }

    fn comparable(&self, score: i32, nodes: u64) -> i32 {
        if VctSolver::suits(self.0) {
            evaluation::extrapolated(score, nodes)
        } else {
            score
        }
    }

    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        explain(self.0, cell, evaluation)
    }

    fn ask(&self, engine: &mut Engine, _: Mark, query: Query, budget: &Budget) -> Option<Answer> {
        threats::short_win(engine, self.0, query, budget)
            .or_else(|| engine.solver.ask(self.0, query, budget))
    }

    fn fault(&self, played: Cell) -> Option<Fault> {
        self.0.foul_at(played, self.0.to_move()).map(Fault::Foul)
    }

    fn fork(&self, cell: Cell) -> Vec<Line> {
        let (cells, lines) = threats(&self.0.after(cell));
        if cells.len() > 1 { lines } else { Vec::new() }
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

fn explain(position: &Position, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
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
