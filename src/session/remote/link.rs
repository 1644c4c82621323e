//! The thread that runs a [`Peer`], and does its sending and waiting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::guest::Guest;
use super::host::Host;
use super::outbox::Output;
use super::peer::Peer;
use super::{Channels, Command, Input, News, Presence, Update, View};
use crate::game::series::Series;
use crate::net::{Invitation, NetError, Network, Plan, hosting};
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
/// A front end that takes in no update for this long is frozen.
const FROZEN_AFTER: Duration = Duration::from_millis(500);

type Waker = Arc<dyn Fn() + Send + Sync>;

/// Starts no thread until it is opened. Dropping it waits for what was asked to be done.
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
        let journals = Journals::new(self.data.clone(), channels.plan.role());
        let driver = Driver {
            network: Network::new(move |report| drop(inputs.send(Input::Net(report)))),
            plan: channels.plan,
            updates: channels.updates,
            is_unread: channels.is_unread,
            unread_since: Instant::now(),
            wake: self.wake.clone(),
            beat_at: Instant::now(),
            call: None,
            has_called: false,
            has_ended: false,
        };
        let run = move || {
            // Wait for the previous thread, which may still hold the port and the journal.
            if let Some((_, finished)) = predecessor {
                let _ = finished.recv_timeout(SHUTDOWN_TIMEOUT);
            }
            driver.run(journals, &channels.inputs);
            drop(finishing);
        };
        let thread = std::thread::Builder::new().name("link".into());
        thread.spawn(run).map(drop)
    }

    /// For a program that is ending by no wish of its player's, which must end no series.
    pub fn pause(&self) {
        if let Some((inputs, _)) = &self.thread {
            let _ = inputs.send(Input::Command(Command::Pause));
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
    plan: Plan,
    network: Network,
    updates: Sender<Update>,
    is_unread: Arc<AtomicBool>,
    unread_since: Instant,
    wake: Waker,
    beat_at: Instant,
    /// When to call next, and the seat to give.
    call: Option<(Instant, String)>,
    has_called: bool,
    /// Whether the player has ended the series.
    has_ended: bool,
}

impl Driver {
    fn run(mut self, journals: Journals, inputs: &Receiver<Input>) {
        let mut peer = match self.open(journals) {
            Ok(peer) => peer,
            Err(error) => {
                let mut view = View::new(self.plan.clone());
                view.presence = Presence::Failed(error);
                let news = News::Presence(view.presence);
                return self.show(vec![Box::new((view, Some(news)))]);
            }
        };
        // The command that ends this thread, and how long it may wait for the friend.
        let mut last: Option<(Command, Instant)> = None;
        loop {
            let is_due = |(_, due): &mut (_, _)| !peer.expects_answer() || *due <= Instant::now();
            if let Some((command, _)) = last.take_if(is_due) {
                peer.obey(command);
                return self.carry_out(&mut *peer);
            }
            self.carry_out(&mut *peer);
            if self.has_ended {
                return;
            }
            self.do_what_is_due(&mut *peer);
            self.carry_out(&mut *peer);
            let calls_at = self.call.as_ref().map(|(due, _)| *due);
            let leaves_at = last.as_ref().map(|(_, due)| *due);
            let due = [calls_at, leaves_at, peer.replica().next_wake()];
            let due = due.into_iter().flatten().fold(self.beat_at, Instant::min);
            let input = inputs.recv_timeout(due.saturating_duration_since(Instant::now()));
            let is_frozen =
                self.is_unread.load(Relaxed) && self.unread_since.elapsed() > FROZEN_AFTER;
            peer.keep_time(Instant::now(), is_frozen);
            match input {
                Ok(Input::Command(command @ (Command::Leave | Command::Pause))) => {
                    last.get_or_insert((command, Instant::now() + LAST_WORD));
                }
                Ok(Input::Command(command)) => peer.obey(command),
                Ok(Input::Net(report)) => peer.on_net_event(self.network.event(report)),
                Err(_) => {}
            }
            // The turn may have passed, and with it the running of the clock.
            peer.keep_time(Instant::now(), is_frozen);
        }
    }

    fn open(&mut self, journals: Journals) -> Result<Box<dyn Peer>, NetError> {
        let now = Instant::now();
        Ok(match &self.plan {
            Plan::Host(plan) => {
                let listen = |stored: Option<&_>| hosting::open(plan, stored, &mut self.network);
                Box::new(Host::open(plan, journals, listen, now)?)
            }
            Plan::Join(invitation) => Box::new(Guest::open(invitation, journals, now)?),
        })
    }

    fn do_what_is_due(&mut self, peer: &mut dyn Peer) {
        let now = Instant::now();
        let replica = peer.replica();
        if self.beat_at <= now {
            let terms = replica.series().map(Series::terms);
            let clock = terms.and_then(|terms| terms.conditions.clock);
            self.beat_at = now + clock.map_or(BEAT, |_| TIMED_BEAT);
            self.network.ping();
            if let (Plan::Host(_), Ok(address)) = (&self.plan, replica.contact().address.parse())
                && !replica.view().is_playing()
            {
                replica.set_routes(Invitation::to(address, &replica.contact().code));
            }
        }
        replica.write_if_due();
        if let Plan::Join(invitation) = &self.plan
            && let Some((_, seat)) = self.call.take_if(|(due, _)| *due <= now)
        {
            self.network.call(invitation.clone(), seat);
        }
    }

    /// The friend's frame has further to go than ours, so what it needs is sent first.
    fn carry_out(&mut self, peer: &mut dyn Peer) {
        for output in peer.outbox().take() {
            match output {
                Output::Call(seat) => {
                    let is_again = std::mem::replace(&mut self.has_called, true);
                    self.call = Some((Instant::now() + CALL_INTERVAL * is_again.into(), seat));
                }
                Output::Send(id, message) => self.network.send(id, &message),
                Output::HangUp(id) => self.network.hang_up(id),
            }
        }
        let updates = peer.replica().take_updates();
        if !updates.is_empty() {
            self.has_ended |= updates.iter().any(|update| update.1 == Some(News::Ended));
            self.show(updates);
        }
    }

    fn show(&mut self, updates: Vec<Update>) {
        for update in updates {
            let _ = self.updates.send(update);
        }
        if !self.is_unread.swap(true, Relaxed) {
            self.unread_since = Instant::now();
        }
        (self.wake)();
    }
}
