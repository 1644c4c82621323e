//! What the tools and benchmarks share: arguments, parallel runs and random openings.
#![allow(dead_code, reason = "each tool uses a part of this module")]

pub mod adam;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use noughts::internals::{Choice, Rng, Variant};
use noughts::rules::{Cell, Position, Ruleset};
use rand::RngExt;

/// Parses the arguments, less the `--bench` that cargo adds.
pub fn arguments<T: clap::Parser>() -> T {
    T::parse_from(std::env::args().filter(|argument| argument != "--bench"))
}

pub fn gomoku() -> Ruleset {
    Ruleset::new(15, 15, 5).unwrap()
}

/// The rules of `standard` or `renju` on 15×15.
pub fn five_in_a_row(variant: &str) -> Ruleset {
    Variant::from_id(variant)
        .expect("a variant's name")
        .on(gomoku())
        .ruleset()
        .expect("a game in a row")
}

pub fn position(rules: Ruleset, moves: &[Cell]) -> Position {
    Position::from_moves(rules, moves).unwrap()
}

/// A line that `selfplay` wrote: its moves, and the score of each that was searched for.
pub fn read_game(line: &str) -> (Vec<Cell>, Vec<Option<i32>>) {
    let read = |word: &str| {
        let (cell, score) = word.split_once(':').unwrap_or((word, ""));
        (cell.parse::<Cell>().unwrap(), score.parse().ok())
    };
    line.split(' ').map(read).unzip()
}

/// Runs `work` for each of `0..count` on some threads, and returns the results in order.
pub fn in_parallel<T: Send>(
    count: usize,
    threads: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let done = Mutex::new(Vec::new());
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(index) =
                    Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count)
                {
                    let result = work(index);
                    done.lock().unwrap().push((index, result));
                }
            });
        }
    });
    let mut done = done.into_inner().unwrap();
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Some moves at random in a 5×5 square that lies anywhere on the board.
pub fn random_opening(rules: Ruleset, length: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut below = |bound: usize| rng.random_range(0..bound as u32) as usize;
    let top = below(rules.rows() - 4);
    let left = below(rules.cols() - 4);
    let mut moves = Vec::new();
    while moves.len() < length {
        let cell = Cell::new(top + below(5), left + below(5)).unwrap();
        if !moves.contains(&cell) {
            moves.push(cell);
        }
    }
    moves
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Checks a gradient against central differences of `loss`, which is given a weight's index and
/// what to add to it. The largest entries are checked, and a spread of the rest.
#[cfg(test)]
pub fn assert_gradient(gradient: &[f32], step: f32, mut loss: impl FnMut(usize, f32) -> f32) {
    let mut indices: Vec<usize> = (0..gradient.len()).collect();
    indices.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
    let largest = gradient[indices[0]].abs();
    assert!(largest > 0.0);
    let rest = indices.iter().step_by(indices.len().div_ceil(100));
    for &index in indices.iter().take(100).chain(rest) {
        let measured = (loss(index, step) - loss(index, -step)) / (2.0 * step);
        assert!(
            (measured - gradient[index]).abs() <= 0.02 * largest,
            "weight {index}: {} by backpropagation, {measured} by differences",
            gradient[index]
        );
    }
}
