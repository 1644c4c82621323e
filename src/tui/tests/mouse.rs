//! Whatever is shown can be clicked.

use super::*;
use crate::testing::board;

#[test]
fn a_click_lands_on_the_cell_that_is_drawn_there_at_any_size() {
    for (rules, width, height, column, row) in [
        (Ruleset::CLASSIC, 80, 24, "c", "3"),
        (Ruleset::CLASSIC, 20, 8, "c", "1"),
        (board(4, 7, 4), 200, 60, "g", "4"),
        (board(20, 20, 5), 30, 10, "m", "12"),
        (Ruleset::GOMOKU, 160, 50, "j", "15"),
    ] {
        let mut driver = Driver::new(launch(rules), FULL, width, height);
        driver.press("jjjj\r\r");
        let x = driver.find(&format!("  {column}")).x + 2;
        let is_labelled = |line: &str| line.split_whitespace().next() == Some(row);
        let y = driver.screen().lines().position(is_labelled).unwrap() as u16;
        driver.app.click(Position::new(x, y), driver.now);
        assert_eq!(driver.moves(), format!("{column}{row}"));
    }
}

#[test]
fn the_key_row_and_the_level_can_be_clicked() {
    let mut driver = Driver::classic();
    driver.click("Play").click("←").click("↑").click("place");
    assert_eq!(driver.moves(), "a1 b2");
    assert_eq!(driver.click("undo").moves(), "");
    driver.click("Hard").shows("Level: Master").click("? help");
    driver.click("Change the level").shows("Level: Easy");
    assert!(driver.click("menu").click("quit").app.has_quit());
}

#[test]
fn the_arrows_beside_a_setting_can_be_clicked() {
    let mut driver = Driver::classic();
    driver
        .press("j")
        .click("‹")
        .shows("Medium")
        .click("›")
        .shows("Hard");
}

#[test]
fn a_review_goes_to_a_move_clicked_in_the_list_or_the_graph_and_follows_the_wheel() {
    let mut driver = Driver::new(launch(Ruleset::new(3, 4, 3).unwrap()), FULL, 80, 24);
    driver
        .press("jjjj\r\r/a1\r/a2\r/b1\r/b2\r/c1\r")
        .click("Review")
        .click("details")
        .click("4. b2")
        .shows("4. O b2");
    driver.app.input(Input::Wheel(-1), driver.now);
    driver.shows("3. X b1").click("──────●").shows("The start");
}
