//! The other nodes that hold a position: after another order of its moves, or in a mirror image.
//!
//! Marks are only ever added, so every node on the way to a position holds a part of its marks. A walk
//! that keeps to such nodes sees a tiny part of a library, and needs no index.

use super::{NodeId, ROOT, Step, Study};
use crate::rules::{Cell, GameKind, Mark, Move, Setup, State};

/// A tree that has every order of many moves would otherwise take too long.
const MAX_VISITS: usize = 200_000;

/// A node whose position is the one that was looked for, once it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transposition {
    pub id: NodeId,
    /// The symmetry that takes the node's cells to those of that position; 0 if it is not turned.
    pub symmetry: usize,
}

/// A node that holds a part of the position's marks.
struct Visit {
    id: NodeId,
    /// A bit for each symmetry under which it does.
    symmetries: u8,
    marks: usize,
    to_move: Mark,
}

impl Study {
    /// The nodes but the current one that hold its position, those that need no turning first.
    pub fn transpositions(&self) -> Vec<Transposition> {
        // In these two a position is more than its marks.
        if matches!(self.kind(), GameKind::ThreeMarks | GameKind::Ultimate) {
            return Vec::new();
        }
        let position = self.place(self.current).setup();
        let grid = self.kind().grid();
        // For each side and cell, the symmetries that take the cell to one of that side's marks.
        let mut fitting = [vec![0_u8; grid.area()], vec![0; grid.area()]];
        let mut marks = vec![None; grid.area()];
        for &(cell, mark) in &position.marks {
            marks[grid.index(cell)] = Some(mark);
        }
        for (cell, symmetry) in grid
            .cells()
            .flat_map(|cell| (0..grid.symmetries()).map(move |symmetry| (cell, symmetry)))
        {
            if let Some(mark) = marks[grid.index(grid.reflect(cell, symmetry))] {
                fitting[mark as usize][grid.index(cell)] |= 1 << symmetry;
            }
        }
        let fits = |cell: Cell, mark: Mark| fitting[mark as usize][grid.index(cell)];
        let all = u8::MAX >> (8 - grid.symmetries());
        let set_up = |id, state: &State| {
            let Setup { marks, to_move, .. } = Setup::of(state);
            let symmetries = marks
                .iter()
                .fold(all, |left, &(cell, mark)| left & fits(cell, mark));
            Visit {
                id,
                symmetries,
                marks: marks.len(),
                to_move,
            }
        };
        let mut open = vec![set_up(ROOT, self.start())];
        let mut found = Vec::new();
        let mut visits = 0;
        while let Some(visit) = open.pop().filter(|_| visits < MAX_VISITS) {
            let is_whole = visit.marks == position.marks.len() && visit.to_move == position.to_move;
            if is_whole && visit.symmetries != 0 && visit.id != self.current {
                let symmetry = visit.symmetries.trailing_zeros() as usize;
                found.push(Transposition {
                    id: visit.id,
                    symmetry,
                });
            }
            for id in self.children(visit.id) {
                visits += 1;
                let next = match self.step(id) {
                    Step::SetUp(state) => set_up(id, state),
                    Step::Move(mark, Move::Pass) => Visit {
                        id,
                        to_move: mark.other(),
                        ..visit
                    },
                    Step::Move(mark, Move::At(cell)) => Visit {
                        id,
                        symmetries: visit.symmetries & fits(cell, mark),
                        marks: visit.marks + 1,
                        to_move: mark.other(),
                    },
                };
                open.extend((next.symmetries != 0).then_some(next));
            }
        }
        found.sort_by_key(|found| (found.symmetry != 0, found.id));
        found
    }
}
