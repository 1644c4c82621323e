//! Where the cells of a board fall on the screen.

use ratatui::layout::{Position, Rect};

use crate::rules::{Cell, Ruleset};

/// The width of a cell one row high: a mark, and a sign on either side.
const NARROW: u16 = 3;

#[derive(Clone, Copy)]
pub struct Grid {
    /// The board with its labels.
    pub area: Rect,
    pub cell_width: u16,
    pub cell_height: u16,
    /// Whether lines are drawn between the cells.
    pub ruled: bool,
    /// The first and the last cell in view.
    pub first: Cell,
    pub last: Cell,
    label_width: u16,
}

impl Grid {
    /// The largest drawing that fits `room`, centred in it; or the part round `focus` if none does.
    pub fn fit(rules: Ruleset, room: Rect, focus: Cell) -> Self {
        let (rows, cols) = (rules.rows() as u16, rules.cols() as u16);
        let digits = if rows > 9 { 2 } else { 1 };
        let width_at = |height: u16| if height == 1 { NARROW } else { 2 * height + 2 };
        let tallest = (room.height.saturating_sub(2) / rows).saturating_sub(1);
        let widest = (room.width.saturating_sub(digits + 2) / cols).saturating_sub(1);
        let ruled_height = (1..=tallest)
            .rev()
            .find(|&height| width_at(height) <= widest);
        let (rule, cell_height) = (u16::from(ruled_height.is_some()), ruled_height.unwrap_or(1));
        let (cell_width, label_width) = (
            width_at(cell_height),
            digits + u16::from(room.width > digits + cols * NARROW),
        );
        let shown_rows = rows.min(room.height.saturating_sub(1)).max(1);
        let shown_cols = cols.min(room.width.saturating_sub(digits) / NARROW).max(1);
        let start = |focus: usize, shown: u16, all: u16| {
            focus
                .saturating_sub(usize::from(shown / 2))
                .min(usize::from(all - shown))
        };
        let first = Cell::at(
            start(focus.row(), shown_rows, rows),
            start(focus.col(), shown_cols, cols),
        );
        let last = Cell::at(
            first.row() + usize::from(shown_rows) - 1,
            first.col() + usize::from(shown_cols) - 1,
        );
        let (width, height) = (
            label_width + shown_cols * (cell_width + rule) + rule,
            1 + shown_rows * (cell_height + rule) + rule,
        );
        // The cells are what is centred; the labels hang to their left.
        let x = room.x + room.width.saturating_sub(width + label_width) / 2;
        let area = Rect::new(
            x,
            room.y + room.height.saturating_sub(height) / 2,
            width,
            height,
        );
        Self {
            area,
            cell_width,
            cell_height,
            ruled: rule == 1,
            first,
            last,
            label_width,
        }
    }

    /// Whether a cell can hold a phrase such as "loss in 2".
    pub fn has_room_for_words(&self) -> bool {
        self.cell_width >= 10
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first.row()..=self.last.row()).flat_map(move |row| {
            (self.first.col()..=self.last.col()).map(move |col| Cell::at(row, col))
        })
    }

    /// The inside of a cell, if it is in view.
    pub fn rect(&self, cell: Cell) -> Option<Rect> {
        let row = cell
            .row()
            .checked_sub(self.first.row())
            .filter(|_| cell.row() <= self.last.row())? as u16;
        let col = cell
            .col()
            .checked_sub(self.first.col())
            .filter(|_| cell.col() <= self.last.col())? as u16;
        let rule = u16::from(self.ruled);
        let x = self.area.x + self.label_width + rule + col * (self.cell_width + rule);
        Some(Rect::new(
            x,
            self.area.y + 1 + rule + row * (self.cell_height + rule),
            self.cell_width,
            self.cell_height,
        ))
    }

    pub fn cell_at(&self, point: Position) -> Option<Cell> {
        self.cells()
            .find(|&cell| self.rect(cell).is_some_and(|rect| rect.contains(point)))
    }
}
