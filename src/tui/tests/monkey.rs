//! Random keys, clicks, sizes and delays, from a seed.

use rand::RngExt;

use super::*;
use crate::engine::pick;
use crate::preferences::Language;
use crate::rules::Position;
use crate::session::Job;
use crate::testing::{board, rng};

const KEYS: [Key; 12] = [
    Key::Enter,
    Key::Enter,
    Key::Enter,
    Key::Enter,
    Key::Escape,
    Key::Backspace,
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::Home,
    Key::End,
];

#[test]
fn nothing_a_monkey_does_panics_or_makes_an_illegal_game() {
    let boards = [
        Ruleset::CLASSIC,
        Ruleset::CLASSIC,
        board(3, 4, 3),
        board(20, 3, 3),
        board(3, 20, 20),
        board(20, 20, 5),
    ];
    let characters: Vec<char> = "123456789123456789hjkldrtvuyn/?a井５".chars().collect();
    let mut finished = 0;
    for seed in 0..36 {
        let mut rng = rng(seed);
        let language = [Language::English, Language::Chinese][seed as usize / 6 % 2];
        let mut driver = Driver::new(
            Launch {
                language,
                seed,
                ..launch(boards[seed as usize % 6])
            },
            FULL,
            80,
            24,
        );
        for _ in 0..500 {
            let Driver { app, engine, now } = &mut driver;
            *now += Duration::from_millis(rng.random_range(0..600));
            match rng.random_range(0..40) {
                0 => {
                    let (width, height) = pick(
                        &[(22, 10), (45, 14), (90, 30), (90, 30), (500, 200)],
                        &mut rng,
                    )
                    .unwrap();
                    app.area = Rect::new(
                        0,
                        0,
                        rng.random_range(1..=width),
                        rng.random_range(1..=height),
                    );
                }
                1 => app.area = Rect::new(0, 0, rng.random_range(20..90), rng.random_range(8..26)),
                2..8 => app.click(
                    rng.random_range(0..=app.area.width),
                    rng.random_range(0..=app.area.height),
                    *now,
                ),
                8..24 => app.press(pick(&KEYS, &mut rng).unwrap(), *now),
                _ => app.press(Key::typed(pick(&characters, &mut rng).unwrap()), *now),
            }
            // Slow jobs are left unanswered, as if still being worked on.
            if let Some(job) = app
                .wanted()
                .filter(Job::is_instant)
                .filter(|_| rng.random_ratio(9, 10))
            {
                job.run(engine, Stop::default(), &mut |reply| {
                    app.receive(reply, *now)
                });
            }
            app.tick(*now);
            let game = app.playing.game();
            assert_eq!(
                Position::from_moves(game.rules(), game.played()).as_ref(),
                Ok(game.position())
            );
            finished += usize::from(game.is_over());
            assert!(
                !driver
                    .frame()
                    .content
                    .iter()
                    .any(|cell| cell.symbol().contains(char::is_control))
            );
        }
    }
    assert!(finished > 0, "the monkey never finished a game");
}
