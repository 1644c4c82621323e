//! The ways to draw a board, and the largest that a room allows.

use ratatui::layout::Size;

use crate::rules::GameKind;

/// The smallest cell: a mark, and a sign on either side.
pub const MIN_CELL: Size = Size::new(3, 1);
/// In a lower tile a drawn mark loses its shape.
const MIN_TILE_HEIGHT: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A dot for each empty cell, where there is no room for lines.
    Dots,
    /// Marks between the lines.
    Boxes,
    /// Drawn marks on filled squares.
    Tiles,
    /// Letters on filled squares, which take half of their first and last rows.
    SmallTiles,
    /// Stones where the lines cross, as five in a row is played.
    Crossings,
}

#[derive(Clone, Copy)]
pub struct Drawing {
    pub look: Look,
    /// The inside of a cell.
    pub cell: Size,
    /// The room between two cells.
    pub gap: Size,
    /// The extra room between ultimate's small boards.
    pub gutter: Size,
    /// The room round the outside, for a line or the cursor.
    pub margin: Size,
}

impl Drawing {
    const fn new(look: Look, cell: Size, gap: Size, margin: Size) -> Self {
        Self {
            look,
            cell,
            gap,
            gutter: Size::ZERO,
            margin,
        }
    }

    pub fn largest(kind: GameKind, room: Size, has_surfaces: bool) -> Self {
        let (rows, cols) = (kind.grid().rows() as u16, kind.grid().cols() as u16);
        if kind.is_played_with_stones() {
            // A character is about twice as high as it is wide.
            let pitch = (room.height / rows).min(room.width.saturating_sub(1) / (2 * cols));
            return Self::crossings(pitch, has_surfaces);
        }
        let is_ultimate = kind == GameKind::Ultimate;
        let one = Size::new(1, 1);
        let gutter = |width, height| {
            if is_ultimate {
                Size::new(width, height)
            } else {
                Size::ZERO
            }
        };
        let wide = |height: u16| Size::new(2 * height + 2, height);
        let boxes = |cell| {
            // Only a line theme frames the board that must be played in.
            let margin = match (is_ultimate, has_surfaces) {
                (true, true) => Size::new(1, 0),
                (true, false) => Size::new(2, 1),
                (false, _) => one,
            };
            Self {
                gutter: gutter(3, 0),
                ..Self::new(Look::Boxes, cell, one, margin)
            }
        };
        let large = |height: u16| match (has_surfaces, is_ultimate) {
            // Tiles are two columns apart for each row, so that a diagonal has even steps.
            (true, false) => (height >= MIN_TILE_HEIGHT).then(|| {
                Self::new(
                    Look::Tiles,
                    Size::new(2 * height, height),
                    Size::new(2, 1),
                    Size::ZERO,
                )
            }),
            (true, true) => (height >= 3).then(|| boxes(Size::new(2 * height + 1, height))),
            (false, _) => Some(boxes(wide(height))),
        };
        let small_tiles = (has_surfaces && !is_ultimate).then(|| {
            Self::new(
                Look::SmallTiles,
                Size::new(5, 3),
                Size::new(2, 0),
                Size::ZERO,
            )
        });
        let fits = |drawing: &Self| {
            let Self {
                cell,
                gap,
                gutter,
                margin,
                ..
            } = drawing;
            cols * (cell.width + gap.width) - gap.width + 2 * (gutter.width + margin.width)
                <= room.width
                && rows * (cell.height + gap.height) - gap.height + 2 * margin.height <= room.height
        };
        let drawings = (2..=room.height / rows).rev().filter_map(large);
        drawings
            .chain(small_tiles)
            .chain([boxes(MIN_CELL)])
            .find(fits)
            .unwrap_or(Self {
                gutter: gutter(1, 1),
                ..Self::new(Look::Dots, MIN_CELL, Size::ZERO, Size::ZERO)
            })
    }

    /// Stones with so many rows from one line to the next.
    fn crossings(pitch: u16, has_surfaces: bool) -> Self {
        if pitch < 2 {
            return Self::new(Look::Crossings, MIN_CELL, Size::ZERO, Size::ZERO);
        }
        if has_surfaces && pitch.is_multiple_of(2) {
            return Self::new(
                Look::Crossings,
                Size::new(2 * pitch, pitch),
                Size::ZERO,
                Size::ZERO,
            );
        }
        // A crossing needs a middle row and a middle column.
        let height = pitch - (1 - pitch % 2);
        let cell = Size::new((2 * height - 1).max(MIN_CELL.width), height);
        let gap = Size::new(2 * pitch - cell.width, pitch - height);
        Self::new(Look::Crossings, cell, gap, Size::new(1, 0))
    }
}
