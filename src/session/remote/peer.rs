//! What the host and the guest do alike. Each is told of events and of the time, and touches no
//! socket or clock itself.

use std::time::Instant;

use super::outbox::Outbox;
use super::replica::{Replica, Unsaved};
use super::{Command, News, Question, View};
use crate::game::series::{Act, IllegalAct, Series};
use crate::net::message::{PeerMessage, ProtocolError};
use crate::net::{ConnectionId, NetError, NetEvent};

pub const ILLEGAL: NetError = NetError::Protocol(ProtocolError::Illegal);

impl From<Unsaved> for NetError {
    fn from(_: Unsaved) -> Self {
        Self::CannotSave
    }
}

/// Splits acts into the batches that are saved together: an act, and the times logged before it.
pub fn batches<T>(items: &[T], act: impl Fn(&T) -> Act) -> impl Iterator<Item = &[T]> {
    items.split_inclusive(move |item| !act(item).is_time())
}

pub trait Peer {
    fn view(&self) -> &View;

    fn replica(&mut self) -> &mut Replica;

    fn outbox(&mut self) -> &mut Outbox;

    /// Sends the player's acts, which fit, on their way into the log.
    fn submit(&mut self, acts: Vec<Act>) -> Result<(), Unsaved>;

    /// Both sides have the code, and the guest has given this seat.
    fn connect(&mut self, id: ConnectionId, seat: String);

    /// An error closes the connection.
    fn hear(&mut self, message: PeerMessage) -> Result<(), NetError>;

    /// The connection has ended.
    fn lose(&mut self, error: NetError);

    /// The player leaves with nothing at stake.
    fn say_goodbye(&mut self);

    fn call_failed(&mut self, _error: NetError) {}

    fn answer_knock(&mut self, _id: ConnectionId, _is_let_in: bool) {}

    /// Whether the friend is here, and has yet to confirm a result or a move.
    fn expects_answer(&self) -> bool {
        let view = self.view();
        view.is_playing() && (view.waiting_act().is_some() || view.owes_result())
    }

    fn obey(&mut self, command: Command) {
        let news = match command {
            Command::Act(act) => self.act(act).err().map(News::Refused),
            Command::Answer(question, is_yes) => {
                self.answer(question, is_yes).err().map(News::Refused)
            }
            Command::Via(address) => {
                let saved = self
                    .replica()
                    .change_contact(|contact| contact.via = address);
                self.wait_if_unsaved(saved);
                None
            }
            Command::End { drops_result } => Some(self.end(drops_result)),
            Command::Leave | Command::Pause => {
                self.replica().write_now();
                if command == Command::Leave && !self.view().is_at_stake() {
                    self.say_goodbye();
                } else {
                    self.log_time();
                }
                self.replica().write_now();
                None
            }
        };
        self.replica().finish_command(news);
    }

    fn act(&mut self, act: Act) -> Result<(), IllegalAct> {
        let view = self.view();
        if view.save_failure().is_some() {
            return Err(IllegalAct::Unsaved);
        }
        let is_possible = view.is_playing() || (view.is_open() && act != Act::Rematch);
        let (Some(series), true) = (view.board(), is_possible) else {
            return Err(IllegalAct::NoFriend);
        };
        let fits = series.expected().into_owned().add((series.role(), act));
        // Give no specific error while an act is pending, since it could reveal a result that the
        // host has not confirmed.
        if series.waiting_act().is_some() && (fits.is_err() || !view.is_playing()) {
            return Err(IllegalAct::StillWaiting);
        }
        fits?;
        if view.must_meet_first() {
            return Err(IllegalAct::NotMetYet);
        }
        self.replica().set_notice(None);
        let acts = self
            .replica()
            .take_time()
            .into_iter()
            .chain([act])
            .collect();
        let saved = self.submit(acts);
        self.wait_if_unsaved(saved);
        Ok(())
    }

    /// The question may have gone while the answer was on its way from the front end.
    fn answer(&mut self, question: Question, is_yes: bool) -> Result<(), IllegalAct> {
        match question {
            _ if self.view().question() != Some(question) => {
                return Err(IllegalAct::QuestionChanged);
            }
            Question::Seat(id) => self.answer_knock(id, is_yes),
            Question::Offer(offer) if is_yes => self.act(Act::Agree(offer))?,
            Question::Offer(_) => self.act(Act::Decline)?,
        }
        Ok(())
    }

    fn end(&mut self, drops_result: bool) -> News {
        self.replica().write_now();
        if self.view().is_playing() {
            return News::Refused(IllegalAct::FriendIsHere);
        }
        if self.view().owes_result() && !drops_result {
            return News::Refused(IllegalAct::ResultUnseen);
        }
        match self.replica().retire() {
            Ok(()) => {
                self.outbox().send(PeerMessage::Bye);
                News::Ended
            }
            Err(problem) => News::NotEnded(problem),
        }
    }

    /// Logs what this side's turn has taken so far, so that both sides show the same clocks at a break.
    fn log_time(&mut self) {
        let view = self.view();
        if view.has_met
            && view.is_open()
            && view.save_failure().is_none()
            && let Some(spent) = self.replica().take_time()
        {
            let saved = self.submit(vec![spent]);
            self.wait_if_unsaved(saved);
        }
    }

    fn keep_time(&mut self, now: Instant, is_frozen: bool) {
        let replica = self.replica();
        let has_turned_over = replica.next_second().is_some_and(|due| due <= now);
        replica.tick(now, is_frozen);
        if replica.is_out_of_time() {
            self.log_time();
        } else if has_turned_over && replica.view().is_playing() {
            // Saving the time each second leaves a kill little to give back.
            let (saved, used) = (replica.save(), replica.time_used());
            if replica.series().map(Series::waiting) == Some(&[]) {
                self.outbox().send(PeerMessage::Time(used));
            }
            self.wait_if_unsaved(saved);
        }
    }

    fn on_net_event(&mut self, event: NetEvent) {
        let current = self.outbox().connection();
        match event {
            NetEvent::Connected(id, _) if self.view().save_failure().is_some() => {
                self.outbox().turn_away(id, NetError::CannotSave);
                self.call_failed(NetError::Dropped);
            }
            NetEvent::Connected(id, seat) => self.connect(id, seat),
            NetEvent::CallFailed(error) => self.call_failed(error),
            NetEvent::Heard(id, _) | NetEvent::Ended(id, _) if Some(id) != current => {}
            NetEvent::Heard(_, PeerMessage::Close(NetError::Protocol(error))) => {
                self.lose(NetError::PeerReported(error))
            }
            NetEvent::Heard(_, PeerMessage::Time(used)) if self.view().is_playing() => {
                self.replica().set_friends_time(used)
            }
            NetEvent::Heard(_, message) => {
                if let Err(error) = self.hear(message) {
                    self.close(error);
                }
            }
            NetEvent::Ended(_, error @ NetError::Protocol(_)) => self.close(error),
            NetEvent::Ended(_, error) => self.lose(error),
        }
    }

    /// A side that cannot save hangs up. That stops both clocks, and the guest's next call takes the
    /// game up again, as after any other break.
    fn wait_if_unsaved(&mut self, saved: Result<(), Unsaved>) {
        if let Err(unsaved) = saved
            && self.outbox().connection().is_some()
        {
            self.close(unsaved.into());
        }
    }

    /// Ends the connection, and tells the other side why.
    fn close(&mut self, error: NetError) {
        self.outbox().send(PeerMessage::Close(error));
        self.lose(match error {
            // As a cause of absence it means the friend's disk. The view tells of our own.
            NetError::CannotSave => NetError::Dropped,
            error => error,
        });
    }
}
