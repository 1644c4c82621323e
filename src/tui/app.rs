//! The shell: a stack of screens and their context. It does no I/O, and is told the time, so tests
//! drive it directly. Everything that happens comes in through [`App::handle`].

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::areas::Areas;
use super::context::{Context, IoRequest};
use super::frame::Frame;
use super::input::Input;
use super::keys::{self, Binding, Gesture, ShellAction};
use super::screens::{
    AnalysisScreen, Confirm, DailyScreen, Effect, EncodingList, Event, GameList, MainMenu,
    OfferedKeys, PageScreen, RemoteScreen, Screen, ScreenKind,
};
use super::terminal::Focus;
use super::theme::Capabilities;
use super::widgets::Message;
use crate::rules::GameKind;
use crate::session::{FirstScreen, Job, Launch, Playing, Practising, Reply, today};
use crate::store::{Report, Request, Startup, plain_key};
use crate::text::Text;

/// How often the sign of work moves.
const BEAT: Duration = Duration::from_millis(250);
/// A problem with a file stays on screen at least this long, however fast the player is.
const PROBLEM_TIME: Duration = Duration::from_secs(4);

/// What the event loop tells the shell of.
#[allow(clippy::large_enum_variant, reason = "only a few exist at a time")]
pub enum AppEvent<'a> {
    Input(Input<'a>),
    /// An answer to the job that it wants.
    Reply(Reply),
    Stored(Report),
    /// Nothing but the time has changed, or the friend has done something.
    Wake,
}

pub struct App {
    /// The main menu, and then each screen opened from the one before. Empty once the game is left.
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    areas: Areas,
    /// The answer to the last key, shown until the next.
    answer: Option<String>,
    last_input: Instant,
    /// The cell or the item that the pointer was last on.
    pointed_at: Option<Gesture>,
    /// What the mouse's button went down on.
    pressed_on: Option<Gesture>,
    /// Whether the last frame had no room for the game, or the program has been suspended since.
    is_hidden: bool,
    /// Whether a frame has changed that, so that a clock may have to stop or start.
    is_clock_stale: bool,
}

impl App {
    pub fn new(launch: Launch, capabilities: Capabilities, now: Instant) -> Self {
        let playing = Playing::new(launch.saved_games, launch.standing, launch.seed);
        let text = Text::new(launch.language).with_rows_flag(launch.rows_flag);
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
            is_hidden: false,
            is_clock_stale: false,
        };
        app.context.paused = launch.paused;
        app.context.players = launch.players;
        for problem in launch.problems {
            app.context.report(problem);
        }
        if app.context.players.name().is_some() {
            app.carry_out(Effect::home(MainMenu::on_play(&app.context)));
        }
        match launch.first {
            Some(FirstScreen::Game(start)) => {
                app.context.playing.begin(start);
                app.carry_out(Effect::show_game(&app.context));
            }
            Some(FirstScreen::Daily(day)) => app.carry_out(Effect::open(DailyScreen::of(day))),
            Some(FirstScreen::Study(study, stored_as)) => {
                app.carry_out(Effect::open(AnalysisScreen::new(*study, stored_as)))
            }
            Some(FirstScreen::Games(games, origin)) => app.carry_out(Effect::open(GameList::new(
                *games,
                origin,
                app.context.text(),
            ))),
            Some(FirstScreen::Undecoded(bytes, choices, origin)) => {
                app.carry_out(Effect::open(EncodingList::new(bytes, choices, origin)))
            }
            Some(FirstScreen::RemoteGame(plan)) => {
                let screen = RemoteScreen::new(plan, &mut app.context);
                app.carry_out(Effect::open(screen.exiting_if_refused()));
            }
            None => {}
        }
        app
    }

    pub fn handle(&mut self, event: AppEvent, now: Instant) {
        self.context.now = now;
        // The time since the last event belongs to the turn in which it passed.
        self.refresh();
        self.tell_top(Event::Tick);
        match event {
            AppEvent::Input(input) => self.handle_input(input),
            AppEvent::Reply(reply) => {
                if let Some(index) = self.working_screen() {
                    self.tell(index, Event::Reply(reply));
                }
            }
            AppEvent::Stored(report) => self.handle_report(report),
            AppEvent::Wake => {}
        }
        // The turn or the screen may have changed, and with it the running of the clock.
        self.refresh();
    }

    /// Brings the clock and every open screen up to date.
    fn refresh(&mut self) {
        let top = self.screens.last().map(|screen| screen.kind());
        let is_at_board = top == Some(ScreenKind::LocalGame) && !self.is_hidden;
        self.context
            .playing
            .keep_time(self.context.now, is_at_board);
        self.is_clock_stale = false;
        let mut index = 0;
        while index < self.screens.len() {
            let is_covered = index + 1 < self.screens.len();
            self.tell(index, Event::Refresh { is_covered });
            index += 1;
        }
        let mut kinds = self.screens.iter().map(|screen| screen.kind());
        self.context.is_with_a_friend = kinds.any(|kind| kind == ScreenKind::RemoteGame);
    }

    fn tell(&mut self, index: usize, event: Event) {
        let Some(screen) = self.screens.get_mut(index) else {
            return;
        };
        let effect = screen.update(event, &mut self.context);
        if let Effect::CloseAbove = effect {
            self.screens.truncate(index + 1);
        }
        self.carry_out(effect);
    }

    fn tell_top(&mut self, event: Event) {
        self.tell(self.screens.len().saturating_sub(1), event);
    }

    /// The index of the screen whose job is done, which goes on under a question or the help.
    fn working_screen(&self) -> Option<usize> {
        let mut screens = self.screens.iter();
        screens.rposition(|screen| screen.kind() != ScreenKind::Overlay)
    }

    fn handle_input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.press(key),
            // It is meant as text, and so is no key where none is being typed.
            Input::AltCode(c) if self.takes_text() => self.press(KeyCode::Char(c)),
            Input::Press(point) => {
                self.pressed_on = self.areas.gesture_at(point);
                self.note_input();
            }
            // A click counts on its release, which would otherwise reach the shell after a click on Quit.
            Input::Release(point) => {
                if let Some(gesture) = self.pressed_on.take()
                    && self.areas.gesture_at(point) == Some(gesture)
                {
                    self.respond(gesture);
                }
            }
            Input::Point(point) => drop(self.point(point)),
            Input::Wheel(notches) => {
                self.note_input();
                self.respond(Gesture::Wheel(notches));
            }
            Input::Paste(text) => self.tell_top(Event::Paste(text)),
            Input::Interrupt => self.carry_out(Effect::QUIT),
            Input::Suspend => self.is_hidden = true,
            Input::AltCode(_) | Input::Resize | Input::Repaint => {}
        }
    }

    fn takes_text(&self) -> bool {
        let top = self.screens.last();
        top.is_some_and(|screen| screen.offered_keys(&self.context).takes_text)
    }

    fn press(&mut self, key: KeyCode) {
        self.note_input();
        let key = match key {
            KeyCode::Char(c) if !self.takes_text() => {
                let usual = self.context.settings().keys.meaning(plain_key(c));
                usual.map_or(KeyCode::Null, KeyCode::Char)
            }
            key => key,
        };
        self.respond(Gesture::Key(key));
    }

    /// Returns whether the screen has changed. Unlike a key, pointing cuts nothing short.
    pub fn point(&mut self, point: Position) -> bool {
        let gesture = self.areas.pointing_at(point);
        let is_new = std::mem::replace(&mut self.pointed_at, gesture) != gesture;
        let (true, Some(gesture), Some(screen)) = (is_new, gesture, self.screens.last_mut()) else {
            return false;
        };
        screen.respond(gesture, &mut self.context).is_some()
    }

    fn note_input(&mut self) {
        let now = self.context.now;
        self.last_input = now;
        self.answer = None;
        if !self.areas.is_empty() && self.areas.cut_short().is_empty() {
            self.context
                .problems
                .retain(|&(_, since)| now < since + PROBLEM_TIME);
        }
        self.tell_top(Event::Input);
    }

    fn respond(&mut self, gesture: Gesture) {
        self.name_cells();
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        let is_meant = |binding: &Binding| binding.key.map(Gesture::Key) == Some(gesture);
        let binding = screen
            .offered_keys(&self.context)
            .bindings
            .into_iter()
            .find(is_meant);
        let effect = match binding.and_then(|binding| binding.shell_action) {
            Some(ShellAction::Quit) => Effect::QUIT,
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
            Effect::CloseAbove | Effect::ClearAnswer => self.answer = None,
            Effect::Say(answer) => self.answer = Some(answer),
            Effect::Open(screen) => self.screens.push(screen),
            Effect::Close => drop(self.screens.pop()),
            Effect::Both(effects) => {
                for effect in *effects {
                    self.carry_out(effect);
                }
            }
            Effect::Gesture(gesture) => self.respond(gesture),
            Effect::Confirm => {
                self.screens.pop();
                self.tell_top(Event::Confirmed);
            }
            Effect::Replace(screens) => self.screens = screens,
            Effect::Start(start) => match self.context.playing.start(start) {
                Ok(()) => self.carry_out(Effect::show_game(&self.context)),
                Err(question) => self.carry_out(Effect::open(Confirm::start(question))),
            },
        }
    }

    /// What the event loop must do, since the last call.
    pub fn take_io_requests(&mut self) -> Vec<IoRequest> {
        std::mem::take(&mut self.context.io_requests)
    }

    /// The job that the screen is waiting for.
    pub fn wanted(&self) -> Option<Job> {
        self.screens[self.working_screen()?].wanted(&self.context)
    }

    fn handle_report(&mut self, report: Report) {
        match report {
            Report::Stats(stats) => self.context.playing.standing.stats = stats,
            Report::Progress(progress) => self.context.playing.standing.progress = progress,
            Report::MistakesDue(day) => {
                self.context.playing.standing.mistakes_due = day;
                self.context.is_loaded = true;
            }
            Report::RunEnded => self.answer = Some(self.context.text().run_ended().into()),
            Report::Mistakes(notebook, games) => {
                self.context.practising = Some(Practising::new(notebook, games, today()))
            }
            Report::Exported(path) => self.answer = Some(self.context.text().saved(&path)),
            Report::Problem(problem) => self.context.report(problem),
            Report::Games(..) | Report::Studies(..) | Report::Study(..) => {
                for index in 0..self.screens.len() {
                    self.tell(index, Event::Stored(&report));
                }
            }
        }
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.context.take_requests()
    }

    /// When the screen next changes by itself; none when idle.
    pub fn next_wake(&self) -> Option<Instant> {
        if self.is_clock_stale && self.context.playing.game().clock.is_some() {
            return Some(self.context.now);
        }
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

    /// The number of `BEAT`s since the last key, if a job is under way.
    fn beats(&self) -> Option<u32> {
        let waited = self.context.now.saturating_duration_since(self.last_input);
        self.wanted().map(|_| waited.div_duration_f32(BEAT) as u32)
    }

    fn name_cells(&mut self) {
        let mut screens = self.screens.iter().rev();
        let named = screens.find_map(|screen| {
            Some((screen.game(&self.context)?, screen.counts_from_the_bottom()))
        });
        let (kind, counts_from_the_bottom) = named.unwrap_or((GameKind::CLASSIC, false));
        self.context.speak_of(kind, counts_from_the_bottom);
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
        let OfferedKeys {
            bindings: keys,
            takes_text,
        } = screen.offered_keys(&self.context);
        let focus = Frame::new(buffer, &mut self.areas, &self.context, keys, notices, beats)
            .show(takes_text, |frame| screen.draw(&self.context, frame));
        self.context.page_end = self.areas.page_end().unwrap_or(0);
        let was_hidden = std::mem::replace(&mut self.is_hidden, self.areas.is_empty());
        self.is_clock_stale |= was_hidden != self.is_hidden;
        focus
    }

    /// How the next player starts: with their own files, and the look and the language of this run.
    pub fn launch_for(&mut self, startup: Startup) -> Launch {
        let mut launch = Launch::new(
            startup,
            self.context.text().language,
            self.context.next_seed(),
        );
        launch.settings = self.context.settings().clone().with_own(launch.settings);
        launch
    }

    /// What to print once the terminal has been given back.
    pub fn farewell(&self) -> Option<String> {
        let line = self.context.shared_result(self.context.day_to_share?);
        Some(match self.context.players.name() {
            Some(name) => format!("{name}: {line}"),
            None => line,
        })
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.settings().mouse
    }

    pub fn has_quit(&self) -> bool {
        self.screens.is_empty()
    }

    #[cfg(test)]
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    #[cfg(test)]
    pub fn context(&self) -> &Context {
        &self.context
    }
}
