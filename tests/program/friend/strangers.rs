//! Clients who are not the friend, and peers that break the protocol.

use std::io::Read;
use std::net::{TcpListener, TcpStream};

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
    let slow = call(&address, "noughts 1 jo");
    let guesses: Vec<_> = (0..20)
        .map(|guess| call(&address, format!("noughts 1 join {guess} s\n")))
        .collect();
    for junk in [
        &b"GET / HTTP/1.1\r\n\r\n"[..],
        b"\xff\x1b[2J\n",
        &[b'a'; 5000],
    ] {
        assert_eq!(
            answer(call(&address, junk)),
            "noughts 1 refused malformed\n"
        );
    }
    assert_eq!(
        answer(call(&address, "noughts 2 hello\n")),
        "noughts 1 refused host-must-upgrade\n"
    );
    assert_fails(&format!("join {address} aaaa-aaaa"), "Wrong code");

    let mut guest = Player::start(
        home.path(),
        &format!("join {address} {}", code.to_uppercase()),
    );
    host.hears("is connected").says("b2");
    guest.hears("played b2");
    for guess in guesses {
        assert_eq!(answer(guess), "noughts 1 refused wrong-code\n");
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
    let hello = format!("noughts 1 join {} s\nsync new\n", code.replace('-', ""));
    for (lines, error, words) in [
        (
            "act 0 b2\nact 0 a1\n".into(),
            "illegal",
            "the rules do not allow",
        ),
        ("act 0 \x1b[2J\n".into(), "malformed", "not in the protocol"),
        ("x".repeat(1024), "too-long", "more than 1024 bytes"),
        ("ping\n".repeat(1000), "too-fast", "more than 200 lines"),
    ] {
        let said = answer(call(&address, hello.clone() + &lines));
        assert!(said.starts_with("noughts 1 welcome o standard 3x3 3\n"));
        assert!(said.ends_with(&format!("error {error}\n")), "{said}");
        host.hears(words);
    }
    host.says("marks").hears("X: b2. O: none.");
    assert!(!host.heard.contains('\x1b'));
}

#[test]
fn a_host_is_not_trusted_either() {
    let welcome = "noughts 1 welcome x standard 3x3 3\n";
    for (lines, words) in [
        ("noughts 2 welcome\n".into(), "you must upgrade"),
        ("noughts 0 welcome\n".into(), "your friend must upgrade"),
        (
            "noughts 1 refused \x1b]0;title\x07\n".into(),
            "No game of noughts",
        ),
        (
            format!("{welcome}past host:a1 guest:a1\nsync 1\n"),
            "the rules do not allow",
        ),
        (format!("{welcome}error \x1b[2J\n"), "not in the protocol"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let fake = std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            let lines: String = lines;
            stream.write_all(lines.as_bytes()).unwrap();
            let _ = stream.read_to_end(&mut Vec::new());
        });
        assert_fails(&format!("join {address} code"), words);
        fake.join().unwrap();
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
