//! The app driven without a terminal: jobs run at once, and time passes only when told to.

mod behaviour;
mod monkey;
mod screens;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::input::Key;
use super::{Abilities, view};
use crate::engine::{Engine, Stop};
use crate::preferences::Level;
use crate::rules::Ruleset;
use crate::session::Launch;
use crate::store::Settings;

const FULL: Abilities = Abilities {
    unicode: true,
    colour: true,
};

struct Driver {
    app: App,
    engine: Engine,
    now: Instant,
}

/// Against hard, whose first moves on 3×3 are known.
fn launch(board: Ruleset) -> Launch {
    Launch {
        settings: Settings {
            level: Level::Hard,
            board,
            ..Settings::default()
        },
        ..Launch::default()
    }
}

impl Driver {
    fn new(launch: Launch, abilities: Abilities, width: u16, height: u16) -> Self {
        let now = Instant::now();
        let mut app = App::new(launch, abilities, false, now);
        app.area = Rect::new(0, 0, width, height);
        Self {
            app,
            engine: Engine::default(),
            now,
        }
    }

    fn classic() -> Self {
        Self::new(launch(Ruleset::CLASSIC), FULL, 80, 24)
    }

    /// Presses keys, with no time between them. The arrows are `hjkl`.
    fn burst(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            let key = match c {
                '\r' => Key::Enter,
                '\x1b' => Key::Escape,
                _ => Key::typed(c),
            };
            self.app.press(key, self.now);
            self.work();
        }
        self
    }

    /// Presses keys a second apart.
    fn press(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            self.burst(&c.to_string()).wait(1000).wait(1000);
        }
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.app.tick(self.now);
        self.work();
        self
    }

    fn work(&mut self) {
        while let Some(job) = self.app.wanted() {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                self.app.receive(reply, self.now)
            });
        }
    }

    fn frame(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.app.area);
        view::draw(&self.app, &mut buffer);
        buffer
    }

    fn screen(&self) -> String {
        let buffer = self.frame();
        let row = |y| {
            let mut text = String::new();
            while let Some(cell) = buffer.cell((text.width() as u16, y)) {
                text += cell.symbol();
            }
            assert_eq!(
                text.width(),
                usize::from(buffer.area.width),
                "a wide character hangs over the edge"
            );
            text.trim_end().to_owned() + "\n"
        };
        (0..buffer.area.height).map(row).collect()
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(
            self.screen().contains(words),
            "no {words:?} in\n{}",
            self.screen()
        );
        self
    }

    fn moves(&self) -> String {
        crate::formats::move_list::write(self.app.playing.game().played())
    }
}
