//! Scores positions just off the games that `selfplay` wrote. A search judges mostly positions that
//! follow a poor move, which no game reaches. Each line of the output is such a position's moves,
//! and then the best move as `cell:score`.

mod common;

use std::io::Write;
use std::path::PathBuf;

use noughts::internals::{Budget, FeatureExtractor, Goal, Limit, Rng, Searcher, all_cores};
use noughts::rules::Ruleset;
use rand::{RngExt, SeedableRng};

/// A side line leaves the game for up to this many moves.
const MAX_LENGTH: usize = 6;
/// The chance that a move is passed over for the next in the search's order.
const PASSED_OVER: f64 = 0.6;

#[derive(clap::Parser)]
struct Arguments {
    /// A file of games
    games: PathBuf,
    /// Standard or renju, on 15×15
    #[arg(long, default_value = "standard")]
    variant: String,
    /// Side lines tried from each position
    #[arg(long, default_value_t = 3)]
    tries: usize,
    /// Nodes a position
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    #[arg(long, default_value_t = all_cores())]
    threads: usize,
}

fn side_lines(rules: Ruleset, game: &str, seed: u64, tries: usize, nodes: u64) -> String {
    let mut rng = Rng::seed_from_u64(seed);
    let extractor = FeatureExtractor::with_network(rules);
    let mut searcher = Searcher::default();
    let budget = Budget::new(Limit::Nodes(nodes));
    let (game, scores) = common::read_game(game);
    let starts = (0..game.len()).filter(|&start| scores[start].is_some());
    let mut lines = String::new();
    for start in starts.flat_map(|start| std::iter::repeat_n(start, tries)) {
        let mut moves = game[..start].to_vec();
        let mut position = common::position(rules, &moves);
        for _ in 0..rng.random_range(1..=MAX_LENGTH) {
            let likely = extractor.likely_moves(&moves);
            let chosen = likely.into_iter().find(|_| !rng.random_bool(PASSED_OVER));
            moves.extend(chosen.filter(|&cell| position.play(cell).is_ok()));
        }
        if position.outcome().is_none() && extractor.nnue_input(&moves).is_some() {
            let (best, score) = searcher.search(&position, Goal::BEST, &budget).lines[0];
            lines.extend(moves.iter().map(|cell| format!("{cell} ")));
            lines += &format!("{best}:{score}\n");
        }
    }
    lines
}

fn main() -> std::io::Result<()> {
    let arguments: Arguments = common::arguments();
    let rules = common::five_in_a_row(&arguments.variant);
    let games = std::fs::read_to_string(&arguments.games)?;
    let games: Vec<&str> = games.lines().collect();
    let written = common::in_parallel(games.len(), arguments.threads, |number| {
        let Arguments { tries, nodes, .. } = arguments;
        let lines = side_lines(rules, games[number], number as u64, tries, nodes);
        std::io::stdout().write_all(lines.as_bytes())
    });
    written.into_iter().collect()
}

#[test]
fn a_side_line_is_legal_leaves_its_game_and_is_scored_at_its_end_only() {
    const GAME: &str = "h8 i9 h9:90 h10:-60 j8:200 g8:-150";
    let renju = common::five_in_a_row("renju");
    let lines = side_lines(renju, GAME, 1, 5, 200);
    assert_eq!(lines, side_lines(renju, GAME, 1, 5, 200));
    let game = common::read_game(GAME).0;
    let mut apart = 0;
    for (moves, scores) in lines.lines().map(common::read_game) {
        common::position(renju, &moves);
        assert_eq!(moves[..2], game[..2]);
        assert_eq!(
            scores.iter().position(Option::is_some),
            Some(moves.len() - 1)
        );
        apart += usize::from(!game.starts_with(&moves[..moves.len() - 1]));
    }
    assert!(apart >= 10, "{lines}");
}
