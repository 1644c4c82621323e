//! The host's part: who has the seat, and which acts count.

use super::peer::{ILLEGAL, Output, Peer};
use super::{News, Notice, Presence};
use crate::game::series::{Act, Role, Series};
use crate::net::message::{ENTRIES_PER_LINE, Hello, PeerMessage};
use crate::net::{ConnectionId, NetError};

impl Peer {
    pub(super) fn answer(&mut self, id: ConnectionId, hello: Hello) {
        let has_seat = self.has_seat(&hello);
        match self.connection {
            Some(_) if !has_seat => {
                let refusal = Output::Send(id, PeerMessage::Close(NetError::Full));
                return self.outputs.extend([refusal, Output::HangUp(id)]);
            }
            Some(_) if self.view.knock.is_some() => self.close(NetError::Full),
            // The guest has noticed first that the line was dead.
            Some(_) => self.lose(NetError::Dropped),
            None => {}
        }
        self.connection = Some(id);
        if has_seat {
            return self.seat(hello.seat);
        }
        (self.view.knock, self.applicant) = (Some(id), Some(hello.seat));
        self.send(PeerMessage::Wait);
        self.show(Some(News::Knock));
    }

    fn has_seat(&self, hello: &Hello) -> bool {
        if let Some(seat) = &self.contact.seat {
            return *seat == hello.seat;
        }
        // Before version 3 the host stored no seat, so a guest who has played shows its log.
        let log = self.view.series.as_ref().map_or(&[][..], Series::log);
        let first_act = log.iter().position(|&(by, _)| by == Role::Guest);
        first_act.is_none_or(|index| hello.opening.starts_with(&log[..=index]))
    }

    pub(super) fn give_seat(&mut self, id: ConnectionId, is_given: bool) {
        match self.applicant.clone() {
            _ if self.view.knock != Some(id) => {}
            Some(seat) if is_given => self.seat(seat),
            _ => self.close(NetError::NotLetIn),
        }
    }

    fn seat(&mut self, seat: String) {
        (self.view.knock, self.contact.seat) = (None, Some(seat));
        self.keep();
        self.show(None);
        let Some(series) = self.view.series.clone() else {
            return;
        };
        self.send(PeerMessage::Game(series.terms()));
        for entries in series.log().chunks(ENTRIES_PER_LINE) {
            self.send(PeerMessage::Log(entries.into()));
        }
        self.send(PeerMessage::Ready);
    }

    pub(super) fn rule_on(&mut self, by: Role, acts: &[Act]) -> Result<(), NetError> {
        if acts.iter().any(|act| act.is_claim()) {
            return Err(ILLEGAL);
        }
        acts.iter().try_for_each(|&act| self.record((by, act)))
    }

    pub(super) fn hear_guest(&mut self, message: PeerMessage) -> Result<(), NetError> {
        let (is_playing, is_seated) = (self.is_playing(), self.view.knock.is_none());
        let series = self.view.series.as_mut().filter(|_| is_seated);
        let series = series.ok_or(ILLEGAL)?;
        match message {
            PeerMessage::Seen(results) if results <= series.finished().count() => {
                if std::mem::replace(&mut series.delivered, results) != results {
                    self.keep();
                    self.show(None);
                }
                self.set_presence(Presence::Here);
            }
            PeerMessage::Behind if !is_playing => {
                self.view.notice = Some(Notice::HostWasBehind);
                self.show(None);
                self.send(PeerMessage::Behind);
            }
            // The request crossed with an act of ours. The guest will see our act, and ask again if
            // its own is still legal.
            PeerMessage::Ask(length, _) if is_playing && length < series.log().len() => {}
            PeerMessage::Ask(length, acts) if is_playing && length == series.log().len() => {
                self.rule_on(Role::Guest, &acts)?
            }
            PeerMessage::Bye => {
                // A guest who leaves before play begins frees the seat, so that the invitation can be used again.
                if !series.has_begun() {
                    self.contact.seat = None;
                    self.keep();
                }
                self.hang_up();
                self.set_presence(Presence::Left);
            }
            _ => return Err(ILLEGAL),
        }
        Ok(())
    }
}
