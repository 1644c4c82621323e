//! The link's own thread. It saves and sends in the order asked, and keeps one connection alive.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::dial::{self, Welcome};
use super::door::{Caller, Door};
use super::message::{Breach, Hello, Message, write_answer};
use super::wire::{PING, Reader, SILENCE, Writer};
use super::{Call, Hosting, Invitation, News, Order, Plan, Trouble, hosting, invitation, spawn};
use crate::formats::journal::Contact;

use crate::game::series::{Role, Series, Terms};
use crate::store::{Journal, Problem};

/// Between a guest's calls.
const REDIAL: Duration = Duration::from_secs(1);
/// The slow writes wait this long, so that the line that goes with them is sent first.
const FLUSH_DELAY: Duration = Duration::from_millis(50);

pub enum Errand {
    Order(Order),
    /// With the right code.
    Caller(Box<Caller>),
    Dialled(Result<Box<Welcome>, Trouble>),
    Heard(Call, Message),
    Ended(Call, Trouble),
}

pub struct Courier {
    data: Option<PathBuf>,
    errands: Sender<Errand>,
    deliver: Box<dyn Fn(News) + Send>,
    contact: Option<Contact>,
    /// Known once a series is opened, or a host has answered.
    terms: Option<Terms>,
    journal: Option<Journal>,
    has_reported: bool,
    door: Option<Door>,
    call: Call,
    writer: Option<Writer>,
    ping_at: Option<Instant>,
    flush_at: Option<Instant>,
    dial_at: Option<Instant>,
}

impl Courier {
    pub fn new(
        data: Option<PathBuf>,
        errands: Sender<Errand>,
        deliver: Box<dyn Fn(News) + Send>,
    ) -> Self {
        Self {
            data,
            errands,
            deliver,
            contact: None,
            terms: None,
            journal: None,
            has_reported: false,
            door: None,
            call: Call::default(),
            writer: None,
            ping_at: None,
            flush_at: None,
            dial_at: None,
        }
    }

    pub fn run(mut self, plan: &Plan, queue: &Receiver<Errand>) {
        let opened = match plan {
            Plan::Host(hosting) => self.host(hosting),
            Plan::Join(invitation) => self.join(invitation),
        };
        if let Err(trouble) = opened.and_then(|()| self.serve(queue)) {
            self.flush();
            // The way out of records that differ is to join again, without this one.
            if matches!(
                trouble,
                Trouble::Breach(Breach::Mismatch) | Trouble::Accused(Breach::Mismatch)
            ) {
                self.retire();
            }
            (self.deliver)(News::Failed(trouble));
        }
    }

    fn idle_journals(&mut self, role: Role) -> Vec<Journal> {
        let mut problems = Vec::new();
        let journals = self
            .data
            .as_ref()
            .map(|data| Journal::idle(data, role, &mut problems));
        for problem in problems {
            (self.deliver)(News::Problem(problem));
        }
        journals.unwrap_or_default()
    }

    fn host(&mut self, plan: &Hosting) -> Result<(), Trouble> {
        let stored = hosting::to_resume(plan, self.idle_journals(Role::Host));
        let before = stored
            .as_ref()
            .and_then(|journal| journal.contact.address.parse().ok());
        let (listener, address) = hosting::listen(plan, before)?;
        let (code, series) = match &stored {
            Some(journal) => (journal.contact.code.clone(), journal.series.clone()),
            None => (
                invitation::new_code()?,
                Series::new(hosting::terms(plan), Role::Host),
            ),
        };
        let invitations = Invitation::to(address, &code);
        self.door = Some(Door::open(listener, address, &code, self.errands.clone())?);
        self.contact = Some(Contact {
            address: address.to_string(),
            code,
            seat: String::new(),
        });
        self.journal = stored;
        self.take_up(series, invitations);
        Ok(())
    }

    fn join(&mut self, invitation: &Invitation) -> Result<(), Trouble> {
        let mut journals = self.idle_journals(Role::Guest).into_iter();
        self.journal = journals.find(|journal| journal.contact.code == invitation.code());
        let seat = match &self.journal {
            Some(journal) => journal.contact.seat.clone(),
            None => invitation::new_seat()?,
        };
        self.contact = Some(Contact {
            address: invitation.address().into(),
            code: invitation.code().into(),
            seat,
        });
        if let Some(journal) = &self.journal {
            self.take_up(journal.series.clone(), Vec::new());
        }
        self.dial_at = Some(Instant::now());
        Ok(())
    }

    fn take_up(&mut self, series: Series, invitations: Vec<Invitation>) {
        self.terms = Some(series.terms());
        if let (Some(journal), Some(contact)) = (&mut self.journal, &self.contact) {
            journal.contact.clone_from(contact);
        }
        self.keep(series.clone());
        (self.deliver)(News::Opened(Box::new(series), invitations));
    }

    /// Until the player leaves, or there is no hope of a connection.
    fn serve(&mut self, queue: &Receiver<Errand>) -> Result<(), Trouble> {
        loop {
            self.do_what_is_due()?;
            let errand = match [self.ping_at, self.flush_at, self.dial_at]
                .into_iter()
                .flatten()
                .min()
            {
                Some(due) => queue
                    .recv_timeout(due.saturating_duration_since(Instant::now()))
                    .ok(),
                None => queue.recv().ok(),
            };
            match errand {
                Some(Errand::Order(Order::Leave { for_good })) => {
                    self.leave(for_good);
                    return Ok(());
                }
                Some(errand) => self.handle(errand)?,
                None => {}
            }
        }
    }

    fn do_what_is_due(&mut self) -> Result<(), Trouble> {
        let now = Instant::now();
        if self.ping_at.take_if(|due| *due <= now).is_some() {
            self.send(&Message::Ping);
        }
        if self.flush_at.is_some_and(|due| due <= now) {
            self.flush();
        }
        if self.dial_at.take_if(|due| *due <= now).is_some()
            && let Some(Contact {
                address,
                code,
                seat,
            }) = self.contact.clone()
        {
            let errands = self.errands.clone();
            spawn("dial", move || {
                let answer = dial::call(&address, &Hello { code, seat });
                let _ = errands.send(Errand::Dialled(answer.map(Box::new)));
            })?;
        }
        Ok(())
    }

    fn handle(&mut self, errand: Errand) -> Result<(), Trouble> {
        let current = self.writer.as_ref().map(|_| self.call);
        match errand {
            Errand::Order(Order::Keep(series)) => self.keep(*series),
            Errand::Order(Order::Send(call, message)) if Some(call) == current => {
                self.send(&message)
            }
            Errand::Order(Order::HangUp(call, breach)) if Some(call) == current => {
                self.lose(Trouble::Breach(breach))?;
            }
            Errand::Caller(caller) => self.seat(*caller)?,
            Errand::Dialled(Ok(welcome)) => self.connect(*welcome)?,
            Errand::Dialled(Err(trouble)) => self.lose(trouble)?,
            Errand::Heard(call, message) if Some(call) == current => {
                (self.deliver)(News::Heard(call, message));
            }
            Errand::Ended(call, trouble) if Some(call) == current => self.lose(trouble)?,
            Errand::Order(_) | Errand::Heard(..) | Errand::Ended(..) => {}
        }
        Ok(())
    }

    fn seat(&mut self, mut caller: Caller) -> Result<(), Trouble> {
        let (Some(door), Some(terms)) = (&self.door, self.terms) else {
            return Ok(());
        };
        if !door.seat(&caller.hello, self.writer.is_some()) {
            caller.refuse(Trouble::Full);
            return Ok(());
        }
        caller.writer.send(write_answer(Ok(terms)));
        self.connect(Welcome {
            terms,
            reader: caller.reader,
            writer: caller.writer,
        })
    }

    fn connect(&mut self, welcome: Welcome) -> Result<(), Trouble> {
        if let Some(old) = self.writer.replace(welcome.writer) {
            old.cut();
        }
        self.call.0 += 1;
        self.terms = Some(welcome.terms);
        self.ping_at = Some(Instant::now() + PING);
        (self.deliver)(News::Connected(self.call, welcome.terms));
        let call = self.call;
        let errands = self.errands.clone();
        match spawn("friend", move || listen(call, welcome.reader, &errands)) {
            Ok(_) => Ok(()),
            Err(trouble) => self.lose(trouble),
        }
    }

    /// The host always waits for another call. The guest calls again if that can help.
    fn lose(&mut self, trouble: Trouble) -> Result<(), Trouble> {
        if let Trouble::Breach(breach) = trouble {
            self.send(&Message::Error(breach));
        }
        self.ping_at = None;
        if let Some(writer) = self.writer.take() {
            writer.finish();
        }
        if self.door.is_none() {
            let may_pass = match trouble {
                Trouble::Busy => true,
                // On a first call these mean a wrong address, and later that the host is away.
                Trouble::Dropped
                | Trouble::Refused
                | Trouble::Unreachable
                | Trouble::UnknownName
                | Trouble::NoGame => self.terms.is_some(),
                _ => false,
            };
            if !may_pass {
                return Err(trouble);
            }
            self.dial_at = Some(Instant::now() + REDIAL);
        }
        (self.deliver)(News::Down(trouble));
        Ok(())
    }

    fn send(&mut self, message: &Message) {
        if let Some(writer) = &mut self.writer {
            writer.send(message);
            self.ping_at = Some(Instant::now() + PING);
        }
    }

    fn keep(&mut self, series: Series) {
        // A finished game is filed before its rematch takes its place.
        if self
            .journal
            .as_ref()
            .is_some_and(|journal| journal.series.round() != series.round())
        {
            self.flush();
        }
        if self.journal.is_none() {
            for abandoned in self.idle_journals(series.role()) {
                self.report(abandoned.retire());
            }
            let place = self.data.as_ref().zip(self.contact.clone());
            self.journal = place.map(|(data, contact)| Journal::new(data, contact, series.clone()));
        }
        let kept = self
            .journal
            .as_mut()
            .map_or(Err(Problem::NoHome), |journal| journal.keep(series));
        self.report(kept);
        self.flush_at = Some(Instant::now() + FLUSH_DELAY);
    }

    fn flush(&mut self) {
        if let (Some(_), Some(journal)) = (self.flush_at.take(), &self.journal) {
            journal.flush();
            if journal.series.game().is_over() {
                self.report(journal.file_game());
            }
        }
    }

    fn leave(&mut self, for_good: bool) {
        if for_good {
            self.send(&Message::Bye);
        }
        if let Some(writer) = self.writer.take() {
            writer.finish();
        }
        self.flush();
        if for_good {
            self.retire();
        }
    }

    fn retire(&mut self) {
        if let Some(journal) = self.journal.take() {
            self.report(journal.retire());
        }
    }

    /// A failure to save is reported once.
    fn report(&mut self, saved: Result<(), Problem>) {
        if let Err(problem) = saved
            && !std::mem::replace(&mut self.has_reported, true)
        {
            (self.deliver)(News::Problem(problem));
        }
    }
}

/// Passes on a connection's messages until it ends. A ping wakes nobody.
fn listen(call: Call, mut reader: Reader, errands: &Sender<Errand>) {
    let trouble = loop {
        match reader.line(SILENCE).map(|line| Message::parse(&line)) {
            _ if reader.is_abandoned() => break Trouble::Dropped,
            Ok(Some(Message::Ping)) => {}
            Ok(Some(Message::Error(breach))) => break Trouble::Accused(breach),
            Ok(Some(message)) => drop(errands.send(Errand::Heard(call, message))),
            Ok(None) => break Trouble::Breach(Breach::Malformed),
            Err(trouble) => break trouble,
        }
    };
    let _ = errands.send(Errand::Ended(call, trouble));
    reader.linger();
}
