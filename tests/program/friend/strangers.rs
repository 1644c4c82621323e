//! Clients who are not the friend, and peers that break the protocol.

use std::io::Read;
use std::net::{TcpListener, TcpStream};

use super::proxy::Mischief;
use super::stand_in::{StandIn, guess, prepare};
use super::*;

fn call(address: &str, bytes: impl AsRef<[u8]>) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.write_all(bytes.as_ref()).unwrap();
    stream
}

/// All that comes before the other side closes.
fn answer(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[track_caller]
fn assert_fails(arguments: &str, words: &str) {
    let failed = run(arguments, "");
    assert_eq!(failed.code, Some(1), "{}", failed.err);
    assert!(failed.err.contains(words), "{}", failed.err);
    assert!(!(failed.out + &failed.err).contains('\x1b'));
}

#[test]
fn strangers_neither_end_the_game_nor_keep_the_friend_out() {
    let home = tempdir().unwrap();
    let mut host = Player::start(home.path(), HOST);
    let (address, code) = host.invitation();
    let _silent: Vec<_> = (0..100).map(|_| call(&address, "")).collect();
    let slow = call(&address, "noughts 2 jo");
    let guesses: Vec<_> = (0..20)
        .map(|number| guess(&address, &number.to_string()).0)
        .collect();
    for junk in [
        &b"GET / HTTP/1.1\r\n\r\n"[..],
        b"\xff\x1b[2J\n",
        &[b'a'; 5000],
    ] {
        assert_eq!(
            answer(call(&address, junk)),
            "noughts 2 refused malformed\n"
        );
    }
    for (line, older) in [
        ("noughts 3 hello\n", "host"),
        ("noughts 1 join k7qa3xw9 seat+\n", "guest"),
    ] {
        let refusal = format!("noughts 2 refused {older}-must-upgrade\n");
        assert_eq!(answer(call(&address, line)), refusal);
    }
    assert_fails(&format!("join {address} aaaa-aaaa"), "Wrong code");

    let mut guest = Player::start(
        home.path(),
        &format!("join {address} {}", code.to_uppercase()),
    );
    host.hears("is connected").says("b2");
    guest.hears("played b2");
    for guess in guesses {
        assert_eq!(answer(guess), "noughts 2 refused wrong-code\n");
    }
    // Even from the guest's own home, whose record of the game is in use.
    let third = run_in(home.path(), &format!("join {address} {code}"), "");
    assert!(third.code == Some(1) && third.err.contains("The game is full"));
    assert_eq!(answer(slow), "");
    guest.says("a1");
    host.hears("played a1");
    assert!(!host.heard.contains("not connected"));
}

#[test]
fn a_guest_that_breaks_the_protocol_is_cut_off_and_the_game_is_kept() {
    let home = tempdir().unwrap();
    let mut host = Player::start(home.path(), &format!("{HOST} --mark o"));
    let (address, code) = host.invitation();
    for (lines, error, words) in [
        ("ask 0 b2 a1".into(), "illegal", "the rules do not allow"),
        ("ask 1 \x1b[2J".into(), "malformed", "not in the protocol"),
        ("x".repeat(1024), "too-long", "more than 1024 bytes"),
        ("ping\n".repeat(1000), "too-fast", "more than 200 lines"),
    ] {
        let said = StandIn::guest(&address, &code).says(&format!("seen 0\n{lines}"));
        assert_eq!(said[0], "game o standard 3x3 3");
        assert_eq!(said[said.len() - 1], format!("close {error}"));
        host.hears(words);
    }
    host.says("marks").hears("X: b2. O: none.");
    assert!(!host.heard.contains('\x1b'));
}

#[test]
fn the_key_exchange_is_answered_twenty_times_a_second_at_most() {
    let home = tempdir().unwrap();
    let mut host = Player::start(home.path(), HOST);
    let (address, _) = host.invitation();
    let began = std::time::Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..21 {
            scope.spawn(|| prepare(&address, "wrong"));
        }
    });
    // A slower machine only takes longer.
    assert!(began.elapsed() >= Duration::from_secs(1));
}

#[test]
fn no_refusal_in_clear_ends_the_calling_in_a_series_that_has_begun() {
    let mut game = Match::new("");
    game.play(true, "a1");
    game.guest.kill();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let join = format!("join {} {}", listener.local_addr().unwrap(), game.code);
    let mut guest = Player::start(game.homes[1].path(), &join);
    for line in [
        "2 refused diverged",
        "2 refused not-let-in",
        "3 refused",
        "2 refused full",
    ] {
        let mut stream = listener.accept().unwrap().0;
        writeln!(stream, "noughts {line}").unwrap();
        let _ = stream.read_to_end(&mut Vec::new());
    }
    guest
        .hears("another version")
        .says("marks")
        .hears("X: a1.")
        .quit();
    assert!(!guest.heard.contains("files"));
}

/// Runs a guest against a host that does this with its call.
#[track_caller]
fn assert_fails_with_host(words: &str, host: impl FnOnce(TcpStream) + Send + 'static) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let fake = std::thread::spawn(move || host(listener.accept().unwrap().0));
    assert_fails(&format!("join {address} code"), words);
    fake.join().unwrap();
}

#[test]
fn a_host_is_not_trusted_either() {
    for (line, words) in [
        ("noughts 3 welcome\n", "you must upgrade"),
        (
            "noughts 1 refused host-must-upgrade\n",
            "your friend must upgrade",
        ),
        ("noughts 2 refused \x1b]0;title\x07\n", "No game of noughts"),
    ] {
        assert_fails_with_host(words, |mut stream| {
            stream.write_all(line.as_bytes()).unwrap();
            let mut heard = Vec::new();
            let _ = stream.read_to_end(&mut heard);
            // The greeting and the share are all that a wrong machine is given.
            assert_eq!(heard.len(), "noughts 2 join\n".len() + 33);
        });
    }
    for (lines, words) in [
        ("game x chess", "you must upgrade"),
        (
            "game x standard 3x3 3\nlog host:a1 guest:a1",
            "the rules do not allow",
        ),
        ("close \x1b[2J", "not in the protocol"),
    ] {
        assert_fails_with_host(words, |stream| {
            drop(StandIn::host(stream, "code").unwrap().says(lines))
        });
    }
}

#[test]
fn a_machine_without_the_code_can_neither_read_the_guest_nor_pass_for_the_host() {
    assert_fails_with_host("Wrong code", |mut stream| {
        assert!(StandIn::host(stream.try_clone().unwrap(), "other").is_none());
        stream
            .write_all(&[&b"noughts 2 welcome\n"[..], &[9; 48]].concat())
            .unwrap();
    });
}

#[test]
fn whoever_carries_the_traffic_sees_no_secret_and_no_move() {
    let mut game = Match::new("--size 15");
    game.play(true, "h8 a15 i9");
    game.guest.says("resign").hears("You resigned");
    let stored = texts(&game.homes[1].path().join("friends")).concat();
    let seat = stored
        .lines()
        .find_map(|line| line.strip_prefix("seat: "))
        .unwrap();
    for (bytes, handshake) in game
        .proxy
        .carried()
        .iter()
        .zip([15 + 33 + 304, 14 + 33 + 18 + 48])
    {
        let text = String::from_utf8_lossy(bytes);
        for secret in [
            &game.code.replace('-', ""),
            seat,
            "host:h8",
            "resign",
            "standard",
        ] {
            assert!(!text.contains(secret), "{secret}");
        }
        assert_eq!((bytes.len() - handshake) % 80, 0);
    }
}

#[test]
fn a_changed_replayed_or_reordered_block_closes_the_connection_and_changes_nothing() {
    let mut game = Match::new("--size 9");
    for (row, mischief) in (1..).zip([Mischief::Change, Mischief::Replay, Mischief::Reorder]) {
        game.proxy.mistreat_host(mischief);
        game.host.says(&format!("a{row}"));
        game.guest
            .hears("changed what was sent")
            .hears("is connected");
        game.proxy.mistreat_guest(mischief);
        game.guest.says(&format!("c{row}"));
        game.host
            .hears("changed what was sent")
            .hears("is connected");
        game.host.hears(&format!("played c{row}"));
    }
    // The guest's own move counts only once the host has confirmed it, which it has by the next.
    game.host.says("a4");
    game.guest.hears("played a4");
    for player in [&mut game.host, &mut game.guest] {
        player
            .says("marks")
            .hears("X: a1, a2, a3, a4. O: c1, c2, c3.");
    }
}

#[test]
fn errors_name_the_cause_and_the_cure() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = listener.local_addr().unwrap();
    assert_fails(
        &format!("host --bind 127.0.0.1 --port {}", taken.port()),
        "is in use. Close",
    );
    // The near end of a connection of ours holds a port on which nothing can be listening.
    let connection = TcpStream::connect(taken).unwrap();
    assert_fails(
        &format!("join {} code", connection.local_addr().unwrap()),
        "refused the connection",
    );
    // No resolver is asked about a name with an empty label.
    assert_fails("join no..name code", "is unknown. Check");
    assert_eq!(run("join \x1b[2J code", "").code, Some(2));
}
