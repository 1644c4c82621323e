//! Tunes all of the search's constants together by SPSA. Each round shifts every constant up or down
//! at random, plays that searcher against the opposite shift, and moves towards the winner.

mod common;

use std::sync::Mutex;

use noughts::internals::{Budget, DECISIVE, Goal, Limit, Rng, Searcher, Tuning, all_cores};
use noughts::rules::{Cell, Ruleset};
use rand::{RngExt, SeedableRng};

/// A game this long is called a draw.
const MAX_GAME_LENGTH: usize = 80;
/// An opening that gives one side more than this tells little about the players.
const LOPSIDED: i32 = 150;
/// So many rounds pass between two reports.
const REPORT_EVERY: usize = 500;

#[derive(clap::Parser)]
struct Arguments {
    /// Pairs of games
    #[arg(long, default_value_t = 4000)]
    rounds: usize,
    /// Nodes a move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The part of its step by which two wins move a constant, at first. It falls to a fifth of that
    #[arg(long, default_value_t = 0.08)]
    rate: f64,
    /// The number of the first round, which is its seed
    #[arg(long, default_value_t = 0)]
    first: usize,
    #[arg(long, default_value_t = all_cores())]
    threads: usize,
}

/// The shipped constants, each moved by so many of its steps.
fn shifted(steps: impl IntoIterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::default();
    for ((_, value, step), steps) in tuning.constants().into_iter().zip(steps) {
        *value += (steps * f64::from(step)).round() as i32;
    }
    tuning
}

/// Its moves are of an even number, so it is no match's opening.
fn level_opening(rules: Ruleset, rng: &mut Rng, budget: &Budget) -> Vec<Cell> {
    let mut searcher = Searcher::default();
    loop {
        let opening = common::random_opening(rules, 2 * rng.random_range(2..=3u32) as usize, rng);
        let result = searcher.search(&common::position(rules, &opening), Goal::BEST, budget);
        if result.lines[0].1.abs() <= LOPSIDED {
            return opening;
        }
    }
}

/// 1 if X wins, and -1 if O does.
fn play(rules: Ruleset, opening: &[Cell], players: [Tuning; 2], budget: &Budget) -> f64 {
    let mut searchers = players.map(Searcher::with_tuning);
    let mut position = common::position(rules, opening);
    for number in opening.len()..MAX_GAME_LENGTH {
        let (cell, score) = searchers[number % 2]
            .search(&position, Goal::BEST, budget)
            .lines[0];
        position.play(cell).unwrap();
        // A search that prunes may see a loss that is not there, so only a win ends the game.
        if score > DECISIVE {
            return [1.0, -1.0][number % 2];
        }
    }
    0.0
}

fn report(round: usize, mut tuning: Tuning) {
    let constants = tuning.constants().into_iter();
    let values: Vec<_> = constants
        .map(|(name, value, _)| format!("{name} = {value}"))
        .collect();
    println!("after {round} rounds: {}", values.join(", "));
}

fn main() {
    let arguments: Arguments = common::arguments();
    let rules = common::gomoku();
    let budget = Budget::new(Limit::Nodes(arguments.nodes));
    let centre = Mutex::new(vec![0.0; Tuning::default().constants().len()]);
    common::in_parallel(arguments.rounds, arguments.threads, |round| {
        let mut rng = Rng::seed_from_u64((arguments.first + round) as u64);
        let opening = level_opening(rules, &mut rng, &budget.share(0.3));
        let now = centre.lock().unwrap().clone();
        let signs: Vec<f64> = now
            .iter()
            .map(|_| if rng.random() { 1.0 } else { -1.0 })
            .collect();
        let [up, down] = [1.0, -1.0]
            .map(|way| shifted(now.iter().zip(&signs).map(|(at, sign)| at + way * sign)));
        let lead =
            play(rules, &opening, [up, down], &budget) - play(rules, &opening, [down, up], &budget);
        let rate = arguments.rate * (1.0 - 0.8 * round as f64 / arguments.rounds as f64);
        let mut centre = centre.lock().unwrap();
        for (at, sign) in centre.iter_mut().zip(signs) {
            *at += rate * sign * lead / 2.0;
        }
        if round.is_multiple_of(REPORT_EVERY) {
            report(round, shifted(centre.iter().copied()));
        }
    });
    report(arguments.rounds, shifted(centre.into_inner().unwrap()));
}

#[test]
fn a_searcher_that_looks_at_one_move_loses_to_the_shipped_one() {
    let (rules, budget) = (common::gomoku(), Budget::new(Limit::Nodes(1000)));
    let shipped = shifted([]);
    let narrow = Tuning {
        late_move_count: 0,
        late_move_count_per_ply: 0,
        late_move_shortfall: -1000,
        futility_margin: -1000,
        ..shipped
    };
    let lead = |seed| {
        let opening = level_opening(rules, &mut Rng::seed_from_u64(seed), &budget);
        play(rules, &opening, [shipped, narrow], &budget)
            - play(rules, &opening, [narrow, shipped], &budget)
    };
    assert!((0..10).map(lead).sum::<f64>() > 5.0);
}
