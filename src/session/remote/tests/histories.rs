//! Thousands of evenings on which everything goes wrong.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::RngExt;

use super::pair::{GUEST, HOST, Pair};
use crate::engine::{Rng, pick};
use crate::game::clock::TimeControl;
use crate::game::series::IllegalAct;
use crate::game::{Conditions, How, OpeningRule};
use crate::net::{ConnectionId, NetError, NetEvent};
use crate::rules::GameKind;
use crate::session::remote::{Command, News, Notice, Presence, Question};
use crate::store::simulated::{Contents, SimulatedDisk};
use crate::testing::rng;

const HISTORIES: u64 = 4000;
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

/// What the histories are meant to test. Each must happen more than a hundred times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    Rematch,
    LossOnTime,
    ActNotPlayed,
    HostCannotSave,
    GuestCannotSave,
    OldCopy,
    ResultKeptFromOldCopy,
    Knock,
    StrangersKnock,
    GuestEnds,
    CannotEnd,
    ResultSpared,
    SeriesEnded,
}

const CASES: usize = Case::SeriesEnded as usize + 1;

struct History<'a> {
    pair: Pair,
    rng: Rng,
    backups: [Option<Contents>; 2],
    guests_other_machine: SimulatedDisk,
    coverage: &'a mut BTreeMap<Case, usize>,
}

impl History<'_> {
    fn count(&mut self, case: Case, times: usize) {
        *self.coverage.entry(case).or_default() += times;
    }

    fn step(&mut self) {
        let Self { pair, rng, .. } = self;
        let side = rng.random_range(HOST..=GUEST);
        match rng.random_range(0..220) {
            0..40 if !pair.is_running(side) => pair.start(side),
            _ if !pair.is_running(side) => {}
            0..2 => pair.kill(side),
            2..6 => pair.quit(side),
            6 => self.cut_power(side),
            7..10 => self.backups[side] = Some(pair.disks[side].contents().clone()),
            10 if side == GUEST => {
                std::mem::swap(&mut self.guests_other_machine, &mut pair.disks[GUEST]);
                // A backup belongs to its machine.
                self.backups[GUEST] = None;
                pair.start(GUEST);
            }
            11 if side == GUEST => {
                if let Some(backup) = &self.backups[GUEST] {
                    *pair.disks[GUEST].contents() = backup.clone();
                    pair.start(GUEST);
                }
            }
            10 | 11 => self.bring_back_old_copy(),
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
            200..203 => {
                let room = pick(&[0, 0, 3, 9, 10, 25, 200, 400], rng);
                pair.set_room(side, room);
            }
            203 => pair.disks[side].contents().fails_to_sync = true,
            204..214 => self.mend_disk(side),
            214..216 => self.end(side),
            216 if side == HOST && rng.random_ratio(1, 3) => self.host_anew(),
            216 if side == GUEST => pair.visit_another_host(),
            217..220 if side == HOST => self.knock_as_a_stranger(),
            _ => drop(pair.deliver(side) || pair.connect()),
        }
    }

    fn cut_power(&mut self, side: usize) {
        self.pair.kill(side);
        for file in self.pair.disks[side].contents().files.values_mut() {
            file.synced = self.rng.random_range(file.synced..=file.text.len());
            file.text.truncate(file.synced);
        }
    }

    fn mend_disk(&mut self, side: usize) {
        let mut disk = self.pair.disks[side].contents();
        (disk.room, disk.fails_to_sync) = (None, false);
    }

    fn end(&mut self, side: usize) {
        let pair = &mut self.pair;
        if pair.view(side).board().is_none() || pair.is_frozen[side] {
            return;
        }
        let results = pair
            .series(side)
            .finished()
            .filter(|game| !game.played().is_empty());
        let at_least = results
            .count()
            .max(pair.series(side).game().played().len().min(1));
        pair.command(
            side,
            Command::End {
                drops_result: false,
            },
        );
        match pair.news[side].last() {
            Some(News::Ended) => {
                assert!(pair.past_games(side).len() >= at_least && pair.stored(side).is_none());
                self.count(Case::GuestEnds, usize::from(side == GUEST));
            }
            Some(News::NotEnded(_)) => self.count(Case::CannotEnd, 1),
            Some(News::Refused(IllegalAct::ResultUnseen)) => self.count(Case::ResultSpared, 1),
            refusal => assert_eq!(refusal, Some(&News::Refused(IllegalAct::FriendIsHere))),
        }
    }

    fn host_anew(&mut self) {
        self.pair.host_anew();
        self.count(
            Case::ResultSpared,
            self.pair.view(HOST).spared.iter().count(),
        );
        self.pair.kill(HOST);
    }

    /// It leaves unanswered, and the host then says yes.
    fn knock_as_a_stranger(&mut self) {
        let (pair, id) = (&mut self.pair, ConnectionId(u64::MAX));
        if pair
            .stored(HOST)
            .is_none_or(|(contact, _)| contact.seat.is_none())
            || pair.is_frozen[HOST]
        {
            return;
        }
        pair.tell(HOST, NetEvent::Connected(id, "stranger".into()));
        if pair.view(HOST).knock == Some(id) {
            pair.tell(HOST, NetEvent::Ended(id, NetError::Dropped));
            pair.now += Duration::from_secs(self.rng.random_range(0..10));
            assert!(pair.act(HOST, "yes").is_err());
            self.count(Case::StrangersKnock, 1);
        }
    }

    fn bring_back_old_copy(&mut self) {
        self.mend();
        let (Some(backup), false) = (self.backups[HOST].clone(), self.has_ended()) else {
            return;
        };
        let pair = &mut self.pair;
        let log = pair.agreed().log().to_vec();
        pair.kill(HOST);
        pair.settle();
        let guests = pair.stored(GUEST);
        let newest = std::mem::replace(&mut *pair.disks[HOST].contents(), backup);
        self.mend_disk(HOST);
        let pair = &mut self.pair;
        pair.start(HOST);
        assert!(pair.act(HOST, "resign").is_err());
        self.meet();
        let pair = &mut self.pair;
        if pair.view(GUEST).presence == Presence::Failed(NetError::Diverged) {
            assert_eq!(pair.view(HOST).presence, Presence::Away(NetError::Diverged));
            assert_eq!(pair.stored(GUEST), guests);
            pair.kill(HOST);
            *pair.disks[HOST].contents() = newest;
            self.count(Case::ResultKeptFromOldCopy, 1);
        } else if !pair.agreed().log().starts_with(&log) {
            let told = [HOST, GUEST].map(|side| pair.view(side).notice);
            assert_eq!(
                told,
                [Notice::WasBehind, Notice::HostWasBehind(None)].map(Some)
            );
            let longer = guests.unwrap().1.game().played().to_vec();
            let filed = pair.past_games(GUEST);
            assert!(longer.is_empty() || filed.iter().any(|game| game.played() == longer));
            self.count(Case::OldCopy, 1);
        }
    }

    /// Lets the guest call, and the host says yes to any machine.
    fn meet(&mut self) {
        self.pair.settle();
        if let Some(id) = self.pair.view(HOST).knock {
            self.pair
                .command(HOST, Command::Answer(Question::Seat(id), true));
            self.pair.settle();
            self.count(Case::Knock, 1);
        }
    }

    /// Whether the host has left for good.
    fn has_ended(&self) -> bool {
        !self.pair.is_running(HOST) && self.pair.stored(HOST).is_none()
    }

    /// Both players are back, on a good line and with room on their disks.
    fn mend(&mut self) {
        self.mend_disk(HOST);
        self.mend_disk(GUEST);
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

    fn live(&mut self, seed: u64) {
        for step in 1..=240 {
            self.step();
            if step % 80 == 0 {
                self.mend();
            }
            if self.has_ended() {
                assert_eq!(
                    self.pair.results_shown_to_guest,
                    self.pair.shown.len(),
                    "seed {seed}"
                );
                assert!(self.pair.has_filed_results(HOST), "seed {seed}");
                return self.count(Case::SeriesEnded, 1);
            } else if step % 80 == 0 {
                let presence = [HOST, GUEST].map(|side| self.pair.view(side).presence);
                assert_eq!(presence, [Presence::Here; 2], "seed {seed}");
                self.pair.agreed();
            }
        }
    }

    fn count_news(&mut self, seed: u64) {
        let pair = &self.pair;
        let is_a_breach = |news: &News| {
            matches!(news, News::Presence(Presence::Away(error) | Presence::Failed(error))
                if matches!(error, NetError::Protocol(_) | NetError::PeerReported(_)))
        };
        assert!(!pair.news.iter().flatten().any(is_a_breach), "seed {seed}");
        let endings = pair.shown.iter().filter_map(|game| game.ending());
        let is_not_played = |notice: &&Notice| matches!(notice, Notice::NotPlayed(_));
        let is_told = |news: &&News| **news == News::Presence(Presence::Away(NetError::CannotSave));
        for (case, times) in [
            (
                Case::LossOnTime,
                endings.filter(|ending| ending.how == How::Time).count(),
            ),
            (Case::Rematch, pair.shown.len().saturating_sub(1)),
            (
                Case::ActNotPlayed,
                pair.notices[GUEST].iter().filter(is_not_played).count(),
            ),
            (
                Case::HostCannotSave,
                pair.news[GUEST].iter().filter(is_told).count(),
            ),
            (
                Case::GuestCannotSave,
                pair.news[HOST].iter().filter(is_told).count(),
            ),
        ] {
            self.count(case, times);
        }
    }
}

#[test]
fn whatever_happens_both_sides_agree_and_no_result_changes() {
    let mut coverage = BTreeMap::new();
    for seed in 0..HISTORIES {
        let kind = KINDS[seed as usize % KINDS.len()];
        let conditions = Conditions {
            opening: OpeningRule::Swap2,
            clock: if seed % 2 == 0 {
                TimeControl::parse("0.05+0.5")
            } else {
                None
            },
        };
        let mut history = History {
            pair: Pair::under(kind, conditions.on(kind)),
            rng: rng(seed),
            backups: Default::default(),
            guests_other_machine: SimulatedDisk::default(),
            coverage: &mut coverage,
        };
        history.live(seed);
        history.count_news(seed);
    }
    println!("{coverage:?}");
    assert_eq!(coverage.len(), CASES);
    assert!(coverage.values().all(|&count| count > 100), "{coverage:?}");
}
