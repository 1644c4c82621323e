//! The host's listener: it accepts connections, checks their codes slowly, and passes on the right ones.

use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::fair_queue::FairQueue;
use super::handshake::{Caller, Connection};
use super::invitation::loopback_beside;
use super::{NetError, spawn};

/// The code is used for one caller in this time. That limits guesses, and also the replies that could
/// be timed, since `spake2` may not run in constant time.
const EXCHANGE_INTERVAL: Duration = Duration::from_millis(50);
const MAX_SILENT: usize = 64;
/// The queue is short enough that its last caller is answered before timing out.
const MAX_WAITING: usize = 128;

type Admit = Box<dyn Fn(Connection) + Send + Sync>;

struct PendingGuests {
    /// Those whose next message is awaited.
    silent: FairQueue<Arc<TcpStream>>,
    /// Those who wait for their turn at the key exchange.
    waiting: FairQueue<(IpAddr, Caller)>,
    is_closed: bool,
}

struct ListenerState {
    code: String,
    guests: Mutex<PendingGuests>,
    arrival: Condvar,
    admit: Admit,
}

/// Dropping it stops the listening.
pub struct Listener {
    state: Arc<ListenerState>,
    address: SocketAddr,
    accept_thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn open(
        socket: TcpListener,
        address: SocketAddr,
        code: &str,
        admit: Admit,
    ) -> Result<Self, NetError> {
        let guests = PendingGuests {
            silent: FairQueue::new(MAX_SILENT),
            waiting: FairQueue::new(MAX_WAITING),
            is_closed: false,
        };
        let state = Arc::new(ListenerState {
            code: code.into(),
            guests: Mutex::new(guests),
            arrival: Condvar::new(),
            admit,
        });
        let mut listener = Self {
            state,
            address,
            accept_thread: None,
        };
        let state = Arc::clone(&listener.state);
        spawn("codes", move || state.check_codes())?;
        let state = Arc::clone(&listener.state);
        listener.accept_thread = Some(spawn("door", move || state.accept_loop(&socket))?);
        Ok(listener)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.state.guests().is_closed = true;
        self.state.arrival.notify_all();
        // The standard library cannot interrupt `accept`, so connect to the listener to wake its thread.
        let mut own = self.address;
        if own.ip().is_unspecified() {
            own.set_ip(loopback_beside(own.ip()));
        }
        if let Some(accept_thread) = self.accept_thread.take()
            && TcpStream::connect_timeout(&own, Duration::from_secs(1)).is_ok()
        {
            let _ = accept_thread.join();
        }
    }
}

impl ListenerState {
    fn guests(&self) -> MutexGuard<'_, PendingGuests> {
        self.guests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn accept_loop(self: Arc<Self>, socket: &TcpListener) {
        while !self.guests().is_closed {
            let Ok((stream, from)) = socket.accept() else {
                // Out of descriptors, most likely, until some client's time is up.
                std::thread::sleep(EXCHANGE_INTERVAL);
                continue;
            };
            let (stream, from) = (Arc::new(stream), from.ip());
            let heard = Arc::clone(&stream);
            let queue = move |state: &Self, caller| state.queue(from, caller);
            self.converse(from, stream, || Caller::hear(heard), queue);
        }
    }

    /// Runs a step of the handshake on a thread of its own, for as long as there is room for the caller.
    fn converse<T>(
        self: &Arc<Self>,
        from: IpAddr,
        stream: Arc<TcpStream>,
        step: impl FnOnce() -> Option<T> + Send + 'static,
        then: impl FnOnce(&Self, T) + Send + 'static,
    ) {
        if let Some(oldest) = self.guests().silent.enter(from, Arc::clone(&stream)) {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        let state = Arc::clone(self);
        let _ = spawn("caller", move || {
            let outcome = step();
            let is_another = |other: &_| !Arc::ptr_eq(other, &stream);
            state.guests().silent.retain(is_another);
            drop(stream);
            if let Some(outcome) = outcome {
                then(&state, outcome);
            }
        });
    }

    fn queue(&self, from: IpAddr, caller: Caller) {
        let mut guests = self.guests();
        if guests.waiting.is_full() {
            guests
                .waiting
                .retain(|(_, caller)| !caller.socket.has_hung_up());
        }
        if let Some((_, oldest)) = guests.waiting.enter(from, (from, caller)) {
            oldest.refuse(NetError::Busy);
        }
        self.arrival.notify_one();
    }

    /// Takes callers one at a time, so that parallel connections or early hang-ups gain nothing.
    fn check_codes(self: Arc<Self>) {
        while let Some((from, caller)) = self.next_caller() {
            if caller.socket.has_hung_up() {
                continue;
            }
            let (stream, code) = (Arc::clone(caller.socket.stream()), self.code.clone());
            let admit = |state: &Self, connection| (state.admit)(connection);
            self.converse(from, stream, move || caller.check(&code), admit);
            std::thread::sleep(EXCHANGE_INTERVAL);
        }
    }

    fn next_caller(&self) -> Option<(IpAddr, Caller)> {
        let is_idle = |guests: &mut PendingGuests| guests.waiting.is_empty() && !guests.is_closed;
        let mut guests = self.arrival.wait_while(self.guests(), is_idle).ok()?;
        if guests.is_closed {
            None
        } else {
            guests.waiting.next()
        }
    }
}
