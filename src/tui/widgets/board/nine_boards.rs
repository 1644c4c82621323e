//! What ultimate adds to the grid: the large board, its marks, and where a move may and would go.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::line;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::grid::{Grid, middle};
use super::look::Look;
use super::ruling::lattice;
use super::{BoardWidget, marks, put};
use crate::rules::{Cell, Play, Ruleset, Ultimate};
use crate::tui::theme::Surface;

/// The small boards in view, each with its number and its place.
fn boards(grid: &Grid) -> impl Iterator<Item = (usize, Rect)> {
    grid.of_boards()
        .cells()
        .map(|(board, rect)| (Ruleset::CLASSIC.index(board), rect))
}

impl BoardWidget {
    /// The lines of each small board, or where there is no room for those, the lines between them.
    pub(super) fn draw_small_boards(&self, game: &Ultimate, buffer: &mut Buffer) {
        let Self { grid, theme, .. } = self;
        if grid.look == Look::Boxes {
            for (_, rect) in boards(grid) {
                let whole = rect.outer(Margin::new(0, 1));
                draw_inner_lines(whole, grid, theme.line, buffer);
            }
        } else if !theme.has_surfaces {
            let large = grid.of_boards();
            draw_inner_lines(
                large.field().outer(Margin::new(1, 1)),
                &large,
                theme.line,
                buffer,
            );
        }
        for rect in game.spots().filter_map(|spot| grid.rect(spot.cell())) {
            put(buffer, middle(rect), '·', theme.focus);
        }
    }

    /// One large mark on each board that is won, and a word on each that is drawn.
    pub(super) fn draw_closed_boards(&self, game: &Ultimate, buffer: &mut Buffer) {
        let theme = self.theme;
        let lines = game.final_lines();
        for (board, rect) in boards(&self.grid).filter(|&(board, _)| is_in(game.closed(), board)) {
            Clear.render(rect.intersection(buffer.area), buffer);
            let Some(mark) = game.winner(board) else {
                for at in rect.positions() {
                    put(buffer, at, '░', theme.line);
                }
                let words = Line::styled(
                    format!(" {} ", self.text.draw()),
                    Style::reset().patch(theme.strong),
                );
                let row = Rect {
                    y: middle(rect).y,
                    height: 1,
                    ..rect
                };
                words.centered().render(row, buffer);
                continue;
            };
            let is_winning = lines
                .iter()
                .any(|line| line.contains(Ruleset::CLASSIC.cell(board)));
            let style = match (is_winning, lines.is_empty()) {
                _ if theme.has_surfaces => theme.drawn_mark(mark),
                (true, _) if self.is_triumph => theme.good,
                (false, false) => theme.faint,
                _ => theme.mark(mark),
            };
            marks::draw_mark(mark, rect, style, theme, buffer);
            if is_winning {
                point_at(rect, ['*'; 2], theme.strong, buffer);
            }
        }
    }

    /// A frame round the one board that must be played in, and arrows at the board to which the
    /// cursor's cell would send the opponent. With a free choice, the dots are enough.
    pub(super) fn draw_frames(&self, game: &Ultimate, buffer: &mut Buffer) {
        let Self { grid, theme, .. } = self;
        if grid.look != Look::Boxes {
            return;
        }
        for (board, rect) in boards(grid) {
            if !theme.has_surfaces && game.only_board() == Some(board) && game.outcome().is_none() {
                let frame = Block::bordered().border_type(BorderType::Double);
                frame
                    .border_style(theme.focus)
                    .render(rect.outer(Margin::new(1, 1)), buffer);
            }
            if destination(game, self.cursor) == Some(board) {
                point_at(rect, ['▸', '◂'], theme.mark(game.to_move().other()), buffer);
            }
        }
    }

    pub(super) fn paint_boards(&self, game: &Ultimate, buffer: &mut Buffer) {
        let lines = game.final_lines();
        for (board, rect) in boards(&self.grid) {
            let is_winning = lines
                .iter()
                .any(|line| line.contains(Ruleset::CLASSIC.cell(board)));
            let surface = match game.winner(board) {
                Some(_) if is_winning && self.is_triumph => Surface::Triumph,
                Some(mark) if is_winning || lines.is_empty() => Surface::Owned(mark),
                _ if is_in(game.closed(), board) => Surface::Closed,
                _ if is_in(game.playable(), board) => Surface::Playable,
                _ if destination(game, self.cursor) == Some(board) => Surface::Raised,
                _ => Surface::Tile,
            };
            self.theme.paint(surface, rect, buffer);
        }
    }

    /// The large board in little, for a pane that shows only a part of it.
    pub(super) fn draw_map(&self, game: &Ultimate, map: Rect, buffer: &mut Buffer) {
        for cell in Ruleset::CLASSIC.cells() {
            let board = Ruleset::CLASSIC.index(cell);
            let (glyph, style) = match game.winner(board) {
                Some(mark) => (marks::letter(mark), self.theme.mark(mark)),
                None if is_in(game.closed(), board) => ('-', self.theme.faint),
                None if destination(game, self.cursor) == Some(board) => {
                    ('→', self.theme.mark(game.to_move().other()))
                }
                None if is_in(game.playable(), board) => ('#', self.theme.focus),
                None => ('·', self.theme.faint),
            };
            let at = Position::new(
                map.x + Grid::MAP_PITCH * cell.col() as u16,
                map.y + cell.row() as u16,
            );
            put(buffer, at, glyph, style);
        }
    }
}

fn destination(game: &Ultimate, cursor: Option<Cell>) -> Option<usize> {
    game.sending(cursor?)?.board
}

fn is_in(boards: u16, board: usize) -> bool {
    boards >> board & 1 != 0
}

/// The lines of a lattice that fills `outline`, without those round the outside.
fn draw_inner_lines(outline: Rect, grid: &Grid, style: Style, buffer: &mut Buffer) {
    let inside = outline.inner(Margin::new(1, 1));
    lattice(
        outline,
        grid.pitch(),
        [true; 4],
        (&line::NORMAL, style),
        inside,
        buffer,
    );
}

/// Puts a sign at either end of a board's middle row.
fn point_at(board: Rect, [left, right]: [char; 2], style: Style, buffer: &mut Buffer) {
    let y = middle(board).y;
    put(buffer, Position::new(board.x, y), left, style);
    put(buffer, Position::new(board.right() - 1, y), right, style);
}
