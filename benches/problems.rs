//! Published problems in five in a row: how many `noughts solve` proves, how soon, and whether truly.

#[path = "../examples/common/mod.rs"]
mod common;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use noughts::internals::{VctSolver, verify};
use noughts::rules::Cell;

#[derive(clap::Parser)]
struct Arguments {
    /// One problem to a line, as the moves that lead to it; a `#` or a `|` begins a comment
    file: PathBuf,
    /// Standard or renju, on 15×15
    #[arg(long, default_value = "renju")]
    variant: String,
    /// Milliseconds for each problem
    #[arg(long, default_value_t = 1000)]
    time: u64,
    /// Check each win against every legal reply
    #[arg(long)]
    verify: bool,
    /// Another solver's command, in which `{moves}` stands for the moves, as `H8,I9`, and `{side}` for
    /// the side to move
    #[arg(long, requires = "peer_says")]
    peer: Option<String>,
    /// What the other solver prints only when it has found a win
    #[arg(long)]
    peer_says: Option<String>,
    /// Its names for the first player and the second
    #[arg(long, value_delimiter = ',', default_value = "x,o")]
    peer_sides: Vec<String>,
}

/// The milliseconds from a command's start until it says `success`, and until it exits; none if
/// it does not do both within the limit.
fn time_to_win(command: &str, success: &str, limit: Duration) -> Option<[f64; 2]> {
    let mut words = command.split_whitespace();
    let began = Instant::now();
    let mut child = Command::new(words.next()?)
        .args(words)
        .stdout(Stdio::piped())
        .spawn()
        .expect("a program that starts");
    let mut lines = BufReader::new(child.stdout.take().expect("a pipe"))
        .lines()
        .map_while(Result::ok);
    let (sender, receiver) = std::sync::mpsc::channel();
    let success = success.to_owned();
    std::thread::spawn(move || {
        lines.find(|line| line.contains(&success))?;
        let verdict = began.elapsed();
        lines.for_each(drop);
        sender.send([verdict, began.elapsed()]).ok()
    });
    let times = receiver.recv_timeout(limit);
    child.kill().expect("our own child");
    child.wait().expect("our own child");
    Some(times.ok()?.map(|time| 1000.0 * time.as_secs_f64()))
}

fn main() {
    let arguments: Arguments = common::arguments();
    let rules = common::five_in_a_row(&arguments.variant);
    let text = std::fs::read_to_string(&arguments.file).expect("a readable file of problems");
    let problems = text
        .lines()
        .filter_map(|line| line.split(['#', '|']).next())
        .filter(|moves| !moves.trim().is_empty());
    let limit = Duration::from_millis(arguments.time);
    let (mut times, mut replies) = (Vec::new(), 0);
    for problem in problems {
        let moves: Vec<&str> = problem.split_whitespace().collect();
        let ours = format!(
            "{} solve --size 15 --variant {} --threads 1 --lang en --time {} {problem}",
            env!("CARGO_BIN_EXE_noughts"),
            arguments.variant,
            arguments.time
        );
        let winner = ["X", "O"][moves.len() % 2];
        let ours = time_to_win(&ours, &format!("win for {winner}"), limit);
        let theirs = arguments
            .peer
            .as_ref()
            .zip(arguments.peer_says.as_ref())
            .and_then(|(peer, success)| {
                let peer = peer
                    .replace("{moves}", &moves.join(",").to_uppercase())
                    .replace("{side}", &arguments.peer_sides[moves.len() % 2]);
                time_to_win(&peer, success, limit)
            });
        if ours.is_none() {
            println!("not proved: {problem}");
        } else if arguments.verify {
            let cells: Vec<Cell> = moves
                .iter()
                .map(|name| name.parse().expect("a cell"))
                .collect();
            let position = common::position(rules, &cells);
            replies += verify(&mut VctSolver::default(), &position, position.to_move())
                .unwrap_or_else(|| panic!("a false proof: {problem}"));
        }
        times.push((ours, theirs));
    }
    let proved = times.iter().filter(|(ours, _)| ours.is_some()).count();
    println!("proved {proved} of {}", times.len());
    if arguments.verify {
        println!("each holds against every reply, of which {replies} were tried");
    }
    let both: Vec<_> = times
        .iter()
        .filter_map(|&(ours, theirs)| ours.zip(theirs))
        .collect();
    if both.is_empty() {
        return;
    }
    let by_peer = times.iter().filter(|(_, theirs)| theirs.is_some()).count();
    println!("the peer proved {by_peer}, and both {}", both.len());
    for (index, until) in ["verdict", "exit"].into_iter().enumerate() {
        let (own, other): (Vec<f64>, Vec<f64>) = both
            .iter()
            .map(|(ours, theirs)| (ours[index], theirs[index]))
            .unzip();
        let sooner = own
            .iter()
            .zip(&other)
            .filter(|(ours, theirs)| ours < theirs)
            .count();
        let share = 100.0 * own.iter().sum::<f64>() / other.iter().sum::<f64>();
        println!(
            "to the {until}: {share:.0}% of its total time, and sooner on {sooner}, with a median of {:.1} ms to its {:.1} ms",
            common::median(own),
            common::median(other)
        );
    }
}
