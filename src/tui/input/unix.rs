//! The two threads that turn the terminal's bytes and the process's signals into events.

use std::io;
use std::sync::mpsc::Sender;
use std::thread::Builder;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::decoder::Decoder;
use crate::tui::Event;

pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGWINCH, SIGTSTP, SIGCONT])?;
    let (for_signals, for_keys) = (events.clone(), events.clone());
    Builder::new().name("signals".into()).spawn(move || {
        signals.forever().try_for_each(|signal| {
            for_signals.send(match signal {
                SIGWINCH => Event::Resized,
                SIGTSTP => Event::Stopping,
                SIGCONT => Event::Continued,
                _ => Event::Killed(signal),
            })
        })
    })?;
    Builder::new().name("input".into()).spawn(move || {
        read_keys(&for_keys);
        for_keys.send(Event::Closed)
    })?;
    Ok(())
}

/// Returns when the terminal is gone.
fn read_keys(events: &Sender<Event>) {
    let (mut decoder, mut buffer) = (Decoder::default(), [0; 4096]);
    let mut emit = |input| drop(events.send(Event::Input(input)));
    loop {
        if decoder
            .patience()
            .is_some_and(|patience| !is_readable_within(Some(patience)))
        {
            decoder.silence().into_iter().for_each(&mut emit);
            continue;
        }
        match rustix::io::read(io::stdin(), &mut buffer) {
            Ok(count @ 1..) => decoder.feed(&buffer[..count], &mut emit),
            Err(Errno::INTR) => {}
            // Another program left the terminal non-blocking.
            Err(Errno::AGAIN) => drop(is_readable_within(None)),
            Ok(0) | Err(_) => return,
        }
    }
}

/// Any failure counts as readable, so that the read reports it.
fn is_readable_within(time: Option<Duration>) -> bool {
    let (stdin, timeout) = (
        io::stdin(),
        time.and_then(|time| Timespec::try_from(time).ok()),
    );
    rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&stdin, PollFlags::IN)], timeout.as_ref()))
        != Ok(0)
}
