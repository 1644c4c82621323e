//! Two programs joined by a simulated line, which can be slow, stall or drop. They keep their
//! series as the real ones do, on disks that can fail.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use super::super::guest::Guest;
use super::super::host::Host;
use super::super::outbox::Output;
use super::super::peer::Peer;
use super::super::{Channels, Command, Input, News, Notice, RemoteGame, Saving, View};
use crate::formats::journal::{self, Contact};
use crate::formats::record;
use crate::game::series::{IllegalAct, Series, Terms};
use crate::game::{Conditions, Game, Seats};
use crate::net::message::PeerMessage;
use crate::net::{ConnectionId, Hosting, Invitation, NetError, NetEvent, Plan, Resume};
use crate::rules::{GameKind, Mark};
use crate::store::simulated::SimulatedDisk;
use crate::store::{Journal, Journals, Volume};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
/// The code of the series that the two are playing.
const CODE: &str = "k7qa3xw9";

struct Program {
    peer: Box<dyn Peer>,
    channels: Channels,
    /// None where a screen holds it.
    front_end: Option<RemoteGame>,
}

pub struct Pair {
    pub terms: Terms,
    programs: [Option<Program>; 2],
    pub disks: [SimulatedDisk; 2],
    /// A frozen front end takes in no update.
    pub is_frozen: [bool; 2],
    /// On the way to each side, with the time of arrival; none is the end of the connection.
    in_flight: [VecDeque<(Instant, Option<PeerMessage>)>; 2],
    pub delay: Duration,
    pub is_stalled: bool,
    pub id: ConnectionId,
    /// The guest's call, until it is put through.
    call: Option<String>,
    pub now: Instant,
    pub news: [Vec<News>; 2],
    /// Every game that either screen has shown with a result.
    pub shown: Vec<Game>,
    /// How many of them the guest has been shown, on any of its machines.
    pub results_shown_to_guest: usize,
    pub notices: [Vec<Notice>; 2],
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
            results_shown_to_guest: 0,
            notices: Default::default(),
        }
    }

    pub fn plan(&self, side: usize) -> Plan {
        match side {
            HOST => Plan::hosting_again(self.terms, CODE),
            _ => Plan::Join(Invitation::new("192.168.1.5", CODE).unwrap()),
        }
    }

    /// Kills the side's program if it is running, and starts it from its files.
    pub fn start(&mut self, side: usize) {
        self.run(side, self.plan(side));
    }

    /// Runs `noughts host --new`.
    pub fn host_anew(&mut self) {
        let Plan::Host(plan) = self.plan(HOST) else {
            unreachable!()
        };
        let resume = Resume::Never;
        self.run(HOST, Plan::Host(Hosting { resume, ..plan }));
    }

    /// The guest's machine is let into a game of somebody else's, and leaves.
    pub fn visit_another_host(&mut self) {
        self.run(
            GUEST,
            Plan::Join(Invitation::new("192.168.1.9", "elsewhere").unwrap()),
        );
        let id = ConnectionId(u64::MAX);
        self.tell(GUEST, NetEvent::Connected(id, String::new()));
        for message in [PeerMessage::Game(self.terms), PeerMessage::Ready] {
            self.tell(GUEST, NetEvent::Heard(id, message));
        }
        self.quit(GUEST);
    }

    fn run(&mut self, side: usize, plan: Plan) {
        let (front_end, channels) = RemoteGame::new(plan);
        self.attach(side, channels);
        self.programs[side].as_mut().unwrap().front_end = Some(front_end);
        self.pump(side);
    }

    /// Starts the side's program for a screen.
    pub fn attach(&mut self, side: usize, channels: Channels) {
        self.kill(side);
        let disk = Box::new(self.disks[side].clone());
        let journals = Journals::on(disk, Some("".into()), channels.plan.role());
        let peer: Box<dyn Peer> = match &channels.plan {
            Plan::Host(plan) => {
                let code = if plan.resume == Resume::Never {
                    "new"
                } else {
                    CODE
                };
                let new = Contact {
                    address: "192.168.1.5:4747".into(),
                    code: code.into(),
                    ..Contact::default()
                };
                let route = Invitation::new(&new.address, code);
                let listen = |stored: Option<&Journal>| {
                    Ok(stored.map_or(new, |stored| stored.contact.clone()))
                };
                let mut host = Host::open(plan, journals, listen, self.now).unwrap();
                host.replica().set_routes(route.into_iter().collect());
                Box::new(host)
            }
            Plan::Join(invitation) => {
                Box::new(Guest::open(invitation, journals, self.now).unwrap())
            }
        };
        self.programs[side] = Some(Program {
            peer,
            channels,
            front_end: None,
        });
        self.pump(side);
    }

    fn texts(&self, side: usize, folder: &str) -> Vec<String> {
        let contents = self.disks[side].contents();
        let files = contents.files.iter();
        let inside = files.filter(|(path, _)| path.parent() == Some(Path::new(folder)));
        inside.map(|(_, file)| file.text.clone()).collect()
    }

    fn stored_in(&self, side: usize, folder: &str) -> Option<(Contact, Series)> {
        let read = |text: &String| journal::read_if_code_is(CODE, text).unwrap();
        self.texts(side, folder).iter().find_map(read)
    }

    /// The series as the side's disk has it, unless it has been ended there.
    pub fn stored(&self, side: usize) -> Option<(Contact, Series)> {
        self.stored_in(side, "friends")
    }

    pub fn store(&self, side: usize, text: &str) {
        let path = Path::new("friends/1.txt");
        self.disks[side].replace(path, text, true).unwrap();
    }

    /// The side's past games, oldest first.
    pub fn past_games(&self, side: usize) -> Vec<Game> {
        let read = |text: &String| record::read(text).unwrap();
        self.texts(side, "games").iter().map(read).collect()
    }

    /// Whether the side's past games have each result that has been shown, once, and no other.
    pub fn has_filed_results(&self, side: usize) -> bool {
        let written = |game: &Game| record::write(&unseated(game));
        let filed = self.past_games(side);
        let filed = filed.iter().filter(|game| game.is_over());
        let shown = self.shown.iter().filter(|game| !game.played().is_empty());
        filed.map(written).eq(shown.map(written))
    }

    /// So many more bytes fit on the side's disk, or any number.
    pub fn set_room(&self, side: usize, room: Option<usize>) {
        self.disks[side].contents().room = room;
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
        self.command(side, Command::Leave);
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
        while let Ok(Input::Command(command)) = program.channels.inputs.try_recv() {
            program.peer.obey(command);
            program.peer.keep_time(self.now, self.is_frozen[side]);
        }
        program.peer.replica().write_if_due();
        for output in program.peer.outbox().take() {
            match output {
                Output::Call(seat) => self.call = Some(seat),
                Output::Send(id, message) if id == self.id => self.send(1 - side, Some(message)),
                Output::HangUp(id) if id == self.id => self.send(1 - side, None),
                Output::Send(..) | Output::HangUp(_) => {}
            }
        }
        self.show(side);
    }

    fn show(&mut self, side: usize) {
        let program = self.programs[side].as_mut().unwrap();
        let updates = program.peer.replica().take_updates();
        let has_ended = updates.iter().any(|update| update.1 == Some(News::Ended));
        if !updates.is_empty() && !has_ended {
            self.assert_disk_holds_view(side);
        }
        let program = self.programs[side].as_mut().unwrap();
        for update in updates {
            if let Some(series) = &update.0.series {
                add_results(&mut self.shown, series);
                if side == GUEST {
                    let results = series.finished().count();
                    self.results_shown_to_guest = self.results_shown_to_guest.max(results);
                }
            }
            let notices = &mut self.notices[side];
            notices.extend(update.0.notice.filter(|new| notices.last() != Some(new)));
            let _ = program.channels.updates.send(update);
        }
        if let (Some(front_end), false) = (&mut program.front_end, self.is_frozen[side]) {
            self.news[side].extend(std::iter::from_fn(|| front_end.next_news(self.now)));
        }
        if has_ended {
            self.kill(side);
        }
    }

    /// The log on the screen is the one on the disk, and so is a waiting act that is said to be kept.
    fn assert_disk_holds_view(&self, side: usize) {
        let view = self.view(side);
        let stored = self
            .stored(side)
            .or_else(|| self.stored_in(side, "friends/ended"));
        match (
            view.series.as_ref().filter(|series| series.has_begun()),
            stored,
        ) {
            (None, _) => {}
            (Some(shown), Some((_, stored))) => {
                assert_eq!(shown.log(), stored.log());
                assert!(view.saving != Saving::Works || shown.waiting() == stored.waiting());
            }
            // A host that leaves with nothing at stake keeps only the past games.
            (Some(shown), None) => assert!(shown.log().is_empty() || !view.is_at_stake()),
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
        let is_hosted = self.is_running(HOST) && self.view(HOST).code == CODE;
        if !is_hosted || self.is_stalled {
            return false;
        }
        let Some(seat) = self.call.take() else {
            return false;
        };
        self.id.0 += 1;
        self.in_flight = Default::default();
        for side in [GUEST, HOST] {
            self.tell(side, NetEvent::Connected(self.id, seat.clone()));
        }
        true
    }

    /// Both sides notice that the line is dead, and what was on the way is lost.
    pub fn cut(&mut self) {
        for side in [HOST, GUEST] {
            let program = self.programs[side].as_mut();
            if let Some(id) = program.and_then(|program| program.peer.outbox().connection()) {
                self.tell(side, NetEvent::Ended(id, NetError::Dropped));
            }
        }
        self.in_flight = Default::default();
    }

    pub fn settle(&mut self) {
        self.pump(HOST);
        self.pump(GUEST);
        // While a disk is full, every call is answered and then fails.
        for _ in 0..3 {
            while self.deliver(HOST) || self.deliver(GUEST) {}
            self.connect();
        }
        while self.deliver(HOST) || self.deliver(GUEST) {}
    }

    pub fn front_end(&mut self, side: usize) -> &mut RemoteGame {
        let program = self.programs[side].as_mut().unwrap();
        program.front_end.as_mut().unwrap()
    }

    pub fn view(&self, side: usize) -> &View {
        self.programs[side].as_ref().unwrap().peer.view()
    }

    pub fn series(&self, side: usize) -> &Series {
        self.view(side).series.as_ref().unwrap()
    }

    pub fn command(&mut self, side: usize, command: Command) {
        self.front_end(side).command(command);
        self.pump(side);
    }

    /// Does an act, or answers `yes` or `no`.
    pub fn act(&mut self, side: usize, act: &str) -> Result<(), IllegalAct> {
        let (now, known) = (self.now, self.news[side].len());
        match act.parse() {
            Ok(act) => self.front_end(side).command(Command::Act(act)),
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
    pub fn agreed(&mut self) -> &Series {
        for program in self.programs.iter_mut().flatten() {
            program.peer.replica().write_now();
        }
        let [host, guest] = [HOST, GUEST].map(|side| self.series(side));
        assert_eq!((host.log(), &[][..]), (guest.log(), guest.waiting()));
        assert_eq!(unseated(host.game()), unseated(guest.game()));
        for side in [HOST, GUEST] {
            assert_eq!(&self.stored(side).unwrap().1, self.series(side));
            assert!(
                self.has_filed_results(side),
                "{:?}",
                self.texts(side, "games")
            );
        }
        let [own, friends] = [HOST, GUEST].map(|side| self.view(side).score());
        assert_eq!(
            (own.wins, own.draws, own.losses),
            (friends.losses, friends.draws, friends.wins)
        );
        host
    }
}
