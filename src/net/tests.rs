use std::net::IpAddr;

use proptest::prelude::*;

use super::fair_queue::FairQueue;
use super::invitation::{new_code, reachable};
use super::message::{self, ENTRIES_PER_LINE, Hello};
use super::wire::MAX_LINE_BYTES;
use super::*;
use crate::game::series::Act;
use crate::rules::{Cell, Choice, Ruleset};
use crate::testing::seeded;

fn act() -> impl Strategy<Value = Act> {
    let others = vec![
        Act::Resign,
        Act::TakeBack,
        Act::Accept,
        Act::Decline,
        Act::Rematch,
        Act::Draw,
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
        any::<Option<usize>>().prop_map(PeerMessage::Sync),
        prop::collection::vec(entry, 0..=ENTRIES_PER_LINE).prop_map(PeerMessage::Past),
        (any::<usize>(), act()).prop_map(|(seen, act)| PeerMessage::Act(seen, act)),
        any::<usize>().prop_map(PeerMessage::Seen),
        prop::sample::select(vec![
            PeerMessage::Differed,
            PeerMessage::Ping,
            PeerMessage::Bye
        ]),
        prop::sample::select(ProtocolError::ALL)
            .prop_map(|(violation, _)| PeerMessage::Error(violation)),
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
    fn no_first_line_names_a_game_that_does_not_exist(
        line in "noughts [0-2] (welcome|refused|join)( (x|o|standard|ultimate|exact|[0-9]{1,2}|[0-9]{1,22}x[0-9]{1,2}|.{1,3})){0,5}",
    ) {
        if let Ok(welcome) = message::parse_reply(&line) {
            let grid = welcome.terms.kind.grid();
            prop_assert!(Ruleset::new(grid.rows(), grid.cols(), grid.win()).is_ok());
            prop_assert_eq!(message::parse_reply(&message::write_reply(Ok(welcome))), Ok(welcome));
        }
        prop_assert!(Hello::parse(&line).is_err() || line.starts_with("noughts 1 join"));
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
fn the_longest_acts_fit_a_line() {
    let longest = PeerMessage::Past(vec![(Role::Guest, Act::TakeBack); ENTRIES_PER_LINE]);
    assert!(longest.to_string().len() < MAX_LINE_BYTES);
}

#[test]
fn the_older_side_is_the_one_to_upgrade() {
    let must_upgrade = NetError::MustUpgrade;
    assert_eq!(
        Hello::parse("noughts 2 anything"),
        Err(must_upgrade(Role::Host))
    );
    assert_eq!(
        Hello::parse("noughts 0 join a b"),
        Err(must_upgrade(Role::Guest))
    );
    assert_eq!(
        message::parse_reply("noughts 2 hi"),
        Err(must_upgrade(Role::Guest))
    );
    assert_eq!(
        message::parse_reply("noughts 0 hi"),
        Err(must_upgrade(Role::Host))
    );
    assert_eq!(
        message::parse_reply("noughts 1 welcome x chess"),
        Err(must_upgrade(Role::Guest))
    );
    assert_eq!(
        message::parse_reply("SSH-2.0-OpenSSH"),
        Err(NetError::NoGame)
    );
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
