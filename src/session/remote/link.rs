//! The thread that runs a [`Peer`], and does its saving, sending and waiting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::peer::{Output, Peer};
use super::{Channels, Input, News, Order, Presence, Update, View};
use crate::formats::journal::Contact;
use crate::game::series::Series;
use crate::net::invitation::new_seat;
use crate::net::message::Hello;
use crate::net::{Invitation, Line, NetError, Plan, Resume, hosting};
use crate::store::{Journal, Problem};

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
            data: self.data.clone(),
            line: Line::new(move |signal| drop(inputs.send(Input::Net(signal)))),
            view: View::new(channels.plan),
            updates: channels.updates,
            wake: self.wake.clone(),
            journal: None,
            has_reported: false,
            beat_at: Instant::now(),
            flush_at: None,
            call: None,
        };
        let run = move || {
            // It may still hold the port and the journal.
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
    data: Option<PathBuf>,
    line: Line,
    /// The view last sent.
    view: View,
    updates: Sender<Update>,
    wake: Waker,
    journal: Option<Journal>,
    has_reported: bool,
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
            let is_last = last
                .take_if(is_due)
                .map(|(order, _)| peer.obey(order))
                .is_some();
            self.do_what_is_due(&mut peer);
            for output in peer.take_outputs() {
                self.carry_out(output);
            }
            if is_last {
                return self.flush();
            }
            let calls_at = self.call.as_ref().map(|(due, _)| *due);
            let leaves_at = last.as_ref().map(|(_, due)| *due);
            let due = [self.flush_at, calls_at, leaves_at, peer.next_second()];
            let due = due.into_iter().flatten().fold(self.beat_at, Instant::min);
            let input = inputs.recv_timeout(due.saturating_duration_since(Instant::now()));
            peer.keep_time(Instant::now());
            match input {
                Ok(Input::Order(order @ (Order::End | Order::Leave | Order::Pause))) => {
                    last.get_or_insert((order, Instant::now() + LAST_WORD));
                }
                Ok(Input::Order(order)) => peer.obey(order),
                Ok(Input::Net(signal)) => peer.on_net_event(self.line.event(signal)),
                Err(_) => {}
            }
            // The turn may have passed, and with it the running of the clock.
            peer.keep_time(Instant::now());
        }
    }

    fn open(&mut self) -> Result<Peer, NetError> {
        let plan = self.view.plan.clone();
        let journals = self.idle_journals();
        let (contact, series) = match &plan {
            Plan::Host(plan) => {
                self.journal = hosting::to_resume(plan, journals);
                let (contact, series) = hosting::open(plan, self.journal.as_ref(), &mut self.line)?;
                if plan.resume == Resume::Never {
                    self.retire_idle(|_| true);
                }
                (contact, Some(series))
            }
            Plan::Join(invitation) => {
                let is_invited = |journal: &Journal| journal.contact.code == invitation.code();
                self.journal = journals.into_iter().find(is_invited);
                let stored = self.journal.as_ref();
                let seat = stored.and_then(|journal| journal.contact.seat.clone());
                let contact = Contact {
                    address: invitation.address().into(),
                    via: None,
                    code: invitation.code().into(),
                    seat: Some(seat.map_or_else(new_seat, Ok)?),
                };
                (contact, stored.map(|journal| journal.series.clone()))
            }
        };
        Ok(Peer::new(plan, contact, series))
    }

    fn idle_journals(&mut self) -> Vec<Journal> {
        let (role, mut problems) = (self.view.plan.role(), Vec::new());
        let data = self.data.as_ref();
        let journals = data.map(|data| Journal::idle(data, role, &mut problems));
        for problem in problems {
            self.tell(News::Problem(problem));
        }
        journals.unwrap_or_default()
    }

    fn retire_idle(&mut self, is_done_with: impl Fn(&Series) -> bool) {
        for journal in self.idle_journals() {
            if is_done_with(&journal.series) {
                self.report(journal.retire());
            }
        }
    }

    fn do_what_is_due(&mut self, peer: &mut Peer) {
        let now = Instant::now();
        if self.beat_at <= now {
            let terms = peer.view().series.as_ref().map(Series::terms);
            let clock = terms.and_then(|terms| terms.conditions.clock);
            self.beat_at = now + clock.map_or(BEAT, |_| TIMED_BEAT);
            self.line.ping();
            if let (Plan::Host(_), Ok(address)) = (&self.view.plan, peer.contact().address.parse())
                && peer.view().presence != Presence::Here
            {
                peer.set_routes(Invitation::to(address, &peer.contact().code));
            }
        }
        if self.flush_at.take_if(|due| *due <= now).is_some() {
            self.flush();
        }
        if let Plan::Join(invitation) = &self.view.plan
            && let Some((_, hello)) = self.call.take_if(|(due, _)| *due <= now)
        {
            self.line.call(invitation.clone(), hello);
        }
    }

    fn carry_out(&mut self, output: Output) {
        match output {
            Output::Keep(contact, series) => self.keep(contact, *series),
            Output::SetAside => {
                let filed = self.journal.as_mut().map(Journal::file_as_it_stands);
                self.report(filed.unwrap_or(Ok(())));
            }
            Output::Retire => {
                let retired = self.journal.take().map(Journal::retire);
                self.report(retired.unwrap_or(Ok(())));
            }
            Output::Call(hello) => {
                let is_first = self.view.presence == Presence::Awaited;
                let delay = if is_first {
                    Duration::ZERO
                } else {
                    CALL_INTERVAL
                };
                self.call = Some((Instant::now() + delay, hello));
            }
            Output::Send(id, message) => self.line.send(id, &message),
            Output::HangUp(id) => self.line.hang_up(id),
            Output::Show(update) => {
                self.view.clone_from(&update.0);
                let _ = self.updates.send(update);
                (self.wake)();
            }
        }
    }

    fn keep(&mut self, contact: Contact, series: Series) {
        self.line.reserve_for(contact.seat.clone());
        if self.journal.is_none() {
            // A paused game ends only when its player says so.
            self.retire_idle(Series::is_settled);
            let data = self.data.as_ref();
            self.journal = data.map(|data| Journal::new(data, contact.clone(), series.clone()));
        }
        let journal = self.journal.as_mut().ok_or(Problem::NoHome);
        let kept = journal.and_then(|journal| journal.keep(contact, series));
        self.report(kept);
        self.flush_at = Some(Instant::now() + FLUSH_DELAY);
    }

    fn flush(&mut self) {
        let flushed = self.journal.as_mut().map(Journal::flush);
        self.report(flushed.unwrap_or(Ok(())));
    }

    /// A failure to save is reported once.
    fn report(&mut self, saved: Result<(), Problem>) {
        if let Err(problem) = saved
            && !std::mem::replace(&mut self.has_reported, true)
        {
            self.tell(News::Problem(problem));
        }
    }

    fn tell(&mut self, news: News) {
        self.carry_out(Output::Show(Box::new((self.view.clone(), Some(news)))));
    }
}
