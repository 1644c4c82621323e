//! Which of the network's rows a cell's shapes pick. Cells that differ only in the order of their
//! directions are of one kind.

use std::sync::LazyLock;

use crate::engine::board::{Shape, weights};

/// One for each shape along a line, and one for each such shape with another across it.
pub const LINE_FEATURES: usize = 16 + 16 * 16;
/// A power of two above the 3,876 classes, so that a mask can stand in for a bounds check.
pub const CLASS_SLOTS: usize = 4096;
/// Only a cell that makes at least this counts for its lines.
const MIN_FOR_LINES: u16 = Shape::Three as u16;

/// The kinds of one code, which is four shapes of a nibble each. It is small, for the cache's sake.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Class {
    /// An index into [`Classes::of_cells`].
    pub cell: u16,
    /// For each direction, two bits: the nibble that its shape has in that entry.
    nibbles: u8,
    /// Whether the cell counts for its lines.
    pub is_for_lines: bool,
}

impl Class {
    /// The nibble that a direction's shape has in the class's own code.
    #[inline(always)]
    pub fn nibble(self, direction: usize) -> usize {
        usize::from(self.nibbles >> (2 * direction) & 3)
    }

    /// An index into `Classes::of_lines`.
    #[cfg(feature = "internals")]
    pub fn line(self, direction: usize) -> usize {
        4 * usize::from(self.cell) + self.nibble(direction)
    }
}

/// Every kind.
pub struct Classes {
    /// The kind of each code.
    pub by_code: Box<[Class; 1 << 16]>,
    /// A code of each kind.
    pub of_cells: Vec<u16>,
    /// A code of each kind, with the line's own shape in the lowest nibble; 0 if the cell does
    /// not count.
    pub of_lines: Vec<u16>,
}

/// Worked out on first use.
pub static CLASSES: LazyLock<Classes> = LazyLock::new(Classes::new);

impl Classes {
    fn new() -> Self {
        let mut of_cells = Vec::new();
        let mut of_lines = Vec::new();
        let mut by_code = weights::by_code(|sorted| {
            let is_for_lines = sorted & 15 >= MIN_FOR_LINES;
            let cell = of_cells.len() as u16;
            of_cells.push(sorted);
            of_lines.extend(
                [0, 4, 8, 12].map(|shift| u16::from(is_for_lines) * sorted.rotate_right(shift)),
            );
            Class {
                cell,
                nibbles: 0,
                is_for_lines,
            }
        });
        // Sixteen codes at a time, which the compiler does in one vector.
        for (high, classes) in by_code.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let [b, c, d] = [0, 4, 8].map(|shift| (high >> shift) as u8 & 15);
            let mut nibbles = [0; 16];
            for (a, nibbles) in (0..).zip(&mut nibbles) {
                // In the sorted code, a shape has as many nibbles below it as there are greater shapes.
                let nibble = |own| {
                    u8::from(a > own) + u8::from(b > own) + u8::from(c > own) + u8::from(d > own)
                };
                *nibbles = nibble(a) | nibble(b) << 2 | nibble(c) << 4 | nibble(d) << 6;
            }
            for (class, nibbles) in classes.iter_mut().zip(nibbles) {
                class.nibbles = nibbles;
            }
        }
        Self {
            by_code,
            of_cells,
            of_lines,
        }
    }
}

/// The features of an entry of `Classes::of_lines`.
pub fn line_features(code: u16) -> impl Iterator<Item = usize> {
    let [along, across @ ..] = Shape::unpack(code).map(|shape| shape as usize);
    let pairs = across.map(|shape| 16 + 16 * along + shape);
    [along].into_iter().chain(pairs).filter(move |_| code != 0)
}
