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

    /// The legal moves that only repeat an earlier one, and so need no search.
    pub fn repeats(&self) -> Vec<Cell> {
        let is_repeat = |&cell: &Cell| self.symmetries.len() > 1 && self.images(cell)[0] != cell;
        self.position.legal_moves().filter(is_repeat).collect()
    }
}
