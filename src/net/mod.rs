//! The line to a friend on another machine: plain TCP on threads, described in `docs/friends.md`.
//!
//! A front end hands [`Order`]s to the [`Link`] and is handed [`News`]; neither ever waits for the
//! network. What the lines mean for the game is decided in `session`.

mod courier;
mod dial;
mod door;
mod hosting;
mod invitation;
mod lobby;
pub mod message;
#[cfg(test)]
mod tests;
pub mod wire;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use self::courier::{Courier, Errand};
pub use self::invitation::{DEFAULT_PORT, Invitation};
use self::message::{Breach, Message};
use crate::game::Conditions;
use crate::game::series::{Role, Series, Terms};
use crate::rules::{GameKind, Mark};
use crate::store::Problem;

/// How long leaving waits for the last lines to be sent and saved.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    Host(Hosting),
    Join(Invitation),
}

impl Plan {
    pub fn role(&self) -> Role {
        match self {
            Self::Host(_) => Role::Host,
            Self::Join(_) => Role::Guest,
        }
    }
}

/// What is not given is taken from the series that goes on, or else has its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hosting {
    pub bind: Option<IpAddr>,
    pub port: Port,
    pub kind: GameKind,
    pub conditions: Conditions,
    pub mark: Option<Mark>,
    pub resume: Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Exactly(u16),
    /// The one used before, or else the default.
    Usual,
    /// The usual one if it is free, and otherwise any.
    UsualOrAny,
    /// The one used before if it is free, and otherwise any.
    Any,
}

/// Which stored series goes on, in place of a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    Never,
    SameGame,
    AnyGame,
}

/// Tells one connection from those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Call(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Open(Plan),
    Keep(Box<Series>),
    /// Dropped if that call has ended.
    Send(Call, Message),
    HangUp(Call, Breach),
    /// Ends the series for good, or else leaves it to be taken up again.
    Leave {
        for_good: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The series as it was stored, or the host's new one; and for the host, what to send the friend.
    Opened(Box<Series>, Vec<Invitation>),
    Connected(Call, Terms),
    Heard(Call, Message),
    /// There is no connection, but there may be one again.
    Down(Trouble),
    /// There will be none.
    Failed(Trouble),
    Problem(Problem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    CannotListen(SocketAddr, ErrorKind),
    UnknownName,
    Refused,
    Unreachable,
    /// Something took the call, and gave no answer of ours.
    NoGame,
    WrongCode,
    Full,
    /// Too many callers are waiting.
    Busy,
    MustUpgrade(Role),
    Dropped,
    /// The friend's copy broke the protocol.
    Breach(Breach),
    /// The friend's copy says that this one did.
    Accused(Breach),
    System(ErrorKind),
}

/// Tells the news of one [`Order::Open`] from that of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Opening(u64);

/// Starts no thread until it is opened. Dropping it waits for what was ordered to be done.
pub struct Link {
    /// Where stored data lives; none if there is no home folder.
    data: Option<PathBuf>,
    deliver: Arc<dyn Fn(Opening, News) + Send + Sync>,
    opening: Opening,
    errands: Option<Sender<Errand>>,
    /// Closed when the last courier has finished.
    finished: Option<Receiver<()>>,
}

impl Link {
    pub fn new(
        data: Option<PathBuf>,
        deliver: impl Fn(Opening, News) + Send + Sync + 'static,
    ) -> Self {
        Self {
            data,
            deliver: Arc::new(deliver),
            opening: Opening::default(),
            errands: None,
            finished: None,
        }
    }

    pub fn is_current(&self, opening: Opening) -> bool {
        opening == self.opening
    }

    pub fn carry_out(&mut self, order: Order) {
        if let Order::Open(plan) = order {
            self.open(plan);
        } else if let Some(errands) = &self.errands {
            let _ = errands.send(Errand::Order(order));
        }
    }

    fn open(&mut self, plan: Plan) {
        self.carry_out(Order::Leave { for_good: false });
        self.opening.0 += 1;
        let (errands, queue) = mpsc::channel();
        self.errands = Some(errands.clone());
        let (finishing, finished) = mpsc::channel::<()>();
        let predecessor = self.finished.replace(finished);
        let opening = self.opening;
        let deliver = Arc::clone(&self.deliver);
        let courier = Courier::new(
            self.data.clone(),
            errands,
            Box::new(move |news| deliver(opening, news)),
        );
        let started = spawn("link", move || {
            // It may still hold the port and the journal.
            if let Some(finished) = predecessor {
                let _ = finished.recv_timeout(PATIENCE);
            }
            courier.run(&plan, &queue);
            drop(finishing);
        });
        if let Err(trouble) = started {
            (self.deliver)(opening, News::Failed(trouble));
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.carry_out(Order::Leave { for_good: false });
        if let Some(finished) = &self.finished {
            let _ = finished.recv_timeout(PATIENCE);
        }
    }
}

fn spawn(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> Result<std::thread::JoinHandle<()>, Trouble> {
    let thread = std::thread::Builder::new().name(name.into());
    thread
        .spawn(work)
        .map_err(|error| Trouble::System(error.kind()))
}
