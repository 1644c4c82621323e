//! Plays a match between two players from paired openings.

mod beginner;
#[path = "../common/mod.rs"]
mod common;
mod player;
mod sprt;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use noughts::internals::{
    Budget, Choice, GameKind, Goal, Limit, Rng, Searcher, State, Variant, pick, ultimate,
};
use noughts::rules::{Cell, Mark, Outcome, Ruleset};
use rand::SeedableRng;

use self::player::Entrant;
use self::sprt::Sprt;

/// An opening is fair if a short search scores it within this of level.
const FAIR_SCORE: i32 = 100;

#[derive(clap::Parser)]
struct Arguments {
    /// Two players: easy, medium, hard, master, a strength, beginner, or a Gomocup engine's command line
    #[arg(num_args = 2, required = true)]
    players: Vec<String>,
    /// The number of openings, each played twice with the colours swapped
    #[arg(long, default_value_t = 50)]
    pairs: usize,
    /// Milliseconds a move, for both players or for each
    #[arg(long, value_delimiter = ',', default_value = "300")]
    time: Vec<u64>,
    /// Threads, for both players or for each
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<usize>,
    /// A move later than its time by more than this many milliseconds loses the game
    #[arg(long, default_value_t = 0)]
    grace: u64,
    /// Nodes a move, for both players or for each, in place of a time; a program gets `max_node`
    #[arg(long, value_delimiter = ',')]
    nodes: Vec<u64>,
    /// Stop as soon as the first player is shown to be this much stronger, in Elo, or no stronger
    #[arg(long)]
    sprt: Option<f64>,
    /// Milliseconds before each command: some engines drop one that follows their reply at once
    #[arg(long, default_value_t = 10)]
    rest: u64,
    /// How many games to play at once
    #[arg(long, default_value_t = 1)]
    parallel: usize,
    /// A game this long is a draw
    #[arg(long, default_value_t = 400)]
    most_moves: usize,
    /// For another game too, a program speaks Gomocup, and gets a `BOARD` in the order of play
    #[arg(long, default_value = "standard")]
    variant: String,
    #[arg(long, default_value_t = 15)]
    size: usize,
    #[arg(long)]
    exact: bool,
    /// A file of openings, one to a line, instead of random ones
    #[arg(long)]
    openings: Option<std::path::PathBuf>,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One player's part in one game.
#[derive(Default)]
struct PlayerResult {
    points: f64,
    times: Vec<Duration>,
    illegal: bool,
    late: bool,
}

fn fair_opening(kind: GameKind, seed: u64) -> Vec<Cell> {
    let mut rng = Rng::seed_from_u64(!seed);
    let budget = Budget::new(Limit::Nodes(30_000));
    loop {
        let moves = match kind {
            GameKind::Line(rules) => {
                common::random_opening(rules, 3 + 2 * (seed as usize % 2), &mut rng)
            }
            _ => random_moves(kind, 2 + seed as usize % 3, &mut rng),
        };
        let analysis = match State::new(kind).after_all(&moves) {
            State::Line(position) => Searcher::default().search(&position, Goal::BEST, &budget),
            State::Ultimate(position) => {
                ultimate::Searcher::default().search(&position, Goal::BEST, &budget)
            }
            // A game on 3×3 is too short for an opening.
            _ => return Vec::new(),
        };
        if analysis.lines[0].1.abs() <= FAIR_SCORE {
            return moves;
        }
    }
}

fn random_moves(kind: GameKind, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut moves = Vec::new();
    for _ in 0..count {
        let legal: Vec<Cell> = State::new(kind).after_all(&moves).legal_moves().collect();
        moves.extend(pick(&legal, rng));
    }
    moves
}

fn read_openings(file: &std::path::Path) -> Vec<Vec<Cell>> {
    let text = std::fs::read_to_string(file).expect("a readable file of openings");
    let cells = |line: &str| {
        line.split_whitespace()
            .map(|name| name.parse().expect("a cell"))
            .collect()
    };
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(cells)
        .collect()
}

/// Plays a game in which the entrant with index `x` has X.
fn play(
    arguments: &Arguments,
    entrants: &[Entrant; 2],
    kind: GameKind,
    mut moves: Vec<Cell>,
    x: usize,
    seed: u64,
) -> [PlayerResult; 2] {
    let mut players =
        [0, 1].map(|index| entrants[index].start(kind, 4 * seed + (2 * x + index) as u64));
    let mut results = [PlayerResult::default(), PlayerResult::default()];
    let mut position = State::new(kind).after_all(&moves);
    let winner = loop {
        let mover = x ^ usize::from(position.to_move() == Mark::O);
        match position.outcome() {
            Some(Outcome::Win(_)) => break Some(1 - mover),
            None if moves.len() < arguments.most_moves => {}
            _ => break None,
        }
        players[mover].rest(Duration::from_millis(arguments.rest));
        let asked = Instant::now();
        let cell = entrants[mover].ask(&mut players[mover], &position, &moves);
        let time = asked.elapsed();
        results[mover].times.push(time);
        results[mover].late = arguments.nodes.is_empty()
            && time > entrants[mover].time + Duration::from_millis(arguments.grace);
        results[mover].illegal = cell.is_none_or(|cell| position.play(cell).is_err());
        if results[mover].late || results[mover].illegal {
            break Some(1 - mover);
        }
        moves.extend(cell);
    };
    for (index, results) in results.iter_mut().enumerate() {
        results.points = winner.map_or(0.5, |winner| f64::from(winner == index));
    }
    eprintln!(
        "{} as {}: {}",
        results[0].points,
        ["X", "O"][x],
        moves
            .iter()
            .map(|cell| format!("{cell} "))
            .collect::<String>()
    );
    results
}

/// The first player's share of the points of an opening's two games.
fn score([a, b]: &[[PlayerResult; 2]; 2]) -> f64 {
    (a[0].points + b[0].points) / 2.0
}

fn report(entrants: &[Entrant; 2], pairs: &[[[PlayerResult; 2]; 2]], gain: Option<f64>) {
    // The two games of an opening are not independent, so the interval is taken over pairs.
    let sprt = Sprt(pairs.iter().map(score).collect());
    let games = || pairs.iter().flatten();
    let [won, drawn, lost] =
        [1.0, 0.5, 0.0].map(|points| games().filter(|game| game[0].points == points).count());
    println!(
        "score {:.1}% ± {:.1} (95%): won {won}, drew {drawn}, lost {lost}",
        100.0 * sprt.mean(),
        196.0 * (sprt.variance() / pairs.len() as f64).sqrt()
    );
    if let Some(gain) = gain {
        println!("  {}", sprt.describe(gain));
    }
    for (index, entrant) in entrants.iter().enumerate() {
        let times: Vec<Duration> = games()
            .flat_map(|game| game[index].times.iter().copied())
            .collect();
        println!(
            "  {}: {:.0?} a move, longest {:.0?}; {} illegal, {} lost on time",
            entrant.name,
            times.iter().sum::<Duration>() / times.len().max(1) as u32,
            times.iter().max().copied().unwrap_or_default(),
            games().filter(|game| game[index].illegal).count(),
            games().filter(|game| game[index].late).count(),
        );
    }
}

fn main() {
    let arguments: Arguments = common::arguments();
    let rules = Ruleset::new(arguments.size, arguments.size, 5)
        .expect("a board for five in a row")
        .with_exact(arguments.exact);
    let kind = Variant::from_id(&arguments.variant)
        .expect("a variant's name")
        .on(rules);
    let entrants = [0, 1].map(|index| Entrant {
        name: arguments.players[index].clone(),
        time: Duration::from_millis(arguments.time[index % arguments.time.len()]),
        threads: arguments.threads[index % arguments.threads.len()],
        nodes: arguments
            .nodes
            .get(index)
            .or(arguments.nodes.first())
            .copied(),
    });
    let listed = arguments.openings.as_deref().map(read_openings);
    let sprt = Mutex::new(Sprt::default());
    let pairs = common::in_parallel(arguments.pairs, arguments.parallel, |pair| {
        if arguments
            .sprt
            .is_some_and(|gain| sprt.lock().unwrap().verdict(gain).is_some())
        {
            return None;
        }
        let seed = arguments.seed << 20 | pair as u64;
        let opening = match &listed {
            Some(listed) => listed[pair % listed.len()].clone(),
            None => fair_opening(kind, seed),
        };
        let games = [0, 1].map(|x| play(&arguments, &entrants, kind, opening.clone(), x, seed));
        sprt.lock().unwrap().0.push(score(&games));
        Some(games)
    });
    let pairs: Vec<_> = pairs.into_iter().flatten().collect();
    report(&entrants, &pairs, arguments.sprt);
}
