//! A game with a friend in the plain mode. Typed lines and network events are taken as they come.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::keyboard::Typed;
use super::words::Word;
use super::{Mode, Plain, reading};
use crate::formats::lines::InputLine;
use crate::game::series::{Act, IllegalAct, LogEntry, Offer, Series};
use crate::net::Plan;
use crate::session::remote::{Command, Link, News, Notice, Presence, RemoteGame, View};
use crate::session::{Remark, Reviewing};

/// How long the next line waits for the last to have its effect.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct FriendGame {
    /// It is dropped before the link, which then waits for its goodbye.
    remote_game: RemoteGame,
    link: Link,
    /// Whether typed lines are obeyed yet, as a guest's are once it is let in.
    is_reading: bool,
    /// Whether the player has been told that `end` would keep a result from the friend.
    is_warned: bool,
    /// Set while the last line has yet to have its effect.
    busy_until: Option<Instant>,
    /// What was last read out, so that it is not repeated.
    notice: Option<Notice>,
    absence: Vec<String>,
}

impl FriendGame {
    pub fn view(&self) -> &View {
        self.remote_game.view()
    }
}

impl Plain<'_> {
    pub(super) fn play_friend(&mut self, plan: Plan) -> io::Result<()> {
        let player = std::thread::current();
        let mut link = Link::new(self.store.data_folder(), move || player.unpark());
        if let Plan::Join(invitation) = &plan {
            self.say(&self.text().connecting(invitation.address()))?;
        }
        let (remote_game, channels) = RemoteGame::new(plan);
        link.open(channels)?;
        self.mode = Mode::WithFriend(Box::new(FriendGame {
            remote_game,
            link,
            is_reading: false,
            is_warned: false,
            busy_until: None,
            notice: None,
            absence: Vec::new(),
        }));
        Ok(())
    }

    fn view(&self) -> &View {
        match &self.mode {
            Mode::WithFriend(friend_game) => friend_game.view(),
            _ => unreachable!("only a game with a friend leads here"),
        }
    }

    fn friend_game(&mut self) -> &mut FriendGame {
        match &mut self.mode {
            Mode::WithFriend(friend_game) => friend_game,
            _ => unreachable!("only a game with a friend leads here"),
        }
    }

    /// Reads out the news, and then waits for more or for a line. None if there is nothing to obey.
    pub(super) fn await_line(&mut self) -> io::Result<Option<InputLine>> {
        if self.keyboard.is_interrupted() {
            self.friend_game().link.pause();
            self.mode = Mode::Done(None);
            return Ok(None);
        }
        self.take_news()?;
        self.flush()?;
        if matches!(self.mode, Mode::Done(_)) {
            return Ok(None);
        }
        if let Presence::Failed(error) = self.view().presence {
            self.mode = Mode::Done(Some(self.text().net_error(error, &self.view().plan)));
            return Ok(None);
        }
        if self.game().is_some_and(|game| game.clock.is_some()) {
            self.keyboard.catch_signals()?;
        }
        let friend_game = self.friend_game();
        match friend_game.busy_until {
            Some(deadline) if friend_game.remote_game.is_busy() && Instant::now() < deadline => {
                self.keyboard.sleep(Some(deadline))
            }
            Some(_) => {
                friend_game.busy_until = None;
                self.tell_of_series(self.view().waiting())?;
            }
            None if !friend_game.is_reading => self.keyboard.sleep(None),
            None => match self.keyboard.poll()? {
                Some(Typed::Line(line)) => return Ok(Some(line)),
                Some(Typed::End) if self.keyboard.is_interrupted() => {}
                Some(Typed::End) => self.mode = Mode::Done(None),
                None => self.keyboard.sleep(None),
            },
        }
        Ok(None)
    }

    fn start_reading(&mut self) -> io::Result<()> {
        let was_reading = std::mem::replace(&mut self.friend_game().is_reading, true);
        // A game that is taken up again is shown before the friend is back.
        if !was_reading && !self.view().is_playing() {
            self.introduce()?;
        }
        Ok(())
    }

    fn take_news(&mut self) -> io::Result<()> {
        while let Mode::WithFriend(friend_game) = &mut self.mode {
            let news = friend_game.remote_game.next_news(Instant::now());
            let notice = friend_game.view().notice;
            if std::mem::replace(&mut friend_game.notice, notice) != notice {
                self.say_all(notice.map(|notice| self.text().notice(notice)))?;
            }
            let Some(news) = news else { return Ok(()) };
            // A pipe gets only text.
            let can_ring = self.settings.bell && io::stdout().is_terminal();
            if self.friend_game().remote_game.take_bell() && can_ring {
                write!(self.output.borrow_mut(), "\x07")?;
            }
            self.report(news)?;
        }
        Ok(())
    }

    fn report(&mut self, news: News) -> io::Result<()> {
        let (text, view) = (self.text(), self.view());
        match news {
            News::Invitations => {
                self.say_all(view.spared.as_ref().map(|_| text.result_is_owed().into()))?;
                self.say(text.send_this())?;
                self.say_all(view.invitation().map(|command| command.to_string()))?;
                self.say_all(text.reaching_the_host(view))?;
                self.say(text.waiting_for_friend())?;
                self.start_reading()
            }
            News::Presence(Presence::Failed(_)) => Ok(()),
            News::Presence(Presence::Knocking) => self.say(text.knocking()),
            News::Presence(Presence::Here) => {
                self.friend_game().absence.clear();
                self.friend_game().is_warned = false;
                self.say(text.friend_is_here())?;
                self.introduce()?;
                self.friend_game().busy_until = Some(Instant::now() + PATIENCE);
                self.start_reading()
            }
            News::Saving if view.save_failure().is_none() => {
                self.friend_game().absence.clear();
                self.say(text.saved_again())
            }
            News::Presence(_) | News::Saving => {
                let absence = text.absence(view);
                if std::mem::replace(&mut self.friend_game().absence, absence.clone()) != absence {
                    self.say_all(absence)?;
                    self.friend_game().busy_until = Some(Instant::now());
                }
                if news == News::Saving {
                    return Ok(());
                }
                self.start_reading()
            }
            News::Knock => self.tell_of_series(view.request()),
            News::KnockEnded => {
                self.say(text.knock_ended())?;
                self.tell_of_series(view.request())
            }
            News::Ended => {
                self.mode = Mode::Done(None);
                self.say(text.game_ended())
            }
            News::NotEnded(problem) => self.say(&text.not_ended(&problem)),
            News::Did(entry) => self.tell_of_entry(entry),
            News::Refused(illegal) => {
                self.friend_game().is_warned |= illegal == IllegalAct::ResultUnseen;
                self.say(&text.illegal_act(illegal))
            }
            News::Problem(problem) => {
                self.warn(&problem);
                Ok(())
            }
        }
    }

    fn tell_of_series<'a>(&self, remarks: impl IntoIterator<Item = Remark<'a>>) -> io::Result<()> {
        let series = self.view().series.as_ref();
        series.map_or(Ok(()), |series| self.tell(series.game(), remarks))
    }

    fn introduce(&self) -> io::Result<()> {
        let Some(series) = self.view().board() else {
            return Ok(());
        };
        let text = self.text();
        self.say(&text.game_name(series.game().kind()))?;
        self.tell_of_series(self.view().introduction())?;
        self.introduce_large_board(series.game().position())?;
        self.show_small_board(series.game().position())?;
        self.announce()
    }

    /// Says what an act has changed.
    fn tell_of_entry(&self, (by, act): LogEntry) -> io::Result<()> {
        let (text, view) = (self.text(), self.view());
        let Some(game) = view.board().map(Series::game) else {
            return Ok(());
        };
        let is_own = by == view.plan.role();
        self.tell_of_series(view.on_entry((by, act)))?;
        let is_large = reading::is_large(game.position());
        match act {
            Act::Rematch if !game.is_over() => return self.introduce(),
            Act::Rematch => return self.tell_of_series(view.request()),
            Act::Move(cell) if is_large && is_own => {
                self.say(&text.plain_move(game.mover(game.played().len() - 1), cell))?;
            }
            Act::Agree(_) | Act::Accept if game.is_over() => {}
            Act::Agree(_) | Act::Accept if is_large => {
                self.say(&text.plain_back_to(game.played().len()))?
            }
            Act::Move(_) | Act::Agree(_) | Act::Accept => self.show_small_board(game.position())?,
            Act::Decide(_) => self.tell_of_series(view.sides())?,
            Act::Resign | Act::Offer(_) | Act::Decline | Act::Spent(_) | Act::Claim | Act::Gone => {
            }
        }
        if matches!(act, Act::Move(_)) {
            self.say_all(text.board_closed(game, game.played().len() - 1))?;
        }
        self.announce()
    }

    /// The result, an open request, or else whose turn it is.
    fn announce(&self) -> io::Result<()> {
        let (text, view) = (self.text(), self.view());
        let (Some(series), None) = (view.board(), view.waiting_act()) else {
            return Ok(());
        };
        let game = series.game();
        if game.is_over() {
            self.say(&text.status(game))?;
            self.tell_of_series(view.on_result())?;
            self.say(&text.score_with_friend(view))?;
            self.tell_of_series(view.request())?;
            self.say(match view.presence {
                Presence::Here => text.plain_after_game(),
                _ => text.plain_after_friend(),
            })
        } else if view.must_meet_first() {
            self.say(text.not_met_yet())
        } else if view.request().is_some() {
            self.tell_of_series(view.request())
        } else if game.is_human(game.turn()) {
            self.say_all(super::prompt(game, view.used, text).into_iter().flatten())
        } else {
            self.say(&text.status(game))
        }
    }

    pub(super) fn command(&mut self, command: Command) {
        self.friend_game().remote_game.command(command);
        self.friend_game().busy_until = Some(Instant::now() + PATIENCE);
    }

    pub(super) fn answer(&mut self, is_yes: bool) -> io::Result<()> {
        self.friend_game().busy_until = Some(Instant::now() + PATIENCE);
        let Err(illegal) = self
            .friend_game()
            .remote_game
            .answer(is_yes, Instant::now())
        else {
            return Ok(());
        };
        let text = self.text();
        self.say(&text.illegal_act(illegal))?;
        self.tell_of_series(self.view().request())
    }

    pub(super) fn obey_with_friend(&mut self, word: Word, rest: &str) -> io::Result<()> {
        let (text, view) = (self.text(), self.view());
        let is_here = view.presence == Presence::Here;
        match (word, self.game()) {
            (Word::Menu, _) => self.mode = Mode::Done(None),
            (Word::Share, _) if !is_here && !view.routes.is_empty() => {
                self.say_all(view.invitation().map(|command| command.to_string()))?
            }
            (Word::Draw, Some(_)) => self.command(Command::Act(Act::Offer(Offer::Draw))),
            (Word::Rematch | Word::Restart, Some(_)) => self.command(Command::Act(Act::Rematch)),
            (Word::End, Some(_)) => {
                let drops_result = self.friend_game().is_warned;
                self.command(Command::End { drops_result });
            }
            (Word::Hint | Word::Values | Word::Review, Some(_)) => match view.game_for_coach() {
                Ok(game) if word == Word::Review => self.review(Reviewing::new(game))?,
                Ok(_) => self.obey_anywhere(word, rest)?,
                Err(illegal) => self.say(&text.illegal_act(illegal))?,
            },
            _ => self.obey_anywhere(word, rest)?,
        }
        Ok(())
    }
}
