//! Proves boards from the empty position, beside a plain alpha-beta search.

#[path = "../examples/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use noughts::internals::{Budget, Limit, Solver, Value, all_cores};
use noughts::rules::{Outcome, Position, Ruleset};

#[derive(clap::Parser)]
struct Arguments {
    /// Boards as ROWSxCOLSxWIN
    #[arg(default_values = ["3x3x3", "3x4x3", "4x3x3", "4x4x3", "4x4x4", "4x5x4", "5x5x4", "4x6x4", "6x4x4", "4x7x4", "5x6x4", "6x5x4", "6x6x4", "5x6x5", "6x6x5", "6x7x5", "7x6x5", "4x8x4", "8x4x4", "4x9x4", "9x4x4", "7x7x5"])]
    boards: Vec<String>,
    /// Seconds allowed for each board
    #[arg(long, default_value_t = 120)]
    seconds: u64,
    /// Seconds allowed for the baseline on each board
    #[arg(long, default_value_t = 3)]
    baseline: u64,
    #[arg(long, default_value_t = all_cores())]
    threads: usize,
}

/// Alpha-beta in reading order with no table; none if time ran out.
fn alpha_beta(
    position: &Position,
    mut alpha: i8,
    beta: i8,
    nodes: &mut u64,
    end: Instant,
) -> Option<i8> {
    *nodes += 1;
    if let Some(outcome) = position.outcome() {
        return Some(-i8::from(outcome != Outcome::Draw));
    }
    if nodes.is_multiple_of(1024) && Instant::now() > end {
        return None;
    }
    for cell in position.legal_moves() {
        let mut next = position.clone();
        next.play(cell).ok()?;
        alpha = alpha.max(-alpha_beta(&next, -beta, -alpha, nodes, end)?);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}

fn main() {
    let arguments: Arguments = common::arguments();
    println!(
        "| board | value | seconds | nodes | alpha-beta seconds | alpha-beta nodes | ratio |\n|---|---|---|---|---|---|---|"
    );
    for name in &arguments.boards {
        let numbers: Vec<usize> = name
            .split('x')
            .map(|number| number.parse().expect("ROWSxCOLSxWIN"))
            .collect();
        let position = Position::new(
            Ruleset::new(numbers[0], numbers[1], numbers[2]).expect("a possible board"),
        );
        let mut times = Vec::new();
        let mut result = (None, 0);
        // A quick board is solved afresh many times, for a steady median.
        while times.iter().sum::<f64>() < 0.2 {
            let limit = Limit::time(Duration::from_secs(arguments.seconds));
            let budget = Budget {
                memory: 1 << 30,
                threads: arguments.threads,
                ..Budget::new(limit)
            };
            let started = Instant::now();
            let mut solver = Solver::default();
            result = (
                solver
                    .solve(&position, &budget)
                    .map(|solution| solution.value),
                solver.nodes(),
            );
            times.push(started.elapsed().as_secs_f64());
        }
        let seconds = common::median(times);
        let (value, nodes) = result;
        let started = Instant::now();
        let mut plain_nodes = 0;
        let plain = alpha_beta(
            &position,
            -1,
            1,
            &mut plain_nodes,
            started + Duration::from_secs(arguments.baseline),
        );
        let plain_seconds = started.elapsed().as_secs_f64();
        let baseline = plain.map_or("unfinished | | ".into(), |score| {
            assert!(
                value.is_none_or(|value| value as i8 - 1 == score),
                "the baseline disagrees on {name}"
            );
            format!(
                "{plain_seconds:.4} | {plain_nodes} | {:.0}×",
                plain_seconds / seconds
            )
        });
        println!(
            "| {name} | {} | {seconds:.6} | {nodes} | {baseline} |",
            Value::id(value)
        );
    }
}
