//! Whole lines of play, proved or expected.

use std::time::Duration;

use super::Evaluation;
use crate::ai::{self, ProvedPlay, Reach};
use crate::engine::score::DECISIVE;
use crate::engine::search::Goal;
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, Limit};
use crate::rules::{Cell, Foul, Pattern, State};

/// The most time for proving a move that has been chosen.
const MOMENT: Duration = Duration::from_millis(20);
/// The node limit for scoring a move that was chosen with no search.
const GLANCE_NODES: u64 = 2000;

/// A move, and what is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The principal variation, of at least one move.
    pub moves: Vec<Cell>,
    /// The evaluation for the side that makes the first move.
    pub evaluation: Evaluation,
    pub method: Option<WinMethod>,
}

/// How a game of five in a row is won by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinMethod {
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats: fours, threes, and quiet moves that prepare a win by fours.
    Vct,
}

impl WinMethod {
    /// None unless a proved line ends in a five, and each of the winner's moves is a threat or a
    /// block. On a large board no other sort of win is proved.
    pub fn of(position: &State, line: &[Cell]) -> Option<Self> {
        let crate::rules::Outcome::Win(winner) = position.after_all(line).outcome()? else {
            return None;
        };
        let is_by_threats = matches!(position, State::Line(position) if VctSolver::suits(position));
        let mut position = position.clone();
        let mut method = Self::Vcf;
        for &cell in line {
            if position.to_move() == winner {
                let made = position.pattern(cell, winner);
                if !made.is_some_and(Pattern::is_four_or_more) {
                    let blocks = position.pattern(cell, winner.other()) == Some(Pattern::Five);
                    if !(is_by_threats || blocks || made.is_some()) {
                        return None;
                    }
                    method = Self::Vct;
                }
            }
            position = position.after(cell);
        }
        Some(method)
    }
}

/// If a line is won at renju because X may not block O's last four: that cell, and why not.
pub fn forbidden_block(position: &State, line: &[Cell]) -> Option<(Cell, Foul)> {
    let [before @ .., _, five] = line else {
        return None;
    };
    let State::Line(before_reply) = position.after_all(before) else {
        return None;
    };
    let is_the_only_five = before_reply
        .winning_cells(before_reply.to_move().other())
        .eq([*five]);
    let foul = before_reply.foul_at(*five, before_reply.to_move());
    if !is_the_only_five {
        return None;
    }
    foul.map(|foul| (*five, foul))
}

impl Variation {
    /// A proved line for the other side, once its first move is made; none if that ends it.
    pub fn rest(&self, after_first: &State) -> Option<Self> {
        let moves = self.moves.get(1..).filter(|moves| !moves.is_empty())?;
        Some(Self {
            moves: moves.into(),
            evaluation: self.evaluation.after_best_move(),
            method: WinMethod::of(after_first, moves),
        })
    }
}

/// A proved move, with best play after it for as far as that can be proved too.
pub(super) fn proved(
    engine: &mut Engine,
    position: &State,
    cell: Cell,
    evaluation: Evaluation,
    budget: &Budget,
) -> Variation {
    // Prefer the stored proof's line if it starts with this move: only that line is sure to have the stated length.
    let remembered =
        ai::prover(position).line_of_proof(engine, &budget.with_limit(Limit::Nodes(0)));
    let moves = remembered
        .filter(|line| line.first() == Some(&cell))
        .unwrap_or_else(|| {
            [
                vec![cell],
                ai::best_line(engine, &position.after(cell), budget),
            ]
            .concat()
        });
    Variation {
        method: WinMethod::of(position, &moves),
        moves,
        evaluation,
    }
}

pub(super) fn estimated(engine: &Engine, position: &State, cell: Cell, score: i32) -> Variation {
    Variation {
        moves: ai::analyst(position).principal_variation(engine, cell),
        evaluation: Evaluation::Estimate(score),
        method: None,
    }
}

/// Best play, if the budget proves that either side can force a win.
pub fn forced_win(engine: &mut Engine, position: &State, budget: &Budget) -> Option<Variation> {
    let verdict = position
        .outcome()
        .is_none()
        .then(|| ai::prover(position).verdict(engine, &budget.share(0.9)));
    let ProvedPlay { assessment, line } = verdict?.proved()?;
    let (cell, evaluation) = (assessment.best?, assessment.evaluation);
    match evaluation {
        Evaluation::DRAWN => None,
        _ if line.is_empty() => Some(proved(engine, position, cell, evaluation, budget)),
        _ => Some(Variation {
            method: WinMethod::of(position, &line),
            moves: line,
            evaluation,
        }),
    }
}

/// The play that the engine expects after the move that [`ai::choose_move`] has just chosen, and
/// the depth that it searched.
pub fn variation_after_choice(
    engine: &mut Engine,
    position: &State,
    cell: Cell,
    budget: &Budget,
) -> (Variation, u32) {
    let search = std::mem::take(&mut engine.last_search);
    let score = search
        .lines
        .iter()
        .find(|&&(searched, _)| searched == cell)
        .map(|&(_, score)| score);
    let reach = ai::prover(position).reach();
    let glance = |nodes| Budget {
        memory: budget.memory,
        ..Budget::new(Limit::Nodes(nodes))
    };
    if score.is_none_or(|score| score.abs() > DECISIVE) || reach != Reach::Open {
        // What was proved to choose the move is still in the table.
        let proving = match budget.limit {
            Limit::Until(_)
                if reach != Reach::Instant && position.after(cell).outcome().is_none() =>
            {
                budget.with_limit(budget.share(0.1).limit.at_most(Limit::time(MOMENT)))
            }
            _ => glance(GLANCE_NODES),
        };
        if let Some(evaluation) = ai::prove_move(engine, position, cell, &proving) {
            let line = proved(engine, position, cell, evaluation, &proving);
            let depth = search.depth.max(line.moves.len() as u32);
            return (line, depth);
        }
    }
    // A search that had next to no time may not have looked at any reply.
    let searched = score.map(|score| estimated(engine, position, cell, score));
    if let Some(line) = searched.filter(|line| line.moves.len() > 1) {
        return (line, search.depth);
    }
    let next = position.after(cell);
    let replies = ai::analyst(&next).search(engine, Goal::BEST, &glance(GLANCE_NODES));
    let mut line = Variation {
        moves: vec![cell],
        evaluation: Evaluation::Estimate(0),
        method: None,
    };
    if let Some(&(reply, score)) = replies.lines.first() {
        line.moves
            .extend(ai::analyst(&next).principal_variation(engine, reply));
        line.evaluation = Evaluation::Estimate(-score);
    }
    (line, replies.depth + 1)
}
