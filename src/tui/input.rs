//! crossterm's events: the thread that reads them, and what each means to the game.

use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use ratatui::layout::Position;

use super::key_stream::KeyStream;

/// The longest that the rest of an escape sequence may lag behind its Esc.
const MAX_LAG: Duration = Duration::from_millis(500);
/// Input that follows an Esc this closely was sent with it.
const BURST_GAP: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    Key(KeyCode),
    /// A character that was typed by its number, on Windows.
    AltCode(char),
    /// The mouse's button goes down.
    Press(Position),
    Release(Position),
    /// The pointer has moved here.
    Point(Position),
    /// Notches of the wheel, downwards.
    Wheel(isize),
    Paste(&'a str),
    Resize,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Repaint,
}

impl<'a> Input<'a> {
    /// None for an event that the game ignores, such as a key's repeat.
    pub fn of(event: &'a Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Press => Self::of_key(key),
            Event::Key(key) if key.kind == KeyEventKind::Release && cfg!(windows) => {
                key.code.as_char().map(Self::AltCode)
            }
            &Event::Mouse(MouseEvent {
                kind, column, row, ..
            }) => match kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Self::Press((column, row).into())),
                MouseEventKind::Up(MouseButton::Left) => Some(Self::Release((column, row).into())),
                MouseEventKind::Moved => Some(Self::Point((column, row).into())),
                MouseEventKind::ScrollUp => Some(Self::Wheel(-1)),
                MouseEventKind::ScrollDown => Some(Self::Wheel(1)),
                _ => None,
            },
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Resize(..) => Some(Self::Resize),
            _ => None,
        }
    }

    fn of_key(key: &KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Ctrl+Alt, and many keyboards need it for `#` or `[`. Elsewhere
        // that combination is a real Ctrl+Alt, which comes only with letters, digits and the space.
        const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
        let code = match key.code {
            KeyCode::Char(c) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                KeyCode::Char(c.to_ascii_lowercase())
            }
            code => code,
        };
        match (key.modifiers - KeyModifiers::SHIFT, code) {
            (KeyModifiers::NONE, _) => Some(Self::Key(code)),
            (ALT_GR, KeyCode::Char(c)) if !c.is_ascii_alphanumeric() && c != ' ' => {
                Some(Self::Key(code))
            }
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

/// Passes on the events that mean something.
pub fn listen(events: Sender<super::Event>) -> io::Result<()> {
    let forward = move || {
        // crossterm hears of resizes from its first call on, so one may have been missed before it.
        let _ = event::poll(Duration::ZERO);
        let _ = events.send(super::Event::Terminal(Event::Resize(0, 0)));
        let (mut keys, mut splits) = (KeyStream::default(), Splits::default());
        while let Ok(event) = event::read() {
            if !keys.keeps(&event) {
                continue;
            }
            let is_followed = is_escape(&event) && event::poll(BURST_GAP).unwrap_or(false);
            for event in splits.mend(event, is_followed, Instant::now()) {
                if Input::of(&event).is_some()
                    && events.send(super::Event::Terminal(event)).is_err()
                {
                    return;
                }
            }
        }
        let _ = events.send(super::Event::Closed);
    };
    std::thread::Builder::new()
        .name("input".into())
        .spawn(forward)?;
    Ok(())
}

fn is_escape(event: &Event) -> bool {
    event
        .as_key_press_event()
        .is_some_and(|key| key.code == KeyCode::Esc)
}

/// When a read ends just after the Esc of an arrow or a mouse report, crossterm gives an Esc and
/// then the rest as keys, such as `[<0;5;7M`, whose digits must not play moves.
#[derive(Default)]
struct Splits {
    /// When the last Esc came, while the rest of a sequence may yet follow it.
    escape: Option<Instant>,
    /// Whether that Esc has been kept back, because more input was already waiting.
    is_held: bool,
    rest: String,
}

impl Splits {
    /// The events to act on in place of this one.
    fn mend(&mut self, event: Event, is_followed: bool, now: Instant) -> Vec<Event> {
        // No screen has a use for `[`, so after an Esc it begins the rest however late it comes.
        let is_bracket = event
            .as_key_press_event()
            .is_some_and(|key| key.code.is_char('['));
        self.escape = self.escape.map(|escape| {
            if is_bracket && self.rest.is_empty() {
                now
            } else {
                escape
            }
        });
        let is_recent = self.escape.is_some_and(|escape| now < escape + MAX_LAG);
        let typed = event
            .as_key_press_event()
            .filter(|key| is_recent && !key.modifiers.contains(KeyModifiers::CONTROL));
        match typed.and_then(|key| key.code.as_char()) {
            Some('[' | 'O') if self.rest.is_empty() => self.rest.push('['),
            Some(c) if !self.rest.is_empty() => self.rest.push(c),
            _ => return self.pass(event, is_followed, now),
        }
        // An old-style mouse report and a paste go on after the letter that ends the others.
        let is_open_ended = self.rest.starts_with("[M") || self.rest.starts_with("[200~");
        let has_ended = self.rest.len() > 1 && self.rest.ends_with(|c| matches!(c, '@'..='~'));
        if is_open_ended || !has_ended {
            return Vec::new();
        }
        // Rebuild an arrow key only if its Esc was held back. An Esc that was passed on may have changed the screen.
        let Self { is_held, rest, .. } = std::mem::take(self);
        let arrows = [
            ("[A", KeyCode::Up),
            ("[B", KeyCode::Down),
            ("[C", KeyCode::Right),
            ("[D", KeyCode::Left),
        ];
        let arrow = arrows
            .into_iter()
            .filter(|&(spelling, _)| is_held && spelling == rest);
        arrow.map(|(_, code)| Event::Key(code.into())).collect()
    }

    fn pass(&mut self, event: Event, is_followed: bool, now: Instant) -> Vec<Event> {
        let mut events = Vec::new();
        let before = std::mem::take(self);
        if before.is_held && before.rest.is_empty() {
            events.push(Event::Key(KeyCode::Esc.into()));
        }
        self.escape = is_escape(&event).then_some(now);
        self.is_held = is_followed;
        if !self.is_held {
            events.push(event);
        }
        events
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
        let mut stream = KeyStream::default();
        let kinds = [
            KeyEventKind::Press,
            KeyEventKind::Repeat,
            KeyEventKind::Release,
        ];
        let events = kinds.map(|kind| {
            let key = KeyEvent::new_with_kind(KeyCode::Char('D'), KeyModifiers::SHIFT, kind);
            Event::Key(key)
        });
        let kept = events.iter().filter(|event| stream.keeps(event));
        assert_eq!(
            Vec::from_iter(kept.filter_map(Input::of)),
            [Input::Key(KeyCode::Char('D'))]
        );
    }

    #[test]
    fn alt_silences_every_key_but_alt_gr_types() {
        for c in ' '..='~' {
            assert_eq!(Input::of(&key(c, KeyModifiers::ALT)), None);
        }
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(Input::of(&key('c', alt_gr)), None);
        for c in "?/#[]\\@€ą".chars() {
            assert_eq!(
                Input::of(&key(c, alt_gr)),
                Some(Input::Key(KeyCode::Char(c)))
            );
        }
    }

    #[test]
    fn only_the_rest_of_a_split_sequence_is_dropped() {
        for (rest, lag, kept) in [
            ("[<0;5;7M5", 200, "Esc 5"),
            ("[1;5Dq", 200, "Esc q"),
            ("OD1", 200, "Esc 1"),
            ("[M 51", 200, "Esc"),
            ("[200~1q", 200, "Esc"),
            ("O2", 600, "Esc O 2"),
            ("[D1", 600, "Esc 1"),
            ("1[2", 0, "Esc 1 [ 2"),
            ("[D1", 0, "Left 1"),
            ("[<35;5;7M1", 0, "1"),
        ] {
            let mut splits = Splits::default();
            let start = Instant::now();
            let mut events = splits.mend(key('\x1b', KeyModifiers::NONE), lag == 0, start);
            for c in rest.chars() {
                events.extend(splits.mend(
                    key(c, KeyModifiers::NONE),
                    false,
                    start + Duration::from_millis(lag),
                ));
            }
            let names = events
                .iter()
                .map(|event| event.as_key_event().unwrap().code.to_string());
            assert_eq!(names.collect::<Vec<_>>().join(" "), kept);
        }
    }
}
