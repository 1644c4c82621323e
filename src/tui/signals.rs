//! What happens to the process and to its terminal, as events.

use std::io;
use std::sync::mpsc::Sender;
use std::thread::Builder;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::Event;

/// From now on these signals wait to be heard, instead of ending the process.
pub fn catch() -> io::Result<Signals> {
    Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGCONT])
}

pub fn listen(mut signals: Signals, events: Sender<Event>) -> io::Result<()> {
    let for_hang_up = events.clone();
    Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            let _ = events.send(match signal {
                SIGCONT => Event::Continued,
                _ => Event::Killed(signal),
            });
        }
    })?;
    Builder::new().name("hang-up".into()).spawn(move || {
        if wait_for_hang_up() {
            let _ = for_hang_up.send(Event::Closed);
        }
    })?;
    Ok(())
}

/// A closed terminal need not send SIGHUP, and crossterm's reader spins on one instead of failing.
/// Asked for no event, `poll` sleeps through keys and wakes for a hang-up alone. That is so on
/// Linux; on macOS it may fail or never wake, and SIGHUP has to serve.
fn wait_for_hang_up() -> bool {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    let woken = rustix::io::retry_on_intr(|| poll(&mut watched, None));
    woken.is_ok()
        && watched[0]
            .revents()
            .intersects(PollFlags::HUP | PollFlags::ERR)
}
