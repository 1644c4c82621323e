//! What makes a game worth coming back to: the win, the ladder, the names and the puzzles.

use std::collections::HashSet;

use super::*;
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::daily::Daily;
use crate::coach::puzzle::{Response, Task};
use crate::engine::Level;
use crate::rules::{Cell, Choice, Mark, Outcome, State};
use crate::session::{PuzzlePhase, PuzzleSource, Solving, today};
use crate::store::{Achievement, DailyEvent, Progress, Report, Request, Setting};
use crate::testing::{all_states, rng};

pub fn loaded(launch: Launch) -> Driver {
    let mut driver = Driver::new(launch, FULL, 80, 24);
    driver
        .app
        .handle(AppEvent::Stored(Report::MistakesDue(None)), driver.now);
    driver.work();
    driver
}

#[test]
fn a_win_says_what_won_it_earns_a_rung_and_offers_the_next() {
    let mut driver = loaded(launch(Ruleset::CLASSIC));
    driver.shows("Next: beat Easy");
    driver
        .press("\r19")
        .hides("played")
        .press("7")
        .shows("That made a fork!")
        .press("8");
    driver
        .shows("You made a fork at a3.")
        .shows("You have beaten Hard for the first time!")
        .shows("█▄█ █ █ █ █");
    driver
        .shows("Next: draw with Master.")
        .press("k\r1978")
        .hides("first time")
        .press("n")
        .shows("Master")
        .shows("Your move");
    assert!(
        driver
            .app
            .take_requests()
            .contains(&Request::Set(Setting::Level(GameKind::CLASSIC, None)))
    );
    driver
        .press("\x1b")
        .shows("Next: draw with Master")
        .press("jjj\r")
        .shows("★★★☆")
        .shows("Next: draw with Master.");
}

#[test]
fn a_draw_with_master_tops_the_ladder_only_without_help() {
    let mut driver = loaded(launch(Ruleset::CLASSIC));
    driver.press("d\r");
    while !driver.game().is_over() {
        driver.press("t\r");
    }
    driver
        .shows("the best there is")
        .shows("without hints or undo")
        .hides("every star");
    driver.press("k\r");
    while !driver.game().is_over() {
        let State::Line(position) = driver.game().position() else {
            panic!()
        };
        let (_, moves) = crate::coach::puzzle::Rule::first(position).unwrap();
        driver.press(&format!("/{}\r", moves[0]));
    }
    driver
        .shows("You have every star of Classic 3×3!")
        .press("\x1b")
        .shows("Next: beat Easy at Ultimate");
}

#[test]
fn every_rung_of_a_game_on_3x3_can_be_earned() {
    for kind in [GameKind::CLASSIC, GameKind::Misere, GameKind::ThreeMarks] {
        let (mut engine, budget) = (Engine::default(), Budget::new(Limit::None));
        for &(level, _) in Level::ALL {
            let (mut open, mut seen, mut results) =
                (vec![State::new(kind)], HashSet::new(), Vec::new());
            while let Some(state) = open.pop()
                && !results.contains(&Outcome::Win(Mark::X))
            {
                results.extend(state.outcome());
                let moves: Vec<Cell> = match state.to_move() {
                    Mark::O if state.outcome().is_none() => {
                        crate::ai::opponent(&state).candidates(&mut engine, level, &budget)
                    }
                    _ => state.legal_moves().collect(),
                };
                let next = moves.into_iter().map(|cell| state.after(cell));
                open.extend(
                    next.filter(|next| seen.insert(crate::rules::Setup::of(next).to_string())),
                );
            }
            let is_unbeatable = level == Level::Master && kind != GameKind::ThreeMarks;
            assert_eq!(
                results.contains(&Outcome::Win(Mark::X)),
                !is_unbeatable,
                "{kind} {level:?}"
            );
            assert!(!is_unbeatable || results.contains(&Outcome::Draw));
        }
    }
}

#[test]
fn a_loss_counts_the_players_own_moves_and_one_key_opens_its_lesson() {
    let mut driver = Driver::classic();
    driver
        .press("\r12")
        .shows("The computer blocked your line.")
        .hides("a3")
        .press("4");
    driver
        .shows("You did not block a3.")
        .shows("Next: lesson 2, Block.");
    driver
        .press("n")
        .shows("Block 1/3")
        .press("\x1b")
        .shows("Computer wins");
}

#[test]
fn the_screen_names_the_game_and_each_game_has_its_own_score() {
    let mut driver = Driver::classic();
    driver
        .press("\r1978")
        .shows("Classic 3×3 · Hard")
        .shows("You 1  Draws 0");
    driver
        .press("\x1bjjjlllkkk\r5")
        .shows("Misère · Hard")
        .shows("You 0  Draws 0");
    driver.press("\x1b").shows("Continue: Misère");
}

#[test]
fn two_players_keep_their_names_as_their_marks_change_and_in_the_saved_game() {
    let mut driver = Driver::classic();
    driver
        .press("jjjj\r\reAnn\rQuentin the Great\r")
        .shows("Ann to move")
        .shows("Ann 0  Draws 0  Quentin the 0");
    driver
        .press("14253")
        .shows("Ann wins")
        .shows("Ann saw that c1 was not blocked.");
    driver
        .press("\r")
        .shows("Quentin the starts, as X.")
        .press("5")
        .shows("Ann to move")
        .shows("Ann 1  Draws 0");
    let saved =
        crate::formats::record::read(&crate::formats::record::write(driver.game())).unwrap();
    assert_eq!(&saved, driver.game());
    let resumed = Launch {
        saved_games: vec![saved],
        ..Launch::default()
    };
    Driver::new(resumed, FULL, 80, 24)
        .press("\r")
        .shows("Ann to move");
}

#[test]
fn the_cursor_follows_the_pointer_from_cell_to_cell() {
    let mut driver = Driver::new(launch_game(GameKind::Ultimate), FULL, 80, 24);
    let corner = Position::new(driver.press("\r").find(" a ").x + 1, driver.find(" 1 ").y);
    assert!(driver.app.point(corner));
    driver.shows("a1 would send O to the top left board.");
    assert!(!driver.app.point(Position::new(corner.x + 1, corner.y)));
    // Only a part of the board fits, and it would slide from under the pointer.
    let at = driver.resize(20, 8).find("·");
    assert!(!driver.app.point(at));
}

fn settle(solving: &mut Solving, progress: &mut Progress) -> Option<Cell> {
    let mut cursor = None;
    if let Some(job) = solving.wanted(progress) {
        job.run(&mut Engine::default(), Stop::default(), &mut |reply| {
            if let Reply::Puzzle(_, cell) = reply {
                cursor = cell;
            }
            solving.receive(reply, progress)
        });
    }
    for request in solving.take_requests() {
        if let Request::Achieve(achievement) = request {
            progress.add(achievement);
        }
    }
    cursor
}

fn solve(solving: &mut Solving, progress: &mut Progress) {
    while !matches!(solving.phase(), PuzzlePhase::Solved(..)) {
        let answer = solving
            .puzzle()
            .unwrap()
            .solution(&mut Engine::default(), &Budget::new(Limit::None));
        solving.place(answer.unwrap()).unwrap();
        settle(solving, progress);
    }
}

#[test]
fn the_cursor_starts_on_a_legal_move_that_is_not_the_answer() {
    let lessons = Topic::ALL.iter().flat_map(|&(topic, _)| {
        (0..topic.steps()).map(move |step| PuzzleSource::Lesson(topic, step))
    });
    let days = chrono::NaiveDate::from_ymd_opt(2026, 12, 28)
        .unwrap()
        .iter_days()
        .take(5)
        .flat_map(Daily::all_of)
        .map(PuzzleSource::Daily);
    let practice = (0..40).map(|seed| PuzzleSource::Practice {
        choice: Default::default(),
        seed,
        number: seed as usize,
    });
    for source in lessons.chain(days).chain(practice) {
        let mut solving = Solving::new(source, 0);
        let cursor = settle(&mut solving, &mut Progress::default()).unwrap();
        let puzzle = solving.puzzle().unwrap();
        assert_eq!(puzzle.position.check(cursor), Ok(()));
        let response = puzzle.respond(
            cursor,
            &mut Engine::default(),
            &mut rng(0),
            &Budget::new(Limit::None),
        );
        let has_no_wrong_move =
            puzzle.position.is_start() && source == PuzzleSource::Lesson(Topic::EXAM, 0);
        assert!(
            has_no_wrong_move || matches!(response, Some(Response::Refuted(_))),
            "{source:?}"
        );
    }
}

#[test]
fn a_run_mixes_its_themes_grows_harder_and_repeats_none() {
    let mut progress = Progress::default();
    let mut solving = Solving::new(PuzzleSource::practice(Default::default(), 1), 0);
    let (mut tasks, mut keys) = (Vec::new(), HashSet::new());
    for _ in 0..60 {
        settle(&mut solving, &mut progress);
        let puzzle = solving.puzzle().unwrap().clone();
        assert!(
            keys.insert(puzzle.key()) && all_states(GameKind::CLASSIC).contains(&puzzle.position)
        );
        tasks.push(puzzle.task);
        solve(&mut solving, &mut progress);
        solving = solving.then(solving.source().next(0).unwrap(), 0);
    }
    use Task::{Save, WinIn};
    assert_eq!(
        tasks[..8],
        [
            WinIn(1),
            Save,
            WinIn(1),
            Save,
            WinIn(2),
            Save,
            WinIn(3),
            Save
        ]
    );
    let mut again = Solving::new(PuzzleSource::practice(Default::default(), 1), 0);
    settle(&mut again, &mut progress);
    assert!(!keys.contains(&again.puzzle().unwrap().key()));
}

#[test]
fn the_last_classic_lesson_is_done_only_without_hints_and_is_celebrated() {
    use crate::session::Credit;
    let mut progress = Progress::default();
    let play = |step, has_hint, progress: &mut Progress| {
        let mut solving = Solving::new(PuzzleSource::Lesson(Topic::EXAM, step), 0);
        settle(&mut solving, progress);
        if has_hint {
            solving.ask_for_help();
        }
        solve(&mut solving, progress);
        solving.credit()
    };
    let credits = [(0, false), (1, true), (2, false), (3, false)]
        .map(|(step, has_hint)| play(step, has_hint, &mut progress));
    assert_eq!(
        credits,
        [
            Credit::Full,
            Credit::Hinted,
            Credit::Full,
            Credit::StepLeft(1)
        ]
    );
    assert!(!progress.has_done(Topic::EXAM));
    assert_eq!(play(1, false, &mut progress.clone()), Credit::PassesExam);
    for &(topic, _) in Topic::ALL.iter().filter(|(topic, _)| *topic != Topic::EXAM) {
        progress.add(Achievement::Lesson(topic));
    }
    assert_eq!(play(1, false, &mut progress), Credit::EndsCourse);
    assert!(progress.has_done(Topic::EXAM));
    Driver::classic()
        .press("jjjjj\r\rjjjjjj\r")
        .shows("1. Win")
        .shows("7. Take a corner");
}

#[test]
fn the_menu_tells_of_todays_puzzle_and_the_streak() {
    let mut progress = Progress::default();
    for day in [today().pred_opt().unwrap(), today()] {
        progress.add(Achievement::Daily(
            Daily::all_of(day).next().unwrap(),
            DailyEvent::Finished { is_on_time: true },
        ));
    }
    let mut driver = loaded(launch(Ruleset::CLASSIC));
    driver
        .app
        .handle(AppEvent::Stored(Report::Progress(progress)), driver.now);
    driver
        .shows("Daily: done ●··")
        .shows("Next: beat Easy  ·  2 days in a row");
}

#[test]
fn a_large_review_is_simple_until_its_details_are_asked_for() {
    let mut driver = Driver::new(launch(Ruleset::GOMOKU), FULL, 80, 24);
    driver
        .press("jjjj\r\r/h8\r/h7\r/i8\r/i7\r/j8\r/a1\r/k8\r/l8\r/g8\r")
        .shows("Black made an open four at k8.")
        .burst("w");
    driver
        .shows("6. White a1, blunder")
        .shows("Move 6, a1, probably lost the game.")
        .shows("The + marks");
    for jargon in ["VC", "proved", "%", "??", "Who stood better", "Accuracy"] {
        driver.hides(jargon);
    }
    driver
        .burst("i")
        .shows("Who stood better")
        .shows("Accuracy");
    assert!(
        driver
            .app
            .take_requests()
            .contains(&Request::Set(Setting::ReviewDetails(true)))
    );
    driver.burst("\x1bw").shows("Who stood better");
}

#[test]
fn an_open_four_has_ends_and_the_move_values_have_no_wall_of_losses() {
    let mut driver = Driver::classic();
    driver
        .press("jjjjj\r\rkkk\r/j8\r")
        .shows("An open four!")
        .shows("both ends")
        .hides("both lines");
    let mut driver = Driver::new(launch(Ruleset::FOUR), FULL, 80, 24);
    driver
        .press("jjjj\r\r/a1\r/c3\r/a2\r/d4\r/a3\rv")
        .shows("moves lose, and are not marked")
        .hides("L1");
}
