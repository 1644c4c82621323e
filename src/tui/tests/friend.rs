//! The screen of a game with a friend, whose other end is simulated.

use super::*;
use crate::game::Conditions;
use crate::net::{NetError, NetEvent};
use crate::session::FirstScreen;
use crate::session::remote::tests::pair::{GUEST, HOST, Pair};
use crate::store::Language;

struct Table {
    driver: Driver,
    pair: Pair,
    friend: usize,
}

impl Table {
    /// The screen is on this side, and the other has not started.
    fn new(side: usize, language: Language, (width, height): (u16, u16)) -> Self {
        let mut pair = Pair::apart(GameKind::CLASSIC, Conditions::default());
        let launch = Launch {
            language,
            first: Some(FirstScreen::RemoteGame(pair.plan(side))),
            ..Launch::default()
        };
        let mut driver = Driver::new(launch, FULL, width, height);
        let Some(IoRequest::Connect(channels)) = driver.app.take_io_requests().pop() else {
            panic!("it did not connect");
        };
        pair.attach(side, channels);
        Self {
            driver,
            pair,
            friend: 1 - side,
        }
    }

    fn joined(side: usize) -> Self {
        let mut table = Self::new(side, Language::English, (80, 24));
        table.play("start");
        table
    }

    /// A step is a key here, an act of the friend's as in [`Pair::go_on`], or what befalls the friend.
    #[track_caller]
    fn play(&mut self, script: &str) -> &mut Driver {
        for step in script.split(' ').filter(|step| !step.is_empty()) {
            let (driver, pair, friend) = (&mut self.driver, &mut self.pair, self.friend);
            match step {
                "start" => pair.start(friend),
                "kill" => pair.kill(friend),
                "quit" => pair.quit(friend),
                "fill" => pair.set_room(HOST, Some(0)),
                "forget" => pair.disks[friend] = Default::default(),
                _ if step.contains(':') => pair.go_on(step),
                keys => drop(driver.press(keys)),
            }
            pair.settle();
            driver.wait(1000);
        }
        self.driver.wait(1000)
    }
}

#[test]
fn every_screen_with_a_friend() {
    for (name, side, script) in [
        ("inviting", HOST, ""),
        ("asked to take back", HOST, "start 1 g:b2 g:takeback"),
        ("asked for the seat", HOST, "start 1 g:b2 kill forget start"),
        ("move waiting", GUEST, "start h:a1 kill 5"),
        ("own disk is full", HOST, "start 1 g:b2 fill 9"),
        ("friends disk is full", GUEST, "start h:a1 fill 5"),
        ("friend has left", GUEST, "start h:a1 h:resign quit"),
    ] {
        let mut screens = String::new();
        for size in [(80, 24), (20, 8)] {
            for language in [Language::English, Language::Chinese] {
                let screen = Table::new(side, language, size).play(script).screen();
                screens += &format!("{}\n{screen}", "=".repeat(size.0.into()));
            }
        }
        insta::assert_snapshot!(name.replace(' ', "_"), screens);
    }
}

#[test]
fn a_winning_move_is_no_win_until_the_host_has_it() {
    let mut table = Table::joined(GUEST);
    table
        .play("h:a1 4 h:b1 5 h:c3 kill 6")
        .shows("Not played yet")
        .hides("You win");
    table.play("3").shows("has not reached your friend");
    table.play("start").shows("You win").shows("Rematch");
    table.play("quit").shows("has left").hides("Rematch");
}

#[test]
fn a_yes_is_not_given_to_a_question_that_was_not_read() {
    let mut table = Table::joined(GUEST);
    table.play("h:a1 5 h:takeback").shows("take a move back");
    table.pair.go_on("h:c3 h:draw");
    table
        .play("y")
        .shows("question has changed")
        .shows("offers a draw");
    table.play("y").shows("You agreed to a draw");
}

#[test]
fn a_review_tells_of_a_wish_for_a_rematch_and_gives_way_to_it() {
    let mut table = Table::joined(HOST);
    table.play("1 g:resign w").shows("Review").hides("play on");
    table.play("g:rematch").shows("wants a rematch");
    table.play("\x1b \r").shows("You are O");
    table
        .play("g:a1 g:resign jk\r w g:rematch")
        .shows("You are X");
}

#[test]
fn a_game_that_is_left_is_on_the_menu_and_one_that_is_ended_is_not() {
    Table::joined(GUEST)
        .play("h:a1 \x1b")
        .shows("Continue with friend");
    let mut table = Table::joined(GUEST);
    table.play("h:a1").hides("e end");
    table.play("kill e").shows("Stop waiting");
    table.pair.set_room(GUEST, Some(0));
    table.play("y").shows("has not been ended");
    table.pair.set_room(GUEST, None);
    table.play("e j\r").shows("Play").hides("Continue");
    assert_eq!(table.pair.stored(GUEST), None);
}

#[test]
fn a_refusal_ends_a_program_that_was_started_only_to_join() {
    let mut table = Table::new(GUEST, Language::English, (80, 24));
    table
        .pair
        .tell(GUEST, NetEvent::CallFailed(NetError::WrongCode));
    let app = &mut table.driver.wait(0).app;
    assert!(app.has_quit());
    assert!(
        matches!(&app.take_io_requests()[..], [IoRequest::Fail(words)] if words.contains("Wrong code"))
    );
}

#[test]
fn a_tunnels_address_is_typed_once_and_kept() {
    let mut table = Table::new(HOST, Language::English, (80, 24));
    table.driver.press("aFar.example:9\r");
    table.pair.settle();
    table.play("").shows("join far.example:9 ");
    table.pair.start(HOST);
    assert_eq!(
        table.pair.view(HOST).invitation().unwrap().address(),
        "far.example:9"
    );
}

#[test]
fn a_yes_to_a_question_of_our_own_does_not_give_the_seat_away() {
    let mut table = Table::joined(HOST);
    table.play("1 g:b2 kill x").shows("Resign this game?");
    table
        .play("forget start")
        .shows("asks for your friend's seat");
    table.driver.burst("y").shows("question has changed");
    table
        .play("y")
        .hides("asks for your friend's seat")
        .shows("Connected");
}

#[test]
fn ending_a_game_whose_result_the_friend_has_not_seen_says_so() {
    let mut table = Table::joined(HOST);
    table
        .play("1 g:a2 2 g:b2 kill 3 e")
        .shows("may not have seen");
    table.play("y").shows("Play").hides("Continue");
}
