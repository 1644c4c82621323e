//! The shell: a stack of screens and their context. It does no I/O, and is told the time.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::areas::Areas;
use super::context::{Context, Errand};
use super::frame::Frame;
use super::keys::{self, Binding, Gesture, ShellAction};
use super::screens::{
    AnalysisScreen, Confirm, Effect, EncodingList, GameList, GameScreen, MainMenu, PageScreen,
    RemoteScreen, Screen,
};
use super::terminal::Focus;
use super::theme::Capabilities;
use super::widgets::Message;
use crate::rules::notation::narrow;
use crate::rules::{Cell, GameKind};
use crate::session::{First, Job, Launch, Playing, Practising, Reply, today};
use crate::store::{Report, Request};
use crate::text::Text;

/// How often the sign of work moves.
const BEAT: Duration = Duration::from_millis(250);
/// A problem with a file stays on screen at least this long, however fast the player is.
const PROBLEM_TIME: Duration = Duration::from_secs(4);

pub struct App {
    /// The main menu, and then each screen opened from the one before. Empty once the game is left.
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    areas: Areas,
    /// The answer to the last key, shown until the next.
    answer: Option<String>,
    last_input: Instant,
    /// The cell that the pointer was last on.
    pointed_at: Option<Cell>,
    /// What the mouse's button went down on.
    pressed_on: Option<Gesture>,
    /// Whether the last frame had no room for the game.
    is_too_small: bool,
    /// Whether the shell has had the terminal since the last frame.
    is_suspended: bool,
}

impl App {
    pub fn new(launch: Launch, capabilities: Capabilities, now: Instant) -> Self {
        let playing = Playing::new(launch.saved_game, launch.seed);
        let text = Text::new(launch.language);
        let mut app = Self {
            screens: vec![Box::new(MainMenu::default())],
            context: Context::new(
                playing,
                launch.settings,
                text,
                capabilities,
                launch.seed,
                now,
            ),
            areas: Areas::default(),
            answer: launch.notice,
            last_input: now,
            pointed_at: None,
            pressed_on: None,
            is_too_small: false,
            is_suspended: false,
        };
        app.context.paused = launch.paused;
        for problem in launch.problems {
            app.context.report(problem);
        }
        match launch.first {
            Some(First::Game(start)) => app.carry_out(Effect::Start(start)),
            Some(First::Study(study, stored_as)) => {
                app.carry_out(Effect::open(AnalysisScreen::new(*study, stored_as)))
            }
            Some(First::Games(games, origin)) => app.carry_out(Effect::open(GameList::new(
                *games,
                origin,
                app.context.text(),
            ))),
            Some(First::Undecoded(bytes, choices, origin)) => {
                app.carry_out(Effect::open(EncodingList::new(bytes, choices, origin)))
            }
            Some(First::RemoteGame(plan)) => {
                let screen = RemoteScreen::new(plan, &mut app.context);
                app.carry_out(Effect::open(screen.exiting_if_refused()));
            }
            None => {}
        }
        app
    }

    /// Every event begins here, so that its time is charged to the turn in which it passed.
    fn advance(&mut self, now: Instant) {
        self.context.now = now;
        let is_at_board = !self.is_too_small
            && !self.is_suspended
            && self
                .screens
                .last()
                .is_some_and(|screen| screen.runs_clock());
        self.context.playing.keep_time(now, is_at_board);
        let mut index = 0;
        while index < self.screens.len() {
            let is_covered = index + 1 < self.screens.len();
            match self.screens[index].refresh(is_covered, &mut self.context) {
                Effect::Uncover => {
                    self.screens.truncate(index + 1);
                    self.answer = None;
                }
                effect => self.carry_out(effect),
            }
            index += 1;
        }
    }

    pub fn paste(&mut self, pasted: &str, now: Instant) {
        self.advance(now);
        if let Some(screen) = self.screens.last_mut() {
            let effect = screen.paste(pasted, &mut self.context);
            self.carry_out(effect);
        }
    }

    pub fn press(&mut self, key: KeyCode, now: Instant) {
        self.note_input(now);
        let Some(screen) = self.screens.last() else {
            return;
        };
        // Caps Lock and an input method's wide forms change no key, only text.
        let key = match key {
            KeyCode::Char(c) if !screen.takes_text(&self.context) => {
                KeyCode::Char(narrow(c).to_ascii_lowercase())
            }
            key => key,
        };
        self.respond(Gesture::Key(key));
    }

    /// A character that is meant as text, and so is no key where none is being typed.
    pub fn type_in(&mut self, c: char, now: Instant) {
        let screen = self.screens.last();
        if screen.is_some_and(|screen| screen.takes_text(&self.context)) {
            self.press(KeyCode::Char(c), now);
        }
    }

    pub fn press_button(&mut self, point: Position, now: Instant) {
        self.pressed_on = self.areas.gesture_at(point);
        self.note_input(now);
    }

    /// A click counts on its release, which would otherwise reach the shell after a click on Quit.
    pub fn release_button(&mut self, point: Position, now: Instant) {
        self.advance(now);
        let is_still_there = |&gesture: &Gesture| self.areas.gesture_at(point) == Some(gesture);
        if let Some(gesture) = self.pressed_on.take().filter(is_still_there) {
            self.respond(gesture);
        }
    }

    /// Returns whether the screen has changed. Unlike a key, pointing cuts nothing short.
    pub fn point(&mut self, point: Position) -> bool {
        let cell = self.areas.cell_at(point);
        let is_new = std::mem::replace(&mut self.pointed_at, cell) != cell;
        let (Some(cell), Some(screen)) = (cell.filter(|_| is_new), self.screens.last_mut()) else {
            return false;
        };
        screen
            .respond(Gesture::PointAtCell(cell), &mut self.context)
            .is_some()
    }

    pub fn turn_wheel(&mut self, notches: isize, now: Instant) {
        self.note_input(now);
        self.respond(Gesture::Wheel(notches));
    }

    fn note_input(&mut self, now: Instant) {
        self.advance(now);
        self.last_input = now;
        self.answer = None;
        if !self.areas.is_empty() && self.areas.cut_short().is_empty() {
            self.context
                .problems
                .retain(|&(_, since)| now < since + PROBLEM_TIME);
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.hurry(&mut self.context);
        }
        self.advance(now);
    }

    fn respond(&mut self, gesture: Gesture) {
        self.name_cells();
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        let is_meant = |binding: &Binding| binding.key.map(Gesture::Key) == Some(gesture);
        let binding = screen.bindings(&self.context).into_iter().find(is_meant);
        let effect = match binding.and_then(|binding| binding.shell_action) {
            Some(ShellAction::Quit) => Effect::Quit,
            // The window is too small to show the game, so every key but quit is ignored.
            _ if self.areas.is_empty() => Effect::None,
            Some(ShellAction::Back) => Effect::Close,
            Some(ShellAction::Help) => {
                Effect::open(PageScreen::help(screen.as_ref(), &self.context))
            }
            None => match screen.respond(gesture, &mut self.context) {
                Some(effect) => effect,
                None if gesture == Gesture::ClickMore || is_meant(&keys::READ_ON) => self.read_on(),
                None => Effect::None,
            },
        };
        self.carry_out(effect);
    }

    fn read_on(&mut self) -> Effect {
        let messages = self.areas.cut_short();
        if messages.is_empty() {
            return Effect::None;
        }
        let text = self.context.text();
        self.context
            .problems
            .retain(|(problem, _)| !messages.contains(&Message::problem(text.problem(problem))));
        Effect::open(PageScreen::messages(&messages, &self.context))
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::None => {}
            Effect::Uncover | Effect::Hush => self.answer = None,
            Effect::Say(answer) => self.answer = Some(answer),
            Effect::Open(screen) => self.screens.push(screen),
            Effect::Close => drop(self.screens.pop()),
            Effect::Both(effects) => {
                for effect in *effects {
                    self.carry_out(effect);
                }
            }
            Effect::Gesture(gesture) => self.respond(gesture),
            Effect::Confirmed(action) => {
                let asker = self.screens.last_mut();
                let effect =
                    asker.and_then(|asker| asker.act_as_asked(&*action, &mut self.context));
                self.carry_out(effect.unwrap_or(Effect::None));
            }
            Effect::Home(menu) => self.screens = vec![Box::new(menu)],
            Effect::Start(start) => match self.context.playing.start(start) {
                Ok(()) => self.carry_out(Effect::ShowGame),
                Err(question) => self.carry_out(Effect::open(Confirm::start(question))),
            },
            Effect::ShowGame => {
                let game = GameScreen::new(&self.context);
                self.screens = vec![Box::new(MainMenu::default()), Box::new(game)];
            }
            Effect::Copy(text, answer) => {
                self.context.errands.push(Errand::Copy(text));
                self.answer = Some(answer);
            }
            Effect::Quit => self.quit(self.context.now),
        }
    }

    /// What the event loop must do, since the last call.
    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.context.errands)
    }

    /// The job that the screen is waiting for. It goes on under a question or the help.
    pub fn wanted(&self) -> Option<Job> {
        self.screens
            .iter()
            .rfind(|screen| !screen.is_overlay())?
            .wanted(&self.context)
    }

    pub fn receive(&mut self, reply: Reply, now: Instant) {
        self.advance(now);
        if let Some(screen) = self.screens.iter_mut().rfind(|screen| !screen.is_overlay()) {
            screen.receive(reply, &mut self.context);
        }
    }

    pub fn on_store_report(&mut self, report: Report, now: Instant) {
        self.advance(now);
        match report {
            Report::Stats(stats) => {
                self.context.playing.standing.stats = stats;
                self.context.is_loaded = true;
            }
            Report::Progress(progress) => self.context.progress = progress,
            Report::ReadyForMore => self.context.playing.suggest_larger_games(),
            Report::Mistakes(notebook, games) => {
                self.context.practising = Some(Practising::new(notebook, games, today()))
            }
            Report::Exported(path) => self.answer = Some(self.context.text().saved(&path)),

            Report::Problem(problem) => self.context.report(problem),
            Report::Games(..) | Report::Studies(..) | Report::Study(..) => {
                for screen in &mut self.screens {
                    screen.on_store_report(&report);
                }
                self.advance(now);
            }
        }
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.context.take_requests()
    }

    /// When the screen next changes by itself; none when idle.
    pub fn next_wake(&self) -> Option<Instant> {
        let next_beat = self
            .beats()
            .map(|beats| self.last_input + BEAT * (beats + 1));
        let change = self
            .screens
            .last()?
            .next_change(&self.context)
            .or(next_beat);
        [change, self.context.playing.next_second()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn tick(&mut self, now: Instant) {
        self.advance(now);
        if let Some(screen) = self.screens.last_mut() {
            screen.tick(&mut self.context);
        }
        // The turn may have passed, and with it the running of the clock.
        self.advance(now);
    }

    /// The number of `BEAT`s since the last key, if a job is under way.
    fn beats(&self) -> Option<u32> {
        let waited = self.context.now.saturating_duration_since(self.last_input);
        self.wanted().map(|_| waited.div_duration_f32(BEAT) as u32)
    }

    fn name_cells(&mut self) {
        let kind = self
            .screens
            .iter()
            .rev()
            .find_map(|screen| screen.game(&self.context));
        self.context.speak_of(kind.unwrap_or(GameKind::CLASSIC));
    }

    pub fn draw(&mut self, buffer: &mut Buffer) -> Focus {
        self.name_cells();
        let Some(screen) = self.screens.last() else {
            return Focus::default();
        };
        let text = self.context.text();
        let mut notices: Vec<Message> = self.answer.iter().map(Message::answer).collect();
        for (problem, _) in &self.context.problems {
            notices.push(Message::problem(text.problem(problem)));
        }
        let beats = self.beats().unwrap_or(0);
        self.areas.clear();
        let keys = screen.bindings(&self.context);
        let focus = Frame::new(buffer, &mut self.areas, &self.context, keys, notices, beats)
            .show(screen.takes_text(&self.context), |frame| {
                screen.draw(&self.context, frame)
            });
        self.context.page_end = self.areas.page_end().unwrap_or(0);
        let was_too_small = std::mem::replace(&mut self.is_too_small, self.areas.is_empty());
        if std::mem::take(&mut self.is_suspended) || was_too_small != self.is_too_small {
            self.advance(self.context.now);
        }
        focus
    }

    /// Stops the clock until the next frame.
    pub fn suspend(&mut self, now: Instant) {
        self.is_suspended = true;
        self.advance(now);
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.settings().mouse
    }

    pub fn quit(&mut self, now: Instant) {
        self.screens.clear();
        self.context.playing.keep_time(now, false);
    }

    pub fn has_quit(&self) -> bool {
        self.screens.is_empty()
    }

    #[cfg(test)]
    pub fn context(&self) -> &Context {
        &self.context
    }
}
