//! The app driven without a terminal: jobs run at once, and time passes only when told to.

mod analysis;
mod behaviour;
mod club;
mod coach;
mod friend;
mod games;
mod household;
mod journey;
mod looks;
mod monkey;
mod mouse;
mod records;
mod returning;
mod screens;
mod surfaces;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use super::app::{App, AppEvent};
use super::context::IoRequest;
use super::input::Input;
use super::{Capabilities, Colours};
use crate::coach::Effort;
use crate::engine::{Budget, Engine, Limit, Stop, Strength};
use crate::rules::{GameKind, Ruleset};
use crate::session::{Job, Launch, Reply};
use crate::store::{Settings, ThemeName};

const FULL: Capabilities = Capabilities {
    unicode: true,
    colours: Colours::Many,
    lets_glyphs_spread: true,
};

const SECOND: Duration = Duration::from_secs(1);

struct Driver {
    app: App,
    engine: Engine,
    now: Instant,
    /// The last frame.
    frame: Buffer,
}

/// Against hard, whose first moves on 3×3 are known.
fn launch(board: Ruleset) -> Launch {
    launch_game(GameKind::Line(board))
}

/// The same in the terminal's own colours, where marks are letters and cells have lines.
fn in_lines(mut launch: Launch) -> Launch {
    launch.settings.theme = ThemeName::Terminal;
    launch
}

fn launch_game(kind: GameKind) -> Launch {
    let mut settings = Settings {
        levels: GameKind::NAMED
            .map(|(game, _)| game)
            .into_iter()
            .chain([kind])
            .map(|game| (game, Strength::HARD))
            .collect(),
        ..Settings::default()
    };
    settings.set(crate::store::Setting::Game(kind));
    Launch {
        settings,
        ..Launch::default()
    }
}

impl App {
    fn click(&mut self, point: Position, now: Instant) {
        self.input(Input::Press(point), now);
        self.input(Input::Release(point), now);
    }

    fn input(&mut self, input: Input, now: Instant) {
        self.handle(AppEvent::Input(input), now);
    }
}

impl Driver {
    fn new(launch: Launch, capabilities: Capabilities, width: u16, height: u16) -> Self {
        let now = Instant::now();
        let mut app = App::new(launch, capabilities, now);
        // Only the tests of the journey ask for help twice.
        app.context_mut().playing.warns_of_help = false;
        let mut driver = Self {
            app,
            engine: Engine::default(),
            now,
            frame: Buffer::default(),
        };
        driver.resize(width, height);
        driver
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.frame = Buffer::empty(Rect::new(0, 0, width, height));
        self.draw()
    }

    fn draw(&mut self) -> &mut Self {
        self.frame.reset();
        self.app.draw(&mut self.frame);
        self
    }

    /// Where these words begin on the screen.
    #[track_caller]
    fn find(&self, words: &str) -> Position {
        let screen = self.screen();
        let find =
            |(y, row): (u16, &str)| Some(Position::new(row[..row.find(words)?].width() as u16, y));
        (0..)
            .zip(screen.lines())
            .find_map(find)
            .unwrap_or_else(|| panic!("no {words:?} in\n{screen}"))
    }

    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        self.app.click(self.find(words), self.now);
        self.work();
        self.wait(1000)
    }

    fn game(&self) -> &crate::game::Game {
        self.app.context().playing.game()
    }

    fn classic() -> Self {
        Self::new(launch(Ruleset::CLASSIC), FULL, 80, 24)
    }

    /// Presses keys, with no time between them. The arrows are `hjkl`.
    fn burst(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            let key = match c {
                '\r' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(c),
            };
            self.app.input(Input::Key(key), self.now);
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

    /// While a clock runs, the app is woken every second, as the event loop would wake it.
    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let until = self.now + Duration::from_millis(milliseconds);
        while self.app.context().playing.next_second().is_some() && self.now + SECOND < until {
            self.now += SECOND;
            self.app.handle(AppEvent::Wake, self.now);
        }
        self.now = until;
        self.work();
        self.app.handle(AppEvent::Wake, self.now);
        self.work();
        self
    }

    fn work(&mut self) {
        while let Some(job) = self.app.wanted() {
            let mut replies = Vec::new();
            let mut run = |job: Job| {
                job.run(&mut self.engine, Stop::default(), &mut |reply| {
                    replies.push(reply)
                });
                std::mem::take(&mut replies)
            };
            // Many tests pass the same games in the chooser, and each proof takes a while.
            static PROOFS: Mutex<BTreeMap<GameKind, Vec<Reply>>> = Mutex::new(BTreeMap::new());
            let replies = match job {
                Job::PerfectPlay(kind) => PROOFS
                    .lock()
                    .unwrap()
                    .entry(kind)
                    .or_insert_with(|| run(job))
                    .clone(),
                // No test here looks at what the usual work would add to a review.
                Job::Review(mut review) => {
                    let (budget, effort) = (Budget::new(Limit::None), Effort::Nodes(300_000));
                    review.complete(&mut Engine::default(), &budget, effort, &mut |_| ());
                    vec![Reply::Review(review)]
                }
                job => run(job),
            };
            for reply in replies {
                self.app.handle(AppEvent::Reply(reply), self.now);
            }
        }
        self.draw();
    }

    fn screen(&self) -> String {
        let buffer = &self.frame;
        let row = |y| {
            let mut text = String::new();
            while let Some(cell) = buffer.cell((text.width() as u16, y)) {
                // The theme draws some blocks as the rest of their character, in reverse.
                text += match (cell.symbol(), cell.modifier.contains(Modifier::REVERSED)) {
                    ("▄", true) => "▀",
                    ("▗", true) => "▛",
                    ("▖", true) => "▜",
                    (symbol, _) => symbol,
                };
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

    /// Whether the words are on a row, or run over several in a panel.
    fn says(&self, words: &str) -> bool {
        let screen = self.screen();
        let in_panel = screen
            .lines()
            .filter_map(|row| row.strip_suffix('│')?.rsplit('│').next());
        let in_panel = in_panel.map(str::trim).collect::<Vec<_>>();
        screen.contains(words)
            || [" ", ""]
                .iter()
                .any(|gap| in_panel.join(gap).contains(words))
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(
            self.draw().says(words),
            "no {words:?} in\n{}",
            self.screen()
        );
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.draw().says(words), "{words:?} in\n{}", self.screen());
        self
    }

    /// What was last put on the clipboard.
    fn copied(&mut self) -> String {
        match self.app.take_io_requests().pop() {
            Some(IoRequest::Copy(text)) => text,
            _ => panic!("nothing was copied"),
        }
    }

    fn moves(&self) -> String {
        crate::formats::move_list::write(self.game().played())
    }
}
