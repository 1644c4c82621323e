//! The host's door: it takes calls, checks their codes slowly, and passes on those that are right.

use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::courier::Errand;
use super::invitation::loopback_beside;
use super::lobby::Lobby;
use super::message::{Hello, write_answer};
use super::wire::{self, Reader, Writer};
use super::{Trouble, spawn};

/// How long a caller has for its whole first line.
const GREETING: Duration = Duration::from_secs(5);
/// After a wrong code no other is checked for this long, whoever sends it.
const PENALTY: Duration = Duration::from_millis(50);
const MOST_SILENT: usize = 64;
/// The last of them is answered before a guest gives up waiting.
const MOST_WAITING: usize = 128;

/// Someone who has said hello.
pub struct Caller {
    pub hello: Hello,
    pub reader: Reader,
    pub writer: Writer,
}

impl Caller {
    pub fn refuse(mut self, trouble: Trouble) {
        self.writer.send(write_answer(Err(trouble)));
    }
}

struct Callers {
    silent: Lobby<Arc<TcpStream>>,
    waiting: Lobby<Caller>,
    /// The secret of the guest who was last let in, and need not queue again.
    seat: Option<String>,
    is_closed: bool,
}

struct Hall {
    code: String,
    callers: Mutex<Callers>,
    arrival: Condvar,
    errands: Sender<Errand>,
}

/// Dropping it stops the listening.
pub struct Door {
    hall: Arc<Hall>,
    address: SocketAddr,
    listener: Option<JoinHandle<()>>,
}

impl Door {
    pub fn open(
        listener: TcpListener,
        address: SocketAddr,
        code: &str,
        errands: Sender<Errand>,
    ) -> Result<Self, Trouble> {
        let callers = Callers {
            silent: Lobby::new(MOST_SILENT),
            waiting: Lobby::new(MOST_WAITING),
            seat: None,
            is_closed: false,
        };
        let hall = Arc::new(Hall {
            code: code.into(),
            callers: Mutex::new(callers),
            arrival: Condvar::new(),
            errands,
        });
        let mut door = Self {
            hall,
            address,
            listener: None,
        };
        let hall = Arc::clone(&door.hall);
        spawn("codes", move || hall.check_codes())?;
        let hall = Arc::clone(&door.hall);
        door.listener = Some(spawn("door", move || hall.take_calls(&listener))?);
        Ok(door)
    }

    /// Gives the seat to this guest, unless another is in it. Returns whether it did.
    pub fn seat(&self, hello: &Hello, is_occupied: bool) -> bool {
        let seat = &mut self.hall.callers().seat;
        let may_sit = !is_occupied || seat.as_ref() == Some(&hello.seat);
        if may_sit {
            *seat = Some(hello.seat.clone());
        }
        may_sit
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        self.hall.callers().is_closed = true;
        self.hall.arrival.notify_all();
        // The standard library can end an `accept` only by calling it.
        let mut own = self.address;
        if own.ip().is_unspecified() {
            own.set_ip(loopback_beside(own.ip()));
        }
        if let Some(listener) = self.listener.take()
            && TcpStream::connect_timeout(&own, Duration::from_secs(1)).is_ok()
        {
            let _ = listener.join();
        }
    }
}

impl Hall {
    fn callers(&self) -> MutexGuard<'_, Callers> {
        self.callers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_calls(self: Arc<Self>, listener: &TcpListener) {
        while !self.callers().is_closed {
            let Ok((stream, from)) = listener.accept() else {
                // Out of descriptors, most likely, until some caller's time is up.
                std::thread::sleep(PENALTY);
                continue;
            };
            let stream = Arc::new(stream);
            if let Some(oldest) = self.callers().silent.enter(from.ip(), Arc::clone(&stream)) {
                let _ = oldest.shutdown(Shutdown::Both);
            }
            let hall = Arc::clone(&self);
            let _ = spawn("caller", move || hall.greet(&stream, from.ip()));
        }
    }

    fn greet(&self, stream: &Arc<TcpStream>, from: IpAddr) {
        let (mut reader, mut writer) = wire::split(Arc::clone(stream));
        let hello = reader.line(GREETING).and_then(|line| Hello::parse(&line));
        match hello {
            Ok(hello) => self.queue(
                from,
                Caller {
                    hello,
                    reader,
                    writer,
                },
            ),
            Err(Trouble::Dropped) => {}
            Err(trouble) => {
                writer.send(write_answer(Err(trouble)));
                writer.finish();
                reader.linger();
            }
        }
        self.callers()
            .silent
            .retain(|other| !Arc::ptr_eq(other, stream));
    }

    fn queue(&self, from: IpAddr, caller: Caller) {
        let mut callers = self.callers();
        if callers.seat.as_ref() == Some(&caller.hello.seat) && caller.hello.code == self.code {
            let _ = self.errands.send(Errand::Caller(Box::new(caller)));
            return;
        }
        if callers.waiting.is_full() {
            callers
                .waiting
                .retain(|caller| !caller.writer.has_hung_up());
        }
        if let Some(oldest) = callers.waiting.enter(from, caller) {
            oldest.refuse(Trouble::Busy);
        }
        self.arrival.notify_one();
    }

    /// One at a time, so that calling on many lines, or hanging up early, guesses no faster.
    fn check_codes(&self) {
        while let Some(caller) = self.next_caller() {
            if caller.hello.code == self.code {
                let _ = self.errands.send(Errand::Caller(Box::new(caller)));
            } else {
                std::thread::sleep(PENALTY);
                caller.refuse(Trouble::WrongCode);
            }
        }
    }

    fn next_caller(&self) -> Option<Caller> {
        let is_idle = |callers: &mut Callers| callers.waiting.is_empty() && !callers.is_closed;
        let mut callers = self.arrival.wait_while(self.callers(), is_idle).ok()?;
        callers.waiting.next().filter(|_| !callers.is_closed)
    }
}
