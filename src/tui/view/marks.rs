//! The marks and the lines through them: letters in small cells, drawings in large ones.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board::flank;
use super::{Pen, Picture};
use crate::rules::{Cell, Line, Mark};
use crate::tui::grid::Grid;

/// From this height, a cell is drawn in half-block pixels, two to a row.
const DRAWN_HEIGHT: u16 = 3;
/// A line in each direction.
const STRIKES: [char; 4] = ['━', '┃', '╲', '╱'];

pub fn draw(picture: &Picture, grid: &Grid, pen: &mut Pen) {
    let theme = pen.theme;
    // Once a line has won, the other marks step back.
    let style = |cell, mark| match picture.winning_lines.iter().any(|line| line.contains(cell))
        || picture.winning_lines.is_empty()
    {
        true => theme.mark(mark),
        false => theme.mark(mark).not_bold().patch(theme.faint),
    };
    let marks = grid
        .cells()
        .filter_map(|cell| Some((cell, picture.position.mark_at(cell)?, grid.rect(cell)?)));
    if grid.cell_height >= DRAWN_HEIGHT {
        picture
            .hinted_lines
            .iter()
            .for_each(|&line| dots(line, grid, pen));
        marks.for_each(|(cell, mark, rect)| drawn_mark(mark, rect, style(cell, mark), pen));
        picture
            .winning_lines
            .iter()
            .for_each(|&line| strike(line, grid, pen));
        return;
    }
    let is_hinted = |cell| picture.hinted_lines.iter().any(|line| line.contains(cell));
    for (cell, rect) in grid
        .cells()
        .filter_map(|cell| Some((cell, grid.rect(cell)?)))
    {
        if is_hinted(cell) {
            pen.glyph(rect.x + (rect.width - 1) / 2, rect.y, '•', theme.good);
        } else if !grid.ruled {
            pen.glyph(rect.x + 1, rect.y, '·', theme.faint);
        }
    }
    for (cell, mark, rect) in marks {
        let rows: &[&str] = match (mark, grid.cell_height) {
            (Mark::X, 1) => &["X"],
            (Mark::O, 1) => &["O"],
            (Mark::X, _) => &["╲╱", "╱╲"],
            (Mark::O, _) => &["╭──╮", "╰──╯"],
        };
        let style = if is_hinted(cell) {
            style(cell, mark).underlined()
        } else {
            style(cell, mark)
        };
        rect.rows()
            .zip(rows)
            .for_each(|(row, glyphs)| pen.centred(row, &[(glyphs, style)]));
    }
    for line in &picture.winning_lines {
        line.cells()
            .filter_map(|cell| grid.rect(cell))
            .for_each(|rect| flank(rect, [STRIKES[line.direction]; 2], theme.good, pen));
    }
}

fn half_blocks(top: bool, bottom: bool) -> Option<char> {
    [None, Some('▀'), Some('▄'), Some('█')][usize::from(top) + 2 * usize::from(bottom)]
}

fn drawn_mark(mark: Mark, rect: Rect, style: Style, pen: &mut Pen) {
    let radius = f32::from(if rect.height == DRAWN_HEIGHT {
        rect.height
    } else {
        rect.height - 1 - rect.height / 8
    });
    let stroke = if radius < 4.0 { 1.0 } else { radius * 0.42 };
    // From the cell's centre to a pixel's.
    let inked = |x: u16, y: u16| {
        let (across, down) = (
            (f32::from(x) + 0.5 - f32::from(rect.width) / 2.0).abs(),
            (f32::from(y) + 0.5 - f32::from(rect.height)).abs(),
        );
        match mark {
            Mark::X => {
                across.max(down) < radius
                    && (-0.4 * stroke..0.72 * stroke).contains(&(across - down))
            }
            Mark::O => (radius - stroke..radius).contains(&across.hypot(down)),
        }
    };
    for (x, y) in (0..rect.height).flat_map(|y| (0..rect.width).map(move |x| (x, y))) {
        if let Some(glyph) = half_blocks(inked(x, 2 * y), inked(x, 2 * y + 1)) {
            let letter = if mark == Mark::X { 'X' } else { 'O' };
            pen.glyph(
                rect.x + x,
                rect.y + y,
                if pen.theme.ascii && glyph == '█' {
                    letter
                } else {
                    glyph
                },
                style,
            );
        }
    }
}

/// The pixels on a line, from a little before its first mark's centre to after its last's.
fn course(line: Line, grid: &Grid) -> Vec<(u16, u16)> {
    let centre = |cell: Option<Cell>| {
        let rect = grid.rect(cell?)?;
        Some([
            f32::from(rect.x) + f32::from(rect.width) / 2.0,
            f32::from(rect.y) + f32::from(rect.height) / 2.0,
        ])
    };
    let (Some(start), Some(end)) = (centre(line.cells().next()), centre(line.cells().last()))
    else {
        return Vec::new();
    };
    let (overshoot, steps) = (
        0.4 / (line.len - 1) as f32,
        4 * grid.area.width.max(grid.area.height),
    );
    let point = |step: u16| {
        let along = f32::from(step) / f32::from(steps) * (1.0 + 2.0 * overshoot) - overshoot;
        let [x, y] = [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * along);
        ((x - 0.01) as u16, (2.0 * y - 0.01) as u16)
    };
    let mut points: Vec<_> = (0..=steps).map(point).collect();
    points.dedup();
    points
}

fn strike(line: Line, grid: &Grid, pen: &mut Pen) {
    let thin = course(line, grid);
    if line.direction == 0 && grid.cell_height < 8 {
        // A bar of pixels would hide the middle of marks this small.
        return thin
            .into_iter()
            .for_each(|(x, y)| pen.glyph(x, y / 2, STRIKES[0], pen.theme.good));
    }
    // Two pixels thick, as the marks are.
    let pixels: Vec<_> = thin
        .iter()
        .flat_map(|&(x, y)| {
            [
                (x, y),
                if line.direction == 1 {
                    (x + 1, y)
                } else {
                    (x, y + u16::from(line.direction == 0))
                },
            ]
        })
        .collect();
    for &(x, y) in &pixels {
        let glyph =
            half_blocks(pixels.contains(&(x, y & !1)), pixels.contains(&(x, y | 1))).unwrap_or(' ');
        pen.glyph(
            x,
            y / 2,
            if pen.theme.ascii {
                STRIKES[line.direction]
            } else {
                glyph
            },
            pen.theme.good,
        );
    }
}

fn dots(line: Line, grid: &Grid, pen: &mut Pen) {
    let mut points: Vec<_> = course(line, grid)
        .into_iter()
        .map(|(x, y)| (x, y / 2))
        .collect();
    points.dedup_by_key(|&mut (x, y)| if line.direction == 0 { x / 2 } else { y });
    points
        .into_iter()
        .for_each(|(x, y)| pen.glyph(x, y, '•', pen.theme.good));
}
