//! What the default theme must look like.

use std::collections::HashSet;

use ratatui::style::{Color, Modifier};

use super::screens::{scene, scenes};
use super::*;
use crate::rules::Mark;
use crate::store::Language;
use crate::tui::theme::{Surface, stone};

/// The relative luminance of WCAG 2, for one of xterm's colours beyond the first sixteen.
fn luminance(colour: Color) -> f64 {
    let Color::Indexed(index @ 16..) = colour else {
        panic!("{colour:?} is left to the terminal");
    };
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = match index - 16 {
        grey @ 216.. => [8 + 10 * (grey - 216); 3],
        cube => [cube / 36, cube / 6 % 6, cube % 6].map(level),
    };
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(a: Color, b: Color) -> f64 {
    let [a, b] = [a, b].map(|colour| luminance(colour) + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn text_has_a_contrast_of_four_and_a_half_on_every_screen() {
    // The published ratios of white to black, and of #767676 to white.
    assert!((contrast(Color::Indexed(16), Color::Indexed(231)) - 21.0).abs() < 0.01);
    assert!((contrast(Color::Indexed(243), Color::Indexed(231)) - 4.54).abs() < 0.01);
    let more = [
        ("lost", Ruleset::CLASSIC, "\r124"),
        (
            "ultimate with a board won",
            Ruleset::CLASSIC,
            "jjjlj\r\r51525354k",
        ),
        (
            "four won",
            Ruleset::FOUR,
            "jjjj\r\r/a1\r/a2\r/b2\r/a3\r/c3\r/a4\r/d4\r",
        ),
        (
            "renju with a foul",
            Ruleset::GOMOKU,
            "jjjlj\r\r/g8\r/a1\r/i8\r/a3\r/h7\r/a5\r/h9\r/a7\r/h8\r",
        ),
    ];
    for (name, rules, keys) in scenes().into_iter().chain(more) {
        let mut driver = scene(Language::English, rules, keys, FULL, (80, 24));
        for (width, height) in [(80, 24), (120, 40), (44, 14), (20, 8)] {
            for cell in &driver.resize(width, height).frame.content {
                let ratio = contrast(cell.fg, cell.bg);
                let is_drawing = cell
                    .symbol()
                    .starts_with(|c| c == ' ' || c == '⬤' || ('─'..='●').contains(&c));
                assert!(!cell.modifier.contains(Modifier::DIM), "{name}");
                assert!(
                    is_drawing || ratio >= 4.5,
                    "{name} at {width}: {ratio:.2} for {cell:?}"
                );
            }
        }
    }
}

/// Where a colour is shown, in quarters of a character.
fn pixels(driver: &Driver, colour: Color) -> HashSet<(i32, i32)> {
    let mut pixels = HashSet::new();
    for at in driver.frame.area.positions() {
        let cell = &driver.frame[at];
        let inked = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
            .chars()
            .position(|glyph| cell.symbol().starts_with(glyph));
        let Some(inked) = inked.filter(|&inked| inked > 0 && cell.fg == colour) else {
            continue;
        };
        let inked = if cell.modifier.contains(Modifier::REVERSED) {
            !inked
        } else {
            inked
        };
        let quadrants = (0..4).filter(|quadrant| inked >> quadrant & 1 != 0);
        pixels.extend(quadrants.map(|quadrant| {
            (
                2 * i32::from(at.x) + quadrant % 2,
                2 * i32::from(at.y) + quadrant / 2,
            )
        }));
    }
    pixels
}

/// The shapes that touch neither at a side nor at a corner.
fn shapes(mut pixels: HashSet<(i32, i32)>) -> Vec<HashSet<(i32, i32)>> {
    let mut shapes = Vec::new();
    while let Some(&start) = pixels.iter().next() {
        let (mut shape, mut open) = (HashSet::new(), vec![start]);
        while let Some((x, y)) = open.pop() {
            if pixels.remove(&(x, y)) {
                shape.insert((x, y));
                open.extend((0..9).map(|near| (x + near % 3 - 1, y + near / 3 - 1)));
            }
        }
        shapes.push(shape);
    }
    shapes
}

/// Whether a shape covers its corner, the middle of its top, and its centre. It must be as high as wide.
fn outline(shape: &HashSet<(i32, i32)>) -> [bool; 3] {
    let (xs, ys): (Vec<i32>, Vec<i32>) = shape.iter().copied().unzip();
    let [left, top] = [&xs, &ys].map(|all| *all.iter().min().unwrap());
    let [right, bottom] = [&xs, &ys].map(|all| *all.iter().max().unwrap());
    assert_eq!(right - left + 1, 2 * (bottom - top + 1));
    let middle = (left + right) / 2;
    [(left, top), (middle, top), (middle, (top + bottom) / 2)].map(|pixel| shape.contains(&pixel))
}

#[test]
fn stones_are_round_and_apart_at_every_size() {
    let mut driver = Driver::new(launch(Ruleset::GOMOKU), FULL, 80, 24);
    driver.press("jjjj\r\r/h8\r/a1\r/h9\r/a2\r/i8\r/b1\r/i9\r/o15\r");
    let small = driver
        .frame
        .content
        .iter()
        .skip(80)
        .filter(|cell| cell.symbol() == "⬤");
    assert_eq!(small.filter(|cell| cell.fg == stone(Mark::X)).count(), 4);
    // The smallest drawn stone is made of eighths, which are finer than the pixels counted here.
    driver.resize(120, 40).shows("▗▆▆▖▗▆▆▖").shows("▝▂▂▘▝▂▂▘");
    for height in (52..100).step_by(5) {
        let mut stones = shapes(pixels(driver.resize(300, height), stone(Mark::X)));
        // The dot on White's last stone is black too.
        stones.retain(|shape| shape.len() > 4);
        assert_eq!(stones.len(), 4, "{}", driver.screen());
        assert!(
            stones
                .iter()
                .all(|stone| outline(stone) == [false, true, true]),
            "{}",
            driver.screen()
        );
    }
}

#[test]
fn marks_keep_their_shape_at_every_size_or_are_letters() {
    for rules in [Ruleset::CLASSIC, Ruleset::FOUR] {
        let mut driver = Driver::new(launch(rules), FULL, 80, 24);
        driver.press("jjjj\r\r/a1\r/b1\rj");
        for height in 8..70 {
            driver.resize(200, height);
            for (colour, letter, expected) in [
                (203, " X ", [true, false, true]),
                (81, "(O)", [false, true, false]),
            ] {
                let drawn = shapes(pixels(&driver, Color::Indexed(colour)));
                let board: String = driver.screen().lines().skip(1).collect();
                let is_whole = matches!(&drawn[..], [shape] if outline(shape) == expected);
                assert!(is_whole || board.contains(letter), "{}", driver.screen());
            }
        }
    }
}

#[test]
fn the_words_name_the_stones_that_the_board_shows() {
    for (launch, keys, says, never) in [
        (
            launch_game(GameKind::RENJU),
            "\r",
            "You are Black. Get 5 in a row. Black, who starts, needs exactly 5",
            "X",
        ),
        (
            launch_game(GameKind::RENJU),
            "\r?",
            "Black, who starts",
            "X",
        ),
        (launch_game(GameKind::RENJU), "", "You play    Black", "X"),
        (launch(Ruleset::GOMOKU), "jjjj\r\r\r", "White to move", "O "),
        (
            in_lines(launch_game(GameKind::RENJU)),
            "\r",
            "You are X.",
            "Black",
        ),
        (launch(Ruleset::FOUR), "\r", "You are X.", "Black"),
        (
            Launch {
                language: Language::Chinese,
                ..launch_game(GameKind::RENJU)
            },
            "\r",
            "你是黑方。",
            "X",
        ),
    ] {
        Driver::new(launch, FULL, 80, 24)
            .press(keys)
            .shows(says)
            .hides(never);
    }
}

#[test]
fn the_cursor_is_filled_and_after_a_win_the_sign_is_on_the_last_move() {
    let mut driver = Driver::classic();
    driver.press("\r");
    let filled = |driver: &Driver, surface: Surface| {
        driver
            .frame
            .content
            .iter()
            .filter(|cell| cell.bg == surface.colour())
            .count()
    };
    assert_eq!(filled(&driver, Surface::Cursor), 12 * 6);
    let sign = driver.press("1978").find("●");
    assert_eq!(driver.frame[sign].bg, Surface::Triumph.colour());
    assert_eq!(
        driver.game().move_to_show(),
        driver.game().played().last().copied()
    );
}

#[test]
fn ultimate_says_where_to_play_before_where_a_move_would_lead() {
    for launch in [
        launch_game(GameKind::Ultimate),
        in_lines(launch_game(GameKind::Ultimate)),
    ] {
        let mut driver = Driver::new(launch, FULL, 80, 24);
        driver
            .press("jjjj\r\r51525354k")
            .shows("b4 would send O to the top board.");
        assert!(driver.find("Play in the left").y < driver.find("b4 would").y);
        assert_eq!(driver.find("▸ ").y, driver.find("◂").y);
        // A frame, where there is one, is whole.
        let corners = ['╔', '╗', '╚', '╝'].map(|corner| driver.screen().matches(corner).count());
        assert!(
            corners == [0; 4] || corners == [1; 4],
            "{}",
            driver.screen()
        );
    }
}

#[test]
fn the_classic_help_and_review_hold_only_what_a_child_needs() {
    let mut driver = Driver::classic();
    driver
        .press("\r?")
        .shows("Take a move back")
        .hides("file")
        .hides("b2");
    driver
        .press("l")
        .shows("Save the game to a file")
        .shows("Type the name of a cell")
        .hides("SGF");
    driver
        .press("\x1b124")
        .burst("w")
        .shows("let O")
        .hides("proved")
        .shows("•")
        .hides("Moves");
    assert_eq!(driver.screen().matches("better").count(), 1);
}

#[test]
fn the_cursor_hides_no_part_of_a_value() {
    use crate::coach::Evaluation;
    use crate::engine::Value;
    use crate::rules::{Cell, GameKind, State};
    use crate::tui::widgets::{BoardWidget, Grid, Note};
    use ratatui::widgets::StatefulWidget;

    let (kind, cell) = (GameKind::GOMOKU, Cell::at(7, 7));
    for launch in [launch_game(kind), in_lines(launch_game(kind))] {
        let driver = Driver::new(launch, FULL, 80, 24);
        let context = driver.app.context();
        let theme = context.theme().on(kind);
        for (height, moves) in (16..50).flat_map(|height| [(height, 3), (height, 11)]) {
            let room = Rect::new(0, 0, 3 * height + 8, height);
            let grid = Grid::fit(kind, room, cell, theme);
            let mut board = BoardWidget::new(&State::new(kind), grid, context.text(), theme);
            let win = Evaluation::Proven {
                value: Value::Win,
                moves: Some(moves),
            };
            (board.notes, board.cursor) = (vec![(cell, Note::Value(win, 1))], Some(cell));
            let mut buffer = Buffer::empty(room);
            board.render(room, &mut buffer, &mut Default::default());
            let shown: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
            assert!(shown.contains(&format!("W{moves}")), "{buffer:?}");
        }
    }
}
