//! The full-screen game. A key travels one way: event, action, screen, session, frame.

mod app;
mod areas;
mod context;
mod event_loop;
mod frame;
mod input;
mod key_stream;
mod keys;
mod screens;
#[cfg(unix)]
mod signals;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use event_loop::run;
pub use theme::{Capabilities, Colours};

/// Everything that can wake the game.
#[allow(clippy::large_enum_variant, reason = "only a few exist at a time")]
enum Event {
    Terminal(crossterm::event::Event),
    Reply(crate::session::worker::Ticket, crate::session::Reply),
    /// With how often the players had been changed when that store was opened.
    Stored(usize, crate::store::Report),
    /// A screen has something to take in.
    Wake,
    /// The terminal is gone.
    Closed,
    /// A signal that asks the process to end.
    #[cfg(unix)]
    Killed(i32),
    /// The process was stopped, and runs again.
    #[cfg(unix)]
    Continued,
}
