//! The event loop: it draws a frame, sleeps until something happens, and hands that to the [`App`].
//! Start at [`EventLoop::run`]. Keys come from crossterm, by way of one channel that the computer's
//! replies, the store and signals also use, so an idle game has no timer and uses no processor.
//!
//! `docs/architecture.md` traces a key from here to the computer's reply.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::app::{App, AppEvent};
use super::context::IoRequest;
use super::input::{self, Input};
use super::terminal::Terminal;
use super::{Capabilities, Colours, Event};
use crate::engine::{Engine, Stop};
use crate::session::remote::Link;
use crate::session::worker::Worker;
use crate::session::{Job, Launch};
use crate::store::{Background, PlayerChange, Report, Store};

/// A flood of events is drawn at least this often.
const MAX_BATCH_TIME: Duration = Duration::from_millis(50);
/// How often a game in the background looks for the terminal: `fg` need not send a signal.
const BACKGROUND_CHECK: Duration = Duration::from_millis(200);

struct EventLoop {
    app: App,
    terminal: Terminal,
    capabilities: Capabilities,
    /// None until the first frame is drawn.
    store: Option<Background>,
    /// A twin of that store, through which the players are changed.
    home: Store,
    /// One for each player who has made way for another in this run.
    farewells: Vec<Option<String>>,
    /// For the instant jobs, which are done between two events. The worker has its own.
    engine: Engine,
    worker: Worker<Engine>,
    running: Option<Job>,
    link: Link,
    failure: Option<String>,
    sender: Sender<Event>,
    events: Receiver<Event>,
    #[cfg(unix)]
    killed_by: Option<i32>,
}

/// Returns why what it was started for could not be done, if it ended so.
pub fn run(launch: Launch, store: Store, capabilities: Capabilities) -> io::Result<Option<String>> {
    #[cfg(unix)]
    let signals = super::signals::catch()?;
    // Even where no colour is set, crossterm would write the codes that reset one.
    crossterm::style::force_color_output(capabilities.colours != Colours::None);
    let (sender, events) = mpsc::channel();
    let mut game = EventLoop {
        link: link_for(&store, sender.clone()),
        capabilities,
        store: None,
        home: store.twin(),
        farewells: Vec::new(),
        failure: None,
        app: App::new(launch, capabilities, Instant::now()),
        terminal: Terminal::open()?,
        engine: Engine::default(),
        worker: Worker::new(),
        running: None,
        sender: sender.clone(),
        events,
        #[cfg(unix)]
        killed_by: None,
    };
    // The first frame waits for no thread to start.
    game.draw()?;
    input::listen(sender.clone())?;
    #[cfg(unix)]
    super::signals::listen(signals, sender.clone())?;
    game.start_store(store)?;
    let result = game.run();
    game.worker.cancel();
    game.save();
    let result = result.and(game.do_io());
    drop(game.terminal);
    for line in game
        .farewells
        .into_iter()
        .chain([game.app.farewell()])
        .flatten()
    {
        // The terminal may be gone.
        let _ = writeln!(io::stdout(), "{line}");
    }
    drop(game.store);
    drop(game.link);
    #[cfg(unix)]
    if let Some(signal) = game.killed_by {
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    result.map(|()| game.failure)
}

fn link_for(store: &Store, sender: Sender<Event>) -> Link {
    Link::new(store.data_folder(), move || {
        let _ = sender.send(Event::Wake);
    })
}

impl EventLoop {
    fn run(&mut self) -> io::Result<()> {
        loop {
            self.start_work()?;
            self.handle_events()?;
            if self.app.has_quit() {
                return Ok(());
            }
            self.draw()?;
        }
    }

    /// Begins what the last frame did not need: saving, and the computer's move.
    fn start_work(&mut self) -> io::Result<()> {
        self.save();
        self.do_io()?;
        self.do_instant_job(|_| true);
        self.dispatch()
    }

    /// Waits for an event, and handles it with any that have come behind it.
    fn handle_events(&mut self) -> io::Result<()> {
        let mut next = Some(self.wait());
        let batch_ends = Instant::now() + MAX_BATCH_TIME;
        while let Some(event) = next.take() {
            self.handle(event)?;
            // The next key may be another player's.
            self.do_io()?;
            if Instant::now() < batch_ends && !self.app.has_quit() {
                next = self.events.try_recv().ok();
            }
        }
        // The coach's answer belongs in the next frame. The computer's move is shown only after a pause.
        self.do_instant_job(|job| !matches!(job, Job::Move { .. }));
        self.do_io()
    }

    /// The next event that needs a frame.
    fn wait(&mut self) -> Event {
        loop {
            let event = self.next_event().unwrap_or(Event::Wake);
            let Event::Terminal(input) = &event else {
                return event;
            };
            let Some(Input::Point(point)) = Input::of(input) else {
                return event;
            };
            // The pointer reports every character that it crosses, and most of them need no frame.
            let is_due = self
                .app
                .next_wake()
                .is_some_and(|wake| wake <= Instant::now());
            if self.app.point(point) || is_due {
                return Event::Wake;
            }
        }
    }

    /// None if the screen is due to change by itself first.
    fn next_event(&self) -> Option<Event> {
        let timeout = match self.app.next_wake() {
            _ if self.terminal.is_waiting() => BACKGROUND_CHECK,
            Some(wake) => wake.saturating_duration_since(Instant::now()),
            None => return self.events.recv().ok(),
        };
        self.events.recv_timeout(timeout).ok()
    }

    fn tell_app(&mut self, event: AppEvent) {
        self.app.handle(event, Instant::now());
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Terminal(event) => match Input::of(&event) {
                Some(input) => self.handle_input(input)?,
                None => self.tell_app(AppEvent::Wake),
            },
            Event::Reply(ticket, reply) if self.worker.is_current(ticket) => {
                self.tell_app(AppEvent::Reply(reply))
            }
            Event::Stored(changes, report) if changes == self.farewells.len() => {
                self.tell_app(AppEvent::Stored(report))
            }
            Event::Wake | Event::Reply(..) | Event::Stored(..) => self.tell_app(AppEvent::Wake),
            Event::Closed => self.quit_unasked(),
            #[cfg(unix)]
            Event::Killed(signal) => {
                self.killed_by = Some(signal);
                self.quit_unasked();
            }
            #[cfg(unix)]
            Event::Continued => self.handle_input(Input::Repaint)?,
        }
        // A job that is no longer wanted ends at once, so that no later event is its reply.
        if self.running.is_some() {
            self.dispatch()?;
        }
        Ok(())
    }

    fn handle_input(&mut self, input: Input) -> io::Result<()> {
        // A key typed ahead must meet the position that its player expected.
        self.do_instant_job(|_| true);
        self.tell_app(AppEvent::Input(input));
        match input {
            Input::Suspend => self.terminal.suspend(),
            Input::Repaint => self.terminal.invalidate(),
            Input::Resize => self.terminal.fit_window()?,
            _ => {}
        }
        Ok(())
    }

    /// The player did not choose to leave, so no series with a friend ends by it.
    fn quit_unasked(&mut self) {
        self.link.pause();
        self.tell_app(AppEvent::Input(Input::Interrupt));
    }

    fn do_instant_job(&mut self, is_needed_now: impl Fn(&Job) -> bool) {
        if let Some(job) = self.app.wanted()
            && job.is_instant()
            && is_needed_now(&job)
        {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                self.app.handle(AppEvent::Reply(reply), Instant::now());
            });
        }
    }

    /// Keeps the worker on the slow job that the app wants, and on no other.
    fn dispatch(&mut self) -> io::Result<()> {
        let wanted = self.app.wanted().filter(|job| !job.is_instant());
        if wanted == self.running {
            return Ok(());
        }
        self.running.clone_from(&wanted);
        self.worker.cancel();
        let Some(job) = wanted else { return Ok(()) };
        let sender = self.sender.clone();
        self.worker.start(move |engine, ticket, stop| {
            job.run(engine, stop, &mut |reply| {
                let _ = sender.send(Event::Reply(ticket, reply));
            });
        })
    }

    fn start_store(&mut self, store: Store) -> io::Result<()> {
        let (sender, changes) = (self.sender.clone(), self.farewells.len());
        self.store = Some(Background::start(store, move |report| {
            let _ = sender.send(Event::Stored(changes, report));
        })?);
        Ok(())
    }

    fn save(&mut self) {
        if let Some(store) = &self.store {
            for request in self.app.take_requests() {
                store.ask(request);
            }
        }
    }

    /// Starts afresh for whoever then plays, once all that the last player did is stored.
    fn change_players(&mut self, change: &PlayerChange) -> io::Result<()> {
        match self.home.after(change, true) {
            Ok(home) => self.home = home,
            Err(problem) => {
                self.tell_app(AppEvent::Stored(Report::Problem(problem)));
                return Ok(());
            }
        }
        self.save();
        self.store = None;
        self.farewells.push(self.app.farewell());
        let mut store = self.home.twin();
        self.app = App::new(
            self.app.launch_for(store.open()),
            self.capabilities,
            Instant::now(),
        );
        self.link = link_for(&store, self.sender.clone());
        // Until it has been drawn, a screen takes no key.
        self.draw()?;
        self.start_store(store)
    }

    fn do_io(&mut self) -> io::Result<()> {
        for request in self.app.take_io_requests() {
            match request {
                IoRequest::Copy(text) => self.terminal.copy(&text),
                IoRequest::Ring => self.terminal.ring(),
                IoRequest::Connect(channels) => self.link.open(channels)?,
                IoRequest::ChangePlayers(change) => self.change_players(&change)?,
                IoRequest::Fail(words) => self.failure = Some(words),
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal
            .draw(self.app.wants_mouse(), |buffer| self.app.draw(buffer))
    }
}
