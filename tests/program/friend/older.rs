//! Play with release aa4f0cb, by the lines that it was recorded sending and accepting.

use std::net::{TcpListener, TcpStream};

use super::*;

/// Acts out a recording. A line is `>` and what the older release sent, `<` and what it must be
/// sent, `=` and what our player types, or `?` and what our player must be told.
fn act_out(recording: &str, mut stream: TcpStream, player: &mut Player) {
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    let mut heard = BufReader::new(stream.try_clone().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line != "ping");
    for line in recording.lines().map(str::trim) {
        match line.split_at(2) {
            ("> ", sent) => writeln!(stream, "{sent}").unwrap(),
            ("< ", start) if start.contains(" join ") => {
                let hello = heard.next().unwrap();
                assert!(
                    hello.starts_with(start) && hello.split(' ').count() == 5,
                    "{hello}"
                );
            }
            ("< ", expected) => assert_eq!(heard.next().unwrap(), expected),
            ("= ", typed) => drop(player.says(typed)),
            (_, words) => drop(player.hears(words)),
        }
    }
}

#[test]
fn an_older_guest_plays_and_comes_back() {
    let home = tempdir().unwrap();
    let mut host = Player::start(home.path(), HOST);
    let (address, code) = host.invitation();
    let meeting = format!(
        "> noughts 1 join {} seat\n< noughts 1 welcome x standard 3x3 3",
        code.replace('-', "")
    );
    for rest in [
        "> sync new\n< sync 0\n? is connected\n= a1\n< act 0 a1\n> act 1 b2\n? played b2\n= draw\n? too old\n= c3\n< act 1 c3",
        "> sync 1\n< sync 1\n< act 1 c3\n> act 2 resign\n< seen 2\n? Your friend resigned",
    ] {
        act_out(
            &format!("{meeting}\n{rest}"),
            TcpStream::connect(&address).unwrap(),
            &mut host,
        );
    }
}

#[test]
fn an_older_host_is_played_and_called_again() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = tempdir().unwrap();
    let mut guest = Player::start(
        home.path(),
        &format!("join {} k7qa3xw9", listener.local_addr().unwrap()),
    );
    let meeting = "< noughts 1 join k7qa3xw9\n> noughts 1 welcome x standard 3x3 3\n< sync new";
    for rest in [
        "> sync 0\n> act 0 a1\n? played a1\n= draw\n? too old\n= b2\n< act 1 b2",
        "> past host:a1\n> sync 0\n< act 1 b2\n> act 1 resign\n< seen 2\n? Your friend resigned",
    ] {
        act_out(
            &format!("{meeting}\n{rest}"),
            listener.accept().unwrap().0,
            &mut guest,
        );
    }
}

#[test]
fn an_older_guest_is_not_sent_a_log_that_it_cannot_read() {
    let home = tempdir().unwrap();
    std::fs::create_dir(home.path().join("friends")).unwrap();
    std::fs::write(
        home.path().join("friends/1.txt"),
        include_str!("../../fixtures/series-v2.txt"),
    )
    .unwrap();
    let mut host = Player::start(home.path(), HOST);
    let stream = TcpStream::connect(host.invitation().0).unwrap();
    act_out(
        "> noughts 1 join k7qa3xw9 seat\n< noughts 1 refused guest-must-upgrade",
        stream,
        &mut host,
    );
}
