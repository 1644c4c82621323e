//! Runs a program in a pseudo-terminal, and reads its screen through a terminal emulator.

use std::io::Write;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::Command;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::pipes::PROGRAM;

/// Only a hang takes this long; no test here measures speed.
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Pty {
    /// None once the terminal has been closed.
    terminal: Option<pty_process::blocking::Pty>,
    child: Child,
    parser: vt100::Parser,
    pub output: Vec<u8>,
    pub home: tempfile::TempDir,
}

impl Pty {
    /// The program with these arguments, and a home of its own.
    pub fn run(arguments: &str) -> Self {
        Self::shell(&format!("exec \"$NOUGHTS\" {arguments}"))
    }

    pub fn run_in(home: &Path, arguments: &str) -> Self {
        Self::shell(&format!(
            "NOUGHTS_HOME='{}' exec \"$NOUGHTS\" {arguments}",
            home.display()
        ))
    }

    /// A shell script, in which `$NOUGHTS` is the program.
    pub fn shell(script: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let (terminal, other_end) = pty_process::blocking::open().unwrap();
        terminal.resize(Size::new(24, 80)).unwrap();
        let command = Command::new("sh")
            .args(["-c", &format!("ulimit -c 0; {script}")])
            .env_remove("NO_COLOR")
            .env_remove("LANGUAGE")
            .env_remove("XTERM_VERSION")
            .env_remove("SSH_TTY")
            .env("NOUGHTS_HOME", home.path());
        let child = command
            .envs([
                ("NOUGHTS", PROGRAM),
                ("TERM", "xterm-256color"),
                ("LC_ALL", "C.UTF-8"),
            ])
            .spawn(other_end)
            .unwrap();
        Self {
            terminal: Some(terminal),
            child,
            parser: vt100::Parser::new(24, 80, 0),
            output: Vec::new(),
            home,
        }
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        for chunk in keys.as_ref().chunks(2048) {
            self.terminal.as_mut().unwrap().write_all(chunk).unwrap();
            while self.read(Duration::ZERO) {}
        }
        self
    }

    /// Takes in some output, if any comes within `time`.
    fn read(&mut self, time: Duration) -> bool {
        let Some(terminal) = &self.terminal else {
            return false;
        };
        let mut buffer = [0; 1 << 14];
        if poll(
            &mut [PollFd::new(terminal, PollFlags::IN)],
            Some(&Timespec::try_from(time).unwrap()),
        ) != Ok(1)
        {
            return false;
        }
        let count = rustix::io::read(terminal, &mut buffer).unwrap_or(0);
        self.parser.process(&buffer[..count]);
        self.output.extend(&buffer[..count]);
        count > 0
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "waited for {what} on\n{}",
                self.screen().contents()
            );
            if !self.read(Duration::from_millis(5)) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| {
            let rows: Vec<String> = pty.screen().rows(0, pty.screen().size().1).collect();
            // In a panel, words run over several rows.
            let in_panel = rows
                .iter()
                .filter_map(|row| row.trim_end().strip_suffix('│')?.rsplit('│').next());
            let in_panel: Vec<&str> = in_panel.map(str::trim).collect();
            pty.screen().contents().contains(words) || in_panel.join(" ").contains(words)
        })
    }

    /// Waits until the game in progress has been saved with these moves.
    #[track_caller]
    pub fn saves(&mut self, moves: &str) -> &mut Self {
        self.until(moves, |pty| {
            crate::storage::moves_in(&pty.home.path().join("playing")) == [moves]
        })
    }

    /// Waits until the words have been on the screen, however briefly.
    #[track_caller]
    pub fn has_shown(&mut self, words: &str) -> &mut Self {
        let (rows, cols) = self.screen().size();
        let mut replay = vt100::Parser::new(rows, cols, 0);
        let mut replayed = 0;
        self.until(words, |pty| {
            // Nothing is written over before the next control character.
            let mut runs = pty.output[replayed..].chunk_by(|_, next| !next.is_ascii_control());
            runs.any(|run| {
                replayed += run.len();
                replay.process(run);
                replay.screen().contents().contains(words)
            })
        })
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.max(2), cols.max(2));
        self.terminal
            .as_ref()
            .unwrap()
            .resize(Size::new(rows, cols))
            .unwrap();
        self
    }

    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.terminal = None;
        self
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        self.until("the exit", |pty| pty.child.try_wait().unwrap().is_some());
        while self.read(Duration::ZERO) {}
        self.child.wait().unwrap()
    }

    /// Waits until the terminal's own cursor has just this before it in its row.
    #[track_caller]
    pub fn has_cursor_after(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the cursor after {words}"), |pty| {
            let (row, col) = pty.screen().cursor_position();
            let before = pty.screen().contents_between(row, 0, row, col);
            before.ends_with(words)
        })
    }

    /// Cooked mode, the main screen, the cursor shown, and the mouse and paste modes off.
    pub fn is_given_back(&self) -> bool {
        let screen = self.screen();
        let modes = tcgetattr(self.terminal.as_ref().unwrap())
            .unwrap()
            .local_modes;
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
            && !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || mouse)
    }

    /// Quits, and returns the moves of the game that was in progress.
    #[track_caller]
    pub fn quit_for_moves(&mut self) -> String {
        assert!(self.send("q").exit().success());
        crate::storage::moves_in(&self.home.path().join("playing")).concat()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
