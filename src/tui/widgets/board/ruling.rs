//! The empty board: its lines, its star points and its labels.

use ratatui::buffer::{self, Buffer};
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::line;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::grid::middle;
use super::look::Look;
use super::{BoardWidget, put};
use crate::rules::{Cell, Grid};

impl BoardWidget {
    pub(super) fn draw_lines(&self, buffer: &mut Buffer) {
        let grid = &self.grid;
        let style = self.theme.line;
        if let Some(game) = &self.nine_boards {
            return self.draw_small_boards(game, buffer);
        }
        match grid.look {
            Look::Boxes => lattice(
                grid.field().outer(Margin::new(1, 1)),
                grid.pitch(),
                [true; 4],
                (&line::NORMAL, style),
                buffer.area,
                buffer,
            ),
            Look::Tiles | Look::SmallTiles => {}
            Look::Dots => {
                for (_, rect) in grid.cells() {
                    put(buffer, middle(rect), '·', self.theme.faint);
                }
            }
            Look::Crossings if grid.has_crossings_between() => self.draw_crossings_between(buffer),
            Look::Crossings => self.draw_crossings(buffer),
        }
    }

    fn draw_crossings(&self, buffer: &mut Buffer) {
        let grid = &self.grid;
        let to_middle = Margin::new(grid.cell.width / 2, grid.cell.height / 2);
        let end = self.cells.last_cell();
        // The edge of the view need not be the edge of the board.
        let is_edge = [
            grid.first.row() == 0,
            grid.last.row() == end.row(),
            grid.first.col() == 0,
            grid.last.col() == end.col(),
        ];
        lattice(
            grid.field().inner(to_middle),
            grid.pitch(),
            is_edge,
            (&line::NORMAL, self.theme.line),
            buffer.area,
            buffer,
        );
        let style = if self.is_on_wood() {
            self.theme.line
        } else {
            Style::new()
        };
        for rect in star_points(self.cells).filter_map(|cell| grid.rect(cell)) {
            put(buffer, middle(rect), '╋', style);
        }
    }

    /// Lines along the right and the lower edges of characters.
    fn draw_crossings_between(&self, buffer: &mut Buffer) {
        let (grid, style) = (&self.grid, self.theme.line);
        let lines = grid
            .field()
            .inner(Margin::new(grid.cell.width / 2, grid.cell.height / 2));
        let lines = lines.intersection(buffer.area);
        let upright = buffer::Cell::new("▕").set_style(style).clone();
        for y in lines.top()..lines.bottom() {
            for x in (lines.left() - 1..lines.right()).step_by(grid.cell.width.into()) {
                buffer[(x, y)].clone_from(&upright);
            }
        }
        for y in (lines.top() - 1..lines.bottom()).step_by(grid.cell.height.into()) {
            buffer.set_style(
                Rect {
                    y,
                    height: 1,
                    ..lines
                },
                style.underlined(),
            );
        }
        for rect in star_points(self.cells).filter_map(|cell| grid.rect(cell)) {
            // No character is a dot on a corner, so the lines darken round it.
            let star = Rect::from((middle(rect), Size::new(2, 2)));
            buffer.set_style(star, self.theme.faint);
        }
    }

    /// Where the board goes on out of view, an arrow stands beside the label.
    pub(super) fn draw_labels(&self, buffer: &mut Buffer) {
        let Self { grid, theme, .. } = self;
        let end = self.cells.last_cell();
        let style = |is_cursor: bool| if is_cursor { theme.focus } else { theme.faint };
        let top = grid.labels.y;
        for col in grid.first.col()..=grid.last.col() {
            let Some(rect) = grid.rect(Cell::at(grid.first.row(), col)) else {
                continue;
            };
            let is_cursor = self.cursor.is_some_and(|cursor| cursor.col() == col);
            put(
                buffer,
                Position::new(middle(rect).x, top),
                Cell::col_letter(col),
                style(is_cursor),
            );
        }
        let digits = if end.row() >= 9 { 2 } else { 1 };
        for row in grid.first.row()..=grid.last.row() {
            let Some(rect) = grid.rect(Cell::at(row, grid.first.col())) else {
                continue;
            };
            let is_cursor = self.cursor.is_some_and(|cursor| cursor.row() == row);
            let number = format!("{:digits$}", self.text.row_number(row));
            for (x, digit) in (grid.labels.x..).zip(number.chars()) {
                put(
                    buffer,
                    Position::new(x, middle(rect).y),
                    digit,
                    style(is_cursor),
                );
            }
        }
        let field = grid.field();
        if grid.has_crossings_between() {
            // A row's line lies between two rows of characters, so it runs on under its number.
            let width = field.x + grid.cell.width / 2 - grid.labels.x;
            for row in field
                .rows()
                .skip((grid.cell.height / 2 - 1).into())
                .step_by(grid.cell.height.into())
            {
                let lead = Rect {
                    x: grid.labels.x,
                    width,
                    ..row
                };
                for at in lead.intersection(buffer.area).positions() {
                    let is_blank = buffer[at].symbol() == " ";
                    let ink = if is_blank { theme.line } else { Style::new() };
                    buffer[at].set_style(ink.underlined());
                }
            }
        }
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
        Span::styled([up, down].concat(), theme.strong)
            .render(Rect::from((grid.labels, Size::new(2, 1))), buffer);
    }
}

/// Lines through `area`, one every `pitch` from its top left. Each `is_edge` (top, bottom, left,
/// right) says whether the lines end there, and only what lies `within` is drawn. Merged `Block`s draw the same, but on a large board
/// they took a third of a frame's time.
pub fn lattice(
    area: Rect,
    pitch: Size,
    is_edge: [bool; 4],
    (lines, style): (&line::Set<'static>, Style),
    within: Rect,
    buffer: &mut Buffer,
) {
    // Copying a finished character is quicker than setting a symbol and a style.
    let styled = |symbol| buffer::Cell::new(symbol).set_style(style).clone();
    let [horizontal, vertical] = [lines.horizontal, lines.vertical].map(styled);
    let all_crossings = [
        [lines.top_left, lines.horizontal_down, lines.top_right],
        [lines.vertical_right, lines.cross, lines.vertical_left],
        [lines.bottom_left, lines.horizontal_up, lines.bottom_right],
    ]
    .map(|row| row.map(styled));
    let [top, bottom, left, right] = is_edge;
    let side = |at: u16, length: u16, starts: bool, ends: bool| match at {
        0 if starts => 0,
        _ if ends && at + 1 == length => 2,
        _ => 1,
    };
    for row in area.intersection(within).intersection(buffer.area).rows() {
        let (down, start) = (row.y - area.y, buffer.index_of(row.x, row.y));
        let cells = &mut buffer.content[start..][..row.width.into()];
        let is_ruled = down % pitch.height == 0;
        let crossings = &all_crossings[side(down, area.height, top, bottom)];
        let (first, step) = (row.x - area.x, if is_ruled { 1 } else { pitch.width });
        for across in (first.next_multiple_of(step)..first + row.width).step_by(step.into()) {
            cells[usize::from(across - first)].clone_from(match (is_ruled, across % pitch.width) {
                (true, 0) => &crossings[side(across, area.width, left, right)],
                (true, _) => &horizontal,
                (false, _) => &vertical,
            });
        }
    }
}

/// Four points in from the corners, and the centre if the board has one.
fn star_points(cells: Grid) -> impl Iterator<Item = Cell> {
    let inset = if cells.rows().min(cells.cols()) >= 13 {
        3
    } else {
        2
    };
    let corners = (0..4).map(move |symmetry| cells.reflect(Cell::at(inset, inset), symmetry));
    corners.chain((cells.area() % 2 == 1).then(|| cells.centre()))
}
