//! The games besides so many in a row, and what is said of fairness.

use super::*;
use crate::store::MarkChoice;

#[test]
fn in_ultimate_the_cursor_follows_the_play_and_digits_place_within_the_board() {
    let mut driver = Driver::new(launch_game(GameKind::Ultimate), FULL, 80, 24);
    driver
        .press("jjjj\r\r")
        .shows("e5 would send O to the centre board")
        .press("3");
    driver
        .shows("would send X to the centre board")
        .press("h")
        .shows("would send X to the left board");
    assert_eq!(driver.press("\r9").moves(), "f4 g2 c6");
    driver
        .press("/a1\r")
        .shows("a1 is not in the bottom right board");
    assert_eq!(free_cells(&driver), 9);
}

#[test]
fn ultimate_fits_80_by_24_and_can_be_played_to_its_end_in_any_pane() {
    for (width, height) in [(20, 8), (30, 12), (40, 16), (80, 24), (160, 50)] {
        let mut driver = Driver::new(launch_game(GameKind::Ultimate), FULL, width, height);
        driver.press("jjjj\r\r");
        if height >= 24 {
            assert_eq!(free_cells(&driver), 81);
        }
        while !driver.game().is_over() {
            let before = driver.moves();
            assert!(
                height > 24 || driver.screen().contains('['),
                "{}",
                driver.screen()
            );
            assert_ne!(driver.press("\r").moves(), before);
        }
    }
}

#[test]
fn in_three_marks_the_mark_that_goes_next_differs_by_glyph() {
    let mut driver = Driver::new(launch_game(GameKind::ThreeMarks), FULL, 80, 24);
    driver
        .press("jjjj\r\r1526")
        .hides("░")
        .press("79")
        .shows("░")
        .shows("X's a1 disappears next");
    driver
        .resize(20, 8)
        .shows("1  x  X")
        .press("3")
        .shows("1  ·  x [X]");
}

#[test]
fn in_misere_the_line_loses() {
    let mut driver = Driver::new(launch_game(GameKind::Misere), FULL, 80, 24);
    driver.press("jjjj\r\r?").shows("loses").press("?14253");
    driver
        .shows("O wins")
        .shows("X made a line")
        .press("j\r")
        .shows("mistake");
}

#[test]
fn the_chooser_and_the_custom_board_say_what_perfect_play_gives() {
    let mut driver = Driver::classic();
    driver
        .press("jjj\r")
        .shows("gives a draw")
        .press("jj")
        .shows("X always wins");
    driver
        .press("j")
        .shows("gives a draw")
        .press("j")
        .shows("X always wins");
    driver
        .press("jjj\r")
        .shows("gives a draw")
        .press("l")
        .shows("X always wins");
}

#[test]
fn a_player_who_takes_o_in_a_game_that_x_wins_is_warned() {
    for (kind, mark, is_warned) in [
        (GameKind::ThreeMarks, MarkChoice::O, true),
        (
            GameKind::Line(crate::testing::board(4, 4, 3)),
            MarkChoice::O,
            true,
        ),
        (GameKind::ThreeMarks, MarkChoice::X, false),
        (GameKind::CLASSIC, MarkChoice::O, false),
    ] {
        let mut launch = launch_game(kind);
        launch.settings.mark = mark;
        let screen = Driver::new(launch, FULL, 80, 24).press("\r").screen();
        assert_eq!(screen.contains("X can force a win"), is_warned, "{screen}");
    }
}

#[test]
fn friends_take_turns_to_start_and_the_score_follows_the_player() {
    let mut driver = Driver::classic();
    driver
        .press("jjjj\r\r")
        .shows("Player 1 starts")
        .press("14253\r");
    driver
        .shows("Player 2 starts")
        .press("1r")
        .shows("Player 2 starts");
    driver
        .press("14253")
        .shows("X wins")
        .shows("P1 (O) 1  Draws 0  P2 (X) 1")
        .press("\r")
        .shows("Player 1 starts");
}

#[test]
fn taking_turns_against_the_computer_changes_marks_after_each_finished_game() {
    let mut driver = Driver::classic();
    driver
        .press("jjh")
        .shows("take turns")
        .press("1")
        .shows("You are X");
    driver
        .press("1978k\r")
        .shows("You are O")
        .press("r")
        .shows("You are O");
}

fn free_cells(driver: &Driver) -> usize {
    let board: String = driver.screen().lines().skip(1).collect();
    board.matches('·').count()
}
