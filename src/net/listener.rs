//! The host's listener: it accepts connections, checks their codes slowly, and passes on the right ones.

use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::connection::ConnectionRequest;
use super::fair_queue::FairQueue;
use super::invitation::loopback_beside;
use super::message::{Hello, write_reply};
use super::wire::{self, Reader, Writer};
use super::{NetError, spawn};

/// How long a client has for its whole first line.
const HELLO_TIMEOUT: Duration = Duration::from_secs(5);
/// After a wrong code no other is checked for this long, whoever sends it.
const WRONG_CODE_DELAY: Duration = Duration::from_millis(50);
const MAX_SILENT: usize = 64;
/// The last of them is answered before a guest gives up waiting.
const MAX_WAITING: usize = 128;

/// Someone who has said hello.
pub struct Handshake {
    pub hello: Hello,
    pub reader: Reader,
    pub writer: Writer,
}

impl Handshake {
    pub fn refuse(mut self, error: NetError) {
        self.writer.send(write_reply(Err(error)));
    }
}

struct PendingGuests {
    silent: FairQueue<Arc<TcpStream>>,
    waiting: FairQueue<Handshake>,
    /// The secret of the guest who was last let in, and need not queue again.
    seat: Option<String>,
    is_closed: bool,
}

struct ListenerState {
    code: String,
    guests: Mutex<PendingGuests>,
    arrival: Condvar,
    requests: Sender<ConnectionRequest>,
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
        requests: Sender<ConnectionRequest>,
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
            requests,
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

    /// Gives the seat to this guest, unless another is in it. Returns whether it did.
    pub fn seat(&self, hello: &Hello, is_occupied: bool) -> bool {
        let seat = &mut self.state.guests().seat;
        let may_sit = !is_occupied || seat.as_ref() == Some(&hello.seat);
        if may_sit {
            *seat = Some(hello.seat.clone());
        }
        may_sit
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.state.guests().is_closed = true;
        self.state.arrival.notify_all();
        // The standard library can end an `accept` only by calling it.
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
        let (mut reader, mut writer) = wire::split(Arc::clone(stream));
        let hello = reader
            .line(HELLO_TIMEOUT)
            .and_then(|line| Hello::parse(&line));
        match hello {
            Ok(hello) => self.queue(
                from,
                Handshake {
                    hello,
                    reader,
                    writer,
                },
            ),
            Err(NetError::Dropped) => {}
            Err(error) => {
                writer.send(write_reply(Err(error)));
                writer.finish();
                reader.linger();
            }
        }
        self.guests()
            .silent
            .retain(|other| !Arc::ptr_eq(other, stream));
    }

    fn queue(&self, from: IpAddr, guest: Handshake) {
        let mut guests = self.guests();
        if guests.seat.as_ref() == Some(&guest.hello.seat) && guest.hello.code == self.code {
            let _ = self
                .requests
                .send(ConnectionRequest::Handshake(Box::new(guest)));
            return;
        }
        if guests.waiting.is_full() {
            guests.waiting.retain(|guest| !guest.writer.has_hung_up());
        }
        if let Some(oldest) = guests.waiting.enter(from, guest) {
            oldest.refuse(NetError::Busy);
        }
        self.arrival.notify_one();
    }

    /// One at a time, so that calling on many lines, or hanging up early, guesses no faster.
    fn check_codes(&self) {
        while let Some(guest) = self.next_guest() {
            if guest.hello.code == self.code {
                let _ = self
                    .requests
                    .send(ConnectionRequest::Handshake(Box::new(guest)));
            } else {
                std::thread::sleep(WRONG_CODE_DELAY);
                guest.refuse(NetError::WrongCode);
            }
        }
    }

    fn next_guest(&self) -> Option<Handshake> {
        let is_idle = |guests: &mut PendingGuests| guests.waiting.is_empty() && !guests.is_closed;
        let mut guests = self.arrival.wait_while(self.guests(), is_idle).ok()?;
        guests.waiting.next().filter(|_| !guests.is_closed)
    }
}
