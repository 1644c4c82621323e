//! crossterm's events: the thread that reads them, and what each means to the game.

use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::rules::notation::narrow;

/// The longest that the rest of an escape sequence may lag behind its Esc.
const LONGEST_LAG: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A character is always narrow and lower-case.
    Key(KeyCode),
    Click(Position),
    /// Notches of the wheel, downwards.
    Wheel(isize),
    Resize,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Repaint,
}

impl Input {
    /// None for an event that the game ignores, such as a paste or a key's release.
    pub fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Press => Self::of_key(key),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Self::Click(Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollUp => Some(Self::Wheel(-1)),
                MouseEventKind::ScrollDown => Some(Self::Wheel(1)),
                _ => None,
            },
            Event::Resize(..) => Some(Self::Resize),
            _ => None,
        }
    }

    fn of_key(key: &KeyEvent) -> Option<Self> {
        // Windows reports AltGr so, and some keyboards need it for `/` and `?`.
        const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
        let code = match key.code {
            KeyCode::Char(c) => KeyCode::Char(narrow(c).to_ascii_lowercase()),
            code => code,
        };
        match (key.modifiers - KeyModifiers::SHIFT, code) {
            (KeyModifiers::NONE, _) => Some(Self::Key(code)),
            (ALT_GR, KeyCode::Char('/' | '?')) => Some(Self::Key(code)),
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => Some(Self::Interrupt),
            (KeyModifiers::CONTROL, KeyCode::Char('z')) => Some(Self::Suspend),
            (KeyModifiers::CONTROL, KeyCode::Char('l')) => Some(Self::Repaint),
            // What some terminals send for Enter and for Backspace.
            (KeyModifiers::CONTROL, KeyCode::Char('j')) => Some(Self::Key(KeyCode::Enter)),
            (KeyModifiers::CONTROL, KeyCode::Char('h')) => Some(Self::Key(KeyCode::Backspace)),
            _ => None,
        }
    }
}

/// Passes on the events that mean something, so that a moving mouse does not wake the game.
pub fn listen(events: Sender<super::Event>) -> io::Result<()> {
    let forward = move || {
        let mut tail = SequenceTail::default();
        while let Ok(event) = event::read() {
            if tail.takes(&event, Instant::now()) || Input::of(&event).is_none() {
                continue;
            }
            if events.send(super::Event::Terminal(event)).is_err() {
                return;
            }
        }
        let _ = events.send(super::Event::Closed);
    };
    std::thread::Builder::new()
        .name("input".into())
        .spawn(forward)?;
    Ok(())
}

/// A slow line can split an arrow or a mouse report after its Esc. The rest then arrives as keys,
/// such as `[<0;5;7M`, and its digits must not play moves.
#[derive(Default)]
struct SequenceTail {
    /// When the last Esc came, while the rest of a sequence may yet follow it.
    escape: Option<Instant>,
    seen: String,
}

impl SequenceTail {
    /// Whether the event is a piece of such a sequence.
    fn takes(&mut self, event: &Event, now: Instant) -> bool {
        let Event::Key(key) = event else { return false };
        let escape = self
            .escape
            .take()
            .filter(|&escape| now < escape + LONGEST_LAG);
        match key.code {
            KeyCode::Esc => {
                self.escape = Some(now);
                self.seen.clear();
                return false;
            }
            _ if escape.is_none() || key.modifiers.contains(KeyModifiers::CONTROL) => return false,
            KeyCode::Char('[' | 'O') if self.seen.is_empty() => self.seen.push('['),
            _ if self.seen.is_empty() => return false,
            KeyCode::Char(c) => self.seen.push(c),
            _ => {}
        }
        // An old-style mouse report and a paste go on after the letter that ends the others.
        let is_open_ended = self.seen.starts_with("[M") || self.seen.starts_with("[200~");
        let has_ended = self.seen.len() > 1 && self.seen.ends_with(|c| matches!(c, '@'..='~'));
        if is_open_ended || !has_ended {
            self.escape = escape;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(c: char, modifiers: KeyModifiers) -> Event {
        let code = match c {
            '\x1b' => KeyCode::Esc,
            _ => KeyCode::Char(c),
        };
        Event::Key(KeyEvent::new(code, modifiers))
    }

    #[test]
    fn one_press_is_one_action() {
        let inputs = [
            KeyEventKind::Press,
            KeyEventKind::Repeat,
            KeyEventKind::Release,
        ]
        .map(|kind| {
            let key = KeyEvent::new_with_kind(KeyCode::Char('D'), KeyModifiers::SHIFT, kind);
            Input::of(&Event::Key(key))
        });
        assert_eq!(inputs, [Some(Input::Key(KeyCode::Char('d'))), None, None]);
    }

    #[test]
    fn alt_silences_every_key_but_alt_gr_types() {
        for c in ' '..='~' {
            assert_eq!(Input::of(&key(c, KeyModifiers::ALT)), None);
        }
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(Input::of(&key('c', alt_gr)), None);
        assert_eq!(
            Input::of(&key('?', alt_gr)),
            Some(Input::Key(KeyCode::Char('?')))
        );
    }

    #[test]
    fn only_the_rest_of_a_split_sequence_is_dropped() {
        for (rest, lag, kept) in [
            ("[<0;5;7M5", 200, "5"),
            ("[1;5Dq", 200, "q"),
            ("OD1", 200, "1"),
            ("[M 51", 200, ""),
            ("[200~1q", 200, ""),
            ("1[2", 0, "1[2"),
            ("[2", 600, "[2"),
        ] {
            let mut tail = SequenceTail::default();
            let start = Instant::now();
            assert!(!tail.takes(&key('\x1b', KeyModifiers::NONE), start));
            let later = start + Duration::from_millis(lag);
            let is_kept = |&c: &char| !tail.takes(&key(c, KeyModifiers::NONE), later);
            assert_eq!(rest.chars().filter(is_kept).collect::<String>(), kept);
        }
    }
}
