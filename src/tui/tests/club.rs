//! Renju, swap2, clocks and strengths.

use super::*;
use crate::game::clock::TimeControl;
use crate::game::{Conditions, OpeningRule, Seats};
use crate::rules::Mark;
use crate::session::{FirstScreen, Start};
use crate::store::MarkChoice;

fn begin(kind: GameKind, opening: OpeningRule, clock: &str, side: Option<MarkChoice>) -> Driver {
    let conditions = Conditions {
        opening,
        clock: TimeControl::parse(clock),
    };
    let start = Start::New {
        kind,
        strength: side.map(|_| Strength::HARD),
        side: side.unwrap_or_default(),
        conditions,
    };
    Driver::new(
        Launch {
            first: Some(FirstScreen::Game(start)),
            ..launch_game(kind)
        },
        FULL,
        80,
        24,
    )
}

const GOMOKU: GameKind = GameKind::GOMOKU;

impl Driver {
    fn type_moves(&mut self, moves: &str) -> &mut Self {
        for name in moves.split(' ') {
            self.burst(&format!("/{name}\r")).wait(1000);
        }
        self
    }
}

#[test]
fn a_forbidden_cell_is_marked_on_xs_turn_and_refused_with_its_reason() {
    let mut driver = begin(GameKind::RENJU, OpeningRule::Free, "", None);
    driver
        .type_moves("f8 a1 g8 c1 h6 e1 h7")
        .hides("─#─")
        .type_moves("g1")
        .shows("⬤ ─#─");
    driver
        .type_moves("h8")
        .shows("h8 is forbidden to Black: it makes two open threes.");
    assert_eq!(driver.game().played().len(), 8);
}

#[test]
fn two_players_go_through_every_step_of_swap2() {
    let mut driver = begin(GOMOKU, OpeningRule::Swap2, "", None);
    driver
        .shows("Player 1: Place Black, White and Black")
        .type_moves("h8 h9 i9");
    driver
        .shows("Player 2: Take Black if")
        .press("j")
        .shows("you move next")
        .press("j\r");
    driver
        .shows("Player 2: Place White and Black")
        .hides("undo")
        .type_moves("g7 k10")
        .hides("Add two");
    driver
        .shows("Player 1: Take Black")
        .press("j\r")
        .shows("Player 1 is White. Player 2 is Black.");
    driver
        .shows("White to move")
        .press("u")
        .shows("nothing to undo");
    driver
        .press("r")
        .shows("Player 1: Place Black, White and Black");
}

#[test]
fn the_computer_takes_the_better_side_of_a_lopsided_opening() {
    for (opening, own, name) in [
        ("h8 a1 i8", Mark::O, "White"),
        ("a1 h8 o15", Mark::X, "Black"),
    ] {
        let mut driver = begin(GOMOKU, OpeningRule::Swap2, "", Some(MarkChoice::X));
        driver
            .type_moves(opening)
            .wait(1000)
            .shows(&format!("You are {name}."))
            .shows("Your move");
        assert_eq!(
            driver.game().seats,
            Seats::Computer {
                human: own,
                strength: Strength::HARD
            }
        );
    }
}

#[test]
fn the_computer_opens_and_the_player_chooses() {
    let mut driver = begin(GOMOKU, OpeningRule::Swap2, "", Some(MarkChoice::O));
    driver
        .wait(1000)
        .wait(1000)
        .shows("Your choice")
        .press("\r")
        .shows("You are Black.");
    assert_eq!(driver.game().played().len(), 4);
}

#[test]
fn a_clock_runs_at_the_board_stands_in_the_menu_and_ends_the_game() {
    let mut driver = begin(
        GameKind::CLASSIC,
        OpeningRule::Free,
        "1+2",
        Some(MarkChoice::X),
    );
    driver.wait(0).wait(10_000).shows("X 0:50  O 1:00");
    assert_eq!(
        driver.app.next_wake(),
        Some(driver.now + Duration::from_secs(1))
    );
    driver.burst("5").wait(300).shows("X 0:52  O 1:02");
    driver.burst("\x1b").wait(0).wait(3_600_000);
    assert_eq!(driver.app.next_wake(), None);
    driver
        .burst("\r")
        .wait(0)
        .shows("X 0:52")
        .wait(51_999)
        .shows("Your move");
    driver
        .wait(1)
        .shows("X ran out of time.")
        .shows("Computer 1");
    driver.press("u").shows("Your move").hides("0:00");
}

#[test]
fn the_clocks_show_at_every_width_and_the_review_tells_of_a_loss_on_time() {
    let mut driver = begin(GOMOKU, OpeningRule::Free, "100", Some(MarkChoice::X));
    for width in 20..=80 {
        driver.resize(width, 16).shows("B 100:00  W 100:00");
    }
    let mut driver = begin(
        GameKind::CLASSIC,
        OpeningRule::Free,
        "1",
        Some(MarkChoice::X),
    );
    driver.burst("5").wait(300).wait(0).wait(61_000).wait(1000);
    driver
        .click("Review")
        .wait(1000)
        .shows("X ran out of time.");
}

#[test]
fn d_cycles_the_four_levels_and_a_loss_above_the_ladder_leads_back_to_it() {
    let mut driver = begin(GOMOKU, OpeningRule::Free, "1", Some(MarkChoice::X));
    driver
        .burst("+")
        .shows("Strength 7")
        .burst("d")
        .shows("Master (10 of 10)")
        .burst("+")
        .shows("Master");
    driver.burst("ddd").shows("Hard (6 of 10)");
    driver
        .wait(0)
        .wait(61_000)
        .shows("ran out")
        .shows("Next: beat Easy.");
    Driver::classic().press("\r+").hides("Strength");
}

#[test]
fn undo_takes_the_increment_back_and_redo_gives_it_again() {
    let mut driver = begin(GOMOKU, OpeningRule::Free, "1+30", None);
    for _ in 0..3 {
        driver.burst("\r").shows("1:30").burst("u").hides("1:30");
    }
    driver.burst("y").shows("1:30");
}

#[test]
fn the_clock_stands_while_the_board_does_not_fit_and_a_loss_on_time_clears_the_last_answer() {
    let mut driver = begin(GOMOKU, OpeningRule::Free, "1", None);
    driver
        .wait(0)
        .resize(10, 4)
        .wait(600_000)
        .resize(80, 24)
        .shows("1:00")
        .hides("ran out");
    driver
        .burst("u")
        .shows("nothing to")
        .wait(61_000)
        .shows("ran out")
        .hides("nothing to");
}

#[test]
fn a_club_player_resigns_against_the_computer_after_being_asked() {
    let mut driver = begin(GOMOKU, OpeningRule::Free, "", Some(MarkChoice::X));
    driver
        .type_moves("h8")
        .burst("x")
        .shows("Resign this game?")
        .burst("\r")
        .hides("resigned");
    driver.burst("xj\r").shows("resigned").shows("Computer 1");
}

#[test]
fn the_clock_stands_while_the_program_is_stopped_and_is_saved_as_it_runs() {
    let mut driver = begin(
        GameKind::CLASSIC,
        OpeningRule::Free,
        "1",
        Some(MarkChoice::X),
    );
    driver.wait(0).wait(5000).shows("X 0:55");
    // After Ctrl-Z and `bg` the loop still wakes, and draws nothing.
    driver.app.input(Input::Suspend, driver.now);
    for _ in 0..10 {
        driver.now += SECOND;
        driver.app.handle(AppEvent::Wake, driver.now);
    }
    driver.shows("X 0:55");
    // A stop by a signal gives no warning.
    driver.now += 100 * SECOND;
    driver
        .wait(0)
        .shows("X 0:55")
        .burst("1")
        .wait(1000)
        .wait(9000);
    let Some(crate::store::Request::Save(saved)) = driver
        .app
        .take_requests()
        .into_iter()
        .rfind(|request| matches!(request, crate::store::Request::Save(_)))
    else {
        panic!("it was never saved");
    };
    assert!(saved.clock.unwrap().left[0] <= driver.game().clock.unwrap().left[0] + 2 * SECOND);
}
