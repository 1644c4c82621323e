//! The search on fixed positions: its speed, a signature that changes whenever its behaviour
//! does, and the time that one thread and two take to reach the same depth.

#[path = "../examples/common/mod.rs"]
mod common;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use noughts::internals::{Budget, Goal, Limit, Rng, Searcher};
use noughts::rules::Position;
use rand::SeedableRng;

#[derive(clap::Parser)]
struct Arguments {
    #[arg(long, default_value_t = 48)]
    positions: u64,
    /// Nodes for each position in the fixed-node run
    #[arg(long, default_value_t = 300_000)]
    nodes: u64,
    /// The depth for comparing threads; 0 skips the comparison
    #[arg(long, default_value_t = 18)]
    depth: u32,
}

fn main() {
    let arguments: Arguments = common::arguments();
    let rules = common::gomoku();
    let opening =
        |seed| common::random_opening(rules, 5 + seed as usize % 4, &mut Rng::seed_from_u64(seed));
    let positions: Vec<Position> = (0..arguments.positions)
        .map(|seed| common::position(rules, &opening(seed)))
        .collect();
    let timed = |position: &Position, goal, budget: &Budget| {
        // A game sets the table up once, and not for each move.
        let mut searcher = Searcher::default();
        searcher.search(position, Goal { depth: 0, ..goal }, budget);
        let started = Instant::now();
        (
            searcher.search(position, goal, budget),
            started.elapsed().as_secs_f64(),
        )
    };

    let fixed = Budget::new(Limit::Nodes(arguments.nodes));
    let (analyses, times): (Vec<_>, Vec<_>) = positions
        .iter()
        .map(|position| timed(position, Goal::BEST, &fixed))
        .unzip();
    let seconds: f64 = times.iter().sum();
    let mut signature = DefaultHasher::new();
    for analysis in &analyses {
        (&analysis.lines, analysis.depth, analysis.nodes).hash(&mut signature)
    }
    let nodes: u64 = analyses.iter().map(|analysis| analysis.nodes).sum();
    let depth = common::median(
        analyses
            .iter()
            .map(|analysis| analysis.depth.into())
            .collect(),
    );
    println!(
        "signature {:016x}: {nodes} nodes, median depth {depth}, {:.2} million nodes a second",
        signature.finish(),
        nodes as f64 / seconds / 1e6
    );

    if arguments.depth > 0 {
        let goal = Goal {
            depth: arguments.depth,
            ..Goal::BEST
        };
        // In turns on each position, so that both meet the same load on the machine.
        let mut totals = [(0.0, 0.0); 2];
        let mut side_by_side = 0.0;
        for position in &positions {
            let run = |threads| {
                timed(
                    position,
                    goal,
                    &Budget::new(Limit::None).with_threads(threads),
                )
            };
            for (index, (seconds, nodes)) in totals.iter_mut().enumerate() {
                let (analysis, time) = run(index + 1);
                *seconds += time;
                *nodes += analysis.nodes as f64;
            }
            side_by_side += std::thread::scope(|scope| {
                let other = scope.spawn(|| run(1).1);
                f64::midpoint(run(1).1, other.join().expect("a search does not panic"))
            });
        }
        let [(one, few), (two, many)] = totals;
        println!(
            "depth {}: one thread {one:.2} s, two threads {two:.2} s, {:.2}× faster, with {:.2}× the nodes",
            arguments.depth,
            one / two,
            many / few
        );
        println!(
            "two separate searches at once do {:.2}× the work of one: the machine's ceiling",
            2.0 * one / side_by_side
        );
    }
}
