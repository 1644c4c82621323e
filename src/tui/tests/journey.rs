//! From the first game to the next ladder: the one next step, the stars, and what a game counts as.

use rand::RngExt;

use super::returning::loaded;
use super::*;
use crate::engine::pick;
use crate::rules::{Choice, Mark, Outcome};
use crate::store::Report;
use crate::testing::{declared, random_state_move, rng};
use crate::tui::theme::Surface;

fn with_wins(wins: impl IntoIterator<Item = (GameKind, Strength)>, mut launch: Launch) -> Launch {
    for (kind, strength) in wins {
        let is_drawn =
            strength == Strength::MASTER && [GameKind::CLASSIC, GameKind::Misere].contains(&kind);
        let outcome = if is_drawn {
            Outcome::Draw
        } else {
            Outcome::Win(Mark::X)
        };
        launch
            .standing
            .stats
            .add(&declared(kind, strength, outcome, false));
    }
    launch
}

impl Driver {
    fn has_surface(&self, surface: Surface) -> bool {
        self.frame
            .content
            .iter()
            .any(|cell| cell.bg == surface.colour())
    }

    fn draw_with_master(&mut self) -> &mut Self {
        while !self.game().is_over() {
            let crate::rules::State::Line(position) = self.game().position() else {
                panic!("not the classic game")
            };
            let (_, moves) = crate::coach::puzzle::Rule::first(position).unwrap();
            self.press(&format!("/{}\r", moves[0]));
        }
        self
    }
}

#[test]
fn the_coach_the_menu_and_the_list_of_games_give_one_answer() {
    let mut answers = std::collections::HashSet::new();
    for seed in 0..30 {
        let rng = &mut rng(seed);
        let level = pick(&Vec::from_iter(Strength::all_on(GameKind::CLASSIC)), rng).unwrap();
        let won = rng.random_bool(0.7).then_some((GameKind::CLASSIC, level));
        let mut driver = loaded(with_wins(
            won,
            Launch {
                seed,
                ..Launch::default()
            },
        ));
        let due = rng.random_bool(0.3).then(crate::session::today);
        driver
            .app
            .handle(AppEvent::Stored(Report::MistakesDue(due)), driver.now);
        driver.press("\r");
        while !driver.game().is_over() {
            let cell = random_state_move(driver.game().position(), rng);
            driver.press(&format!("/{cell}\r"));
        }
        let (context, kind) = (driver.app.context(), GameKind::CLASSIC);
        let (step, text) = (context.what_next(kind).unwrap(), context.text());
        let (answer, row) = (text.next_step(step, kind), text.step_label(step, kind));
        driver.shows(&answer).shows(&row);
        if driver.game().is_won_by_a_person() {
            driver.shows(&format!("▸ {row}"));
        }
        driver
            .press("\x1b")
            .shows(&answer)
            .press("jjj\r")
            .shows(&answer);
        answers.insert(answer);
    }
    assert!(answers.len() >= 5, "{answers:?}");
}

#[test]
fn the_last_classic_star_leads_by_enter_to_ultimate_at_easy() {
    let mut driver = loaded(with_wins(
        [(GameKind::CLASSIC, Strength::HARD)],
        Launch::default(),
    ));
    driver
        .shows("★ 3 of 46")
        .click("Next: draw with Master")
        .draw_with_master();
    driver
        .shows("Draw ★")
        .shows("★ ★ ★ ★")
        .shows("▸ Try Ultimate");
    driver.press("\r").shows("Ultimate · Easy");
    driver
        .press("\x1b")
        .shows("★ 4 of 46")
        .shows("Next: beat Easy");
}

#[test]
fn the_last_star_of_all_is_the_largest_moment() {
    let others = GameKind::NAMED[1..]
        .iter()
        .map(|&(kind, _)| (kind, Strength::MASTER));
    let wins = others.chain([(GameKind::CLASSIC, Strength::HARD)]);
    let mut driver = loaded(with_wins(wins, Launch::default()));
    driver
        .press("\r")
        .draw_with_master()
        .shows("every star of every game");
    assert!(
        driver.wait(3000).app.next_wake().is_some(),
        "the sparks still fly"
    );
    driver.press("\x1b").shows("★ 46 of 46").hides("Next:");
}

#[test]
fn an_offered_lesson_leads_back_to_the_game() {
    let mut driver = Driver::classic();
    driver
        .press("\r124")
        .shows("Take lesson 2")
        .press("j\r")
        .shows("Block 1/3");
    for _ in 0..3 {
        driver.hides("Play Easy").press("tt\r\r");
    }
    driver.shows("Classic 3×3 · Easy").shows("Your move");
}

#[test]
fn the_player_is_told_what_a_game_will_count_as() {
    let mut driver = Driver::classic();
    driver.app.context_mut().playing.warns_of_help = true;
    driver
        .press("\r1d")
        .shows("This game still counts as Hard")
        .shows("Master, counts as Hard")
        .resize(44, 12)
        .shows("Master, counts as Hard");
    for key in ["v", "t", "u"] {
        let mut driver = Driver::classic();
        driver.app.context_mut().playing.warns_of_help = true;
        driver.press("\r1").press(key).shows("earns no star");
        driver.press(if key == "t" { "v" } else { "t" }).press(key);
        assert!(!driver.game().scoring.is_aided());
        driver
            .press(key)
            .shows("Hard, with help")
            .hides("earns no star");
    }
    let mut driver = loaded(with_wins(
        [(GameKind::CLASSIC, Strength::HARD)],
        launch(Ruleset::CLASSIC),
    ));
    driver.app.context_mut().playing.warns_of_help = true;
    driver.press("\rt").shows("Hard, with help");
}

#[test]
fn a_named_line_lights_up_in_play_in_a_lesson_and_in_the_review() {
    let is_lit = |driver: &mut Driver| driver.draw().has_surface(Surface::Lit);
    let mut driver = Driver::classic();
    assert!(!is_lit(driver.press("\r19")));
    assert!(is_lit(driver.press("7").shows("That made a fork!")));
    let mut driver = Driver::classic();
    assert!(is_lit(driver.press("\r124").burst("w")));
    assert!(is_lit(driver.press("\x1bn").burst("/a3\r")));
    let mut driver = Driver::classic();
    assert!(is_lit(
        driver.press("\r19762").shows("You could have won at b3")
    ));
}

#[test]
fn a_missed_five_is_seen_in_every_theme() {
    for &(theme, _) in ThemeName::ALL {
        let mut launch = launch(Ruleset::GOMOKU);
        launch.settings.theme = theme;
        let mut driver = Driver::new(launch, FULL, 80, 24);
        driver
            .press("jjjj\r\r/h8\r/h7\r/i8\r/i7\r/j8\r/j7\r/k8\r/k7\r/a1\r/l7\r")
            .burst("w");
        let stands_out = |cell: &&ratatui::buffer::Cell| {
            cell.symbol() != " "
                && (cell.bg == Surface::LitWood.colour()
                    || cell.modifier.contains(Modifier::UNDERLINED))
        };
        let count = driver.frame.content.iter().filter(stands_out).count();
        assert!(count >= 4, "{theme:?}\n{}", driver.screen());
    }
}

#[test]
fn a_new_game_states_its_rules_and_the_next_step_goes_on_with_an_unfinished_one() {
    let mut driver = loaded(with_wins(
        [(GameKind::CLASSIC, Strength::MASTER)],
        Launch::default(),
    ));
    let moves = driver
        .press("n")
        .shows("the matching board")
        .press("\r")
        .moves();
    driver
        .press("\x1bjjjj\r")
        .shows("Ultimate…")
        .shows("unfinished")
        .press("\x1bn");
    assert_eq!(driver.moves(), moves);
}

#[test]
fn a_menu_follows_the_pointer() {
    let mut driver = Driver::classic();
    assert!(driver.app.point(driver.find("Learn")));
    driver.shows("▸ Learn");
    let beside = Position::new(driver.find("Learn").x + 1, driver.find("Learn").y);
    assert!(!driver.app.point(beside));
}
