//! The players of a match: protocol engines, the game's own levels, and a model of a beginner.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use noughts::internals::{Budget, Engine, GameKind, Limit, Rng, State, Strength, choose_move};
use noughts::rules::Cell;
use rand::SeedableRng;

use crate::beginner;

/// An engine silent for this much longer than its time has hung.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Entrant {
    /// A level's name, `beginner`, or a program with its arguments.
    pub name: String,
    pub time: Duration,
    pub threads: usize,
    pub nodes: Option<u64>,
}

pub enum Player {
    Computer(Box<(Engine, Strength)>, Rng),
    Beginner(Rng),
    Protocol(Process),
}

impl Entrant {
    pub fn start(&self, kind: GameKind, seed: u64) -> Player {
        let rng = Rng::seed_from_u64(seed);
        match Strength::parse(&self.name) {
            Some(strength) => Player::Computer(Box::new((Engine::default(), strength)), rng),
            None if self.name == "beginner" => Player::Beginner(rng),
            None => Player::Protocol(Process::start(self, kind)),
        }
    }

    /// The player's move; none if it gave no readable one.
    pub fn ask(&self, player: &mut Player, position: &State, moves: &[Cell]) -> Option<Cell> {
        match player {
            Player::Computer(engine, rng) => {
                let limit = self
                    .nodes
                    .map_or(Limit::time(self.time.mul_f64(0.9)), Limit::Nodes);
                let budget = Budget::new(limit).with_threads(self.threads);
                choose_move(&mut engine.0, position, engine.1, rng, &budget)
            }
            Player::Beginner(rng) => beginner::choose(position, rng),
            Player::Protocol(process) => process.ask(moves, self.time),
        }
    }
}

impl Player {
    pub fn rest(&self, time: Duration) {
        if matches!(self, Self::Protocol(_)) {
            std::thread::sleep(time);
        }
    }
}

pub struct Process {
    child: Child,
    replies: Receiver<String>,
    knows_board: bool,
}

impl Process {
    fn start(entrant: &Entrant, kind: GameKind) -> Self {
        let mut words = entrant.name.split_whitespace();
        let mut command = Command::new(words.next().expect("an engine has a name"));
        command
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run {}: {error}", entrant.name));
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, replies) = mpsc::channel();
        let is_reply = |line: &String| !line.starts_with("MESSAGE") && !line.starts_with("DEBUG");
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .filter(is_reply)
                .try_for_each(|line| sender.send(line))
        });
        let mut process = Self {
            child,
            replies,
            knows_board: false,
        };
        process.send(&format!("START {}", kind.grid().rows()));
        assert_eq!(
            process
                .replies
                .recv_timeout(TIMEOUT)
                .as_deref()
                .map(str::trim),
            Ok("OK"),
            "{}",
            entrant.name
        );
        let time = entrant.time.as_millis();
        let threads = entrant.threads;
        let rule = if kind == GameKind::RENJU {
            4
        } else {
            u8::from(kind.is_exact())
        };
        if let Some(nodes) = entrant.nodes {
            process.send(&format!("INFO max_node {nodes}"));
        }
        for info in [
            format!("timeout_turn {time}"),
            format!("thread_num {threads}"),
            format!("rule {rule}"),
        ] {
            process.send(&format!("INFO {info}"));
        }
        process
            .send("INFO timeout_match 0\r\nINFO time_left 2147483647\r\nINFO max_memory 367001600");
        // Its reply shows that the engine has set its tables up, which is no part of a move's time.
        process.send("ABOUT");
        process
            .replies
            .recv_timeout(TIMEOUT)
            .expect("a reply to ABOUT");
        process
    }

    fn send(&mut self, line: &str) {
        // An engine that has died is noticed when it does not reply.
        let _ = self
            .child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{line}\r\n").as_bytes());
    }

    fn ask(&mut self, moves: &[Cell], time: Duration) -> Option<Cell> {
        let point = |cell: &Cell| format!("{},{}", cell.col(), cell.row());
        match moves.last() {
            None => self.send("BEGIN"),
            Some(last) if self.knows_board => self.send(&format!("TURN {}", point(last))),
            Some(_) => {
                let stone = |(index, cell)| {
                    format!("{},{}\r\n", point(cell), 1 + (moves.len() - index) % 2)
                };
                self.send(&format!(
                    "BOARD\r\n{}DONE",
                    moves.iter().enumerate().map(stone).collect::<String>()
                ));
            }
        }
        self.knows_board = true;
        let reply = self.replies.recv_timeout(time + TIMEOUT).ok()?;
        let (x, y) = reply.trim().split_once(',')?;
        Cell::new(y.parse().ok()?, x.parse().ok()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
