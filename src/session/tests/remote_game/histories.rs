//! Thousands of evenings on which everything goes wrong.

use std::time::{Duration, Instant};

use rand::RngExt;

use super::pair::{GUEST, HOST, Pair};
use crate::engine::{Rng, pick};
use crate::game::clock::TimeControl;
use crate::game::series::Series;
use crate::game::{Conditions, OpeningRule};
use crate::net::{NetError, NetEvent};
use crate::rules::{Cell, GameKind};
use crate::session::{Presence, RemoteGame};
use crate::testing::rng;

const HISTORIES: u64 = 3000;
const KINDS: [GameKind; 5] = [
    GameKind::CLASSIC,
    GameKind::Misere,
    GameKind::ThreeMarks,
    GameKind::Ultimate,
    GameKind::Renju,
];
const WORDS: [&str; 10] = [
    "takeback", "draw", "accept", "accept", "decline", "rematch", "rematch", "take-x", "take-o",
    "two",
];

struct History {
    pair: Pair,
    rng: Rng,
    now: Instant,
    /// Each side's backup; the guest's is also its other machine.
    copies: [Option<Series>; 2],
}

impl History {
    fn step(&mut self) {
        let Self {
            pair,
            rng,
            now,
            copies,
        } = self;
        let side = rng.random_range(HOST..=GUEST);
        match rng.random_range(0..100) {
            0 => {
                pair.lose_bytes(side, 0);
                pair.restart(side);
            }
            1 => {
                pair.lose_bytes(side, rng.random_range(1..30));
                pair.restart(side);
            }
            2 | 3 => copies[side].clone_from(&pair.stored[side]),
            4 | 5 if side == GUEST || copies[side].is_some() => {
                std::mem::swap(&mut copies[side], &mut pair.stored[side]);
                pair.restart(side);
            }
            6..9 => pair.cut_after(side, rng.random_range(0..60)),
            9 => {
                // Both take the other for gone, and either may claim.
                pair.in_flight = Default::default();
                *now += Duration::from_secs(1);
                for side in [HOST, GUEST] {
                    pair.sides[side].keep_time(*now);
                    pair.on_net_event(side, NetEvent::Down(NetError::Dropped));
                }
                *now += Duration::from_secs(70);
                for side in [HOST, GUEST].into_iter().filter(|_| rng.random()) {
                    pair.sides[side].keep_time(*now);
                    let _ = pair.act(side, "gone");
                }
                pair.reconnect();
            }
            10 => drop(pair.act(side, "resign")),
            11..20 => {
                *now += Duration::from_millis(rng.random_range(0..2000));
                for side in [HOST, GUEST] {
                    pair.sides[side].keep_time(*now);
                    pair.collect(side);
                }
            }
            20..35 => drop(pair.act(side, pick(&WORDS, rng).unwrap())),
            35..58 => {
                let grid = pair.terms.kind.grid();
                let position = pair.sides[side]
                    .series()
                    .map(|series| series.game().position());
                let cells = (0..20).map(|_| grid.cell(rng.random_range(0..grid.area())));
                let legal: Vec<Cell> = cells
                    .filter(|&cell| position.is_some_and(|position| position.check(cell).is_ok()))
                    .collect();
                if let Some(cell) = legal.first() {
                    let _ = pair.act(side, &cell.to_string());
                }
            }
            _ => drop(pair.deliver(side)),
        }
    }
}

#[test]
fn whatever_happens_the_boards_the_result_and_the_score_agree() {
    let (mut rounds, mut differences, mut notices, mut claims) = (0, 0, 0, 0);
    for seed in 0..HISTORIES {
        let kind = KINDS[seed as usize % KINDS.len()];
        let conditions = Conditions {
            opening: OpeningRule::Swap2,
            clock: TimeControl::parse("0.05+0.5").filter(|_| seed % 2 == 0),
        };
        let mut history = History {
            pair: Pair::under(kind, conditions.on(kind)),
            rng: rng(seed),
            now: Instant::now(),
            copies: [None, None],
        };
        for _ in 0..3 {
            (0..60).for_each(|_| history.step());
            let pair = &mut history.pair;
            pair.settle();
            let series = pair.agreed();
            let guests = pair.sides[GUEST].series().unwrap().game();
            assert_eq!(
                (
                    series.game().position(),
                    series.game().outcome(),
                    series.game().clock
                ),
                (guests.position(), guests.outcome(), guests.clock)
            );
            let [host, guest] = pair.sides.each_ref().map(RemoteGame::score);
            assert_eq!(
                (host.wins, host.draws, host.losses),
                (guest.losses, guest.draws, guest.wins)
            );
            assert_eq!(
                pair.sides.each_ref().map(RemoteGame::presence),
                [Presence::Here; 2]
            );
            claims += usize::from(series.claimant().is_some());
        }
        rounds += history.pair.agreed().round();
        differences += history.pair.set_aside.len();
        notices += history.pair.notices;
    }
    // Otherwise the histories would not be testing what they are meant to.
    assert!(
        [rounds, differences, notices, claims]
            .iter()
            .all(|&count| count > 200),
        "{rounds} {differences} {notices} {claims}"
    );
}
