//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::CrosstermBackend;

static TAKEN: AtomicBool = AtomicBool::new(false);

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal {
    /// Never dropped: ratatui would print a complaint, and so panic, on a terminal that has closed.
    canvas: std::mem::ManuallyDrop<Canvas>,
    mouse: bool,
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
        let canvas = Canvas::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 15,
            io::stdout(),
        )))?;
        let mut terminal = Self {
            canvas: std::mem::ManuallyDrop::new(canvas),
            mouse: false,
        };
        terminal.take()?;
        Ok(terminal)
    }

    /// Also after a suspension, during which anything may have been changed.
    pub fn take(&mut self) -> io::Result<()> {
        // crossterm would otherwise trust its own memory that raw mode is on.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        TAKEN.store(true, SeqCst);
        self.mouse = false;
        queue!(
            self.canvas.backend_mut(),
            EnterAlternateScreen,
            Clear(ClearType::All)
        )?;
        // Old Windows consoles have no paste mode.
        let _ = queue!(self.canvas.backend_mut(), EnableBracketedPaste);
        // Forgets the last frame, so that the next is drawn whole.
        self.canvas.swap_buffers();
        Ok(())
    }

    pub fn set_mouse(&mut self, on: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, on), on) {
            (false, true) => queue!(self.canvas.backend_mut(), EnableMouseCapture),
            (true, false) => queue!(self.canvas.backend_mut(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    pub fn draw(
        &mut self,
        paint: impl FnOnce(&mut ratatui::buffer::Buffer),
    ) -> io::Result<ratatui::layout::Rect> {
        Ok(self.canvas.draw(|frame| paint(frame.buffer_mut()))?.area)
    }

    /// Asks every process of this job to stop, as the terminal itself would on Ctrl-Z.
    pub fn ask_to_suspend() {
        #[cfg(unix)]
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
    }

    /// Returns when the process is continued.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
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
        let _ = output.flush();
        let _ = terminal::disable_raw_mode();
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
            terminal.set_mouse(true).unwrap();
            terminal.draw(|_| ()).unwrap();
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
