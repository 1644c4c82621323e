use super::*;
use crate::formats::Cause;
use crate::store::{PastGame, Problem, Report, Request, Setting, Stats, StatsRow, Tally};
use crate::testing::{board, game};

#[test]
fn the_players_mark_comes_first_and_the_reply_leaves_the_cursor_alone() {
    let mut driver = Driver::classic();
    driver.burst("\r\r").shows("Thinking");
    assert_eq!(driver.moves(), "b2");
    driver.wait(299).shows("Your move");
    assert_eq!(
        (driver.moves().as_str(), driver.app.next_wake()),
        ("b2 a1", None)
    );
    driver.press("\r").shows("b2 is already taken");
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
        .press("jjjj\r\r123456879")
        .shows("X wins")
        .shows("P1 (X) 1  Draws 0  P2 (O) 0");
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
    driver.press("\r1d").shows("Master");
    let stored: Vec<_> = driver
        .app
        .take_requests()
        .into_iter()
        .filter(|request| matches!(request, Request::Set(_)))
        .collect();
    assert_eq!(
        stored,
        [Request::Set(Setting::Level(
            GameKind::CLASSIC,
            Some(Strength::MASTER)
        ))]
    );
}

#[test]
fn while_master_thinks_the_cursor_moves_and_no_move_is_queued() {
    let mut driver = Driver::new(launch(Ruleset::GOMOKU), FULL, 80, 24);
    driver.press("d\r");
    for key in [KeyCode::Enter, KeyCode::Left, KeyCode::Enter] {
        driver.app.input(Input::Key(key), driver.now);
    }
    driver.shows("Thinking").shows("[┼] ⬤");
    assert_eq!(driver.moves(), "h8");
    driver.app.input(Input::Key(KeyCode::Char('?')), driver.now);
    assert!(
        driver.draw().app.wanted().is_some(),
        "the help stops the thinking"
    );
    driver.app.input(Input::Key(KeyCode::Esc), driver.now);
    driver.app.input(Input::Key(KeyCode::Esc), driver.now);
    assert_eq!(driver.app.wanted(), None);
}

#[test]
fn a_window_that_is_too_small_keeps_the_game_and_takes_no_move() {
    let mut driver = Driver::classic();
    driver.press("\r1").resize(19, 8);
    driver.shows("20×8").press("9r").resize(20, 8);
    assert_eq!(driver.shows("Your move").moves(), "a1 b2");
}

#[test]
fn a_custom_board_is_always_a_possible_one() {
    let mut driver = Driver::classic();
    driver.press("jjj\rkk\rhjjhkkl");
    assert_eq!(driver.app.context().settings().board, Ruleset::CLASSIC);
    driver.press("ljllljljlj\r");
    assert_eq!(
        driver.game().kind().ruleset().unwrap(),
        board(4, 6, 4).with_exact(true)
    );
}

#[test]
fn a_solved_puzzle_is_counted_once() {
    let mut driver = Driver::classic();
    driver.press("jjjjj\rj\r\r");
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
        day: Default::default(),
        game: game(driver.press("\r9").game().seats, "b2 a1"),
    };
    driver.press("\x1bkk\r\r").app.handle(
        AppEvent::Stored(Report::Games(vec![past], false)),
        Instant::now(),
    );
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

#[test]
fn the_key_row_shows_what_fits_and_applies() {
    let mut driver = Driver::classic();
    driver
        .press("\r")
        .shows("d level")
        .shows("t hint")
        .hides("v values")
        .hides("u undo");
    driver
        .press("1")
        .shows("t hint")
        .shows("u undo")
        .hides("y redo");
    driver
        .press("u")
        .resize(120, 24)
        .shows("←↑↓→ move")
        .shows("y redo");
    driver
        .press("978")
        .resize(40, 12)
        .hides("t hint")
        .shows("? help");
    Driver::classic()
        .press("jjjj\r\r1")
        .shows("u undo")
        .hides("d level");
}

#[test]
fn help_lists_the_keys_of_the_screen_that_it_was_opened_from() {
    let mut driver = Driver::classic();
    driver
        .press("?l")
        .shows("Start a new game")
        .hides("Take a move back");
    driver
        .press("?\r?")
        .shows("Take a move back")
        .shows("Change the level")
        .hides("Step through");
    driver
        .press("?1978j\r?")
        .shows("Step through")
        .hides("Take a move back");
    Driver::classic()
        .press("jjjj\r\r?")
        .shows("Show a good move")
        .hides("Change the level");
}

#[test]
fn a_page_scrolls_back_at_once_however_far_it_was_pushed() {
    let mut driver = Driver::new(launch(Ruleset::CLASSIC), FULL, 40, 10);
    driver
        .press("\r?")
        .hides("Quit;")
        .burst(&"j".repeat(60))
        .shows("Quit;");
    driver.press("k").hides("Quit;");
}

#[test]
fn a_message_too_long_for_a_small_pane_can_be_read_whole() {
    let mut driver = Driver::new(launch(Ruleset::CLASSIC), FULL, 20, 8);
    driver
        .press("\r")
        .shows("Get 3")
        .shows("row.")
        .press("1")
        .shows("(O)");
    driver
        .press("9v")
        .shows("m more")
        .hides("next.")
        .press("m")
        .shows("next.");
    driver.press("\x1b").shows("Your move");
}

#[test]
fn a_problem_stays_until_it_has_been_seen_and_messages_keep_their_own_rows() {
    let problem = |name: &str| Problem::Unreadable(name.into(), Cause::Empty.into());
    let problems = vec![problem("first.txt"), problem("second.txt")];
    let launch = Launch {
        problems,
        ..launch(Ruleset::CLASSIC)
    };
    let mut driver = Driver::new(launch, FULL, 20, 8);
    driver
        .press("\r19t")
        .shows("first.txt")
        .shows("m more")
        .resize(200, 15);
    let rows = ["first.txt", "second.txt", "blocks"].map(|words| driver.find(words).y);
    assert_eq!(rows, [11, 12, 13]);
    driver.press("h").hides("first.txt");
}

#[test]
fn statistics_draws_a_bar_only_for_games_that_its_line_counts() {
    let mut driver = Driver::classic();
    let mut stats = Stats::default();
    let aided = Tally {
        wins: 1,
        ..Tally::default()
    };
    stats.rows.push(StatsRow {
        game: GameKind::CLASSIC,
        strength: Strength::HARD,
        unaided: Tally::default(),
        aided,
        streak: 0,
        best_streak: 0,
    });
    driver
        .press("kk\rj\r")
        .app
        .handle(AppEvent::Stored(Report::Stats(stats)), Instant::now());
    driver
        .shows("with hints or undo: 1 won")
        .hides("█")
        .hides("0 won");
}

#[test]
fn an_alt_code_types_text_and_is_no_key() {
    let mut driver = Driver::classic();
    let now = driver.now;
    driver.press("jjjj\r\r").app.input(Input::AltCode('5'), now);
    assert_eq!(driver.moves(), "");
    driver.press("eZo").app.input(Input::AltCode('é'), now);
    driver.shows("Zoé");
}
