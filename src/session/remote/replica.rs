//! One side's copy of a series. It changes only once the disk holds the change.

use std::time::{Duration, Instant};

use super::{News, Notice, Presence, Saving, Update, View};
use crate::formats::journal::Contact;
use crate::game::series::{Act, LogEntry, Series};
use crate::net::{ConnectionId, Invitation};
use crate::session::timer::{TurnTimer, time_left};
use crate::store::{Journals, Problem};

/// The slow writes wait this long, so that the frames that go with them are drawn first.
const FLUSH_DELAY: Duration = Duration::from_millis(50);
/// A write that has failed is tried again this often.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// What the series is to become.
pub struct Change {
    pub series: Series,
    /// The entry to tell of.
    pub entry: Option<LogEntry>,
    pub notice: Option<Notice>,
    /// Whether the present game must be filed first, since this does not follow from it.
    pub sets_aside: bool,
}

impl Change {
    pub fn to(series: Series) -> Self {
        Self {
            series,
            entry: None,
            notice: None,
            sets_aside: false,
        }
    }

    /// The series with these entries added; none if one of them does not fit.
    pub fn adding(entries: &[LogEntry], series: Series) -> Option<Self> {
        let mut change = Self::to(series);
        for &entry in entries {
            let lost = change.series.add(entry).ok()?;
            change.notice = change.notice.or(lost.map(Notice::NotPlayed));
            if !entry.1.is_time() || change.series.game().is_over() {
                change.entry = Some(entry);
            }
        }
        Some(change)
    }
}

/// The disk does not hold the change. The replica keeps it, and tries again.
pub struct Unsaved;

pub struct Replica {
    view: View,
    contact: Contact,
    journals: Journals,
    unsaved: Option<Change>,
    /// When to do the slow writes, or to try a failed one again.
    write_at: Option<Instant>,
    /// Whether a slow write has failed, which is told once.
    is_behind_with_filing: bool,
    /// Each side times only its own player, so no delay on the line is anybody's time.
    timer: TurnTimer,
    /// What the friend last said that its clock has used.
    friends_time: Duration,
    now: Instant,
    updates: Vec<Update>,
}

impl Replica {
    pub fn new(mut view: View, contact: Contact, journals: Journals, now: Instant) -> Self {
        let thinking = view.series.as_ref().map(|series| series.thinking);
        view.code.clone_from(&contact.code);
        let mut replica = Self {
            view,
            contact,
            journals,
            unsaved: None,
            // A result may have been saved by a run that was killed before it was filed.
            write_at: Some(now + FLUSH_DELAY),
            is_behind_with_filing: false,
            timer: TurnTimer::having_used(thinking.unwrap_or_default()),
            friends_time: Duration::ZERO,
            now,
            updates: Vec::new(),
        };
        replica.show(None);
        replica.tell_of_other_series();
        replica
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn series(&self) -> Option<&Series> {
        self.view.series.as_ref()
    }

    pub fn contact(&self) -> &Contact {
        &self.contact
    }

    pub fn change_contact(&mut self, change: impl FnOnce(&mut Contact)) -> Result<(), Unsaved> {
        change(&mut self.contact);
        self.save()
    }

    /// Saves the change, and only then makes and shows it.
    pub fn commit(&mut self, change: Change) -> Result<(), Unsaved> {
        self.unsaved = Some(change);
        self.save()?;
        self.write_at = Some(self.now + FLUSH_DELAY);
        Ok(())
    }

    /// Shows the player's acts as waiting, since they could not be saved.
    pub fn hold(&mut self, acts: Vec<Act>) {
        if let Some(series) = &mut self.view.series {
            series.set_waiting(acts);
        }
    }

    /// Saves the change that is held back, or else the series as it stands, with the time used so far.
    pub fn save(&mut self) -> Result<(), Unsaved> {
        let as_it_stands = || self.view.series.clone().map(Change::to);
        let Some(mut change) = self.unsaved.take().or_else(as_it_stands) else {
            return Ok(());
        };
        change.series.thinking = Duration::from_millis(self.milliseconds_used().into());
        let saving = match self.write(&change) {
            Ok(()) => Saving::Works,
            // With no file, there is no older state that a later run could go back to.
            Err(Problem::NoHome) => Saving::Nowhere,
            Err(problem) => Saving::Fails(problem),
        };
        self.tell_of_other_series();
        if let Saving::Fails(_) = saving {
            self.unsaved = Some(change);
            self.write_at = Some(self.now + RETRY_INTERVAL);
            self.set_saving(saving);
            return Err(Unsaved);
        }
        self.set_saving(saving);
        let known = self.series().map_or(0, |series| series.log().len());
        let mut added = change.series.log().iter().skip(known);
        if added.any(|&(by, _)| by != change.series.role()) {
            self.friends_time = Duration::ZERO;
        }
        self.view.series = Some(change.series);
        self.view.notice = change.notice.or(self.view.notice);
        self.show(change.entry.map(News::Did));
        Ok(())
    }

    fn write(&mut self, change: &Change) -> Result<(), Problem> {
        if change.sets_aside {
            self.journals.set_aside()?;
        }
        self.journals.save(&self.contact, &change.series)
    }

    fn set_saving(&mut self, saving: Saving) {
        if self.view.saving != saving {
            self.view.saving = saving;
            self.show(Some(match self.view.saving {
                Saving::Nowhere => News::Problem(Problem::NoHome),
                Saving::Works | Saving::Fails(_) => News::Saving,
            }));
        }
    }

    fn tell_of_other_series(&mut self) {
        for problem in self.journals.take_problems() {
            self.show(Some(News::Problem(problem)));
        }
    }

    pub fn write_if_due(&mut self) {
        if self.write_at.is_some_and(|due| due <= self.now) {
            self.write_now();
        }
    }

    /// Tries again what could not be saved, and does the slow writes.
    pub fn write_now(&mut self) {
        self.write_at = None;
        if self.unsaved.is_some() && self.save().is_err() {
            return;
        }
        let flushed = self.journals.flush();
        self.tell_of_other_series();
        let was_told = std::mem::replace(&mut self.is_behind_with_filing, flushed.is_err());
        if let Err(problem) = flushed {
            self.write_at = Some(self.now + RETRY_INTERVAL);
            if !was_told {
                self.show(Some(News::Problem(problem)));
            }
        } else if self.journals.has_backlog() {
            self.write_at = Some(self.now + FLUSH_DELAY);
        }
    }

    /// Files the games, and ends the series on this machine.
    pub fn retire(&mut self) -> Result<(), Problem> {
        match &self.view.saving {
            Saving::Fails(problem) => Err(problem.clone()),
            Saving::Works | Saving::Nowhere => self.journals.retire(),
        }
    }

    /// What this side's clock had when its time was last logged, if it is this side's turn.
    fn own_time_left(&self) -> Option<Duration> {
        let series = self.series()?;
        series.terms().conditions.clock?;
        let expected = series.expected();
        let game = expected.game();
        let is_running = !expected.clocks_wait() && game.is_human(game.turn());
        if is_running { time_left(game) } else { None }
    }

    fn milliseconds_used(&self) -> u32 {
        let used = self.timer.uncharged().as_millis();
        used.try_into().unwrap_or(u32::MAX)
    }

    /// What this side's clock has used that is in no act yet.
    pub fn time_used(&self) -> Duration {
        self.timer.uncharged()
    }

    /// Turns that time into an act.
    pub fn take_time(&mut self) -> Option<Act> {
        let used = self.milliseconds_used();
        self.timer.take();
        (used > 0 && self.own_time_left().is_some()).then_some(Act::Spent(used))
    }

    /// Counts the time since the last call. The clock stands while the friend is away, and while
    /// this side's player can see nothing.
    pub fn tick(&mut self, now: Instant, is_frozen: bool) {
        self.now = now;
        let runs = self.view.is_playing() && self.own_time_left().is_some() && !is_frozen;
        if let Some(series) = &self.view.series {
            self.timer.tick(series.game(), now, runs, Duration::ZERO);
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        let left = self.own_time_left();
        left.is_some_and(|left| self.timer.uncharged() >= left)
    }

    /// When this side's clock next shows another time.
    pub fn next_second(&self) -> Option<Instant> {
        self.timer.next_second(self.own_time_left()?)
    }

    pub fn next_wake(&self) -> Option<Instant> {
        self.write_at.into_iter().chain(self.next_second()).min()
    }

    pub fn set_friends_time(&mut self, used: Duration) {
        self.friends_time = used;
        self.show(None);
    }

    pub fn set_presence(&mut self, presence: Presence) {
        if std::mem::replace(&mut self.view.presence, presence) != presence {
            if presence == Presence::Here {
                self.view.has_met = true;
                // The time that the friend last reported is in the log by now, or will be told again.
                self.friends_time = Duration::ZERO;
            }
            self.show(Some(News::Presence(presence)));
        }
    }

    pub fn set_knock(&mut self, knock: Option<ConnectionId>, news: Option<News>) {
        self.view.knock = knock;
        self.show(news);
    }

    pub fn set_routes(&mut self, routes: Vec<Invitation>) {
        if routes != self.view.routes {
            self.view.routes = routes;
            self.show(Some(News::Invitations));
        }
    }

    pub fn set_notice(&mut self, notice: Option<Notice>) {
        self.view.notice = notice;
    }

    /// Tells the front end that one more of its commands has been carried out or refused.
    pub fn finish_command(&mut self, news: Option<News>) {
        self.view.commands_done += 1;
        self.show(news);
    }

    pub fn show(&mut self, news: Option<News>) {
        let spent = |act: &Act| match *act {
            Act::Spent(milliseconds) => Duration::from_millis(milliseconds.into()),
            _ => Duration::ZERO,
        };
        self.view.used = match &self.view.series {
            Some(series) if series.game().is_human(series.game().turn()) => {
                self.timer.uncharged() + series.waiting().iter().map(spent).sum()
            }
            _ => self.friends_time,
        };
        self.view.via.clone_from(&self.contact.via);
        self.updates.push(Box::new((self.view.clone(), news)));
    }

    /// What the front end is to be shown, since the last call.
    pub fn take_updates(&mut self) -> Vec<Update> {
        std::mem::take(&mut self.updates)
    }
}
