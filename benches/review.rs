//! The review of people's games on 15×15: how soon it answers, whether `solve` refutes the moves
//! that it offers, and whether a longer review names the same turning point.

#[path = "../examples/common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use noughts::internals::{
    Budget, Effort, Engine, GameKind, Grade, Limit, REVIEW_NODES, Record, Review, State, Value,
    all_cores, solve,
};
use noughts::rules::Cell;

/// What a player would give `solve`, on one thread.
const CHECK: Duration = Duration::from_secs(2);

#[derive(clap::Parser)]
struct Arguments {
    /// One game to a line, as its moves
    games: PathBuf,
    /// `standard` or `renju`; five or more unless it is given
    #[arg(long)]
    variant: Option<String>,
    /// Multiples of the usual work, each of which is compared with the one before
    #[arg(long, value_delimiter = ',')]
    longer: Vec<u64>,
    /// Leave out the check by `solve`, which is the only part whose result depends on the machine
    #[arg(long)]
    unchecked: bool,
}

/// The review, and the seconds to its first grades and to its last.
fn review(game: &Record, nodes: u64) -> (Review, f64, f64) {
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
    (
        review,
        first.unwrap().as_secs_f64(),
        began.elapsed().as_secs_f64(),
    )
}

/// The move that is offered at each mistake and blunder.
fn offers(review: &Review) -> Vec<(usize, Cell)> {
    (0..review.moves().len())
        .filter(|&index| {
            review.grade(index) >= Some(Grade::Mistake) && !review.was_already_lost(index)
        })
        .filter_map(|index| Some((index, review.annotation(index)?.one_better_move()?)))
        .collect()
}

fn is_refuted(after: &State) -> bool {
    let budget = Budget {
        memory: 1 << 30,
        ..Budget::new(Limit::time(CHECK))
    };
    solve(&mut Engine::default(), after, &budget).is_some_and(|found| found.value == Value::Win)
}

fn main() {
    let arguments: Arguments = common::arguments();
    let rules = (arguments.variant.as_deref()).map_or_else(common::gomoku, common::five_in_a_row);
    let (mut offered, mut refuted, mut times, mut slowest_first) = (0, 0, Vec::new(), 0.0);
    let mut withheld = 0;
    let mut agreed = vec![0; arguments.longer.len()];
    for line in std::fs::read_to_string(&arguments.games).unwrap().lines() {
        let game = Record {
            start: State::new(GameKind::Line(rules)),
            moves: line
                .split_whitespace()
                .map(|cell| cell.parse::<Cell>().unwrap().into())
                .collect(),
            ending: None,
            opening_length: 0,
        };
        let (usual, first, last) = review(&game, REVIEW_NODES);
        times.push(last);
        slowest_first = first.max(slowest_first);
        let offers = if arguments.unchecked {
            Vec::new()
        } else {
            offers(&usual)
        };
        withheld += (0..game.moves.len())
            .filter(|&index| {
                usual
                    .annotation(index)
                    .is_some_and(|annotation| annotation.better.is_empty())
            })
            .count();
        let falls = common::in_parallel(offers.len(), all_cores(), |offer| {
            let (index, cell) = offers[offer];
            is_refuted(&usual.position(index).after(cell))
                .then_some(format!("{}. {cell}", index + 1))
        });
        let falls: Vec<String> = falls.into_iter().flatten().collect();
        (offered, refuted) = (offered + offers.len(), refuted + falls.len());
        let longer = arguments
            .longer
            .iter()
            .map(|times| review(&game, times * REVIEW_NODES).0);
        let number = |review: Review| review.worst_move().map_or(0, |index| index + 1);
        let points: Vec<usize> = [usual].into_iter().chain(longer).map(number).collect();
        for (agreed, pair) in agreed.iter_mut().zip(points.windows(2)) {
            *agreed += usize::from(pair[0] == pair[1]);
        }
        println!(
            "{} moves in {last:.1} s; turning points {points:?}; {} offered, refuted {falls:?}",
            game.moves.len(),
            offers.len()
        );
    }
    times.sort_by(f64::total_cmp);
    println!(
        "`solve` refutes {refuted} of the {offered} moves that are offered at a mistake or a blunder; at {withheld} more, none is offered"
    );
    println!(
        "first grades within {slowest_first:.2} s; the last in {:.1} s at the median, and {:.1} s at most",
        times[times.len() / 2],
        times[times.len() - 1]
    );
    for (times_the_work, agreed) in arguments.longer.iter().zip(agreed) {
        println!(
            "{times_the_work} times the work names the turning point of the review before it in {agreed} of {} games",
            times.len()
        );
    }
}
