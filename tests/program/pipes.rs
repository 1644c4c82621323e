//! Runs the program with pipes for its input and output.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The binary, or a script that runs it under an emulator.
pub const PROGRAM: &str = match option_env!("NOUGHTS_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_noughts"),
};

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|_| panic!("not JSON: {} {}", self.out, self.err))
    }
}

pub fn command(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments.split(' ').filter(|word| !word.is_empty()))
        .env("NOUGHTS_HOME", home)
        .env("LC_ALL", "C.UTF-8")
        .env_remove("LANGUAGE");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run_in(home: &Path, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(command(home, arguments), input.as_ref())
}

pub fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_vec();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

#[track_caller]
pub fn assert_in_order(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| {
        rest.split_once(piece)
            .unwrap_or_else(|| panic!("no {piece:?} in order in\n{text}"))
            .1
    });
}
