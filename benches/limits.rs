//! How closely the program keeps to the time that it is given, from its start to its exit.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use noughts::internals::Rng;
use rand::SeedableRng;
use rand::seq::SliceRandom;

/// The arguments, the input, and the milliseconds allowed.
const CASES: [(&str, &str, u32); 15] = [
    ("solve --variant ultimate --moves --time 500 e5", "", 500),
    (
        "move --variant ultimate --level master --time 100 e5",
        "",
        100,
    ),
    (
        "solve --size 15 --moves --time 2000 h10 i11 h9 i9 j9 g8 h8 j8 i7 h7",
        "",
        2000,
    ),
    ("solve --size 20 --moves --time 100 j10 k11", "", 100),
    ("solve --size 20 --exact --time 10", "", 10),
    ("solve --size 8 --time 3000", "", 3000),
    ("solve --size 20 --win 12 --moves --time 100 j10", "", 100),
    (
        "move --level master --size 20 --win 20 --exact --time 20 j10",
        "",
        20,
    ),
    ("solve --size 8 --moves --time 500", "", 500),
    ("move --level master --size 20 --time 0 j10", "", 0),
    (
        "move --level master --size 20 --exact --time 20 j10 k11",
        "",
        20,
    ),
    (
        "move --level master --size 20 --win 9 --time 100 j10 k11",
        "",
        100,
    ),
    ("move --level master --size 8 --time 300 d4", "", 300),
    (
        "gomocup",
        "START 15\nINFO timeout_turn 5000\nINFO time_left 100\nTURN 7,7\n",
        6,
    ),
    (
        "gomocup",
        "START 20\nINFO timeout_turn 1000\nTURN 7,7\n",
        1000,
    ),
];

fn milliseconds(arguments: &str, input: &str) -> f64 {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    assert!(child.wait().unwrap().success());
    started.elapsed().as_secs_f64() * 1e3
}

fn main() {
    println!(
        "| command | limit | longest of 5 | share of the limit plus 10% and 50 ms |\n|---|---|---|---|"
    );
    // Three quarters of the board filled in a random order, which makes no line of twelve.
    let mut cells: Vec<String> = (1..=20)
        .flat_map(|row| ('a'..='t').map(move |col| format!("{col}{row} ")))
        .collect();
    cells.shuffle(&mut Rng::seed_from_u64(1));
    let long_game = cells[..300].concat();
    let reviews = [
        ("review - --size 20 --win 12 --time 100", &*long_game, 100),
        (
            "review - --size 20 --win 20 --exact --time 1000",
            &long_game,
            1000,
        ),
    ];
    for (arguments, input, limit) in CASES.into_iter().chain(reviews) {
        let longest = (0..5)
            .map(|_| milliseconds(arguments, input))
            .fold(0.0, f64::max);
        let share = longest / (1.1 * f64::from(limit) + 50.0);
        println!("| `{arguments}` | {limit} ms | {longest:.0} ms | {share:.2} |");
    }
}
