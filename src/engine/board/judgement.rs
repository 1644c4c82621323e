//! What the board makes of its position and its moves: by the network if there is one, or else by the tables.

use super::weights::{Nearness, Weights};
use super::{Board, Cells, Side, Threat};
use crate::engine::score::SCALE;

/// A move with its policy score in the high bits and its cell in the low, so the greatest is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored(i32);

impl Scored {
    #[inline(always)]
    pub fn new(cell: usize, policy: i32) -> Self {
        Self(policy << 16 | cell as i32)
    }

    /// The cell and the score.
    #[inline(always)]
    pub fn unpack(self) -> (usize, i32) {
        (self.0 as usize & 0xffff, self.0 >> 16)
    }

    /// Adds the cell's bonus to the score.
    #[inline(always)]
    pub fn raise(&mut self, bonus: impl FnOnce(usize) -> i32) {
        self.0 += bonus(self.unpack().0) << 16;
    }
}

impl Board<'_> {
    /// A bit for each threat up to a fork that the side to move has, and then for the other's.
    #[inline]
    pub fn threats_present(&self) -> u16 {
        let of = |side: Side| {
            let counts =
                &self.now.threats[side][Threat::DoubleThree as usize..=Threat::Fork as usize];
            counts
                .iter()
                .rev()
                .fold(0, |bits, &count| bits << 1 | u16::from(count > 0))
        };
        of(self.side()) | of(self.side() ^ 1) << 5
    }

    /// The static score for the side to move.
    #[inline]
    pub fn evaluate(&mut self) -> i32 {
        self.catch_up();
        let (side, threats) = (self.side(), self.threats_present());
        match &mut self.accumulator {
            Some(accumulator) => (accumulator.value(side, threats) * SCALE as f32) as i32,
            None => self.evaluate_by_tables(),
        }
    }

    /// Gives the accumulator the moves that it has yet to follow.
    #[inline]
    fn catch_up(&mut self) {
        let Some(accumulator) = &mut self.accumulator else {
            return;
        };
        for number in accumulator.moves()..self.earlier.len() {
            let next = self.earlier.get(number + 1);
            let end = next.map_or(self.changes.len(), |next| next.changes);
            accumulator.push(&self.changes[self.earlier[number].changes..end]);
        }
    }

    #[inline]
    fn evaluate_by_tables(&self) -> i32 {
        let own = self.side();
        let other = self.side() ^ 1;
        let situation = |side: Side, weights: &[i16; Threat::COUNT]| -> i32 {
            let present = weights.iter().zip(self.now.threats[side]).skip(1);
            present
                .map(|(&weight, count)| if count > 0 { i32::from(weight) } else { 0 })
                .sum()
        };
        let [own_weights, other_weights] = &self.tables.situation;
        let tempo = i32::from(own_weights[Threat::None as usize]);
        let values = self.tables.values();
        let value = |code: u16, turn: usize| i32::from(values[usize::from(code)][turn]);
        let of_cell = |cell| value(self.code(own, cell), 0) + value(self.code(other, cell), 1);
        // Values are relative to a dead cell's, so that dead and taken cells both count as zero.
        let dead = value(0, 0) + value(0, 1);
        let shapes: i32 = self.empty.iter().map(|cell| of_cell(cell) - dead).sum();
        (shapes + tempo + situation(own, own_weights) + situation(other, other_weights))
            / Weights::PER_POINT
    }

    /// Adds each of the cells to `scored`, with how promising it looks for the side to move.
    #[inline]
    pub fn policies(&mut self, cells: Cells, scored: &mut Vec<Scored>) {
        self.catch_up();
        let (side, threats, start) = (self.side(), self.threats_present(), scored.len());
        let Some(accumulator) = &mut self.accumulator else {
            let score = |cell| Scored::new(cell, self.policy_by_tables(cell));
            return scored.extend(cells.iter().map(score));
        };
        accumulator.policies((side, threats), cells, &self.patterns, scored);
        let nearness = accumulator.network.nearness(side);
        for scored in &mut scored[start..] {
            scored.raise(|cell| self.nearness(nearness, cell));
        }
    }

    /// The cells with their policy scores, the most promising first.
    pub fn ranked(&mut self, cells: Cells) -> Vec<(usize, i32)> {
        let mut scored = Vec::new();
        self.policies(cells, &mut scored);
        scored.sort_by_key(|scored| std::cmp::Reverse(scored.unpack().1));
        scored.into_iter().map(Scored::unpack).collect()
    }

    #[inline(always)]
    fn policy_by_tables(&self, cell: usize) -> i32 {
        let policies = self.tables.policies();
        let attack = policies[usize::from(self.code(self.side(), cell))][0];
        let defence = policies[usize::from(self.code(self.side() ^ 1, cell))][1];
        i32::from(attack + defence) + self.nearness(&self.tables.nearness, cell)
    }

    #[inline(always)]
    fn nearness(&self, scores: &Nearness, cell: usize) -> i32 {
        let from = |age: usize| scores.of(age, self.apart(cell, self.now.recent[age].into()));
        from(0) + from(1)
    }
}
