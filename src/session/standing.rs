//! How far the player has come, and the one answer to "what next?". Both follow from what is stored.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::{Award, Job, Ladder, Reply};
use crate::coach::puzzle::course::Topic;
use crate::engine::{Engine, Stop, Strength, Value};
use crate::rules::GameKind;
use crate::store::{Progress, Settings, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    Learn(Topic),
    /// Some of the player's own mistakes are due.
    Practise,
    /// A game as X, for the next star of a ladder.
    Climb {
        kind: GameKind,
        strength: Strength,
        is_draw_enough: bool,
    },
}

#[derive(Default)]
pub struct Standing {
    pub stats: Stats,
    pub progress: Progress,
    /// The first day on which one of the player's mistakes is asked again.
    pub mistakes_due: Option<NaiveDate>,
    /// What perfect play gives X in the games asked about; none where it could not be proved.
    perfect_play: HashMap<GameKind, Option<Value>>,
}

/// What perfect play gives in this game must be found out first.
struct Unproved(GameKind);

impl Standing {
    /// None until it has been asked, and then none if it was not proved.
    pub fn perfect_play(&self, kind: GameKind) -> Option<Option<Value>> {
        self.perfect_play.get(&kind).copied()
    }

    /// The job that finds that out, unless it is done.
    pub fn ask_perfect_play(&self, kind: GameKind) -> Option<Job> {
        self.perfect_play(kind)
            .is_none()
            .then_some(Job::PerfectPlay(kind))
    }

    pub fn ladder(&self, kind: GameKind) -> Ladder {
        let ends_in_a_draw = self.perfect_play(kind) == Some(Some(Value::Draw));
        Ladder::of(&self.stats, kind, ends_in_a_draw)
    }

    /// The stars earned in the named games, and how many they have.
    pub fn stars(&self) -> (usize, usize) {
        let ladders = GameKind::NAMED.map(|(kind, _)| self.ladder(kind));
        let total = |count: fn(Ladder) -> usize| ladders.map(count).iter().sum();
        (total(Ladder::stars), total(Ladder::rungs))
    }

    /// What a game has earned, given the statistics before it was counted.
    pub(super) fn award(&self, kind: GameKind, before: &Stats) -> Option<Award> {
        let ladder = self.ladder(kind);
        let (stars, all) = self.stars();
        if ladder == Ladder::of(before, kind, ladder.ends_in_a_draw) {
            None
        } else if ladder.next().is_some() {
            Some(Award::Star)
        } else if stars == all && kind.name().is_some() {
            Some(Award::Everything)
        } else {
            Some(Award::Ladder)
        }
    }

    /// The level that was set for a game, or else the one that its ladder offers.
    pub fn level(&self, kind: GameKind, settings: &Settings) -> Strength {
        // The answer must not wait for a proof that such a draw is the best there is.
        let offered = if self.has_drawn_master(kind) {
            None
        } else {
            self.ladder(kind).next()
        };
        settings.level(kind).or(offered).unwrap_or(Strength::MASTER)
    }

    /// Whether a game has rules of its own, and the player has yet to finish it.
    pub fn is_unknown(&self, kind: GameKind) -> bool {
        kind.board().is_none() && self.stats.games().all(|played| played != kind)
    }

    fn has_drawn_master(&self, kind: GameKind) -> bool {
        self.stats.unaided(kind, Strength::MASTER).draws > 0
    }

    /// What a player who has chosen this game should do now. None if nothing is left, and while
    /// [`Self::wanted`] names a job that the answer depends on.
    pub fn what_next(&self, kind: GameKind, today: NaiveDate) -> Option<NextStep> {
        let last_game = self.progress.last_game.filter(|last| last.kind == kind);
        let lesson = last_game.and_then(|last| last.lesson);
        if let Some(topic) = lesson.filter(|&topic| !self.progress.has_done(topic)) {
            return Some(NextStep::Learn(topic));
        }
        let is_due = self.mistakes_due.is_some_and(|due| due <= today);
        let practice = is_due.then_some(NextStep::Practise);
        if last_game.is_some_and(|last| last.is_success) {
            self.next_climb(kind).ok()?.or(practice)
        } else {
            practice.or_else(|| self.next_climb(kind).ok()?)
        }
    }

    /// The next rung of this game's ladder, or of the first after it that has one.
    fn next_climb(&self, first: GameKind) -> Result<Option<NextStep>, Unproved> {
        let games = std::iter::successors(Some(first), |kind| Some(kind.next_named(1)));
        for kind in games.take(GameKind::NAMED.len() + 1) {
            if let Some(step) = self.climb(kind)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn climb(&self, kind: GameKind) -> Result<Option<NextStep>, Unproved> {
        let ladder = self.ladder(kind);
        let Some(strength) = ladder.next() else {
            return Ok(None);
        };
        let may_be_impossible = strength == Strength::MASTER
            || self.has_drawn_master(kind)
            || strength > Strength::EASY && kind.name().is_none();
        if may_be_impossible {
            let value = self.perfect_play(kind).ok_or(Unproved(kind))?;
            // A large game is beyond master too, but it may play a smaller one perfectly.
            if value.is_none() && !kind.has_strengths() {
                return Ok(None);
            }
        }
        Ok(Some(NextStep::Climb {
            kind,
            strength,
            is_draw_enough: strength == Strength::MASTER && ladder.ends_in_a_draw,
        }))
    }

    /// The job that the stars, or the next step in this game, are waiting for.
    pub fn wanted(&self, kind: GameKind) -> Option<Job> {
        match self.next_climb(kind) {
            Err(Unproved(kind)) => self.ask_perfect_play(kind),
            Ok(_) => self.wanted_by_stars(),
        }
    }

    pub fn wanted_by_stars(&self) -> Option<Job> {
        self.stats
            .games()
            .filter(|&kind| self.has_drawn_master(kind))
            .find_map(|kind| self.ask_perfect_play(kind))
    }

    pub fn receive(&mut self, reply: Reply) {
        if let Reply::PerfectPlay(kind, value) = reply {
            self.perfect_play.insert(kind, value);
        }
    }

    /// Does those jobs here and now, for a front end that can wait.
    pub fn settle(&mut self, kind: GameKind, engine: &mut Engine) {
        while let Some(job) = self.wanted(kind) {
            job.run(engine, Stop::default(), &mut |reply| self.receive(reply));
        }
    }
}
