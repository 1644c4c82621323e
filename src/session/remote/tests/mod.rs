//! Play with a friend, between two programs on a simulated line.

mod clocks;
mod edges;
mod histories;
pub mod pair;

use self::pair::{GUEST, HOST, Pair};
use super::{Command, News, Notice, Presence, Question};
use crate::formats::move_list;
use crate::game::Conditions;
use crate::game::series::{Act, IllegalAct, Role};
use crate::net::message::{PeerMessage, ProtocolError};
use crate::net::{ConnectionId, NetError, NetEvent};
use crate::rules::{GameKind, Mark, MoveError, Outcome};
use crate::testing::cell;

const ILLEGAL: NetError = NetError::Protocol(ProtocolError::Illegal);

fn moves(pair: &mut Pair) -> String {
    move_list::write(pair.agreed().game().played())
}

#[test]
fn acts_that_cross_are_settled_alike_on_both_sides() {
    for (script, played, resigned) in [
        ("h:a1 | h:takeback g:b2", "a1 b2", None),
        ("h:a1 | g:b2 | g:takeback h:c3 | h:yes", "a1", None),
        ("h:a1 | g:b2 | h:c3 | g:takeback | h:yes g:a2", "a1", None),
        ("h:a1 | g:b2 | h:takeback | g:yes h:c3", "a1 b2 c3", None),
        ("h:a1 g:resign", "a1", Some(Mark::O)),
        ("h:a1 | h:resign g:b2", "a1", Some(Mark::X)),
        ("h:resign | h:rematch g:rematch | g:c1", "c1", None),
    ] {
        let mut pair = Pair::play(script);
        assert_eq!(
            (&*moves(&mut pair), pair.agreed().game().outcome()),
            (played, resigned.map(|mark| Outcome::Win(mark.other()))),
            "{script}"
        );
    }
}

#[test]
fn what_does_not_fit_is_refused_at_home_and_from_the_friend() {
    let taken = IllegalAct::Illegal(MoveError::Taken(cell("a1")).into());
    for (script, act, illegal) in [
        ("h:a1 | g:b2", "c3", IllegalAct::OutOfTurn),
        ("h:a1", "takeback", IllegalAct::NothingToTakeBack),
        ("h:a1", "drawn", IllegalAct::NotAsked),
        ("h:a1 h:takeback", "drawn", IllegalAct::NotAsked),
        ("h:a1", "rematch", IllegalAct::NotOver),
        ("h:a1 | g:b2 g:takeback", "taken-back", IllegalAct::NotAsked),
        (
            "h:a1 | g:b2 g:takeback | h:no",
            "takeback",
            IllegalAct::AlreadyAsked,
        ),
        ("h:a1", "a1", taken),
    ] {
        let mut pair = Pair::play(script);
        assert_eq!(pair.act(GUEST, act), Err(illegal));
        assert_host_refuses(pair, act);
    }
}

#[track_caller]
fn assert_host_refuses(mut pair: Pair, act: &str) {
    let before = pair.agreed().clone();
    let request = PeerMessage::Ask(before.log().len(), vec![act.parse().unwrap()]);
    pair.tell(HOST, NetEvent::Heard(pair.id, request));
    assert_eq!(
        (pair.view(HOST).presence, pair.series(HOST)),
        (Presence::Away(ILLEGAL), &before)
    );
}

#[test]
fn nobody_can_claim_a_win() {
    for claim in ["gone", "claim"] {
        assert_host_refuses(clocks::timed("1+0"), claim);
    }
}

#[test]
fn a_host_that_contradicts_itself_changes_nothing() {
    for message in [
        PeerMessage::Log(vec![(Role::Host, Act::Move(cell("a3")))]),
        PeerMessage::Game(Pair::new(GameKind::Misere).terms),
        PeerMessage::Ready,
        PeerMessage::Behind,
    ] {
        let mut pair = Pair::play("h:a1 | g:b2 | h:c3");
        let before = pair.stored(GUEST);
        pair.tell(GUEST, NetEvent::Heard(pair.id, message));
        assert_eq!(
            (pair.view(GUEST).presence, pair.stored(GUEST)),
            (Presence::Failed(ILLEGAL), before)
        );
    }
}

const BEFORE_THE_GUEST_WINS: &str = "h:a1 | g:a2 | h:b1 | g:b2 | h:c3";

#[test]
fn a_winning_move_waits_through_any_number_of_quits_and_shows_no_result() {
    let mut pair = Pair::play(BEFORE_THE_GUEST_WINS);
    pair.kill(HOST);
    pair.go_on("| g:c2");
    assert_eq!(pair.act(GUEST, "c1"), Err(IllegalAct::StillWaiting));
    for _ in 0..3 {
        pair.quit(GUEST);
        pair.start(GUEST);
        assert_eq!(pair.view(GUEST).waiting_act(), Some(Act::Move(cell("c2"))));
    }
    assert_eq!(pair.shown, []);
    pair.start(HOST);
    pair.settle();
    assert_eq!(pair.agreed().game().outcome(), Some(Outcome::Win(Mark::O)));
}

#[test]
fn a_series_is_kept_until_the_friend_has_its_ending() {
    let mut pair = Pair::play("h:a1 | g:a2 | h:b1 | g:b2");
    pair.kill(GUEST);
    pair.go_on("| h:c1");
    for _ in 0..3 {
        pair.quit(HOST);
        pair.start(HOST);
    }
    pair.start(GUEST);
    pair.settle();
    assert_eq!(pair.agreed().game().outcome(), Some(Outcome::Win(Mark::X)));
    pair.quit(HOST);
    pair.settle();
    assert_eq!([HOST, GUEST].map(|side| pair.stored(side)), [None, None]);
}

#[test]
fn when_both_resign_on_a_stalled_line_there_is_one_result() {
    let mut pair = Pair::play("h:a1 | g:b2");
    pair.is_stalled = true;
    pair.go_on("g:resign h:resign g:rematch h:rematch");
    pair.cut();
    pair.is_stalled = false;
    pair.settle();
    assert_eq!(
        (pair.agreed().round(), pair.view(HOST).score().losses),
        (1, 1)
    );
    assert_eq!(pair.notices[GUEST], [Notice::NotPlayed(Act::Resign)]);
}

#[test]
fn a_wrong_code_deletes_nothing_and_the_guest_calls_again() {
    let mut pair = Pair::play("h:a1");
    pair.quit(HOST);
    pair.settle();
    pair.tell(GUEST, NetEvent::CallFailed(NetError::WrongCode));
    pair.start(HOST);
    pair.go_on("| g:b2");
    assert_eq!(moves(&mut pair), "a1 b2");
}

#[test]
fn another_machine_gets_the_seat_only_by_the_hosts_yes() {
    let mut pair = Pair::play("h:a1");
    pair.kill(HOST);
    pair.go_on("| g:c1");
    let first_machine = std::mem::take(&mut pair.disks[GUEST]);
    pair.start(HOST);
    for (answer, presence) in [
        ("no", Presence::Failed(NetError::NotLetIn)),
        ("yes", Presence::Here),
    ] {
        pair.start(GUEST);
        pair.settle();
        let guests = pair.view(GUEST);
        assert_eq!(
            (guests.presence, &guests.series),
            (Presence::Knocking, &None)
        );
        pair.go_on(&format!("h:{answer}"));
        assert_eq!(pair.view(GUEST).presence, presence);
    }
    pair.go_on("g:a3");
    pair.disks[GUEST] = first_machine;
    pair.start(GUEST);
    pair.go_on("| h:yes");
    assert_eq!(moves(&mut pair), "a1 a3");
    assert_eq!(
        pair.notices[GUEST],
        [Notice::NotPlayed(Act::Move(cell("c1")))]
    );
}

#[test]
fn a_stranger_can_do_nothing_while_the_host_is_asked_and_gives_way_to_the_friend() {
    let mut pair = Pair::play("h:a1 | g:b2");
    let stranger = ConnectionId(1000);
    let knock = |pair: &mut Pair| {
        pair.cut();
        pair.tell(HOST, NetEvent::Connected(stranger, "stranger".into()));
        assert_eq!(pair.view(HOST).knock, Some(stranger));
    };
    for message in [
        PeerMessage::Seen(0),
        PeerMessage::Ask(2, vec![Act::Resign]),
        PeerMessage::Bye,
    ] {
        knock(&mut pair);
        pair.tell(HOST, NetEvent::Heard(stranger, message));
        assert!(pair.view(HOST).knock.is_none() && pair.view(HOST).is_open());
        pair.settle();
    }
    knock(&mut pair);
    pair.settle();
    pair.command(HOST, Command::Answer(Question::Seat(stranger), true));
    pair.go_on("h:c3 | g:a3");
    assert_eq!(moves(&mut pair), "a1 b2 c3 a3");
}

#[test]
fn an_offer_of_a_draw_stands_until_the_reply() {
    for (script, outcome, asker) in [
        ("h:draw h:a1", None, Some(Role::Host)),
        ("h:draw h:a1 | g:b2", None, None),
        ("h:draw h:a1 | g:yes", Some(Outcome::Draw), None),
        ("h:a1 | g:draw | h:no", None, None),
        // The guest accepts a take-back, which by then has become an offer.
        (
            "h:a1 | g:b2 | h:takeback | g:yes h:c3 h:draw",
            None,
            Some(Role::Host),
        ),
    ] {
        let mut pair = Pair::play(script);
        let series = pair.agreed();
        assert_eq!(
            (series.game().outcome(), series.request().map(|(by, _)| by)),
            (outcome, asker),
            "{script}"
        );
    }
}

#[test]
fn an_answer_does_not_go_to_a_question_that_has_just_replaced_another() {
    for (script, answerer) in [
        ("h:a1 | g:b2 | h:takeback | h:c3 h:draw", GUEST),
        ("h:a1 | g:b2 | h:c3 | g:takeback | g:a2 g:draw", HOST),
    ] {
        let mut pair = Pair::play(script);
        assert_eq!(pair.act(answerer, "yes"), Err(IllegalAct::QuestionChanged));
        pair.settle();
        assert_eq!(pair.shown, []);
        pair.act(answerer, "yes").unwrap();
        pair.settle();
        assert_eq!(pair.agreed().game().outcome(), Some(Outcome::Draw));
    }
}

#[test]
fn there_is_no_rematch_without_the_friend() {
    for side in [HOST, GUEST] {
        let mut pair = Pair::play("h:a1 | g:resign");
        pair.quit(1 - side);
        pair.settle();
        assert_eq!(pair.view(side).presence, Presence::Left);
        assert_eq!(pair.act(side, "rematch"), Err(IllegalAct::NoFriend));
    }
}

fn stored_by_a_release(host: &str, guest: &str) -> Pair {
    let mut pair = Pair::apart(GameKind::CLASSIC, Conditions::default());
    for (side, role, acts) in [(HOST, "host", host), (GUEST, "guest\nseat: s", guest)] {
        let acts = acts
            .replace(' ', "\n")
            .replace("h:", "host: ")
            .replace("g:", "guest: ");
        let header = "address: a:1\ncode: k7qa3xw9\ngame: x standard 3x3 3";
        pair.store(
            side,
            &format!("noughts series 2\nrole: {role}\n{header}\n{acts}\n"),
        );
        pair.start(side);
    }
    pair.settle();
    // Such a host stored no seat, so it is asked about a guest who has played.
    assert_eq!(pair.news[HOST].contains(&News::Knock), host.contains("g:"));
    if pair.view(HOST).knock.is_some() {
        pair.go_on("h:yes");
    }
    pair
}

#[test]
fn a_series_stored_by_a_release_goes_on_with_whatever_was_unsent() {
    for (host, guest, played, results) in [
        ("h:a1", "h:a1 g:b2", "a1 b2", 0),
        ("h:a1 g:b2 h:c3", "h:a1 g:b2", "a1 b2 c3", 0),
        ("h:a1 h:takeback", "h:a1 h:takeback g:accept", "", 0),
        (
            "h:a1 g:b2 h:c3",
            "h:a1 g:b2 h:c3 g:a3 g:resign g:rematch",
            "a1 b2 c3 a3",
            1,
        ),
        ("h:a1 g:b2 h:gone", "h:a1 g:b2", "a1 b2", 1),
        ("h:a1 g:b2 g:gone", "h:a1 g:b2 g:gone", "a1 b2", 1),
    ] {
        let mut pair = stored_by_a_release(host, guest);
        assert_eq!(
            (&*moves(&mut pair), pair.shown.len()),
            (played, results),
            "{guest}"
        );
    }
}

#[test]
fn a_stored_claim_that_never_reached_the_host_keeps_its_result() {
    let pair = stored_by_a_release("h:a1 g:b2", "h:a1 g:b2 g:gone");
    let guests = pair.view(GUEST);
    assert_eq!(
        (guests.presence, guests.score().wins),
        (Presence::Failed(NetError::Diverged), 1)
    );
}

#[test]
fn the_bell_tells_of_an_arrival_and_of_a_move_after_a_long_wait() {
    let mut pair = Pair::new(GameKind::CLASSIC);
    assert!(pair.front_end(HOST).take_bell());
    for (own, seconds, reply, rings) in [("h:a1", 3, "g:b2", false), ("h:c3", 20, "g:b1", true)] {
        pair.go_on(own);
        pair.wait(seconds);
        pair.go_on(reply);
        assert_eq!(pair.front_end(HOST).take_bell(), rings);
    }
}
