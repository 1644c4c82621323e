//! Typed lines, read on a thread of their own so that clocks and friends need not wait for one.

use std::io::{self, BufReader};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Instant;

#[cfg(unix)]
use super::signals::Signals;
use crate::formats::lines::{self, InputLine};

/// An endless input waits for its turn once this many lines are unread.
const MAX_UNREAD: usize = 64;

pub enum Typed {
    Line(InputLine),
    /// The input has ended, or a signal asks the program to.
    End,
}

pub struct Keyboard {
    lines: Receiver<io::Result<InputLine>>,
    #[cfg(unix)]
    signals: Option<Signals>,
}

impl Keyboard {
    /// Each line unparks the calling thread.
    pub fn listen() -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(MAX_UNREAD);
        let player = std::thread::current();
        let read = move || {
            let mut input = BufReader::new(io::stdin());
            while let Some(line) = lines::read(&mut input).transpose() {
                let has_failed = line.is_err();
                if sender.send(line).is_err() || has_failed {
                    break;
                }
                player.unpark();
            }
            drop(sender);
            player.unpark();
        };
        std::thread::Builder::new()
            .name("input".into())
            .spawn(read)?;
        Ok(Self {
            lines,
            #[cfg(unix)]
            signals: None,
        })
    }

    /// None if nothing has been typed yet.
    pub fn poll(&self) -> io::Result<Option<Typed>> {
        if self.is_interrupted() {
            return Ok(Some(Typed::End));
        }
        match self.lines.try_recv() {
            Ok(line) => line.map(|line| Some(Typed::Line(line))),
            Err(TryRecvError::Disconnected) => Ok(Some(Typed::End)),
            Err(TryRecvError::Empty) => Ok(None),
        }
    }

    /// Sleeps until this thread is unparked, or at the latest until `deadline`.
    pub fn sleep(&self, deadline: Option<Instant>) {
        let park = || match deadline {
            Some(deadline) => {
                std::thread::park_timeout(deadline.saturating_duration_since(Instant::now()))
            }
            None => std::thread::park(),
        };
        #[cfg(unix)]
        if let Some(signals) = &self.signals {
            return signals.deferred_during(park);
        }
        park()
    }

    /// From now on a signal that comes during [`Self::sleep`] ends the input and not the process, so
    /// that a running clock can be saved.
    pub fn catch_signals(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if self.signals.is_none() {
            self.signals = Some(Signals::catch()?);
        }
        Ok(())
    }

    pub fn is_interrupted(&self) -> bool {
        #[cfg(unix)]
        return self.signals.as_ref().and_then(Signals::caught).is_some();
        #[cfg(not(unix))]
        false
    }

    /// Ends the process as the signal that was caught would have, if there was one.
    pub fn pass_on_signal(self) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(signal) = self.signals.as_ref().and_then(Signals::caught) {
            signal_hook::low_level::emulate_default_handler(signal)?;
        }
        Ok(())
    }
}
