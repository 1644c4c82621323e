//! Kills, quits, power cuts, old copies and upgrades, none of which may lose a move or a result.

use std::path::PathBuf;

use super::*;
use crate::pipes::assert_in_order;

fn journal(home: &TempDir) -> PathBuf {
    let mut files = home.path().join("friends").read_dir().unwrap();
    let is_journal = |path: &PathBuf| path.extension().is_some_and(|end| end == "txt");
    let found = files
        .by_ref()
        .map(|file| file.unwrap().path())
        .find(is_journal);
    found.unwrap()
}

fn home_with(series: &str) -> TempDir {
    let home = tempdir().unwrap();
    std::fs::create_dir(home.path().join("friends")).unwrap();
    std::fs::write(home.path().join("friends/1.txt"), series).unwrap();
    home
}

fn assert_the_guest_still_gets_the_result(game: &mut Match) {
    game.restart_host();
    assert!(
        run_in(game.homes[1].path(), &game.join(), "")
            .out
            .contains("Friend wins")
    );
    game.host.hears("has left").quit();
    game.assert_both_have_filed("b2 c1\nresult: x\n");
}

#[test]
fn a_guests_winning_move_outlives_the_host_and_two_quits() {
    let mut game = Match::new("");
    game.play(true, "a1 a2 b1 b2 c3");
    game.host.kill();
    game.guest
        .hears("not connected")
        .says("c2")
        .hears("c2 is kept")
        .quit();
    let again = run_in(game.homes[1].path(), &game.join(), "");
    assert!(
        again.out.contains("c2 is kept") && !(again.out + &game.guest.heard).contains("You win")
    );
    game.restart_host();
    assert!(
        run_in(game.homes[1].path(), &game.join(), "")
            .out
            .contains("You win")
    );
    game.host.hears("Friend wins").hears("has left").quit();
    game.assert_both_have_filed("c3 c2\nresult: o\n");
}

#[test]
fn a_hosts_winning_move_outlives_the_guest_and_two_quits() {
    let mut game = Match::new("");
    game.play(true, "a1 a2 b1 b2");
    game.guest.kill();
    game.host
        .hears("not connected")
        .says("c1")
        .hears("You win")
        .quit();
    game.restart_host();
    game.host.quit();
    assert!(
        run_in(game.homes[0].path(), "", "")
            .out
            .contains("is paused")
    );
    assert_the_guest_still_gets_the_result(&mut game);
}

#[test]
fn a_guest_outwaits_another_game_on_the_same_port_or_ends_its_own() {
    let mut game = Match::new("");
    game.play(true, "a1");
    game.host.quit();
    let stored = std::fs::read_to_string(journal(&game.homes[0])).unwrap();
    let port = stored
        .split_once("127.0.0.1:")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    let other = format!("host --bind 127.0.0.1 --port {port} --size 9");
    let mut other = Player::start(game.homes[0].path(), &other);
    game.guest
        .hears("Another game is hosted")
        .says("b2")
        .hears("b2 is kept");
    other.quit();
    game.host = Player::start(game.homes[0].path(), &format!("{HOST} --size 3"));
    game.host.hears("played b2").quit();
    game.guest
        .hears("not connected")
        .says("end")
        .child
        .wait()
        .unwrap();
    assert_eq!(texts(&game.homes[1].path().join("friends")), [""; 0]);
    assert!(texts(&game.homes[1].path().join("games"))[0].ends_with("a1 b2\nresult: unfinished\n"));
}

#[test]
fn an_old_copy_of_the_hosts_files_is_told_and_deletes_nothing() {
    let mut game = Match::new("");
    game.play(true, "a1 a2");
    let path = journal(&game.homes[0]);
    let old_copy = std::fs::read(&path).unwrap();
    game.play(true, "c3 c2");
    game.host.kill();
    // This is how a power cut leaves it.
    std::fs::write(&path, [&old_copy[..], b"host: c", &[0; 4000]].concat()).unwrap();
    game.restart_host();
    game.host
        .hears("Your files were an old copy")
        .hears("is connected");
    game.guest
        .hears("Your friend's files were an old copy")
        .hears("is connected");
    game.play(true, "b1 b2 c1");
    game.guest.hears("Friend wins");

    game.host.kill();
    std::fs::write(&path, old_copy).unwrap();
    game.restart_host();
    game.host
        .hears("Your files lack a result")
        .says("resign")
        .hears("not here");
    assert_eq!(game.guest.child.wait().unwrap().code(), Some(1));
    let kept = texts(&game.homes[1].path().join("games"));
    assert!(
        kept[0].ends_with("a1 a2 c3 c2\nresult: unfinished\n"),
        "{kept:?}"
    );
    assert!(kept[1].ends_with("a1 a2 b1 b2 c1\nresult: x\n"), "{kept:?}");
    assert!(
        std::fs::read_to_string(journal(&game.homes[1]))
            .unwrap()
            .ends_with("host: c1\n")
    );
}

#[test]
fn a_line_cut_short_is_never_taken_for_another_move() {
    let header =
        "noughts series 3\nrole: host\naddress: 127.0.0.1:0\ncode: c\ngame: x standard 15x15 5";
    for (last, marks) in [
        ("guest: h1", "O: none"),
        ("guest: h1\0\0", "O: none"),
        ("guest: h12", "O: h12"),
    ] {
        let home = home_with(&format!("{header}\nhost: h8\n{last}"));
        assert!(
            run_in(home.path(), HOST, "marks\n").out.contains(marks),
            "{last}"
        );
    }
}

#[test]
fn the_series_of_every_version_go_on() {
    for (fixture, told) in [
        (
            include_str!("../../fixtures/series-v1.txt"),
            &["You are X", "X: c3. O: none.", "You 0  Draws 0  Friend 2"][..],
        ),
        (
            include_str!("../../fixtures/series-v2.txt"),
            &["agreed to a draw", "Draws 1"],
        ),
    ] {
        let home = home_with(fixture);
        let mut host = Player::start(home.path(), HOST);
        let (address, code) = host.invitation();
        assert_eq!(code, "k7qa-3xw9");
        let guests = home_with(&fixture.replace("role: host", "role: guest\nseat: s"));
        let mut guest = Player::start(guests.path(), &format!("join {address} {code}"));
        // Such a host stored no seat, so it is asked.
        host.hears("asks for your friend's seat").says("yes");
        guest
            .hears("is connected")
            .says("marks")
            .says("resign")
            .quit();
        let heard: Vec<String> = guest.lines.iter().collect();
        assert_in_order(&heard.join("\n"), told);
    }
    for guests in [
        include_str!("../../fixtures/series-v3.txt"),
        include_str!("../../fixtures/series-v4.txt"),
    ] {
        let hosts: Vec<&str> = guests
            .lines()
            .filter(|line| !line.starts_with("waiting") && !line.starts_with("thinking"))
            .collect();
        let homes = [
            &(hosts.join("\n").replace("role: guest", "role: host") + "\n"),
            guests,
        ]
        .map(home_with);
        let mut host = Player::start(homes[0].path(), HOST);
        let (address, code) = host.invitation();
        let _guest = Player::start(homes[1].path(), &format!("join {address} {code}"));
        host.hears("played b2").hears("X 5:01  O 5:01");
    }
}

#[test]
fn a_stored_series_gives_its_seat_to_no_stranger_unasked() {
    let home = home_with(include_str!("../../fixtures/series-v1.txt"));
    let mut host = Player::start(home.path(), HOST);
    let (address, code) = host.invitation();
    let stranger = std::thread::spawn(move || run(&format!("join {address} {code}"), "resign\n"));
    host.hears("asks for your friend's seat").says("no");
    let refused = stranger.join().unwrap();
    assert!(refused.code == Some(1) && refused.err.contains("did not let this machine in"));
    host.says("resign").hears("once your friend has connected");
    host.says("marks").hears("X: c3. O: none.");
}

#[test]
fn a_result_that_the_friend_has_not_seen_outlives_end_and_a_new_game() {
    let mut game = Match::new("");
    game.play(true, "a1 a2 b1 b2");
    game.guest.kill();
    game.host.hears("not connected").says("c1").says("end");
    game.host.hears("may not have seen this result").quit();
    let mut new = Player::start(game.homes[0].path(), &format!("{HOST} --new"));
    assert_ne!(
        new.hears("may not have seen its result").invitation().1,
        game.code
    );
    new.quit();
    assert_the_guest_still_gets_the_result(&mut game);
}

#[test]
fn a_guest_who_ends_a_game_and_then_finishes_it_has_it_once() {
    let mut game = Match::new("");
    game.play(true, "a1 a2 b1 b2");
    game.host.kill();
    game.guest
        .hears("not connected")
        .says("end")
        .hears("is under Past games");
    game.guest.child.wait().unwrap();
    game.restart_host();
    game.host
        .hears("once your friend has connected")
        .says("c1")
        .hears("once your friend has connected");
    game.guest = Player::start(game.homes[1].path(), &game.join());
    game.host.hears("is connected").says("c1").quit();
    game.guest.hears("has left").quit();
    game.assert_both_have_filed("b2 c1\nresult: x\n");
}

#[test]
fn a_result_that_was_saved_and_never_filed_is_among_the_past_games() {
    let home = home_with(include_str!("../../fixtures/series-v2.txt"));
    for _ in 0..2 {
        assert!(run_in(home.path(), "", "games\n").out.contains("Draw"));
        assert_eq!(texts(&home.path().join("games")).len(), 1);
    }
}
