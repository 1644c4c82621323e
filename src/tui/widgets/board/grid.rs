//! Where the cells of a board fall on the screen.

use ratatui::layout::{Position, Rect, Size};

use crate::rules::{Cell, GameKind, Ruleset};
use crate::tui::widgets::first_in_view;

/// The smallest cell: a mark, and a sign on either side.
const MIN_CELL: Size = Size::new(3, 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A dot for each empty cell, where there is no room for lines.
    Dots,
    /// Marks between the lines.
    Boxes,
    /// Stones where the lines cross, as five in a row is played.
    Crossings,
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// The board with its labels.
    pub area: Rect,
    pub(super) look: Look,
    /// The inside of a cell.
    pub(super) cell: Size,
    /// The first and the last cell in view.
    pub(super) first: Cell,
    pub(super) last: Cell,
    /// The room between two cells.
    gap: Size,
    /// The top left of the first cell's inside.
    origin: Position,
    /// Whether an extra row and column part each three cells from the next three.
    has_gutters: bool,
    /// Where ultimate's large board is shown in little, if the grid shows only a part of it.
    pub(super) map: Option<Rect>,
}

/// The look, the cell and the gap of the largest drawing whose cells and lines fit `room`.
fn largest(rules: Ruleset, room: Size) -> (Look, Size, Size) {
    let rows = rules.rows() as u16;
    let cols = rules.cols() as u16;
    if rules.win() >= 5 && rows.min(cols) >= 9 {
        // A character is about twice as high as it is wide, and a stone needs a middle one.
        let pitch = (room.height / rows).min(room.width.saturating_sub(1) / (2 * cols));
        if pitch < 2 {
            return (Look::Crossings, MIN_CELL, Size::ZERO);
        }
        let height = pitch - (1 - pitch % 2);
        let cell = Size::new((2 * height - 1).max(MIN_CELL.width), height);
        return (
            Look::Crossings,
            cell,
            Size::new(2 * pitch - cell.width, pitch - height),
        );
    }
    let tallest = (room.height.saturating_sub(1) / rows).saturating_sub(1);
    let widest = (room.width.saturating_sub(1) / cols).saturating_sub(1);
    let boxed = |height| {
        if height == 1 {
            MIN_CELL
        } else {
            Size::new(2 * height + 2, height)
        }
    };
    match (1..=tallest)
        .rev()
        .map(boxed)
        .find(|cell| cell.width <= widest)
    {
        Some(cell) => (Look::Boxes, cell, Size::new(1, 1)),
        None => (Look::Dots, MIN_CELL, Size::ZERO),
    }
}

impl Grid {
    pub(super) const MAP_PITCH: u16 = 2;
    /// The small map's width, with the gap before it.
    const MAP_WIDTH: u16 = 3 * Self::MAP_PITCH + 1;

    /// The largest drawing that fits `room`, centred in it; or the part round `focus` if none does.
    pub fn fit(kind: GameKind, room: Rect, focus: Cell) -> Self {
        let mut grid = Self::fit_cells(kind, room, focus);
        let is_partial = grid.first != Cell::at(0, 0) || grid.last != kind.grid().last_cell();
        if kind == GameKind::Ultimate
            && is_partial
            && room.width >= 3 * MIN_CELL.width + 1 + Self::MAP_WIDTH
        {
            grid = Self::fit_cells(
                kind,
                Rect {
                    width: room.width - Self::MAP_WIDTH,
                    ..room
                },
                focus,
            );
            grid.map = Some(Rect::new(
                grid.area.right() + 2,
                grid.origin.y,
                Self::MAP_WIDTH - 2,
                3,
            ));
            grid.area.width += Self::MAP_WIDTH;
        }
        grid
    }

    fn fit_cells(kind: GameKind, room: Rect, focus: Cell) -> Self {
        let rules = kind.grid();
        let digits = if rules.rows() > 9 { 2 } else { 1 };
        let inside = Size::new(
            room.width.saturating_sub(digits + 1),
            room.height.saturating_sub(1),
        );
        let (look, cell, gap) = largest(rules, inside);
        let has_gutters = kind == GameKind::Ultimate && look == Look::Dots;
        // The first cell in view and their number, along a side that has room for so many characters.
        let in_view = |all: usize, focus: usize, room: u16, pitch: u16| {
            let unit = if has_gutters { 3 } else { 1 };
            let gutter = u16::from(has_gutters);
            let shown =
                usize::from((room + gutter) / (unit as u16 * pitch + gutter)).clamp(1, all / unit);
            (
                unit * first_in_view(focus / unit, shown, all / unit),
                (unit * shown) as u16,
            )
        };
        let (top, rows) = in_view(rules.rows(), focus.row(), inside.height, MIN_CELL.height);
        let (left, cols) = in_view(
            rules.cols(),
            focus.col(),
            room.width.saturating_sub(digits),
            MIN_CELL.width,
        );
        let first = Cell::at(top, left);
        let last = Cell::at(top + usize::from(rows) - 1, left + usize::from(cols) - 1);
        let gutters = |cells: u16| if has_gutters { (cells - 1) / 3 } else { 0 };
        // Boxes have a line all round, and beside a stone there is room for the cursor.
        let margin = Size::new(gap.width.min(1), u16::from(look == Look::Boxes));
        let label_width =
            digits + u16::from(room.width > digits + cols * MIN_CELL.width + gutters(cols));
        let width = label_width + cols * (cell.width + gap.width) - gap.width
            + 2 * margin.width
            + gutters(cols);
        let height =
            1 + rows * (cell.height + gap.height) - gap.height + 2 * margin.height + gutters(rows);
        // The cells are what is centred; the labels hang to their left.
        let x = room.x + room.width.saturating_sub(width + label_width) / 2;
        let y = room.y + room.height.saturating_sub(height) / 2;
        let origin = Position::new(x + label_width + margin.width, y + 1 + margin.height);
        Self {
            area: Rect::new(x, y, width, height),
            look,
            cell,
            first,
            last,
            gap,
            origin,
            has_gutters,
            map: None,
        }
    }

    /// As [`Self::fit`], with a panel of this width to its right. The board stays centred if the
    /// panel fits in the margin.
    pub fn fit_beside(kind: GameKind, room: Rect, focus: Cell, panel_width: u16) -> (Self, Rect) {
        let gap = if room.width < 40 { 1 } else { 3 };
        let beside = (gap + panel_width).min(room.width);
        let mut grid = Self::fit(kind, room, focus);
        if room.right().saturating_sub(grid.area.right()) < beside {
            grid = Self::fit(
                kind,
                Rect {
                    width: room.width - beside,
                    ..room
                },
                focus,
            );
        }
        let x = (grid.area.right() + gap).min(room.right() - panel_width);
        (
            grid,
            Rect {
                x,
                width: panel_width,
                ..room
            },
        )
    }

    /// Whether a cell can hold a phrase such as "loss in 2".
    pub fn has_room_for_words(&self) -> bool {
        self.cell.width >= 10
    }

    pub fn has_stones(&self) -> bool {
        self.look == Look::Crossings
    }

    /// Whether stones are large enough not to run together when filled in.
    pub(super) fn has_solid_stones(&self) -> bool {
        self.has_stones() && self.pitch().height > 1
    }

    /// The cells in view, each with its inside.
    pub(super) fn cells(self) -> impl Iterator<Item = (Cell, Rect)> {
        (self.first.row()..=self.last.row())
            .flat_map(move |row| {
                (self.first.col()..=self.last.col()).map(move |col| Cell::at(row, col))
            })
            .filter_map(move |cell| Some((cell, self.rect(cell)?)))
    }

    /// The distance from one cell to the next.
    pub(super) fn pitch(&self) -> Size {
        Size::new(
            self.cell.width + self.gap.width,
            self.cell.height + self.gap.height,
        )
    }

    /// The inside of a cell, if it is in view.
    pub(super) fn rect(&self, cell: Cell) -> Option<Rect> {
        if cell.row() > self.last.row() || cell.col() > self.last.col() {
            return None;
        }
        let offset = |cells: usize, pitch: u16| {
            cells as u16 * pitch
                + if self.has_gutters {
                    cells as u16 / 3
                } else {
                    0
                }
        };
        let x = self.origin.x
            + offset(
                cell.col().checked_sub(self.first.col())?,
                self.pitch().width,
            );
        let y = self.origin.y
            + offset(
                cell.row().checked_sub(self.first.row())?,
                self.pitch().height,
            );
        Some(Rect::new(x, y, self.cell.width, self.cell.height))
    }

    /// Ultimate's large board, whose cells are the small boards of this grid.
    pub(super) fn of_boards(&self) -> Self {
        let board = |cell: Cell| Cell::at(cell.row() / 3, cell.col() / 3);
        Self {
            look: Look::Boxes,
            cell: Size::new(
                3 * self.pitch().width - self.gap.width,
                3 * self.pitch().height - self.gap.height,
            ),
            first: board(self.first),
            last: board(self.last),
            gap: Size::new(1, 1),
            has_gutters: false,
            ..*self
        }
    }

    /// The area from the first cell in view to the last.
    pub(super) fn field(&self) -> Rect {
        let first = Rect::from((self.origin, self.cell));
        self.rect(self.last).map_or(first, |last| first.union(last))
    }
}

/// The middle character of a cell, or the one above and to the left of its middle.
pub fn middle(rect: Rect) -> Position {
    Position::new(
        rect.x + (rect.width - 1) / 2,
        rect.y + (rect.height - 1) / 2,
    )
}
