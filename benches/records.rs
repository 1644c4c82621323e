//! How long records of real sizes take to open, and how that grows with ten times the input.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use noughts::internals::{
    Collection, LibraryStudy, Rng, Study, Studying, write_library, write_study,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// The largest of one club's libraries.
const LIBRARY: usize = 11_000_000;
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
fn sgf_library(moves: usize) -> Vec<u8> {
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
    (sgf + ")").into()
}

/// RenLib's form of a tree as bushy as a club's, with a label on one move in eight and a comment on
/// one in five hundred.
fn renlib(moves: usize) -> Vec<u8> {
    fn grow(file: &mut Vec<u8>, moves: usize, free: &mut Vec<(u8, u8)>, rng: &mut Rng) {
        let branches = rng.random_range(1..=4).min(moves);
        for branch in 0..branches {
            let below = (moves + branch) / branches - 1;
            let place = rng.random_range(0..free.len() / branches) * branches + branch;
            let (col, row) = free.remove(place);
            let (has_label, has_comment) = (rng.random_ratio(1, 8), rng.random_ratio(1, 500));
            let flags = [
                (branch + 1 < branches, 0x80),
                (below == 0, 0x40),
                (has_comment, 8),
                (has_label, 1),
            ];
            file.extend([
                16 * row + col + 1,
                flags
                    .iter()
                    .map(|&(is_set, flag)| u8::from(is_set) * flag)
                    .sum(),
            ]);
            let texts = [
                (has_label, &b"\0\x01"[..]),
                (has_comment, b"a sound move\0\0"),
                (has_label, b"a\0"),
            ];
            file.extend(
                texts
                    .iter()
                    .filter(|(is_there, _)| *is_there)
                    .flat_map(|(_, bytes)| *bytes),
            );
            grow(file, below, free, rng);
            free.insert(place, (col, row));
        }
    }
    let mut rng = Rng::seed_from_u64(3);
    let mut file = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &[0, 0]].concat();
    grow(&mut file, moves, &mut scattered(&mut rng), &mut rng);
    file
}

fn database(games: usize) -> Vec<u8> {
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
    (xml + "</games></database>").into()
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), 1000.0 * began.elapsed().as_secs_f64())
}

/// The program's time, from its start to its exit, and its peak memory in MB if GNU time is there.
fn by_the_program(text: &[u8], options: &[&str]) -> (f64, Option<f64>) {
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
        fn(usize) -> Vec<u8>,
        usize,
        &'static [&'static str],
    );
    let cases: [Case; 5] = [
        ("moves in a RenLib library", renlib, LIBRARY, &[]),
        (
            "moves in such a library, saved whole as a study",
            |moves| saved(&opened(renlib(moves))).into(),
            2_000_000,
            &[],
        ),
        (
            "moves in SGF, each with a label and a comment",
            sgf_library,
            500_000,
            &[],
        ),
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
    walk_and_add(opened(renlib(LIBRARY)));
}

fn opened(bytes: Vec<u8>) -> Study {
    let games = Collection::new(bytes, Default::default()).unwrap();
    games.open(0).unwrap().study
}

fn saved(study: &Study) -> String {
    write_study(study, None)
}

/// What the analysis board does for a step and for a new move, and the store after that.
fn walk_and_add(mut study: Study) {
    study.about.additions = Some(Default::default());
    let nodes: Vec<_> = (0..study.move_count()).step_by(997).collect();
    let mut board = Studying::new(study, None);
    let mut slowest: f64 = 0.0;
    for &node in &nodes {
        let step = || {
            board.go_to(node);
            black_box((
                board.known().moves.len(),
                board.line(),
                board.game(),
                board.take_request(),
            ));
        };
        slowest = slowest.max(milliseconds(step).1);
    }
    println!("the slowest of {} steps: {slowest:.2} ms", nodes.len());
    let (_, time) = milliseconds(|| {
        board.play("d4".parse().unwrap()).unwrap();
        black_box(board.take_request().unwrap())
    });
    println!("a new move: {time:.2} ms");
    let (text, time) = milliseconds(|| LibraryStudy::of(board.study()).unwrap().write());
    println!(
        "what is saved for it: {} bytes, in {time:.2} ms",
        text.len()
    );
    let (library, time) = milliseconds(|| write_library(board.study()).unwrap());
    println!("the whole library written: {time:.0} ms");
    assert_eq!(opened(library).move_count(), board.study().move_count());
}
