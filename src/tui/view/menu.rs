//! Menus, and the heading above them.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::Pen;
use crate::rules::Mark;
use crate::tui::app::{App, Screen};
use crate::tui::layout::{BANNER_HEIGHT, BANNER_WIDTH, Layout, MARKER_WIDTH};
use crate::tui::menu::title;
use crate::tui::wrap::{padded, wrap};

const BANNER: &str = include_str!("../../../assets/banner.txt");
/// The columns of the banner's O.
const NOUGHT: std::ops::Range<usize> = 6..11;

pub fn draw(app: &App, layout: &Layout, pen: &mut Pen) {
    if layout.grid.is_none() {
        heading(app, layout.panel, pen);
    }
    let theme = pen.theme;
    for (index, rect, entry) in &layout.items {
        let selected = *index == app.selected;
        let style = if selected { theme.focus } else { Style::new() };
        let room = pen.write(
            *rect,
            &padded(if selected { "▸" } else { "" }, MARKER_WIDTH.into()),
            style,
        );
        let Some(value) = &entry.value else {
            pen.write(room, &entry.label, style);
            continue;
        };
        let pieces =
            if usize::from(layout.label_width) + value.width() + 4 <= usize::from(room.width) {
                let [before, after] = if selected {
                    ["‹ ", " ›"]
                } else {
                    ["  ", ""]
                };
                [
                    padded(&entry.label, layout.label_width.into()),
                    format!("{before}{value}{after}"),
                ]
            } else if selected && entry.label.width() + value.width() >= usize::from(room.width) {
                // There is room for one of them, and the value is what is about to change.
                [String::new(), value.clone()]
            } else {
                [format!("{} ", entry.label), value.clone()]
            };
        let room = pen.write(room, &pieces[0], style);
        pen.write(
            room,
            &pieces[1],
            if selected { style } else { theme.strong },
        );
    }
    let more = [
        (layout.items.first(), 0, '↑'),
        (
            layout.items.last(),
            app.items().len().saturating_sub(1),
            '↓',
        ),
    ];
    for (edge, end, arrow) in more {
        edge.filter(|edge| edge.0 != end)
            .into_iter()
            .for_each(|(_, rect, _)| pen.glyph(rect.x, rect.y, arrow, theme.faint));
    }
}

fn heading(app: &App, area: Rect, pen: &mut Pen) {
    if area.height != BANNER_HEIGHT || !matches!(app.screen, Screen::MainMenu) {
        let lines = wrap(&title(app), area.width);
        return pen.centred_lines(
            Rect {
                height: area.height.min(lines.len() as u16),
                ..area
            },
            &lines,
            pen.theme.strong,
        );
    }
    let left = area.x + (area.width - BANNER_WIDTH) / 2;
    for (y, line) in (area.y..).zip(BANNER.lines()) {
        for (column, glyph) in line.chars().enumerate().filter(|&(_, glyph)| glyph != ' ') {
            let mark = if NOUGHT.contains(&column) {
                Mark::O
            } else {
                Mark::X
            };
            pen.glyph(left + column as u16, y, glyph, pen.theme.mark(mark));
        }
    }
    pen.centred(
        Rect {
            y: area.y + 3,
            height: 1,
            ..area
        },
        &[(app.text.tagline(), pen.theme.faint)],
    );
}
