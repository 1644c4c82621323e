//! How long the coach takes on large boards: the review of a long game, and each kind of puzzle.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use noughts::internals::{Budget, Dice, Engine, Level, Limit, PuzzleChoice, Stop, generate_puzzle};
use noughts::rules::Cell;
use rand::SeedableRng;

const MOVES: usize = 60;
const SEEDS: u64 = 20;

/// The first moves of a game of hard against itself, if it lasts that long.
fn long_game(seed: u64) -> Option<Vec<Cell>> {
    let rules = common::gomoku();
    let mut dice = Dice::seed_from_u64(seed);
    let mut moves = common::random_opening(rules, 4, &mut dice);
    while moves.len() < MOVES {
        moves.push(Engine::default().choose(
            &common::position(rules, &moves),
            Level::Hard,
            &mut dice,
            &Budget::new(Limit::None),
        )?);
    }
    Some(moves)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn main() {
    for moves in (0..).filter_map(long_game).take(3) {
        let (output, seconds) = timed(|| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
            let mut child = command
                .args(["review", "--size", "15", "-"])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            moves
                .iter()
                .try_for_each(|cell| writeln!(child.stdin.as_mut().unwrap(), "{cell}"))
                .unwrap();
            child.wait_with_output().unwrap()
        });
        assert!(output.status.success());
        println!("review of {MOVES} moves on 15×15: {seconds:.1} s");
    }
    println!(
        "\n| game | theme | difficulty | made in, median | longest of {SEEDS} | longest answer to any first move |\n|---|---|---|---|---|---|"
    );
    for choice in PuzzleChoice::all() {
        let (puzzles, times): (Vec<_>, Vec<_>) = (0..SEEDS)
            .map(|seed| timed(|| generate_puzzle(choice, seed, &Stop::default()).unwrap()))
            .unzip();
        let answers = puzzles.iter().take(3).flat_map(|puzzle| {
            puzzle.position.legal_moves().map(|cell| {
                timed(|| {
                    puzzle.respond(
                        cell,
                        &mut Engine::default(),
                        &mut Dice::seed_from_u64(0),
                        &Budget::new(Limit::None),
                    )
                })
                .1
            })
        });
        let [longest, answer] = [
            times.iter().copied().fold(0.0, f64::max),
            answers.fold(0.0, f64::max),
        ]
        .map(|seconds| seconds * 1e3);
        println!(
            "| {:?} | {:?} | {:?} | {:.0} ms | {longest:.0} ms | {answer:.0} ms |",
            choice.game,
            choice.theme,
            choice.difficulty,
            common::median(times) * 1e3
        );
    }
}
