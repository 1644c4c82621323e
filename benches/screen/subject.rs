//! A program under measurement, in an 80×24 pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// ratatui ends every frame by hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

pub struct Subject {
    pty: pty_process::blocking::Pty,
    child: Child,
    screen: vt100::Parser,
    pub first_frame: f64,
}

impl Subject {
    pub fn start(program: &Path, arguments: &str, home: &Path) -> Self {
        let (pty, other_end) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = pty_process::blocking::Command::new(program)
            .args(arguments.split_whitespace())
            .env("NOUGHTS_HOME", home);
        let command = command.envs([("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8")]);
        let started = Instant::now();
        let child = command.spawn(other_end).unwrap();
        let mut subject = Self {
            pty,
            child,
            screen: vt100::Parser::new(24, 80, 0),
            first_frame: 0.0,
        };
        subject.first_frame = subject.frame(started);
        subject
    }

    /// The milliseconds from `since` to the end of the next frame.
    pub fn frame(&mut self, since: Instant) -> f64 {
        let mut bytes = Vec::new();
        let mut buffer = [0; 1 << 14];
        while !bytes.ends_with(END_OF_FRAME) {
            let count = self.pty.read(&mut buffer).unwrap();
            bytes.extend(&buffer[..count]);
        }
        let time = since.elapsed().as_secs_f64() * 1e3;
        self.screen.process(&bytes);
        time
    }

    /// Takes in frames until none has come for this long.
    pub fn rest(&mut self, milliseconds: u64) {
        let time = Timespec::try_from(Duration::from_millis(milliseconds)).unwrap();
        while poll(&mut [PollFd::new(&self.pty, PollFlags::IN)], Some(&time)) == Ok(1) {
            self.frame(Instant::now());
        }
    }

    /// The milliseconds from a key to its frame, after a short rest.
    pub fn press(&mut self, key: &str) -> f64 {
        self.rest(3);
        let pressed = Instant::now();
        self.type_without_waiting(key);
        self.frame(pressed)
    }

    pub fn type_without_waiting(&mut self, key: &str) {
        self.pty.write_all(key.as_bytes()).unwrap();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.screen.screen().contents().contains(words)
    }

    /// The rest of the first row that has these words.
    pub fn row_after(&self, words: &str) -> String {
        let contents = self.screen.screen().contents();
        let (_, rest) = contents.split_once(words).unwrap();
        rest.lines().next().unwrap().to_owned()
    }

    pub fn resident_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status
            .lines()
            .find(|line| line.starts_with("VmRSS"))
            .unwrap();
        line.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            * 1024.0
            / 1e6
    }

    /// The processor time that its living threads have had, in milliseconds.
    pub fn processor_time(&self) -> f64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id()))
            .unwrap()
            .flatten();
        let stats = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
        stats
            .map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6)
            .sum()
    }

    /// Whether any of its threads wants the processor.
    pub fn is_working(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id()))
            .unwrap()
            .flatten();
        threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("stat")).ok())
            .any(|stat| stat.contains(") R "))
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
