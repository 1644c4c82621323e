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
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect};
use ratatui::{TerminalOptions, Viewport};

/// Makes the keypad type ordinary keys, whatever mode the last program left it in.
#[cfg(unix)]
const NUMERIC_KEYPAD: &str = "\x1b>";

static TAKEN: AtomicBool = AtomicBool::new(false);

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Where the terminal's own cursor belongs. An input method and a braille display follow it.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub at: Position,
    /// Only a caret is shown, since the screen marks everything else itself.
    pub is_caret: bool,
}

pub struct Terminal {
    /// Never dropped: ratatui would print a complaint, and so panic, on a terminal that has closed.
    canvas: ManuallyDrop<Canvas>,
    mouse: bool,
    /// Whether anything may have been changed since the last frame, as during a suspension.
    is_stale: bool,
    /// The rows of the last frame that had a cluster.
    cluster_rows: Vec<u16>,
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
            cluster_rows: Vec::new(),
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
        // A character that is drawn wider than we expect must not push its row into the next.
        queue!(output, terminal::DisableLineWrap)?;
        #[cfg(unix)]
        queue!(output, style::Print(NUMERIC_KEYPAD))?;
        queue!(output, EnableBracketedPaste)?;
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

    pub fn draw(
        &mut self,
        mouse: bool,
        paint: impl FnOnce(&mut Buffer) -> Focus,
    ) -> io::Result<()> {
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
        let focus = paint(self.canvas.current_buffer_mut());
        self.canvas.flush()?;
        self.redraw_rows_with_clusters()?;
        self.canvas.swap_buffers();
        let output = self.canvas.backend_mut();
        queue!(output, cursor::MoveTo(focus.at.x, focus.at.y))?;
        if focus.is_caret {
            execute!(output, cursor::Show)
        } else {
            execute!(output, cursor::Hide)
        }
    }

    /// Terminals disagree on the width of a flag or a joined emoji, so it may have been drawn over
    /// its neighbours. A row that has one, or had one, is drawn whole.
    fn redraw_rows_with_clusters(&mut self) -> io::Result<()> {
        /// A longer symbol is a cluster of several characters.
        const LONGEST_CHARACTER: usize = 4;
        let buffer = self.canvas.current_buffer_mut();
        let before = std::mem::take(&mut self.cluster_rows);
        let mut rows: Vec<(u16, Vec<Cell>)> = Vec::new();
        for (y, row) in (0..).zip(buffer.content.chunks(buffer.area.width.into())) {
            let has_cluster = row
                .iter()
                .any(|cell| cell.symbol().len() > LONGEST_CHARACTER);
            self.cluster_rows.extend(has_cluster.then_some(y));
            if has_cluster || before.contains(&y) {
                rows.push((y, row.into()));
            }
        }
        let output = self.canvas.backend_mut();
        for (y, row) in rows {
            queue!(output, cursor::MoveTo(0, y), Clear(ClearType::CurrentLine))?;
            let cell_at = |x: u16| Some((x, y, row.get(usize::from(x))?));
            let next = |&(x, _, cell): &(u16, u16, &Cell)| cell_at(x + cell.cell_width().max(1));
            output.draw(std::iter::successors(cell_at(0), next))?;
        }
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

/// A serial line and some containers report a size of zero, and are taken to be of the usual one.
fn window() -> io::Result<Rect> {
    let (width, height) = terminal::size()?;
    let or_usual = |size, usual| if size == 0 { usual } else { size };
    Ok(Rect::new(0, 0, or_usual(width, 80), or_usual(height, 24)))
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
            terminal::EnableLineWrap,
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
            terminal.draw(true, |_| Focus::default()).unwrap();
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
