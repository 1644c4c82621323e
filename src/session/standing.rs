//! How far the player has come in each game: a ladder of its levels, read from the statistics.

use std::collections::HashMap;

use super::{Job, Reply};
use crate::engine::{Engine, Stop, Strength, Value};
use crate::rules::GameKind;
use crate::store::Stats;

/// A game's levels or strengths, the weakest first, each with whether it has been earned unaided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub rungs: Vec<(Strength, bool)>,
    /// Whether master cannot be beaten, so that a draw earns the top rung.
    pub ends_in_a_draw: bool,
}

impl Ladder {
    pub fn earned(&self) -> impl DoubleEndedIterator<Item = Strength> {
        self.rungs
            .iter()
            .filter_map(|&(strength, is_earned)| is_earned.then_some(strength))
    }

    /// The rung above the highest that is earned; none at the top.
    pub fn next(&self) -> Option<Strength> {
        let highest = self.earned().next_back();
        self.rungs
            .iter()
            .map(|&(strength, _)| strength)
            .find(|&strength| Some(strength) > highest)
    }
}

#[derive(Default)]
pub struct Standing {
    pub stats: Stats,
    /// What perfect play gives X in the games asked about; none where it could not be proved.
    perfect_play: HashMap<GameKind, Option<Value>>,
}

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
        let rung = |strength| {
            let tally = self.stats.unaided(kind, strength);
            let draws_count = ends_in_a_draw && strength == Strength::MASTER;
            (strength, tally.wins > 0 || draws_count && tally.draws > 0)
        };
        Ladder {
            rungs: Strength::all_on(kind).map(rung).collect(),
            ends_in_a_draw,
        }
    }

    /// The job that a game's ladder is waiting for. Only its top rung needs one.
    pub fn wanted(&self, kind: GameKind) -> Option<Job> {
        let is_near_the_top = || {
            self.stats.unaided(kind, Strength::MASTER).draws > 0
                || self.ladder(kind).next() == Some(Strength::MASTER)
        };
        let job = self.ask_perfect_play(kind)?;
        is_near_the_top().then_some(job)
    }

    /// The same, for any game that has been played.
    pub fn wanted_by_any(&self) -> Option<Job> {
        self.stats.games().find_map(|kind| self.wanted(kind))
    }

    pub fn receive(&mut self, reply: Reply) {
        if let Reply::PerfectPlay(kind, value) = reply {
            self.perfect_play.insert(kind, value);
        }
    }

    /// Does those jobs here and now, for a front end that can wait.
    pub fn settle(&mut self, engine: &mut Engine) {
        while let Some(job) = self.wanted_by_any() {
            job.run(engine, Stop::default(), &mut |reply| self.receive(reply));
        }
    }
}
