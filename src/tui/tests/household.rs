//! The dailies, their calendar and the player's own keys, on the screen.

use super::returning::loaded;
use super::*;
use crate::coach::puzzle::daily::Daily;
use crate::coach::puzzle::{Puzzle, Response};
use crate::session::today;
use crate::store::Request;

const DAILY: &str = "kkk\r";

impl Driver {
    /// Plays a puzzle to its end by asking for each solution.
    fn solve_with_help(&mut self) -> &mut Self {
        while !self.draw().says("Solved") {
            self.press("tt\r");
        }
        self
    }

    /// Makes the first move of a puzzle, which is right or not.
    fn answer(&mut self, puzzle: &Puzzle, is_right: bool) -> &mut Self {
        let (rng, budget) = (&mut crate::testing::rng(0), Budget::new(Limit::None));
        let cell = puzzle.position.legal_moves().find(|&cell| {
            let response = puzzle.respond(cell, &mut self.engine, rng, &budget);
            is_right != matches!(response, Some(Response::Refuted(_)))
        });
        self.press(&format!("/{}\r", cell.unwrap()))
    }
}

#[test]
fn help_keeps_the_streak_and_the_result_says_so_and_is_shared() {
    let mut driver = loaded(Launch::default());
    driver
        .shows("Daily puzzles")
        .hides("Help")
        .press(DAILY)
        .shows("▸ · Easy: ")
        .hides("Copy the result");
    assert_eq!(driver.app.farewell(), None);
    driver
        .press("\r")
        .solve_with_help()
        .shows("Your result: shown. Days in a row: 1.");
    assert!(!driver.app.take_requests().contains(&Request::CountPuzzle));
    let line = driver.press("c").copied();
    assert!(
        line.starts_with("noughts daily ") && line.ends_with(": ○··, streak 1"),
        "{line}"
    );
    driver
        .press("\x1b")
        .shows("▸ · Medium: ")
        .press("\x1b")
        .shows("Daily: done ○··");
    assert_eq!(driver.app.farewell(), Some(line));
}

#[test]
fn a_wrong_move_is_remembered_when_the_puzzle_is_opened_again() {
    let daily = Daily::all_of(today()).next().unwrap();
    let mut driver = loaded(Launch::default());
    driver
        .press(DAILY)
        .press("\r")
        .answer(&daily.puzzle(), false)
        .shows("Not that one")
        .press("\x1b\r");
    assert_eq!(
        driver.app.context().progress().dailies.attempt(daily),
        crate::store::Attempt::Tried
    );
}

#[test]
fn the_calendar_opens_a_past_day_and_none_to_come() {
    let yesterday = today().pred_opt().unwrap();
    let mut driver = loaded(Launch::default());
    driver
        .press(DAILY)
        .press("kk\r")
        .shows("Best: 0.")
        .press("jl\r")
        .shows(&today().to_string());
    driver
        .press("kk\rh\r")
        .shows(&yesterday.to_string())
        .shows("does not count for the streak");
    driver
        .press("\r")
        .solve_with_help()
        .press("\x1bkkk\r")
        .shows("○··")
        .shows("Days in a row: 0.");
    for (width, height) in [(21, 8), (40, 12), (60, 16), (200, 60)] {
        driver
            .resize(width, height)
            .shows(&format!("▸{:2}", chrono::Datelike::day(&yesterday)));
    }
}

#[test]
fn the_narrowest_calendar_has_whole_sundays() {
    let first = Some(crate::session::FirstScreen::Daily(
        "2026-01-25".parse().ok(),
    ));
    Driver::new(
        Launch {
            first,
            ..Launch::default()
        },
        FULL,
        20,
        8,
    )
    .press("kk\r")
    .shows("25");
}

#[test]
fn own_keys_work_and_are_the_ones_that_are_named() {
    let table = "level = 'hard'\n[keys]\nup = ['w']\nleft = ['a']\ndown = ['s']\nright = ['d']\nhint = ['е']\nundo = ['z']\ncells = '789456123'";
    let settings = crate::testing::settings(table);
    let mut driver = Driver::new(
        Launch {
            settings,
            ..Launch::default()
        },
        FULL,
        80,
        24,
    );
    driver
        .press("\r")
        .shows("е hint")
        .shows("l level")
        .press("?")
        .shows("789456123 ")
        .press("\x1b");
    assert_eq!(driver.press("wa\r").moves(), "a1 b2");
    assert_eq!(driver.press("u").moves(), "a1 b2");
    assert_eq!(driver.press("z3").moves(), "c3 b2");
    driver.press("t").hides("Hint").press("Е").shows("Hint");
    driver.press("/b").shows("Cell: b");
    let text = driver.app.context().text();
    assert_eq!(text.offer_undo_key(), "Press z to take a move back.");
    assert_eq!(text.offer_review_key(), "Press k to see why.");
}
