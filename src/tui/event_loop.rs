//! Waits for events, hands them to the app, does the job that it wants, and draws.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::app::App;
use super::context::Errand;
use super::input::{self, Input};
use super::terminal::Terminal;
use super::{Capabilities, Colours, Event};
use crate::engine::{Engine, Stop};
use crate::session::remote::Link;
use crate::session::worker::Worker;
use crate::session::{Job, Launch};
use crate::store::{Background, Store};

/// A flood of events is drawn at least this often.
const MAX_BATCH_TIME: Duration = Duration::from_millis(50);
/// How often a game in the background looks for the terminal: `fg` need not send a signal.
const BACKGROUND_CHECK: Duration = Duration::from_millis(200);

struct EventLoop {
    app: App,
    terminal: Terminal,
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
    let event = sender.clone();
    let link = Link::new(store.data_folder(), move || {
        let _ = event.send(Event::Wake);
    });
    let mut game = EventLoop {
        link,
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
    let store = Background::start(store, move |report| {
        let _ = sender.send(Event::Stored(report));
    })?;
    let result = game.run(&store);
    game.worker.cancel();
    game.save(&store);
    let result = result.and(game.run_errands());
    drop(game.terminal);
    drop(store);
    drop(game.link);
    #[cfg(unix)]
    if let Some(signal) = game.killed_by {
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    result.map(|()| game.failure)
}

impl EventLoop {
    fn run(&mut self, store: &Background) -> io::Result<()> {
        loop {
            self.save(store);
            self.run_errands()?;
            self.do_instant_jobs(|_| true);
            self.dispatch()?;
            let mut next = self.wait();
            let batch_ends = Instant::now() + MAX_BATCH_TIME;
            while let Some(event) = next.take() {
                self.handle(event)?;
                if self.app.has_quit() {
                    return Ok(());
                }
                if Instant::now() < batch_ends {
                    next = self.events.try_recv().ok();
                }
            }
            self.app.tick(Instant::now());
            // The coach's answer belongs in this frame. The computer's move can wait, since it is
            // shown only after a pause.
            self.do_instant_jobs(|job| !matches!(job, Job::Move { .. }));
            // That answer may begin something that moves by itself.
            self.app.tick(Instant::now());
            if self.app.has_quit() {
                return Ok(());
            }
            self.run_errands()?;
            self.draw()?;
        }
    }

    /// The next event; none if the screen needs a frame first.
    fn wait(&mut self) -> Option<Event> {
        loop {
            let event = self.next_event()?;
            let Some(point) = pointer(&event) else {
                return Some(event);
            };
            // The pointer reports every character that it crosses, and most of them need no frame.
            let is_due = self
                .app
                .next_wake()
                .is_some_and(|wake| wake <= Instant::now());
            if self.app.point(point) || is_due {
                return None;
            }
        }
    }

    fn next_event(&self) -> Option<Event> {
        let timeout = match self.app.next_wake() {
            _ if self.terminal.is_waiting() => BACKGROUND_CHECK,
            Some(wake) => wake.saturating_duration_since(Instant::now()),
            None => return self.events.recv().ok(),
        };
        self.events.recv_timeout(timeout).ok()
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Terminal(event) => self.handle_input(&event)?,
            Event::Reply(ticket, reply) => {
                if self.worker.is_current(ticket) {
                    self.app.receive(reply, Instant::now());
                }
            }
            Event::Stored(report) => self.app.on_store_report(report, Instant::now()),
            Event::Wake => {}
            Event::Closed => {
                self.link.pause();
                self.app.quit(Instant::now());
            }
            #[cfg(unix)]
            Event::Killed(signal) => {
                self.killed_by = Some(signal);
                self.link.pause();
                self.app.quit(Instant::now());
            }
            #[cfg(unix)]
            Event::Continued => self.terminal.invalidate(),
        }
        // A job that is no longer wanted ends at once, so that no later event is its reply.
        if self.running.is_some() {
            self.dispatch()?;
        }
        Ok(())
    }

    fn handle_input(&mut self, event: &crossterm::event::Event) -> io::Result<()> {
        // A key typed ahead must meet the position that its player expected.
        self.do_instant_jobs(|_| true);
        let now = Instant::now();
        match Input::of(event) {
            Some(Input::Key(key)) => self.app.press(key, now),
            Some(Input::AltCode(c)) => self.app.type_in(c, now),
            Some(Input::Press(point)) => self.app.press_button(point, now),
            Some(Input::Release(point)) => self.app.release_button(point, now),
            Some(Input::Point(point)) => drop(self.app.point(point)),
            Some(Input::Wheel(notches)) => self.app.turn_wheel(notches, now),
            Some(Input::Paste(text)) => self.app.paste(text, now),
            Some(Input::Interrupt) => self.app.quit(now),
            Some(Input::Suspend) => {
                self.app.suspend(now);
                self.terminal.suspend();
            }
            Some(Input::Repaint) => self.terminal.invalidate(),
            Some(Input::Resize) => self.terminal.fit_window()?,
            None => {}
        }
        Ok(())
    }

    fn do_instant_jobs(&mut self, matters: impl Fn(&Job) -> bool) {
        if let Some(job) = self
            .app
            .wanted()
            .filter(|job| job.is_instant() && matters(job))
        {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                self.app.receive(reply, Instant::now());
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

    fn save(&mut self, store: &Background) {
        for request in self.app.take_requests() {
            store.ask(request);
        }
    }

    fn run_errands(&mut self) -> io::Result<()> {
        for errand in self.app.take_errands() {
            match errand {
                Errand::Copy(text) => self.terminal.copy(&text),
                Errand::Ring => self.terminal.ring(),
                Errand::Connect(channels) => self.link.open(channels)?,
                Errand::Fail(words) => self.failure = Some(words),
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal
            .draw(self.app.wants_mouse(), |buffer| self.app.draw(buffer))
    }
}

fn pointer(event: &Event) -> Option<Position> {
    match event {
        Event::Terminal(event) => match Input::of(event)? {
            Input::Point(point) => Some(point),
            _ => None,
        },
        _ => None,
    }
}
