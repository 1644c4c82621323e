//! Plays five in a row against itself, for `train_gomoku` to learn from. Each line of the output is a
//! game: the opening's cells, and then each move as `cell:score`.

mod common;

use noughts::internals::{Budget, DECISIVE, Goal, Limit, Rng, Searcher, all_cores};
use noughts::rules::Ruleset;
use rand::SeedableRng;

/// A game this long is called a draw: little is learnt from filling the board.
const MAX_GAME_LENGTH: usize = 100;
/// An opening that gives one side more than this is passed over.
const LOPSIDED: i32 = 450;

#[derive(clap::Parser)]
struct Arguments {
    /// Standard or renju, on 15×15
    #[arg(long, default_value = "standard")]
    variant: String,
    /// The number of the first game, which is its seed
    #[arg(long, default_value_t = 0)]
    first: usize,
    #[arg(long, default_value_t = 1000)]
    games: usize,
    /// Nodes a move
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    #[arg(long, default_value_t = all_cores())]
    threads: usize,
}

/// The openings here have 2, 4 or 6 moves; those of the matches have 3 or 5.
fn play(rules: Ruleset, seed: u64, nodes: u64) -> String {
    let mut rng = Rng::seed_from_u64(seed);
    let mut searcher = Searcher::default();
    let budget = Budget::new(Limit::Nodes(nodes));
    let mut think = |position: &_| searcher.search(position, Goal::BEST, &budget).lines[0];
    let opening = loop {
        let opening = common::random_opening(rules, 2 + 2 * (seed as usize % 3), &mut rng);
        if think(&common::position(rules, &opening)).1.abs() <= LOPSIDED {
            break opening;
        }
    };
    let mut position = common::position(rules, &opening);
    let mut words: Vec<String> = opening.iter().map(ToString::to_string).collect();
    while words.len() < MAX_GAME_LENGTH {
        let (cell, score) = think(&position);
        words.push(format!("{cell}:{score}"));
        position.play(cell).unwrap();
        if score.abs() > DECISIVE {
            break;
        }
    }
    words.join(" ")
}

fn main() {
    let arguments: Arguments = common::arguments();
    let rules = common::five_in_a_row(&arguments.variant);
    common::in_parallel(arguments.games, arguments.threads, |game| {
        let line = play(rules, (arguments.first + game) as u64, arguments.nodes);
        println!("{line}");
    });
}

#[test]
fn a_game_is_legal_scored_and_the_same_for_the_same_seed() {
    let game = play(common::gomoku(), 3, 200);
    assert_eq!(game, play(common::gomoku(), 3, 200));
    let cells = game
        .split(' ')
        .map(|word| word.split(':').next().unwrap().parse().unwrap());
    let position = common::position(common::gomoku(), &cells.collect::<Vec<_>>());
    assert_eq!(
        game.matches(':').count(),
        position
            .rules()
            .cells()
            .filter(|&cell| position.mark_at(cell).is_some())
            .count()
            - 2
    );
}
