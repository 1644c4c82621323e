//! The host's listener: it accepts connections, checks their codes slowly, and passes on the right ones.

use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::fair_queue::FairQueue;
use super::handshake::Caller;
use super::invitation::loopback_beside;
use super::line::{Deliver, Signal};
use super::{NetError, spawn};

/// After a wrong code no other is checked for this long, whoever sends it.
const WRONG_CODE_DELAY: Duration = Duration::from_millis(50);
const MAX_SILENT: usize = 64;
/// The queue is short enough that its last caller is answered before timing out.
const MAX_WAITING: usize = 128;

struct PendingGuests {
    silent: FairQueue<Arc<TcpStream>>,
    waiting: FairQueue<Caller>,
    /// The secret of the guest who has the seat, and need not queue.
    seat: Option<String>,
    is_closed: bool,
}

struct ListenerState {
    code: String,
    guests: Mutex<PendingGuests>,
    arrival: Condvar,
    deliver: Deliver,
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
        deliver: Deliver,
    ) -> Result<Self, NetError> {
        let guests = PendingGuests {
            silent: FairQueue::new(MAX_SILENT),
            waiting: FairQueue::new(MAX_WAITING),
            seat: None,
            is_closed: false,
        };
        let state = Arc::new(ListenerState {
            code: code.into(),
            guests: Mutex::new(guests),
            arrival: Condvar::new(),
            deliver,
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

    pub fn reserve_for(&self, seat: Option<String>) {
        self.state.guests().seat = seat;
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
                std::thread::sleep(WRONG_CODE_DELAY);
                continue;
            };
            let stream = Arc::new(stream);
            if let Some(oldest) = self.guests().silent.enter(from.ip(), Arc::clone(&stream)) {
                let _ = oldest.shutdown(Shutdown::Both);
            }
            let state = Arc::clone(&self);
            let _ = spawn("caller", move || state.read_hello(&stream, from.ip()));
        }
    }

    fn read_hello(&self, stream: &Arc<TcpStream>, from: IpAddr) {
        let caller = Caller::hear(Arc::clone(stream), &self.code);
        self.guests()
            .silent
            .retain(|other| !Arc::ptr_eq(other, stream));
        if let Some(caller) = caller {
            self.queue(from, caller);
        }
    }

    fn queue(&self, from: IpAddr, caller: Caller) {
        let mut guests = self.guests();
        let seat = caller.hello.as_ref().map(|hello| &hello.seat);
        if seat.is_some() && seat == guests.seat.as_ref() {
            return self.welcome(caller);
        }
        if guests.waiting.is_full() {
            guests.waiting.retain(|caller| !caller.socket.has_hung_up());
        }
        if let Some(oldest) = guests.waiting.enter(from, caller) {
            oldest.refuse(NetError::Busy);
        }
        self.arrival.notify_one();
    }

    /// Checks codes one at a time, so that parallel connections or early hang-ups cannot speed up guessing.
    fn check_codes(&self) {
        while let Some(caller) = self.next_guest() {
            if caller.hello.is_some() {
                self.welcome(caller);
            } else {
                std::thread::sleep(WRONG_CODE_DELAY);
                caller.refuse(NetError::WrongCode);
            }
        }
    }

    fn welcome(&self, caller: Caller) {
        if let Some(connection) = caller.welcome() {
            (self.deliver)(Signal::Connected(Box::new(connection)));
        }
    }

    fn next_guest(&self) -> Option<Caller> {
        let is_idle = |guests: &mut PendingGuests| guests.waiting.is_empty() && !guests.is_closed;
        let mut guests = self.arrival.wait_while(self.guests(), is_idle).ok()?;
        guests.waiting.next().filter(|_| !guests.is_closed)
    }
}
