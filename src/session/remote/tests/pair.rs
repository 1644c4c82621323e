//! Two programs joined by a simulated line, which can be slow, stall or drop, with simulated files.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::super::peer::{Output, Peer};
use super::super::{Channels, Input, News, Notice, Order, RemoteGame, View};
use crate::formats::journal::{self, Contact};
use crate::game::series::{IllegalAct, Role, Series, Terms};
use crate::game::{Conditions, Game, Seats};
use crate::net::message::{Hello, PeerMessage};
use crate::net::{ConnectionId, Invitation, NetError, NetEvent, Plan};
use crate::rules::{GameKind, Mark};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

#[derive(Clone, Default)]
pub struct Disk {
    pub journal: Option<String>,
    /// How much of it a power cut cannot touch.
    pub flushed: usize,
    /// The finished games, as if both players had sat at one keyboard.
    pub past_games: Vec<Game>,
    pub set_aside: Vec<Game>,
}

struct Program {
    peer: Peer,
    channels: Channels,
    /// None where a screen holds it.
    front_end: Option<RemoteGame>,
    /// What its file holds.
    kept: Option<(Contact, Series)>,
}

pub struct Pair {
    pub terms: Terms,
    programs: [Option<Program>; 2],
    pub disks: [Disk; 2],
    /// A frozen front end takes in no update.
    pub is_frozen: [bool; 2],
    /// On the way to each side, with the time of arrival; none is the end of the connection.
    in_flight: [VecDeque<(Instant, Option<PeerMessage>)>; 2],
    pub delay: Duration,
    pub is_stalled: bool,
    pub id: ConnectionId,
    /// The guest's call, until it is put through.
    call: Option<Hello>,
    pub now: Instant,
    pub news: [Vec<News>; 2],
    /// Every game that either screen has shown with a result.
    pub shown: Vec<Game>,
    pub notices: [Vec<Notice>; 2],
    machines: usize,
}

fn unseated(game: &Game) -> Game {
    let mut game = game.clone();
    game.seats = Seats::TwoPlayers;
    game
}

/// Adds the series' results to those known, none of which it may contradict.
#[track_caller]
fn add_results(known: &mut Vec<Game>, series: &Series) {
    for (round, game) in series.finished().enumerate() {
        match known.get(round) {
            Some(earlier) => assert_eq!(*earlier, unseated(game), "a result has changed"),
            None => known.push(unseated(game)),
        }
    }
}

impl Pair {
    pub fn new(kind: GameKind) -> Self {
        Self::under(kind, Conditions::default())
    }

    pub fn under(kind: GameKind, conditions: Conditions) -> Self {
        let mut pair = Self::apart(kind, conditions);
        pair.start(HOST);
        pair.start(GUEST);
        pair.settle();
        pair
    }

    /// Neither program is running yet.
    pub fn apart(kind: GameKind, conditions: Conditions) -> Self {
        Self {
            terms: Terms {
                kind,
                conditions,
                host_mark: Mark::X,
            },
            programs: [None, None],
            disks: Default::default(),
            is_frozen: [false; 2],
            in_flight: Default::default(),
            delay: Duration::ZERO,
            is_stalled: false,
            id: ConnectionId(0),
            call: None,
            now: Instant::now(),
            news: Default::default(),
            shown: Vec::new(),
            notices: Default::default(),
            machines: 0,
        }
    }

    pub fn plan(&self, side: usize) -> Plan {
        match side {
            HOST => Plan::hosting_again(self.terms),
            _ => Plan::Join(Invitation::new("192.168.1.5", "k7qa3xw9").unwrap()),
        }
    }

    /// Kills the side's program if it is running, and starts it from its files.
    pub fn start(&mut self, side: usize) {
        let (front_end, channels) = RemoteGame::new(self.plan(side));
        self.attach(side, channels);
        self.programs[side].as_mut().unwrap().front_end = Some(front_end);
        self.pump(side);
    }

    /// Starts the side's program for a screen.
    pub fn attach(&mut self, side: usize, channels: Channels) {
        self.kill(side);
        self.machines += 1;
        let (contact, series) = match self.stored(side) {
            Some((contact, series)) => (contact, Some(series)),
            None => (
                Contact {
                    address: "192.168.1.5:4747".into(),
                    code: "k7qa3xw9".into(),
                    seat: (side == GUEST).then(|| format!("machine{}", self.machines)),
                    via: None,
                },
                (side == HOST).then(|| Series::new(self.terms, Role::Host)),
            ),
        };
        let route = Invitation::new(&contact.address, &contact.code);
        let mut peer = Peer::new(self.plan(side), contact, series);
        if side == HOST {
            peer.set_routes(route.into_iter().collect());
        }
        self.programs[side] = Some(Program {
            peer,
            channels,
            front_end: None,
            kept: None,
        });
        self.pump(side);
    }

    pub fn stored(&self, side: usize) -> Option<(Contact, Series)> {
        Some(journal::read(self.disks[side].journal.as_ref()?).unwrap())
    }

    pub fn is_running(&self, side: usize) -> bool {
        self.programs[side].is_some()
    }

    /// What it has sent still arrives.
    pub fn kill(&mut self, side: usize) {
        if self.programs[side].take().is_some() {
            self.in_flight[side].clear();
            self.send(1 - side, None);
            self.is_frozen[side] = false;
            self.call.take_if(|_| side == GUEST);
        }
    }

    pub fn quit(&mut self, side: usize) {
        self.order(side, Order::Leave);
        self.kill(side);
    }

    fn send(&mut self, to: usize, message: Option<PeerMessage>) {
        let line = message.map(|message| PeerMessage::parse(&message.to_string()).unwrap());
        self.in_flight[to].push_back((self.now + self.delay, line));
    }

    /// Lets the side's program do all that it has been asked.
    pub fn pump(&mut self, side: usize) {
        let Some(program) = &mut self.programs[side] else {
            return;
        };
        program.peer.keep_time(self.now, self.is_frozen[side]);
        while let Ok(Input::Order(order)) = program.channels.inputs.try_recv() {
            program.peer.obey(order);
            program.peer.keep_time(self.now, self.is_frozen[side]);
        }
        for output in std::mem::take(&mut program.peer.outputs) {
            self.carry_out(side, output);
        }
        let program = self.programs[side].as_mut().unwrap();
        if let Some(front_end) = program.front_end.as_mut().filter(|_| !self.is_frozen[side]) {
            self.news[side].extend(std::iter::from_fn(|| front_end.next_news(self.now)));
        }
    }

    fn carry_out(&mut self, side: usize, output: Output) {
        let (program, disk) = (self.programs[side].as_mut().unwrap(), &mut self.disks[side]);
        match output {
            Output::Keep(contact, series) => {
                let before = program.kept.as_ref();
                let added = before.and_then(|(old_contact, old)| {
                    let added = journal::addition((old_contact, old), (&contact, &series))?;
                    Some((added, old.finished().count() < series.finished().count()))
                });
                let (text, is_flushed) = match (added, disk.journal.take()) {
                    (Some((added, has_result)), Some(text)) => (text + &added, has_result),
                    _ => (journal::write(&contact, &series), true),
                };
                disk.flushed = if is_flushed { text.len() } else { disk.flushed };
                disk.journal = Some(text);
                add_results(&mut disk.past_games, &series);
                program.kept = Some((contact, *series));
            }
            Output::SetAside => {
                let game = self.stored(side).unwrap().1.game().clone();
                self.disks[side].set_aside.push(game);
            }
            Output::Retire => disk.journal = None,
            Output::Call(hello) => self.call = Some(hello),
            Output::Send(id, message) if id == self.id => self.send(1 - side, Some(message)),
            Output::HangUp(id) if id == self.id => self.send(1 - side, None),
            Output::Send(..) | Output::HangUp(_) => {}
            Output::Show(update) => {
                if let Some(series) = &update.0.series {
                    add_results(&mut self.shown, series);
                }
                let notices = &mut self.notices[side];
                notices.extend(update.0.notice.filter(|new| notices.last() != Some(new)));
                let _ = program.channels.updates.send(update);
            }
        }
    }

    pub fn tell(&mut self, side: usize, event: NetEvent) {
        self.pump(side);
        if let Some(program) = &mut self.programs[side] {
            program.peer.on_net_event(event);
        }
        self.pump(side);
    }

    /// Returns whether anything had arrived.
    pub fn deliver(&mut self, side: usize) -> bool {
        let has_arrived = self.in_flight[side]
            .front()
            .is_some_and(|(due, _)| *due <= self.now);
        if self.is_stalled || !has_arrived {
            return false;
        }
        let event = match self.in_flight[side].pop_front().unwrap().1 {
            Some(message) => NetEvent::Heard(self.id, message),
            None => NetEvent::Ended(self.id, NetError::Dropped),
        };
        self.tell(side, event);
        true
    }

    /// Puts the guest's call through, whether or not the host has noticed the end of the last.
    pub fn connect(&mut self) -> bool {
        let can_connect = self.is_running(HOST) && !self.is_stalled;
        let Some(hello) = self.call.take_if(|_| can_connect) else {
            return false;
        };
        self.id.0 += 1;
        self.in_flight = Default::default();
        for side in [GUEST, HOST] {
            self.tell(side, NetEvent::Connected(self.id, hello.clone()));
        }
        true
    }

    /// Both sides notice that the line is dead, and what was on the way is lost.
    pub fn cut(&mut self) {
        for side in [HOST, GUEST] {
            let program = self.programs[side].as_ref();
            if let Some(id) = program.and_then(|program| program.peer.connection) {
                self.tell(side, NetEvent::Ended(id, NetError::Dropped));
            }
        }
        self.in_flight = Default::default();
    }

    pub fn settle(&mut self) {
        self.pump(HOST);
        self.pump(GUEST);
        while self.deliver(HOST) || self.deliver(GUEST) || self.connect() {}
    }

    pub fn front_end(&mut self, side: usize) -> &mut RemoteGame {
        let program = self.programs[side].as_mut().unwrap();
        program.front_end.as_mut().unwrap()
    }

    pub fn view(&self, side: usize) -> &View {
        &self.programs[side].as_ref().unwrap().peer.view
    }

    pub fn series(&self, side: usize) -> &Series {
        self.view(side).series.as_ref().unwrap()
    }

    pub fn order(&mut self, side: usize, order: Order) {
        self.front_end(side).order(order);
        self.pump(side);
    }

    /// Does an act, or answers `yes` or `no`.
    pub fn act(&mut self, side: usize, act: &str) -> Result<(), IllegalAct> {
        let (now, known) = (self.now, self.news[side].len());
        match act.parse() {
            Ok(act) => self.front_end(side).order(Order::Act(act)),
            Err(_) => self.front_end(side).answer(act == "yes", now)?,
        }
        self.pump(side);
        match self.news[side][known..] {
            [.., News::Refused(illegal)] => Err(illegal),
            _ => Ok(()),
        }
    }

    pub fn wait(&mut self, seconds: u32) {
        self.settle();
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            self.settle();
        }
    }

    pub fn play(script: &str) -> Self {
        let mut pair = Self::new(GameKind::CLASSIC);
        pair.go_on(script);
        pair
    }

    /// `h:a1` is an act of the host's, and `|` lets all that is on the way arrive.
    #[track_caller]
    pub fn go_on(&mut self, script: &str) {
        for step in script.split(' ').chain(["|"]) {
            match step.split_once(':') {
                Some((side, act)) => self.act(usize::from(side == "g"), act).unwrap(),
                None => self.settle(),
            }
        }
    }

    /// The host's series, once the screens, the files and the past games of both say the same.
    #[track_caller]
    pub fn agreed(&self) -> &Series {
        let [host, guest] = [HOST, GUEST].map(|side| self.series(side));
        assert_eq!((host.log(), &[][..]), (guest.log(), guest.waiting()));
        assert_eq!(unseated(host.game()), unseated(guest.game()));
        for side in [HOST, GUEST] {
            assert_eq!(&self.stored(side).unwrap().1, self.series(side));
            assert_eq!(self.disks[side].past_games, self.shown);
        }
        let [own, friends] = [HOST, GUEST].map(|side| self.view(side).score());
        assert_eq!(
            (own.wins, own.draws, own.losses),
            (friends.losses, friends.draws, friends.wins)
        );
        host
    }
}
