//! Two real programs playing each other, on loopback only.

mod accidents;
#[cfg(unix)]
mod clocks;
#[cfg(target_os = "linux")]
mod full_disks;
mod proxy;
#[cfg(unix)]
mod screen;
mod stand_in;
mod strangers;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use self::proxy::Proxy;
use crate::pipes::{command, run, run_in};

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(30);
const HOST: &str = "host --bind 127.0.0.1 --port 0";

/// A program in the plain mode, spoken to a line at a time.
struct Player {
    child: Child,
    lines: Receiver<String>,
    heard: String,
}

impl Player {
    fn start(home: &Path, arguments: &str) -> Self {
        let mut child = command(home, arguments).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self {
            child,
            lines,
            heard: String::new(),
        }
    }

    fn says(&mut self, line: &str) -> &mut Self {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self
    }

    /// The next line that has these words.
    #[track_caller]
    fn line_with(&mut self, words: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(TIMEOUT) else {
                panic!("no {words:?} after\n{}", self.heard);
            };
            self.heard += &format!("{line}\n");
            if line.contains(words) {
                return line;
            }
        }
    }

    #[track_caller]
    fn hears(&mut self, words: &str) -> &mut Self {
        self.line_with(words);
        self
    }

    /// The address and the code.
    fn invitation(&mut self) -> (String, String) {
        let line = self.line_with("noughts join ");
        let words: Vec<&str> = line.split(' ').collect();
        (words[2].into(), words[3].into())
    }

    fn quit(&mut self) {
        assert!(self.says("quit").child.wait().unwrap().success());
    }

    fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.kill();
    }
}

struct Match {
    host: Player,
    guest: Player,
    homes: [TempDir; 2],
    proxy: Proxy,
    code: String,
}

impl Match {
    fn new(options: &str) -> Self {
        let homes = [tempdir().unwrap(), tempdir().unwrap()];
        let mut host = Player::start(homes[0].path(), &format!("{HOST} {options}"));
        let (address, code) = host.invitation();
        let proxy = Proxy::to(&address);
        let mut guest = Player::start(homes[1].path(), &format!("join {} {code}", proxy.address));
        host.hears("is connected");
        guest.hears("is connected");
        Self {
            host,
            guest,
            homes,
            proxy,
            code,
        }
    }

    /// Moves by turns, the host's first or the guest's.
    #[track_caller]
    fn play(&mut self, is_host_first: bool, moves: &str) {
        let mut players = [&mut self.guest, &mut self.host];
        players.rotate_left(is_host_first.into());
        for cell in moves.split(' ') {
            players[0].says(cell);
            players[1].hears(&format!("Your friend played {cell}."));
            players.reverse();
        }
    }

    fn restart_host(&mut self) {
        self.host.kill();
        self.host = Player::start(self.homes[0].path(), HOST);
        assert_eq!(self.host.invitation().1, self.code);
    }

    #[track_caller]
    fn assert_both_have_filed(&self, ending: &str) {
        for records in self.records() {
            assert!(
                matches!(&records[..], [only] if only.ends_with(ending)),
                "{records:?}"
            );
        }
    }

    fn restart_guest(&mut self) {
        self.restart_guest_unheard();
        self.guest.hears("is connected");
    }

    fn restart_guest_unheard(&mut self) {
        self.guest.kill();
        self.host.hears("not connected");
        self.guest = Player::start(self.homes[1].path(), &self.join());
    }

    fn join(&self) -> String {
        format!("join {} {}", self.proxy.address, self.code)
    }

    /// Each side's past games, oldest first.
    fn records(&self) -> [Vec<String>; 2] {
        self.homes
            .each_ref()
            .map(|home| texts(&home.path().join("games")))
    }
}

fn texts(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.is_file());
    paths.sort();
    paths
        .into_iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_game_is_played_to_its_end_through_a_line_that_splits_and_delays() {
    for (options, moves, result) in [
        ("", "a1 a2 b1 b2 c1", "x"),
        ("--variant misere", "a1 a2 b1 b2 c1", "o"),
        ("--variant three-marks", "a1 a2 b1 b2 c3 a3 c2 b3 c1", "x"),
        ("--size 6x7 --win 4 --exact", "a1 a2 b1 b2 c1 c2 g6 d2", "o"),
        ("--variant ultimate", "", "x"),
    ] {
        let moves = if moves.is_empty() {
            ultimate_game()
        } else {
            moves.into()
        };
        let mut game = Match::new(options);
        game.proxy.dribble();
        game.play(true, &moves);
        game.host
            .hears(if result == "x" {
                "You win"
            } else {
                "Friend wins"
            })
            .quit();
        game.guest.hears("has left");
        // The usual review of a larger game is long work for a slow machine.
        if !options.contains("--size") && !options.contains("ultimate") {
            game.guest.says("review").hears("Result: ");
        }
        game.guest.quit();
        for (records, seats) in game
            .records()
            .iter()
            .zip(["x: human\no: friend", "x: friend\no: human"])
        {
            assert_eq!(records.len(), 1);
            assert!(
                records[0].ends_with(&format!("moves: {moves}\nresult: {result}\n")),
                "{records:?}"
            );
            assert!(records[0].contains(seats));
            assert_eq!(
                run("review --json --time 50 -", &records[0]).json()["result"],
                result
            );
        }
        for home in &game.homes {
            assert_eq!(texts(&home.path().join("friends")), [""; 0]);
        }
    }
}

/// Hard, as X, against easy.
fn ultimate_game() -> String {
    let mut moves = String::new();
    for level in ["hard", "easy"].iter().cycle() {
        let reply = run(
            &format!("move --variant ultimate --seed 1 --level {level} {moves}"),
            "",
        );
        if reply.code != Some(0) {
            break;
        }
        moves += &format!(" {}", reply.out.trim());
    }
    moves.trim().into()
}

#[test]
fn take_backs_resignation_rematch_and_score() {
    let mut game = Match::new("");
    game.guest
        .says("b2")
        .hears("Wait for your friend")
        .says("hint")
        .hears("coach is silent");
    game.play(true, "a1 b2");
    game.host
        .says("review")
        .hears("coach is silent")
        .says("undo");
    game.guest.hears("asks to take a move back").says("no");
    game.host
        .hears("declined")
        .says("undo")
        .hears("already asked");
    game.guest.says("undo");
    game.host.hears("asks to take").says("yes");
    game.guest.hears("accepted");
    game.play(false, "c3");
    game.host.says("resign").hears("You 0  Draws 0  Friend 1");
    game.guest.hears("Your friend resigned").says("rematch");
    game.host
        .hears("wants a rematch")
        .says("rematch")
        .hears("You are O");
    game.guest.hears("You are X");
    game.play(false, "a1 a2 b1 b2 c1");
    game.guest.hears("You 2  Draws 0  Friend 0").quit();
    game.host.hears("has left").quit();
    for records in game.records() {
        assert_eq!(records.len(), 2);
        assert!(records[0].ends_with("moves: a1 c3\nended by: resignation\nresult: o\n"));
        assert_eq!(run("review --json -", &records[0]).json()["result"], "o");
    }
}

#[test]
fn either_side_can_be_killed_or_cut_off_and_the_game_goes_on() {
    let mut game = Match::new("--size 9");
    game.play(true, "a1 a2");
    game.restart_guest();
    game.play(true, "b1");

    game.host.kill();
    game.guest
        .hears("not connected")
        .says("b2")
        .hears("b2 is kept");
    game.restart_host();
    game.host.hears("Your friend played b2.");

    game.proxy.cut();
    game.play(true, "c1 c2");

    // A guest on another machine, with no record of its own.
    game.homes[1] = tempdir().unwrap();
    game.restart_guest_unheard();
    game.guest.hears("being asked to let you in");
    game.host.hears("asks for your friend's seat").says("yes");
    game.guest.hears("X: a1, b1, c1. O: a2, b2, c2.");
    game.play(true, "d1 d2 e1");
    game.guest.hears("Friend wins");
}

#[test]
fn a_line_that_goes_silent_is_noticed_and_what_it_swallowed_is_sent_again() {
    let mut game = Match::new("");
    game.play(true, "a1");
    game.proxy.swallow();
    game.guest.says("b2").hears("not connected");
    game.host.hears("Your friend played b2.");
    game.play(true, "c3");
}

#[test]
fn a_new_game_keeps_the_unfinished_one_among_the_past_games() {
    let mut game = Match::new("");
    game.play(true, "a1 b2");
    game.host.quit();
    let mut again = Player::start(game.homes[0].path(), &format!("{HOST} --new"));
    assert_ne!(again.invitation().1, game.code);
    assert!(
        texts(&game.homes[0].path().join("games"))[0]
            .ends_with("moves: a1 b2\nresult: unfinished\n")
    );
}

#[test]
fn a_game_by_chat_goes_to_and_fro_and_is_filed_once() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let mut command = String::from("play --two-players --size 4x5 --win 3");
    for (turn, cell) in ["a1", "a2", "b1", "b2", "c1"].into_iter().enumerate() {
        let said = run_in(homes[turn % 2].path(), &command, format!("{cell}\nshare\n")).out;
        command = said
            .lines()
            .find_map(|line| line.strip_prefix("noughts p"))
            .map(|rest| format!("p{rest}"))
            .unwrap();
    }
    assert_eq!(command, "play --two-players --size 4x5 --win 3 a1a2b1b2c1");
    assert_eq!(texts(&homes[0].path().join("games")).len(), 1);
    assert!(
        run("play --level master b2", "hint\n")
            .out
            .contains("You are O")
    );
    assert_eq!(run("play b2b2", "").code, Some(2));
}

#[test]
fn friends_play_swap2_against_the_clock() {
    let mut both = Match::new("--variant renju --opening swap2 --clock 0.1+0");
    both.host.says("h8").says("h9").says("i9");
    both.guest.hears("Type take two.").says("take x");
    both.host.hears("The other player took X. You are O.");
    both.guest.hears("O ran out of time.");
    both.host.hears("O ran out of time.");
}

#[test]
fn a_draw_is_offered_declined_and_agreed() {
    let mut game = Match::new("");
    game.play(true, "a1");
    game.host
        .says("end")
        .hears("Your friend is here")
        .says("draw");
    game.guest.hears("offers a draw").says("no");
    game.host.hears("declined");
    game.guest.says("draw");
    game.host
        .hears("offers a draw")
        .says("yes")
        .hears("Draws 1");
    game.guest.hears("agreed to a draw");
    game.restart_guest();
    game.guest.hears("Draws 1");
}

#[test]
fn an_invitation_outlives_its_host_and_a_paused_game_outlives_another() {
    let home = tempdir().unwrap();
    let invite = |options: &str| {
        let mut host = Player::start(home.path(), &format!("{HOST} {options}"));
        let invitation = host.invitation();
        host.quit();
        invitation
    };
    let (address, code) = invite("");
    assert_eq!(invite("--size 9"), (address, code.clone()));
    assert_eq!(
        invite("--via Tunnel.example:41234"),
        ("tunnel.example:41234".into(), code.clone())
    );
    assert_eq!(invite("").0, "tunnel.example:41234");
    assert_ne!(invite("--new").1, code);

    let mut game = Match::new("");
    game.play(true, "a1");
    game.guest.kill();
    game.host.quit();
    for (options, is_the_same) in [("--size 9", false), ("--new --size 9", false), ("", true)] {
        let mut host = Player::start(game.homes[0].path(), &format!("{HOST} {options}"));
        assert_eq!(host.invitation().1 == game.code, is_the_same);
        host.quit();
    }
}
