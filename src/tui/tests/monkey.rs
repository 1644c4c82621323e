//! Random keys, clicks, sizes and delays, from a seed.

use rand::RngExt;

use super::*;
use crate::engine::pick;
use crate::store::Language;

use crate::session::Job;
use crate::testing::{board, rng};

const KEYS: [KeyCode; 12] = {
    use KeyCode::*;
    [
        Enter, Enter, Enter, Enter, Esc, Backspace, Up, Down, Left, Right, Home, End,
    ]
};

#[test]
fn nothing_a_monkey_does_panics_or_makes_an_illegal_game() {
    let boards = [
        Ruleset::CLASSIC,
        Ruleset::CLASSIC,
        board(3, 4, 3),
        board(20, 3, 3),
        board(3, 20, 20),
        board(20, 20, 5),
        board(9, 9, 5),
        Ruleset::FOUR,
    ];
    let others = [
        GameKind::Misere,
        GameKind::ThreeMarks,
        GameKind::Ultimate,
        GameKind::Ultimate,
        GameKind::RENJU,
    ];
    let boards = [&boards.map(GameKind::Line)[..], &others].concat();
    let characters: Vec<char> = "123456789123456789hjkldrtvuynmbwpaefgxocs#/?a+-井５"
        .chars()
        .collect();
    let mut finished = 0;
    for seed in 0..48 {
        let mut rng = rng(seed);
        let language = [Language::English, Language::Chinese][seed as usize / boards.len() % 2];
        let mut launch = launch_game(boards[seed as usize % boards.len()]);
        if seed % 2 == 0 {
            launch.settings.conditions.opening = crate::game::OpeningRule::Swap2;
            launch.settings.conditions.clock = crate::game::clock::TimeControl::parse("0.2+1");
        }
        let mut driver = Driver::new(
            Launch {
                language,
                seed,
                ..launch
            },
            FULL,
            80,
            24,
        );
        for _ in 0..500 {
            let Driver {
                app,
                engine,
                now,
                frame,
            } = &mut driver;
            *now += Duration::from_millis(rng.random_range(0..600));
            match rng.random_range(0..40) {
                0 => {
                    let (width, height) = pick(
                        &[(22, 10), (45, 14), (90, 30), (90, 30), (500, 200)],
                        &mut rng,
                    )
                    .unwrap();
                    frame.resize(Rect::new(
                        0,
                        0,
                        rng.random_range(1..=width),
                        rng.random_range(1..=height),
                    ));
                }
                1 => frame.resize(Rect::new(
                    0,
                    0,
                    rng.random_range(20..90),
                    rng.random_range(8..26),
                )),
                2 => app.input(Input::Wheel(pick(&[-1, 1], &mut rng).unwrap()), *now),
                3..8 => {
                    let x = rng.random_range(0..=frame.area.width);
                    app.click(
                        Position::new(x, rng.random_range(0..=frame.area.height)),
                        *now,
                    );
                }
                8..24 => app.input(Input::Key(pick(&KEYS, &mut rng).unwrap()), *now),
                _ => app.input(
                    Input::Key(KeyCode::Char(pick(&characters, &mut rng).unwrap())),
                    *now,
                ),
            }
            // Slow jobs are left unanswered, as if still being worked on.
            if let Some(job) = app.wanted().filter(Job::is_instant)
                && rng.random_ratio(9, 10)
            {
                job.run(engine, Stop::default(), &mut |reply| {
                    app.handle(AppEvent::Reply(reply), *now)
                });
            }
            app.handle(AppEvent::Wake, *now);
            let game = app.context().playing.game();
            assert_eq!(&game.start().after_all(game.played()), game.position());
            finished += usize::from(game.is_over());
            assert!(
                !driver
                    .draw()
                    .frame
                    .content
                    .iter()
                    .any(|cell| cell.symbol().contains(char::is_control))
            );
        }
    }
    assert!(finished > 0, "the monkey never finished a game");
}
