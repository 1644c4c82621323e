//! A line of progress on standard error, for long work on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

const INTERVAL: Duration = Duration::from_millis(250);

/// Does `work`, showing what `describe` makes of the time taken. Quick work shows nothing.
pub fn while_showing<T>(
    describe: impl Fn(Duration) -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !io::stderr().is_terminal() || super::environment::is_dumb() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    let started = Instant::now();
    std::thread::scope(|scope| {
        // Without a thread to show it on, the work is still done.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut widest = 0;
            while done.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let line = describe(started.elapsed());
                widest = widest.max(line.width());
                let _ = write!(
                    io::stderr(),
                    "\r{line}{}",
                    " ".repeat(widest - line.width())
                );
            }
            if widest > 0 {
                let _ = write!(io::stderr(), "\r{}\r", " ".repeat(widest));
            }
        });
        let result = work();
        drop(working);
        result
    })
}
