//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::{TerminalOptions, Viewport};

/// Makes the keypad type ordinary keys, whatever mode the last program left it in.
#[cfg(unix)]
const NUMERIC_KEYPAD: &str = "\x1b>";

static TAKEN: AtomicBool = AtomicBool::new(false);

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal {
    /// Never dropped: ratatui would print a complaint, and so panic, on a terminal that has closed.
    canvas: ManuallyDrop<Canvas>,
    mouse: bool,
    /// Whether anything may have been changed since the last frame, as during a suspension.
    is_stale: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // Held to the end, so that no other thread draws over the message.
            let _only_writer = io::stdout().lock();
            give_back();
            report(panic);
            std::process::exit(1);
        }));
        let output = BufWriter::with_capacity(1 << 15, io::stdout());
        // A fixed viewport, or ratatui would open the terminal to ask its size before every frame.
        let options = TerminalOptions {
            viewport: Viewport::Fixed(window()?),
        };
        let mut terminal = Self {
            canvas: ManuallyDrop::new(Canvas::with_options(
                CrosstermBackend::new(output),
                options,
            )?),
            mouse: false,
            is_stale: true,
        };
        terminal.take()?;
        Ok(terminal)
    }

    fn take(&mut self) -> io::Result<()> {
        // crossterm would otherwise trust its own memory that raw mode is on.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        TAKEN.store(true, SeqCst);
        self.mouse = false;
        self.is_stale = false;
        let output = self.canvas.backend_mut();
        queue!(output, EnterAlternateScreen, Clear(ClearType::All))?;
        #[cfg(unix)]
        queue!(output, style::Print(NUMERIC_KEYPAD))?;
        // Old Windows consoles have no paste mode.
        let _ = queue!(output, EnableBracketedPaste);
        // Forgets the last frame, so that the next is drawn whole.
        self.canvas.swap_buffers();
        Ok(())
    }

    /// To be called when the window may have changed its size.
    pub fn fit_window(&mut self) -> io::Result<()> {
        let window = window()?;
        if !self.is_stale && window != self.canvas.get_frame().area() {
            self.canvas.resize(window)?;
        }
        Ok(())
    }

    /// Makes the next frame set the terminal up again.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// Whether a frame is held back because the shell has the terminal.
    pub fn is_waiting(&self) -> bool {
        self.is_stale
    }

    pub fn draw(&mut self, mouse: bool, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        if self.is_stale {
            if is_in_background() {
                return Ok(());
            }
            self.take()?;
            self.fit_window()?;
        }
        match (std::mem::replace(&mut self.mouse, mouse), mouse) {
            (false, true) => queue!(self.canvas.backend_mut(), EnableMouseCapture)?,
            (true, false) => queue!(self.canvas.backend_mut(), DisableMouseCapture)?,
            _ => {}
        }
        self.canvas.draw(|frame| paint(frame.buffer_mut()))?;
        Ok(())
    }

    /// Asks the terminal to put text on the clipboard. It does not say whether it has.
    pub fn copy(&mut self, text: &str) {
        let _ = queue!(
            self.canvas.backend_mut(),
            CopyToClipboard::to_clipboard_from(text)
        );
    }

    pub fn ring(&mut self) {
        let _ = queue!(self.canvas.backend_mut(), style::Print('\x07'));
    }

    /// Stops every process of this job, as the terminal itself would on Ctrl-Z. Where no shell
    /// could continue the job, the system discards the signal and the game goes on.
    pub fn suspend(&mut self) {
        #[cfg(unix)]
        {
            give_back();
            let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
        }
        self.invalidate();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn window() -> io::Result<Rect> {
    let (width, height) = terminal::size()?;
    Ok(Rect::new(0, 0, width, height))
}

/// A job in the background is stopped if it sets the terminal's mode, even as it is being killed.
fn is_in_background() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|foreground| foreground != rustix::process::getpgrp());
    #[cfg(not(unix))]
    false
}

/// Each step is tried whether or not the others work: the terminal may be gone.
fn give_back() {
    if TAKEN.swap(false, SeqCst) {
        let mut output = io::stdout();
        let _ = execute!(output, DisableMouseCapture);
        let _ = execute!(output, DisableBracketedPaste);
        let _ = execute!(
            output,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        if !is_in_background() {
            let _ = terminal::disable_raw_mode();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use rustix::termios::{LocalModes, tcgetattr};

    use super::*;

    const CHILD: &str = "NOUGHTS_TEST_PANIC";

    /// Runs itself in a pseudo-terminal, where it takes the terminal and panics on another thread.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back() {
        if std::env::var_os(CHILD).is_some() {
            let mut terminal = Terminal::open().unwrap();
            terminal.draw(true, |_| ()).unwrap();
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
            unreachable!("the panic ends the process");
        }
        let (mut pty, other_end) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let command = pty_process::blocking::Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_on_any_thread", "--nocapture"]);
        let mut child = command
            .envs([(CHILD, "1"), ("RUST_BACKTRACE", "0")])
            .spawn(other_end)
            .unwrap();
        let mut bytes = Vec::new();
        let _ = pty.read_to_end(&mut bytes);
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert!(String::from_utf8_lossy(&bytes).contains("\x1b[?1049h"));
        let mut parser = vt100::Parser::new(24, 80, 0);
        parser.process(&bytes);
        let screen = parser.screen();
        assert!(screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(
            tcgetattr(&pty)
                .unwrap()
                .local_modes
                .contains(LocalModes::ICANON | LocalModes::ECHO)
        );
    }
}
