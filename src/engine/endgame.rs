//! Master's play with few cells left, which on 3×3 is always: perfect, and as testing as can be.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Value;
use super::bits::Bits;
use super::evaluation::Evaluation;
use crate::rules::{Cell, Outcome, Play, Position};

/// The most empty cells for which the whole tree is walked.
pub const MAX_EMPTY: usize = 9;
/// 9!, which every number of replies along a game divides, so that chances are exact.
const CERTAIN: u32 = 362_880;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineAim {
    MakeLine,
    /// Whoever makes a line loses, as in misère.
    AvoidLine,
}

/// How good a position is for master; the order of the fields is the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    value: Value,
    /// More for a quicker win and for a slower loss.
    pace: i8,
    /// In parts of [`CERTAIN`], the chance of beating an opponent who moves at random.
    chance: u32,
}

struct Minimax {
    /// The cells empty at the start; a position is a number with a ternary digit for each.
    cells: Vec<Cell>,
    merits: Vec<Option<Merit>>,
    aim: LineAim,
    nodes: u64,
}

/// Every move that is as good as the best.
pub fn best_moves(position: &Position, aim: LineAim) -> Vec<Cell> {
    let merits = Minimax::new(position, aim).moves(position);
    let best = merits.iter().map(|&(_, merit)| merit).max();
    merits
        .into_iter()
        .filter(|&(_, merit)| Some(merit) == best)
        .map(|(cell, _)| cell)
        .collect()
}

/// Every move, with the evaluation of the player who makes it. The work is added to `nodes`.
pub fn evaluations(
    position: &Position,
    aim: LineAim,
    nodes: &AtomicU64,
) -> Vec<(Cell, Evaluation)> {
    let evaluation = |merit: Merit| {
        let plies = position.empty_count() - usize::from(merit.pace.unsigned_abs());
        match merit.value {
            Value::Win => Evaluation::decided(Value::Win, plies.div_ceil(2)),
            Value::Loss => Evaluation::decided(Value::Loss, plies / 2),
            Value::Draw => Evaluation::DRAWN,
        }
    };
    let mut minimax = Minimax::new(position, aim);
    let merits = minimax.moves(position);
    nodes.fetch_add(minimax.nodes, Relaxed);
    merits
        .into_iter()
        .map(|(cell, merit)| (cell, evaluation(merit)))
        .collect()
}

impl Minimax {
    fn new(position: &Position, aim: LineAim) -> Self {
        let cells: Vec<Cell> = position.free_cells().collect();
        Self {
            merits: vec![None; 3usize.pow(cells.len() as u32)],
            cells,
            aim,
            nodes: 0,
        }
    }

    fn moves(&mut self, position: &Position) -> Vec<(Cell, Merit)> {
        self.legal_in(position)
            .map(|index| (self.cells[index], self.after(position, 0, index, true)))
            .collect()
    }

    /// Which of the cells can be played.
    fn legal_in(&self, position: &Position) -> impl Iterator<Item = usize> + use<> {
        let is_legal = |&index: &usize| Play::check(position, self.cells[index]).is_ok();
        (0..self.cells.len())
            .filter(is_legal)
            .collect::<Bits<1>>()
            .iter()
    }

    fn after(&mut self, position: &Position, code: usize, index: usize, by_master: bool) -> Merit {
        let code = code + 3usize.pow(index as u32) * if by_master { 1 } else { 2 };
        if let Some(merit) = self.merits[code] {
            return merit;
        }
        let merit = self.search(&position.after(self.cells[index]), code, !by_master);
        self.merits[code] = Some(merit);
        merit
    }

    fn search(&mut self, position: &Position, code: usize, master_moves: bool) -> Merit {
        self.nodes += 1;
        let spare = position.empty_count() as i8;
        let drawn = Merit {
            value: Value::Draw,
            pace: 0,
            chance: 0,
        };
        match position.outcome() {
            Some(Outcome::Draw) => return drawn,
            Some(Outcome::Win(_)) if master_moves == (self.aim == LineAim::MakeLine) => {
                return Merit {
                    value: Value::Loss,
                    pace: -spare,
                    chance: 0,
                };
            }
            Some(Outcome::Win(_)) => {
                return Merit {
                    value: Value::Win,
                    pace: spare,
                    chance: CERTAIN,
                };
            }
            None => {}
        }
        let mut chosen = None;
        let mut chances = 0;
        for index in self.legal_in(position) {
            let merit = self.after(position, code, index, master_moves);
            chances += merit.chance;
            chosen = Some(chosen.map_or(merit, |best: Merit| {
                if master_moves {
                    best.max(merit)
                } else {
                    best.min(merit)
                }
            }));
        }
        let chosen = chosen.unwrap_or(drawn);
        if master_moves {
            chosen
        } else {
            Merit {
                chance: chances / spare as u32,
                ..chosen
            }
        }
    }
}
