//! Two remote games joined by a simulated line, on which messages wait and can be lost.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::RngExt;

use crate::engine::pick;
use crate::formats::journal::{self, Contact};
use crate::formats::move_list;
use crate::game::clock::TimeControl;
use crate::game::series::{Act, IllegalAct, Role, Series, Terms};
use crate::game::{Conditions, How, OpeningRule};
use crate::net::message::{PeerMessage, ProtocolError};
use crate::net::{
    ConnectionId, Hosting, Invitation, NetCommand, NetError, NetEvent, Plan, Port, Resume,
};
use crate::rules::{GameKind, Mark, Outcome};
use crate::session::{Presence, RemoteGame};
use crate::testing::rng;

const HOST: usize = 0;
const GUEST: usize = 1;

struct Pair {
    terms: Terms,
    sides: [RemoteGame; 2],
    /// Each side's series as it would be read from its file.
    stored: [Option<Series>; 2],
    /// On the way to each side.
    in_flight: [VecDeque<PeerMessage>; 2],
    id: ConnectionId,
    breaches: Vec<ProtocolError>,
}

fn remote_game(side: usize, kind: GameKind) -> RemoteGame {
    RemoteGame::new(match side {
        HOST => Plan::Host(Hosting {
            bind: None,
            port: Port::Any,
            kind,
            conditions: Conditions::default(),
            mark: None,
            resume: Resume::Never,
        }),
        _ => Plan::Join(Invitation::new("127.0.0.1", "code").unwrap()),
    })
}

impl Pair {
    fn new(kind: GameKind) -> Self {
        Self::under(kind, Conditions::default())
    }

    fn under(kind: GameKind, conditions: Conditions) -> Self {
        let terms = Terms {
            kind,
            conditions,
            host_mark: Mark::X,
        };
        let mut pair = Self {
            terms,
            sides: [HOST, GUEST].map(|side| remote_game(side, kind)),
            stored: [Some(Series::new(terms, Role::Host)), None],
            in_flight: Default::default(),
            id: ConnectionId(0),
            breaches: Vec::new(),
        };
        pair.restart(HOST);
        pair.settle();
        pair
    }

    fn on_net_event(&mut self, side: usize, event: NetEvent) {
        self.sides[side].on_net_event(event);
        self.collect(side);
    }

    fn collect(&mut self, side: usize) {
        for command in self.sides[side].take_commands() {
            match command {
                NetCommand::Send(_, message) => self.in_flight[1 - side].push_back(message),
                NetCommand::HangUp(_, violation) => self.breaches.push(violation),
                NetCommand::Keep(series) => {
                    let contact = Contact {
                        address: "a:1".into(),
                        code: "c".into(),
                        seat: String::new(),
                    };
                    self.stored[side] =
                        Some(journal::read(&journal::write(&contact, &series)).unwrap().1);
                }
                NetCommand::Open(_) | NetCommand::Leave { .. } => {}
            }
        }
    }

    fn reconnect(&mut self) {
        self.in_flight = Default::default();
        self.id.0 += 1;
        for side in [HOST, GUEST] {
            self.on_net_event(side, NetEvent::Down(NetError::Dropped));
            self.on_net_event(side, NetEvent::Connected(self.id, self.terms));
        }
    }

    fn restart(&mut self, side: usize) {
        self.sides[side] = remote_game(side, self.terms.kind);
        if let Some(series) = self.stored[side].clone() {
            self.on_net_event(side, NetEvent::Opened(Box::new(series), Vec::new()));
        }
        self.reconnect();
    }

    fn deliver(&mut self, side: usize) -> bool {
        let message = self.in_flight[side].pop_front();
        message
            .map(|message| self.on_net_event(side, NetEvent::Heard(self.id, message)))
            .is_some()
    }

    fn settle(&mut self) {
        while self.deliver(HOST) || self.deliver(GUEST) {}
    }

    fn act(&mut self, side: usize, act: &str) -> Result<(), IllegalAct> {
        let done = self.sides[side].act(act.parse().unwrap());
        self.collect(side);
        done
    }

    /// Lets whole seconds pass on the sides that are listed.
    fn wait(&mut self, sides: &[usize], now: &mut Instant, seconds: u32) {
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
    fn play(script: &str) -> Self {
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
    fn agreed(&self) -> &Series {
        let [host, guest] = self.sides.each_ref().map(|side| side.series().unwrap());
        assert_eq!((host.log(), &self.breaches[..]), (guest.log(), &[][..]));
        host
    }
}

#[test]
fn acts_that_cross_are_settled_alike_on_both_sides() {
    for (script, moves, resigned) in [
        ("h:a1 | h:takeback g:b2", "a1 b2", None),
        ("h:a1 | g:b2 | g:takeback h:c3 | h:accept", "a1", None),
        (
            "h:a1 | g:b2 | h:c3 | g:takeback | h:accept g:a2",
            "a1",
            None,
        ),
        ("h:a1 | g:b2 | h:takeback | g:accept h:c3", "a1 b2 c3", None),
        ("h:a1 g:resign", "a1", Some(Mark::O)),
        ("h:a1 | h:resign g:b2", "a1", Some(Mark::X)),
        ("h:resign | h:rematch g:rematch | g:c1", "c1", None),
    ] {
        let pair = Pair::play(script);
        let game = pair.agreed().game();
        assert_eq!(
            (&*move_list::write(game.played()), game.outcome()),
            (moves, resigned.map(|mark| Outcome::Win(mark.other()))),
            "{script}"
        );
    }
}

#[test]
fn what_does_not_fit_is_refused_at_home_and_from_the_friend() {
    for (script, act, illegal) in [
        ("h:a1 | g:b2", "c3", IllegalAct::OutOfTurn),
        ("h:a1", "takeback", IllegalAct::NothingToTakeBack),
        ("h:a1", "accept", IllegalAct::NotAsked),
        ("h:a1", "rematch", IllegalAct::NotOver),
        ("h:a1 | g:b2 g:takeback", "accept", IllegalAct::NotAsked),
        (
            "h:a1 | g:b2 g:takeback | h:decline",
            "takeback",
            IllegalAct::AlreadyAsked,
        ),
        (
            "h:a1",
            "a1",
            IllegalAct::Illegal(crate::rules::MoveError::Taken("a1".parse().unwrap()).into()),
        ),
    ] {
        let mut pair = Pair::play(script);
        assert_eq!(pair.act(GUEST, act), Err(illegal));
        let before = pair.agreed().clone();
        pair.on_net_event(
            HOST,
            NetEvent::Heard(
                pair.id,
                PeerMessage::Act(before.count_by(Role::Host), act.parse().unwrap()),
            ),
        );
        assert_eq!(
            (&pair.breaches[..], pair.sides[HOST].series()),
            (&[ProtocolError::Illegal][..], Some(&before))
        );
    }
}

#[test]
fn a_host_cannot_rewrite_the_guests_record() {
    let forged = |act: &str| act.parse().unwrap();
    for (message, needs_new_call, violation) in [
        (
            PeerMessage::Act(0, forged("resign")),
            false,
            ProtocolError::Illegal,
        ),
        (
            PeerMessage::Act(9, forged("resign")),
            false,
            ProtocolError::Illegal,
        ),
        (
            PeerMessage::Past(vec![(Role::Guest, Act::Resign)]),
            true,
            ProtocolError::Illegal,
        ),
        (PeerMessage::Sync(Some(2)), true, ProtocolError::Mismatch),
    ] {
        let mut pair = Pair::play("h:a1 | g:b2 | h:c3");
        let before = pair.stored[GUEST].clone();
        if needs_new_call {
            pair.reconnect();
        }
        pair.on_net_event(GUEST, NetEvent::Heard(pair.id, message));
        assert_eq!(
            (&pair.breaches[..], pair.sides[GUEST].series()),
            (&[violation][..], before.as_ref())
        );
    }
}

#[test]
fn a_series_is_kept_until_the_friend_has_its_ending() {
    let leaves_for_good = |pair: &mut Pair| {
        pair.sides[HOST].leave();
        pair.sides[HOST].take_commands() == [NetCommand::Leave { for_good: true }]
    };
    let mut pair = Pair::play("h:a1");
    assert!(!leaves_for_good(&mut pair));
    pair.act(HOST, "resign").unwrap();
    assert!(!leaves_for_good(&mut pair));
    pair.settle();
    assert!(leaves_for_good(&mut pair));
}

#[test]
fn whatever_is_delayed_cut_or_killed_both_end_with_one_record() {
    let mut rounds = 0;
    for seed in 0..60 {
        let mut rng = rng(seed);
        let kinds = [
            GameKind::CLASSIC,
            GameKind::Misere,
            GameKind::ThreeMarks,
            GameKind::Ultimate,
            GameKind::Renju,
        ];
        let kind = kinds[seed as usize % kinds.len()];
        let conditions = Conditions {
            opening: OpeningRule::Swap2,
            clock: TimeControl::parse("1+1").filter(|_| seed % 2 == 0),
        };
        let mut pair = Pair::under(kind, conditions.on(kind));
        for _ in 0..400 {
            let side = rng.random_range(HOST..=GUEST);
            match rng.random_range(0..100) {
                0 => pair.restart(side),
                1 => {
                    pair.stored[GUEST] = None;
                    pair.restart(GUEST);
                }
                2..5 => pair.reconnect(),
                5 => drop(pair.act(side, "resign")),
                6..30 => drop(
                    pair.act(
                        side,
                        pick(
                            &[
                                "takeback", "accept", "decline", "rematch", "take-x", "take-o",
                                "two", "@9000",
                            ],
                            &mut rng,
                        )
                        .unwrap(),
                    ),
                ),
                30..55 => {
                    let positions = pair.sides[side]
                        .series()
                        .map(|series| series.game().position());
                    let moves: Vec<_> = positions
                        .into_iter()
                        .flat_map(|position| position.legal_moves())
                        .collect();
                    if let Some(cell) = pick(&moves, &mut rng) {
                        let _ = pair.act(side, &cell.to_string());
                    }
                }
                _ => drop(pair.deliver(side)),
            }
        }
        pair.settle();
        rounds += pair.agreed().round();
        let [host, guest] = pair.sides.each_ref().map(RemoteGame::score);
        assert_eq!(
            (host.wins, host.draws, host.losses),
            (guest.losses, guest.draws, guest.wins)
        );
        assert_eq!(
            pair.sides.each_ref().map(RemoteGame::presence),
            [Presence::Here; 2]
        );
    }
    assert!(rounds > 60, "few games were finished: {rounds}");
}

fn timed() -> (Pair, Instant) {
    let conditions = Conditions {
        opening: OpeningRule::Swap2,
        clock: TimeControl::parse("1+0"),
    };
    (Pair::under(GameKind::Renju, conditions), Instant::now())
}

#[test]
fn the_clocks_follow_a_swap_stand_while_the_line_is_down_and_end_the_game() {
    let (mut pair, mut now) = timed();
    pair.wait(&[HOST, GUEST], &mut now, 20);
    for cell in ["h8", "h9", "i9"] {
        pair.act(HOST, cell).unwrap();
    }
    pair.settle();
    pair.wait(&[HOST, GUEST], &mut now, 5);
    pair.act(GUEST, "take-x").unwrap();
    pair.settle();
    assert_eq!(pair.agreed().mark_of(Role::Host), Mark::O);
    assert_eq!(
        pair.agreed().game().clock.unwrap().left,
        [55, 40].map(Duration::from_secs)
    );
    for side in [HOST, GUEST] {
        pair.on_net_event(side, NetEvent::Down(NetError::Dropped));
    }
    pair.wait(&[HOST, GUEST], &mut now, 100);
    pair.reconnect();
    pair.settle();
    pair.wait(&[HOST, GUEST], &mut now, 39);
    assert_eq!(pair.agreed().game().outcome(), None);
    pair.wait(&[HOST, GUEST], &mut now, 1);
    let ending = pair.agreed().game().ending().unwrap();
    assert_eq!(
        (ending.outcome, ending.how),
        (Outcome::Win(Mark::X), How::Time)
    );
}

#[test]
fn leaving_or_losing_the_line_gives_no_time_back() {
    let (mut pair, mut now) = timed();
    pair.act(HOST, "h8").unwrap();
    pair.wait(&[HOST, GUEST], &mut now, 20);
    pair.sides[HOST].leave();
    pair.collect(HOST);
    pair.restart(HOST);
    pair.settle();
    let left = |pair: &Pair| pair.agreed().game().clock.unwrap().left(Mark::X).as_secs();
    assert_eq!(left(&pair), 40);
    pair.wait(&[HOST, GUEST], &mut now, 15);
    pair.reconnect();
    pair.settle();
    assert_eq!(left(&pair), 25);
}

#[test]
fn a_copy_that_never_runs_out_is_waited_out_and_a_false_claim_is_refused() {
    let (mut pair, mut now) = timed();
    pair.wait(&[GUEST], &mut now, 69);
    assert_eq!(pair.agreed().game().outcome(), None);
    pair.wait(&[GUEST], &mut now, 1);
    let outcomes = pair
        .sides
        .each_ref()
        .map(|side| side.series().unwrap().game().outcome());
    // By the host's own watch no time has passed.
    assert_eq!(
        (outcomes, &pair.breaches[..]),
        (
            [None, Some(Outcome::Win(Mark::O))],
            &[ProtocolError::Illegal][..]
        )
    );
}
