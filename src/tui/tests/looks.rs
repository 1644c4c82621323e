//! What the board must look like in a theme of lines, at every size.

use ratatui::style::Color;

use super::*;

/// The places at which a mark of this colour is drawn, with their glyphs.
fn ink(driver: &Driver, colour: Color) -> Vec<(Position, String)> {
    let frame = &driver.frame;
    let board = frame
        .area
        .positions()
        .filter(|at| at.y > 0 && frame[*at].fg == colour);
    let glyphs = board.map(|at| (at, frame[at].symbol().to_owned()));
    glyphs
        .filter(|(_, glyph)| "█▀▄XO╲╱".contains(glyph))
        .collect()
}

#[test]
fn the_winning_line_leaves_the_marks_whole() {
    for (rules, keys, last) in [
        (Ruleset::CLASSIC, "1425", "3"),
        (Ruleset::CLASSIC, "1245", "7"),
        (Ruleset::CLASSIC, "1253", "9"),
        (Ruleset::CLASSIC, "3152", "7"),
        (Ruleset::FOUR, "/a1\r/a2\r/b2\r/a3\r/c3\r/a4\r", "/d4\r"),
    ] {
        // At these heights the words at the end of the game do not move the board.
        for height in [24].into_iter().chain(30..50) {
            // Each key draws a frame, so the game is played in a small window.
            let mut driver = Driver::new(in_lines(launch(rules)), FULL, 40, 16);
            let marks = ink(
                driver.press("jjjj\r\r").press(keys).resize(200, height),
                Color::Red,
            );
            assert!(!marks.is_empty());
            driver.press(last).shows("X wins");
            for (at, glyph) in marks {
                assert_eq!(driver.frame[at].symbol(), glyph, "{}", driver.screen());
            }
        }
    }
}

#[test]
fn a_drawn_o_is_as_high_as_it_is_wide_and_has_no_corners() {
    for height in 18..60 {
        let mut driver = Driver::new(in_lines(launch(Ruleset::CLASSIC)), FULL, 200, height);
        let mut pixels = Vec::new();
        for (at, glyph) in ink(driver.press("jjjj\r\r15"), Color::Cyan) {
            pixels.extend((glyph != "▄").then_some((at.x, 2 * at.y)));
            pixels.extend((glyph != "▀").then_some((at.x, 2 * at.y + 1)));
        }
        let (xs, ys): (Vec<u16>, Vec<u16>) = pixels.iter().copied().unzip();
        let [left, top] = [&xs, &ys].map(|all| *all.iter().min().unwrap());
        let [right, bottom] = [&xs, &ys].map(|all| *all.iter().max().unwrap());
        assert_eq!(right - left, bottom - top, "{}", driver.screen());
        assert!(!pixels.contains(&(left, top)), "{}", driver.screen());
    }
}

#[test]
fn a_win_is_green_and_has_a_flourish_that_ends_or_that_any_key_skips() {
    let mut driver = Driver::new(in_lines(launch(Ruleset::CLASSIC)), FULL, 80, 24);
    // The first win has stars among its sparks, so this is the second.
    driver.press("\r1978r197").burst("8").wait(300).shows("*");
    assert_eq!(driver.frame[driver.find("You win")].fg, Color::Green);
    assert_eq!(driver.burst("z").hides("*").app.next_wake(), None);
    assert!(driver.burst("uy").wait(300).app.next_wake().is_some());
    assert_eq!(driver.wait(700).hides("*").app.next_wake(), None);
    let mut lost = Driver::classic();
    assert_eq!(
        lost.press("\r12")
            .burst("4")
            .wait(300)
            .shows("Computer wins")
            .app
            .next_wake(),
        None
    );
}

#[test]
fn the_end_of_a_game_gives_its_result_once_and_its_reason_where_that_is_not_plain() {
    for (width, height) in [(20, 8), (80, 24)] {
        for (keys, result, reason) in [
            ("1978", "You win", "in a row"),
            ("124", "Computer wins", "in a row"),
            ("53489", "Draw", "full"),
        ] {
            let mut driver = Driver::new(launch(Ruleset::CLASSIC), FULL, width, height);
            driver.press("\r").press(keys).shows(result).hides(reason);
        }
        let mut driver = Driver::new(launch(Ruleset::FOUR), FULL, width, height);
        driver
            .press("jjjj\r\r/a1\r/a2\r/b2\r/a3\r/c3\r/a4\r/d4\r")
            .shows("4 in a row: a1-d4")
            .hides("Player 1 wins");
    }
}

#[test]
fn gomoku_has_star_points_and_in_a_large_window_stones_and_the_moves() {
    let mut driver = Driver::new(in_lines(launch(Ruleset::GOMOKU)), FULL, 80, 24);
    assert_eq!(driver.press("jjjj\r\r").screen().matches('╋').count(), 5);
    driver
        .press("\rl\rl\rl")
        .resize(160, 50)
        .shows("██X██")
        .shows("1. h8")
        .shows("3. j8");
}

#[test]
fn the_legend_matches_the_cells_at_every_size() {
    let mut driver = Driver::classic();
    driver.press("jjjj\r\r12v");
    for (width, height) in (40..90)
        .step_by(2)
        .flat_map(|width| (8..32).map(move |height| (width, height)))
    {
        let screen = driver.resize(width, height).screen();
        assert_eq!(
            screen.contains("win in 3"),
            driver.says("Each cell shows"),
            "{screen}"
        );
        assert_eq!(
            screen.matches("W3").count() > 1,
            driver.says("Proved:"),
            "{screen}"
        );
    }
}
