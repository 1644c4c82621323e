//! In a symmetrical position, a move and its mirror images are one move.

use super::{Cell, Setup, State};

/// The turns and reflections that leave a position as it is.
pub struct Mirrors<'a> {
    position: &'a State,
    symmetries: Vec<usize>,
}

impl<'a> Mirrors<'a> {
    pub fn of(position: &'a State) -> Self {
        let setup = Setup::of(position);
        let own = setup.reflected(0);
        let all = 0..position.kind().grid().symmetries();
        Self {
            position,
            symmetries: all
                .filter(|&symmetry| setup.reflected(symmetry) == own)
                .collect(),
        }
    }

    /// The move and its images, each once and in order.
    pub fn images(&self, cell: Cell) -> Vec<Cell> {
        let grid = self.position.kind().grid();
        let image = |&symmetry| grid.reflect(cell, symmetry);
        let mut images: Vec<Cell> = self.symmetries.iter().map(image).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    pub fn are_alike(&self, a: Cell, b: Cell) -> bool {
        self.images(a).contains(&b)
    }

    fn is_repeat(&self, cell: Cell) -> bool {
        let grid = self.position.kind().grid();
        self.symmetries
            .iter()
            .any(|&symmetry| grid.reflect(cell, symmetry) < cell)
    }

    /// The legal moves, with only the first of those that are alike.
    pub fn distinct_moves(&self) -> Vec<Cell> {
        self.position
            .legal_moves()
            .filter(|&cell| !self.is_repeat(cell))
            .collect()
    }

    /// The other legal moves, which need no search.
    pub fn repeats(&self) -> Vec<Cell> {
        self.position
            .legal_moves()
            .filter(|&cell| self.is_repeat(cell))
            .collect()
    }
}
