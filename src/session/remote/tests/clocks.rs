//! The clocks, on lines and terminals that misbehave.

use std::time::Duration;

use super::pair::{GUEST, HOST, Pair};
use crate::game::clock::TimeControl;
use crate::game::series::Role;
use crate::game::{Conditions, How, OpeningRule};
use crate::rules::{GameKind, Mark, Outcome};

fn under(opening: OpeningRule, control: &str) -> Pair {
    let clock = TimeControl::parse(control);
    Pair::under(GameKind::RENJU, Conditions { opening, clock })
}

/// Both have played, so the clocks run, and it is the host's turn as X.
pub fn timed(control: &str) -> Pair {
    let mut pair = under(OpeningRule::Free, control);
    pair.go_on("h:h8 | g:h9");
    pair
}

/// X's and O's seconds, as both screens show them.
#[track_caller]
pub fn faces(pair: &Pair) -> [u64; 2] {
    let [hosts, guests] = [HOST, GUEST].map(|side| {
        let game = pair.series(side).game();
        let mut clock = game.clock.unwrap();
        clock.spend(game.turn(), pair.view(side).used);
        clock.left.map(|left| left.as_secs())
    });
    assert_eq!(hosts, guests);
    hosts
}

#[test]
fn the_clocks_follow_a_swap_stand_while_the_line_is_down_and_end_the_game() {
    let mut pair = under(OpeningRule::Swap2, "1+0");
    pair.go_on("h:h8 h:h9 h:i9 | g:take-x");
    pair.wait(20);
    pair.go_on("h:a1");
    pair.wait(5);
    pair.go_on("g:a3");
    assert_eq!(pair.agreed().mark_of(Role::Host), Mark::O);
    assert_eq!(faces(&pair), [55, 40]);
    pair.cut();
    pair.is_stalled = true;
    pair.wait(100);
    pair.is_stalled = false;
    pair.wait(39);
    assert_eq!(faces(&pair), [55, 1]);
    pair.wait(1);
    let ending = pair.agreed().game().ending().unwrap();
    assert_eq!(
        (ending.outcome, ending.how),
        (Outcome::Win(Mark::X), How::Time)
    );
}

#[test]
fn leaving_or_losing_the_line_gives_no_time_back() {
    let mut pair = timed("1+0");
    for (side, next, expected) in [(HOST, "h:a1", [25, 60]), (GUEST, "g:a3", [25, 25])] {
        pair.wait(20);
        pair.quit(side);
        pair.start(side);
        pair.wait(15);
        pair.cut();
        pair.settle();
        assert_eq!(faces(&pair), expected);
        pair.go_on(next);
    }
}

#[test]
fn a_frozen_terminal_stops_its_clock_on_both_sides_alike() {
    for (side, script, expected) in [(HOST, "|", [12, 15]), (GUEST, "h:a1", [15, 12])] {
        let mut pair = timed("0.25+0");
        pair.go_on(script);
        pair.wait(3);
        pair.is_frozen[side] = true;
        pair.wait(30);
        pair.is_frozen[side] = false;
        pair.act(side, "a5").unwrap();
        pair.settle();
        assert_eq!(
            (pair.agreed().game().outcome(), faces(&pair)),
            (None, expected)
        );
    }
}

#[test]
fn no_delay_on_the_line_is_anybodys_time() {
    let mut pair = timed("0.25+0");
    pair.delay = Duration::from_secs(6);
    for step in ["h:a1", "g:a3"] {
        pair.wait(14);
        pair.go_on(step);
        pair.wait(6);
    }
    pair.delay = Duration::ZERO;
    pair.go_on("h:a5");
    pair.wait(6);
    assert_eq!(
        (pair.agreed().game().outcome(), faces(&pair)),
        (None, [1, 1])
    );
}

#[test]
fn a_takeback_stops_no_clock_and_gives_no_time_or_increment() {
    let mut pair = timed("1+5");
    pair.go_on("g:takeback");
    pair.wait(10);
    pair.go_on("h:yes");
    pair.wait(3);
    assert_eq!(faces(&pair), [55, 57]);
    // The host asks on its own turn, after a long think.
    pair.go_on("g:h9");
    pair.wait(20);
    pair.go_on("h:takeback");
    pair.wait(5);
    pair.go_on("g:yes");
    pair.wait(1);
    assert_eq!(faces(&pair), [24, 57]);
}

#[test]
fn no_clock_runs_before_both_have_played_or_while_a_machine_sleeps() {
    let mut pair = under(OpeningRule::Free, "1");
    for step in ["h:h8", "g:h9"] {
        pair.wait(100);
        pair.go_on(step);
    }
    pair.wait(5);
    pair.now += Duration::from_secs(3600);
    pair.wait(5);
    assert_eq!(faces(&pair), [50, 60]);
}

#[test]
fn a_kill_gives_back_less_than_a_second() {
    let mut pair = timed("1+0");
    for (side, next, expected) in [(HOST, "h:a1", [39, 60]), (GUEST, "g:a3", [39, 39])] {
        pair.wait(20);
        pair.start(side);
        pair.wait(1);
        assert_eq!(faces(&pair), expected);
        pair.go_on(next);
    }
}
