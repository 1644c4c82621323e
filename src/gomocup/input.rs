//! Reads the manager's lines on a thread of their own, so that they are heard during a long think.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::command::Command;
use super::info::whole_number;
use crate::engine::Stop;
use crate::formats::lines::{self, InputLine};

/// An `END` this soon after the line before it was written with it, by a script.
const SCRIPT_GAP: Duration = Duration::from_millis(50);
/// A script wants the replies that it asked for, and gets those that come within this time.
const SCRIPT_GRACE: Duration = Duration::from_millis(600);

pub struct InputReader {
    lines: Receiver<(String, Stop)>,
    ended: Stop,
}

impl InputReader {
    pub fn start(mut input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(1024);
        let reader = Self {
            lines,
            ended: Stop::default(),
        };
        let ended = reader.ended.clone();
        std::thread::Builder::new().spawn(move || {
            let mut stop = Stop::default();
            let mut last_heard = Instant::now();
            while let Ok(Some(line)) = lines::read(&mut input) {
                let line = match line {
                    InputLine::Text(text) => text.trim().trim_start_matches('\u{feff}').to_owned(),
                    InputLine::TooLong => "?".to_owned(),
                };
                match Command::parse(&line) {
                    Ok(Command::End) => {
                        drop(sender);
                        if last_heard.elapsed() < SCRIPT_GAP {
                            std::thread::sleep(SCRIPT_GRACE);
                        }
                        ended.raise();
                        return stop.raise();
                    }
                    // How a manager asks for the move at once.
                    Ok(Command::Info { key, value })
                        if key == "timeout_turn" && whole_number(&value) == Some(0) =>
                    {
                        std::mem::take(&mut stop).raise();
                    }
                    _ => {}
                }
                if !line.is_empty() && sender.send((line, stop.clone())).is_err() {
                    return;
                }
                last_heard = Instant::now();
            }
        })?;
        Ok(reader)
    }

    /// Each line before `END`, with the flag that cuts short any think that it starts.
    pub fn lines(&self) -> impl Iterator<Item = (String, Stop)> {
        self.lines.iter()
    }

    /// Whether it is too late for any reply.
    pub fn has_ended(&self) -> bool {
        self.ended.is_raised()
    }
}
