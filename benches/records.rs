//! How long records of real sizes take to open, and how that grows with ten times the input.

use std::fmt::Write;
use std::time::Instant;

use noughts::internals::{Collection, Rng};
use rand::SeedableRng;
use rand::seq::SliceRandom;

const LINE_LENGTH: usize = 25;

/// Cells of which no five lie in a row, in a random order.
fn scattered(rng: &mut Rng) -> Vec<(u8, u8)> {
    let spread = |line: u8| line % 4 != 3;
    let mut cells: Vec<_> = (0..225)
        .map(|cell| (cell % 15, cell / 15))
        .filter(|&(col, row)| spread(col) && spread(row))
        .collect();
    cells.shuffle(rng);
    cells
}

/// Lines that part after a few moves, with a label and a comment on each move.
fn library(moves: usize) -> String {
    let mut rng = Rng::seed_from_u64(1);
    let mut sgf = String::from("(;GM[1]SZ[15]");
    for _ in 0..moves / (LINE_LENGTH - 2) {
        sgf += "(";
        for (&(col, row), colour) in scattered(&mut rng)[..LINE_LENGTH]
            .iter()
            .zip("BW".chars().cycle())
        {
            let [col, row] = [col, row].map(|line| char::from(b'a' + line));
            let _ = write!(sgf, ";{colour}[{col}{row}]LB[aa:A1]C[a sound move]");
        }
        sgf += ")";
    }
    sgf + ")"
}

fn comments(count: usize) -> String {
    format!(
        "(;B[hh]{})",
        format!(";C[{}]", "word ".repeat(23)).repeat(count)
    )
}

fn database(games: usize) -> String {
    let mut rng = Rng::seed_from_u64(2);
    let players = games / 15;
    let mut xml =
        String::from("<database><rules><rule id=\"1\" category=\"2\"/></rules><players>\r\n");
    for id in 0..players {
        let _ = writeln!(
            xml,
            r#"<player id="{id}" name="Name{id}" surname="Surname{id}" country="1" city="1"/>"#
        );
    }
    xml += "</players><games>";
    for id in 0..games {
        let [black, white] = [id % players, id * 7 % players];
        let name = |&(col, row): &(u8, u8)| format!("{}{} ", char::from(b'a' + col), row + 1);
        let moves: String = scattered(&mut rng)[..45].iter().map(name).collect();
        let _ = writeln!(
            xml,
            r#"<game id="{id}" publisher="7" tournament="1" round="1" rule="1" black="{black}" white="{white}" bresult="1" btime="0" wtime="0" opening="1" alt="" swap="-"><move>{moves}</move></game>"#
        );
    }
    xml + "</games></database>"
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), 1000.0 * began.elapsed().as_secs_f64())
}

/// The program's time, from its start to its exit, and its peak memory in MB if GNU time is there.
fn by_the_program(text: &str, options: &[&str]) -> (f64, Option<f64>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let run = |launcher: &[&str]| {
        let words = [
            launcher,
            &[env!("CARGO_BIN_EXE_noughts"), "convert", "--to", "moves"],
            options,
        ]
        .concat();
        std::process::Command::new(words[0])
            .args(&words[1..])
            .arg(file.path())
            .output()
    };
    let (output, time) = milliseconds(|| run(&[]).unwrap());
    assert!(
        !output.stdout.is_empty() || output.status.code() == Some(2),
        "{output:?}"
    );
    let peak = run(&["time", "-f", "%M"]).ok().and_then(|output| {
        String::from_utf8_lossy(&output.stderr)
            .lines()
            .last()?
            .parse::<f64>()
            .ok()
    });
    (time, peak.map(|kilobytes| kilobytes * 1.024 / 1000.0))
}

fn main() {
    type Case = (
        &'static str,
        fn(usize) -> String,
        usize,
        &'static [&'static str],
    );
    let cases: [Case; 4] = [
        ("moves in a library", library, 50_000, &[]),
        ("comments", comments, 80_000, &[]),
        ("games, one picked", database, 150_000, &["--game", "14000"]),
        (
            "games, searched by player",
            database,
            150_000,
            &["--player", "surname999"],
        ),
    ];
    println!(
        "| input | file | time | times that of a tenth | peak memory |\n|---|---|---|---|---|"
    );
    for (name, make, size, options) in cases {
        let (tenth, _) = by_the_program(&make(size / 10), options);
        let text = make(size);
        let (time, peak) = by_the_program(&text, options);
        let peak = peak.map_or("not measured".into(), |peak| format!("{peak:.0} MB"));
        println!(
            "| {size} {name} | {:.1} MB | {time:.0} ms | {:.1} | {peak} |",
            text.len() as f64 / 1e6,
            time / tenth
        );
    }
    let games = Collection::new(library(50_000), Default::default(), Default::default()).unwrap();
    let study = games.open(0).unwrap().study;
    // A step finds its position, and hands a copy of the study to the store.
    let steps = study.node_count();
    let (_, time) = milliseconds(|| {
        (0..steps).for_each(|id| drop(std::hint::black_box((study.place(id), study.clone()))))
    });
    println!(
        "a step in a library of {steps} moves: {:.1} µs",
        1000.0 * time / steps as f64
    );
}
