//! Two remote games joined by a simulated line, on which messages wait and can be lost.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::formats::journal::{self, Contact};
use crate::game::Conditions;
use crate::game::series::{Act, IllegalAct, Role, Series, Terms};
use crate::net::message::{PeerMessage, ProtocolError, Welcome};
use crate::net::{ConnectionId, Invitation, NetCommand, NetError, NetEvent, Plan};
use crate::rules::{GameKind, Mark};
use crate::session::{RemoteEvent, RemoteGame};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub struct Pair {
    pub terms: Terms,
    pub sides: [RemoteGame; 2],
    /// Each side's series as it would be read from its file.
    pub stored: [Option<Series>; 2],
    /// On the way to each side.
    pub in_flight: [VecDeque<PeerMessage>; 2],
    pub id: ConnectionId,
    pub breaches: Vec<ProtocolError>,
    /// The series that the guest has filed because they gave way.
    pub set_aside: Vec<Series>,
    /// How often the host has been told of that.
    pub notices: usize,
}

fn remote_game(side: usize, terms: Terms) -> RemoteGame {
    RemoteGame::new(match side {
        HOST => Plan::hosting_again(terms),
        _ => Plan::Join(Invitation::new("127.0.0.1", "code").unwrap()),
    })
}

impl Pair {
    pub fn new(kind: GameKind) -> Self {
        Self::under(kind, Conditions::default())
    }

    pub fn under(kind: GameKind, conditions: Conditions) -> Self {
        let terms = Terms {
            kind,
            conditions,
            host_mark: Mark::X,
        };
        let mut pair = Self {
            terms,
            sides: [HOST, GUEST].map(|side| remote_game(side, terms)),
            stored: [Some(Series::new(terms, Role::Host)), None],
            in_flight: Default::default(),
            id: ConnectionId(0),
            breaches: Vec::new(),
            set_aside: Vec::new(),
            notices: 0,
        };
        pair.restart(HOST);
        pair.settle();
        pair
    }

    pub fn on_net_event(&mut self, side: usize, event: NetEvent) {
        self.notices +=
            usize::from(self.sides[side].on_net_event(event) == Some(RemoteEvent::Differed));
        self.collect(side);
    }

    pub fn collect(&mut self, side: usize) {
        for command in self.sides[side].take_commands() {
            match command {
                NetCommand::Send(_, message) => self.in_flight[1 - side].push_back(message),
                NetCommand::HangUp(_, violation) => self.breaches.push(violation),
                NetCommand::Keep(series) => self.stored[side] = Some(*series),
                NetCommand::SetAside => self.set_aside.extend(self.stored[side].take()),
                NetCommand::Open(_) | NetCommand::Leave { .. } => {}
            }
        }
    }

    /// Puts a side's series through its file, less so many of the bytes of its acts.
    pub fn lose_bytes(&mut self, side: usize, lost: usize) {
        let contact = Contact {
            address: "a:1".into(),
            code: "c".into(),
            seat: String::new(),
        };
        if let Some(series) = &mut self.stored[side] {
            let text = journal::write(&contact, series);
            let lost = lost.min(journal::write_entries(series.log()).len());
            *series = journal::read(&text[..text.len() - lost]).unwrap().1;
        }
    }

    /// Only the whole lines among the first so many bytes on the way arrive.
    pub fn cut_after(&mut self, side: usize, mut bytes: usize) {
        while let Some(line) = self.in_flight[side]
            .front()
            .map(|message| format!("{message}\n"))
            && line.len() <= bytes
        {
            bytes -= line.len();
            self.deliver(side);
        }
        self.reconnect();
    }

    pub fn reconnect(&mut self) {
        self.in_flight = Default::default();
        self.id.0 += 1;
        for side in [HOST, GUEST] {
            self.on_net_event(side, NetEvent::Down(NetError::Dropped));
            self.on_net_event(
                side,
                NetEvent::Connected(
                    self.id,
                    Welcome {
                        terms: self.terms,
                        is_extended: true,
                    },
                ),
            );
        }
    }

    pub fn restart(&mut self, side: usize) {
        self.sides[side] = remote_game(side, self.terms);
        if let Some(series) = self.stored[side].clone() {
            self.on_net_event(side, NetEvent::Opened(Box::new(series), Vec::new()));
        }
        self.reconnect();
    }

    pub fn deliver(&mut self, side: usize) -> bool {
        let message = self.in_flight[side].pop_front();
        message
            .map(|message| PeerMessage::parse(&message.to_string()).unwrap())
            .map(|message| self.on_net_event(side, NetEvent::Heard(self.id, message)))
            .is_some()
    }

    pub fn settle(&mut self) {
        while self.deliver(HOST) || self.deliver(GUEST) {}
    }

    pub fn act(&mut self, side: usize, act: &str) -> Result<(), IllegalAct> {
        let done = self.sides[side].act(act.parse::<Act>().unwrap());
        self.collect(side);
        done
    }

    /// Lets whole seconds pass on the sides that are listed.
    pub fn wait(&mut self, sides: &[usize], now: &mut Instant, seconds: u32) {
        for second in 0..=seconds {
            *now += Duration::from_secs((second > 0).into());
            for &side in sides {
                self.sides[side].keep_time(*now);
                self.collect(side);
            }
        }
        self.settle();
    }

    /// `h:a1` is an act of the host's, and `|` lets all that is on the way arrive.
    pub fn play(script: &str) -> Self {
        let mut pair = Self::new(GameKind::CLASSIC);
        for step in script.split(' ').chain(["|"]) {
            match step.split_once(':') {
                Some((side, act)) => pair.act(usize::from(side == "g"), act).unwrap(),
                None => pair.settle(),
            }
        }
        pair
    }

    #[track_caller]
    pub fn agreed(&self) -> &Series {
        let [host, guest] = self.sides.each_ref().map(|side| side.series().unwrap());
        assert_eq!((host.log(), &self.breaches[..]), (guest.log(), &[][..]));
        host
    }
}
