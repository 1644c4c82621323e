//! What lies under the marks in a theme that fills its cells: tiles, small boards or wood.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::look::Look;
use super::{BoardWidget, put};
use crate::rules::{Cell, Line};
use crate::tui::theme::Surface;

impl BoardWidget {
    /// Paints from the top down, since a surface goes only where there is none yet.
    pub(super) fn paint(&self, buffer: &mut Buffer) {
        let Self { grid, theme, .. } = self;
        let is_tiled = matches!(grid.look, Look::Tiles | Look::SmallTiles);
        let hinted = if grid.has_stones() {
            &self.hinted_lines[..]
        } else {
            &self.lit_lines[..]
        };
        let lines = self.winning_lines.iter().chain(hinted);
        let special = self
            .cursor
            .into_iter()
            .chain(self.last_move)
            .chain(lines.flat_map(|line| line.cells()));
        let cells: Vec<Cell> = if is_tiled || self.nine_boards.is_some() {
            self.cells.cells().collect()
        } else {
            special.collect()
        };
        for cell in cells {
            if let (Some(rect), Some(surface)) = (grid.rect(cell), self.surface_of(cell)) {
                // The cursor's bracket stands after a disc's blank.
                let is_wider =
                    self.has_discs() && self.cursor == Some(cell) && self.mark_at(cell).is_some();
                let width = rect.width + u16::from(is_wider);
                self.paint_cell(surface, Rect { width, ..rect }, buffer);
            }
        }
        if let Some(game) = &self.nine_boards {
            self.paint_boards(game, buffer);
        } else if grid.has_stones() {
            theme.paint(Surface::Wood, grid.area, buffer);
        } else if grid.look == Look::Tiles {
            for &line in &self.winning_lines {
                self.join_tiles(line, buffer);
            }
        } else if !is_tiled {
            let rim = u16::from(grid.look == Look::Boxes);
            theme.paint(
                Surface::Tile,
                grid.field().outer(Margin::new(rim, rim)),
                buffer,
            );
        }
    }

    /// None for a cell that has the surface of the board round it.
    fn surface_of(&self, cell: Cell) -> Option<Surface> {
        let is_cursor = self.cursor == Some(cell);
        if self.grid.has_stones() {
            return Some(if is_cursor {
                Surface::CursorOnWood
            } else if self.last_move == Some(cell) || self.is_winning(cell) {
                Surface::DarkWood
            } else {
                Surface::LitWood
            });
        }
        let is_small = self.grid.look == Look::SmallTiles;
        match self.mark_at(cell) {
            _ if is_cursor => Some(Surface::Cursor),
            _ if self.is_lit(cell) && !self.is_winning(cell) => Some(Surface::Lit),
            // On green the two marks would have to be so pale that they looked alike.
            Some(_) if self.nine_boards.is_some() && !self.is_in_a_closed_board(cell) => {
                Some(Surface::Tile)
            }
            _ if self.nine_boards.is_some() => None,
            Some(_) if self.is_winning(cell) && self.is_triumph && !self.lines_lose => {
                Some(Surface::Triumph)
            }
            Some(mark) if self.is_winning(cell) => Some(Surface::Owned(mark)),
            // A letter alone is too slight to be seen at a glance.
            Some(mark)
                if is_small && self.winning_lines.is_empty() && !self.leaving.contains(&cell) =>
            {
                Some(Surface::Owned(mark))
            }
            _ if self.last_move == Some(cell) && !self.grid.has_large_cells() => {
                Some(Surface::Raised)
            }
            _ => Some(Surface::Tile),
        }
    }

    fn paint_cell(&self, surface: Surface, rect: Rect, buffer: &mut Buffer) {
        if self.grid.look != Look::SmallTiles {
            return self.theme.paint(surface, rect, buffer);
        }
        let edge = Style::new()
            .fg(surface.colour())
            .bg(Surface::Window.colour());
        for column in rect.columns() {
            put(buffer, column.as_position(), '▄', edge);
            put(
                buffer,
                (column.x, column.bottom() - 1).into(),
                '▄',
                edge.reversed(),
            );
        }
        self.theme.paint(surface, rect, buffer);
    }

    /// Fills the gaps between the tiles of a line, so that they make one shape.
    fn join_tiles(&self, line: Line, buffer: &mut Buffer) {
        for cell in line.cells().take(line.len - 1) {
            let (Some(from), Some(surface)) = (self.grid.rect(cell), self.surface_of(cell)) else {
                continue;
            };
            let gap = self.grid.gap;
            let bridge = match line.direction {
                0 => Rect::new(from.right(), from.y, gap.width, from.height),
                1 => Rect::new(from.x, from.bottom(), from.width, gap.height),
                2 => Rect::new(from.right(), from.bottom(), gap.width, gap.height),
                _ => Rect::new(from.x - gap.width, from.bottom(), gap.width, gap.height),
            };
            self.theme.paint(surface, bridge, buffer);
        }
    }
}
