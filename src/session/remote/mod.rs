//! Playing a friend on another machine.
//!
//! A `Host` or a `Guest` makes every decision, and keeps its copy of the series in a `Replica`. A
//! [`Link`] runs it on a thread of its own, so that a frozen terminal does not keep the two sides
//! from agreeing. A front end holds a [`RemoteGame`], which sends the player's commands there and is
//! sent what to show.

mod commentary;
mod guest;
mod host;
mod link;
mod outbox;
mod peer;
mod replica;
#[cfg(test)]
pub mod tests;
mod view;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub use self::link::Link;
pub use self::view::{News, Notice, Paused, Presence, Question, Saving, View};
use crate::game::series::{Act, IllegalAct, Role};
use crate::net::{NetReport, Plan};

/// A move that comes after so long rings the bell.
const LONG_WAIT: Duration = Duration::from_secs(15);
/// For so long after a question is withdrawn, an answer may still be meant for it.
const REACTION_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Act(Act),
    /// A yes or a no, to this question alone.
    Answer(Question, bool),
    Via(Option<String>),
    /// Ends the series, even if its game is unfinished.
    End {
        /// Whether the player has been told that the friend will miss a result.
        drops_result: bool,
    },
    /// Ends the series if nothing is at stake, and otherwise pauses it.
    Leave,
    Pause,
}

pub enum Input {
    Command(Command),
    Net(NetReport),
}

pub type Update = Box<(View, Option<News>)>;

/// The other end of a [`RemoteGame`].
pub struct Channels {
    pub plan: Plan,
    pub inputs: Receiver<Input>,
    pub input_sender: Sender<Input>,
    pub updates: Sender<Update>,
    /// Set with each update, and cleared when the front end looks for one.
    pub is_unread: Arc<AtomicBool>,
}

/// Dropping it leaves the friend.
pub struct RemoteGame {
    view: View,
    inputs: Sender<Input>,
    updates: Receiver<Update>,
    is_unread: Arc<AtomicBool>,
    commands_given: usize,
    /// The last question that went away unanswered, and when. None is one of the front end's own.
    withdrawn: Option<(Option<Question>, Instant)>,
    /// Whether the player has acted since the open question was put.
    has_acted: bool,
    last_news: Option<Instant>,
    wants_bell: bool,
}

impl RemoteGame {
    /// Nothing happens until a [`Link`] is given the channels.
    pub fn new(plan: Plan) -> (Self, Channels) {
        let (input_sender, inputs) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        let game = Self {
            view: View::new(plan.clone()),
            inputs: input_sender.clone(),
            updates,
            is_unread: Arc::default(),
            commands_given: 0,
            withdrawn: None,
            has_acted: false,
            last_news: None,
            wants_bell: false,
        };
        let channels = Channels {
            plan,
            inputs,
            input_sender,
            updates: update_sender,
            is_unread: game.is_unread.clone(),
        };
        (game, channels)
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Takes in updates as far as the next that has news.
    pub fn next_news(&mut self, now: Instant) -> Option<News> {
        self.is_unread.store(false, Relaxed);
        loop {
            let (view, news) = *self.updates.try_recv().ok()?;
            let before = std::mem::replace(&mut self.view, view);
            if before.question() != self.view.question() {
                if before.question().is_some() && !self.has_acted {
                    self.withdrawn = Some((before.question(), now));
                }
                self.has_acted = false;
            }
            let Some(news) = news else { continue };
            self.has_acted &= !matches!(news, News::Refused(_));
            let role = self.view.plan.role();
            let last_news = self.last_news.replace(now);
            self.wants_bell |= match news {
                News::Presence(Presence::Here) => {
                    role == Role::Host || before.presence != Presence::Awaited
                }
                News::Knock => true,
                News::Did((by, _)) => {
                    by != role && last_news.is_some_and(|then| now >= then + LONG_WAIT)
                }
                _ => false,
            };
            return Some(news);
        }
    }

    /// Whether someone has just arrived, or the friend has moved after a long wait.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.wants_bell)
    }

    pub fn command(&mut self, command: Command) {
        self.commands_given += 1;
        self.has_acted = true;
        self.withdrawn = None;
        let _ = self.inputs.send(Input::Command(command));
    }

    /// Whether a command has yet to have its effect, and should have it soon.
    pub fn is_busy(&self) -> bool {
        let is_sending = self.view.is_playing() && self.view.waiting_act().is_some();
        is_sending || self.view.commands_done < self.commands_given
    }

    /// The front end has taken away a question of its own, which an answer may still be meant for.
    pub fn withdraw_own_question(&mut self, now: Instant) {
        self.withdrawn = Some((None, now));
    }

    /// Answers the question that the player has been reading, and no other. After a game, a yes to
    /// no question asks for a rematch.
    pub fn answer(&mut self, is_yes: bool, now: Instant) -> Result<(), IllegalAct> {
        let question = self.view.question();
        let is_over = self
            .view
            .board()
            .is_some_and(|series| series.game().is_over());
        let command = match question {
            Some(question) => Command::Answer(question, is_yes),
            None if is_yes && is_over => Command::Act(Act::Rematch),
            None => return Err(IllegalAct::NotAsked),
        };
        let is_knock = |question| matches!(question, Some(Question::Seat(_)));
        let may_be_meant = |(old, then): (Option<Question>, Instant)| {
            // A host who hears a knock goes to ask the friend, and may answer much later.
            let outlasts = is_knock(old) && !is_knock(question);
            old != question && (outlasts || now < then + REACTION_TIME)
        };
        if self.withdrawn.take().is_some_and(may_be_meant) {
            return Err(IllegalAct::QuestionChanged);
        }
        self.command(command);
        Ok(())
    }
}

impl Drop for RemoteGame {
    fn drop(&mut self) {
        self.command(Command::Leave);
    }
}
