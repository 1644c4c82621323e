//! What the engine makes of a position, as whole lines of play.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::Evaluation;
use crate::ai::{self, Reach};
use crate::engine::score::DECISIVE;
use crate::engine::search::Goal;
use crate::engine::vct::VctSolver;
use crate::engine::{Budget, Engine, Limit};
use crate::rules::{Cell, Foul, Mirrors, Pattern, State};

const LINES: usize = 3;
const FIRST_ROUND: Duration = Duration::from_millis(20);
const MAX_ROUND: Duration = Duration::from_secs(60);
/// If a round at least this long finishes well before its time, the analysis is final.
const TELLING_ROUND: Duration = Duration::from_secs(1);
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// The best first.
    pub lines: Vec<Variation>,
    /// The depth of the search; zero if none was needed.
    pub depth: u32,
    /// Whether more time would change nothing.
    pub is_final: bool,
    /// Whether a win for either side is proved to its end, and has had some time to be shortened.
    pub is_proved: bool,
}

/// A proved move, with best play after it for as far as that can be proved too.
fn proved(
    engine: &mut Engine,
    position: &State,
    cell: Cell,
    evaluation: Evaluation,
    budget: &Budget,
) -> Variation {
    // Prefer the stored proof's line if it starts with this move: only that line is sure to have the stated length.
    let remembered = ai::Threats::of(position)
        .and_then(|threats| threats.whole_win(engine, &budget.with_limit(Limit::Nodes(0))));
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

fn estimated(engine: &Engine, position: &State, cell: Cell, score: i32) -> Variation {
    Variation {
        moves: ai::of(position).principal_variation(engine, cell),
        evaluation: Evaluation::Estimate(score),
        method: None,
    }
}

/// Best play, if the budget proves that either side can force a win.
pub fn forced_win(engine: &mut Engine, position: &State, budget: &Budget) -> Option<Variation> {
    let found = ai::prove(engine, position, &budget.share(0.9))?;
    if found.evaluation == Evaluation::DRAWN {
        return None;
    }
    let cell = found.best?;
    Some(proved(engine, position, cell, found.evaluation, budget))
}

/// Reports ever deeper analyses, until it is stopped or one is final.
pub fn think(
    engine: &mut Engine,
    position: &State,
    budget: &Budget,
    report: &mut dyn FnMut(Analysis),
) {
    let analyst = ai::of(position);
    if position.outcome().is_some() || analyst.reach() == Reach::Instant {
        return report(solved(engine, position, budget));
    }
    let mirrors = Mirrors::of(position);
    let repeats = mirrors.repeats();
    let is_among = |lines: &[Variation], cell| {
        lines
            .iter()
            .any(|line| mirrors.are_alike(line.moves[0], cell))
    };
    let mut known: Vec<Variation> = Vec::new();
    let mut deepest = crate::engine::search::SearchResult::default();
    let mut round = FIRST_ROUND;
    loop {
        let began = Instant::now();
        let part = |share: f64| budget.with_limit(Limit::time(round.mul_f64(share)));
        // An early round has too little time to shorten a win, so each round tries again.
        let mut is_proved = false;
        if let Some(found) = forced_win(engine, position, &part(0.25)) {
            is_proved =
                round >= TELLING_ROUND && position.after_all(&found.moves).outcome().is_some();
            known.retain(|line| {
                !mirrors.are_alike(line.moves[0], found.moves[0])
                    || line.evaluation.rank() >= found.evaluation.rank()
            });
            if !is_among(&known, found.moves[0]) {
                known.push(found);
            }
        }
        let result = analyst.search(
            engine,
            Goal {
                multi_pv: LINES,
                without: &repeats,
                ..Goal::BEST
            },
            &part(1.0),
        );
        if result.depth >= deepest.depth {
            deepest = result;
        }
        let mut lines = Vec::new();
        for &(cell, score) in &deepest.lines {
            if is_among(&known, cell) {
                continue;
            }
            let is_worth_proving = score.abs() > DECISIVE || analyst.reach() == Reach::Provable;
            let estimate = estimated(engine, position, cell, score);
            match is_worth_proving
                .then(|| ai::prove_move(engine, position, cell, &part(0.2)))
                .flatten()
            {
                Some(evaluation) => {
                    known.push(proved(engine, position, cell, evaluation, &part(0.2)))
                }
                None => lines.push(estimate),
            }
        }
        // A line that the time cut short is proved again, and further, in a longer round.
        let is_whole = |line: &Variation| {
            line.evaluation == Evaluation::DRAWN
                || position.after_all(&line.moves).outcome().is_some()
        };
        lines.extend(known.iter().cloned());
        known.retain(is_whole);
        lines.sort_by_key(|line| Reverse(line.evaluation.rank()));
        lines.truncate(LINES);
        if budget.stop.is_raised() {
            return;
        }
        let is_final = round >= TELLING_ROUND && began.elapsed() < round / 4;
        report(Analysis {
            lines,
            depth: deepest.depth,
            is_final,
            is_proved,
        });
        if is_final {
            return;
        }
        round = round.mul_f64(1.5).min(MAX_ROUND);
    }
}

fn solved(engine: &mut Engine, position: &State, budget: &Budget) -> Analysis {
    let valued = |cell| Some((cell, ai::prove_move(engine, position, cell, budget)?));
    let distinct = Mirrors::of(position).distinct_moves().into_iter();
    let mut moves: Vec<(Cell, Evaluation)> = distinct.filter_map(valued).collect();
    moves.sort_by_key(|(_, evaluation)| Reverse(evaluation.rank()));
    let lines = moves
        .into_iter()
        .take(LINES)
        .map(|(cell, evaluation)| proved(engine, position, cell, evaluation, budget));
    Analysis {
        lines: lines.collect(),
        depth: 0,
        is_final: true,
        is_proved: false,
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
    let analyst = ai::of(position);
    let glance = |nodes| Budget {
        memory: budget.memory,
        ..Budget::new(Limit::Nodes(nodes))
    };
    if score.is_none_or(|score| score.abs() > DECISIVE) || analyst.reach() != Reach::Open {
        // What was proved to choose the move is still in the table.
        let proving = match budget.limit {
            Limit::Until(_)
                if analyst.reach() != Reach::Instant
                    && position.after(cell).outcome().is_none() =>
            {
                budget.with_limit(budget.share(0.1).limit.at_most(Limit::time(FIRST_ROUND)))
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
    let replies = ai::of(&next).search(engine, Goal::BEST, &glance(GLANCE_NODES));
    let mut line = Variation {
        moves: vec![cell],
        evaluation: Evaluation::Estimate(0),
        method: None,
    };
    if let Some(&(reply, score)) = replies.lines.first() {
        line.moves
            .extend(ai::of(&next).principal_variation(engine, reply));
        line.evaluation = Evaluation::Estimate(-score);
    }
    (line, replies.depth + 1)
}
