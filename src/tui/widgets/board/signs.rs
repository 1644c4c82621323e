//! What is written on the board: the cursor, the last move, the moves' numbers and the coach's notes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::grid::middle;
use super::look::Look;
use super::{BoardWidget, Note, marks, put};
use crate::coach::Evaluation;
use crate::engine::Value;
use crate::rules::{Cell, Mark};
use crate::tui::theme::Surface;
use crate::tui::widgets::{columns, fitting};

impl BoardWidget {
    pub(super) fn draw_numbers(&self, buffer: &mut Buffer) {
        for (number, &cell) in (1..).zip(&self.numbers) {
            self.write_on_mark(cell, &(number % 1000).to_string(), buffer);
        }
    }

    pub(super) fn draw_markup(&self, buffer: &mut Buffer) {
        for (cell, label) in &self.labels {
            self.write_on_mark(*cell, label, buffer);
            if let Some(rect) = self.grid.rect(*cell)
                && self.mark_at(*cell).is_none()
            {
                let words = fitting(label, rect.width.max(3).into()).to_owned();
                self.write_in_empty_cell(
                    rect,
                    Span::styled(words, self.theme.strong),
                    None,
                    buffer,
                );
            }
        }
    }

    /// In a large cell the words go in the corner. In a small one they take the mark's place.
    fn write_on_mark(&self, cell: Cell, words: &str, buffer: &mut Buffer) {
        let (Some(rect), Some(mark)) = (self.grid.rect(cell), self.mark_at(cell)) else {
            return;
        };
        let style = Style::reset().patch(self.theme.mark(mark));
        if self.grid.has_large_cells() {
            return Span::styled(words, style).render(rect, buffer);
        }
        let style = match self.theme.has_surfaces {
            true if self.is_on_wood() => Style::reset().patch(self.theme.on_stone(mark)),
            true if self.grid.look == Look::SmallTiles => style,
            _ => marks::on_stone(mark, style),
        };
        let Position { x, y } = middle(rect);
        let words = fitting(words, 3);
        let width = if self.grid.has_crossings_between() {
            columns(words).next_multiple_of(2)
        } else {
            3
        };
        let area = Rect::new(x - (width.max(1) as u16 - 1) / 2, y, width as u16, 1);
        Span::styled(centred(words, width), style).render(area, buffer);
    }

    /// `mark` is the side whose move the words stand for.
    fn write_in_empty_cell(
        &self,
        rect: Rect,
        mut words: Span,
        mark: Option<Mark>,
        buffer: &mut Buffer,
    ) {
        // The wood surface turns all text black, so a note there gets its own background.
        if self.is_on_wood() {
            // The first of three columns is where the cursor on the cell before draws its bracket.
            if words.width() == 2 && !self.grid.has_crossings_between() {
                words.content = format!(" {}", words.content).into();
            }
            words.content = centred(
                &words.content,
                3 + usize::from(self.grid.has_crossings_between()),
            )
            .into();
            words.style = match mark {
                Some(mark) => self.theme.on_stone(mark),
                None => self
                    .theme
                    .strong
                    .patch(words.style)
                    .bg(Surface::Tile.colour()),
            };
        }
        let row = Rect {
            y: middle(rect).y,
            height: 1,
            ..rect
        };
        words.style = Style::reset().patch(words.style);
        Line::from(words).centered().render(row, buffer);
    }

    pub(super) fn draw_notes(&self, buffer: &mut Buffer) {
        // In three marks a line of play comes back to cells that are taken now.
        for &(cell, note) in self
            .notes
            .iter()
            .filter(|&&(cell, _)| self.mark_at(cell).is_none())
        {
            let Some(rect) = self.grid.rect(cell) else {
                continue;
            };
            let mark = match note {
                Note::Step(mark, _) | Note::Waiting(mark) => Some(mark),
                _ => None,
            };
            self.write_in_empty_cell(rect, self.wording(note), mark, buffer);
        }
    }

    /// Puts a sign on either side of a mark.
    pub(super) fn flank(
        &self,
        cell: Cell,
        [left, right]: [char; 2],
        style: Style,
        buffer: &mut Buffer,
    ) {
        let Some(rect) = self.grid.rect(cell) else {
            return;
        };
        let style = match self.mark_at(cell) {
            Some(_) if self.is_on_wood() => self.theme.strong,
            Some(mark) if self.grid.has_solid_stones() => {
                marks::on_stone(mark, self.mark_style(cell, mark))
            }
            _ => style,
        };
        let Position { x, y } = middle(rect);
        let blank = u16::from(self.has_discs() && self.mark_at(cell).is_some());
        put(buffer, Position::new(x - 1, y), left, style);
        put(buffer, Position::new(x + 1 + blank, y), right, style);
    }

    pub(super) fn draw_last_move(&self, cell: Cell, buffer: &mut Buffer) {
        let (Some(rect), Some(mark)) = (self.grid.rect(cell), self.mark_at(cell)) else {
            return;
        };
        let style = self.theme.mark(mark);
        if self.is_in_a_closed_board(cell) {
            // The large mark covers the move, so the sign goes in its board's corner.
            let board = self
                .grid
                .of_boards()
                .rect(Cell::at(cell.row() / 3, cell.col() / 3));
            if let Some(rect) = board {
                put(buffer, Position::new(rect.right() - 1, rect.y), '●', style);
            }
        } else if self.grid.has_large_cells() {
            put(buffer, Position::new(rect.right() - 1, rect.y), '●', style);
        } else if self.has_discs() || self.is_on_wood() && self.grid.has_solid_stones() {
            self.point_out_stone(mark, rect, buffer);
        } else {
            self.flank(cell, ['(', ')'], style, buffer);
        }
    }

    pub(super) fn draw_cursor(&self, cell: Cell, buffer: &mut Buffer) {
        let Some(rect) = self.grid.rect(cell) else {
            return;
        };
        let style = Style::reset().patch(self.theme.focus);
        let frame = Block::bordered()
            .border_type(BorderType::Thick)
            .border_style(style);
        let is_ultimate = self.nine_boards.is_some();
        if self.theme.has_surfaces && (self.grid.has_large_cells() || self.grid.has_solid_stones())
        {
            let (right, bottom) = (rect.right() - 1, rect.bottom() - 1);
            let corners = [
                (rect.x, rect.y),
                (right, rect.y),
                (rect.x, bottom),
                (right, bottom),
            ];
            for (at, glyph) in corners.into_iter().zip(['┏', '┓', '┗', '┛']) {
                if buffer.cell(at).is_some_and(|cell| cell.symbol() == " ") {
                    put(buffer, at.into(), glyph, style);
                }
            }
        } else if self.has_discs()
            && self.mark_at(cell).is_some()
            && self.note_width(cell).is_none()
        {
            self.flank(cell, ['[', ']'], style, buffer);
        } else if self.grid.look == Look::Boxes
            && !self.theme.has_surfaces
            && (!is_ultimate || rect.height > 1)
        {
            frame.render(rect.outer(Margin::new(1, 1)), buffer);
        } else if rect.height > 1 && self.grid.has_stones() {
            // Stones touch above and below, so round one the frame has only its sides.
            let sides = if self.mark_at(cell).is_some() {
                Borders::LEFT | Borders::RIGHT
            } else {
                Borders::ALL
            };
            frame
                .borders(sides)
                .render(rect.outer(Margin::new(1, 0)), buffer);
        } else {
            // In a cell of three columns, a bracket moves out by one where the words would be under it.
            let (takes_first, takes_last) = match self.note_width(cell) {
                Some(2) if rect.width == 3 && self.is_on_wood() && self.mark_at(cell).is_none() => {
                    (false, true)
                }
                Some(width @ 2..) if rect.width == 3 => (true, width > 2),
                _ => (false, false),
            };
            let y = middle(rect).y;
            let left = rect.x.saturating_sub(takes_first.into());
            let right = rect.right() - 1 + u16::from(takes_last);
            put(buffer, Position::new(left, y), '[', style);
            put(buffer, Position::new(right, y), ']', style);
        }
    }

    /// The columns of what is written in a cell, if anything is.
    fn note_width(&self, cell: Cell) -> Option<usize> {
        let note = self.notes.iter().rfind(|&&(noted, _)| noted == cell);
        let label = self.labels.iter().rfind(|(labelled, _)| *labelled == cell);
        let number = self.numbers.iter().rposition(|&numbered| numbered == cell);
        note.map(|&(_, note)| self.wording(note).width())
            .or(label.map(|(_, label)| columns(label)))
            .or(number.map(|index| (index + 1).to_string().len()))
    }

    fn wording(&self, note: Note) -> Span<'static> {
        let Self { text, theme, .. } = self;
        let in_words = self.has_words;
        let (words, style) = match note {
            Note::Step(mark, number) if in_words => {
                (format!("{} ({number})", text.mark(mark)), theme.mark(mark))
            }
            Note::Step(mark, number) => (number.to_string(), theme.mark(mark).underlined()),
            Note::Waiting(mark) if in_words => (text.waiting_mark().into(), theme.mark(mark)),
            Note::Waiting(mark) if self.is_on_wood() => ("?".into(), theme.mark(mark)),
            Note::Waiting(mark) => (format!("{mark}?"), theme.mark(mark).not_bold()),
            Note::Fork => (if in_words { text.fork() } else { "!" }.into(), theme.bad),
            Note::Better => (
                if in_words { text.better() } else { "+" }.into(),
                theme.good,
            ),
            Note::Value(evaluation, rank) => {
                let style = match evaluation.value() {
                    Some(Value::Win) => theme.good,
                    Some(Value::Loss) => theme.bad,
                    Some(Value::Draw) => theme.strong,
                    None => Style::new().italic(),
                };
                (
                    if in_words {
                        text.move_value(evaluation, rank)
                    } else {
                        value_sign(evaluation, rank)
                    },
                    style,
                )
            }
        };
        // The spaces keep the words clear of any dotted line through the cell.
        let words = if in_words {
            format!(" {words} ")
        } else {
            words
        };
        Span::styled(words, style)
    }
}

fn centred(words: &str, width: usize) -> String {
    let spare = width.saturating_sub(columns(words));
    format!(
        "{}{words}{}",
        " ".repeat(spare / 2),
        " ".repeat(spare.div_ceil(2))
    )
}

/// A move's value in at most three characters.
fn value_sign(evaluation: Evaluation, rank: usize) -> String {
    let Evaluation::Proven { value, moves } = evaluation else {
        return format!("{rank}?");
    };
    let count = moves
        .filter(|&moves| moves > 0)
        .map(|moves| moves.to_string())
        .unwrap_or_default();
    match value {
        Value::Win => format!("W{count}"),
        Value::Loss => format!("L{count}"),
        Value::Draw => "=".into(),
    }
}
