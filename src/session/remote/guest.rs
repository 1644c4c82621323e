//! The guest's part: it copies the host's log, and asks for its acts to be added.

use super::peer::{ILLEGAL, Output, Peer};
use super::{Notice, Presence};
use crate::game::series::{Act, Role, Series};
use crate::net::NetError;
use crate::net::message::{ENTRIES_PER_HELLO, ENTRIES_PER_LINE, Hello, PeerMessage};

impl Peer {
    pub(super) fn call(&mut self) {
        let expected = self.view.series.as_ref().map(Series::expected);
        let log = expected.iter().flat_map(|series| series.log());
        let hello = Hello {
            seat: self.contact.seat.clone().unwrap_or_default(),
            opening: log.take(ENTRIES_PER_HELLO).copied().collect(),
        };
        self.outputs.push(Output::Call(hello));
    }

    /// Whether calling again may help.
    pub(super) fn may_pass(&self, error: NetError) -> bool {
        match error {
            NetError::Busy => true,
            // On a first call these mean a wrong invitation, and later that the host is away, or
            // has another game on that port for now.
            NetError::Dropped
            | NetError::Garbled
            | NetError::Refused
            | NetError::Unreachable
            | NetError::UnknownName
            | NetError::NoGame
            | NetError::WrongCode => self.has_met || self.view.is_at_stake(),
            _ => false,
        }
    }

    pub(super) fn request(&mut self, acts: Vec<Act>) {
        if let Some(series) = &mut self.view.series {
            series.set_waiting([series.waiting(), &acts].concat());
            self.keep();
            self.ask();
        }
    }

    fn ask(&mut self) {
        let series = self.view.series.as_ref().filter(|_| self.is_playing());
        if let Some(series) = series
            && let Some(acts) = series.waiting().chunks(ENTRIES_PER_LINE).next()
        {
            self.send(PeerMessage::Ask(series.log().len(), acts.into()));
        }
    }

    fn confirm_results(&mut self) {
        let results = self.view.series.iter().flat_map(Series::finished).count();
        self.send(PeerMessage::Seen(results));
    }

    pub(super) fn hear_host(&mut self, message: PeerMessage) -> Result<(), NetError> {
        let is_playing = self.is_playing();
        match (message, &mut self.hosts_log) {
            (PeerMessage::Wait, None) if !is_playing => self.set_presence(Presence::Knocking),
            (PeerMessage::Game(terms), None) if !is_playing => {
                self.hosts_log = Some(Series::new(terms, Role::Guest))
            }
            (PeerMessage::Log(entries), Some(hosts)) => {
                for entry in entries {
                    hosts.add(entry).map_err(|_| ILLEGAL)?;
                }
            }
            (PeerMessage::Log(entries), None) if is_playing => {
                for entry in entries {
                    self.record(entry)?;
                }
                if self.view.board().is_some_and(|own| own.game().is_over()) {
                    self.confirm_results();
                }
                self.ask();
            }
            (message @ (PeerMessage::Ready | PeerMessage::Behind), Some(hosts)) => {
                let hosts = hosts.clone();
                self.compare(hosts, message == PeerMessage::Behind)?;
            }
            (PeerMessage::Bye, _) => {
                self.hang_up();
                // A host says goodbye during a game only if its player has ended the series, so the
                // guest retires its copy.
                if is_playing {
                    self.outputs.push(Output::Retire);
                }
                self.set_presence(Presence::Left);
            }
            _ => return Err(ILLEGAL),
        }
        Ok(())
    }

    /// Adopts the host's log, unless that would undo a result. A log that lacks moves is adopted only after
    /// the host confirms that it is behind, so that a dropped connection cannot hide the loss from the host.
    fn compare(&mut self, hosts: Series, is_host_told: bool) -> Result<(), NetError> {
        let own = self.view.series.clone().unwrap_or_else(|| hosts.clone());
        let rest = hosts.log().strip_prefix(own.log());
        let mut lost = own.waiting_act();
        let series = match rest.filter(|_| hosts.terms() == own.terms()) {
            Some(rest) => {
                let mut series = own;
                lost = None;
                for &entry in rest {
                    lost = lost.or(series.add(entry).map_err(|_| ILLEGAL)?);
                }
                series
            }
            None if own.log().is_empty() => hosts,
            None if !own
                .finished()
                .eq(hosts.finished().take(own.finished().count())) =>
            {
                return Err(NetError::Diverged);
            }
            None if !is_host_told => {
                self.send(PeerMessage::Behind);
                return Ok(());
            }
            None => {
                self.outputs.push(Output::SetAside);
                self.view.notice = Some(Notice::HostWasBehind);
                lost = None;
                hosts
            }
        };
        self.view.notice = lost.map(Notice::NotPlayed).or(self.view.notice);
        (self.view.series, self.hosts_log, self.has_met) = (Some(series), None, true);
        self.keep();
        self.confirm_results();
        self.set_presence(Presence::Here);
        self.ask();
        Ok(())
    }
}
