//! What a child is shown and told: reviews, hints, endings, lessons and puzzles.

use super::*;
use crate::coach::puzzle::course::Topic;
use crate::store::{Achievement, Request};

const LESSONS: &str = "jjjjj\r\r";
const DAILY: &str = "kkk\r\r";
const PUZZLES: &str = "jjjjj\rj\r";

fn against(strength: Strength) -> Driver {
    let mut launch = launch(Ruleset::CLASSIC);
    launch.settings.levels.insert(GameKind::CLASSIC, strength);
    let mut driver = Driver::new(launch, FULL, 80, 24);
    driver.press("\r");
    driver
}

#[test]
fn a_review_draws_the_fork_marks_a_better_move_and_plays_the_rest_out() {
    let mut driver = Driver::classic();
    driver
        .press("\r1978")
        .burst("w")
        .wait(1)
        .shows("second move: c1, mistake")
        .shows("c1 let X make a fork at a3, with two ways to win; b1 would have saved the draw.");
    let board: String = driver
        .screen()
        .lines()
        .flat_map(|row| row.chars().take(45))
        .collect();
    assert_eq!(board.matches("better").count(), 1);
    assert!(board.contains(" fork ") && board.contains('•'));
    let marks = |driver: &Driver| {
        driver
            .screen()
            .matches(|c| ('▀'..='▟').contains(&c))
            .count()
    };
    let mut counts = vec![marks(&driver)];
    for wait in [2500, 900, 900] {
        counts.push(marks(driver.wait(wait).shows("What followed")));
        // The fork's lines are drawn from when it is made until the game is won.
        assert_eq!(driver.says("•"), counts.len() < 4);
    }
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
    assert_eq!(
        driver
            .wait(1800)
            .shows("second move: c1, mistake")
            .app
            .next_wake(),
        None
    );
    driver
        .burst("p")
        .wait(1)
        .shows("What followed")
        .burst("z")
        .wait(5000)
        .shows("second move: c1, mistake");
}

#[test]
fn a_lost_position_is_called_lost_and_offers_undo() {
    against(Strength::MASTER)
        .press("28t")
        .shows("is lost")
        .shows("Press u");
}

#[test]
fn the_end_of_a_game_says_what_is_true_of_it() {
    let mut master = against(Strength::MASTER);
    while !master.game().is_over() {
        master.press("t\r");
    }
    master.shows("the best there is");
    against(Strength::HARD)
        .press("53489")
        .shows("Draw")
        .hides("the best");
    against(Strength::HARD)
        .press("124")
        .shows("You did not block a3.")
        .press("w")
        .shows("Your third move: a2, mistake");
}

#[test]
fn a_lesson_answers_a_wrong_move_on_the_board_and_is_done_after_its_last_step() {
    let mut driver = Driver::classic();
    driver
        .press(LESSONS)
        .press("j\r")
        .shows("Block 1/3")
        .press("9")
        .shows("c3 lets X win at c1.");
    driver
        .press("\r3")
        .shows("Solved")
        .shows("two in a line, block it")
        .press("\r9\r2\r")
        .shows("The centre, then corners 1/3");
    assert!(
        driver
            .app
            .take_requests()
            .contains(&Request::Achieve(Achievement::Lesson(Topic::Block)))
    );
    driver
        .press("2")
        .shows("b1 is on only 2 lines")
        .press("\r5")
        .shows("b2 is on 4 lines");
    driver.press("\x1b").shows("Block (done)");
}

/// The digits that solve the classic puzzle that these keys open.
fn solution_of(driver: &mut Driver, keys: &str) -> String {
    let mut digits = String::new();
    driver.press(keys);
    while !driver.says("Solved") {
        let screen = driver.press("tt").screen();
        let cell: crate::rules::Cell = screen.split("Play ").nth(1).unwrap()[..2].parse().unwrap();
        digits += &(Ruleset::CLASSIC.index(cell) + 1).to_string();
        driver.press("\r");
    }
    digits
}

#[test]
fn a_puzzle_counts_once() {
    let keys = format!("{PUZZLES}\r");
    let moves = solution_of(&mut Driver::classic(), &keys);
    let mut driver = Driver::classic();
    driver
        .press(&keys)
        .press(&moves)
        .shows("Well done")
        .hides("does not count");
    driver.press("nb").press(&moves).shows("does not count");
    let requests = driver.app.take_requests();
    assert_eq!(
        requests
            .iter()
            .filter(|&request| *request == Request::CountPuzzle)
            .count(),
        1
    );
}

#[test]
fn no_lesson_starts_with_the_cursor_on_its_answer() {
    use crate::coach::puzzle::Task;
    use crate::rules::Choice;
    let mut driver = Driver::classic();
    driver.press(LESSONS).press("\r");
    for &(topic, _) in Topic::ALL {
        for step in 0..topic.steps() {
            let puzzle = topic.puzzle(step);
            // Any first move of the classic game is right.
            if puzzle.task != Task::Survive || topic != Topic::NeverLose {
                driver.press("\r");
                assert!(
                    driver.says("already taken") || driver.says("Not that one"),
                    "{}",
                    driver.screen()
                );
            }
            driver.press("n");
        }
    }
    driver.shows("Puzzle 1");
}

#[test]
fn a_fork_is_drawn_whoever_makes_it_and_a_refutation_plays_out() {
    let mut driver = Driver::classic();
    driver
        .press(LESSONS)
        .press("jjj\r")
        .hides("•")
        .press("7")
        .shows("A fork!")
        .shows("•");
    driver
        .press("nn")
        .shows("Stop a fork 1/2")
        .burst("7")
        .shows("a3 lets X make a fork at c1")
        .shows("•");
    driver
        .wait(1200)
        .shows("•")
        .wait(900)
        .wait(900)
        .wait(1800)
        .shows("X (1)");
    assert_eq!(driver.app.next_wake(), None);
    driver.burst("p").wait(1).hides("X (1)").shows("•");
}

#[test]
fn a_mistake_comes_back_as_a_puzzle_and_then_puzzles_are_offered() {
    use crate::coach::puzzle::mistakes::{FiledGame, Notebook};
    let game = against(Strength::MASTER).press("124").game().clone();
    let filed = FiledGame {
        name: "lost".into(),
        day: crate::session::today(),
        game,
    };
    let mut driver = Driver::classic();
    driver.press("jjjjj\rjj\r");
    assert!(driver.app.take_requests().contains(&Request::LoadMistakes));
    driver.app.handle(
        AppEvent::Stored(crate::store::Report::Mistakes(
            Notebook::default(),
            vec![filed],
        )),
        driver.now,
    );
    driver
        .wait(1)
        .shows("You were here today.")
        .press("tt\r")
        .shows("come back tomorrow");
    driver
        .press("\r")
        .shows("all for today")
        .shows("▸ Play Easy")
        .press("j\r")
        .shows("Puzzle 1");
}

#[test]
fn the_level_key_tells_of_the_steps_between() {
    for kind in [GameKind::GOMOKU, GameKind::Ultimate] {
        let mut driver = Driver::new(launch_game(kind), FULL, 80, 24);
        driver
            .press("d")
            .shows("steps between")
            .press("\rd")
            .shows("Press - or +")
            .press("+")
            .shows("Strength 2");
    }
    Driver::classic()
        .press("d")
        .hides("steps")
        .press("\rd")
        .hides("steps");
}

#[test]
fn a_puzzle_nudges_then_shows_and_then_does_not_count() {
    let mut driver = Driver::classic();
    driver
        .press(PUZZLES)
        .press("\r")
        .shows("Win with one move")
        .press("t")
        .shows("Look in row");
    driver
        .press("t")
        .shows("Play ")
        .press("\r")
        .shows("The idea: ")
        .shows("does not count, because you saw");
    let moves = solution_of(&mut Driver::classic(), &format!("{PUZZLES}\r"));
    driver
        .press("nb")
        .press(&moves)
        .shows("Solved")
        .shows("seen its answer before");
    assert!(!driver.app.take_requests().contains(&Request::CountPuzzle));
    let first = driver.press("nb").shows("Puzzle 1").screen();
    assert_ne!(driver.press("n").shows("Puzzle 2").screen(), first);
    assert_eq!(driver.press("b").screen(), first);
}

#[test]
fn the_choice_of_puzzles_is_stored_and_the_daily_puzzle_is_offered() {
    let mut driver = Driver::classic();
    driver
        .press(PUZZLES)
        .press("jlljllkk\r")
        .shows("only your last 3")
        .shows("Find a move");
    let stored = driver.app.take_requests();
    assert_eq!(
        stored
            .iter()
            .filter(|request| matches!(request, Request::Achieve(_)))
            .count(),
        4
    );
    Driver::classic()
        .press(DAILY)
        .shows(", Easy")
        .shows("Your move");
}
