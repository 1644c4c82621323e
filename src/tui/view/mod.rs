//! Drawing: a pure function of the app's state.

mod bars;
mod board;
mod marks;
mod menu;
mod pages;
mod pen;
mod picture;
mod review;

use ratatui::buffer::Buffer;

pub use self::bars::{message, status_height};
pub use self::menu::heading_height;
pub use self::pages::most_scroll;
use self::pen::Pen;
pub use self::pen::{padded, shorten, wrap};
use self::picture::Picture;
pub use self::review::review_panel_width;
use super::app::{App, Screen};
use super::keys::Context;
use super::layout::{Layout, SMALLEST};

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
        (Context::Help | Context::Stats, _) => pages::draw(app, layout.body, &mut pen),
        (Context::Review, Screen::Review(review)) => review::draw(&review.0, app.text, layout.panel, &mut pen),
        _ => menu::draw(app, &layout, &mut pen),
    }
}
