//! A page that scrolls.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Pen;
use crate::tui::app::App;
use crate::tui::pages::lines;

pub fn draw(app: &App, body: Rect, pen: &mut Pen) {
    let lines = lines(app, body);
    let hidden = lines.len().saturating_sub(body.height.into());
    let width = lines
        .iter()
        .map(|line| line.iter().map(|(text, _)| text.width() as u16).sum())
        .max()
        .unwrap_or(0);
    let (left, top) = (
        (body.width - 1).saturating_sub(width) / 2,
        body.height.saturating_sub(lines.len() as u16) / 2,
    );
    let page = Rect::new(
        body.x + left,
        body.y + top,
        body.width - left,
        body.height - top,
    );
    for (row, line) in page.rows().zip(&lines[app.scroll.min(hidden)..]) {
        line.iter()
            .fold(row, |room, (text, style)| pen.write(room, text, *style));
    }
    for (more, y, arrow) in [
        (app.scroll.min(hidden) > 0, body.y, '↑'),
        (app.scroll < hidden, body.bottom() - 1, '↓'),
    ] {
        if more {
            pen.glyph(
                (page.x + width + 1).min(body.right() - 1),
                y,
                arrow,
                pen.theme.strong,
            );
        }
    }
}
