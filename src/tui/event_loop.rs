//! Waits for events, hands them to the app, keeps the worker on the job it wants, and draws.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::app::App;
use super::input::{self, Input};
use super::terminal::Terminal;
use super::{Abilities, Event, view};
use crate::engine::Engine;
use crate::session::{Job, Launch};
use crate::store::{Background, Store};
use crate::worker::Worker;

/// The longest that an instant job is waited for, on a machine too busy to be instant.
const INSTANT_WAIT: Duration = Duration::from_millis(500);
/// A flood of events is drawn at least this often.
const LONGEST_BATCH: Duration = Duration::from_millis(50);

struct EventLoop {
    app: App,
    terminal: Terminal,
    worker: Worker<Engine>,
    running: Option<Job>,
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// Events set aside while a reply was waited for.
    postponed: VecDeque<Event>,
    killed_by: Option<i32>,
}

pub fn run(launch: Launch, store: Store, abilities: Abilities, skip_menu: bool) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    input::listen(&sender)?;
    let app = App::new(launch, abilities, skip_menu, Instant::now());
    let (worker, postponed) = (Worker::new(), VecDeque::new());
    let mut game = EventLoop {
        app,
        terminal: Terminal::open()?,
        worker,
        running: None,
        sender: sender.clone(),
        events,
        postponed,
        killed_by: None,
    };
    game.draw()?;
    let store = Background::start(store, move |report| {
        drop(sender.send(Event::Stored(report)))
    })?;
    let result = game.run(&store);
    game.worker.cancel();
    game.app
        .take_requests()
        .into_iter()
        .for_each(|request| store.ask(request));
    drop(game.terminal);
    drop(store);
    if let Some(_signal) = game.killed_by {
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(_signal)?;
    }
    result
}

impl EventLoop {
    fn run(&mut self, store: &Background) -> io::Result<()> {
        loop {
            self.app
                .take_requests()
                .into_iter()
                .for_each(|request| store.ask(request));
            self.dispatch()?;
            let mut next = self.next_event(self.app.next_wake());
            let batch_ends = Instant::now() + LONGEST_BATCH;
            while let Some(event) = next {
                self.handle(event)?;
                if self.app.has_quit() {
                    return Ok(());
                }
                next = (Instant::now() < batch_ends)
                    .then(|| {
                        self.postponed
                            .pop_front()
                            .or_else(|| self.events.try_recv().ok())
                    })
                    .flatten();
            }
            self.app.tick(Instant::now());
            // The coach's answer belongs in this frame; the computer's move has a pause to come in.
            self.settle(|job| !matches!(job, Job::Move { .. }))?;
            self.draw()?;
        }
    }

    fn next_event(&mut self, deadline: Option<Instant>) -> Option<Event> {
        self.postponed.pop_front().or_else(|| match deadline {
            Some(deadline) => self
                .events
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => self.events.recv().ok(),
        })
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Input(Input::Key(key)) => self.prepare_for_input()?.press(key, Instant::now()),
            Event::Input(Input::Click(x, y)) => {
                self.prepare_for_input()?.click(x, y, Instant::now())
            }
            Event::Input(Input::Interrupt) | Event::Closed => self.app.quit(),
            Event::Input(Input::Suspend) => Terminal::ask_to_suspend(),
            Event::Input(Input::Repaint) => self.terminal.take()?,
            Event::Reply(ticket, reply) => {
                // A key earlier in this batch may have withdrawn the request.
                self.dispatch()?;
                if self.worker.is_current(ticket) {
                    self.app.receive(reply, Instant::now());
                }
            }
            Event::Stored(report) => self.app.hear_from_store(report, Instant::now()),
            Event::Resized => {}
            #[cfg(unix)]
            Event::Killed(signal) => {
                self.killed_by = Some(signal);
                self.app.quit();
            }
            #[cfg(unix)]
            Event::Stopping => self.terminal.suspend()?,
            #[cfg(unix)]
            Event::Continued => self.terminal.take()?,
        }
        Ok(())
    }

    /// A key typed ahead must meet the position that its player expected.
    fn prepare_for_input(&mut self) -> io::Result<&mut App> {
        self.settle(|_| true)?;
        Ok(&mut self.app)
    }

    /// Starts the job that the app wants, unless it is running, and stops any other.
    fn dispatch(&mut self) -> io::Result<()> {
        let wanted = self.app.wanted();
        if wanted == self.running {
            return Ok(());
        }
        self.running.clone_from(&wanted);
        self.worker.cancel();
        let (Some(job), sender) = (wanted, self.sender.clone()) else {
            return Ok(());
        };
        self.worker.start(move |engine, ticket, stop| {
            job.run(engine, stop, &mut |reply| {
                drop(sender.send(Event::Reply(ticket, reply)))
            })
        })
    }

    /// Waits while the app wants an instant job of a kind that `matters`.
    fn settle(&mut self, matters: impl Fn(&Job) -> bool) -> io::Result<()> {
        let deadline = Instant::now() + INSTANT_WAIT;
        while self
            .app
            .wanted()
            .is_some_and(|job| job.is_instant() && matters(&job))
        {
            self.dispatch()?;
            match self
                .events
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(reply @ Event::Reply(..)) => self.handle(reply)?,
                Ok(other) => self.postponed.push_back(other),
                Err(_) => break,
            }
        }
        // Forgetting a finished job lets the same one be asked for again.
        if self.running.is_some() {
            self.dispatch()
        } else {
            Ok(())
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal.set_mouse(self.app.settings.mouse)?;
        self.app.area = self.terminal.draw(|buffer| view::draw(&self.app, buffer))?;
        Ok(())
    }
}
