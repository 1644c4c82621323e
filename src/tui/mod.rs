//! The full-screen game. A key travels one way: event, action, session, state, frame.

mod app;
mod event_loop;
mod grid;
mod input;
mod keys;
mod layout;
mod menu;
mod message;
mod pages;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod wrap;

pub use event_loop::run;
pub use theme::Abilities;

/// Everything that can wake the game.
enum Event {
    Input(input::Input),
    Reply(crate::worker::Ticket, crate::session::Reply),
    Stored(crate::store::Report),
    Resized,
    /// The terminal is gone.
    Closed,
    /// A signal that asks the process to end.
    #[cfg(unix)]
    Killed(i32),
    #[cfg(unix)]
    Stopping,
    #[cfg(unix)]
    Continued,
}
