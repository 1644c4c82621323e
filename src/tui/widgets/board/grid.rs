//! Where the cells of a board fall on the screen.

use ratatui::layout::{Margin, Position, Rect, Size};

use super::look::{Drawing, Look, MIN_CELL};
use crate::rules::{self, Cell, GameKind};
use crate::tui::theme::Theme;
use crate::tui::widgets::first_in_view;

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
    pub(super) gap: Size,
    /// The top left of the first cell's inside.
    origin: Position,
    /// The extra room between each three cells and the next three.
    gutter: Size,
    /// Where the labels of the rows and of the columns stand.
    pub(super) labels: Position,
    /// Where ultimate's large board is shown in little, if the grid shows only a part of it.
    pub(super) map: Option<Rect>,
}

impl Grid {
    pub(super) const MAP_PITCH: u16 = 2;
    /// The small map's width, with the gap before it.
    const MAP_WIDTH: u16 = 3 * Self::MAP_PITCH + 1;

    /// The largest drawing that fits `room`, centred in it; or the part round `focus` if none does.
    pub fn fit(kind: GameKind, room: Rect, focus: Cell, theme: Theme) -> Self {
        let mut grid = Self::fit_cells(kind, room, focus, theme);
        if kind == GameKind::Ultimate
            && !grid.shows_all(kind.grid())
            && room.width >= 3 * MIN_CELL.width + 1 + Self::MAP_WIDTH
        {
            grid = Self::fit_cells(
                kind,
                Rect {
                    width: room.width - Self::MAP_WIDTH,
                    ..room
                },
                focus,
                theme,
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

    fn fit_cells(kind: GameKind, room: Rect, focus: Cell, theme: Theme) -> Self {
        let rules = kind.grid();
        let digits = if rules.rows() > 9 { 2 } else { 1 };
        let inside = Size::new(
            room.width.saturating_sub(digits + 1),
            room.height.saturating_sub(1),
        );
        let Drawing {
            look,
            cell,
            gap,
            gutter,
            margin,
        } = Drawing::largest(kind, inside, theme.has_surfaces);
        // The first cell in view and their number, along a side that has room for so many characters.
        let in_view = |all: usize, focus: usize, room: u16, pitch: u16| {
            let (unit, gutter) = if kind == GameKind::Ultimate {
                (3, 1)
            } else {
                (1, 0)
            };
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
        let field = Size::new(
            cols * (cell.width + gap.width) - gap.width
                + (cols - 1) / 3 * gutter.width
                + 2 * margin.width,
            rows * (cell.height + gap.height) - gap.height
                + (rows - 1) / 3 * gutter.height
                + 2 * margin.height,
        );
        let label_width = digits + u16::from(room.width > digits + field.width);
        let bare = Size::new(label_width + field.width, 1 + field.height);
        // The wood reaches a little beyond the labels and the stones, where there is room.
        let is_wooden = look == Look::Crossings && theme.has_surfaces;
        let rim = Margin::new(
            u16::from(is_wooden && room.width >= bare.width + 2),
            u16::from(is_wooden && room.height >= bare.height + 2),
        );
        let size = Size::new(
            bare.width + 2 * rim.horizontal,
            bare.height + 2 * rim.vertical,
        );
        // The cells are what is centred; the labels hang to their left.
        let x = room.x + room.width.saturating_sub(size.width + label_width) / 2;
        let y = room.y + room.height.saturating_sub(size.height) / 2;
        let labels = Position::new(x + rim.horizontal, y + rim.vertical);
        Self {
            area: Rect::from((Position::new(x, y), size)),
            look,
            cell,
            first: Cell::at(top, left),
            last: Cell::at(top + usize::from(rows) - 1, left + usize::from(cols) - 1),
            gap,
            origin: Position::new(
                labels.x + label_width + margin.width,
                labels.y + 1 + margin.height,
            ),
            gutter,
            labels,
            map: None,
        }
    }

    /// As [`Self::fit`], with a panel of this width to its right. The board stays centred if the
    /// panel fits in the margin.
    pub fn fit_beside(
        kind: GameKind,
        room: Rect,
        focus: Cell,
        panel_width: u16,
        theme: Theme,
    ) -> (Self, Rect) {
        let gap = if room.width < 40 { 1 } else { 2 };
        let beside = (gap + panel_width).min(room.width);
        let mut grid = Self::fit(kind, room, focus, theme);
        if room.right().saturating_sub(grid.area.right()) < beside {
            grid = Self::fit(
                kind,
                Rect {
                    width: room.width - beside,
                    ..room
                },
                focus,
                theme,
            );
            // The board and the panel are then centred as one.
            let spare = (room.width - beside).saturating_sub(grid.area.width);
            grid.move_right((room.x + spare.div_ceil(2)).saturating_sub(grid.area.x));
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

    fn move_right(&mut self, columns: u16) {
        let map = self.map.as_mut().map(|map| &mut map.x);
        for x in [&mut self.area.x, &mut self.origin.x, &mut self.labels.x]
            .into_iter()
            .chain(map)
        {
            *x += columns;
        }
    }

    /// Whether a cell can hold a phrase such as "loss in 2".
    pub fn has_room_for_words(&self) -> bool {
        self.cell.width >= 10
    }

    pub fn shows_every_column(&self, kind: GameKind) -> bool {
        self.first.col() == 0 && self.last.col() == kind.grid().last_cell().col()
    }

    /// Whether a mark is a drawing, with corners to spare round it.
    pub(super) fn has_large_cells(&self) -> bool {
        matches!(self.look, Look::Boxes | Look::Tiles) && self.cell.height > 1
    }

    pub(super) fn has_stones(&self) -> bool {
        self.look == Look::Crossings
    }

    /// Whether stones are large enough not to run together when filled in.
    pub(super) fn has_solid_stones(&self) -> bool {
        self.has_stones() && self.pitch().height > 1
    }

    /// Whether the lines cross between characters, and not in the middle of one.
    pub(super) fn has_crossings_between(&self) -> bool {
        self.has_stones() && self.cell.height.is_multiple_of(2)
    }

    pub(super) fn shows_all(&self, cells: rules::Grid) -> bool {
        self.first == Cell::at(0, 0) && self.last == cells.last_cell()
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
        let cols = cell.col().checked_sub(self.first.col())? as u16;
        let rows = cell.row().checked_sub(self.first.row())? as u16;
        let x = self.origin.x + cols * self.pitch().width + cols / 3 * self.gutter.width;
        let y = self.origin.y + rows * self.pitch().height + rows / 3 * self.gutter.height;
        Some(Rect::new(x, y, self.cell.width, self.cell.height))
    }

    /// Ultimate's large board, whose cells are the small boards of this grid.
    pub(super) fn of_boards(&self) -> Self {
        let board = |cell: Cell| Cell::at(cell.row() / 3, cell.col() / 3);
        // A board with lines has a spare column on either side.
        let pad = u16::from(self.look == Look::Boxes);
        Self {
            look: Look::Boxes,
            cell: Size::new(
                3 * self.pitch().width - self.gap.width + 2 * pad,
                3 * self.pitch().height - self.gap.height,
            ),
            first: board(self.first),
            last: board(self.last),
            gap: Size::new(1 + pad, 1),
            gutter: Size::ZERO,
            origin: Position::new(self.origin.x - pad, self.origin.y),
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
