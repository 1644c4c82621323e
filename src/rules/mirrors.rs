//! In a symmetrical position, a move and its mirror images are one move.

use super::{Cell, Setup, State};

/// The turns and reflections that leave a position as it is.
pub struct Mirrors<'a> {
    position: &'a State,
    symmetries: Vec<usize>,
}

impl<'a> Mirrors<'a> {
    pub fn of(position: &'a State) -> Self {
        let (setup, grid) = (Setup::of(position), position.kind().grid());
        let keeps_the_marks = |&symmetry: &usize| {
            let is_kept =
                |&(cell, mark)| position.mark_at(grid.reflect(cell, symmetry)) == Some(mark);
            setup.marks.iter().all(is_kept)
        };
        // Nearly every position fails the first test at once. The second also sees ages and boards to play in.
        let others = (1..grid.symmetries())
            .filter(keeps_the_marks)
            .filter(|&symmetry| setup.reflected(symmetry) == setup.reflected(0));
        Self {
            position,
            symmetries: [0].into_iter().chain(others).collect(),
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
        if self.symmetries.len() == 1 {
            return Vec::new();
        }
        self.position
            .legal_moves()
            .filter(|&cell| self.is_repeat(cell))
            .collect()
    }
}
