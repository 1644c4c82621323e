//! The review of long games on 15×15: how soon it answers, and how well it agrees with a long one.

#[path = "../examples/common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::time::Instant;

use noughts::internals::{
    Budget, Effort, Engine, Game, GameKind, Grade, Limit, REVIEW_NODES, Record, Review, Rng, Seats,
    Strength, all_cores, choose_move, read_game,
};
use rand::SeedableRng;

const MOVES: usize = 60;

#[derive(clap::Parser)]
struct Arguments {
    /// Records of real games, of which the last 60 moves are reviewed
    records: Vec<PathBuf>,
    /// How many self-play games, by turns of hard and of master at little work
    #[arg(long, default_value_t = 4)]
    games: usize,
    /// The nodes of the long review; 0 skips it
    #[arg(long, default_value_t = 136_000_000)]
    long: u64,
}

/// A game that someone wins, of about [`MOVES`] moves.
fn self_play(number: usize) -> Game {
    let strength = [Strength::HARD, Strength::MASTER][number % 2];
    let play = |seed| {
        let mut rng = Rng::seed_from_u64(seed);
        let mut game = Game::new(GameKind::Line(common::gomoku()), Seats::TwoPlayers);
        for cell in common::random_opening(common::gomoku(), 4, &mut rng) {
            game.play(cell).unwrap();
        }
        let mut engine = Engine::default();
        let budget = Budget::new(Limit::Nodes(10_000));
        while game.played().len() <= MOVES + 5
            && let Some(cell) =
                choose_move(&mut engine, game.position(), strength, &mut rng, &budget)
        {
            game.play(cell).unwrap();
        }
        (game.is_over() && game.played().len() >= MOVES - 10).then_some(game)
    };
    (1000 * number as u64..).find_map(play).unwrap()
}

fn last_moves(game: &Record) -> Record {
    let cut = game.moves.len().saturating_sub(MOVES);
    Record {
        start: game.position(cut),
        moves: game.moves[cut..].into(),
        ending: None,
        opening_length: 0,
    }
}

/// The grades, and the seconds to the first results and to the last.
fn review(game: &Record, nodes: u64) -> (Vec<Grade>, f64, f64) {
    let began = Instant::now();
    let mut first = None;
    let mut review = Review::of(game.clone());
    let budget = Budget::new(Limit::None).with_threads(all_cores());
    review.complete(
        &mut Engine::default(),
        &budget,
        Effort::Nodes(nodes),
        &mut |_| {
            first.get_or_insert(began.elapsed());
        },
    );
    let grades = (0..game.moves.len()).filter_map(|index| review.grade(index));
    (
        grades.collect(),
        first.unwrap().as_secs_f64(),
        began.elapsed().as_secs_f64(),
    )
}

fn show(grades: &[Grade]) {
    let signs = grades
        .iter()
        .map(|&grade| ['f', '.', ',', 'i', 'm', 'B'][grade as usize]);
    println!("  {}", signs.collect::<String>());
}

/// A forced move stands with the best ones.
fn rung(grade: Grade) -> usize {
    grade.max(Grade::Best) as usize
}

fn main() {
    let arguments: Arguments = common::arguments();
    let real = arguments
        .records
        .iter()
        .map(|file| last_moves(&read_game(&std::fs::read_to_string(file).unwrap()).unwrap()));
    let mut pairs: Vec<(Grade, Grade)> = Vec::new();
    for game in real.chain((0..arguments.games).map(|seed| Record::of(&self_play(seed)))) {
        let (quick, first, last) = review(&game, REVIEW_NODES);
        println!(
            "{} moves: first results in {first:.2} s, all in {last:.2} s",
            quick.len()
        );
        show(&quick);
        if arguments.long > 0 {
            let (slow, ..) = review(&game, arguments.long);
            show(&slow);
            pairs.extend(quick.into_iter().zip(slow));
        }
    }
    let count = |holds: fn(Grade, Grade) -> bool| {
        pairs
            .iter()
            .filter(|&&(quick, slow)| holds(quick, slow))
            .count()
    };
    println!(
        "of {} moves, {} have the same grade or the one beside it; of {} blunders, {} are called so and {} more a mistake",
        pairs.len(),
        count(|quick, slow| rung(quick).abs_diff(rung(slow)) <= 1),
        count(|_, slow| slow == Grade::Blunder),
        count(|quick, slow| (quick, slow) == (Grade::Blunder, Grade::Blunder)),
        count(|quick, slow| (quick, slow) == (Grade::Mistake, Grade::Blunder)),
    );
    println!(
        "of {} that are called blunders, the long review finds {} a mistake and {} less than that",
        count(|quick, _| quick == Grade::Blunder),
        count(|quick, slow| (quick, slow) == (Grade::Blunder, Grade::Mistake)),
        count(|quick, slow| quick == Grade::Blunder && slow < Grade::Mistake),
    );
}
