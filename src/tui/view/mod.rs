//! Drawing: a pure function of the app's state.

mod bars;
mod board;
mod marks;
mod menu;
mod page;
mod pen;
mod picture;
mod review;

use ratatui::buffer::Buffer;

use self::pen::Pen;

use self::picture::Picture;

use super::app::{App, Screen};
use super::keys::Context;
use super::layout::{Layout, SMALLEST};
use super::wrap::wrap;

pub fn draw(app: &App, buffer: &mut Buffer) {
    let area = buffer.area;
    let mut pen = Pen::new(buffer, app.theme());
    let Some(layout) = Layout::new(app, area) else {
        let note = wrap(&app.text.too_small(SMALLEST.0, SMALLEST.1), area.width);
        return pen.centred_lines(area, &note, pen.theme.strong);
    };
    bars::draw(app, &layout, &mut pen);
    if let (Some(grid), Some(picture)) = (&layout.grid, Picture::of(app)) {
        board::draw(&picture, grid, app.text, &mut pen);
    }
    match (app.context(), &app.screen) {
        (Context::Help | Context::Stats, _) => page::draw(app, layout.body, &mut pen),
        (Context::Review, Screen::Review(review)) => {
            review::draw(&review.session, app.text, layout.panel, &mut pen)
        }
        _ => menu::draw(app, &layout, &mut pen),
    }
}
