//! The search's board. It keeps, for every empty cell, the shapes that each side would make
//! there and the network's patterns, and updates them and the threats as marks come and go.

#[cfg(feature = "internals")]
pub mod features;
mod judgement;
mod layout;
mod renju;
mod shape;
#[cfg(test)]
mod tests;
pub mod weights;

use std::sync::Arc;

pub use self::judgement::Scored;
use self::layout::LINES;
pub use self::layout::{Layout, SLOTS};
use self::shape::PADDING;
pub use self::shape::{Shape, ShapeFinder, Surroundings, Threat};
use self::weights::WeightTables;
use super::bits::{Bits, MAX_WORDS};
use super::bucket::splitmix64;
use super::nnue::patterns::Patterns;
use super::nnue::{Accumulator, Change, Network, Pools};
use crate::rules::{Cell, Position, Ruleset};

pub type Cells = Bits<MAX_WORDS>;
/// X is 0 and O is 1.
pub type Side = usize;
/// Stands for a move that is not known.
pub const NO_CELL: usize = SLOTS - 1;

/// The part of the board that is cheaper to copy than to undo.
#[derive(Clone, Copy)]
struct Summary {
    threats: [[u16; 8]; 2],
    /// For each side, the cells that make a four or better.
    fours: [Cells; 2],
    near: Cells,
    hash: u64,
    /// The last move and the one before.
    recent: [u16; 2],
    changes: usize,
}

pub struct Board<'a> {
    layout: &'a Layout,
    tables: &'a WeightTables,
    lines: [u64; LINES],
    /// For each cell, X's four shapes in the low half and O's in the high half; 0 if it is taken.
    shapes: [u32; SLOTS],
    /// For each empty cell, the network's pattern in each direction, at 16 bits each.
    patterns: [u64; SLOTS],
    empty: Cells,
    side: Side,
    now: Summary,
    earlier: Vec<Summary>,
    /// What each move has done to the cells, for undo and for the network.
    changes: Vec<Change>,
    /// None if there is no network.
    pub(super) accumulator: Option<Accumulator<'a>>,
}

/// What a [`Board`] borrows.
pub struct Evaluator {
    pub layout: Layout,
    tables: Arc<WeightTables>,
    /// With this, the tables only name the threats.
    network: Option<&'static Network>,
    pools: Pools,
}

impl Evaluator {
    /// One that judges by the tables alone.
    pub fn linear(rules: Ruleset, tables: Arc<WeightTables>) -> Self {
        Self {
            layout: Layout::new(rules),
            tables,
            network: None,
            pools: Pools::new(rules),
        }
    }

    pub fn shipped(rules: Ruleset) -> Self {
        let linear = Self::linear(rules, WeightTables::tuned());
        Self {
            network: Network::shipped(&linear.layout),
            ..linear
        }
    }
}

impl<'a> Board<'a> {
    pub fn new(evaluator: &'a Evaluator, position: &Position) -> Self {
        let layout = &evaluator.layout;
        let rules = position.rules();
        let now = Summary {
            threats: [[0; 8]; 2],
            fours: [Cells::EMPTY; 2],
            near: Cells::EMPTY,
            hash: 0,
            recent: [NO_CELL as u16; 2],
            changes: 0,
        };
        let mut board = Self {
            layout,
            tables: &evaluator.tables,
            lines: layout.empty_lines,
            shapes: [0; SLOTS],
            patterns: [0; SLOTS],
            empty: (0..rules.area()).collect(),
            side: 0,
            now,
            earlier: Vec::with_capacity(2 * rules.area()),
            changes: Vec::with_capacity(8 * layout.shapes.reach * rules.area()),
            accumulator: None,
        };
        for (cell, mark) in position.marks() {
            board.side = mark as Side;
            board.occupy(rules.index(cell));
        }
        for cell in board.empty.iter() {
            board.shapes[cell] = layout.shapes_at(&board.lines, cell);
            board.account(cell, 0, board.shapes[cell]);
        }
        board.side = position.to_move() as Side;
        if let Some(network) = evaluator.network {
            board.find_patterns(&network.patterns);
            let (pools, patterns) = (&evaluator.pools, &board.patterns);
            board.accumulator = Some(Accumulator::new(network, pools, board.empty, patterns));
        }
        board
    }

    fn find_patterns(&mut self, patterns: &Patterns) {
        for cell in self.empty.iter() {
            for (direction, place) in self.layout.places[cell].into_iter().enumerate() {
                let line = self.lines[usize::from(place.line)];
                let around = self.layout.shapes.surroundings(line, place.along.into());
                self.patterns[cell] |= u64::from(patterns.number(around)) << (16 * direction);
            }
        }
    }

    pub fn side(&self) -> Side {
        self.side & 1
    }

    pub fn hash(&self) -> u64 {
        self.now.hash ^ self.side as u64
    }

    /// The key once the side to move has played here.
    pub fn hash_after(&self, cell: usize) -> u64 {
        self.hash() ^ self.zobrist_key(cell) ^ 1
    }

    #[inline(always)]
    /// The Zobrist key of the mover's mark in a cell. The hash is the XOR of all the marks' keys.
    fn zobrist_key(&self, cell: usize) -> u64 {
        splitmix64((2 * cell + self.side + 1) as u64)
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.layout.cells[index % SLOTS]
    }

    pub fn last_move(&self) -> usize {
        usize::from(self.now.recent[0]) % SLOTS
    }

    /// The last move and the one before.
    pub fn recent_moves(&self) -> [usize; 2] {
        self.now.recent.map(|cell| usize::from(cell) % SLOTS)
    }

    /// Gives the move to the other side, or takes it back.
    pub fn null_move(&mut self) {
        self.side ^= 1;
    }

    pub fn shapes(&self) -> &[u32; SLOTS] {
        &self.shapes
    }

    pub fn empty(&self) -> Cells {
        self.empty
    }

    pub fn is_full(&self) -> bool {
        self.empty.is_empty()
    }

    /// The empty cells near a mark, or all of them if none is.
    pub fn candidates(&self) -> Cells {
        let near = self.now.near & self.empty;
        if near.is_empty() { self.empty } else { near }
    }

    #[inline(always)]
    pub fn count(&self, side: Side, threat: Threat) -> u16 {
        self.now.threats[side & 1][threat as usize]
    }

    pub fn fours(&self, side: Side) -> Cells {
        self.now.fours[side & 1]
    }

    /// The cells at which `side` makes this threat, which must be a four or better.
    #[inline]
    pub fn cells_with(&self, side: Side, threat: Threat) -> impl Iterator<Item = usize> {
        self.fours(side)
            .iter()
            .filter(move |&cell| self.threat(side, cell) == threat)
    }

    #[inline(always)]
    fn code(&self, side: Side, cell: usize) -> u16 {
        (self.shapes[cell % SLOTS] >> (16 * side)) as u16
    }

    #[inline(always)]
    pub fn threat(&self, side: Side, cell: usize) -> Threat {
        self.tables.threats[usize::from(self.code(side, cell))]
    }

    #[inline(always)]
    pub fn shape(&self, side: Side, cell: usize, direction: usize) -> Shape {
        Shape::ALL[usize::from(self.code(side, cell) >> (4 * direction) & 15)]
    }

    /// The rows and the columns between two cells.
    #[inline(always)]
    fn apart(&self, a: usize, b: usize) -> (usize, usize) {
        let a = self.cell(a);
        let b = self.cell(b);
        (a.row().abs_diff(b.row()), a.col().abs_diff(b.col()))
    }

    /// Whether two cells can lie in one winning line.
    #[inline]
    pub fn are_in_line(&self, a: usize, b: usize) -> bool {
        let (rows, cols) = self.apart(a, b);
        (rows == 0 || cols == 0 || rows == cols) && rows.max(cols) < self.layout.rules.win()
    }

    /// The empty cells that a mark on `cell` can affect in one direction, with their places.
    #[inline(always)]
    pub fn in_reach(
        &self,
        cell: usize,
        direction: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let place = self.layout.places[cell % SLOTS][direction];
        let line = self.lines[usize::from(place.line)];
        let along = usize::from(place.along);
        let step = self.layout.steps[direction];
        let reach = self.layout.shapes.reach;
        // An empty cell has both of its bits set; this leaves the lower one for each.
        let empty = (line & line >> 1 & 0x5555_5555_5555_5555) >> (2 * PADDING);
        // The bits from `reach` cells before this one to `reach` cells after it.
        let nearby = (u64::MAX >> 62usize.saturating_sub(2 * (along + reach)))
            & (u64::MAX << (2 * along.saturating_sub(reach)));
        let origin = cell.wrapping_sub(along * step);
        Bits([empty & nearby])
            .iter()
            .map(move |bit| (origin.wrapping_add(bit / 2 * step) % SLOTS, bit / 2))
    }

    /// Places a mark for the side to move.
    pub fn play(&mut self, cell: usize) {
        self.now.changes = self.changes.len();
        self.earlier.push(self.now);
        self.now.recent = [cell as u16, self.now.recent[0]];
        self.occupy(cell);
        let shapes = std::mem::take(&mut self.shapes[cell]);
        self.changes.push(Change {
            patterns: self.patterns[cell],
            shapes,
            place: 4 * cell as u16,
            pattern: 0,
        });
        self.account(cell, shapes, 0);
        for direction in 0..4 {
            self.reshape(cell, direction);
        }
        self.side ^= 1;
    }

    /// The part of a move that leaves the shapes as they are.
    #[inline(always)]
    fn occupy(&mut self, cell: usize) {
        self.now.hash ^= self.zobrist_key(cell);
        self.now.near |= self.layout.neighbours[cell];
        self.toggle(cell);
        self.empty.remove(cell);
    }

    pub fn undo(&mut self) {
        let cell = self.last_move();
        let Some(before) = self.earlier.pop() else {
            return;
        };
        self.now = before;
        self.side ^= 1;
        self.toggle(cell);
        self.empty.insert(cell);
        for change in self.changes.drain(before.changes..) {
            self.shapes[change.cell()] = change.shapes;
            self.patterns[change.cell()] = change.patterns;
        }
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.truncate(self.earlier.len());
        }
    }

    /// Takes the cell from the opponent of the side to move, or gives it back.
    #[inline(always)]
    fn toggle(&mut self, cell: usize) {
        for place in self.layout.places[cell % SLOTS] {
            self.lines[usize::from(place.line)] ^=
                2 >> self.side << (2 * (usize::from(place.along) + PADDING));
        }
    }

    #[inline(always)]
    fn reshape(&mut self, cell: usize, direction: usize) {
        let line = self.lines[usize::from(self.layout.places[cell % SLOTS][direction].line)];
        let shift = 4 * direction;
        let finder = &self.layout.shapes;
        let network = self.accumulator.as_ref().map(|sums| sums.network);
        for (other, along) in self.in_reach(cell, direction) {
            let (shapes, around) = finder.at(line, along);
            let pattern = network.map_or(0, |network| network.patterns.number(around));
            let old = Change {
                patterns: self.patterns[other],
                shapes: self.shapes[other],
                place: (4 * other + direction) as u16,
                pattern,
            };
            let new = old.shapes & !(0xf000f << shift) | shapes << shift;
            self.changes.push(old);
            self.shapes[other] = new;
            self.patterns[other] =
                old.patterns & !(0xffff << (4 * shift)) | u64::from(pattern) << (4 * shift);
            self.account(other, old.shapes, new);
        }
    }

    /// Brings the summary up to date with a change of a cell's shapes.
    #[inline(always)]
    fn account(&mut self, cell: usize, old: u32, new: u32) {
        for side in 0..2 {
            let threat =
                |shapes: u32| self.tables.threats[usize::from((shapes >> (16 * side)) as u16)];
            let old = threat(old);
            let new = threat(new);
            if old != new {
                let counts = &mut self.now.threats[side];
                // The count of cells without a threat is never read, so it may wrap.
                counts[old as usize] = counts[old as usize].wrapping_sub(1);
                counts[new as usize] = counts[new as usize].wrapping_add(1);
                if new >= Threat::Four {
                    self.now.fours[side].insert(cell);
                } else {
                    self.now.fours[side].remove(cell);
                }
            }
        }
    }
}
