//! What ultimate adds to the grid: the large board, its marks, and where a move may and would go.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::line;
use ratatui::widgets::{Block, BorderType, Borders, Clear, Widget};

use super::grid::{Grid, Look, middle};
use super::ruling::lattice;
use super::{BoardWidget, marks, put};
use crate::rules::three_by_three as set;
use crate::rules::{Cell, Play, Ruleset, Ultimate};

impl BoardWidget {
    pub(super) fn draw_large_lines(&self, game: &Ultimate, buffer: &mut Buffer) {
        let large = self.grid.of_boards();
        if self.grid.look == Look::Boxes {
            lattice(
                self.ruled_area(),
                large.pitch(),
                [true; 4],
                &line::THICK,
                Style::reset(),
                buffer,
            );
        } else {
            let outline = large.field().outer(Margin::new(1, 1));
            let mut lines = Buffer::empty(outline);
            lattice(
                outline,
                large.pitch(),
                [true; 4],
                &line::NORMAL,
                self.theme.faint,
                &mut lines,
            );
            for at in self.ruled_area().intersection(buffer.area).positions() {
                buffer[at] = lines[at].clone();
            }
        }
        for spot in game.spots() {
            if let Some(rect) = self.grid.rect(spot.cell()) {
                put(buffer, middle(rect), '·', self.theme.focus);
            }
        }
    }

    /// Where lines may be drawn. Without boxes there are none round the outside.
    fn ruled_area(&self) -> Rect {
        let outside = u16::from(self.grid.look == Look::Boxes);
        self.grid.field().outer(Margin::new(outside, outside))
    }

    /// One large mark on each board that is won, and the line that three of them make.
    pub(super) fn draw_large_marks(&self, game: &Ultimate, buffer: &mut Buffer) {
        let large = Self {
            grid: self.grid.of_boards(),
            rules: Ruleset::CLASSIC,
            marks: (0..9).map(|board| game.winner(board)).collect(),
            winning_lines: game.final_lines(),
            is_triumph: self.is_triumph,
            ..Self::empty(Ruleset::CLASSIC, self.grid, self.text, self.theme)
        };
        for (board, rect) in large.grid.cells() {
            if let Some(mark) = large.mark_at(board) {
                Clear.render(rect.intersection(buffer.area), buffer);
                marks::draw_mark(
                    mark,
                    rect,
                    large.mark_style(board, mark),
                    self.theme.ascii,
                    buffer,
                );
            }
        }
        for &line in &large.winning_lines {
            large.draw_winning_line(line, buffer);
        }
    }

    /// A double frame round each board that may be played in, and a dashed one round the board
    /// to which the cursor's cell would send the opponent.
    pub(super) fn draw_frames(&self, game: &Ultimate, buffer: &mut Buffer) {
        for board in set::members(game.playable()) {
            self.frame(
                board,
                Borders::ALL,
                BorderType::Double,
                self.theme.focus,
                buffer,
            );
        }
        if let Some(board) = destination(game, self.cursor) {
            // A board that is both keeps half of each frame.
            let sides = if game.playable() >> board & 1 != 0 {
                Borders::LEFT | Borders::RIGHT
            } else {
                Borders::ALL
            };
            self.frame(
                board,
                sides,
                BorderType::HeavyTripleDashed,
                self.theme.mark(game.to_move().other()),
                buffer,
            );
        }
    }

    fn frame(
        &self,
        board: usize,
        wanted: Borders,
        kind: BorderType,
        style: Style,
        buffer: &mut Buffer,
    ) {
        let Some(inside) = self.grid.of_boards().rect(Ruleset::CLASSIC.cell(board)) else {
            return;
        };
        let outline = inside
            .outer(Margin::new(1, 1))
            .intersection(self.ruled_area());
        let mut sides = Borders::NONE;
        sides.set(Borders::TOP, outline.top() < inside.top());
        sides.set(Borders::BOTTOM, outline.bottom() > inside.bottom());
        sides.set(Borders::LEFT, outline.left() < inside.left());
        sides.set(Borders::RIGHT, outline.right() > inside.right());
        Block::new()
            .borders(sides & wanted)
            .border_type(kind)
            .border_style(Style::reset().patch(style))
            .render(outline, buffer);
    }

    /// The large board in little, for a pane that shows only a part of it.
    pub(super) fn draw_map(&self, game: &Ultimate, map: Rect, buffer: &mut Buffer) {
        for cell in Ruleset::CLASSIC.cells() {
            let board = Ruleset::CLASSIC.index(cell);
            let (glyph, style) = match game.winner(board) {
                Some(mark) => (marks::letter(mark), self.theme.mark(mark)),
                None if game.closed() >> board & 1 != 0 => ('-', self.theme.faint),
                None if destination(game, self.cursor) == Some(board) => {
                    ('→', self.theme.mark(game.to_move().other()))
                }
                None if game.playable() >> board & 1 != 0 => ('#', self.theme.focus),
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
