//! The scrolling of a page, for the screens that have one.

use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::keys::{Binding, Keys, Priority};

pub const ARROWS: Binding = Binding::several("↑↓")
    .word(Text::key_scroll, Priority::Essential)
    .help(Text::help_scroll);

/// `wrap` makes the screen's action from the number of lines to scroll down.
pub fn bind<A>(keys: &mut Keys<A>, wrap: impl Fn(isize) -> A) {
    keys.read(|gesture| match gesture.direction_in_list()? {
        (down, 0) => Some(wrap(down)),
        _ => None,
    });
}

/// The first line shown afterwards, on a page that may have become shorter since.
pub fn by(down: isize, first: usize, context: &Context) -> usize {
    let end = context.page_end;
    first.min(end).saturating_add_signed(down).min(end)
}
