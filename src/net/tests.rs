use std::net::IpAddr;
use std::time::Duration;

use proptest::prelude::*;

use super::fair_queue::FairQueue;
use super::invitation::{new_code, new_seat, reachable};
use super::message::*;
use super::wire::MAX_LINE_BYTES;
use super::*;
use crate::game::series::{Act, Offer};
use crate::rules::{Cell, Ruleset};
use crate::testing::seeded;

fn act() -> impl Strategy<Value = Act> {
    let others = vec![
        Act::Resign,
        Act::Offer(Offer::TakeBack),
        Act::Offer(Offer::Draw),
        Act::Agree(Offer::TakeBack),
        Act::Agree(Offer::Draw),
        Act::Accept,
        Act::Decline,
        Act::Rematch,
        Act::Spent(u32::MAX),
        Act::Gone,
    ];
    prop_oneof![
        (0..20usize, 0..20usize).prop_map(|(row, col)| Act::Move(Cell::at(row, col))),
        prop::sample::select(others)
    ]
}

fn message() -> impl Strategy<Value = PeerMessage> {
    let entry = (prop::sample::select(vec![Role::Host, Role::Guest]), act());
    prop_oneof![
        prop::collection::vec(entry, 0..=ENTRIES_PER_LINE).prop_map(PeerMessage::Log),
        (
            any::<usize>(),
            prop::collection::vec(act(), 0..=ENTRIES_PER_LINE)
        )
            .prop_map(|(length, acts)| PeerMessage::Ask(length, acts)),
        any::<usize>().prop_map(PeerMessage::Seen),
        any::<u32>().prop_map(|used| PeerMessage::Time(Duration::from_millis(used.into()))),
        prop::sample::select(vec![
            PeerMessage::Wait,
            PeerMessage::Ready,
            PeerMessage::Behind,
            PeerMessage::Ping,
            PeerMessage::Bye,
            PeerMessage::Close(NetError::Diverged),
            PeerMessage::Close(NetError::Protocol(ProtocolError::TooFast)),
        ]),
    ]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_message_fits_a_line_and_reads_back(message in message()) {
        let line = format!("{message}\r\n");
        prop_assert!(line.len() <= MAX_LINE_BYTES);
        prop_assert_eq!(PeerMessage::parse(&line), Some(message));
    }

    #[test]
    fn a_damaged_line_is_refused_or_is_another_message(message in message(), at in any::<prop::sample::Index>(), junk in ".{0,4}|[ :0-9a-z]{1,3}") {
        let mut line = message.to_string();
        line.insert_str(at.index(line.len() + 1), &junk);
        if let Some(read) = PeerMessage::parse(&line) {
            let written = read.to_string();
            prop_assert!(written.bytes().all(|byte| matches!(byte, b' '..=b'~')));
            prop_assert_eq!(PeerMessage::parse(&written), Some(read));
        }
    }

    #[test]
    fn no_line_names_a_game_that_does_not_exist(
        line in "game (x|o)( (standard|ultimate|exact|[0-9]{1,2}|[0-9]{1,22}x[0-9]{1,2}|.{1,3})){0,4}",
    ) {
        match PeerMessage::parse(&line) {
            Some(game @ PeerMessage::Game(terms)) => {
                let grid = terms.kind.grid();
                prop_assert!(Ruleset::new(grid.rows(), grid.cols(), terms.kind.line_length()).is_ok());
                prop_assert_eq!(PeerMessage::parse(&game.to_string()), Some(game));
            }
            other => prop_assert_eq!(other, Some(PeerMessage::Close(NetError::MustUpgrade(Role::Guest)))),
        }
    }

    #[test]
    fn an_invitation_is_harmless_to_show_and_reads_back(text in "(noughts join )?[a-c0-9.:\\[\\]\u{1b}井]{1,9} .{0,12}") {
        if let Some(invitation) = Invitation::find(&text) {
            let command = invitation.to_string();
            prop_assert!(command.bytes().all(|byte| matches!(byte, b' '..=b'~')));
            prop_assert_eq!(Invitation::find(&command), Some(invitation));
        }
    }
}

#[test]
fn a_whole_log_fills_its_lines_and_none_is_too_long() {
    let acts = ["a1", "@4294967295", "t20", "taken-back", "@7"].map(|act| act.parse().unwrap());
    let roles = [Role::Host, Role::Guest].into_iter().cycle();
    let log: Vec<_> = roles.zip(acts.into_iter().cycle()).take(5000).collect();
    let lines = PeerMessage::log_lines(&log);
    let mut heard = Vec::new();
    for line in lines.iter().map(PeerMessage::to_string) {
        let Some(PeerMessage::Log(entries)) = PeerMessage::parse(&line) else {
            panic!("{line}");
        };
        heard.extend(entries);
        assert!(line.len() < MAX_LINE_BYTES);
        assert!(line.len() > MAX_LINE_BYTES - 20 || heard.len() == log.len());
    }
    assert_eq!(heard, log);
    assert_eq!(PeerMessage::log_lines(&[]), []);
}

#[test]
fn the_longest_acts_fit_a_line() {
    let longest = (Role::Guest, Act::Spent(u32::MAX));
    assert!(
        PeerMessage::Log(vec![longest; ENTRIES_PER_LINE])
            .to_string()
            .len()
            < MAX_LINE_BYTES
    );
    let seat = new_seat().unwrap();
    let hello = format!("{seat:HELLO_BYTES$}");
    assert_eq!(
        (hello.len(), parse_hello(hello.as_bytes())),
        (HELLO_BYTES, Some(seat))
    );
}

#[test]
fn the_older_side_is_the_one_to_upgrade() {
    use Role::{Guest, Host};
    for (line, sender, error) in [
        ("noughts 3 anything", Guest, NetError::MustUpgrade(Host)),
        ("noughts 1 join a b", Guest, NetError::MustUpgrade(Guest)),
        ("noughts 3 hi", Host, NetError::MustUpgrade(Guest)),
        (
            "noughts 1 refused host-must-upgrade",
            Host,
            NetError::MustUpgrade(Host),
        ),
        ("noughts 2 refused diverged", Host, NetError::NoGame),
        ("noughts 2 refused not-let-in", Host, NetError::NoGame),
        ("SSH-2.0-OpenSSH", Host, NetError::NoGame),
    ] {
        assert_eq!(check_greeting(line, "key", sender), Err(error));
    }
}

#[test]
fn an_invitation_is_read_as_people_pass_it_on() {
    for (text, address) in [
        (
            "noughts join 192.168.1.5:4747 k7qa-3xw9",
            "192.168.1.5:4747",
        ),
        (
            "try `noughts join 192.168.1.5:80 K7QA-3XW9`. See you",
            "192.168.1.5:80",
        ),
        (
            "$ noughts join --plain Attic.local k7qa 3xw9\n",
            "attic.local:4747",
        ),
        ("１０.０.０.２：９　ｋ７ｑａ３ｘｗ９", "10.0.0.2:9"),
        ("noughts join \"[fd00::1]:5\" k7qa-3xw9", "[fd00::1]:5"),
        ("::1 k7qa3xw9", "[::1]:4747"),
    ] {
        let invitation = Invitation::find(text).unwrap();
        assert_eq!(
            (invitation.address(), invitation.code()),
            (address, "k7qa3xw9")
        );
    }
    for text in [
        "",
        "192.168.1.5",
        "host:99999 code",
        "ho\x1bst code",
        "host -",
    ] {
        assert_eq!(Invitation::find(text), None, "{text:?}");
    }
}

#[test]
fn codes_differ_and_use_all_their_symbols() {
    let codes: std::collections::HashSet<String> = (0..200).map(|_| new_code().unwrap()).collect();
    let symbols: std::collections::HashSet<char> =
        codes.iter().flat_map(|code| code.chars()).collect();
    assert_eq!((codes.len(), symbols.len()), (200, 20));
}

#[test]
fn the_home_network_is_offered_first() {
    let ips = |names: &str| {
        names
            .split(' ')
            .map(|name| name.parse().unwrap())
            .collect::<Vec<IpAddr>>()
    };
    let all = "127.0.0.1 172.17.0.1 169.254.3.3 fe80::1 100.64.0.7 fd00::2 192.168.1.5 ::1";
    for (listening, interfaces, offered) in [
        ("0.0.0.0", all, "192.168.1.5 100.64.0.7 172.17.0.1"),
        ("::", all, "fd00::2"),
        ("127.0.0.1", all, "127.0.0.1"),
        ("0.0.0.0", "127.0.0.1 ::1", "127.0.0.1"),
    ] {
        assert_eq!(
            reachable(ips(listening)[0], || ips(interfaces)),
            ips(offered)
        );
    }
}

#[test]
fn a_crowd_from_one_address_neither_evicts_nor_delays_another() {
    let [crowd, friend] = [[10, 0, 0, 1], [10, 0, 0, 2]].map(IpAddr::from);
    let mut fair_queue = FairQueue::new(3);
    let evicted: Vec<_> = [crowd, crowd, friend, crowd, crowd, crowd]
        .into_iter()
        .zip(0..)
        .filter_map(|(address, number)| fair_queue.enter(address, number))
        .collect();
    assert_eq!(evicted, [0, 1, 3]);
    assert_eq!(
        std::iter::from_fn(|| fair_queue.next()).collect::<Vec<_>>(),
        [2, 4, 5]
    );
}
