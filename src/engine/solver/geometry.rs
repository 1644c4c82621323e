//! A board's winning windows, handled all at once with shifts.
//!
//! A window is a run of cells just long enough to win, named by its direction and first cell.

use crate::engine::bits::Bits;
use crate::rules::{DIRECTIONS, Ruleset};

/// For each direction, the first cells of some windows.
pub type Windows<const W: usize> = [Bits<W>; 4];

pub struct Geometry<const W: usize> {
    pub rules: Ruleset,
    pub board: Bits<W>,
    steps: [u32; 4],
    all: Windows<W>,
    /// The windows that have a cell just before them, and just after them.
    flanked: [Windows<W>; 2],
    cells: Vec<[Bits<W>; 4]>,
    /// For each symmetry but the identity, where each cell goes.
    pub images: Vec<Vec<u16>>,
}

impl<const W: usize> Geometry<W> {
    pub fn new(rules: Ruleset) -> Self {
        let mut geometry = Self {
            rules,
            board: (0..rules.area()).collect(),
            steps: DIRECTIONS.map(|(down, right)| (down * rules.cols() as isize + right) as u32),
            all: [Bits::EMPTY; 4],
            flanked: [[Bits::EMPTY; 4]; 2],
            cells: vec![[Bits::EMPTY; 4]; rules.area()],
            images: (1..rules.grid().symmetries())
                .map(|symmetry| {
                    rules
                        .cells()
                        .map(|cell| rules.index(rules.grid().reflect(cell, symmetry)) as u16)
                        .collect()
                })
                .collect(),
        };
        for line in rules.lines() {
            let start = rules.index(line.start);
            geometry.all[line.direction].insert(start);
            geometry.cells[start][line.direction] =
                line.cells().map(|cell| rules.index(cell)).collect();
            for (side, steps) in [-1, line.len as isize].into_iter().enumerate() {
                if rules
                    .grid()
                    .step(line.start, line.direction, steps)
                    .is_some()
                {
                    geometry.flanked[side][line.direction].insert(start);
                }
            }
        }
        geometry
    }

    /// The windows that the owner of `own` can still complete, less the redundant ones.
    ///
    /// Next to an own mark, a window is either too long (`exact`) or needs every cell that its
    /// neighbour needs, so the neighbour stands for both.
    #[inline]
    pub fn live(&self, own: Bits<W>, other: Bits<W>, exact: bool) -> Windows<W> {
        std::array::from_fn(|direction| {
            let step = self.steps[direction];
            let mut blocked = other;
            let mut after = own.down(step);
            for _ in 1..self.rules.win() {
                blocked = other | blocked.down(step);
                after = after.down(step);
            }
            let open = self.all[direction] & !blocked;
            let [has_before, has_after] = self.flanked.map(|flanked| flanked[direction]);
            if exact {
                open & !(own.up(step) & has_before) & !(after & has_after)
            } else {
                // `!own` keeps one of two neighbours that need the very same cells.
                open & !((open & own).up(step) & has_before)
                    & !(open.down(step) & has_after & after & !own)
            }
        })
    }

    /// Keeps the windows that hold at most `most` of the `empty` cells.
    #[inline]
    pub fn needing_at_most(
        &self,
        mut windows: Windows<W>,
        empty: Bits<W>,
        most: usize,
    ) -> Windows<W> {
        if most >= self.rules.win() {
            return windows;
        }
        for (starts, &step) in windows.iter_mut().zip(&self.steps) {
            // Thermometer counters: `more_than[n]` holds the windows with more than n empty cells.
            let mut more_than = [Bits::EMPTY; Ruleset::MAX_SIDE];
            let mut shifted = empty;
            for _ in 0..self.rules.win() {
                for n in (1..=most).rev() {
                    let one_more = more_than[n - 1] & shifted;
                    more_than[n] |= one_more;
                }
                more_than[0] |= shifted;
                shifted = shifted.down(step);
            }
            *starts &= !more_than[most];
        }
        windows
    }

    /// Every cell of these windows.
    #[inline]
    pub fn cover(&self, windows: &Windows<W>) -> Bits<W> {
        let mut cover = Bits::EMPTY;
        for (&starts, &step) in windows.iter().zip(&self.steps) {
            cover |= (1..self.rules.win()).fold(starts, |cells, _| starts | cells.up(step));
        }
        cover
    }

    /// At least every cell in these windows or in line next to one.
    pub fn surroundings(&self, windows: &Windows<W>) -> Bits<W> {
        let cover = self.cover(windows);
        self.steps.iter().fold(cover, |cells, &step| {
            cells | cover.up(step) | cover.down(step)
        })
    }

    /// Lists the empty cells that each window still needs.
    #[inline]
    pub fn list_needs(&self, windows: &Windows<W>, empty: Bits<W>, needs: &mut Vec<Bits<W>>) {
        needs.clear();
        for (direction, starts) in windows.iter().enumerate() {
            needs.extend(
                starts
                    .iter()
                    .map(|start| self.cells[start][direction] & empty),
            );
        }
    }
}
