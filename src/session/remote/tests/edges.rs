//! Full disks, old copies, strangers, and the ways in which a series ends.

use super::clocks::{faces, timed};
use super::*;
use crate::formats::record;
use crate::session::remote::Saving;

const END: Command = Command::End {
    drops_result: false,
};
const BEFORE_THE_HOST_WINS: &str = "h:a1 | g:a2 | h:b1 | g:b2";

/// How each of the side's past games ends, from its moves on.
fn filed(pair: &Pair, side: usize) -> Vec<String> {
    let end = |game| {
        record::write(&game)
            .split_once("moves: ")
            .unwrap()
            .1
            .trim()
            .replace('\n', "; ")
    };
    pair.past_games(side).into_iter().map(end).collect()
}

fn last_news(pair: &Pair, side: usize) -> &News {
    pair.news[side].last().unwrap()
}

#[test]
fn a_win_that_the_host_cannot_save_is_shown_to_nobody_until_it_can() {
    // With room for nine bytes, all of the act is written but the end of its line.
    for (room, is_host_killed) in [(0, false), (4, true), (9, true)] {
        let mut pair = Pair::play(BEFORE_THE_GUEST_WINS);
        pair.set_room(HOST, Some(room));
        pair.go_on("g:c2");
        if is_host_killed {
            pair.start(HOST);
        }
        pair.wait(5);
        assert_eq!(pair.shown, []);
        assert!(pair.view(HOST).save_failure().is_some());
        assert_eq!(
            pair.view(GUEST).presence,
            Presence::Away(NetError::CannotSave)
        );
        assert_eq!(pair.act(HOST, "resign"), Err(IllegalAct::Unsaved));
        pair.set_room(HOST, None);
        pair.wait(1);
        assert_eq!(pair.agreed().game().outcome(), Some(Outcome::Win(Mark::O)));
    }
}

#[test]
fn the_clocks_stand_while_either_disk_is_full() {
    for side in [HOST, GUEST] {
        let mut pair = timed("1+0");
        pair.wait(5);
        pair.set_room(side, Some(0));
        pair.go_on("h:a1");
        pair.wait(100);
        assert_eq!(pair.series(GUEST).game().played().len(), 2);
        assert_eq!(
            pair.view(1 - side).presence,
            Presence::Away(NetError::CannotSave)
        );
        pair.set_room(side, None);
        pair.wait(1);
        assert_eq!((&*moves(&mut pair), faces(&pair)), ("h8 h9 a1", [55, 60]));
    }
}

#[test]
fn what_could_not_be_saved_is_not_called_kept_and_is_tried_again_on_quitting() {
    for (side, script, act) in [(HOST, "h:a1 | g:b2", "c3"), (GUEST, "h:a1", "c3")] {
        let mut pair = Pair::play(script);
        pair.kill(1 - side);
        pair.settle();
        pair.set_room(side, Some(0));
        pair.act(side, act).unwrap();
        let view = pair.view(side);
        assert!(view.saving != Saving::Works && view.waiting_act() == Some(Act::Move(cell(act))));
        pair.set_room(side, None);
        pair.quit(side);
        pair.start(HOST);
        pair.start(GUEST);
        pair.settle();
        assert!(moves(&mut pair).ends_with(act));
    }
}

#[test]
fn a_game_that_cannot_be_filed_is_not_ended() {
    for side in [HOST, GUEST] {
        let mut pair = Pair::play("h:a1 | g:b2");
        pair.command(side, END);
        assert_eq!(
            last_news(&pair, side),
            &News::Refused(IllegalAct::FriendIsHere)
        );
        pair.kill(1 - side);
        pair.settle();
        pair.set_room(side, Some(0));
        pair.command(side, END);
        assert!(matches!(last_news(&pair, side), News::NotEnded(_)));
        assert!(pair.stored(side).is_some());
        pair.set_room(side, None);
        pair.command(side, END);
        assert_eq!(
            (last_news(&pair, side), pair.stored(side)),
            (&News::Ended, None)
        );
        assert_eq!(filed(&pair, side), ["a1 b2; result: unfinished"]);
    }
}

#[test]
fn an_old_copy_cannot_be_played_to_another_result() {
    // The guest keeps the result whether or not the host has left for good.
    for has_host_left in [false, true] {
        let mut pair = Pair::play(BEFORE_THE_HOST_WINS);
        let backup = pair.disks[HOST].contents().clone();
        pair.go_on("h:c3 | g:c2");
        if has_host_left {
            pair.quit(HOST);
            pair.settle();
        }
        pair.kill(HOST);
        *pair.disks[HOST].contents() = backup;
        pair.start(HOST);
        for act in ["c1", "resign"] {
            assert_eq!(pair.act(HOST, act), Err(IllegalAct::NotMetYet));
        }
        pair.start(GUEST);
        pair.settle();
        assert_eq!(pair.view(HOST).presence, Presence::Away(NetError::Diverged));
        assert_eq!(pair.act(HOST, "c1"), Err(IllegalAct::NoFriend));
    }
}

#[test]
fn a_waiting_move_that_an_old_copy_undoes_is_told_and_filed() {
    for (waiting, kept) in [
        ("c1", "a1 a2 b1 b2 c3 c1; result: unfinished"),
        ("c2", "a1 a2 b1 b2 c3; taken back: c2; result: unfinished"),
    ] {
        let mut pair = Pair::play("h:a1");
        let backup = pair.disks[HOST].contents().clone();
        pair.go_on("g:a2 | h:b1 | g:b2 | h:c3");
        pair.kill(HOST);
        pair.go_on(&format!("| g:{waiting}"));
        *pair.disks[HOST].contents() = backup;
        pair.start(HOST);
        pair.settle();
        let unplayed = Some(Act::Move(cell(waiting)));
        assert_eq!(pair.notices[GUEST], [Notice::HostWasBehind(unplayed)]);
        assert_eq!(
            (moves(&mut pair), filed(&pair, GUEST)),
            ("a1".into(), vec![kept.into()])
        );
    }
}

#[test]
fn a_result_that_the_friend_has_not_seen_is_dropped_only_after_a_warning() {
    let mut pair = Pair::play(BEFORE_THE_HOST_WINS);
    pair.kill(GUEST);
    pair.go_on("| h:c1");
    pair.command(HOST, END);
    assert_eq!(
        last_news(&pair, HOST),
        &News::Refused(IllegalAct::ResultUnseen)
    );
    let owing = pair.disks[HOST].contents().clone();
    pair.command(HOST, Command::End { drops_result: true });
    assert_eq!(
        (last_news(&pair, HOST), pair.stored(HOST)),
        (&News::Ended, None)
    );

    *pair.disks[HOST].contents() = owing;
    pair.host_anew();
    assert_eq!(
        pair.view(HOST).spared.as_ref().unwrap().plan,
        pair.plan(HOST)
    );
    pair.start(HOST);
    pair.start(GUEST);
    pair.settle();
    assert_eq!(pair.agreed().game().outcome(), Some(Outcome::Win(Mark::X)));
}

#[test]
fn a_guest_who_comes_back_has_its_seat_and_each_game_once() {
    let end = |pair: &mut Pair| {
        pair.go_on("h:rematch g:rematch | g:b2");
        pair.cut();
        pair.command(GUEST, END);
        assert_eq!(filed(pair, GUEST)[1], "b2; result: unfinished");
        pair.go_on("h:resign");
    };
    let visit = |pair: &mut Pair| {
        pair.go_on("h:rematch g:rematch | g:b2 | h:resign");
        pair.quit(GUEST);
        pair.settle();
        pair.visit_another_host();
    };
    for leave in [end, visit] {
        let mut pair = Pair::play("h:a1 | g:resign");
        leave(&mut pair);
        assert_eq!(pair.stored(GUEST), None);
        pair.start(GUEST);
        pair.settle();
        assert_eq!(pair.agreed().finished().count(), 2);
        assert_eq!(filed(&pair, GUEST), filed(&pair, HOST));
        assert!(!pair.news[HOST].contains(&News::Knock));
    }
}

#[test]
fn a_yes_to_a_knock_that_has_gone_answers_nothing_else_however_late() {
    let stranger = ConnectionId(1000);
    for script in ["h:a1 | g:draw", "h:a1 | g:resign"] {
        let mut pair = Pair::play(script);
        let before = pair.agreed().log().to_vec();
        pair.cut();
        pair.tell(HOST, NetEvent::Connected(stranger, "stranger".into()));
        pair.tell(HOST, NetEvent::Ended(stranger, NetError::Dropped));
        assert_eq!(last_news(&pair, HOST), &News::KnockEnded);
        pair.wait(60);
        assert_eq!(pair.act(HOST, "yes"), Err(IllegalAct::QuestionChanged));
        assert_eq!(pair.agreed().log(), before);
        pair.go_on("h:yes");
        assert_eq!(pair.agreed().log().len(), before.len() + 1);
    }
}

#[test]
fn nothing_that_a_stranger_can_cause_ends_the_calling() {
    let mut pair = Pair::play("h:a1");
    pair.kill(HOST);
    pair.start(GUEST);
    for error in [
        NetError::WrongCode,
        NetError::MustUpgrade(Role::Guest),
        NetError::MustUpgrade(Role::Host),
        NetError::NoGame,
        NetError::Garbled,
    ] {
        pair.tell(GUEST, NetEvent::CallFailed(error));
        assert_eq!(pair.view(GUEST).presence, Presence::Away(error));
    }
    pair.start(HOST);
    pair.settle();
    pair.tell(
        GUEST,
        NetEvent::Ended(pair.id, NetError::Protocol(ProtocolError::TooFast)),
    );
    pair.go_on("| g:b2");
    assert_eq!(moves(&mut pair), "a1 b2");
}

const BACKLOG: usize = 100;

/// The side's program has been killed, and has filed none of its results.
fn with_backlog(side: usize) -> Pair {
    let mut pair = Pair::new(GameKind::CLASSIC);
    for first in ["h", "g"].repeat(BACKLOG / 2) {
        pair.go_on(&format!("{first}:a1 | h:resign | h:rematch | g:rematch"));
    }
    pair.kill(side);
    let is_kept = |path: &std::path::PathBuf, _: &mut _| !path.starts_with("games");
    pair.disks[side].contents().files.retain(is_kept);
    pair
}

#[test]
fn an_older_series_backlog_does_not_delay_a_new_friend() {
    let mut pair = with_backlog(HOST);
    pair.kill(GUEST);
    pair.host_anew();
    assert!((1..BACKLOG).contains(&pair.past_games(HOST).len()));
    pair.wait(5);
    assert_eq!(pair.past_games(HOST).len(), BACKLOG);
    let disk = pair.disks[HOST].contents();
    let series = disk.files.keys().filter(|path| path.starts_with("friends"));
    assert_eq!(series.count(), 1);
}

#[test]
fn a_backlog_of_results_is_filed_in_parts_while_the_game_goes_on() {
    let mut pair = with_backlog(GUEST);
    pair.start(GUEST);
    pair.wait(1);
    assert!(pair.view(GUEST).is_playing());
    assert!((1..BACKLOG).contains(&pair.past_games(GUEST).len()));
    pair.go_on("h:b2 | g:a1");
    pair.wait(5);
    assert!(pair.has_filed_results(GUEST));
    assert_eq!(pair.past_games(GUEST).len(), BACKLOG);
}
