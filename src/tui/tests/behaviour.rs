use super::*;
use crate::game::Seats;
use crate::store::{PastGame, Report, Request, Setting};
use crate::testing::{board, cell, game};
use crate::tui::layout::Layout;

#[test]
fn the_players_mark_comes_first_and_the_reply_leaves_the_cursor_alone() {
    let mut driver = Driver::classic();
    driver.burst("\r\r").shows("Thinking");
    assert_eq!(driver.moves(), "b2");
    driver.wait(299).shows("Your move");
    assert_eq!(
        (
            driver.moves().as_str(),
            driver.app.cursor,
            driver.app.next_wake()
        ),
        ("b2 a1", cell("b2"), None)
    );
}

#[test]
fn a_fast_player_loses_no_key() {
    assert_eq!(
        Driver::classic().burst("\r1978").shows("You win").moves(),
        "a1 b2 c3 c1 a3 a2 b3"
    );
}

#[test]
fn with_o_the_computer_starts() {
    assert_eq!(
        Driver::classic().press("jjl1").shows("Your move").moves(),
        "b2"
    );
}

#[test]
fn a_win_on_the_ninth_move_is_a_win() {
    Driver::classic()
        .press("jjjj\r123456879")
        .shows("X wins")
        .shows("X 1  Tied 0  O 0");
}

#[test]
fn enter_held_down_does_not_skip_the_result() {
    let mut driver = Driver::classic();
    driver.press("\r197l").burst("\r").wait(500);
    for _ in 0..60 {
        driver.burst("\r").wait(33).shows("You win");
    }
    driver.wait(300).burst("\r").shows("Your move");
}

#[test]
fn the_level_changes_in_mid_game_and_only_that_setting_is_stored() {
    let mut driver = Driver::classic();
    driver.press("\r1D").shows("Master");
    let stored: Vec<_> = driver
        .app
        .take_requests()
        .into_iter()
        .filter(|request| matches!(request, Request::Set(_)))
        .collect();
    assert_eq!(stored, [Request::Set(Setting::Level(Level::Master))]);
}

#[test]
fn a_click_lands_on_the_cell_that_is_drawn_there_at_any_size() {
    for (rules, width, height) in [
        (Ruleset::CLASSIC, 80, 24),
        (Ruleset::CLASSIC, 20, 8),
        (board(4, 7, 4), 200, 60),
        (board(20, 20, 5), 30, 10),
    ] {
        let mut driver = Driver::new(launch(rules), FULL, width, height);
        driver.press("jjjj\r");
        let grid = Layout::new(&driver.app, driver.app.area)
            .unwrap()
            .grid
            .unwrap();
        let rect = grid.rect(grid.last).unwrap();
        let label = driver.frame()[(rect.x + (rect.width - 1) / 2, grid.area.y)]
            .symbol()
            .to_owned();
        driver.app.click(rect.x, rect.y, driver.now);
        assert_eq!(driver.moves(), format!("{label}{}", grid.last.row() + 1));
    }
}

#[test]
fn while_master_thinks_the_cursor_moves_and_no_move_is_queued() {
    let mut driver = Driver::new(launch(Ruleset::GOMOKU), FULL, 80, 24);
    driver.press("d\r");
    for key in [Key::Enter, Key::Left, Key::Enter] {
        driver.app.press(key, driver.now);
    }
    driver.shows("Thinking");
    assert_eq!(
        (driver.moves().as_str(), driver.app.cursor),
        ("h8", cell("g8"))
    );
    driver.app.press(Key::Escape, driver.now);
    assert_eq!(driver.app.wanted(), None);
}

#[test]
fn a_window_that_is_too_small_keeps_the_game_and_takes_no_move() {
    let mut driver = Driver::classic();
    driver.press("\r1").app.area = Rect::new(0, 0, 19, 8);
    driver.shows("20×8").press("9r").app.area = Rect::new(0, 0, 20, 8);
    assert_eq!(driver.shows("Your move").moves(), "a1 b2");
}

#[test]
fn a_custom_board_is_always_a_possible_one() {
    let mut driver = Driver::classic();
    driver.press("jjj\rjjjhjjhkkl");
    assert_eq!(driver.app.settings.board, Ruleset::CLASSIC);
    driver.press("ljllljljlj\r");
    assert_eq!(
        driver.app.playing.game().rules(),
        board(4, 6, 4).with_exact(true)
    );
}

#[test]
fn a_solved_puzzle_is_counted_once() {
    let mut driver = Driver::classic();
    driver.press("jjjjj\r");
    for key in "123456789123456789".chars() {
        driver.press(&key.to_string()).press("u");
    }
    driver.shows("Solved");
    assert_eq!(
        driver
            .app
            .take_requests()
            .iter()
            .filter(|&request| *request == Request::CountPuzzle)
            .count(),
        1
    );
}

#[test]
fn a_level_chosen_on_the_menu_leaves_the_unfinished_game_at_its_own() {
    Driver::classic()
        .press("\r1\x1bd")
        .shows("Master")
        .press("\r")
        .shows("Hard");
}

#[test]
fn playing_on_from_a_past_game_asks_before_it_replaces_an_unfinished_one() {
    let mut driver = Driver::classic();
    let past = PastGame {
        age: Duration::ZERO,
        game: game(Seats::TwoPlayers, "b2 a1"),
    };
    driver
        .press("\r9\x1bkkk\r\r")
        .app
        .hear_from_store(Report::Games(vec![past], false), Instant::now());
    assert_eq!(
        driver
            .press("\r\r")
            .shows("unfinished game")
            .press("\r")
            .moves(),
        "c3 b2"
    );
    assert_eq!(driver.press("\rj\r").moves(), "b2 a1");
}
