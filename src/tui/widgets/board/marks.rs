//! A mark in a cell of any size: a letter in a small one, a drawing in a large one.

use libm::hypotf;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::grid::middle;
use super::put;
use super::shapes::Figure;
use crate::rules::Mark;
use crate::tui::theme::Theme;

/// The character that shows two pixels, one above the other.
pub fn half_blocks(top: bool, bottom: bool) -> Option<char> {
    match (top, bottom) {
        (true, true) => Some('█'),
        (true, false) => Some('▀'),
        (false, true) => Some('▄'),
        (false, false) => None,
    }
}

pub fn letter(mark: Mark) -> char {
    match mark {
        Mark::X => 'X',
        Mark::O => 'O',
    }
}

/// Half the side of a drawn mark, in pixels, in a cell this many rows high.
pub fn radius(height: u16) -> f32 {
    f32::from(if height <= 3 {
        height
    } else {
        height - 1 - height / 8
    })
}

/// The glyph at each place in `rect`, for a shape given by a pixel's distance across and down from
/// the centre.
fn pixels(
    rect: Rect,
    is_inked: impl Fn(f32, f32) -> bool,
) -> impl Iterator<Item = (Position, Option<char>)> {
    rect.positions().map(move |at| {
        let across = f32::from(at.x - rect.x) + 0.5 - f32::from(rect.width) / 2.0;
        let down = 2.0 * f32::from(at.y - rect.y) + 0.5 - f32::from(rect.height);
        (
            at,
            half_blocks(
                is_inked(across.abs(), down.abs()),
                is_inked(across.abs(), (down + 1.0).abs()),
            ),
        )
    })
}

/// An X or an O between the lines.
pub fn draw_mark(mark: Mark, rect: Rect, style: Style, theme: Theme, buffer: &mut Buffer) {
    let ascii = theme.ascii;
    // ASCII has nothing with which to draw a circle two rows high.
    if rect.height <= 1 + u16::from(ascii) {
        return put(buffer, middle(rect), letter(mark), style);
    }
    if theme.has_surfaces {
        return Figure::Mark(mark).draw(rect, style, buffer);
    }
    if rect.height == 2 {
        // Four pixels a side would make a blob of the X, so the mark is drawn with lines.
        let rows = match mark {
            Mark::X => [" ╲╱", " ╱╲"],
            Mark::O => ["╭──╮", "╰──╯"],
        };
        for (y, row) in (rect.y..).zip(rows) {
            for (x, glyph) in (middle(rect).x - 1..).zip(row.chars()) {
                put(buffer, Position::new(x, y), glyph, style);
            }
        }
        return;
    }
    let radius = radius(rect.height);
    let stroke = if radius < 4.0 { 1.0 } else { radius * 0.42 };
    let is_inked = |across: f32, down: f32| match mark {
        Mark::X => {
            across.max(down) < radius && (-0.4 * stroke..0.72 * stroke).contains(&(across - down))
        }
        Mark::O => (radius - stroke..radius).contains(&hypotf(across, down)),
    };
    for (at, glyph) in pixels(rect, is_inked) {
        match glyph {
            Some('█') if ascii => put(buffer, at, letter(mark), style),
            Some(glyph) => put(buffer, at, glyph, style),
            None => {}
        }
    }
}

/// Turns a mark into a shadow of itself: hatched if it is drawn, in lower case if it is a letter.
pub fn fade(rect: Rect, ascii: bool, buffer: &mut Buffer) {
    for at in rect.intersection(buffer.area).positions() {
        let cell = &mut buffer[at];
        match cell.symbol() {
            " " => continue,
            "X" => cell.set_char('x'),
            "O" => cell.set_char('o'),
            "▀" | "▄" if ascii => continue,

            _ => cell.set_char('░').set_style(Style::new().not_reversed()),
        };
    }
}

/// A stone of a line theme, with its letter: X's is solid and O's is a ring, so that they differ
/// without colour.
pub fn draw_stone(mark: Mark, rect: Rect, style: Style, buffer: &mut Buffer) {
    if rect.height == 1 {
        return Span::styled(
            format!(" {mark} "),
            Style::reset().patch(on_stone(mark, style)),
        )
        .render(rect, buffer);
    }
    let width = f32::from(rect.width) / 2.0;
    let height = f32::from(rect.height);
    let is_within = |across: f32, down: f32| hypotf(across / width, down / height) < 1.0;
    let is_inked = |across, down| {
        is_within(across, down)
            && (mark == Mark::X || !is_within(across + 1.0, down) || !is_within(across, down + 1.0))
    };
    for (at, glyph) in pixels(rect, is_inked) {
        put(buffer, at, glyph.unwrap_or(' '), style);
    }
    put(buffer, middle(rect), letter(mark), on_stone(mark, style));
}

/// The style of writing on a stone.
pub fn on_stone(mark: Mark, style: Style) -> Style {
    match mark {
        Mark::X => style.reversed(),
        Mark::O => style,
    }
}
