//! The board: labels, lines, marks, notes and the cursor.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::picture::{Note, Picture};
use super::{Pen, marks};
use crate::coach::Standing;
use crate::engine::Value;
use crate::rules::Cell;
use crate::text::Text;
use crate::tui::grid::Grid;

pub fn draw(picture: &Picture, grid: &Grid, text: Text, pen: &mut Pen) {
    labels(picture, grid, pen);
    if grid.ruled {
        rule_lines(grid, pen);
    }
    marks::draw(picture, grid, pen);
    for &(cell, note) in &picture.notes {
        let (words, style) = wording(note, grid.has_room_for_words(), text, pen);
        grid.rect(cell)
            .into_iter()
            .for_each(|rect| pen.centred_lines(rect, std::slice::from_ref(&words), style));
    }
    if let Some((cell, rect)) = picture
        .last_move
        .and_then(|cell| Some((cell, grid.rect(cell)?)))
    {
        let style = picture
            .position
            .mark_at(cell)
            .map_or(Style::new(), |mark| pen.theme.mark(mark));
        if grid.cell_height > 1 {
            pen.glyph(rect.right() - 1, rect.y, '●', style);
        } else if !picture.winning_lines.iter().any(|line| line.contains(cell)) {
            flank(rect, ['(', ')'], style, pen);
        }
    }
    if let Some((cell, rect)) = picture
        .cursor
        .and_then(|cell| Some((cell, grid.rect(cell)?)))
    {
        if grid.ruled {
            frame(rect, pen);
        } else if picture.notes.iter().any(|&(noted, _)| noted == cell) {
            // A note takes two of the cell's three columns.
            pen.glyph(rect.x.saturating_sub(1), rect.y, '[', pen.theme.focus);
            pen.glyph(rect.right() - 1, rect.y, ']', pen.theme.focus);
        } else {
            flank(rect, ['[', ']'], pen.theme.focus, pen);
        }
    }
}

pub fn flank(rect: Rect, [left, right]: [char; 2], style: Style, pen: &mut Pen) {
    for y in rect.top()..rect.bottom() {
        pen.glyph(rect.x, y, left, style);
        pen.glyph(rect.right() - 1, y, right, style);
    }
}

/// Where the board goes on out of view, an arrow stands beside or instead of the label.
fn labels(picture: &Picture, grid: &Grid, pen: &mut Pen) {
    let (end, theme) = (picture.position.rules().last_cell(), pen.theme);
    let style = |is_cursor: bool| if is_cursor { theme.focus } else { theme.faint };
    for (cell, rect) in grid
        .cells()
        .filter_map(|cell| Some((cell, grid.rect(cell)?)))
    {
        if cell.row() == grid.first.row() {
            let on_cursor = picture
                .cursor
                .is_some_and(|cursor| cursor.col() == cell.col());
            pen.glyph(
                rect.x + (rect.width - 1) / 2,
                grid.area.y,
                Cell::col_letter(cell.col()),
                style(on_cursor),
            );
            if cell.col() == grid.first.col() && cell.col() > 0 {
                pen.glyph(rect.x, grid.area.y, '←', theme.strong);
            }
            if cell.col() == grid.last.col() && cell.col() < end.col() {
                pen.glyph(rect.right() - 1, grid.area.y, '→', theme.strong);
            }
        }
        if cell.col() == grid.first.col() {
            let on_cursor = picture
                .cursor
                .is_some_and(|cursor| cursor.row() == cell.row());
            let digits = if end.row() >= 9 { 2 } else { 1 };
            let room = Rect::new(grid.area.x, rect.y + (rect.height - 1) / 2, digits, 1);
            pen.write(
                room,
                &format!("{:1$}", cell.row() + 1, usize::from(digits)),
                style(on_cursor),
            );
        }
    }
    let arrows = [
        (grid.first.row() > 0, "↑"),
        (grid.last.row() < end.row(), "↓"),
    ]
    .map(|(hidden, arrow)| if hidden { arrow } else { "" });
    pen.write(
        Rect {
            width: 2,
            ..grid.area
        },
        &arrows.concat(),
        theme.strong,
    );
}

fn rule_lines(grid: &Grid, pen: &mut Pen) {
    let (Some(first), Some(last)) = (grid.rect(grid.first), grid.rect(grid.last)) else {
        return;
    };
    let (left, top, right, bottom) = (first.x - 1, first.y - 1, last.right(), last.bottom());
    let place = |at: u16, start: u16, end: u16| usize::from(at > start) + usize::from(at == end);
    for y in top..=bottom {
        let on_row_line = (y - top) % (grid.cell_height + 1) == 0;
        for x in (left..=right).step_by(if on_row_line {
            1
        } else {
            usize::from(grid.cell_width + 1)
        }) {
            let glyph = match (on_row_line, (x - left) % (grid.cell_width + 1) == 0) {
                (true, true) => [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']]
                    [place(y, top, bottom)][place(x, left, right)],
                (true, false) => '─',
                (false, _) => '│',
            };
            pen.glyph(x, y, glyph, pen.theme.faint);
        }
    }
}

/// A heavy box on the lines round a cell.
fn frame(inside: Rect, pen: &mut Pen) {
    let (style, outside) = (
        pen.theme.focus,
        Rect::new(
            inside.x - 1,
            inside.y - 1,
            inside.width + 2,
            inside.height + 2,
        ),
    );
    flank(outside, ['┃', '┃'], style, pen);
    for (y, corners) in [(outside.y, ['┏', '┓']), (inside.bottom(), ['┗', '┛'])] {
        (inside.left()..inside.right()).for_each(|x| pen.glyph(x, y, '━', style));
        flank(
            Rect {
                y,
                height: 1,
                ..outside
            },
            corners,
            style,
            pen,
        );
    }
}

fn wording(note: Note, in_words: bool, text: Text, pen: &Pen) -> (String, Style) {
    let theme = pen.theme;
    match note {
        Note::Step(mark, number) if in_words => (format!("{mark} ({number})"), theme.mark(mark)),
        Note::Step(mark, number) => (number.to_string(), theme.mark(mark).underlined()),
        Note::Better => (
            if in_words { text.better() } else { "+" }.into(),
            theme.good,
        ),
        Note::Value(standing, rank) => {
            let count = |letter: char, moves: Option<usize>| {
                moves.map_or(letter.into(), |moves| format!("{letter}{moves}"))
            };
            let (sign, style) = match standing {
                Standing::Proven {
                    value: Value::Win,
                    moves,
                } => (count('W', moves), theme.good),
                Standing::Proven {
                    value: Value::Loss,
                    moves,
                } => (count('L', moves), theme.bad),
                Standing::Proven {
                    value: Value::Draw, ..
                } => ("=".into(), theme.strong),
                Standing::Guess(_) => (format!("{rank}?"), Style::new().italic()),
            };
            (
                if in_words {
                    text.move_value(standing, rank)
                } else {
                    sign
                },
                style,
            )
        }
    }
}
