//! Playing a friend on another machine. It does no I/O: it gives orders to a link, and hears news.

use std::time::{Duration, Instant};

use crate::game::clock::Stopwatch;
use crate::game::series::{Act, Deed, MOST_ACTS, Role, Series, Terms, Unfit};
use crate::net::message::{Breach, DEEDS_IN_A_LINE, Message};
use crate::net::{Call, Invitation, News, Order, Plan, Trouble};
use crate::store::{Problem, Tally};

/// How long past the end of its time a friend is waited for: longer than a dropped line takes to
/// be noticed. Each copy times its own player, so only one that does not is ever waited out.
const GRACE: Duration = Duration::from_secs(10);
/// A longer gap means that this machine was asleep, which is not the friend's time.
const LONGEST_LAP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Not connected yet in this run.
    Awaited,
    Here,
    Away(Trouble),
    /// The friend has said goodbye.
    Left,
    /// The link has given up.
    Failed(Trouble),
}

/// What a player is to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Opened,
    Presence(Presence),
    Friend(Act),
    Problem(Problem),
}

/// One connection.
struct Line {
    call: Call,
    terms: Terms,
    /// Whether each side has said what it has, after which acts are sent as they are done.
    is_synced: bool,
    past: Vec<Deed>,
}

pub struct Meeting {
    plan: Plan,
    series: Option<Series>,
    invitations: Vec<Invitation>,
    presence: Presence,
    line: Option<Line>,
    /// How many of this side's acts the friend is known to have.
    delivered: usize,
    watch: Stopwatch,
    /// The time that this turn has taken, and that is not in the log yet.
    unspent: Duration,
    orders: Vec<Order>,
}

impl Meeting {
    pub fn new(plan: Plan) -> Self {
        Self {
            orders: vec![Order::Open(plan.clone())],
            plan,
            series: None,
            invitations: Vec::new(),
            presence: Presence::Awaited,
            line: None,
            delivered: 0,
            watch: Stopwatch::default(),
            unspent: Duration::ZERO,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// The commands that a host can send, the likeliest to work first.
    pub fn invitations(&self) -> &[Invitation] {
        &self.invitations
    }

    /// None until there is a board to show: the friend is here, or has been.
    pub fn series(&self) -> Option<&Series> {
        self.series
            .as_ref()
            .filter(|series| self.presence == Presence::Here || !series.log().is_empty())
    }

    pub fn terms(&self) -> Option<Terms> {
        self.series.as_ref().map(Series::terms)
    }

    pub fn score(&self) -> Tally {
        let mut score = Tally::default();
        for (outcome, own) in self.series.iter().flat_map(Series::results) {
            score.add(outcome, own);
        }
        score
    }

    /// Whether an act would reach the friend, now or when the line is back.
    pub fn is_open(&self) -> bool {
        !matches!(self.presence, Presence::Failed(_)) && !self.has_host_left()
    }

    fn has_host_left(&self) -> bool {
        self.presence == Presence::Left && self.plan.role() == Role::Guest
    }

    /// Whether the friend has yet to confirm how a game ended.
    pub fn owes_the_ending(&self) -> bool {
        self.presence != Presence::Left
            && self.series.as_ref().is_some_and(|series| {
                series.game().is_over() && self.delivered < series.count_by(series.role())
            })
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    /// The series is kept for as long as either side would lose something by its end.
    pub fn leave(&mut self) {
        self.log_time();
        let is_unfinished = self.series.as_ref().is_some_and(Series::is_unfinished);
        let for_good = self.has_host_left() || !(is_unfinished || self.owes_the_ending());
        self.orders.push(Order::Leave { for_good });
    }

    pub fn unspent(&self) -> Duration {
        self.unspent
    }

    /// The time that the player to act had when the turn began, and whether that is this side.
    fn running_clock(&self) -> Option<(Duration, bool)> {
        let game = self
            .series
            .as_ref()
            .map(Series::game)
            .filter(|game| !game.is_over())?;
        Some((game.clock?.left(game.turn()), game.is_human(game.turn())))
    }

    /// Counts the time since the last call; the clocks stand while the friend is away. Returns
    /// whether the time has just run out.
    pub fn keep_time(&mut self, now: Instant) -> bool {
        let lap = self.watch.lap(now).unwrap_or_default();
        let Some((left, is_own)) = self.running_clock() else {
            return false;
        };
        self.unspent += if is_own { lap } else { lap.min(LONGEST_LAP) };
        self.watch.run_if(self.presence == Presence::Here, now);
        let last = match is_own {
            true if self.unspent >= left => self.spent(),
            false if self.unspent >= left + GRACE => Act::Claim,
            _ => return false,
        };
        self.act(last).is_ok()
    }

    fn spent(&self) -> Act {
        Act::Spent(self.unspent.as_millis().try_into().unwrap_or(u32::MAX))
    }

    /// Logs what this side's turn has taken so far, so that a break gives no time back.
    fn log_time(&mut self) {
        let has_begun = self.series.as_ref().is_some_and(Series::is_unfinished);
        if has_begun && !self.unspent.is_zero() && matches!(self.running_clock(), Some((_, true))) {
            // It is refused only where the game cannot go on.
            let _ = self.act(self.spent());
        }
    }

    /// When the running clock next shows another time.
    pub fn next_second(&self) -> Option<Instant> {
        let (left, _) = self.running_clock()?;
        self.watch.next_second(left.saturating_sub(self.unspent))
    }

    fn note_time(&mut self, act: Act) {
        if !matches!(act, Act::TakeBack | Act::Decline) {
            self.unspent = Duration::ZERO;
        }
    }

    /// Does an act of this side's. With the line down it is sent later.
    pub fn act(&mut self, act: Act) -> Result<(), Unfit> {
        let ends_a_turn = matches!(act, Act::Move(_) | Act::Decide(_));
        let spent = (ends_a_turn && self.running_clock().is_some()).then(|| self.spent());
        let is_possible = self.series().is_some() && self.is_open();
        let series = self
            .series
            .as_mut()
            .filter(|_| is_possible)
            .ok_or(Unfit::NoFriend)?;
        let sent = series.count_by(series.role());
        if let Some(spent) = spent {
            // The time goes into the log only with an act that fits.
            series.clone().add(series.role(), act)?;
            series.add(series.role(), spent)?;
        }
        series.add(series.role(), act)?;
        self.note_time(act);
        self.keep();
        self.send_acts(sent);
        Ok(())
    }

    pub fn hear(&mut self, news: News) -> Option<Happening> {
        match news {
            News::Opened(series, invitations) => {
                // Whoever leaves a finished game for the second time means it.
                self.delivered = series.count_by(series.role());
                self.series = Some(*series);
                self.invitations = invitations;
                Some(Happening::Opened)
            }
            News::Connected(call, terms) => {
                self.line = Some(Line {
                    call,
                    terms,
                    is_synced: false,
                    past: Vec::new(),
                });
                if self.terms().is_some_and(|own| own != terms) {
                    self.hang_up(Breach::Mismatch);
                } else if self.plan.role() == Role::Guest {
                    let seen = self
                        .series
                        .as_ref()
                        .map(|series| series.count_by(Role::Host));
                    self.send(Message::Sync(seen));
                }
                None
            }
            News::Heard(call, message) => {
                self.line.as_ref().filter(|line| line.call == call)?;
                self.receive(message).unwrap_or_else(|breach| {
                    self.hang_up(breach);
                    None
                })
            }
            News::Down(_) if self.presence == Presence::Left => None,
            News::Down(trouble) => self.change_presence(Presence::Away(trouble)),
            News::Failed(trouble) => self.change_presence(Presence::Failed(trouble)),
            News::Problem(problem) => Some(Happening::Problem(problem)),
        }
    }

    fn change_presence(&mut self, presence: Presence) -> Option<Happening> {
        if presence != Presence::Here {
            self.line = None;
            self.log_time();
            // The friend's clock may have stood for a while before this side knew.
            if matches!(self.running_clock(), Some((_, false))) {
                self.unspent = Duration::ZERO;
            }
        }
        let before = std::mem::replace(&mut self.presence, presence);
        (before != presence).then_some(Happening::Presence(presence))
    }

    fn receive(&mut self, message: Message) -> Result<Option<Happening>, Breach> {
        let has_time = self
            .running_clock()
            .is_some_and(|(left, _)| left > self.unspent + GRACE);
        let line = self.line.as_mut().ok_or(Breach::Illegal)?;
        match (message, &mut self.series, line.is_synced) {
            (Message::Past(deeds), None, false) if line.past.len() + deeds.len() <= MOST_ACTS => {
                line.past.extend(deeds);
                Ok(None)
            }
            (Message::Sync(seen), _, false) => {
                line.is_synced = true;
                let is_new = self.series.is_none();
                if is_new {
                    let series = Series::replay(line.terms, Role::Guest, &line.past);
                    self.series = Some(series.map_err(|_| Breach::Illegal)?);
                }
                self.sync(seen)?;
                if is_new {
                    self.keep();
                }
                Ok(self.change_presence(Presence::Here))
            }
            (Message::Act(_, Act::Claim), ..) if has_time => Err(Breach::Illegal),
            (Message::Act(seen, act), Some(series), true) => {
                if !series.receive(seen, act).map_err(|_| Breach::Illegal)? {
                    return Ok(None);
                }
                self.delivered = seen;
                self.note_time(act);
                self.keep();
                // Any that crossed with this one have been done again.
                self.send_acts(seen);
                self.confirm_ending();
                Ok(Some(Happening::Friend(act)))
            }
            (Message::Seen(seen), _, true) => {
                self.delivered = seen;
                Ok(None)
            }
            (Message::Bye, ..) => {
                let happening = self.change_presence(Presence::Left);
                if self.has_host_left() {
                    self.leave();
                }
                Ok(happening)
            }
            _ => Err(Breach::Illegal),
        }
    }

    /// Answers the friend's word on how many of this side's acts it has.
    fn sync(&mut self, seen: Option<usize>) -> Result<(), Breach> {
        let series = self.series.as_ref().ok_or(Breach::Illegal)?;
        let role = series.role();
        let own = series.count_by(role);
        let mut replies = Vec::new();
        match (seen, role) {
            (None, Role::Guest) => return Err(Breach::Illegal),
            (None, Role::Host) => {
                replies.extend(
                    series
                        .log()
                        .chunks(DEEDS_IN_A_LINE)
                        .map(|deeds| Message::Past(deeds.into())),
                );
            }
            (Some(seen), _) if seen > own => return Err(Breach::Mismatch),
            (Some(_), _) => {}
        }
        if role == Role::Host {
            replies.push(Message::Sync(Some(series.count_by(Role::Guest))));
        }
        for reply in replies {
            self.send(reply);
        }
        self.delivered = seen.unwrap_or(own);
        self.send_acts(self.delivered);
        Ok(())
    }

    fn confirm_ending(&mut self) {
        if let Some(series) = self
            .series
            .as_ref()
            .filter(|series| series.game().is_over())
        {
            self.send(Message::Seen(series.count_by(series.role().other())));
        }
    }

    fn send_acts(&mut self, skipped: usize) {
        if let (
            Some(series),
            Some(Line {
                is_synced: true, ..
            }),
        ) = (&self.series, &self.line)
        {
            for (seen, act) in series.own_acts(skipped) {
                self.send(Message::Act(seen, act));
            }
        }
    }

    fn send(&mut self, message: Message) {
        if let Some(line) = &self.line {
            self.orders.push(Order::Send(line.call, message));
        }
    }

    fn hang_up(&mut self, breach: Breach) {
        if let Some(line) = self.line.take() {
            self.orders.push(Order::HangUp(line.call, breach));
        }
    }

    fn keep(&mut self) {
        if let Some(series) = &self.series {
            self.orders.push(Order::Keep(Box::new(series.clone())));
        }
    }
}
