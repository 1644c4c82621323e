//! In a drawn game, the moves that give the level being played a chance to go wrong.

use std::collections::HashMap;
use std::hash::BuildHasher;

use crate::ai;
use crate::engine::{Budget, Engine, Strength, Value};
use crate::rules::{Cell, State};

/// How many of the opponent's moves are looked at. Two are enough to find hard's blind spot.
const REPLIES: usize = 2;

pub struct Traps<'a> {
    engine: &'a mut Engine,
    strength: Strength,
    budget: &'a Budget,
    /// By the position's hash: a thousand whole positions would take megabytes.
    values: HashMap<u64, Option<Value>>,
}

impl<'a> Traps<'a> {
    pub fn new(engine: &'a mut Engine, strength: Strength, budget: &'a Budget) -> Self {
        Self {
            engine,
            strength,
            budget,
            values: HashMap::new(),
        }
    }

    /// The chance that the level soon plays into a lost position after this drawing move.
    pub fn chance(&mut self, position: &State, cell: Cell) -> f32 {
        // Master makes no mistakes, and asking it costs most.
        if self.strength == Strength::MASTER {
            0.0
        } else {
            self.after(&position.after(cell), REPLIES)
        }
    }

    /// The player's chance of winning a drawn position, with the computer to move.
    fn after(&mut self, position: &State, replies: usize) -> f32 {
        if replies == 0 || position.outcome().is_some() {
            return 0.0;
        }
        let candidates =
            ai::opponent(position).candidates(self.engine, self.strength.level(), self.budget);
        let mut total = 0.0;
        for &reply in &candidates {
            let next = position.after(reply);
            total += if self.value(&next) == Some(Value::Win) {
                1.0
            } else {
                self.best(&next, replies - 1)
            };
        }
        total / candidates.len() as f32
    }

    /// The player's best chance of winning a drawn position, with the player to move.
    fn best(&mut self, position: &State, replies: usize) -> f32 {
        let mut best: f32 = 0.0;
        if replies == 0 {
            return 0.0;
        }
        for cell in position.legal_moves() {
            let next = position.after(cell);
            if self.value(&next) == Some(Value::Draw) {
                best = best.max(self.after(&next, replies));
            }
        }
        best
    }

    fn value(&mut self, position: &State) -> Option<Value> {
        let key = self.values.hasher().hash_one(position);
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let value = ai::solve(self.engine, position, self.budget).map(|found| found.value);
        self.values.insert(key, value);
        value
    }
}
