//! A game with a friend in the plain mode. Typed lines and network events are taken as they come.

use std::io::{self, BufReader, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::words::{self, Word};
use super::{Plain, reading};
use crate::formats::lines::{self, InputLine};
use crate::game::series::{Act, Role, Series};
use crate::game::study::Study;
use crate::net::{Link, NetError, NetEvent, Plan};
use crate::rules::{Mark, notation};
use crate::session::{Presence, RemoteEvent, RemoteGame, Reviewing};
use crate::text::Controls;

/// How long leaving waits for the friend to confirm the end of a game.
const LAST_WORD: Duration = Duration::from_secs(2);

enum Event {
    /// A typed line; none at the end of the input.
    Typed(Option<InputLine>),
    NetEvent(NetEvent),
}

/// Returns why the network gave up, if it did.
pub fn run(plain: &mut Plain, plan: Plan) -> io::Result<Option<NetError>> {
    // Bounded, so that an endless input waits for its turn.
    let (sender, events) = mpsc::sync_channel(64);
    let event = sender.clone();
    let link = Link::new(plain.store.data_folder(), move |_, heard| {
        drop(event.send(Event::NetEvent(heard)))
    });
    if let Plan::Join(invitation) = &plan {
        plain.say(&plain.text().connecting(invitation.address()))?;
    }
    let mut game = Remote {
        plain,
        remote_game: RemoteGame::new(plan),
        events,
        link,
        keyboard: Some(sender),
        is_done: false,
        has_offered_claim: false,
    };
    let result = game.run();
    game.remote_game.leave();
    game.send_commands();
    result
}

struct Remote<'a, 'b> {
    plain: &'a mut Plain<'b>,
    remote_game: RemoteGame,
    /// This is dropped before the network, whose thread may be waiting to add to it.
    events: Receiver<Event>,
    link: Link,
    /// Taken when reading begins, which for a guest is once it is let in.
    keyboard: Option<SyncSender<Event>>,
    is_done: bool,
    has_offered_claim: bool,
}

impl Remote<'_, '_> {
    fn run(&mut self) -> io::Result<Option<NetError>> {
        while !self.is_done {
            self.send_commands();
            self.plain.output.flush()?;
            self.keep_time()?;
            let event = match self.remote_game.next_change() {
                Some(wake) => self
                    .events
                    .recv_timeout(wake.saturating_duration_since(Instant::now())),
                None => self.events.recv().map_err(RecvTimeoutError::from),
            };
            self.keep_time()?;
            match event {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Event::NetEvent(event)) => self.on_net_event(event)?,
                Ok(Event::Typed(Some(InputLine::Text(line)))) => {
                    self.obey(&notation::normalise(&line))?
                }
                Ok(Event::Typed(Some(InputLine::TooLong))) => {
                    self.plain
                        .say(&self.plain.text().plain_too_long(lines::MAX_LENGTH))?;
                }
                Ok(Event::Typed(None)) | Err(_) => self.is_done = true,
            }
            if let Presence::Failed(error) = self.remote_game.presence() {
                return Ok(Some(error));
            }
        }
        let deadline = Instant::now() + LAST_WORD;
        while self.remote_game.presence() == Presence::Here && self.remote_game.owes_the_ending() {
            self.send_commands();
            match self
                .events
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(Event::NetEvent(event)) => drop(self.remote_game.on_net_event(event)),
                Ok(Event::Typed(_)) if Instant::now() < deadline => {}
                _ => break,
            }
        }
        self.plain.output.flush().map(|()| None)
    }

    fn keep_time(&mut self) -> io::Result<()> {
        if self.remote_game.keep_time(Instant::now()) {
            self.send_commands();
            self.announce()?;
        }
        let can_claim = self.remote_game.can_claim();
        if can_claim && !self.has_offered_claim {
            self.plain.say(self.plain.text().claim_by_word())?;
        }
        self.has_offered_claim = can_claim;
        self.plain.output.flush()
    }

    fn send_commands(&mut self) {
        for command in self.remote_game.take_commands() {
            self.link.carry_out(command);
        }
    }

    fn start_reading(&mut self) -> io::Result<()> {
        let Some(events) = self.keyboard.take() else {
            return Ok(());
        };
        let read = move || {
            let mut input = BufReader::new(io::stdin());
            loop {
                let line = lines::read(&mut input).unwrap_or(None);
                let is_last = line.is_none();
                if events.send(Event::Typed(line)).is_err() || is_last {
                    return;
                }
            }
        };
        std::thread::Builder::new()
            .name("input".into())
            .spawn(read)
            .map(drop)
    }

    fn on_net_event(&mut self, event: NetEvent) -> io::Result<()> {
        let event = self.remote_game.on_net_event(event);
        self.plain.remote_kind = self.remote_game.terms().map(|terms| terms.kind);
        let text = self.plain.text();
        // A pipe gets only text.
        if self.remote_game.take_bell() && self.plain.settings.bell && io::stdout().is_terminal() {
            write!(self.plain.output, "\x07")?;
        }
        match event {
            Some(RemoteEvent::Invitations) if self.remote_game.presence() == Presence::Here => {
                Ok(())
            }
            Some(RemoteEvent::Invitations) => self.invite(),
            Some(RemoteEvent::Differed) => self
                .plain
                .say_all(text.comparison_of_logs(&self.remote_game).map(String::from)),
            None | Some(RemoteEvent::Presence(Presence::Failed(_))) => Ok(()),
            Some(RemoteEvent::Problem(problem)) => {
                self.plain.warn(&problem);
                Ok(())
            }
            Some(RemoteEvent::Opened) if self.remote_game.plan().role() == Role::Guest => Ok(()),
            Some(RemoteEvent::Opened) => {
                self.invite()?;
                self.start_reading()
            }
            Some(RemoteEvent::Presence(Presence::Here)) => {
                self.plain.say(text.friend_is_here())?;
                self.plain
                    .say_all(text.comparison_of_logs(&self.remote_game).map(String::from))?;
                self.introduce()?;
                self.start_reading()
            }
            Some(RemoteEvent::Presence(_)) => {
                self.plain.say_all(text.absence(&self.remote_game))?;
                self.start_reading()
            }
            Some(RemoteEvent::Friend(act)) => self.tell(act, false),
        }
    }

    fn invite(&mut self) -> io::Result<()> {
        let text = self.plain.text();
        let invitations = self.remote_game.invitations();
        self.plain.say(text.send_this())?;
        self.plain
            .say_all(invitations.first().map(ToString::to_string))?;
        self.plain
            .say_all(text.reaching_the_host(&self.remote_game))?;
        self.plain.say(text.waiting_for_friend())
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Some(series) = self.remote_game.series() else {
            return Ok(());
        };
        let text = self.plain.text();
        self.plain.say(&text.game_name(series.game().kind()))?;
        self.plain.say(&text.aim_of(series))?;
        self.plain.say_all(
            self.remote_game
                .awaits_first_moves()
                .then(|| text.clocks_wait().into()),
        )?;
        self.plain.say_all(text.latest(series))?;
        self.plain.introduce_large_board(series.game().position())?;
        self.plain.show_small_board(series.game().position())?;
        self.announce()
    }

    /// Says what an act has changed.
    fn tell(&mut self, act: Act, is_own: bool) -> io::Result<()> {
        let Some(series) = self.remote_game.series() else {
            return Ok(());
        };
        let text = self.plain.text();
        let game = series.game();
        if !is_own {
            self.plain.say_all(text.act_of_friend(act, game))?;
        }
        let is_large = reading::is_large(game.position());
        match act {
            Act::Rematch if !game.is_over() => return self.introduce(),
            Act::Rematch => {
                return self
                    .plain
                    .say_all(text.open_request(series, Controls::Words));
            }
            Act::Move(cell) if is_large && is_own => {
                self.plain
                    .say(&text.plain_move(game.mover(game.played().len() - 1), cell))?;
            }
            Act::Accept if game.is_over() => {}
            Act::Accept if is_large => self.plain.say(&text.plain_back_to(game.played().len()))?,
            Act::Move(_) | Act::Accept => self.plain.show_small_board(game.position())?,
            Act::Decide(_) => self.plain.say_all(text.sides(game, Mark::X))?,
            Act::Spent(_) if !game.is_over() => return Ok(()),
            Act::Resign
            | Act::TakeBack
            | Act::Decline
            | Act::Spent(_)
            | Act::Claim
            | Act::Draw
            | Act::Gone => {}
        }
        if matches!(act, Act::Move(_)) {
            self.plain
                .say_all(text.board_closed(game, game.played().len() - 1))?;
        }
        self.announce()
    }

    /// The result, an open request, or else whose turn it is.
    fn announce(&mut self) -> io::Result<()> {
        let Some(series) = self.remote_game.series() else {
            return Ok(());
        };
        let text = self.plain.text();
        let game = series.game();
        let request = text.open_request(series, Controls::Words);
        let lines = if game.is_over() {
            vec![
                Some(text.status(game)),
                text.ending_with_friend(series),
                Some(text.score_with_friend(&self.remote_game)),
                request,
                Some(text.plain_after_game().into()),
            ]
        } else if request.is_some() {
            vec![request]
        } else if game.is_human(game.turn()) {
            super::prompt(game, self.remote_game.uncharged(), text)
        } else {
            vec![Some(text.status(game))]
        };
        self.plain.say_all(lines.into_iter().flatten())
    }

    fn obey(&mut self, line: &str) -> io::Result<()> {
        let text = self.plain.text();
        let word = Word::parse(line);
        let game = self.remote_game.series().map(Series::game);
        let act = match (word, game) {
            (Some((Word::Quit | Word::Menu, _)), _) => {
                self.is_done = true;
                return Ok(());
            }
            (Some((Word::Help, _)), _) => {
                self.plain
                    .say_all(self.remote_game.terms().map(|terms| text.rules(terms.kind)))?;
                return self.plain.say(text.plain_friend_help());
            }
            (_, None) => return self.plain.say(text.no_friend()),
            (Some((Word::Undo, _)), _) => Act::TakeBack,
            (Some((Word::Resign, _)), _) => Act::Resign,
            (Some((Word::Draw, _)), _) => Act::Draw,
            (Some((Word::Claim, _)), _) => Act::Gone,
            (Some((Word::Take, name)), _) => match words::decision(name) {
                Some(decision) => Act::Decide(decision),
                None => return self.plain.say(text.no_such_choice()),
            },
            (Some((Word::Rematch | Word::Restart, _)), _) => Act::Rematch,
            (Some((Word::Save, _)), Some(game)) => return self.plain.export(Study::of(game)),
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
            (None, Some(game)) if words::is_yes(line) && game.is_over() => Act::Rematch,
            _ if words::is_yes(line) => Act::Accept,
            _ if words::is_no(line) => Act::Decline,
            (None, Some(game)) => match self.plain.cell(line, game.position()) {
                Ok(cell) => Act::Move(cell),
                Err(complaint) => return self.plain.say(&complaint),
            },
        };
        match self.remote_game.act(act) {
            Ok(()) => self.tell(act, true),
            Err(illegal) => self.plain.say(&text.illegal_act(illegal)),
        }
    }
}
