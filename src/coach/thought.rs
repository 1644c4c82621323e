//! What the engine makes of a position, as whole lines of play.

use std::time::{Duration, Instant};

use super::Standing;
use crate::ai::{self, Reach};
use crate::engine::search::Goal;
use crate::engine::search::score::DECISIVE;
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Pattern, State};

const LINES: usize = 3;
const FIRST_ROUND: Duration = Duration::from_millis(20);
const LONGEST_ROUND: Duration = Duration::from_secs(60);
/// A round of this length that ends early has nothing left to find.
const TELLING_ROUND: Duration = Duration::from_secs(1);
/// For a move that was chosen with no search.
const GLANCE_NODES: u64 = 2000;

/// A move, and what is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// At least one.
    pub moves: Vec<Cell>,
    /// Of the side that makes the first.
    pub standing: Standing,
    pub method: Option<Method>,
}

/// How a game of five in a row is won by force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// VCF.
    Fours,
    /// VCT.
    Threats,
}

impl Method {
    /// None unless the line ends in a five, and each of the winner's moves is a threat or a block.
    pub fn of(position: &State, line: &[Cell]) -> Option<Self> {
        let crate::rules::Outcome::Win(winner) = position.clone().after_all(line).outcome()? else {
            return None;
        };
        let mut position = position.clone();
        let mut method = Self::Fours;
        for &cell in line {
            if position.to_move() == winner {
                let made = position.pattern(cell, winner);
                if !made.is_some_and(Pattern::is_four_or_more) {
                    made.or(position
                        .pattern(cell, winner.other())
                        .filter(|&blocked| blocked == Pattern::Five))?;
                    method = Self::Threats;
                }
            }
            position = position.after(cell);
        }
        Some(method)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    /// The best first.
    pub lines: Vec<Variation>,
    /// Of the search; zero if none was needed.
    pub depth: u32,
    /// Whether more time would change nothing.
    pub is_final: bool,
}

/// A proved move, with best play after it for as far as that can be proved too.
fn proved(
    engine: &mut Engine,
    position: &State,
    cell: Cell,
    standing: Standing,
    budget: &Budget,
) -> Variation {
    let mut moves = vec![cell];
    moves.extend(ai::best_line(engine, &position.after(cell), budget));
    Variation {
        method: Method::of(position, &moves),
        moves,
        standing,
    }
}

fn guessed(engine: &Engine, position: &State, cell: Cell, score: i32) -> Variation {
    Variation {
        moves: ai::of(position).expected_line(engine, cell),
        standing: Standing::Guess(score),
        method: None,
    }
}

/// Best play, if the budget proves that either side can force a win.
pub fn forced_win(engine: &mut Engine, position: &State, budget: &Budget) -> Option<Variation> {
    let found = ai::prove(engine, position, &budget.share(0.6))?;
    let cell = found.best.filter(|_| found.standing != Standing::DRAWN)?;
    Some(proved(engine, position, cell, found.standing, budget))
}

/// Reports ever deeper thoughts, until it is stopped or one is final.
pub fn think(
    engine: &mut Engine,
    position: &State,
    budget: &Budget,
    report: &mut dyn FnMut(Thought),
) {
    let analyst = ai::of(position);
    if position.outcome().is_some() || analyst.reach() == Reach::Instant {
        return report(solved(engine, position, budget));
    }
    let mut known: Vec<Variation> = Vec::new();
    let mut deepest = crate::engine::search::Analysis::default();
    let mut round = FIRST_ROUND;
    loop {
        let began = Instant::now();
        let part = |share: f64| budget.with_limit(Limit::time(round.mul_f64(share)));
        if known
            .iter()
            .all(|line| line.standing.value() != Some(Value::Win))
        {
            let found = forced_win(engine, position, &part(0.25));
            let is_new =
                |line: &Variation| known.iter().all(|other| other.moves[0] != line.moves[0]);
            let found = found.filter(is_new);
            known.extend(found);
        }
        let analysis = analyst.search(
            engine,
            Goal {
                lines: LINES,
                ..Goal::BEST
            },
            &part(1.0),
        );
        if analysis.depth >= deepest.depth {
            deepest = analysis;
        }
        let mut lines = Vec::new();
        for &(cell, score) in &deepest.lines {
            if known.iter().any(|line| line.moves[0] == cell) {
                continue;
            }
            let is_worth_proving = score.abs() > DECISIVE || analyst.reach() == Reach::Provable;
            let guess = guessed(engine, position, cell, score);
            match is_worth_proving
                .then(|| ai::prove_move(engine, position, cell, &part(0.2)))
                .flatten()
            {
                Some(standing) => known.push(proved(engine, position, cell, standing, &part(0.2))),
                None => lines.push(guess),
            }
        }
        // A line that the time cut short is proved again, and further, in a longer round.
        let is_whole = |line: &Variation| {
            line.standing == Standing::DRAWN
                || position.clone().after_all(&line.moves).outcome().is_some()
        };
        lines.extend(known.iter().cloned());
        known.retain(is_whole);
        lines.sort_by_cached_key(|line| -line.standing.rank());
        lines.truncate(LINES);
        if budget.stop.is_raised() {
            return;
        }
        let is_final = round >= TELLING_ROUND && began.elapsed() < round / 4;
        report(Thought {
            lines,
            depth: deepest.depth,
            is_final,
        });
        if is_final {
            return;
        }
        round = round.mul_f64(1.5).min(LONGEST_ROUND);
    }
}

fn solved(engine: &mut Engine, position: &State, budget: &Budget) -> Thought {
    let valued = |cell| Some((cell, ai::prove_move(engine, position, cell, budget)?));
    let mut moves: Vec<(Cell, Standing)> = position.legal_moves().filter_map(valued).collect();
    moves.sort_by_cached_key(|(_, standing)| -standing.rank());
    let lines = moves
        .into_iter()
        .take(LINES)
        .map(|(cell, standing)| proved(engine, position, cell, standing, budget));
    Thought {
        lines: lines.collect(),
        depth: 0,
        is_final: true,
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
        if let Some(standing) = ai::prove_move(engine, position, cell, &proving) {
            let line = proved(engine, position, cell, standing, &proving);
            let depth = search.depth.max(line.moves.len() as u32);
            return (line, depth);
        }
    }
    if let Some(score) = score {
        return (guessed(engine, position, cell, score), search.depth);
    }
    let next = position.after(cell);
    let replies = ai::of(&next).search(engine, Goal::BEST, &glance(GLANCE_NODES));
    let mut line = Variation {
        moves: vec![cell],
        standing: Standing::Guess(0),
        method: None,
    };
    if let Some(&(reply, score)) = replies.lines.first() {
        line.moves
            .extend(ai::of(&next).expected_line(engine, reply));
        line.standing = Standing::Guess(-score);
    }
    (line, replies.depth + 1)
}
