//! Thousands of evenings on which everything goes wrong.

use std::time::Duration;

use rand::RngExt;

use super::pair::{Disk, GUEST, HOST, Pair};
use crate::engine::{Rng, pick};
use crate::game::clock::TimeControl;
use crate::game::{Conditions, How, OpeningRule};
use crate::net::NetError;
use crate::rules::GameKind;
use crate::session::remote::{News, Notice, Order, Presence};
use crate::testing::rng;

const HISTORIES: u64 = 3000;
const KINDS: [GameKind; 5] = [
    GameKind::CLASSIC,
    GameKind::Misere,
    GameKind::ThreeMarks,
    GameKind::Ultimate,
    GameKind::RENJU,
];
const WORDS: [&str; 11] = [
    "takeback", "draw", "yes", "yes", "no", "rematch", "rematch", "rematch", "take-x", "take-o",
    "two",
];

/// How often each thing has happened that the histories are meant to test.
#[derive(Debug, Default)]
struct Coverage {
    rematches: usize,
    losses_on_time: usize,
    old_copies: usize,
    results_kept_from_old_copies: usize,
    acts_not_played: usize,
    knocks: usize,
    series_ended: usize,
}

struct History<'a> {
    pair: Pair,
    rng: Rng,
    /// Each side's backup; the guest's is also its other machine.
    copies: [Disk; 2],
    coverage: &'a mut Coverage,
}

impl History<'_> {
    fn step(&mut self) {
        let Self { pair, rng, .. } = self;
        let side = rng.random_range(HOST..=GUEST);
        match rng.random_range(0..200) {
            0..40 if !pair.is_running(side) => pair.start(side),
            _ if !pair.is_running(side) => {}
            0..2 => pair.kill(side),
            2..6 => pair.quit(side),
            6 => self.cut_power(side),
            7..10 => self.copies[side] = pair.disks[side].clone(),
            10 | 11 if side == GUEST => {
                std::mem::swap(&mut self.copies[GUEST], &mut pair.disks[GUEST]);
                pair.start(GUEST);
            }
            10 | 11 if self.copies[HOST].journal.is_some() => self.bring_back_old_copy(),
            12..16 => pair.cut(),
            16..22 => pair.is_stalled = rng.random_ratio(1, 3),
            22..26 => pair.delay = Duration::from_secs(pick(&[0, 0, 1, 6], rng).unwrap()),
            26..32 => {
                pair.is_frozen[side] = rng.random_ratio(1, 3);
                pair.pump(side);
            }
            32..35 => drop(pair.act(side, "resign")),
            35..55 => {
                pair.now += Duration::from_millis(rng.random_range(0..2000));
                pair.pump(HOST);
                pair.pump(GUEST);
            }
            55..85 => drop(pair.act(side, pick(&WORDS, rng).unwrap())),
            85..125 => {
                // The player goes by the screen, which may be frozen.
                let grid = pair.terms.kind.grid();
                let seen = pair.front_end(side).view().board();
                let mut cells = (0..20).map(|_| grid.cell(rng.random_range(0..grid.area())));
                let is_legal =
                    |cell: &_| seen.is_some_and(|seen| seen.game().position().check(*cell).is_ok());
                if let Some(cell) = cells.find(is_legal) {
                    let _ = pair.act(side, &cell.to_string());
                }
            }
            125..165 => pair.settle(),
            _ => drop(pair.deliver(side) || pair.connect()),
        }
    }

    fn cut_power(&mut self, side: usize) {
        self.pair.kill(side);
        let Disk {
            journal, flushed, ..
        } = &mut self.pair.disks[side];
        if let Some(text) = journal {
            text.truncate(self.rng.random_range(*flushed..=text.len()));
        }
    }

    fn bring_back_old_copy(&mut self) {
        self.mend();
        if self.has_ended() {
            return;
        }
        let pair = &mut self.pair;
        let guests = pair.disks[GUEST].clone();
        let log = pair.agreed().log().to_vec();
        pair.kill(HOST);
        let newest = std::mem::replace(&mut pair.disks[HOST], self.copies[HOST].clone());
        pair.start(HOST);
        self.meet();
        let pair = &mut self.pair;
        if pair.view(GUEST).presence == Presence::Failed(NetError::Diverged) {
            assert_eq!(pair.view(HOST).presence, Presence::Away(NetError::Diverged));
            assert_eq!(pair.disks[GUEST].journal, guests.journal);
            self.coverage.results_kept_from_old_copies += 1;
            pair.kill(HOST);
            pair.disks[HOST] = newest;
        } else if !pair.agreed().log().starts_with(&log) {
            let told = [HOST, GUEST].map(|side| pair.view(side).notice);
            assert_eq!(told, [Some(Notice::HostWasBehind); 2]);
            assert_eq!(
                pair.disks[GUEST].set_aside.len(),
                guests.set_aside.len() + 1
            );
            self.coverage.old_copies += 1;
        }
    }

    /// Lets the guest call, and the host says yes to any machine.
    fn meet(&mut self) {
        self.pair.settle();
        if let Some(id) = self.pair.view(HOST).knock {
            self.pair.order(HOST, Order::Seat(id, true));
            self.pair.settle();
            self.coverage.knocks += 1;
        }
    }

    /// Whether the host has left for good.
    fn has_ended(&self) -> bool {
        self.pair.disks[HOST].journal.is_none()
    }

    /// Both players are back, on a good line.
    fn mend(&mut self) {
        let pair = &mut self.pair;
        (pair.is_stalled, pair.delay, pair.is_frozen) = (false, Duration::ZERO, [false; 2]);
        pair.wait(6);
        if self.has_ended() {
            return;
        }
        let pair = &mut self.pair;
        if !pair.is_running(HOST) {
            pair.start(HOST);
        }
        if !pair.is_running(GUEST) || !pair.view(GUEST).is_open() {
            // Until the host notices that the other machine has gone, the game is full.
            pair.cut();
            pair.start(GUEST);
        }
        self.meet();
    }
}

#[test]
fn whatever_happens_both_sides_agree_and_no_result_changes() {
    let mut coverage = Coverage::default();
    for seed in 0..HISTORIES {
        let kind = KINDS[seed as usize % KINDS.len()];
        let conditions = Conditions {
            opening: OpeningRule::Swap2,
            clock: TimeControl::parse("0.05+0.5").filter(|_| seed % 2 == 0),
        };
        let mut history = History {
            pair: Pair::under(kind, conditions.on(kind)),
            rng: rng(seed),
            copies: Default::default(),
            coverage: &mut coverage,
        };
        let mut most_filed_by_guest = 0;
        for step in 1..=240 {
            history.step();
            if step % 80 == 0 {
                history.mend();
            }
            let pair = &history.pair;
            // The guest may have them on a machine that it has since put away.
            most_filed_by_guest = most_filed_by_guest.max(pair.disks[GUEST].past_games.len());
            if history.has_ended() {
                assert_eq!(most_filed_by_guest, pair.shown.len(), "seed {seed}");
                history.coverage.series_ended += 1;
                break;
            } else if step % 80 == 0 {
                let presence = [HOST, GUEST].map(|side| pair.view(side).presence);
                assert_eq!(presence, [Presence::Here; 2], "seed {seed}");
                pair.agreed();
            }
        }
        let pair = history.pair;
        let is_a_breach = |news: &News| {
            matches!(news, News::Presence(Presence::Away(error) | Presence::Failed(error))
                if matches!(error, NetError::Protocol(_) | NetError::PeerReported(_)))
        };
        assert!(!pair.news.iter().flatten().any(is_a_breach), "seed {seed}");
        let endings = pair.shown.iter().filter_map(|game| game.ending());
        coverage.losses_on_time += endings.filter(|ending| ending.how == How::Time).count();
        coverage.rematches += pair.shown.len().saturating_sub(1);
        let is_not_played = |notice: &&Notice| matches!(notice, Notice::NotPlayed(_));
        coverage.acts_not_played += pair.notices[GUEST].iter().filter(is_not_played).count();
    }
    let Coverage {
        rematches,
        losses_on_time,
        old_copies,
        results_kept_from_old_copies,
        acts_not_played,
        knocks,
        series_ended,
    } = coverage;
    let counts = [
        rematches,
        losses_on_time,
        old_copies,
        results_kept_from_old_copies,
        acts_not_played,
        knocks,
        series_ended,
    ];
    println!("{coverage:?}");
    assert!(counts.iter().all(|&count| count > 100), "{coverage:?}");
}
