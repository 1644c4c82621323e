//! Puts off the signals that end the process, but only while the program is idle, so that Ctrl-C
//! still stops a long review or a blocked write at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

const ENDING: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];

pub struct Signals {
    is_busy: Arc<AtomicBool>,
    /// Zero until one has come.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    /// A signal that is put off unparks the calling thread.
    pub fn catch() -> io::Result<Self> {
        let is_busy = Arc::new(AtomicBool::new(true));
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in ENDING {
            // The handler notes it, so that it is known before the end of input that may come with it.
            signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
            signal_hook::flag::register_conditional_default(signal, is_busy.clone())?;
        }
        let mut incoming = signal_hook::iterator::Signals::new(ENDING)?;
        let player = std::thread::current();
        let listen = move || {
            for _ in incoming.forever() {
                player.unpark();
            }
        };
        std::thread::Builder::new()
            .name("signals".into())
            .spawn(listen)?;
        Ok(Self { is_busy, caught })
    }

    pub fn deferred_during(&self, idle: impl FnOnce()) {
        self.is_busy.store(false, SeqCst);
        idle();
        // A closing terminal can send a second signal, which must not cut the saving short.
        self.is_busy.store(self.caught().is_none(), SeqCst);
    }

    pub fn caught(&self) -> Option<i32> {
        Some(self.caught.load(SeqCst) as i32).filter(|&signal| signal != 0)
    }
}
