//! Clocks in the plain mode, when a signal ends the program.

use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

impl Player {
    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }
}

/// Waits until a file in the folder has what is looked for.
fn await_saved(folder: &Path, is_there: impl Fn(&str) -> bool) {
    let deadline = std::time::Instant::now() + TIMEOUT;
    let is_record = |path: &std::path::PathBuf| path.extension().is_some_and(|end| end == "txt");
    loop {
        let paths = folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let mut texts = paths.filter(is_record).flat_map(std::fs::read_to_string);
        if texts.any(|text| is_there(&text)) {
            return;
        }
        assert!(std::time::Instant::now() < deadline, "it was never saved");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn no_signal_gives_a_friend_the_turn_back() {
    for signal in [Signal::INT, Signal::HUP, Signal::TERM, Signal::KILL] {
        let mut game = Match::new("--clock 5");
        game.play(true, "a1 b2");
        let folder = game.homes[0].path().join("friends");
        let thinking = |line: &str| line.strip_prefix("thinking: ")?.parse::<u32>().ok();
        await_saved(&folder, |text| {
            text.lines().filter_map(thinking).any(|used| used > 1500)
        });
        let status = game.host.signal(signal).child.wait().unwrap();
        assert_eq!(status.signal(), Some(signal.as_raw()));
        game.restart_host();
        assert!(game.host.line_with("  O ").starts_with("X 4:"));
    }
}

#[test]
fn no_signal_gives_the_turn_back_against_the_computer() {
    for signal in [Signal::INT, Signal::KILL] {
        let home = tempdir().unwrap();
        let mut player = Player::start(home.path(), "play --plain --clock 5");
        player.says("a1").hears("omputer").hears("Your move");
        let left = |line: &str| {
            line.strip_prefix("time left: ")?
                .split(' ')
                .next()?
                .parse::<u32>()
                .ok()
        };
        await_saved(&home.path().join("playing"), |text| {
            text.lines().filter_map(left).any(|left| left < 298_500)
        });
        let status = player.signal(signal).child.wait().unwrap();
        assert_eq!(status.signal(), Some(signal.as_raw()));
        assert!(run_in(home.path(), "", "c\n").out.contains("X 4:"));
    }
}
