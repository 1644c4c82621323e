//! A game with a friend in the plain mode. Typed lines and network events are taken as they come.

use std::io::{self, BufReader, IsTerminal};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use super::words::{self, Word};
use super::{Plain, reading};
use crate::formats::lines::{self, InputLine};
use crate::game::series::{Act, LogEntry, Offer, Series};
use crate::net::{NetError, Plan};
use crate::rules::{Mark, notation};
use crate::session::Reviewing;
use crate::session::remote::{Link, News, Notice, Order, Presence, RemoteGame};
use crate::text::Controls;

/// How long the next line waits for the last to have its effect.
const PATIENCE: Duration = Duration::from_secs(2);

/// A typed line; none at the end of the input.
type Typed = Option<InputLine>;

/// Returns why the network gave up, if it did.
pub fn run(plain: &mut Plain, plan: Plan) -> io::Result<Option<NetError>> {
    // Bounded, so that an endless input waits for its turn.
    let (keyboard, typed) = mpsc::sync_channel(64);
    let player = std::thread::current();
    let mut link = Link::new(plain.store.data_folder(), move || player.unpark());
    if let Plan::Join(invitation) = &plan {
        plain.say(&plain.text().connecting(invitation.address()))?;
    }
    let (remote_game, channels) = RemoteGame::new(plan);
    link.open(channels)?;
    let mut game = Remote {
        plain,
        remote_game,
        typed,
        keyboard: Some(keyboard),
        busy_until: None,
        notice: None,
        absence: Vec::new(),
        is_done: false,
    };
    game.run()
}

struct Remote<'a, 'b> {
    plain: &'a mut Plain<'b>,
    remote_game: RemoteGame,
    typed: Receiver<Typed>,
    /// Taken when reading begins, which for a guest is once it is let in.
    keyboard: Option<SyncSender<Typed>>,
    /// Set while the last line has yet to have its effect.
    busy_until: Option<Instant>,
    /// What was last read out, so that it is not repeated.
    notice: Option<Notice>,
    absence: Vec<String>,
    is_done: bool,
}

impl Remote<'_, '_> {
    fn run(&mut self) -> io::Result<Option<NetError>> {
        while !self.is_done {
            self.take_news()?;
            if let Presence::Failed(error) = self.remote_game.view().presence {
                return Ok(Some(error));
            }
            self.plain.output.flush()?;
            if let Some(deadline) = self.busy_until {
                let left = deadline.saturating_duration_since(Instant::now());
                if self.remote_game.is_busy() && !left.is_zero() {
                    std::thread::park_timeout(left);
                } else {
                    self.busy_until = None;
                    let waiting = self.plain.text().waiting_act(self.remote_game.view());
                    self.plain.say_all(waiting)?;
                }
                continue;
            }
            match self.typed.try_recv() {
                Ok(Some(InputLine::Text(line))) => self.obey(&notation::normalise(&line))?,
                Ok(Some(InputLine::TooLong)) => {
                    self.plain
                        .say(&self.plain.text().plain_too_long(lines::MAX_LENGTH))?;
                }
                Ok(None) => self.is_done = true,
                Err(_) => std::thread::park(),
            }
        }
        self.plain.output.flush().map(|()| None)
    }

    fn start_reading(&mut self) -> io::Result<()> {
        let Some(keyboard) = self.keyboard.take() else {
            return Ok(());
        };
        // A game that is taken up again can be played before the friend is back.
        if self.remote_game.view().presence != Presence::Here {
            self.introduce()?;
        }
        let player = std::thread::current();
        let read = move || {
            let mut input = BufReader::new(io::stdin());
            loop {
                let line = lines::read(&mut input).unwrap_or(None);
                let is_last = line.is_none();
                let sent = keyboard.send(line);
                player.unpark();
                if sent.is_err() || is_last {
                    return;
                }
            }
        };
        std::thread::Builder::new()
            .name("input".into())
            .spawn(read)
            .map(drop)
    }

    fn take_news(&mut self) -> io::Result<()> {
        loop {
            let news = self.remote_game.next_news(Instant::now());
            let view = self.remote_game.view();
            self.plain.remote_kind = view.kind();
            if std::mem::replace(&mut self.notice, view.notice) != view.notice {
                self.plain.say_all(self.plain.text().notice(view))?;
            }
            let Some(news) = news else { return Ok(()) };
            // A pipe gets only text.
            let can_ring = self.plain.settings.bell && io::stdout().is_terminal();
            if self.remote_game.take_bell() && can_ring {
                write!(self.plain.output, "\x07")?;
            }
            self.report(news)?;
        }
    }

    fn report(&mut self, news: News) -> io::Result<()> {
        let (text, view) = (self.plain.text(), self.remote_game.view());
        match news {
            News::Invitations => {
                self.plain.say(text.send_this())?;
                self.plain
                    .say_all(view.invitation().map(|command| command.to_string()))?;
                self.plain.say_all(text.reaching_the_host(view))?;
                self.plain.say(text.waiting_for_friend())?;
                self.start_reading()
            }
            News::Presence(Presence::Failed(_)) => Ok(()),
            News::Presence(Presence::Knocking) => self.plain.say(text.knocking()),
            News::Presence(Presence::Here) => {
                self.absence.clear();
                self.plain.say(text.friend_is_here())?;
                self.introduce()?;
                self.busy_until = Some(Instant::now() + PATIENCE);
                self.start_reading()
            }
            News::Presence(_) => {
                let absence = text.absence(view);
                if std::mem::replace(&mut self.absence, absence) != self.absence {
                    self.plain.say_all(self.absence.clone())?;
                    self.busy_until = Some(Instant::now());
                }
                self.start_reading()
            }
            News::Knock => self.plain.say_all(text.open_request(view, Controls::Words)),
            News::Did(entry) => self.tell(entry),
            News::Refused(illegal) => self.plain.say(&text.illegal_act(illegal)),
            News::Problem(problem) => {
                self.plain.warn(&problem);
                Ok(())
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Some(series) = self.remote_game.view().board() else {
            return Ok(());
        };
        let text = self.plain.text();
        self.plain.say(&text.game_name(series.game().kind()))?;
        self.plain.say(&text.aim_of(series))?;
        self.plain
            .say_all(series.clocks_wait().then(|| text.clocks_wait().into()))?;
        self.plain.say_all(text.latest(series))?;
        self.plain.introduce_large_board(series.game().position())?;
        self.plain.show_small_board(series.game().position())?;
        self.announce()
    }

    /// Says what an act has changed.
    fn tell(&mut self, (by, act): LogEntry) -> io::Result<()> {
        let (text, view) = (self.plain.text(), self.remote_game.view());
        let Some(game) = view.board().map(Series::game) else {
            return Ok(());
        };
        let is_own = by == view.plan.role();
        if !is_own {
            self.plain.say_all(text.act_of_friend(act, game))?;
        }
        let is_large = reading::is_large(game.position());
        match act {
            Act::Rematch if !game.is_over() => return self.introduce(),
            Act::Rematch => return self.plain.say_all(text.open_request(view, Controls::Words)),
            Act::Move(cell) if is_large && is_own => {
                self.plain
                    .say(&text.plain_move(game.mover(game.played().len() - 1), cell))?;
            }
            Act::Agree(_) | Act::Accept if game.is_over() => {}
            Act::Agree(_) | Act::Accept if is_large => {
                self.plain.say(&text.plain_back_to(game.played().len()))?
            }
            Act::Move(_) | Act::Agree(_) | Act::Accept => {
                self.plain.show_small_board(game.position())?
            }
            Act::Decide(_) => self.plain.say_all(text.sides(game, Mark::X))?,
            Act::Resign | Act::Offer(_) | Act::Decline | Act::Spent(_) | Act::Claim | Act::Gone => {
            }
        }
        if matches!(act, Act::Move(_)) {
            self.plain
                .say_all(text.board_closed(game, game.played().len() - 1))?;
        }
        self.announce()
    }

    /// The result, an open request, or else whose turn it is.
    fn announce(&mut self) -> io::Result<()> {
        let (text, view) = (self.plain.text(), self.remote_game.view());
        let Some(series) = view.board().filter(|_| view.waiting_act().is_none()) else {
            return Ok(());
        };
        let game = series.game();
        let request = text.open_request(view, Controls::Words);
        let lines = if game.is_over() {
            let choices = match view.presence {
                Presence::Here => text.plain_after_game(),
                _ => text.plain_after_friend(),
            };
            vec![
                Some(text.status(game)),
                text.ending_with_friend(series),
                Some(text.score_with_friend(view)),
                request,
                Some(choices.into()),
            ]
        } else if request.is_some() {
            vec![request]
        } else if game.is_human(game.turn()) {
            super::prompt(game, view.used, text)
        } else {
            vec![Some(text.status(game))]
        };
        self.plain.say_all(lines.into_iter().flatten())
    }

    fn answer(&mut self, is_yes: bool) -> io::Result<()> {
        self.busy_until = Some(Instant::now() + PATIENCE);
        let Err(illegal) = self.remote_game.answer(is_yes, Instant::now()) else {
            return Ok(());
        };
        let text = self.plain.text();
        self.plain.say(&text.illegal_act(illegal))?;
        let request = text.open_request(self.remote_game.view(), Controls::Words);
        self.plain.say_all(request)
    }

    fn obey(&mut self, line: &str) -> io::Result<()> {
        let (text, view) = (self.plain.text(), self.remote_game.view());
        let word = Word::parse(line);
        let game = view.board().map(Series::game);
        let act = match (word, game) {
            (Some((Word::Quit | Word::Menu, _)), _) => {
                self.is_done = true;
                return Ok(());
            }
            (Some((Word::Help, _)), _) => {
                self.plain
                    .say_all(view.kind().map(|kind| text.rules(kind)))?;
                return self.plain.say(text.plain_friend_help());
            }
            (None, Some(game)) if words::is_yes(line) && game.is_over() && view.knock.is_none() => {
                Act::Rematch
            }
            _ if words::is_yes(line) || words::is_no(line) => {
                return self.answer(words::is_yes(line));
            }
            (Some((Word::Share, _)), _)
                if view.presence != Presence::Here && !view.routes.is_empty() =>
            {
                return self
                    .plain
                    .say_all(view.invitation().map(|command| command.to_string()));
            }
            (_, None) => return self.plain.say(text.no_friend()),
            (Some((Word::Undo, _)), _) => Act::Offer(Offer::TakeBack),
            (Some((Word::Resign, _)), _) => Act::Resign,
            (Some((Word::Draw, _)), _) => Act::Offer(Offer::Draw),
            (Some((Word::End, _)), _) if view.presence == Presence::Here => {
                return self.plain.say(text.cannot_end());
            }
            (Some((Word::End, _)), _) => {
                self.remote_game.order(Order::End);
                self.is_done = true;
                return self.plain.say(text.game_ended());
            }
            (Some((Word::Take, name)), _) => match words::decision(name) {
                Some(decision) => Act::Decide(decision),
                None => return self.plain.say(text.no_such_choice()),
            },
            (Some((Word::Rematch | Word::Restart, _)), _) => Act::Rematch,
            (Some((Word::Save, _)), Some(game)) => return self.plain.export(game),
            (Some((Word::Share, _)), Some(game)) => return self.plain.say_all(text.sharing(game)),
            (Some((word @ (Word::Board | Word::Row | Word::Marks), rest)), Some(game)) => {
                return self.plain.read_position(game.position(), word, rest);
            }
            (Some((Word::Review, _)), Some(game)) if game.is_over() => {
                return self.plain.review(Reviewing::new(game));
            }
            (Some((Word::Hint | Word::Values | Word::Review, _)), Some(game))
                if !game.is_over() =>
            {
                return self.plain.say(text.coach_is_silent());
            }
            (Some(_), _) => return self.plain.say(text.not_with_a_friend()),
            (None, Some(game)) => match self.plain.cell(line, game.position()) {
                Ok(cell) => Act::Move(cell),
                Err(complaint) => return self.plain.say(&complaint),
            },
        };
        self.remote_game.order(Order::Act(act));
        self.busy_until = Some(Instant::now() + PATIENCE);
        Ok(())
    }
}
