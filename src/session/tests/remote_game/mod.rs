//! Play with a friend, between two sessions on a simulated line.

mod histories;
mod pair;

use std::time::{Duration, Instant};

use self::pair::{GUEST, HOST, Pair};
use crate::formats::move_list;
use crate::game::clock::TimeControl;
use crate::game::series::{Act, Comparison, IllegalAct, Role};
use crate::game::{Conditions, How, OpeningRule};
use crate::net::message::{PeerMessage, ProtocolError};
use crate::net::{NetCommand, NetError, NetEvent};
use crate::rules::{GameKind, Mark, Outcome};

#[test]
fn acts_that_cross_are_settled_alike_on_both_sides() {
    for (script, moves, resigned) in [
        ("h:a1 | h:takeback g:b2", "a1 b2", None),
        ("h:a1 | g:b2 | g:takeback h:c3 | h:accept", "a1", None),
        (
            "h:a1 | g:b2 | h:c3 | g:takeback | h:accept g:a2",
            "a1",
            None,
        ),
        ("h:a1 | g:b2 | h:takeback | g:accept h:c3", "a1 b2 c3", None),
        ("h:a1 g:resign", "a1", Some(Mark::O)),
        ("h:a1 | h:resign g:b2", "a1", Some(Mark::X)),
        ("h:resign | h:rematch g:rematch | g:c1", "c1", None),
    ] {
        let pair = Pair::play(script);
        let game = pair.agreed().game();
        assert_eq!(
            (&*move_list::write(game.played()), game.outcome()),
            (moves, resigned.map(|mark| Outcome::Win(mark.other()))),
            "{script}"
        );
    }
}

#[test]
fn what_does_not_fit_is_refused_at_home_and_from_the_friend() {
    for (script, act, illegal) in [
        ("h:a1 | g:b2", "c3", IllegalAct::OutOfTurn),
        ("h:a1", "takeback", IllegalAct::NothingToTakeBack),
        ("h:a1", "accept", IllegalAct::NotAsked),
        ("h:a1", "rematch", IllegalAct::NotOver),
        ("h:a1 | g:b2 g:takeback", "accept", IllegalAct::NotAsked),
        (
            "h:a1 | g:b2 g:takeback | h:decline",
            "takeback",
            IllegalAct::AlreadyAsked,
        ),
        (
            "h:a1",
            "a1",
            IllegalAct::Illegal(crate::rules::MoveError::Taken("a1".parse().unwrap()).into()),
        ),
    ] {
        let mut pair = Pair::play(script);
        assert_eq!(pair.act(GUEST, act), Err(illegal));
        let before = pair.agreed().clone();
        pair.on_net_event(
            HOST,
            NetEvent::Heard(
                pair.id,
                PeerMessage::Act(before.count_by(Role::Host), act.parse().unwrap()),
            ),
        );
        assert_eq!(
            (&pair.breaches[..], pair.sides[HOST].series()),
            (&[ProtocolError::Illegal][..], Some(&before))
        );
    }
}

#[test]
fn a_host_that_contradicts_itself_changes_nothing() {
    let forged = |act: &str| act.parse().unwrap();
    for (message, needs_new_call, violation) in [
        (
            PeerMessage::Act(0, forged("resign")),
            false,
            ProtocolError::Illegal,
        ),
        (
            PeerMessage::Act(9, forged("resign")),
            false,
            ProtocolError::Illegal,
        ),
        (
            PeerMessage::Past(vec![(Role::Guest, Act::Resign)]),
            false,
            ProtocolError::Illegal,
        ),
        (PeerMessage::Sync(Some(2)), true, ProtocolError::Illegal),
    ] {
        let mut pair = Pair::play("h:a1 | g:b2 | h:c3");
        let before = pair.stored[GUEST].clone();
        if needs_new_call {
            pair.reconnect();
        }
        pair.on_net_event(GUEST, NetEvent::Heard(pair.id, message));
        assert_eq!(
            (&pair.breaches[..], pair.sides[GUEST].series()),
            (&[violation][..], before.as_ref())
        );
    }
}

#[test]
fn a_series_is_kept_until_the_friend_has_its_ending() {
    let leaves_for_good = |pair: &mut Pair| {
        pair.sides[HOST].leave();
        pair.sides[HOST].take_commands() == [NetCommand::Leave { for_good: true }]
    };
    let mut pair = Pair::play("h:a1");
    assert!(!leaves_for_good(&mut pair));
    pair.act(HOST, "resign").unwrap();
    assert!(!leaves_for_good(&mut pair));
    pair.settle();
    assert!(leaves_for_good(&mut pair));
}

/// Both have played, so the clocks run, and it is the host's turn as O.
fn timed() -> (Pair, Instant) {
    let mut pair = Pair::under(
        GameKind::Renju,
        Conditions {
            opening: OpeningRule::Swap2,
            clock: TimeControl::parse("1+0"),
        },
    );
    for (side, act) in [(HOST, "h8"), (HOST, "h9"), (HOST, "i9"), (GUEST, "take-x")] {
        pair.act(side, act).unwrap();
        pair.settle();
    }
    (pair, Instant::now())
}

#[test]
fn the_clocks_follow_a_swap_stand_while_the_line_is_down_and_end_the_game() {
    let (mut pair, mut now) = timed();
    pair.wait(&[HOST, GUEST], &mut now, 20);
    pair.act(HOST, "a1").unwrap();
    pair.wait(&[HOST, GUEST], &mut now, 0);
    pair.wait(&[HOST, GUEST], &mut now, 5);
    pair.act(GUEST, "a3").unwrap();
    pair.settle();
    assert_eq!(pair.agreed().mark_of(Role::Host), Mark::O);
    assert_eq!(
        pair.agreed().game().clock.unwrap().left,
        [55, 40].map(Duration::from_secs)
    );
    for side in [HOST, GUEST] {
        pair.on_net_event(side, NetEvent::Down(NetError::Dropped));
    }
    pair.wait(&[HOST, GUEST], &mut now, 100);
    pair.reconnect();
    pair.settle();
    pair.wait(&[HOST, GUEST], &mut now, 39);
    assert_eq!(pair.agreed().game().outcome(), None);
    pair.wait(&[HOST, GUEST], &mut now, 1);
    let ending = pair.agreed().game().ending().unwrap();
    assert_eq!(
        (ending.outcome, ending.how),
        (Outcome::Win(Mark::X), How::Time)
    );
}

#[test]
fn leaving_or_losing_the_line_gives_no_time_back() {
    let (mut pair, mut now) = timed();
    pair.wait(&[HOST, GUEST], &mut now, 20);
    pair.sides[HOST].leave();
    pair.collect(HOST);
    pair.restart(HOST);
    pair.settle();
    let left = |pair: &Pair| pair.agreed().game().clock.unwrap().left(Mark::O).as_secs();
    assert_eq!(left(&pair), 40);
    pair.wait(&[HOST, GUEST], &mut now, 15);
    pair.reconnect();
    pair.settle();
    assert_eq!(left(&pair), 25);
}

#[test]
fn a_copy_that_never_runs_out_is_waited_out_and_a_false_claim_is_refused() {
    let (mut pair, mut now) = timed();
    pair.wait(&[GUEST], &mut now, 69);
    assert_eq!(pair.agreed().game().outcome(), None);
    pair.wait(&[GUEST], &mut now, 1);
    let outcomes = pair
        .sides
        .each_ref()
        .map(|side| side.series().unwrap().game().outcome());
    // By the host's own watch no time has passed.
    assert_eq!(
        (outcomes, &pair.breaches[..]),
        (
            [None, Some(Outcome::Win(Mark::X))],
            &[ProtocolError::Illegal][..]
        )
    );
    // At their next meeting the claim gives way.
    pair.breaches.clear();
    pair.reconnect();
    pair.settle();
    assert_eq!(pair.agreed().game().outcome(), None);
}

#[test]
fn a_line_played_on_another_machine_gives_way_and_both_are_told() {
    let mut pair = Pair::play("h:a1");
    pair.act(GUEST, "c1").unwrap();
    let first_machine = pair.stored[GUEST].take();
    pair.restart(GUEST);
    pair.settle();
    pair.act(GUEST, "a3").unwrap();
    pair.settle();
    pair.stored[GUEST].clone_from(&first_machine);
    pair.restart(GUEST);
    pair.settle();
    assert_eq!(move_list::write(pair.agreed().game().played()), "a1 a3");
    assert_eq!(pair.set_aside, Vec::from_iter(first_machine));
    assert_eq!(
        pair.sides.each_ref().map(|side| side.comparison()),
        [Comparison::Differed; 2]
    );
}

#[test]
fn an_offer_of_a_draw_stands_until_the_reply() {
    for (script, outcome, asker) in [
        ("h:draw h:a1", None, Some(Role::Host)),
        ("h:draw h:a1 | g:b2", None, None),
        ("h:draw h:a1 | g:accept", Some(Outcome::Draw), None),
        ("h:a1 | g:draw | h:decline", None, None),
        // The guest accepts a take-back, which by then has become an offer.
        (
            "h:a1 | g:b2 | h:takeback | g:accept h:c3 h:draw",
            None,
            Some(Role::Host),
        ),
    ] {
        let pair = Pair::play(script);
        assert_eq!(
            (pair.agreed().game().outcome(), pair.agreed().asker()),
            (outcome, asker),
            "{script}"
        );
    }
}

#[test]
fn the_one_who_stays_may_claim_after_a_minute_and_the_other_is_told() {
    let mut pair = Pair::play("h:a1 | g:b2");
    let mut now = Instant::now();
    pair.wait(&[GUEST], &mut now, 100);
    assert_eq!(pair.act(GUEST, "gone"), Err(IllegalAct::NotGone));
    pair.on_net_event(GUEST, NetEvent::Down(NetError::Dropped));
    pair.wait(&[GUEST], &mut now, 59);
    assert_eq!(pair.act(GUEST, "gone"), Err(IllegalAct::NotGone));
    pair.wait(&[GUEST], &mut now, 1);
    pair.act(GUEST, "gone").unwrap();
    pair.restart(HOST);
    pair.settle();
    assert_eq!(
        (pair.agreed().claimant(), pair.sides[HOST].score().losses),
        (Some(Role::Guest), 1)
    );
}

#[test]
fn no_clock_runs_before_both_have_played_or_while_a_machine_sleeps() {
    let mut pair = Pair::under(
        GameKind::Renju,
        Conditions {
            opening: OpeningRule::Free,
            clock: TimeControl::parse("1"),
        },
    );
    let mut now = Instant::now();
    for (side, cell) in [(HOST, "h8"), (GUEST, "h9")] {
        pair.wait(&[HOST, GUEST], &mut now, 100);
        pair.act(side, cell).unwrap();
        pair.settle();
    }
    pair.wait(&[HOST, GUEST], &mut now, 5);
    now += Duration::from_secs(3600);
    pair.wait(&[HOST, GUEST], &mut now, 5);
    for side in [HOST, GUEST] {
        pair.on_net_event(side, NetEvent::Down(NetError::Dropped));
    }
    pair.wait(&[HOST, GUEST], &mut now, 30);
    let shown = pair
        .sides
        .each_ref()
        .map(|side| side.series().unwrap().game().clock.unwrap().left(Mark::X) - side.uncharged());
    assert_eq!(shown, [Duration::from_secs(50); 2]);
}

#[test]
fn the_bell_tells_of_an_arrival_and_of_a_move_after_a_long_wait() {
    let mut pair = Pair::new(GameKind::CLASSIC);
    let mut now = Instant::now();
    assert_eq!(
        pair.sides.each_mut().map(|side| side.take_bell()).first(),
        Some(&true)
    );
    for (own, seconds, reply, rings) in [("a1", 3, "b2", false), ("c3", 20, "b1", true)] {
        pair.wait(&[HOST], &mut now, 0);
        pair.act(HOST, own).unwrap();
        pair.wait(&[HOST], &mut now, seconds);
        pair.act(GUEST, reply).unwrap();
        pair.settle();
        assert_eq!(pair.sides[HOST].take_bell(), rings);
    }
}
