//! The guest, which copies the host's log and asks for its own acts to be added.

use std::time::Instant;

use super::outbox::Outbox;
use super::peer::{ILLEGAL, Peer, batches};
use super::replica::{Change, Replica, Unsaved};
use super::{News, Notice, Presence, Saving, View};
use crate::formats::journal::Contact;
use crate::game::series::{Act, LogEntry, Role, Series};
use crate::net::invitation::new_seat;
use crate::net::message::{ENTRIES_PER_LINE, PeerMessage, ProtocolError};
use crate::net::{ConnectionId, Invitation, NetError, Plan};
use crate::store::Journals;

pub struct Guest {
    replica: Replica,
    outbox: Outbox,
    /// The host's log as it arrives, until it is taken.
    hosts_log: Option<Series>,
}

impl Guest {
    pub fn open(
        invitation: &Invitation,
        mut journals: Journals,
        now: Instant,
    ) -> Result<Self, NetError> {
        let stored = journals.open_joined(invitation.code());
        let seat = stored.and_then(|journal| journal.contact.seat.clone());
        let contact = Contact {
            address: invitation.address().into(),
            via: None,
            code: invitation.code().into(),
            seat: Some(seat.map_or_else(new_seat, Ok)?),
        };
        let mut view = View::new(Plan::Join(invitation.clone()));
        view.series = stored.map(|journal| journal.series.clone());
        let mut guest = Self {
            replica: Replica::new(view, contact, journals, now),
            outbox: Outbox::default(),
            hosts_log: None,
        };
        guest.call();
        Ok(guest)
    }

    fn call(&mut self) {
        let seat = self.replica.contact().seat.clone();
        self.outbox.call(seat.unwrap_or_default());
    }

    /// Whether a call that fails is made again. A first call fails for a wrong invitation, and a
    /// later one because the host is away, or has another game on that port for now.
    fn is_expected(&self) -> bool {
        let view = self.view();
        view.has_met || view.is_at_stake() || view.save_failure().is_some()
    }

    fn hang_up(&mut self) {
        self.hosts_log = None;
        self.outbox.hang_up();
    }

    fn break_off(&mut self, error: NetError, calls_again: bool) {
        self.hang_up();
        if calls_again {
            self.replica.set_presence(Presence::Away(error));
            self.log_time();
            self.call();
        } else {
            self.replica.set_presence(Presence::Failed(error));
        }
    }

    fn ask(&mut self) {
        if self.view().is_playing()
            && let Some(series) = self.replica.series()
            && let Some(acts) = series.waiting().chunks(ENTRIES_PER_LINE).next()
        {
            let request = PeerMessage::Ask(series.log().len(), acts.into());
            self.outbox.send(request);
        }
    }

    fn confirm_results(&mut self) {
        let results = self.replica.series().into_iter().flat_map(Series::finished);
        self.outbox.send(PeerMessage::Seen(results.count()));
    }

    /// Takes entries that the host has just added.
    fn follow(&mut self, entries: &[LogEntry]) -> Result<(), NetError> {
        for entries in batches(entries, |&(_, act)| act) {
            let series = self.replica.series().cloned();
            let change = series.and_then(|series| Change::adding(entries, series));
            self.replica.commit(change.ok_or(ILLEGAL)?)?;
        }
        if self
            .replica
            .series()
            .is_some_and(|own| own.game().is_over())
        {
            self.confirm_results();
        }
        self.ask();
        Ok(())
    }

    /// Adopts the host's log, unless that would undo a result. A log that lacks moves is adopted only after
    /// the host confirms that it is behind, so that a dropped connection cannot hide the loss from the host.
    fn compare(&mut self, hosts: Series, is_host_told: bool) -> Result<(), NetError> {
        let own = self.replica.series().unwrap_or(&hosts);
        let results = own.finished().count();
        let change = match hosts.log().strip_prefix(own.log()) {
            Some(rest) if hosts.terms() == own.terms() => Change {
                // The whole position is told when the two meet.
                entry: None,
                ..Change::adding(rest, own.clone()).ok_or(ILLEGAL)?
            },
            _ if own.log().is_empty() => Change {
                notice: own.waiting_act().map(Notice::NotPlayed),
                sets_aside: true,
                ..Change::to(hosts)
            },
            _ if !own.finished().eq(hosts.finished().take(results)) => {
                return Err(NetError::Diverged);
            }
            _ if !is_host_told => {
                self.outbox.send(PeerMessage::Behind);
                return Ok(());
            }
            _ => Change {
                notice: Some(Notice::HostWasBehind(own.waiting_act())),
                sets_aside: true,
                ..Change::to(hosts)
            },
        };
        self.hosts_log = None;
        self.replica.commit(change)?;
        self.confirm_results();
        self.replica.set_presence(Presence::Here);
        self.ask();
        Ok(())
    }
}

impl Peer for Guest {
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
        let Some(mut series) = self.replica.series().cloned() else {
            return Ok(());
        };
        let waiting = [series.waiting(), &acts].concat();
        series.set_waiting(waiting.clone());
        let saved = self.replica.commit(Change::to(series));
        match saved {
            Ok(()) => self.ask(),
            Err(Unsaved) => self.replica.hold(waiting),
        }
        saved
    }

    fn connect(&mut self, id: ConnectionId, _: String) {
        self.outbox.talk_on(id);
    }

    /// Anyone at that address could have caused it, so it ends no series that has begun.
    fn call_failed(&mut self, error: NetError) {
        self.break_off(error, error == NetError::Busy || self.is_expected());
    }

    fn hear(&mut self, message: PeerMessage) -> Result<(), NetError> {
        let is_playing = self.view().is_playing();
        match (message, &mut self.hosts_log) {
            (PeerMessage::Close(error), _) => self.lose(error),
            (PeerMessage::Wait, None) if !is_playing => {
                self.replica.set_presence(Presence::Knocking)
            }
            (PeerMessage::Game(terms), None) if !is_playing => {
                self.hosts_log = Some(Series::new(terms, Role::Guest))
            }
            (PeerMessage::Log(entries), Some(hosts)) => {
                for entry in entries {
                    hosts.add(entry).map_err(|_| ILLEGAL)?;
                }
            }
            (PeerMessage::Log(entries), None) if is_playing => self.follow(&entries)?,
            (message @ (PeerMessage::Ready | PeerMessage::Behind), Some(hosts)) => {
                let hosts = hosts.clone();
                self.compare(hosts, message == PeerMessage::Behind)?;
            }
            (PeerMessage::Bye, _) => {
                self.hang_up();
                // The host has ended the series. Until the logs have been compared, it may be another.
                if is_playing
                    && self.view().saving == Saving::Works
                    && let Err(problem) = self.replica.retire()
                {
                    self.replica.show(Some(News::Problem(problem)));
                }
                self.replica.set_presence(Presence::Left);
            }
            _ => return Err(ILLEGAL),
        }
        Ok(())
    }

    /// Only what the host itself has said or done ends the calling.
    fn lose(&mut self, error: NetError) {
        let calls_again = match error {
            NetError::CannotSave => true,
            // Whoever carries the lines can cut them, change them, or bunch them up.
            NetError::Dropped
            | NetError::Garbled
            | NetError::System(_)
            | NetError::Protocol(ProtocolError::TooFast)
            | NetError::PeerReported(ProtocolError::TooFast) => self.is_expected(),
            _ => false,
        };
        self.break_off(error, calls_again);
    }

    /// The guest keeps its copy, and with it the seat, in case it comes back while the host is there.
    fn say_goodbye(&mut self) {
        if self.view().is_playing() {
            self.outbox.send(PeerMessage::Bye);
        }
    }
}
