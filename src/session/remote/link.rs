//! The thread that runs a [`Peer`], and does its saving, sending and waiting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::peer::{Output, Peer};
use super::{Channels, Input, News, Order, Presence, Update, View};
use crate::formats::journal::Contact;
use crate::game::series::Series;
use crate::net::invitation::new_seat;
use crate::net::message::Hello;
use crate::net::{Invitation, Line, NetError, Plan, Resume, hosting};
use crate::store::Journals;

/// How long leaving waits for the last lines to be sent and saved.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);
/// How much of that is for the friend to confirm a result or a move.
const LAST_WORD: Duration = Duration::from_secs(2);
/// A guest waits this long between calls.
const CALL_INTERVAL: Duration = Duration::from_secs(1);
/// Each side pings this often, and a host that is waiting looks for a change in its addresses.
const BEAT: Duration = Duration::from_secs(3);
/// With clocks, so that the two sides notice a dead line within a second of each other.
const TIMED_BEAT: Duration = Duration::from_secs(1);
/// The slow writes wait this long, so that the frames that go with them are drawn first.
const FLUSH_DELAY: Duration = Duration::from_millis(50);

/// A front end that takes in no update for this long is frozen.
const FROZEN_AFTER: Duration = Duration::from_millis(500);

type Waker = Arc<dyn Fn() + Send + Sync>;

/// Starts no thread until it is opened. Dropping it waits for what was ordered to be done.
pub struct Link {
    /// Where stored data lives; none if there is no home folder.
    data: Option<PathBuf>,
    wake: Waker,
    /// The last thread's inputs, and a channel that closes when it has finished.
    thread: Option<(Sender<Input>, Receiver<()>)>,
}

impl Link {
    /// `wake` is called whenever there is an update to take in.
    pub fn new(data: Option<PathBuf>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            data,
            wake: Arc::new(wake),
            thread: None,
        }
    }

    pub fn open(&mut self, channels: Channels) -> std::io::Result<()> {
        let (finishing, finished) = mpsc::channel::<()>();
        let inputs = channels.input_sender;
        let predecessor = self.thread.replace((inputs.clone(), finished));
        let driver = Driver {
            journals: Journals::new(self.data.clone(), channels.plan.role()),
            line: Line::new(move |signal| drop(inputs.send(Input::Net(signal)))),
            view: View::new(channels.plan),
            updates: channels.updates,
            is_unread: channels.is_unread,
            unread_since: Instant::now(),
            wake: self.wake.clone(),
            beat_at: Instant::now(),
            flush_at: None,
            call: None,
        };
        let run = move || {
            // Wait for the previous thread, which may still hold the port and the journal.
            if let Some((_, finished)) = predecessor {
                let _ = finished.recv_timeout(SHUTDOWN_TIMEOUT);
            }
            driver.run(&channels.inputs);
            drop(finishing);
        };
        let thread = std::thread::Builder::new().name("link".into());
        thread.spawn(run).map(drop)
    }

    /// For a program that is ending by no wish of its player's, which must end no series.
    pub fn pause(&self) {
        if let Some((inputs, _)) = &self.thread {
            let _ = inputs.send(Input::Order(Order::Pause));
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.pause();
        if let Some((_, finished)) = &self.thread {
            let _ = finished.recv_timeout(SHUTDOWN_TIMEOUT);
        }
    }
}

struct Driver {
    journals: Journals,
    line: Line,
    /// The view last sent.
    view: View,
    updates: Sender<Update>,
    is_unread: Arc<AtomicBool>,
    unread_since: Instant,
    wake: Waker,
    beat_at: Instant,
    flush_at: Option<Instant>,
    call: Option<(Instant, Hello)>,
}

impl Driver {
    fn run(mut self, inputs: &Receiver<Input>) {
        let mut peer = match self.open() {
            Ok(peer) => peer,
            Err(error) => {
                self.view.presence = Presence::Failed(error);
                return self.tell(News::Presence(self.view.presence));
            }
        };
        // The order that ends this thread, and how long it may wait for the friend.
        let mut last: Option<(Order, Instant)> = None;
        loop {
            let is_due = |(_, due): &mut (_, _)| !peer.expects_answer() || *due <= Instant::now();
            let leaving = last.take_if(is_due);
            if let Some((order, _)) = &leaving {
                peer.obey(order.clone());
            }
            self.do_what_is_due(&mut peer);
            for output in std::mem::take(&mut peer.outputs) {
                self.carry_out(output);
            }
            for problem in self.journals.take_problems() {
                self.tell(News::Problem(problem));
            }
            if leaving.is_some() {
                return self.journals.flush();
            }
            let calls_at = self.call.as_ref().map(|(due, _)| *due);
            let leaves_at = last.as_ref().map(|(_, due)| *due);
            let due = [self.flush_at, calls_at, leaves_at, peer.next_second()];
            let due = due.into_iter().flatten().fold(self.beat_at, Instant::min);
            let input = inputs.recv_timeout(due.saturating_duration_since(Instant::now()));
            let is_frozen =
                self.is_unread.load(Relaxed) && self.unread_since.elapsed() > FROZEN_AFTER;
            peer.keep_time(Instant::now(), is_frozen);
            match input {
                Ok(Input::Order(order @ (Order::End | Order::Leave | Order::Pause))) => {
                    last.get_or_insert((order, Instant::now() + LAST_WORD));
                }
                Ok(Input::Order(order)) => peer.obey(order),
                Ok(Input::Net(signal)) => peer.on_net_event(self.line.event(signal)),
                Err(_) => {}
            }
            // The turn may have passed, and with it the running of the clock.
            peer.keep_time(Instant::now(), is_frozen);
        }
    }

    fn open(&mut self) -> Result<Peer, NetError> {
        let plan = self.view.plan.clone();
        let (contact, series) = match &plan {
            Plan::Host(plan) => {
                let stored = self.journals.open(|idle| hosting::to_resume(plan, idle));
                let (contact, series) = hosting::open(plan, stored, &mut self.line)?;
                if plan.resume == Resume::Never {
                    self.journals.retire_last_played();
                }
                (contact, Some(series))
            }
            Plan::Join(invitation) => {
                let code = invitation.code().to_owned();
                let stored = self.journals.open(|idle| {
                    idle.into_iter()
                        .find(|journal| journal.contact.code == code)
                });
                let seat = stored.and_then(|journal| journal.contact.seat.clone());
                let contact = Contact {
                    address: invitation.address().into(),
                    via: None,
                    code,
                    seat: Some(seat.map_or_else(new_seat, Ok)?),
                };
                (contact, stored.map(|journal| journal.series.clone()))
            }
        };
        Ok(Peer::new(plan, contact, series))
    }

    fn do_what_is_due(&mut self, peer: &mut Peer) {
        let now = Instant::now();
        if self.beat_at <= now {
            let terms = peer.view.series.as_ref().map(Series::terms);
            let clock = terms.and_then(|terms| terms.conditions.clock);
            self.beat_at = now + clock.map_or(BEAT, |_| TIMED_BEAT);
            self.line.ping();
            if let (Plan::Host(_), Ok(address)) = (&self.view.plan, peer.contact.address.parse())
                && !peer.is_playing()
            {
                peer.set_routes(Invitation::to(address, &peer.contact.code));
            }
        }
        if self.flush_at.take_if(|due| *due <= now).is_some() {
            self.journals.flush();
        }
        if let Plan::Join(invitation) = &self.view.plan
            && let Some((_, hello)) = self.call.take_if(|(due, _)| *due <= now)
        {
            self.line.call(invitation.clone(), hello);
        }
    }

    fn carry_out(&mut self, output: Output) {
        match output {
            Output::Keep(contact, series) => {
                self.line.reserve_for(contact.seat.clone());
                self.journals.keep(contact, *series);
                self.flush_at = Some(Instant::now() + FLUSH_DELAY);
            }
            Output::SetAside => self.journals.set_aside(),
            Output::Retire => self.journals.retire(),
            Output::Call(hello) => {
                let is_again = self.view.presence != Presence::Awaited;
                self.call = Some((Instant::now() + CALL_INTERVAL * is_again.into(), hello));
            }
            Output::Send(id, message) => self.line.send(id, &message),
            Output::HangUp(id) => self.line.hang_up(id),
            Output::Show(update) => {
                self.view.clone_from(&update.0);
                if !self.is_unread.swap(true, Relaxed) {
                    self.unread_since = Instant::now();
                }
                let _ = self.updates.send(update);
                (self.wake)();
            }
        }
    }

    fn tell(&mut self, news: News) {
        self.carry_out(Output::Show(Box::new((self.view.clone(), Some(news)))));
    }
}
