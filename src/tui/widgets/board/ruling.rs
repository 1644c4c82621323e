//! The empty board: its lines, its star points and its labels.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use super::grid::{Look, middle};
use super::{Board, put};
use crate::rules::{Cell, Ruleset};

impl Board {
    pub(super) fn draw_lines(&self, buffer: &mut Buffer) {
        let grid = &self.grid;
        let faint = self.theme.faint;
        match grid.look {
            Look::Boxes => lattice(
                grid.field().outer(Margin::new(1, 1)),
                grid.pitch(),
                faint,
                buffer,
            ),
            Look::Dots => {
                for (_, rect) in grid.cells() {
                    put(buffer, middle(rect), '·', faint);
                }
            }
            Look::Crossings => self.draw_crossings(buffer),
        }
    }

    fn draw_crossings(&self, buffer: &mut Buffer) {
        let grid = &self.grid;
        let to_middle = Margin::new(grid.cell.width / 2, grid.cell.height / 2);
        lattice(
            grid.field().inner(to_middle),
            grid.pitch(),
            self.theme.faint,
            buffer,
        );
        let end = self.rules.last_cell();
        let is_inner = |at: usize, end: usize| usize::from(at > 0) + usize::from(at == end);
        for (cell, rect) in grid.cells() {
            // The edge of the view need not be the edge of the board.
            let crossings = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
            let crossing =
                crossings[is_inner(cell.row(), end.row())][is_inner(cell.col(), end.col())];
            if is_star_point(self.rules, cell) {
                put(buffer, middle(rect), '╋', Style::new());
            } else {
                put(buffer, middle(rect), crossing, self.theme.faint);
            }
        }
    }

    /// Where the board goes on out of view, an arrow stands beside the label.
    pub(super) fn draw_labels(&self, buffer: &mut Buffer) {
        let Self { grid, theme, .. } = self;
        let end = self.rules.last_cell();
        let style = |is_cursor: bool| if is_cursor { theme.focus } else { theme.faint };
        let top = grid.area.y;
        for (cell, rect) in grid.cells() {
            if cell.row() == grid.first.row() {
                let is_cursor = self.cursor.is_some_and(|cursor| cursor.col() == cell.col());
                put(
                    buffer,
                    Position::new(middle(rect).x, top),
                    Cell::col_letter(cell.col()),
                    style(is_cursor),
                );
            }
            if cell.col() == grid.first.col() {
                let is_cursor = self.cursor.is_some_and(|cursor| cursor.row() == cell.row());
                let digits = if end.row() >= 9 { 2 } else { 1 };
                let number = Line::styled((cell.row() + 1).to_string(), style(is_cursor));
                number
                    .right_aligned()
                    .render(Rect::new(grid.area.x, middle(rect).y, digits, 1), buffer);
            }
        }
        let field = grid.field();
        if grid.first.col() > 0 {
            put(buffer, Position::new(field.x, top), '←', theme.strong);
        }
        if grid.last.col() < end.col() {
            put(
                buffer,
                Position::new(field.right() - 1, top),
                '→',
                theme.strong,
            );
        }
        let up = if grid.first.row() > 0 { "↑" } else { "" };
        let down = if grid.last.row() < end.row() {
            "↓"
        } else {
            ""
        };
        Span::styled([up, down].concat(), theme.strong).render(grid.area, buffer);
    }
}

/// A box round `outline`, ruled every `pitch`. A box round every other band draws all the lines.
fn lattice(outline: Rect, pitch: Size, style: Style, buffer: &mut Buffer) {
    let block = Block::bordered().border_style(style);
    (&block).render(outline, buffer);
    let block = block.merge_borders(MergeStrategy::Exact);
    for x in (outline.x + pitch.width..outline.right().saturating_sub(1))
        .step_by(2 * usize::from(pitch.width))
    {
        (&block).render(
            Rect {
                x,
                width: pitch.width + 1,
                ..outline
            },
            buffer,
        );
    }
    for y in (outline.y + pitch.height..outline.bottom().saturating_sub(1))
        .step_by(2 * usize::from(pitch.height))
    {
        (&block).render(
            Rect {
                y,
                height: pitch.height + 1,
                ..outline
            },
            buffer,
        );
    }
}

/// Four points in from the corners, and the centre if the board has one.
fn is_star_point(rules: Ruleset, cell: Cell) -> bool {
    let inset = if rules.rows().min(rules.cols()) >= 13 {
        3
    } else {
        2
    };
    let end = rules.last_cell();
    let is_inset = |at: usize, end: usize| at == inset || at + inset == end;
    let is_centre = 2 * cell.row() == end.row() && 2 * cell.col() == end.col();
    is_centre || (is_inset(cell.row(), end.row()) && is_inset(cell.col(), end.col()))
}
