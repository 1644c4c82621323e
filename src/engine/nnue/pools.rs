//! The lines and regions over which the cells' features are summed.

use crate::engine::board::SLOTS;
use crate::rules::Ruleset;

const REGION_SIDE: usize = 3;
/// The regions along the widest board.
pub const MAX_REGIONS_A_SIDE: usize = Ruleset::MAX_SIDE.div_ceil(REGION_SIDE);

/// The regions are numbered first, in reading order, and then the lines.
#[derive(Clone)]
pub struct Pools {
    /// The region that each cell lies in.
    pub regions: [u8; SLOTS],
    /// The line through each cell in each direction.
    pub lines: [[u8; 4]; SLOTS],
    pub region_rows: usize,
    pub region_cols: usize,
    /// The number of regions and lines.
    pub count: usize,
}

impl Pools {
    pub fn new(rules: Ruleset) -> Self {
        let (rows, cols) = (rules.rows(), rules.cols());
        let [region_rows, region_cols] = [rows, cols].map(|side| side.div_ceil(REGION_SIDE));
        let (regions, diagonals) = (region_rows * region_cols, rows + cols - 1);
        let mut pools = Self {
            regions: [0; SLOTS],
            lines: [[0; 4]; SLOTS],
            region_rows,
            region_cols,
            count: regions + rows + cols + 2 * diagonals,
        };
        for (index, cell) in rules.cells().enumerate() {
            let (row, col) = (cell.row(), cell.col());
            pools.regions[index] = (row / REGION_SIDE * region_cols + col / REGION_SIDE) as u8;
            let falling = rows + cols + col + rows - 1 - row;
            let rising = rows + cols + diagonals + row + col;
            let lines = [row, rows + col, falling, rising];
            pools.lines[index] = lines.map(|line| (regions + line) as u8);
        }
        pools
    }

    pub fn region_count(&self) -> usize {
        self.region_rows * self.region_cols
    }
}
