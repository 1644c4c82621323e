//! Nothing is lost.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
#[cfg(unix)]
use rustix::process::Signal;

use crate::pipes::{command, run_in};
#[cfg(unix)]
use crate::pty::Pty;

fn records_in(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect()
}

/// The moves of each record in a folder.
#[cfg(unix)]
pub fn moves_in(folder: &Path) -> Vec<String> {
    records_in(folder)
        .iter()
        .filter_map(|record| {
            record
                .lines()
                .find_map(|line| Some(line.strip_prefix("moves: ")?.to_owned()))
        })
        .collect()
}

#[test]
#[cfg(unix)]
fn after_kill_9_continue_is_selected_and_restores_board_history_and_level() {
    let mut first = Pty::run("play --level hard");
    first.sees("Your move").send("19").until("the save", |pty| {
        moves_in(&pty.home.path().join("playing")) == ["a1 b2 c3 c1"]
    });
    first.signal(Signal::KILL).exit();
    let mut second = Pty::run_in(first.home.path(), "");
    second
        .sees("▸ Continue")
        .send("\r")
        .sees("Hard")
        .send("uu")
        .until("the undo", |_| {
            moves_in(&first.home.path().join("playing")) == ["a1 b2"]
        })
        .send("y78")
        .sees("You win");
    second
        .send("\x1b")
        .sees("With a friend")
        .send("kk\r\r")
        .sees("just now")
        .send("\r")
        .sees("second move: c1, mistake");
}

#[test]
#[cfg(unix)]
fn settings_made_in_the_game_are_remembered_and_flags_win_without_being_stored() {
    let mut first = Pty::run("");
    first
        .sees("Play")
        .send("ddkk\rjjjjl")
        .sees("简体中文")
        .send("q")
        .exit();
    let settings = || fs::read_to_string(first.home.path().join("settings.toml")).unwrap();
    let before = settings();
    Pty::run_in(first.home.path(), "play")
        .sees("困难")
        .send("q")
        .exit();
    Pty::run_in(first.home.path(), "play --level easy --lang en")
        .sees("Easy")
        .send("5q")
        .exit();
    assert_eq!(settings(), before);
}

#[test]
#[cfg(unix)]
fn a_damaged_file_is_named_and_the_game_still_starts() {
    let mut pty = Pty::shell(
        "cd \"$NOUGHTS_HOME\"; echo 'version = 1\nlevel = \"hrad\"' > settings.toml; NOUGHTS_HOME=. exec \"$NOUGHTS\"",
    );
    pty.sees("settings.toml, line 2: \"hrad\"")
        .send("d\r")
        .sees("Your move")
        .send("q")
        .exit();
    assert!(
        fs::read_to_string(pty.home.path().join("settings.toml"))
            .unwrap()
            .contains("hrad")
    );
}

#[test]
#[cfg(unix)]
fn when_no_byte_can_be_written_the_game_plays_on_and_says_so_once() {
    let mut pty = Pty::shell("ulimit -f 0; exec \"$NOUGHTS\" play --plain --level hard");
    assert!(pty.send("1\na1\nc3\na3\nb3\n0\n").exit().success());
    let output = String::from_utf8_lossy(&pty.output);
    assert_eq!(
        (
            output.matches("Cannot save").count(),
            output.matches("You win").count()
        ),
        (1, 1)
    );
    Pty::shell("ulimit -f 0; exec \"$NOUGHTS\" play --level hard")
        .sees("Your move")
        .send("1")
        .sees("Cannot save")
        .send("978")
        .sees("You win");
}

/// Two copies win game after game in one home, and are killed at random moments.
#[test]
fn three_hundred_kills_damage_nothing_and_every_announced_win_is_counted_once() {
    let home = tempfile::tempdir().unwrap();
    let kill_often = |seed| {
        let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
        let kill_once = |number| {
            let mut child = command(home.path(), "play --plain --level hard")
                .spawn()
                .unwrap();
            child
                .stdin
                .as_mut()
                .unwrap()
                .write_all("a1\nc3\na3\nb3\n1\n".repeat(50).as_bytes())
                .unwrap();
            // From its first words, or now and then its first win, so that any machine gets that far.
            let awaited = if number % 10 == 0 { "You win" } else { "\n" };
            let mut said = Vec::new();
            while !said.ends_with(awaited.as_bytes()) {
                said.push(0);
                let last = said.len() - 1;
                child
                    .stdout
                    .as_mut()
                    .unwrap()
                    .read_exact(&mut said[last..])
                    .unwrap();
            }
            std::thread::sleep(Duration::from_micros(rng.random_range(0..40_000)));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr), "");
            String::from_utf8_lossy(&[said, output.stdout].concat())
                .matches("You win")
                .count()
        };
        (0..150).map(kill_once).sum::<usize>()
    };
    let announced: usize = std::thread::scope(|scope| {
        [1, 2]
            .map(|seed| scope.spawn(move || kill_often(seed)))
            .map(|copy| copy.join().unwrap())
            .iter()
            .sum()
    });
    assert_eq!(run_in(home.path(), "play --plain", "1\na1\nmenu\n").err, "");
    let records = records_in(&home.path().join("games"));
    let won = records
        .iter()
        .filter(|record| record.ends_with("result: x\n"))
        .count();
    assert!(
        !records.is_empty()
            && records.iter().all(|record| record.ends_with("result: x\n")
                || record.ends_with("result: unfinished\n"))
    );
    assert!(won >= announced && announced >= 30, "{won} {announced}");
    assert_eq!(
        run_in(home.path(), "stats --json", "").json()["results"][0]["unaided"]["wins"]
            .as_u64()
            .unwrap(),
        won as u64
    );
}
