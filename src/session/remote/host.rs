//! The host, which is the referee: it says who has the seat, and which acts count.

use std::time::Instant;

use super::outbox::Outbox;
use super::peer::{ILLEGAL, Peer, batches};
use super::replica::{Change, Replica, Unsaved};
use super::{News, Notice, Paused, Presence, View};
use crate::formats::journal::Contact;
use crate::game::series::{Act, LogEntry, Role, Series};
use crate::net::message::{ENTRIES_PER_LINE, PeerMessage};
use crate::net::{ConnectionId, Hosting, NetError, Plan, Resume, hosting};
use crate::store::{Journal, Journals};

pub struct Host {
    replica: Replica,
    outbox: Outbox,
    /// The secret of the machine that is knocking.
    applicant: Option<String>,
}

impl Host {
    /// `listen` opens the door for the stored series that goes on, or else for a new one.
    pub fn open(
        plan: &Hosting,
        mut journals: Journals,
        listen: impl FnOnce(Option<&Journal>) -> Result<Contact, NetError>,
        now: Instant,
    ) -> Result<Self, NetError> {
        let stored = journals.open(|idle| hosting::to_resume(plan, idle));
        let contact = listen(stored)?;
        let mut view = View::new(Plan::Host(plan.clone()));
        view.series = Some(hosting::series(plan, stored));
        if plan.resume == Resume::Never {
            view.spared = journals.retire_last_played().as_ref().and_then(Paused::of);
        }
        let mut replica = Replica::new(view, contact, journals, now);
        // Nobody has called yet, so there is nobody to tell of a failure.
        let _ = replica.save();
        Ok(Self {
            replica,
            outbox: Outbox::default(),
            applicant: None,
        })
    }

    fn series(&self) -> &Series {
        self.replica.series().expect("a host opens with a series")
    }

    /// A series that was stored with no seat has none to give away, once its guest has played.
    fn is_seat_of(&self, caller: &str) -> bool {
        match &self.replica.contact().seat {
            Some(seat) => seat == caller,
            None => self.series().log().iter().all(|&(by, _)| by == Role::Host),
        }
    }

    fn seat(&mut self, seat: String) {
        let saved = self
            .replica
            .change_contact(|contact| contact.seat = Some(seat));
        if saved.is_err() {
            return self.wait_if_unsaved(saved);
        }
        self.outbox.send(PeerMessage::Game(self.series().terms()));
        for line in PeerMessage::log_lines(self.series().log()) {
            self.outbox.send(line);
        }
        self.outbox.send(PeerMessage::Ready);
    }

    /// Adds acts to the log, saves them, and only then sends them.
    fn record(&mut self, by: Role, acts: &[Act]) -> Result<(), NetError> {
        let entries: Vec<LogEntry> = acts.iter().map(|&act| (by, act)).collect();
        let change = Change::adding(&entries, self.series().clone()).ok_or(ILLEGAL)?;
        self.replica.commit(change)?;
        if self.applicant.is_none() {
            self.outbox.send(PeerMessage::Log(entries));
        }
        Ok(())
    }

    fn hear_request(&mut self, length: usize, acts: &[Act]) -> Result<(), NetError> {
        let logged = self.series().log().len();
        if length > logged || acts.len() > ENTRIES_PER_LINE || acts.iter().any(|act| act.is_claim())
        {
            return Err(ILLEGAL);
        }
        // The request crossed with an act of ours. The guest will see our act, and ask again if its
        // own is still legal.
        if length < logged {
            return Ok(());
        }
        batches(acts, |&act| act).try_for_each(|acts| self.record(Role::Guest, acts))
    }

    fn hear_confirmation(&mut self, results: usize) -> Result<(), NetError> {
        if results > self.series().finished().count() {
            return Err(ILLEGAL);
        }
        if results != self.series().delivered {
            let mut series = self.series().clone();
            series.delivered = results;
            self.replica.commit(Change::to(series))?;
        }
        self.replica.set_presence(Presence::Here);
        Ok(())
    }
}

impl Peer for Host {
    fn view(&self) -> &View {
        self.replica.view()
    }

    fn replica(&mut self) -> &mut Replica {
        &mut self.replica
    }

    fn outbox(&mut self) -> &mut Outbox {
        &mut self.outbox
    }

    fn submit(&mut self, acts: Vec<Act>) -> Result<(), Unsaved> {
        match self.record(Role::Host, &acts) {
            Err(NetError::CannotSave) => {
                self.replica.hold(acts);
                Err(Unsaved)
            }
            _ => Ok(()),
        }
    }

    fn connect(&mut self, id: ConnectionId, seat: String) {
        let has_seat = self.is_seat_of(&seat);
        match self.outbox.connection() {
            Some(_) if !has_seat => return self.outbox.turn_away(id, NetError::Full),
            Some(_) if self.applicant.is_some() => self.close(NetError::Full),
            // The guest has noticed first that the line was dead.
            Some(_) => self.lose(NetError::Dropped),
            None => {}
        }
        self.outbox.talk_on(id);
        if has_seat {
            return self.seat(seat);
        }
        self.applicant = Some(seat);
        self.outbox.send(PeerMessage::Wait);
        self.replica.set_knock(Some(id), Some(News::Knock));
    }

    fn answer_knock(&mut self, _: ConnectionId, is_let_in: bool) {
        match self.applicant.take() {
            Some(seat) if is_let_in => {
                self.replica.set_knock(None, None);
                self.seat(seat);
            }
            _ => {
                self.outbox.send(PeerMessage::Close(NetError::NotLetIn));
                self.outbox.hang_up();
                self.replica.set_knock(None, Some(News::KnockEnded));
            }
        }
    }

    fn hear(&mut self, message: PeerMessage) -> Result<(), NetError> {
        let is_playing = self.view().is_playing();
        match message {
            _ if self.applicant.is_some() => return Err(ILLEGAL),
            PeerMessage::Close(error @ (NetError::Diverged | NetError::CannotSave)) => {
                self.lose(error)
            }
            PeerMessage::Seen(results) => self.hear_confirmation(results)?,
            PeerMessage::Behind if !is_playing => {
                self.replica.set_notice(Some(Notice::WasBehind));
                self.replica.show(None);
                self.outbox.send(PeerMessage::Behind);
            }
            PeerMessage::Ask(length, acts) if is_playing => self.hear_request(length, &acts)?,
            PeerMessage::Bye => {
                self.outbox.hang_up();
                // A guest who leaves before play begins frees the seat, so that the invitation can be used again.
                if !self.series().has_begun() {
                    let _ = self.replica.change_contact(|contact| contact.seat = None);
                }
                self.replica.set_presence(Presence::Left);
            }
            _ => return Err(ILLEGAL),
        }
        Ok(())
    }

    /// The host always waits for another call.
    fn lose(&mut self, error: NetError) {
        self.outbox.hang_up();
        if self.applicant.take().is_some() {
            return self.replica.set_knock(None, Some(News::KnockEnded));
        }
        self.replica.set_presence(Presence::Away(error));
        self.log_time();
    }

    fn say_goodbye(&mut self) {
        // An invitation that has been sent must go on working.
        if self.series().has_begun() {
            self.outbox.send(PeerMessage::Bye);
            // If this fails the series stays, and is ended when the next begins.
            let _ = self.replica.retire();
        }
    }
}
